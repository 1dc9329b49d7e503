#include "app/features/diagram/canvas-private.h"

#include "app/widgets/controls.h"
#include "figure/diagram/navigation.h"
#include "figure/diagram/paint.h"

#include <math.h>

#define LEAST_ZOOM_WITH_TEXT 0.3

typedef struct {
    GpssMove move;
    gint64 start, duration; /* in microseconds */
} Token;

enum {
    SELECTED,
    ACTIVATED,
    BREAKPOINT_CLICKED,
    N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(WbCanvas, wb_canvas, WB_TYPE_VIEWPORT)

void wb_canvas_repaint(WbCanvas *self)
{
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static cairo_t *begin_picture(WbCanvas *self, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, bounds);
    cairo_rectangle(cr, bounds->origin.x, bounds->origin.y, bounds->size.width,
                    bounds->size.height);
    cairo_clip(cr);
    GpssXY origin = wb_viewport_to_widget(WB_VIEWPORT(self), (GpssXY){0, 0});
    double zoom = wb_viewport_get_zoom(WB_VIEWPORT(self));
    cairo_translate(cr, origin.x + 0.5, origin.y + 0.5);
    cairo_scale(cr, zoom, zoom);
    return cr;
}

static const GpssPalette *get_mark_colours(WbCanvas *self)
{
    return gpss_palette_get(self->style == GPSS_STYLE_DARK ? GPSS_STYLE_DARK : GPSS_STYLE_LIGHT);
}

static void paint_breakpoints(WbCanvas *self, cairo_t *cr)
{
    for (guint i = 0; self->breakpoints && i < self->drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(self->drawing->nodes, GpssNode, i);
        WbBreakpointLook look =
            GPOINTER_TO_INT(g_hash_table_lookup(self->breakpoints, GINT_TO_POINTER(node->number)));
        if (node->number > 0 && (look != WB_BREAKPOINT_OFFERED || node->number == self->hovered))
            wb_paint_breakpoint(cr, node, look, get_mark_colours(self));
    }
}

/* GTK records each stroke and replays it. For thousands of blocks, one image takes half the time.
 */
static void paint_draft(WbCanvas *self, cairo_t *cr)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int scale = gtk_widget_get_scale_factor(widget);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, gtk_widget_get_width(widget) * scale,
                                   gtk_widget_get_height(widget) * scale);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_t *direct = cairo_create(image);
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    cairo_set_matrix(direct, &matrix);
    gpss_drawing_paint(self->drawing, self->overlay, direct, self->style, true);
    cairo_destroy(direct);

    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

static GskRenderNode *render_picture(WbCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const GpssPalette *colours = get_mark_colours(self);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    cairo_t *cr = begin_picture(
        self, snapshot,
        &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
    gpss_set_colour(cr, gpss_palette_get(self->style)->background);
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_paint(cr);
    cairo_restore(cr);
    if (self->drawing) {
        GpssColour current = self->failed ? colours->error : colours->series[4];
        double strength = gtk_widget_has_focus(widget) ? 0.55 : 0.35;
        wb_paint_glow(cr, self->drawing, self->current,
                      gpss_colour_mix(colours->background, current, 0.6), 8);
        wb_paint_glow(cr, self->drawing, self->selected,
                      gpss_colour_mix(colours->background, colours->accent, strength),
                      self->selected == self->current ? 3.5 : 5);
        if (wb_viewport_get_zoom(WB_VIEWPORT(self)) < LEAST_ZOOM_WITH_TEXT)
            paint_draft(self, cr);
        else
            gpss_drawing_paint(self->drawing, self->overlay, cr, self->style, false);
        paint_breakpoints(self, cr);
        wb_canvas_paint_drag(self, cr, colours);
    }
    cairo_destroy(cr);
    return gtk_snapshot_free_to_node(snapshot);
}

/* It fades as it enters the block. */
static void snapshot_token(WbCanvas *self, GtkSnapshot *snapshot, const Token *token)
{
    double part = MIN(1, (double)(g_get_monotonic_time() - token->start) / token->duration);
    GpssXY at;
    if (!gpss_drawing_locate_move(self->drawing, token->move.from, token->move.to,
                                  part * part * (3 - 2 * part), &at))
        return;
    GpssRect box = wb_token_box(token->move.xact, at);
    GpssXY corner = wb_viewport_to_widget(WB_VIEWPORT(self), (GpssXY){box.x, box.y});
    double side = box.width * wb_viewport_get_zoom(WB_VIEWPORT(self)) + 4;
    cairo_t *cr = begin_picture(
        self, snapshot,
        &GRAPHENE_RECT_INIT(floor(corner.x) - 1, floor(corner.y) - 1, ceil(side), ceil(side)));
    wb_paint_token(cr, token->move.xact, at, get_mark_colours(self), MIN(1, 8 * (1 - part)));
    cairo_destroy(cr);
}

static void wb_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    WbCanvas *self = WB_CANVAS(widget);
    if (!self->picture)
        self->picture = render_picture(self);
    if (self->picture)
        gtk_snapshot_append_node(snapshot, self->picture);
    for (guint i = 0; self->drawing && i < self->tokens->len; i++)
        snapshot_token(self, snapshot, &g_array_index(self->tokens, Token, i));
}

