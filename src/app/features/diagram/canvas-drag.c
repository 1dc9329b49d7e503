/* Joining and moving by dragging, and where a dragged part would land. */
#include "app/features/diagram/canvas-private.h"

#include "figure/diagram/navigation.h"

#include <math.h>

#define HANDLE_RADIUS 5.0
#define THRESHOLD 3.0 /* less than that of panning, which must not get the drag first */

GpssRect wb_handle_spot(const GpssNode *node)
{
    double side = 4 * HANDLE_RADIUS;
    return (GpssRect){gpss_rect_right(node->box) - 2, gpss_rect_middle(node->body).y - side / 2,
                      side, side};
}

const GpssArrow *wb_canvas_pick_arrow(WbCanvas *self, double x, double y, double reach)
{
    WbViewport *view = WB_VIEWPORT(self);
    return self->drawing
               ? gpss_drawing_pick_arrow(self->drawing, wb_viewport_to_picture(view, x, y),
                                         reach / wb_viewport_get_zoom(view))
               : NULL;
}

void wb_canvas_mark_arrow(WbCanvas *self, const GpssArrow *arrow)
{
    if (arrow != self->marked_arrow)
        wb_canvas_repaint(self);
    self->marked_arrow = arrow;
}

void wb_canvas_allow_moves(WbCanvas *self, bool allows)
{
    self->allows_moves = allows;
}

static void paint_handle(cairo_t *cr, const GpssNode *node, const GpssPalette *colours)
{
    if (!node)
        return;
    GpssXY middle = gpss_rect_middle(wb_handle_spot(node));
    cairo_new_path(cr);
    cairo_arc(cr, middle.x, middle.y, HANDLE_RADIUS, 0, 2 * G_PI);
    gpss_set_colour(cr, colours->background);
    cairo_fill_preserve(cr);
    gpss_set_colour(cr, colours->accent);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

static void trace_drag(WbCanvas *self, cairo_t *cr)
{
    const GpssNode *from = wb_canvas_find(self, self->drag.from),
                   *target = wb_canvas_find(self, self->drag.target);
    if (self->drag.kind == WB_DRAG_JOIN) {
        GpssXY start = gpss_rect_middle(wb_handle_spot(from));
        cairo_move_to(cr, start.x, start.y);
        cairo_line_to(cr, self->drag.point.x, self->drag.point.y);
    }
    if (self->drag.kind == WB_DRAG_SHIFT) {
        gpss_rounded_rectangle(cr, from->box.x + self->drag.point.x - self->drag.start.x,
                               from->box.y + self->drag.point.y - self->drag.start.y,
                               from->box.width, from->box.height, 6);
    } else if (target && self->drag.kind == WB_DRAG_JOIN) {
        GpssRect box = gpss_rect_grow(target->box, 4);
        gpss_rounded_rectangle(cr, box.x, box.y, box.width, box.height, 6);
    } else if (target) {
        cairo_move_to(cr, target->body.x - 12,
                      self->drag.is_above ? target->box.y - 7 : gpss_rect_bottom(target->box) + 7);
        cairo_rel_line_to(cr, target->body.width + 24, 0);
    }
}

void wb_canvas_paint_drag(WbCanvas *self, cairo_t *cr, const GpssPalette *colours)
{
    cairo_new_path(cr);
    for (int i = 0; self->marked_arrow && i < self->marked_arrow->n_points; i++)
        cairo_line_to(cr, self->marked_arrow->points[i].x, self->marked_arrow->points[i].y);
    if (self->drag.is_active)
        trace_drag(self, cr);
    gpss_set_colour_alpha(cr, colours->accent, 0.7);
    cairo_set_line_width(cr, self->marked_arrow ? 7 : 3);
    cairo_stroke(cr);
    if (self->drag.kind == WB_DRAG_JOIN || !self->drag.is_active)
        paint_handle(cr,
                     wb_canvas_find(self, self->drag.is_active ? self->drag.from : self->hovered),
                     colours);
}

void wb_canvas_begin_joining(WbCanvas *self)
{
    self->drag =
        (WbDrag){WB_DRAG_JOIN, wb_canvas_find(self, self->selected) != NULL, self->selected};
    wb_canvas_aim_join(self, self->selected);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

bool wb_canvas_aim_join(WbCanvas *self, int32_t number)
{
    if (!self->drag.is_active)
        return false;
    const GpssNode *node = wb_canvas_find(self, number);
    self->drag.target = node ? number : 0;
    if (node)
        self->drag.point = (GpssXY){node->box.x - 4, gpss_rect_middle(node->body).y};
    wb_canvas_repaint(self);
    return true;
}

bool wb_canvas_end_join(WbCanvas *self, bool completes)
{
    WbDrag drag = self->drag;
    self->drag = (WbDrag){0};
    if (!drag.is_active)
        return false;
    wb_canvas_repaint(self);
    if (completes && drag.kind == WB_DRAG_SHIFT)
        g_signal_emit_by_name(self, "dragged", drag.from, drag.point.x - drag.start.x,
                              drag.point.y - drag.start.y);
    else if (completes && drag.target)
        g_signal_emit_by_name(self, drag.kind == WB_DRAG_JOIN ? "joined" : "moved", drag.from,
                              drag.target - drag.is_above);
    return true;
}

static void drag_begin_cb(WbCanvas *self, double x, double y)
{
    if (self->drag.is_active || !self->drawing)
        return;
    GpssXY point = wb_viewport_to_picture(WB_VIEWPORT(self), x, y);
    const GpssNode *hovered = wb_canvas_find(self, self->hovered),
                   *node = gpss_drawing_pick(self->drawing, point);
    if (hovered && gpss_rect_contains(wb_handle_spot(hovered), point))
        self->drag = (WbDrag){WB_DRAG_JOIN, .from = hovered->number};
    else if (node && node->number > 0)
        self->drag = (WbDrag){self->allows_moves ? WB_DRAG_MOVE : WB_DRAG_SHIFT,
                              .from = node->number, .start = point};
    else
        self->drag = (WbDrag){0};
}

static void drag_update_cb(WbCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
    WbDrag *drag = &self->drag;
    if (drag->kind == WB_DRAG_NONE || hypot(dx, dy) < (drag->is_active ? 0 : THRESHOLD))
        return;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    double x, y;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    drag->is_active = true;
    drag->point = wb_viewport_to_picture(WB_VIEWPORT(self), x + dx, y + dy);
    const GpssNode *node =
        gpss_drawing_find_nearest(self->drawing, drag->point, drag->kind == WB_DRAG_MOVE ? 60 : 6);
    drag->target = node && node->number != drag->from ? node->number : 0;
    drag->is_above =
        node && drag->kind == WB_DRAG_MOVE && drag->point.y < gpss_rect_middle(node->body).y;
    wb_viewport_reveal(WB_VIEWPORT(self), (GpssRect){drag->point.x, drag->point.y, 1, 1});
    wb_canvas_repaint(self);
}

static void drag_end_cb(WbCanvas *self, double dx, double dy)
{
    /* A mere click belongs to a join that is made by clicks. */
    if (hypot(dx, dy) >= THRESHOLD || self->drag.kind != WB_DRAG_JOIN)
        wb_canvas_end_join(self, true);
}

void wb_canvas_add_dragging(WbCanvas *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end_cb), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}
