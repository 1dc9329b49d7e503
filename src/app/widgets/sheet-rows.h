/* For the sheet view alone: a list of so many blank items, made only when asked for. An item
 * stands for a position, so a new sheet or a new order changes no item. */
#pragma once

#include <gio/gio.h>

#define WB_TYPE_SHEET_ROWS (wb_sheet_rows_get_type())
G_DECLARE_FINAL_TYPE(WbSheetRows, wb_sheet_rows, WB, SHEET_ROWS, GObject)

WbSheetRows *wb_sheet_rows_new(void);
void wb_sheet_rows_set_count(WbSheetRows *self, guint count);
