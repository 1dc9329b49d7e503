#include "app/features/data/arrivals-page.h"

#include "app/widgets/chart-command.h"
#include "app/widgets/chart-view.h"
#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "app/widgets/section.h"
#include "base/i18n.h"

enum {
    CHART_HEIGHT = 290
};

struct _WbArrivalsPage {
    AdwBin parent;

    GtkWidget *answer, *notes, *picture_box;
    WbChartView *chart;
    WbSection *table;
};

G_DEFINE_FINAL_TYPE(WbArrivalsPage, wb_arrivals_page, ADW_TYPE_BIN)

static void export_chart(gpointer chart)
{
    wb_chart_view_export(chart);
}

void wb_arrivals_page_show(WbArrivalsPage *self, const GpssArrivals *arrivals, const char *key)
{
    g_autoptr(GpssChart) chart = arrivals ? gpss_arrivals_draw(arrivals) : NULL;
    wb_chart_view_select_point(self->chart, -1, -1);
    wb_chart_view_set_chart(self->chart, chart);
    wb_chart_view_reset_zoom(self->chart);
    wb_chart_command_offer(GTK_WIDGET(self->chart), chart ? export_chart : NULL, self->chart);
    wb_section_set_sheet(self->table, chart ? chart->sheet : NULL);
    if (!arrivals)
        return;
    g_autofree char *answer = gpss_arrivals_dup_answer(arrivals);
    g_autofree char *notes = gpss_arrivals_dup_notes(arrivals);
    gtk_label_set_text(GTK_LABEL(self->answer), answer);
    gtk_label_set_text(GTK_LABEL(self->notes), notes);
    gtk_widget_set_visible(self->notes, *notes != '\0');
    wb_widget_take_item_key(self->picture_box, g_strconcat(key, ":chart", NULL));
    wb_widget_take_item_key(self->table, g_strconcat(key, ":rates", NULL));
}

static void put_cb(WbArrivalsPage *self)
{
    g_signal_emit_by_name(self, "put");
}

static void wb_arrivals_page_class_init(WbArrivalsPageClass *class)
{
    g_signal_new("put", WB_TYPE_ARRIVALS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static GtkWidget *add(GtkWidget *box, gpointer child)
{
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

static GtkWidget *label_new(const char *css_class)
{
    return g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                        0.0, "hexpand", TRUE, "css-classes", (const char *[]){css_class, NULL},
                        NULL);
}

static void add_picture(WbArrivalsPage *self, GtkWidget *page)
{
    self->picture_box = add(page, gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    wb_widget_take_item_key(self->picture_box, NULL);
    GtkWidget *bar = add(self->picture_box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *chart = add(self->picture_box, wb_chart_view_new());
    self->chart = WB_CHART_VIEW(chart);
    wb_chart_view_share_wheel(self->chart);
    wb_chart_view_set_file_name(self->chart, "arrivals");
    g_object_set(chart, "height-request", CHART_HEIGHT, "vexpand", FALSE, NULL);
    g_autofree char *legend = g_strdup_printf(_("With %d%% confidence intervals"), 95);
    gtk_label_set_text(GTK_LABEL(add(bar, label_new("dim-label"))), legend);
    add(bar, wb_item_button_new());
    g_signal_connect_swapped(
        add(bar, wb_icon_button_new("document-save-symbolic", _("Export Chart"))), "clicked",
        G_CALLBACK(wb_chart_view_export), chart);
    g_signal_connect_swapped(add(bar, wb_icon_button_new("edit-copy-symbolic", _("Copy Chart"))),
                             "clicked", G_CALLBACK(wb_chart_view_copy), chart);
}

static void wb_arrivals_page_init(WbArrivalsPage *self)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_widget_add_css_class(page, "panel-page");
    GtkWidget *head = add(page, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    self->answer = add(head, label_new("heading"));
    GtkWidget *put = add(head, gtk_button_new_with_label(_("Put in the Model")));
    gtk_widget_add_css_class(put, "suggested-action");
    gtk_widget_set_valign(put, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(put, "clicked", G_CALLBACK(put_cb), self);
    self->notes = add(page, label_new("notice"));
    add_picture(self, page);
    self->table = WB_SECTION(add(page, wb_section_new(true)));
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", page, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
}