static gboolean tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    WbCanvas *self = WB_CANVAS(widget);
    for (guint i = self->tokens->len; i-- > 0;) {
        const Token *token = &g_array_index(self->tokens, Token, i);
        if (g_get_monotonic_time() >= token->start + token->duration)
            g_array_remove_index(self->tokens, i);
    }
    gtk_widget_queue_draw(widget);
    if (self->tokens->len == 0)
        self->tick = 0;
    return self->tick != 0;
}

void wb_canvas_animate(WbCanvas *self, const GpssMove *move, double seconds)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    Token token = {*move, g_get_monotonic_time(), (gint64)(seconds * G_USEC_PER_SEC)};
    g_array_append_val(self->tokens, token);
    if (self->tick == 0)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), tick_cb, NULL, NULL);
}

void wb_canvas_show(WbCanvas *self, GpssDrawing *drawing, GpssSnapshot *snapshot)
{
    g_clear_pointer(&self->overlay, gpss_overlay_free);
    if (drawing && snapshot)
        self->overlay = gpss_overlay_new(drawing, snapshot);
    if (drawing != self->drawing) {
        g_clear_pointer(&self->drawing, gpss_drawing_unref);
        g_array_set_size(self->tokens, 0);
        self->marked_arrow = NULL;
        self->drag = (WbDrag){0};
        if (drawing) {
            self->drawing = gpss_drawing_ref(drawing);
            wb_viewport_set_extent(WB_VIEWPORT(self), drawing->width, drawing->height);
        }
    }
    wb_canvas_repaint(self);
}

void wb_canvas_set_style(WbCanvas *self, GpssStyle style)
{
    self->style = style;
    wb_canvas_repaint(self);
}

void wb_canvas_set_menu(WbCanvas *self, GMenuModel *menu)
{
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), menu);
}

int32_t wb_canvas_get_selected(WbCanvas *self)
{
    return self->selected;
}

void wb_canvas_select(WbCanvas *self, int32_t number)
{
    self->selected = number;
    wb_canvas_repaint(self);
}

void wb_canvas_reveal(WbCanvas *self, int32_t number)
{
    const GpssNode *node = wb_canvas_find(self, number);
    if (node)
        wb_viewport_reveal(WB_VIEWPORT(self), gpss_rect_grow(node->box, 8));
}

static const GpssNode *pick(WbCanvas *self, double x, double y)
{
    if (!self->drawing)
        return NULL;
    GpssXY point = wb_viewport_to_picture(WB_VIEWPORT(self), x, y);
    const GpssNode *hovered = wb_canvas_find(self, self->hovered);
    if (hovered && (gpss_rect_contains(wb_breakpoint_spot(hovered), point) ||
                    gpss_rect_contains(wb_handle_spot(hovered), point)))
        return hovered;
    return gpss_drawing_pick(self->drawing, point);
}

int32_t wb_canvas_pick(WbCanvas *self, double x, double y)
{
    const GpssNode *node = gtk_widget_get_visible(self->menu) ? NULL : pick(self, x, y);
    return node ? node->number : 0;
}

void wb_canvas_set_current(WbCanvas *self, int32_t block, bool failed)
{
    self->current = block;
    self->failed = failed;
    wb_canvas_repaint(self);
}

void wb_canvas_take_breakpoints(WbCanvas *self, GHashTable *blocks)
{
    g_clear_pointer(&self->breakpoints, g_hash_table_unref);
    self->breakpoints = blocks;
    wb_canvas_repaint(self);
}

static void choose(WbCanvas *self, int32_t number)
{
    wb_canvas_select(self, number);
    wb_canvas_reveal(self, number);
    g_signal_emit(self, signals[SELECTED], 0, number);
}

static void released_cb(WbCanvas *self, int n_presses, double x, double y,
                        GtkGestureSingle *gesture)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    const GpssNode *node = pick(self, x, y);
    if (wb_canvas_aim_join(self, node ? node->number : 0)) {
        wb_canvas_end_join(self,
                           gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY);
    } else if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY) {
        choose(self, node ? node->number : 0);
        wb_pop_up_menu(self->menu, x, y);
    } else if (!node && n_presses == 2) {
        g_signal_emit_by_name(self, "background-activated", x, y);
    } else if (!node || node->number == 0) {
        choose(self, node ? gpss_drawing_follow_connector(self->drawing, node) : 0);
    } else if (self->breakpoints &&
               gpss_rect_contains(wb_breakpoint_spot(node),
                                  wb_viewport_to_picture(WB_VIEWPORT(self), x, y))) {
        g_signal_emit(self, signals[BREAKPOINT_CLICKED], 0, node->number);
    } else if (n_presses == 2 && node->number == self->selected) {
        g_signal_emit(self, signals[ACTIVATED], 0, node->number);
    } else {
        choose(self, node->number);
    }
}

