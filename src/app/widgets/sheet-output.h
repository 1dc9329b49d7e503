/* A sheet on its way out of the program. `widget` is any in the window. */
#pragma once

#include "base/sheet.h"

#include <gtk/gtk.h>

/* Copies HTML and tab-separated text, so that spreadsheets and word processors paste a table. */
void wb_sheet_copy(GtkWidget *widget, const GpssSheet *sheet);
/* Asks for a file, and writes it as CSV. */
void wb_sheet_save(GtkWidget *widget, GpssSheet *sheet);

/* Writes CSV in the form that the user's spreadsheet reads. */
bool wb_sheet_write_csv(const GpssSheet *sheet, const char *path, GError **error);
