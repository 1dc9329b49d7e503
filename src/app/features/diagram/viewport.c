#include "app/features/diagram/viewport.h"

#include <math.h>

#define LEAST_ZOOM 0.05
#define LEAST_READABLE_ZOOM 0.8
#define GREATEST_FITTED_ZOOM 1.5
#define GREATEST_ZOOM 4.0
#define ZOOM_STEP 1.2
#define DRAG_THRESHOLD 4
#define REVEAL_MARGIN 40

typedef enum {
    FIT_WIDTH,
    FIT_WHOLE,
    FIT_NOTHING,
} Fit;

typedef struct {
    GtkAdjustment *adjustments[2]; /* by GtkOrientation */
    double extent[2];
    double zoom;
    Fit fit;
    bool centred;
    GpssXY pointer, drag_origin;
    GpssRect revealed; /* most recently; it may be empty */
    double pinch_origin;
} WbViewportPrivate;

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

static guint view_changed_signal;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE(WbViewport, wb_viewport, GTK_TYPE_WIDGET,
                                 G_ADD_PRIVATE(WbViewport)
                                     G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

#define PRIVATE(self) ((WbViewportPrivate *)wb_viewport_get_instance_private(self))

static double get_room(WbViewport *self, GtkOrientation axis)
{
    return gtk_widget_get_size(GTK_WIDGET(self), axis);
}

/* Where the picture begins. A narrow one is centred, on whole pixels to keep lines sharp. */
static double get_origin(WbViewport *self, GtkOrientation axis)
{
    const WbViewportPrivate *priv = PRIVATE(self);
    double spare = get_room(self, axis) - priv->extent[axis] * priv->zoom;
    if (spare > 0)
        return round(axis == GTK_ORIENTATION_HORIZONTAL || priv->centred ? spare / 2
                                                                         : MIN(spare / 2, 16));
    return -round(gtk_adjustment_get_value(priv->adjustments[axis]));
}

GpssXY wb_viewport_to_picture(WbViewport *self, double x, double y)
{
    return (GpssXY){(x - get_origin(self, GTK_ORIENTATION_HORIZONTAL)) / PRIVATE(self)->zoom,
                    (y - get_origin(self, GTK_ORIENTATION_VERTICAL)) / PRIVATE(self)->zoom};
}

GpssXY wb_viewport_to_widget(WbViewport *self, GpssXY point)
{
    return (GpssXY){point.x * PRIVATE(self)->zoom + get_origin(self, GTK_ORIENTATION_HORIZONTAL),
                    point.y * PRIVATE(self)->zoom + get_origin(self, GTK_ORIENTATION_VERTICAL)};
}

static void announce(WbViewport *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, view_changed_signal, 0);
}

static void refresh(WbViewport *self)
{
    WbViewportPrivate *priv = PRIVATE(self);
    double across = get_room(self, GTK_ORIENTATION_HORIZONTAL) / MAX(priv->extent[0], 1);
    double down = get_room(self, GTK_ORIENTATION_VERTICAL) / MAX(priv->extent[1], 1);
    if (priv->fit == FIT_WIDTH)
        priv->zoom = CLAMP(across, LEAST_READABLE_ZOOM, 1);
    else if (priv->fit == FIT_WHOLE)
        priv->zoom = CLAMP(MIN(across, down), LEAST_ZOOM, GREATEST_FITTED_ZOOM);
    for (GtkOrientation axis = 0; axis < 2 && priv->adjustments[axis]; axis++) {
        double room = get_room(self, axis);
        gtk_adjustment_configure(
            priv->adjustments[axis], gtk_adjustment_get_value(priv->adjustments[axis]), 0,
            MAX(room, floor(priv->extent[axis] * priv->zoom)), 40, 0.9 * room, room);
    }
    announce(self);
}

static void scroll_to(WbViewport *self, GpssXY position)
{
    gtk_adjustment_set_value(PRIVATE(self)->adjustments[0], position.x);
    gtk_adjustment_set_value(PRIVATE(self)->adjustments[1], position.y);
}

/* The part of the picture at `anchor` stays there. */
static void zoom_about(WbViewport *self, double zoom, GpssXY anchor)
{
    GpssXY fixed = wb_viewport_to_picture(self, anchor.x, anchor.y);
    PRIVATE(self)->fit = FIT_NOTHING;
    zoom = PRIVATE(self)->zoom = CLAMP(zoom, LEAST_ZOOM, GREATEST_ZOOM);
    refresh(self);
    scroll_to(self, (GpssXY){fixed.x * zoom - anchor.x, fixed.y * zoom - anchor.y});
}

void wb_viewport_set_extent(WbViewport *self, double width, double height)
{
    PRIVATE(self)->extent[0] = width;
    PRIVATE(self)->extent[1] = height;
    refresh(self);
}

double wb_viewport_get_zoom(WbViewport *self)
{
    return PRIVATE(self)->zoom;
}

void wb_viewport_zoom_to(WbViewport *self, double zoom)
{
    GpssRect view = {0, 0, get_room(self, GTK_ORIENTATION_HORIZONTAL),
                     get_room(self, GTK_ORIENTATION_VERTICAL)};
    GpssXY revealed = wb_viewport_to_widget(self, gpss_rect_middle(PRIVATE(self)->revealed));
    bool in_view = PRIVATE(self)->revealed.width > 0 && gpss_rect_contains(view, revealed);
    zoom_about(self, zoom, in_view ? revealed : gpss_rect_middle(view));
    if (in_view)
        wb_viewport_reveal(self, PRIVATE(self)->revealed);
}

