/* For the sheet view alone: a list of so many blank items, made only when asked for. An item
 * stands for a position, so a new sheet or a new order changes no item. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

enum {
    WB_SHEET_BUILT_ROWS = 205 /* GTK 4.8 makes widgets for so many, however few are in sight */
};

#define WB_TYPE_SHEET_ROWS (wb_sheet_rows_get_type())
G_DECLARE_FINAL_TYPE(WbSheetRows, wb_sheet_rows, WB, SHEET_ROWS, GObject)

WbSheetRows *wb_sheet_rows_new(void);
void wb_sheet_rows_set_count(WbSheetRows *self, guint count);
/* Goes towards `count` only as far as GTK can make cells for within a frame. True once there. */
bool wb_sheet_rows_approach(WbSheetRows *self, guint count, guint n_columns);
