/* A sheet on its way out of the program. `widget` is any in the window. */
#pragma once

#include "base/sheet.h"

#include <gtk/gtk.h>

/* As HTML and as tab-separated text, so that spreadsheets and word processors paste a table. */
void wb_sheet_copy(GtkWidget *widget, const GpssSheet *sheet);
/* Asks for a file, and writes it as CSV. */
void wb_sheet_save(GtkWidget *widget, GpssSheet *sheet);

/* As the user's spreadsheet reads it. */
bool wb_sheet_write_csv(const GpssSheet *sheet, const char *path, GError **error);
