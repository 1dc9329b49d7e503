/* The selected row of a sheet view, and scrolling to it. */
#include "app/widgets/sheet-view-private.h"

void wb_sheet_view_select_position(WbSheetView *self, guint position)
{
    bool is_listed = position < count_listed_rows(self);
    self->awaited = is_listed ? GTK_INVALID_LIST_POSITION : position;
    self->quiet = true;
    gtk_single_selection_set_selected(self->selection,
                                      is_listed ? position : GTK_INVALID_LIST_POSITION);
    self->quiet = false;
}

void wb_sheet_view_select_quietly(WbSheetView *self, int row)
{
    guint position = 0, count = count_rows(self);
    while (row >= 0 && position < count && row_at(self, position) != (guint)row)
        position++;
    wb_sheet_view_select_position(self, row >= 0 && position < count ? position
                                                                     : GTK_INVALID_LIST_POSITION);
}

void wb_sheet_view_announce_selection(WbSheetView *self)
{
    guint row, column;
    if (self->quiet)
        return;
    self->awaited = GTK_INVALID_LIST_POSITION;
    if (!wb_sheet_view_get_selected(self, &row, &column))
        return;
    if (self->page)
        wb_sheet_view_reveal_selection(self);
    g_signal_emit_by_name(self, "cell-selected", row, column);
}

static void scroll_to_selection(WbSheetView *self)
{
    guint position = gtk_single_selection_get_selected(self->selection);
    if (position == GTK_INVALID_LIST_POSITION)
        return;
    if (!self->page) {
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->view)),
                                   "list.scroll-to-item", "u", position);
    } else if (self->must_reveal || wb_page_scroll_fills_page(self->page)) {
        int headings = wb_sheet_view_measure_headings(self);
        double row = (gtk_widget_get_height(GTK_WIDGET(self)) - headings - SCROLLBAR_ROOM) /
                     (double)count_listed_rows(self);
        wb_page_scroll_reveal(self->page, position * row, headings + (position + 1) * row);
    }
}

/* A list that scrolls before it has a height anchors itself on that row, and may make no widgets
 * for the rows above it. So this waits for a frame in which the list has been laid out. */
static gboolean reveal(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    if ((!self->laid_out || (self->page && self->growth) || is_awaiting(self)) &&
        gtk_widget_get_mapped(widget))
        return G_SOURCE_CONTINUE;
    self->revealing = 0;
    if (self->laid_out)
        scroll_to_selection(self);
    self->must_reveal = false;
    return G_SOURCE_REMOVE;
}

static void reveal_soon(WbSheetView *self)
{
    if (!self->revealing)
        self->revealing = gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal, NULL, NULL);
}

void wb_sheet_view_reveal_selection(WbSheetView *self)
{
    self->must_reveal = true;
    reveal_soon(self);
}

void wb_sheet_view_select_row(WbSheetView *self, int row)
{
    wb_sheet_view_select_quietly(self, row);
    if (row >= 0)
        reveal_soon(self);
}

bool wb_sheet_view_get_selected(WbSheetView *self, guint *row, guint *column)
{
    guint position =
        is_awaiting(self) ? self->awaited : gtk_single_selection_get_selected(self->selection);
    if (position >= count_rows(self))
        return false;
    *row = row_at(self, position);
    if (column)
        *column = self->cursor_column;
    return true;
}
