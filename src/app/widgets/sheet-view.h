/* A GpssSheet as a table that scrolls, sorts, copies itself for spreadsheets and word processors
 * (Ctrl+C), and saves itself as CSV. Rows are always numbered as in the sheet, however sorted.
 *
 * Signals:
 *   "cell-selected" (guint row, guint column): the user moved to a cell, by mouse or keyboard
 *   "row-activated" (guint row): a double click or Enter
 * Widget actions, also in its context menu: sheet.copy, sheet.save */
#pragma once

#include "base/sheet.h"

#include <gtk/gtk.h>

#define WB_TYPE_SHEET_VIEW (wb_sheet_view_get_type())
G_DECLARE_FINAL_TYPE(WbSheetView, wb_sheet_view, WB, SHEET_VIEW, GtkWidget)

GtkWidget *wb_sheet_view_new(void);

/* Takes a reference; NULL empties the view. While the columns stay the same, so do the sorting,
 * the selection and the scrolling, and only the cells in sight are touched. */
void wb_sheet_view_set_sheet(WbSheetView *self, GpssSheet *sheet);
GpssSheet *wb_sheet_view_get_sheet(WbSheetView *self);

/* For a view among others in a scrolled page: it takes the height of all its rows, and the page
 * scrolls them. Otherwise it asks for little, and wants to be expanded. */
void wb_sheet_view_fit_rows(WbSheetView *self);

/* Selects the row and scrolls to it, without a signal; -1 selects none. A page that is showing
 * something else stays there, unless wb_sheet_view_reveal_selection() is called too. */
void wb_sheet_view_select_row(WbSheetView *self, int row);
void wb_sheet_view_reveal_selection(WbSheetView *self);
/* False if no row is selected. `column` may be NULL. */
bool wb_sheet_view_get_selected(WbSheetView *self, guint *row, guint *column);

/* How one cell differs from the plain look. */
typedef struct {
    double bar;            /* from 0 to 1, a bar behind the text; negative for none */
    const char *css_class; /* a static string such as "success", "error" or "dim-label"; or NULL */
} WbCellLook;

typedef struct {
    void (*look)(guint row, guint column, WbCellLook *look, gpointer data);
    /* The cell's tooltip as plain text, or NULL. */
    char *(*explain)(guint row, guint column, gpointer data);
    gpointer data;
    /* For a sheet that is abridged to fit: the same rows in full, to be copied or saved. */
    GpssSheet *(*spell_out)(gpointer data);
    /* The same rows as a CSV file should have them, if that differs; or NULL. */
    GpssSheet *(*to_save)(gpointer data);
} WbSheetHooks;

/* Copied. Any function may be NULL. */
void wb_sheet_view_set_hooks(WbSheetView *self, const WbSheetHooks *hooks);

/* Adds a section to the context menu. A right click selects the cell first. */
void wb_sheet_view_add_menu(WbSheetView *self, GMenuModel *section);

/* GTK frees every cell of a view that is moved. This frees a frame's worth of those in the
 * container's views; call it between frames until it gives true, and then move the container. */
bool wb_sheet_views_prepare_to_move(GtkWidget *container);
