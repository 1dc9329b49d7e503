#include "app/widgets/chart-view.h"

#include "app/dialogs.h"
#include "base/i18n.h"
#include "figure/chart/paint.h"
#include "figure/chart/pointer.h"

#include <math.h>

#define ZOOM_STEP 1.25
#define KEY_STEP_PIXELS 5.0

struct _WbChartView {
    GtkWidget parent;

    GpssChart *chart;
    GpssChartView view;
    GpssChartFrame frame;
    GskRenderNode *picture; /* all but the cursor and tooltip, which change far more often */
    bool laid_out;
    bool monochrome;
    char *file_name;
    GtkWidget *menu;

    bool pointing, by_keyboard;
    double pointer_x, pointer_y;
    int dragged_mark;
    bool panning;
    double drag_x, drag_y; /* the offset that has been acted on */
};

G_DEFINE_FINAL_TYPE(WbChartView, wb_chart_view, GTK_TYPE_WIDGET)

enum {
    POINT_SELECTED,
    POINT_ACTIVATED,
    MARK_MOVED,
    N_SIGNALS
};
static guint signals[N_SIGNALS];

enum {
    PROP_MONOCHROME = 1
};

static void invalidate(WbChartView *self)
{
    self->laid_out = false;
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "chart.reset-zoom",
                                  !isnan(self->view.x.from) || !isnan(self->view.y.from));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* NULL while there is no chart. */
static const GpssChartFrame *get_frame(WbChartView *self)
{
    if (!self->chart)
        return NULL;
    if (!self->laid_out) {
        GtkWidget *widget = GTK_WIDGET(self);
        self->frame = gpss_chart_lay_out(self->chart, &self->view, gtk_widget_get_width(widget),
                                         gtk_widget_get_height(widget));
        self->laid_out = true;
    }
    return &self->frame;
}

static GpssStyle paper_style(WbChartView *self)
{
    return self->monochrome ? GPSS_STYLE_MONO : GPSS_STYLE_LIGHT;
}

static GpssStyle screen_style(WbChartView *self)
{
    bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    return dark && !self->monochrome ? GPSS_STYLE_DARK : paper_style(self);
}

static GpssChartPick pointed_at(WbChartView *self)
{
    return self->by_keyboard ? self->view.selected
                             : gpss_chart_pick(get_frame(self), self->pointer_x, self->pointer_y);
}

/* The tooltip for where the pointer or the keyboard is, or NULL. */
static char *describe(WbChartView *self)
{
    const GpssChartFrame *frame = get_frame(self);
    if (!frame || !self->pointing || self->panning || self->dragged_mark >= 0)
        return NULL;
    if (!gpss_chart_has_cursor(self->chart))
        return gpss_chart_describe_point(frame, pointed_at(self));
    if (!gpss_box_contains(frame->plot, self->pointer_x, self->pointer_y))
        return NULL;
    return gpss_chart_describe_time(frame, gpss_chart_round_x(frame, self->pointer_x));
}

static void point_to(WbChartView *self, double x, double y, bool by_keyboard)
{
    self->pointing = true;
    self->by_keyboard = by_keyboard;
    self->pointer_x = x;
    self->pointer_y = y;
    g_autofree char *text = describe(self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text ? text : "", -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot_tooltip(WbChartView *self, GtkSnapshot *snapshot, const graphene_rect_t *area)
{
    g_autofree char *text = describe(self);
    if (!text)
        return;
    const GpssChartFrame *frame = get_frame(self);
    GpssStyle style = screen_style(self);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, area);
    if (gpss_chart_has_cursor(self->chart))
        gpss_chart_paint_cursor(frame, gpss_chart_round_x(frame, self->pointer_x), cr, style);
    else
        gpss_chart_paint_pick(frame, pointed_at(self), cr, gpss_palette_get(style)->ink, 1);
    gpss_chart_paint_tooltip(frame, text, self->pointer_x, self->pointer_y, cr, style);
    cairo_destroy(cr);
}

static void wb_chart_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    WbChartView *self = WB_CHART_VIEW(widget);
    const GpssChartFrame *frame = get_frame(self);
    if (!frame)
        return;
    graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, frame->width, frame->height);
    if (!self->picture) {
        self->picture = gsk_cairo_node_new(&area);
        cairo_t *cr = gsk_cairo_node_get_draw_context(self->picture);
        GpssFigure figure = gpss_chart_frame_figure(frame);
        gpss_figure_paint(&figure, cr, screen_style(self));
        cairo_destroy(cr);
    }
    gtk_snapshot_append_node(snapshot, self->picture);
    snapshot_tooltip(self, snapshot, &area);
    if (gtk_widget_has_focus(widget) && self->by_keyboard) {
        GskRoundedRect edge;
        GdkRGBA ink = wb_widget_get_color(widget);
        ink.alpha = 0.4F;
        gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&edge, &area, 0),
                                   (float[]){2, 2, 2, 2}, (GdkRGBA[]){ink, ink, ink, ink});
    }
}

