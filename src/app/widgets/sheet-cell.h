/* For the sheet view alone: one cell's label, with its bar and the cursor. */
#pragma once

#include "app/widgets/sheet-view.h"

#define WB_TYPE_SHEET_CELL (wb_sheet_cell_get_type())
G_DECLARE_FINAL_TYPE(WbSheetCell, wb_sheet_cell, WB, SHEET_CELL, GtkWidget)

/* `item` owns the cell. */
WbSheetCell *wb_sheet_cell_new(GtkListItem *item, guint column);
guint wb_sheet_cell_get_position(WbSheetCell *self);
guint wb_sheet_cell_get_column(WbSheetCell *self);

void wb_sheet_cell_show(WbSheetCell *self, const GpssCell *cell, const WbCellLook *look,
                        bool has_cursor);
/* Whether its text is cut short. */
bool wb_sheet_cell_is_ellipsized(WbSheetCell *self);
