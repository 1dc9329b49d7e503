#include "app/features/data/arrivals-page.h"

#include "app/widgets/chart-view.h"
#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "app/widgets/section.h"
#include "base/i18n.h"

struct _WbArrivalsPage {
    AdwBin parent;

    GtkWidget *answer, *notes;
    WbChartView *chart;
    WbSection *table;
};

G_DEFINE_FINAL_TYPE(WbArrivalsPage, wb_arrivals_page, ADW_TYPE_BIN)

void wb_arrivals_page_show(WbArrivalsPage *self, const GpssArrivals *arrivals, const char *key)
{
    g_autoptr(GpssChart) chart = arrivals ? gpss_arrivals_draw(arrivals) : NULL;
    wb_chart_view_select_point(self->chart, -1, -1);
    wb_chart_view_set_chart(self->chart, chart);
    wb_chart_view_reset_zoom(self->chart);
    wb_section_set_sheet(self->table, chart ? chart->sheet : NULL);
    if (!arrivals)
        return;
    g_autofree char *answer = gpss_arrivals_dup_answer(arrivals);
    g_autofree char *notes = gpss_arrivals_dup_notes(arrivals);
    gtk_label_set_text(GTK_LABEL(self->answer), answer);
    wb_label_show(self->notes, notes);
    wb_widget_take_item_key(gtk_widget_get_parent(GTK_WIDGET(self->chart)),
                            g_strconcat(key, ":chart", NULL));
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

static void wb_arrivals_page_init(WbArrivalsPage *self)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_widget_add_css_class(page, "panel-page");
    GtkWidget *head = wb_box_add(page, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    self->answer = wb_box_add(head, wb_label_new(NULL, "heading"));
    gtk_widget_set_hexpand(self->answer, TRUE);
    GtkWidget *put = wb_box_add(head, gtk_button_new_with_label(_("Put in the Model")));
    gtk_widget_add_css_class(put, "suggested-action");
    gtk_widget_set_valign(put, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(put, "clicked", G_CALLBACK(put_cb), self);
    self->notes = wb_box_add(page, wb_label_new(NULL, "notice"));
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    g_autofree char *legend = g_strdup_printf(_("With %d%% confidence intervals"), 95);
    gtk_widget_set_hexpand(wb_box_add(bar, wb_label_new(legend, "dim-label")), TRUE);
    self->chart = wb_chart_view_add_to_page(page, bar, "arrivals");
    self->table = wb_box_add(page, wb_section_new(true));
    adw_bin_set_child(ADW_BIN(self),
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", page, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
}
