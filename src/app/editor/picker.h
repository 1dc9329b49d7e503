/* A list of places in the text, which typing narrows down. Signal: "picked" (const GpssSpan *). */
#pragma once

#include "lang/editing/outline.h"

#include <gtk/gtk.h>

#define WB_TYPE_PICKER (wb_picker_get_type())
G_DECLARE_FINAL_TYPE(WbPicker, wb_picker, WB, PICKER, GtkPopover)

/* `landmarks` are GpssLandmarks. The last at or above `line` is selected. */
void wb_picker_show(WbPicker *self, const char *heading, GArray *landmarks, int line);