static void wb_chart_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline)
{
    *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? 240 : 180;
    *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? 400 : 280;
}

static void wb_chart_view_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    WbChartView *self = WB_CHART_VIEW(widget);
    if (width != self->frame.width || height != self->frame.height)
        invalidate(self);
    gtk_popover_present(GTK_POPOVER(self->menu));
}

static void select_pick(WbChartView *self, GpssChartPick pick, guint signal)
{
    wb_chart_view_select_point(self, pick.series, pick.point);
    if (pick.point >= 0)
        g_signal_emit(self, signal, 0, (guint)pick.series, (guint)pick.point);
}

static void show_menu(WbChartView *self, double x, double y)
{
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void pressed_cb(GtkGestureClick *gesture, int presses, double x, double y, WbChartView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    point_to(self, x, y, false);
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
    const GpssChartFrame *frame = get_frame(self);
    if (!frame)
        return;
    int series = gpss_chart_pick_legend(frame, x, y);
    GpssChartPick pick = gpss_chart_pick(frame, x, y);
    if (gdk_event_triggers_context_menu(event)) {
        show_menu(self, x, y);
    } else if (series >= 0) {
        self->view.hidden ^= 1U << series;
        invalidate(self);
    } else if (presses == 2 && pick.point < 0) {
        wb_chart_view_reset_zoom(self);
    } else if (gpss_chart_pick_mark(frame, x, y) < 0) {
        select_pick(self, pick, signals[presses == 2 ? POINT_ACTIVATED : POINT_SELECTED]);
    }
}

static void motion_cb(GtkEventControllerMotion *motion, double x, double y, WbChartView *self)
{
    const GpssChartFrame *frame = get_frame(self);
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
    point_to(self, x, y, false);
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
    const GpssChartFrame *frame = get_frame(self);
    self->view.x = gpss_chart_move_x(frame, 0, 1, -dx * values_per_pixel(&frame->x));
    if (!isnan(self->view.y.from))
        self->view.y = gpss_chart_move_y(frame, 0, 1, -dy * values_per_pixel(&frame->y));
    invalidate(self);
}

static void zoom(WbChartView *self, double factor, bool vertically)
{
    const GpssChartFrame *frame = get_frame(self);
    const GpssScale *scale = vertically ? &frame->y : &frame->x;
    double about = gpss_scale_to_value(scale, vertically ? self->pointer_y : self->pointer_x);
    about = self->pointing ? CLAMP(about, scale->range.from, scale->range.to)
                           : (scale->range.from + scale->range.to) / 2;
    if (vertically)
        self->view.y = gpss_chart_move_y(frame, about, factor, 0);
    else
        self->view.x = gpss_chart_move_x(frame, about, factor, 0);
    invalidate(self);
}

static gboolean scroll_cb(GtkEventControllerScroll *scroll, double dx, double dy, WbChartView *self)
{
    if (!self->chart)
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
    self->dragged_mark = self->chart ? gpss_chart_pick_mark(get_frame(self), x, y) : -1;
    self->drag_x = self->drag_y = 0;
}

static void move_mark(WbChartView *self, int mark, double pixel)
{
    g_signal_emit(self, signals[MARK_MOVED], 0, (guint)mark,
                  gpss_chart_round_x(get_frame(self), pixel));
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
    const GpssChartFrame *frame = get_frame(self);
    double x = self->pointing ? self->pointer_x + pixels : frame->plot.x + frame->plot.width / 2;
    double inside = CLAMP(x, frame->x.start, frame->x.end);
    double y = frame->plot.y + frame->plot.height / 2;
    if (inside != x)
        pan(self, inside - x, 0);
    point_to(self, inside, y, true);
}

/* Moves the selection along its series, or to the next series that has points. */
static void step_selection(WbChartView *self, int along, int across)
{
    const GpssChartFrame *frame = get_frame(self);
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
    GpssBox box = gpss_chart_frame_get_point(frame, pick) ? gpss_chart_frame_locate(frame, pick)
                                                          : frame->plot;
    double x = box.x + box.width / 2, inside = CLAMP(x, frame->x.start, frame->x.end);
    if (inside != x)
        pan(self, inside - x, 0);
    select_pick(self, pick, signals[POINT_SELECTED]);
    point_to(self, inside, box.y, true);
}

static void step_mark(WbChartView *self, double pixels)
{
    for (guint i = 0; i < self->chart->marks->len; i++) {
        const GpssChartMark *mark = &g_array_index(self->chart->marks, GpssChartMark, i);
        if (mark->draggable) {
            move_mark(self, (int)i, gpss_scale_to_pixel(&get_frame(self)->x, mark->x) + pixels);
            return;
        }
    }
}

static void step_sideways(WbChartView *self, int direction, GdkModifierType keys)
{
    if (keys & GDK_SHIFT_MASK)
        step_mark(self, direction * KEY_STEP_PIXELS);
    else if (keys & GDK_CONTROL_MASK)
        pan(self, -direction * get_frame(self)->plot.width / 8, 0);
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
        select_pick(self, self->view.selected, signals[POINT_ACTIVATED]);
    else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && keys & GDK_SHIFT_MASK))
        show_menu(self, get_frame(self)->width / 2, get_frame(self)->height / 2);
    else
        return FALSE;
    return TRUE;
}

