/* The lines in which several versions of a text differ. */
#pragma once

#include "base/sheet.h"

/* Adds a row for each line that any text changes, adds or drops against the first: the line's
 * number if `numbered`, then that line in each text, or an empty cell. Spacing and blank lines do
 * not count. */
void gpss_sheet_add_line_changes(GpssSheet *sheet, const char *const *texts, guint count,
                                 bool numbered);
