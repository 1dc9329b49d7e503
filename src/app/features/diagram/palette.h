/* The parts that a Q-scheme is built of. A click activates win.diagram-add-part with the kind. */
#pragma once

#include "lang/building/parts.h"

#include <gtk/gtk.h>

/* Called while a part is dragged, and once more with `drops`. The point is in the palette's own
 * coordinates. */
typedef void (*WbPartDragFunc)(gpointer data, GpssPartKind kind, double x, double y, bool drops);

void wb_fill_palette(GtkBox *palette, WbPartDragFunc dragged, gpointer data);