static void focus_enter_cb(WbChartView *self)
{
    self->by_keyboard = !self->pointing;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* What is in sight, at the size of a page's figure and without the handles. */
static GpssChartFrame lay_out_for_paper(WbChartView *self)
{
    GpssChartView view = self->view;
    view.interactive = false;
    return gpss_chart_lay_out(self->chart, &view, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT);
}

static void save_cb(gpointer owner, const char *path)
{
    WbChartView *self = owner;
    if (!self->chart)
        return;
    g_autoptr(GError) error = NULL;
    GpssChartFrame frame = lay_out_for_paper(self);
    GpssFigure figure = gpss_chart_frame_figure(&frame);
    if (gpss_chart_path_is_csv(path))
        gpss_chart_save(self->chart, paper_style(self), path, &error);
    else if (gpss_chart_check_path(path, &error))
        gpss_figure_save(&figure, paper_style(self), path, &error);
    wb_report_saved(GTK_WIDGET(self), path, error);
}

void wb_chart_view_export(WbChartView *self)
{
    const WbFileType types[] = {
        {_("SVG image"), "svg"},
        {_("PNG image"), "png"},
        {_("PDF document"), "pdf"},
        {_("CSV table"), "csv"},
        {0},
    };
    g_autofree char *name = g_strconcat(self->file_name ? self->file_name : "chart", ".svg", NULL);
    if (self->chart)
        wb_choose_save(GTK_WIDGET(self), _("Export Chart"), name, types, save_cb, self);
}

void wb_chart_view_copy(WbChartView *self)
{
    if (!self->chart)
        return;
    g_autoptr(GError) error = NULL;
    GpssChartFrame frame = lay_out_for_paper(self);
    GpssFigure figure = gpss_chart_frame_figure(&frame);
    g_autoptr(GBytes) png = gpss_figure_render(&figure, paper_style(self), GPSS_FIGURE_PNG, &error);
    g_autoptr(GdkTexture) texture = png ? gdk_texture_new_from_bytes(png, &error) : NULL;
    if (texture)
        gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(self)), texture);
    wb_toast(GTK_WIDGET(self), texture ? _("Chart copied") : error->message);
}

static void action_cb(GtkWidget *widget, const char *name, GVariant *parameter)
{
    WbChartView *self = WB_CHART_VIEW(widget);
    if (g_str_equal(name, "chart.copy"))
        wb_chart_view_copy(self);
    else if (g_str_equal(name, "chart.export"))
        wb_chart_view_export(self);
    else
        wb_chart_view_reset_zoom(self);
}

static void wb_chart_view_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, WB_CHART_VIEW(object)->monochrome);
}

static void wb_chart_view_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec)
{
    WB_CHART_VIEW(object)->monochrome = g_value_get_boolean(value);
    invalidate(WB_CHART_VIEW(object));
}