static void hover(WbCanvas *self, const GpssNode *node)
{
    int32_t number = node ? node->number : 0;
    if (number != self->hovered) {
        self->hovered = number;
        wb_canvas_repaint(self);
    }
}

static void motion_cb(WbCanvas *self, double x, double y)
{
    hover(self, pick(self, x, y));
}

static void leave_cb(WbCanvas *self)
{
    hover(self, NULL);
}

static int32_t find_by_key(WbCanvas *self, guint key)
{
    switch (key) {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
        return gpss_drawing_find_neighbour(self->drawing, self->selected,
                                           (GpssXY){key == GDK_KEY_Left ? -1 : 1, 0});
    case GDK_KEY_Up:
    case GDK_KEY_Down:
        return gpss_drawing_find_neighbour(self->drawing, self->selected,
                                           (GpssXY){0, key == GDK_KEY_Up ? -1 : 1});
    case GDK_KEY_Home:
        return 1;
    case GDK_KEY_End:
        return gpss_drawing_find_last(self->drawing);
    default:
        return 0;
    }
}

static gboolean key_pressed_cb(WbCanvas *self, guint key, guint code, GdkModifierType state)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
        dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (!self->allows_moves && state & GDK_CONTROL_MASK && (dx || dy)) {
        g_signal_emit_by_name(self, "dragged", self->selected, dx * WB_DRAG_GRID,
                              dy * WB_DRAG_GRID);
        return GDK_EVENT_STOP;
    }
    if (!self->drawing || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    const GpssNode *node = wb_canvas_find(self, self->selected);
    int32_t next = find_by_key(self, key);
    bool is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if ((is_enter || key == GDK_KEY_Escape) && wb_canvas_end_join(self, is_enter))
        return GDK_EVENT_STOP;
    if (next > 0) {
        wb_canvas_aim_join(self, next);
        choose(self, next);
    } else if (node && is_enter) {
        g_signal_emit(self, signals[ACTIVATED], 0, self->selected);
    } else if (node && self->breakpoints && key == GDK_KEY_space) {
        g_signal_emit(self, signals[BREAKPOINT_CLICKED], 0, self->selected);
    } else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && state & GDK_SHIFT_MASK)) {
        wb_canvas_reveal(self, self->selected);
        GpssXY at = node ? wb_viewport_to_widget(WB_VIEWPORT(self), gpss_rect_middle(node->body))
                         : (GpssXY){16, 16};
        wb_pop_up_menu(self->menu, at.x, at.y);
    } else {
        return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

static void wb_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GTK_WIDGET_CLASS(wb_canvas_parent_class)->size_allocate(widget, width, height, baseline);
    gtk_popover_present(GTK_POPOVER(WB_CANVAS(widget)->menu));
}

static void wb_canvas_dispose(GObject *object)
{
    g_clear_pointer(&WB_CANVAS(object)->menu, gtk_widget_unparent);
    G_OBJECT_CLASS(wb_canvas_parent_class)->dispose(object);
}

static void wb_canvas_finalize(GObject *object)
{
    WbCanvas *self = WB_CANVAS(object);
    g_clear_pointer(&self->overlay, gpss_overlay_free);
    g_clear_pointer(&self->drawing, gpss_drawing_unref);
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    g_clear_pointer(&self->breakpoints, g_hash_table_unref);
    g_array_unref(self->tokens);
    G_OBJECT_CLASS(wb_canvas_parent_class)->finalize(object);
}

static void wb_canvas_class_init(WbCanvasClass *klass)
{
    static const char *const names[N_SIGNALS] = {"selected", "activated", "breakpoint-clicked"};
    G_OBJECT_CLASS(klass)->dispose = wb_canvas_dispose;
    G_OBJECT_CLASS(klass)->finalize = wb_canvas_finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = wb_canvas_snapshot;
    GTK_WIDGET_CLASS(klass)->size_allocate = wb_canvas_size_allocate;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
    for (int i = 0; i < N_SIGNALS; i++)
        signals[i] = g_signal_new(names[i], WB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_INT);
    g_signal_new("joined", WB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_INT, G_TYPE_INT);
    g_signal_new("moved", WB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_INT, G_TYPE_INT);
    g_signal_new("dragged", WB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                 G_TYPE_INT, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
    g_signal_new("background-activated", WB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void wb_canvas_init(WbCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    self->menu = wb_context_menu_new(self, NULL);
    gtk_widget_set_focusable(widget, TRUE);
    g_signal_connect(self, "view-changed", G_CALLBACK(wb_canvas_repaint), NULL);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(wb_canvas_repaint), NULL);

    wb_canvas_add_dragging(self);

    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    g_signal_connect_swapped(click, "released", G_CALLBACK(released_cb), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(motion_cb), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave_cb), self);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed_cb), self);
    gtk_widget_add_controller(widget, keys);
}
