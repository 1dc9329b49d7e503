#include "app/shell/chart-command.h"

#include "base/i18n.h"

#define COMMAND "export-chart"
/* A widget keeps its own Offer under this key, and a window the one in force. */
#define OFFER "wb-chart-offer"

typedef struct {
    WbChartExporter *exporter;
    gpointer data;
} Offer;

static void export_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Offer *offer = g_object_get_data(window, OFFER);
    offer->exporter(offer->data);
}

static void set_offer(GtkRoot *window, Offer *offer)
{
    g_object_set_data(G_OBJECT(window), OFFER, offer);
    wb_window_enable_command(WB_WINDOW(window), COMMAND, offer != NULL);
}

void wb_chart_command_add(WbWindow *window)
{
    static const WbCommand command = {{COMMAND, export_cb}, N_("C_hart…"), NULL, WB_GROUP_EXPORT};
    wb_window_add_commands(window, &command, 1, window);
    set_offer(GTK_ROOT(window), NULL);
}

/* One panel may be mapped before the other is unmapped, so a widget takes back only its own. */
static void follow_widget(GtkWidget *widget, Offer *offer)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    if (!WB_IS_WINDOW(window))
        return;
    if (offer->exporter && gtk_widget_get_mapped(widget))
        set_offer(window, offer);
    else if (g_object_get_data(G_OBJECT(window), OFFER) == offer)
        set_offer(window, NULL);
}

void wb_chart_command_offer(GtkWidget *widget, WbChartExporter *exporter, gpointer data)
{
    Offer *offer = g_object_get_data(G_OBJECT(widget), OFFER);
    if (!offer) {
        offer = g_new(Offer, 1);
        g_object_set_data_full(G_OBJECT(widget), OFFER, offer, g_free);
        g_signal_connect_after(widget, "map", G_CALLBACK(follow_widget), offer);
        g_signal_connect_after(widget, "unmap", G_CALLBACK(follow_widget), offer);
    }
    *offer = (Offer){exporter, data};
    follow_widget(widget, offer);
}
