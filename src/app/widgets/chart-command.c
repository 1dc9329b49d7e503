#include "app/widgets/chart-command.h"

/* A widget keeps its own Offer under this key, and a window the one in force. */
#define OFFER "wb-chart-offer"

typedef struct {
    WbChartExporter *exporter;
    gpointer data;
} Offer;

void wb_chart_command_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Offer *offer = g_object_get_data(window, OFFER);
    offer->exporter(offer->data);
}

static void set_offer(GtkRoot *window, Offer *offer)
{
    g_object_set_data(G_OBJECT(window), OFFER, offer);
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(window), "export-chart");
    if (action)
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), offer != NULL);
}

/* One panel may be mapped before the other is unmapped, so a widget takes back only its own. */
static void follow_widget(GtkWidget *widget, Offer *offer)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    if (!GTK_IS_APPLICATION_WINDOW(window))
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
