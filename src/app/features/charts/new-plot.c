#include "app/features/charts/new-plot.h"

#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "figure/chart/run/run-chart.h"

enum {
    MOST_OFFERS_OF_A_KIND = 20
};

struct _WbNewPlot {
    GtkPopover parent;

    GtkEditable *entry;
    GtkWidget *button, *scroller;
    GtkListBox *offers;
};

G_DEFINE_FINAL_TYPE(WbNewPlot, wb_new_plot, GTK_TYPE_POPOVER)

static void plot(WbNewPlot *self, const char *expressions)
{
    gtk_popover_popdown(GTK_POPOVER(self));
    gtk_widget_activate_action(GTK_WIDGET(self), "win.plot", "s", expressions);
}

static void accept_cb(WbNewPlot *self)
{
    if (gtk_widget_get_sensitive(self->button))
        plot(self, gtk_editable_get_text(self->entry));
}

static void changed_cb(WbNewPlot *self)
{
    gtk_widget_set_sensitive(self->button, *gtk_editable_get_text(self->entry) != '\0');
}

static void row_activated_cb(WbNewPlot *self, GtkListBoxRow *row)
{
    plot(self, gtk_label_get_text(
                   GTK_LABEL(gtk_widget_get_first_child(gtk_list_box_row_get_child(row)))));
}

static void offer(WbNewPlot *self, const char *sna, const GpssEntityInfo *entity,
                  const char *meaning)
{
    g_autofree char *expression = gpss_chart_write_sna(sna, entity);
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", expression, "xalign", 0.0, "hexpand",
                                   TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *hint = gtk_label_new(meaning);
    gtk_widget_add_css_class(name, "monospace");
    gtk_widget_add_css_class(hint, "dim-label");
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_append(GTK_BOX(box), name);
    gtk_box_append(GTK_BOX(box), hint);
    gtk_list_box_append(self->offers, box);
}

static int32_t few(int32_t count)
{
    return MIN(count, MOST_OFFERS_OF_A_KIND);
}

static void offer_all(WbNewPlot *self, const GpssSnapshot *snapshot)
{
    for (int32_t i = 0; i < few(snapshot->n_queues); i++)
        offer(self, "Q", &snapshot->queues[i].entity, _("Queue length"));
    for (int32_t i = 0; i < few(snapshot->n_storages); i++)
        offer(self, "S", &snapshot->storages[i].entity, _("Units in use"));
    for (int32_t i = 0; i < few(snapshot->n_facilities); i++)
        offer(self, "F", &snapshot->facilities[i].entity, _("Busy or idle"));
    for (int32_t i = 0; i < few(snapshot->n_user_chains); i++)
        offer(self, "CH", &snapshot->user_chains[i].entity, _("Length of the user chain"));
    for (int32_t i = 0; i < few(snapshot->n_savevalues); i++)
        offer(self, "X", &snapshot->savevalues[i].entity, _("Value"));
    for (int32_t i = 0; i < few(snapshot->n_queues); i++)
        offer(self, "QT", &snapshot->queues[i].entity, _("Mean wait so far"));
    for (int32_t i = 0; i < few(snapshot->n_tables); i++)
        offer(self, "TB", &snapshot->tables[i].entity, _("Mean so far"));
}

void wb_new_plot_prepare(WbNewPlot *self, const GpssSnapshot *snapshot)
{
    wb_list_box_empty(self->offers);
    if (snapshot)
        offer_all(self, snapshot);
    gtk_widget_set_visible(self->scroller, gtk_list_box_get_row_at_index(self->offers, 0) != NULL);
    gtk_editable_set_text(self->entry, "");
}

static void wb_new_plot_class_init(WbNewPlotClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/charts/new-plot.ui"));
    gtk_widget_class_bind_template_child(widget, WbNewPlot, entry);
    gtk_widget_class_bind_template_child(widget, WbNewPlot, button);
    gtk_widget_class_bind_template_child(widget, WbNewPlot, scroller);
    gtk_widget_class_bind_template_child(widget, WbNewPlot, offers);
    gtk_widget_class_bind_template_callback(widget, accept_cb);
    gtk_widget_class_bind_template_callback(widget, changed_cb);
    gtk_widget_class_bind_template_callback(widget, row_activated_cb);
}

static void wb_new_plot_init(WbNewPlot *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
