#include "app/features/charts/details.h"

#include "app/features/charts/fields.h"
#include "app/features/charts/statements.h"
#include "app/support/resources.h"
#include "app/widgets/document-item.h"
#include "app/widgets/sheet-view.h"

struct _WbChartDetails {
    GtkBox parent;

    GtkNotebook *notebook;
    WbSheetView *table, *statistics, *ranking, *test;
    GtkWidget *marker_box, *statements_button;
    GtkEditable *from, *to;
    WbChartStatements *statements;
    bool showing;
};

G_DEFINE_FINAL_TYPE(WbChartDetails, wb_chart_details, GTK_TYPE_BOX)

static guint row_selected_signal, mark_moved_signal;

static void cell_selected_cb(WbChartDetails *self, guint row)
{
    g_signal_emit(self, row_selected_signal, 0, row);
}

static void marker_cb(WbChartDetails *self, GtkEditable *entry)
{
    double time;
    if (!self->showing && wb_chart_field_read_number(entry, &time))
        g_signal_emit(self, mark_moved_signal, 0,
                      (guint)(entry == self->from ? GPSS_MARK_FROM : GPSS_MARK_TO), time);
}

static void show_sheet(WbSheetView *view, GpssSheet *sheet, const GpssChartSpec *spec,
                       const char *part)
{
    g_autofree char *chart = gpss_chart_spec_dup_key(spec);
    wb_widget_take_item_key(view, g_strconcat(chart, ":", part, NULL));
    wb_sheet_view_set_sheet(view, sheet);
    gtk_widget_set_visible(GTK_WIDGET(view), sheet != NULL);
}

void wb_chart_details_show(WbChartDetails *self, const GpssChartSpec *spec,
                           const GpssRunChart *result)
{
    bool had_table = gtk_widget_get_visible(GTK_WIDGET(self->table));
    show_sheet(self->table, result->table, spec, "values");
    show_sheet(self->statistics, result->statistics, spec, "statistics");
    show_sheet(self->ranking, result->ranking, spec, "ranking");
    show_sheet(self->test, result->test, spec, "test");
    if (result->table && (!had_table || !result->statistics))
        gtk_notebook_set_current_page(self->notebook, 0);
    else if (!result->table)
        gtk_notebook_set_current_page(self->notebook, 1);
    gtk_notebook_set_show_tabs(self->notebook, result->table && result->statistics);

    bool plot = spec->kind == GPSS_CHART_PLOT;
    self->showing = true;
    gtk_widget_set_visible(self->marker_box, plot);
    wb_chart_field_show_number(self->from, spec->from);
    wb_chart_field_show_number(self->to, spec->to);
    wb_chart_statements_show(self->statements, plot ? result : NULL);
    gtk_widget_set_sensitive(self->statements_button, result->statements != NULL);
    self->showing = false;
}

void wb_chart_details_select_row(WbChartDetails *self, int row)
{
    wb_sheet_view_select_row(self->table, row);
    if (row >= 0)
        gtk_notebook_set_current_page(self->notebook, 0);
}

static void wb_chart_details_dispose(GObject *object)
{
    WB_CHART_DETAILS(object)->showing = true;
    gtk_widget_dispose_template(GTK_WIDGET(object), WB_TYPE_CHART_DETAILS);
    G_OBJECT_CLASS(wb_chart_details_parent_class)->dispose(object);
}

static void wb_chart_details_class_init(WbChartDetailsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_chart_details_dispose;
    row_selected_signal = g_signal_new("row-selected", WB_TYPE_CHART_DETAILS, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    mark_moved_signal = g_signal_new("mark-moved", WB_TYPE_CHART_DETAILS, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_DOUBLE);

    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    g_type_ensure(WB_TYPE_CHART_STATEMENTS);
    g_type_ensure(WB_TYPE_SHEET_VIEW);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/charts/details.ui"));
    gtk_widget_class_bind_template_child(widget, WbChartDetails, notebook);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, table);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, statistics);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, ranking);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, test);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, marker_box);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, statements_button);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, from);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, to);
    gtk_widget_class_bind_template_child(widget, WbChartDetails, statements);
    gtk_widget_class_bind_template_callback(widget, cell_selected_cb);
    gtk_widget_class_bind_template_callback(widget, marker_cb);
}

static void wb_chart_details_init(WbChartDetails *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
