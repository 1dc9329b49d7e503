/* How a chart answers the mouse and the keyboard. */
#include "app/widgets/chart-view-private.h"

#include "app/widgets/controls.h"

#include "figure/chart/pointer.h"

#include <math.h>

#define ZOOM_STEP 1.25
#define KEY_STEP_PIXELS 5.0

static void select_pick(WbChartView *self, GpssChartPick pick, const char *signal)
{
    wb_chart_view_select_point(self, pick.series, pick.point);
    if (pick.point >= 0)
        g_signal_emit_by_name(self, signal, (guint)pick.series, (guint)pick.point);
}

static void pressed_cb(GtkGestureClick *gesture, int presses, double x, double y, WbChartView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    wb_chart_view_point_to(self, x, y, false);
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    if (!frame)
        return;
    int series = gpss_chart_pick_legend(frame, x, y);
    GpssChartPick pick = gpss_chart_pick(frame, x, y);
    if (gdk_event_triggers_context_menu(event)) {
        wb_pop_up_menu(self->menu, x, y);
    } else if (series >= 0) {
        self->view.hidden ^= 1U << series;
        wb_chart_view_invalidate(self);
    } else if (presses == 2 && pick.point < 0) {
        wb_chart_view_reset_zoom(self);
    } else if (gpss_chart_pick_mark(frame, x, y) < 0) {
        select_pick(self, pick, presses == 2 ? "point-activated" : "point-selected");
    }
}

static void motion_cb(GtkEventControllerMotion *motion, double x, double y, WbChartView *self)
{
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    if (!frame)
        return;
    const char *cursor = NULL;
    if (self->dragged_mark >= 0 || (!self->panning && gpss_chart_pick_mark(frame, x, y) >= 0))
        cursor = "col-resize";
    else if (self->panning)
        cursor = "grabbing";
    else if (gpss_chart_pick_legend(frame, x, y) >= 0)
        cursor = "pointer";
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), cursor);
    wb_chart_view_point_to(self, x, y, false);
}

