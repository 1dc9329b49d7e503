/* The columns of a sheet view, and the cells that GTK keeps in them. */
#include "app/widgets/sheet-view-private.h"

#include "app/widgets/controls.h"
#include "app/widgets/sheet-titles.h"

enum {
    FEW_ROWS = 50,  /* are all kept up to date; more would slow each update of a running model */
    SPARE_ROWS = 4, /* kept up to date above and below those in sight */
};

bool wb_sheet_view_locate_cell(WbSheetView *self, WbSheetCell *cell, guint *row, guint *column)
{
    guint position = wb_sheet_cell_get_position(cell);
    *column = wb_sheet_cell_get_column(cell);
    if (position >= count_rows(self) || *column >= self->sheet->columns->len)
        return false;
    *row = row_at(self, position);
    return true;
}

static void show_cell(WbSheetView *self, WbSheetCell *cell)
{
    guint row, column;
    if (!wb_sheet_view_locate_cell(self, cell, &row, &column))
        return;
    WbCellLook look = {.bar = -1};
    if (self->hooks.look)
        self->hooks.look(row, column, &look, self->hooks.data);
    wb_sheet_cell_show(cell, gpss_sheet_get_cell(self->sheet, row, column), &look,
                       column == self->cursor_column);
    wb_widget_set_class(cell, WB_SET_OFF, self->set_off[column]);
    gtk_widget_set_visible(GTK_WIDGET(cell), TRUE);
}

static bool is_in_sight(WbSheetView *self, WbSheetCell *cell)
{
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    double height = gtk_adjustment_get_upper(scroll), top = gtk_adjustment_get_value(scroll);
    if (height <= 0 || count_rows(self) <= FEW_ROWS)
        return true;
    double rows_per_pixel = count_listed_rows(self) / height;
    guint position = wb_sheet_cell_get_position(cell);
    return position >= top * rows_per_pixel - SPARE_ROWS &&
           position <= (top + gtk_adjustment_get_page_size(scroll)) * rows_per_pixel + SPARE_ROWS;
}

/* GTK keeps cells for some 200 rows; laying all their texts out anew would take several frames. */
void wb_sheet_view_show_cells_in_sight(WbSheetView *self)
{
    GHashTableIter cells;
    g_hash_table_iter_init(&cells, self->cells);
    for (gpointer cell; g_hash_table_iter_next(&cells, &cell, NULL);) {
        if (is_in_sight(self, cell))
            show_cell(self, cell);
    }
}

static gboolean catch_up(gpointer self)
{
    WB_SHEET_VIEW(self)->catch_up = 0;
    wb_sheet_view_show_cells_in_sight(self);
    return G_SOURCE_REMOVE;
}

/* It comes in mid-layout too, when a new text would leave the headings with no allocation. */
static void scrolled_cb(WbSheetView *self)
{
    if (!self->allocating)
        wb_sheet_view_show_cells_in_sight(self);
    else if (!self->catch_up)
        self->catch_up = g_idle_add_full(G_PRIORITY_HIGH_IDLE, catch_up, self, NULL);
}

static void setup_cb(GObject *factory, GtkListItem *item, WbSheetView *self)
{
    guint column = GPOINTER_TO_UINT(g_object_get_data(factory, "column"));
    GtkWidget *cell = GTK_WIDGET(wb_sheet_cell_new(item, column));
    gtk_widget_set_visible(cell, column == 0 || count_rows(self) <= WB_SHEET_BUILT_ROWS);
    gtk_list_item_set_child(item, cell);
}

static void bind_cb(GObject *factory, GtkListItem *item, WbSheetView *self)
{
    WbSheetCell *cell = WB_SHEET_CELL(gtk_list_item_get_child(item));
    g_hash_table_add(self->cells, g_object_ref(cell));
    if (count_rows(self) <= WB_SHEET_BUILT_ROWS || is_in_sight(self, cell))
        show_cell(self, cell);
    else /* GTK neither styles nor measures a hidden cell. The first gives the row its height. */
        gtk_widget_set_visible(GTK_WIDGET(cell), wb_sheet_cell_get_column(cell) == 0);
}

static void unbind_cb(GObject *factory, GtkListItem *item, WbSheetView *self)
{
    g_hash_table_remove(self->cells, gtk_list_item_get_child(item));
}

/* GTK 4.8 has no call that tells the sorted column, so each column's sorter tells when asked. */
static int tell_column(gconstpointer a, gconstpointer b, gpointer column)
{
    WB_SHEET_VIEW((gpointer)a)->sort_column = GPOINTER_TO_INT(column);
    return -1;
}

void wb_sheet_view_add_column(WbSheetView *self, guint index)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_set_data(G_OBJECT(factory), "column", GUINT_TO_POINTER(index));
    g_signal_connect(factory, "setup", G_CALLBACK(setup_cb), self);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_cb), self);
    g_signal_connect(factory, "unbind", G_CALLBACK(unbind_cb), self);

    g_autofree char *title = wb_sheet_dup_title(gpss_sheet_get_column(self->sheet, index));
    g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(title, factory);
    g_autoptr(GtkSorter) sorter =
        GTK_SORTER(gtk_custom_sorter_new(tell_column, GUINT_TO_POINTER(index), NULL));
    gtk_column_view_column_set_sorter(column, sorter);
    gtk_column_view_column_set_expand(column, TRUE);
    gtk_column_view_append_column(self->view, column);
}

/* False if there was none. */
static bool remove_column(WbSheetView *self)
{
    g_autoptr(GtkColumnViewColumn) column =
        g_list_model_get_item(gtk_column_view_get_columns(self->view), 0);
    if (column)
        gtk_column_view_remove_column(self->view, column);
    return column != NULL;
}

void wb_sheet_view_clear_now(WbSheetView *self)
{
    wb_sheet_view_arrange_rows(self, -1);
    gtk_column_view_sort_by_column(self->view, NULL, GTK_SORT_ASCENDING);
    while (remove_column(self))
        continue;
    self->sort_column = -1;
    self->cursor_column = 0;
    gtk_widget_set_visible(GTK_WIDGET(self->view), TRUE);
}

static gboolean clear_further(gpointer data)
{
    WbSheetView *self = data;
    if (remove_column(self))
        return G_SOURCE_CONTINUE;
    wb_sheet_view_end_clearing(self);
    return G_SOURCE_REMOVE;
}

/* Freeing the cells of several long tables at once would hold the window. */
void wb_sheet_view_clear_gradually(WbSheetView *self)
{
    if (self->clearing)
        return;
    wb_sheet_view_select_quietly(self, -1);
    gtk_widget_set_visible(GTK_WIDGET(self->view), FALSE);
    self->clearing = g_idle_add(clear_further, self);
    gtk_column_view_sort_by_column(self->view, NULL, GTK_SORT_ASCENDING);
}

void wb_sheet_view_follow_scrolling(WbSheetView *self)
{
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    g_signal_connect_swapped(scroll, "value-changed", G_CALLBACK(scrolled_cb), self);
    g_signal_connect_swapped(scroll, "changed", G_CALLBACK(scrolled_cb), self);
}
