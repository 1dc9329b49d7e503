#pragma once

#include "app/features/diagram/canvas.h"
#include "figure/diagram/overlay.h"

typedef enum {
    WB_DRAG_NONE,
    WB_DRAG_JOIN,  /* from the handle of a block or element to another */
    WB_DRAG_MOVE,  /* a block to another place in the text */
    WB_DRAG_SHIFT, /* an element to another place in the picture */
} WbDragKind;

typedef struct {
    WbDragKind kind;
    bool is_active;
    int32_t from, target;
    bool is_above; /* a move to above the target */
    GpssXY start, point;
} WbDrag;

struct _WbCanvas {
    WbViewport parent;
    GpssDrawing *drawing;
    GpssOverlay *overlay;
    GpssStyle style;
    GskRenderNode *picture; /* all but the tokens, so that moving them repaints little */
    GtkWidget *menu;
    int32_t selected, hovered, current;
    bool failed;
    GHashTable *breakpoints;
    GArray *tokens;
    guint tick;

    bool allows_moves;
    WbDrag drag;
    const GpssArrow *marked_arrow;
};

static inline const GpssNode *wb_canvas_find(WbCanvas *self, int32_t number)
{
    return self->drawing ? gpss_drawing_find(self->drawing, number) : NULL;
}

void wb_canvas_repaint(WbCanvas *self);

/* canvas-drag.c */
void wb_canvas_add_dragging(WbCanvas *self);
GpssRect wb_handle_spot(const GpssNode *node);
void wb_canvas_paint_drag(WbCanvas *self, cairo_t *cr, const GpssPalette *colours);
/* While a join is made by keys or clicks, choosing aims it. These give false at other times. */
bool wb_canvas_aim_join(WbCanvas *self, int32_t number);
bool wb_canvas_end_join(WbCanvas *self, bool completes);