void wb_viewport_zoom_by_steps(WbViewport *self, double steps)
{
    wb_viewport_zoom_to(self, PRIVATE(self)->zoom * pow(ZOOM_STEP, steps));
}

void wb_viewport_fit(WbViewport *self)
{
    PRIVATE(self)->fit = FIT_WHOLE;
    refresh(self);
}

void wb_viewport_reset(WbViewport *self)
{
    PRIVATE(self)->fit = FIT_WIDTH;
    PRIVATE(self)->revealed = (GpssRect){0};
    refresh(self);
    scroll_to(self, (GpssXY){0, 0});
}

void wb_viewport_set_centred(WbViewport *self, bool centred)
{
    PRIVATE(self)->centred = centred;
}

static void reveal_along(GtkAdjustment *adjustment, double start, double end)
{
    double room = gtk_adjustment_get_page_size(adjustment);
    double value = gtk_adjustment_get_value(adjustment);
    if (room <= 0 || (start >= value && end <= value + room))
        return;
    if (end < value - REVEAL_MARGIN || start > value + room + REVEAL_MARGIN)
        gtk_adjustment_set_value(adjustment, (start + end - room) / 2);
    else
        gtk_adjustment_clamp_page(adjustment, start - REVEAL_MARGIN, end + REVEAL_MARGIN);
}

void wb_viewport_reveal(WbViewport *self, GpssRect box)
{
    WbViewportPrivate *priv = PRIVATE(self);
    priv->revealed = box;
    reveal_along(priv->adjustments[0], box.x * priv->zoom, gpss_rect_right(box) * priv->zoom);
    reveal_along(priv->adjustments[1], box.y * priv->zoom, gpss_rect_bottom(box) * priv->zoom);
}

static void motion_cb(WbViewport *self, double x, double y)
{
    PRIVATE(self)->pointer = (GpssXY){x, y};
}

static gboolean scroll_cb(WbViewport *self, double dx, double dy, GtkEventController *controller)
{
    if (!(gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK))
        return GDK_EVENT_PROPAGATE;
    /* A touchpad reports pixels, and a wheel clicks. */
    bool wheel = gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(controller)) ==
                 GDK_SCROLL_UNIT_WHEEL;
    zoom_about(self, PRIVATE(self)->zoom * pow(ZOOM_STEP, wheel ? -dy : -dy / 40),
               PRIVATE(self)->pointer);
    return GDK_EVENT_STOP;
}

static void drag_begin_cb(WbViewport *self)
{
    WbViewportPrivate *priv = PRIVATE(self);
    priv->drag_origin = (GpssXY){gtk_adjustment_get_value(priv->adjustments[0]),
                                 gtk_adjustment_get_value(priv->adjustments[1])};
}

static void drag_update_cb(WbViewport *self, double dx, double dy, GtkGesture *gesture)
{
    if (hypot(dx, dy) < DRAG_THRESHOLD)
        return;
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    scroll_to(self, (GpssXY){PRIVATE(self)->drag_origin.x - dx, PRIVATE(self)->drag_origin.y - dy});
}

static void drag_end_cb(WbViewport *self)
{
    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
}

static void pinch_begin_cb(WbViewport *self)
{
    PRIVATE(self)->pinch_origin = PRIVATE(self)->zoom;
}

static void pinch_cb(WbViewport *self, double scale, GtkGesture *gesture)
{
    GpssXY centre = PRIVATE(self)->pointer;
    gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y);
    zoom_about(self, PRIVATE(self)->pinch_origin * scale, centre);
}

static void set_adjustment(WbViewport *self, GtkOrientation axis, GtkAdjustment *adjustment)
{
    GtkAdjustment **slot = &PRIVATE(self)->adjustments[axis];
    g_object_ref_sink(adjustment = adjustment ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    if (*slot) {
        g_signal_handlers_disconnect_by_data(*slot, self);
        g_object_unref(*slot);
    }
    *slot = adjustment;
    g_signal_connect_object(adjustment, "value-changed", G_CALLBACK(announce), self,
                            G_CONNECT_SWAPPED);
}

static void wb_viewport_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec)
{
    if (id <= PROP_VADJUSTMENT)
        set_adjustment(WB_VIEWPORT(object), id - PROP_HADJUSTMENT, g_value_get_object(value));
}

static void wb_viewport_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, PRIVATE(WB_VIEWPORT(object))->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void wb_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    refresh(WB_VIEWPORT(widget));
}

static void wb_viewport_finalize(GObject *object)
{
    g_clear_object(&PRIVATE(WB_VIEWPORT(object))->adjustments[0]);
    g_clear_object(&PRIVATE(WB_VIEWPORT(object))->adjustments[1]);
    G_OBJECT_CLASS(wb_viewport_parent_class)->finalize(object);
}

static void wb_viewport_class_init(WbViewportClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->set_property = wb_viewport_set_property;
    object_class->get_property = wb_viewport_get_property;
    object_class->finalize = wb_viewport_finalize;
    GTK_WIDGET_CLASS(klass)->size_allocate = wb_viewport_size_allocate;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    view_changed_signal = g_signal_new("view-changed", WB_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 0);
}

static void wb_viewport_init(WbViewport *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    PRIVATE(self)->zoom = 1;
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(scroll_cb), self);
    gtk_widget_add_controller(widget, scroll);

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(drag_begin_cb), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(drag_update_cb), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(drag_end_cb), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(pinch_begin_cb), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(pinch_cb), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(pinch));
}
