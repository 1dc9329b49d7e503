/* For the sheet view alone: its column titles, each a heading over a caption. */
#pragma once

#include "base/sheet.h"

#include <gtk/gtk.h>

char *wb_sheet_dup_title(const GpssColumn *column);
/* GTK has no call for this, so it finds the titles' labels; where it finds none they stay plain. */
void wb_sheet_style_titles(GtkColumnView *view, const GpssSheet *sheet);