static void leave_cb(WbChartView *self)
{
    self->pointing = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double values_per_pixel(const GpssScale *scale)
{
    return (scale->range.to - scale->range.from) / (scale->end - scale->start);
}

static void pan(WbChartView *self, double dx, double dy)
{
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    self->view.x = gpss_chart_move_x(frame, 0, 1, -dx * values_per_pixel(&frame->x));
    if (!isnan(self->view.y.from))
        self->view.y = gpss_chart_move_y(frame, 0, 1, -dy * values_per_pixel(&frame->y));
    wb_chart_view_invalidate(self);
    g_signal_emit_by_name(self, "moved");
}

static void zoom(WbChartView *self, double factor, bool vertically)
{
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    const GpssScale *scale = vertically ? &frame->y : &frame->x;
    double about = gpss_scale_to_value(scale, vertically ? self->pointer_y : self->pointer_x);
    about = self->pointing ? CLAMP(about, scale->range.from, scale->range.to)
                           : (scale->range.from + scale->range.to) / 2;
    if (vertically)
        self->view.y = gpss_chart_move_y(frame, about, factor, 0);
    else
        self->view.x = gpss_chart_move_x(frame, about, factor, 0);
    wb_chart_view_invalidate(self);
    g_signal_emit_by_name(self, "moved");
}

void wb_chart_view_share_wheel(WbChartView *self)
{
    self->shares_wheel = true;
}

static gboolean scroll_cb(GtkEventControllerScroll *scroll, double dx, double dy, WbChartView *self)
{
    if (!self->chart || (self->shares_wheel && !gtk_widget_is_focus(GTK_WIDGET(self))))
        return FALSE;
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
    double notch = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL ? 1 : 25;
    if (fabs(dx) > fabs(dy))
        pan(self, -dx / notch * 40, 0);
    else
        zoom(self, pow(ZOOM_STEP, dy / notch), keys & GDK_CONTROL_MASK);
    return TRUE;
}

static void drag_begin_cb(GtkGestureDrag *drag, double x, double y, WbChartView *self)
{
    self->dragged_mark =
        self->chart ? gpss_chart_pick_mark(wb_chart_view_get_frame(self), x, y) : -1;
    self->drag_x = self->drag_y = 0;
}

static void move_mark(WbChartView *self, int mark, double pixel)
{
    g_signal_emit_by_name(self, "mark-moved", (guint)mark,
                          gpss_chart_round_x(wb_chart_view_get_frame(self), pixel));
}

static void drag_update_cb(GtkGestureDrag *drag, double dx, double dy, WbChartView *self)
{
    double x;
    if (!self->chart || !gtk_gesture_drag_get_start_point(drag, &x, NULL))
        return;
    if (self->dragged_mark >= 0) {
        move_mark(self, self->dragged_mark, x + dx);
    } else if (self->panning || hypot(dx, dy) > 4) {
        self->panning = true;
        pan(self, dx - self->drag_x, dy - self->drag_y);
        self->drag_x = dx;
        self->drag_y = dy;
    }
}

static void drag_end_cb(WbChartView *self)
{
    self->dragged_mark = -1;
    self->panning = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void step_cursor(WbChartView *self, double pixels)
{
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    double x = self->pointing ? self->pointer_x + pixels : frame->plot.x + frame->plot.width / 2;
    double inside = CLAMP(x, frame->x.start, frame->x.end);
    double y = frame->plot.y + frame->plot.height / 2;
    if (inside != x)
        pan(self, inside - x, 0);
    wb_chart_view_point_to(self, inside, y, true);
}

/* Moves the selection along its series, or to the next series that has points. */
static void step_selection(WbChartView *self, int along, int across)
{
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    GpssChartPick pick = self->view.selected;
    int count = (int)self->chart->series->len, n_points = 0;
    if (pick.point < 0 || pick.series >= count)
        pick = (GpssChartPick){0, 0};
    else
        pick = (GpssChartPick){(pick.series + across + count) % count, pick.point + along};
    for (int tried = 0; tried < count && n_points == 0; tried++) {
        n_points = (int)gpss_chart_get_series(self->chart, pick.series)->points->len;
        if (n_points == 0)
            pick.series = (pick.series + (across < 0 ? count - 1 : 1)) % count;
    }
    if (n_points == 0)
        return;
    pick.point = CLAMP(pick.point, 0, n_points - 1);
    GpssRect box = gpss_chart_frame_get_point(frame, pick) ? gpss_chart_frame_locate(frame, pick)
                                                           : frame->plot;
    double x = box.x + box.width / 2, inside = CLAMP(x, frame->x.start, frame->x.end);
    if (inside != x)
        pan(self, inside - x, 0);
    select_pick(self, pick, "point-selected");
    wb_chart_view_point_to(self, inside, box.y, true);
}

static void step_mark(WbChartView *self, double pixels)
{
    for (guint i = 0; i < self->chart->marks->len; i++) {
        const GpssChartMark *mark = &g_array_index(self->chart->marks, GpssChartMark, i);
        if (mark->draggable) {
            move_mark(self, (int)i,
                      gpss_scale_to_pixel(&wb_chart_view_get_frame(self)->x, mark->x) + pixels);
            return;
        }
    }
}

static void step_sideways(WbChartView *self, int direction, GdkModifierType keys)
{
    if (keys & GDK_SHIFT_MASK)
        step_mark(self, direction * KEY_STEP_PIXELS);
    else if (keys & GDK_CONTROL_MASK)
        pan(self, -direction * wb_chart_view_get_frame(self)->plot.width / 8, 0);
    else if (gpss_chart_has_cursor(self->chart))
        step_cursor(self, direction * KEY_STEP_PIXELS);
    else
        step_selection(self, direction, 0);
}

static gboolean key_pressed_cb(GtkEventControllerKey *controller, guint key, guint code,
                               GdkModifierType keys, WbChartView *self)
{
    if (!self->chart || keys & GDK_ALT_MASK || !gtk_widget_is_focus(GTK_WIDGET(self)))
        return FALSE;
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        step_sideways(self, key == GDK_KEY_Left ? -1 : 1, keys);
    else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
        step_selection(self, 0, key == GDK_KEY_Up ? -1 : 1);
    else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
        zoom(self, 1 / ZOOM_STEP, false);
    else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
        zoom(self, ZOOM_STEP, false);
    else if (key == GDK_KEY_0 || key == GDK_KEY_Home)
        wb_chart_view_reset_zoom(self);
    else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        select_pick(self, self->view.selected, "point-activated");
    else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && keys & GDK_SHIFT_MASK))
        wb_pop_up_menu(self->menu, wb_chart_view_get_frame(self)->width / 2,
                       wb_chart_view_get_frame(self)->height / 2);
    else
        return FALSE;
    return TRUE;
}

static void focus_enter_cb(WbChartView *self)
{
    self->by_keyboard = !self->pointing;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gpointer add_controller(WbChartView *self, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void wb_chart_view_add_controllers(WbChartView *self)
{
    GtkGesture *click = add_controller(self, gtk_gesture_click_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect(click, "pressed", G_CALLBACK(pressed_cb), self);

    GtkGesture *drag = add_controller(self, gtk_gesture_drag_new());
    g_signal_connect(drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end_cb), self);

    GtkEventController *motion = add_controller(self, gtk_event_controller_motion_new());
    g_signal_connect(motion, "motion", G_CALLBACK(motion_cb), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave_cb), self);

    GtkEventController *focus = add_controller(self, gtk_event_controller_focus_new());
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(focus_enter_cb), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(leave_cb), self);

    g_signal_connect(add_controller(self, gtk_event_controller_scroll_new(
                                              GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
                     "scroll", G_CALLBACK(scroll_cb), self);
    g_signal_connect(add_controller(self, gtk_event_controller_key_new()), "key-pressed",
                     G_CALLBACK(key_pressed_cb), self);
}
