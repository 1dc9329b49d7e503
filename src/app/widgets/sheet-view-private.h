/* What the files of WbSheetView share. */
#pragma once

#include "app/widgets/page-scroll.h"
#include "app/widgets/sheet-cell.h"
#include "app/widgets/sheet-rows.h"
#include "app/widgets/sheet-view.h"

enum {
    SCROLLBAR_ROOM = 8
};

struct _WbSheetView {
    GtkWidget parent;
    GtkScrolledWindow *scroller;
    WbPageScroll *page; /* NULL if it scrolls by itself */
    GtkColumnView *view;
    GtkSingleSelection *selection;
    WbSheetRows *rows;
    GMenu *menu;
    GtkWidget *popover;
    GHashTable *cells; /* the WbSheetCells that stand for a row */

    GpssSheet *sheet;
    bool *set_off; /* for each column */
    WbSheetHooks hooks;
    int sort_column; /* or -1 */
    bool descending;
    guint *order; /* the row at each position; NULL while unsorted */
    guint cursor_column;
    guint awaited;    /* a position to select once it is listed, or GTK_INVALID_LIST_POSITION */
    guint catch_up;   /* an idle source, or 0 */
    guint clearing;   /* an idle source that removes the columns, or 0 */
    guint growth;     /* a tick callback that adds rows, or 0 */
    guint revealing;  /* a tick callback that scrolls to the selection, or 0 */
    bool must_reveal; /* even if that takes the page from something else */
    bool allocating;
    bool laid_out; /* with the rows that it has now */
    bool quiet;    /* the selection is being changed from code */
};

static inline guint count_rows(WbSheetView *self)
{
    return self->sheet ? gpss_sheet_count_rows(self->sheet) : 0;
}

/* Fewer than the sheet has, for the first frames of a long one. */
static inline guint count_listed_rows(WbSheetView *self)
{
    return g_list_model_get_n_items(G_LIST_MODEL(self->rows));
}

static inline guint row_at(WbSheetView *self, guint position)
{
    return self->order ? self->order[position] : position;
}

static inline bool is_awaiting(WbSheetView *self)
{
    return self->awaited != GTK_INVALID_LIST_POSITION;
}

/* sheet-view.c */
void wb_sheet_view_arrange_rows(WbSheetView *self, int selected_row);
/* The old columns have gone, and the sheet that has come meanwhile gets its own. */
void wb_sheet_view_end_clearing(WbSheetView *self);
int wb_sheet_view_measure_headings(WbSheetView *self);

/* sheet-view-columns.c */
bool wb_sheet_view_locate_cell(WbSheetView *self, WbSheetCell *cell, guint *row, guint *column);
void wb_sheet_view_show_cells_in_sight(WbSheetView *self);
void wb_sheet_view_add_column(WbSheetView *self, guint index);
void wb_sheet_view_clear_now(WbSheetView *self);
void wb_sheet_view_clear_gradually(WbSheetView *self);
void wb_sheet_view_follow_scrolling(WbSheetView *self);

/* sheet-view-selection.c */
void wb_sheet_view_select_position(WbSheetView *self, guint position);
void wb_sheet_view_select_quietly(WbSheetView *self, int row);
void wb_sheet_view_announce_selection(WbSheetView *self);

/* sheet-view-input.c */
void wb_sheet_view_add_controllers(WbSheetView *self);
void wb_sheet_view_install_actions(GtkWidgetClass *widget);
