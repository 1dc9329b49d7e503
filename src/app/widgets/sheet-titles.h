/* For the sheet view alone: its column titles, each a heading over a caption. */
#pragma once

#include "base/sheet.h"

#include <gtk/gtk.h>

/* The CSS class of a title or cell that is to be set off from the column before it. */
#define WB_SET_OFF "set-off"

char *wb_sheet_dup_title(const GpssColumn *column);
/* Text is aligned to the left and numbers to the right, so text after numbers would touch them. */
bool wb_sheet_sets_off(const GpssSheet *sheet, guint column);
/* GTK has no call for this, so it finds the titles' labels; where it finds none they stay plain. */
void wb_sheet_style_titles(GtkColumnView *view, const GpssSheet *sheet);
