#include "app/widgets/gradual-list.h"

#include "app/widgets/sheet-rows.h"

#define GROWTH_KEY "wb-growth"

static GtkSliceListModel *get_slice(gpointer list)
{
    GtkSelectionModel *rows = gtk_list_view_get_model(list);
    return rows ? GTK_SLICE_LIST_MODEL(gtk_no_selection_get_model(GTK_NO_SELECTION(rows))) : NULL;
}

static gboolean grow(GtkWidget *list, GdkFrameClock *clock, gpointer step)
{
    GtkSliceListModel *slice = get_slice(list);
    GListModel *all = gtk_slice_list_model_get_model(slice);
    guint count = all ? g_list_model_get_n_items(all) : 0;
    guint size = gtk_slice_list_model_get_size(slice) + GPOINTER_TO_UINT(step);
    size = size < WB_SHEET_BUILT_ROWS ? size : MAX(size, count);
    gtk_slice_list_model_set_size(slice, size);
    /* GTK looks for what is now under the pointer only when it flushes events, which with no
     * compositor it would not do before the next click. That click would miss the new row. */
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_FLUSH_EVENTS);
    if (size >= count)
        g_object_set_data(G_OBJECT(list), GROWTH_KEY, NULL);
    return size < count;
}

void wb_list_view_show_gradually(GtkListView *list, GListModel *model, guint step)
{
    if (!get_slice(list)) {
        g_autoptr(GtkNoSelection) rows =
            gtk_no_selection_new(G_LIST_MODEL(gtk_slice_list_model_new(NULL, 0, step)));
        gtk_list_view_set_model(list, GTK_SELECTION_MODEL(rows));
    }
    gtk_slice_list_model_set_size(get_slice(list), step);
    gtk_slice_list_model_set_model(get_slice(list), model);
    if (g_object_get_data(G_OBJECT(list), GROWTH_KEY))
        return;
    g_object_set_data(G_OBJECT(list), GROWTH_KEY, list);
    gtk_widget_add_tick_callback(GTK_WIDGET(list), grow, GUINT_TO_POINTER(step), NULL);
}