static void wb_chart_view_dispose(GObject *object)
{
    WbChartView *self = WB_CHART_VIEW(object);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    g_clear_pointer(&self->chart, gpss_chart_unref);
    g_clear_pointer(&self->file_name, g_free);
    G_OBJECT_CLASS(wb_chart_view_parent_class)->dispose(object);
}

static guint new_signal(const char *name, GType second)
{
    return g_signal_new(name, WB_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, 2, G_TYPE_UINT, second);
}

static void wb_chart_view_class_init(WbChartViewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = wb_chart_view_get_property;
    object_class->set_property = wb_chart_view_set_property;
    object_class->dispose = wb_chart_view_dispose;
    g_object_class_install_property(
        object_class, PROP_MONOCHROME,
        g_param_spec_boolean("monochrome", NULL, NULL, FALSE, G_PARAM_READWRITE));
    signals[POINT_SELECTED] = new_signal("point-selected", G_TYPE_UINT);
    signals[POINT_ACTIVATED] = new_signal("point-activated", G_TYPE_UINT);
    signals[MARK_MOVED] = new_signal("mark-moved", G_TYPE_DOUBLE);

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->snapshot = wb_chart_view_snapshot;
    widget_class->measure = wb_chart_view_measure;
    widget_class->size_allocate = wb_chart_view_size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_install_action(widget_class, "chart.copy", NULL, action_cb);
    gtk_widget_class_install_action(widget_class, "chart.export", NULL, action_cb);
    gtk_widget_class_install_action(widget_class, "chart.reset-zoom", NULL, action_cb);
    gtk_widget_class_install_property_action(widget_class, "chart.monochrome", "monochrome");
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "chart.copy",
                                        NULL);
}

static GtkWidget *new_menu(void)
{
    g_autoptr(GMenu) model = g_menu_new();
    g_menu_append(model, _("_Copy Chart"), "chart.copy");
    g_menu_append(model, _("_Export Chart…"), "chart.export");
    g_menu_append(model, _("_Black and White"), "chart.monochrome");
    g_menu_append(model, _("_Reset Zoom"), "chart.reset-zoom");
    GtkWidget *menu = gtk_popover_menu_new_from_model(G_MENU_MODEL(model));
    gtk_popover_set_has_arrow(GTK_POPOVER(menu), FALSE);
    gtk_widget_set_halign(menu, GTK_ALIGN_START);
    return menu;
}

static gpointer add_controller(WbChartView *self, gpointer controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

static void add_controllers(WbChartView *self)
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

static void wb_chart_view_init(WbChartView *self)
{
    self->view = gpss_chart_view_whole();
    self->view.interactive = true;
    self->dragged_mark = -1;
    self->menu = new_menu();
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
    gtk_widget_set_vexpand(GTK_WIDGET(self), TRUE);
    add_controllers(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(invalidate),
                            self, G_CONNECT_SWAPPED);
    wb_chart_view_set_chart(self, NULL);
}

GtkWidget *wb_chart_view_new(void)
{
    return g_object_new(WB_TYPE_CHART_VIEW, NULL);
}

void wb_chart_view_set_chart(WbChartView *self, GpssChart *chart)
{
    g_autoptr(GpssChart) old = self->chart;
    self->chart = chart ? gpss_chart_ref(chart) : NULL;
    if (!old || !chart || old->series->len != chart->series->len)
        self->view.hidden = 0;
    if (!old || !chart || g_strcmp0(old->title, chart->title) != 0)
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       chart && chart->title ? chart->title : _("Chart"), -1);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "chart.copy", chart != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "chart.export", chart != NULL);
    invalidate(self);
}

GpssChart *wb_chart_view_get_chart(WbChartView *self)
{
    return self->chart;
}

void wb_chart_view_reset_zoom(WbChartView *self)
{
    self->view.x = self->view.y = (GpssRange){NAN, NAN};
    invalidate(self);
}

void wb_chart_view_select_point(WbChartView *self, int series, int point)
{
    self->view.selected = point < 0 ? (GpssChartPick){-1, -1} : (GpssChartPick){series, point};
    invalidate(self);
}

void wb_chart_view_set_file_name(WbChartView *self, const char *name)
{
    g_free(self->file_name);
    self->file_name = g_strdup(name);
}
