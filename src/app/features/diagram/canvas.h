/* Shows a drawing, with the marks of the selection and the debugger, and transactions on the move.
 * It knows nothing of documents; blocks and elements go by their numbers, and 0 is none.
 *
 * Signals, each with an int:
 *   selected            the user chose that number
 *   activated           by a double click or Enter
 *   breakpoint-clicked
 * and these:
 *   joined                 (int from, int to), by dragging a handle, or by keys
 *   moved                  (int block, int after)
 *   dragged                (int element, double dx, double dy), where blocks cannot be moved
 *   background-activated   (double x, double y), by a double click beside the symbols
 */
#pragma once

#include "app/features/diagram/marks.h"
#include "app/features/diagram/viewport.h"
#include "engine/sim.h"

#define WB_DRAG_GRID 12.0

#define WB_TYPE_CANVAS (wb_canvas_get_type())
G_DECLARE_FINAL_TYPE(WbCanvas, wb_canvas, WB, CANVAS, WbViewport)

/* Either may be NULL. The snapshot must be of the drawing's blocks. */
void wb_canvas_show(WbCanvas *self, GpssDrawing *drawing, GpssSnapshot *snapshot);
void wb_canvas_set_style(WbCanvas *self, GpssStyle style);
void wb_canvas_set_menu(WbCanvas *self, GMenuModel *menu);

int32_t wb_canvas_get_selected(WbCanvas *self);
void wb_canvas_select(WbCanvas *self, int32_t number);
void wb_canvas_reveal(WbCanvas *self, int32_t number);
/* What lies at that point; none while the menu is open over it. */
int32_t wb_canvas_pick(WbCanvas *self, double x, double y);

/* The nearest within that distance of the point, or NULL. It lasts as long as the drawing. */
const GpssArrow *wb_canvas_pick_arrow(WbCanvas *self, double x, double y, double reach);
/* Shows where a part would land; NULL for nowhere. */
void wb_canvas_mark_arrow(WbCanvas *self, const GpssArrow *arrow);
/* From the selected one to the next that the user chooses. */
void wb_canvas_begin_joining(WbCanvas *self);
void wb_canvas_allow_moves(WbCanvas *self, bool allows);

/* The block where the run stands, or where it `failed`. */
void wb_canvas_set_current(WbCanvas *self, int32_t block, bool failed);
/* Takes over a map from block numbers to WbBreakpointLook. With NULL, none are offered. */
void wb_canvas_take_breakpoints(WbCanvas *self, GHashTable *blocks);
void wb_canvas_animate(WbCanvas *self, const GpssMove *move, double seconds);
