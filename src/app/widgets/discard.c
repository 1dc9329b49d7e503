#include "app/widgets/discard.h"

enum {
    STEP_MICROSECONDS = 8000
};

static GQueue discarded;
static guint source;

static gboolean free_some(gpointer unused)
{
    gint64 end = g_get_monotonic_time() + STEP_MICROSECONDS;
    while (discarded.length > 0 && g_get_monotonic_time() < end) {
        GtkWidget *widget = g_queue_peek_head(&discarded);
        GtkWidget *child =
            GTK_IS_BOX(widget) || GTK_IS_GRID(widget) ? gtk_widget_get_first_child(widget) : NULL;
        if (child) {
            g_queue_push_head(&discarded, g_object_ref(child));
            gtk_widget_unparent(child);
        } else {
            g_object_unref(g_queue_pop_head(&discarded));
        }
    }
    if (discarded.length == 0)
        source = 0;
    return source != 0;
}

void wb_widget_discard(GtkWidget *widget)
{
    g_queue_push_tail(&discarded, widget);
    if (!source)
        source = g_idle_add(free_some, NULL);
}

void wb_grid_discard_row(GtkGrid *grid, int row, int n_columns)
{
    for (int column = 0; column < n_columns; column++) {
        GtkWidget *cell = gtk_grid_get_child_at(grid, column, row);
        if (cell)
            wb_widget_discard(g_object_ref(cell));
    }
    gtk_grid_remove_row(grid, row);
}
