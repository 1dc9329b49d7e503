/* For the sheet view alone: a sheet's rows in another order. An order is the row at each position,
 * or NULL for the sheet's own. */
#pragma once

#include "base/sheet.h"

guint *wb_sheet_sort(const GpssSheet *sheet, guint column, bool descending);
