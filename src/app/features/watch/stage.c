#include "app/features/watch/stage.h"

#include "app/widgets/figure-output.h"
#include "figure/chart/frame.h"
#include "figure/diagram/paint.h"

#include <adwaita.h>
#include <math.h>

#define CHART_SHARE 0.3    /* of the height */
#define USUAL_HEIGHT 460.0 /* at which the plot has its usual type */
#define LARGEST_ZOOM 2.0
#define SNAP 8.0 /* pixels, within which a click finds a peak */

struct _WbStage {
    GtkWidget parent;
    WbPlayer *player;

    /* What does not move is painted once for each size, as a frame has no time for its text. */
    GdkTexture *backdrop;
    GpssStyle style;
    GpssDrawing *drawing;
    GpssXY origin;
    double zoom;
    GpssChartFrame frame;
    double chart_top, chart_zoom;
};

G_DEFINE_FINAL_TYPE(WbStage, wb_stage, GTK_TYPE_WIDGET)

static void forget_backdrop(WbStage *self)
{
    g_clear_object(&self->backdrop);
    g_clear_pointer(&self->drawing, gpss_drawing_unref);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void lay_out_scheme(WbStage *self, const GpssScheme *scheme, GpssXY room)
{
    self->drawing =
        gpss_layout_scheme_within(scheme, (GpssLayoutOptions){.results = true}, room, &self->zoom);
    self->zoom = fmin(self->zoom, LARGEST_ZOOM * room.y / USUAL_HEIGHT);
    self->origin = (GpssXY){(room.x - self->drawing->width * self->zoom) / 2,
                            (room.y - self->drawing->height * self->zoom) / 2};
}

static void enter_scheme(WbStage *self, cairo_t *cr)
{
    cairo_translate(cr, self->origin.x, self->origin.y);
    cairo_scale(cr, self->zoom, self->zoom);
}

static void enter_chart(WbStage *self, cairo_t *cr)
{
    cairo_translate(cr, 0, self->chart_top);
    cairo_scale(cr, self->chart_zoom, self->chart_zoom);
}

static void paint_chart(WbStage *self, const GpssChart *chart, cairo_t *cr, GpssXY size)
{
    GpssChart bare = *chart;
    g_autoptr(GArray) no_marks = g_array_new(FALSE, FALSE, sizeof(GpssChartMark));
    bare.title = bare.x.title = NULL;
    bare.marks = no_marks;
    self->chart_zoom = fmax(1, size.y / USUAL_HEIGHT);
    GpssFigure figure = gpss_chart_figure(&bare, size.x / self->chart_zoom,
                                          (size.y - self->chart_top) / self->chart_zoom);
    GpssChartView view = gpss_chart_view_whole();
    self->frame = gpss_chart_lay_out(&bare, &view, figure.width, figure.height);
    self->frame.chart = chart;
    enter_chart(self, cr);
    figure.paint(&figure, cr, self->style);
}

static void paint_backdrop(WbStage *self, const WbPlayback *playback, GpssXY size)
{
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    self->style = wb_get_screen_style(false);
    self->chart_top = round(size.y * (playback->chart ? 1 - CHART_SHARE : 1));
    lay_out_scheme(self, playback->scheme, (GpssXY){size.x, self->chart_top});

    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)size.x * scale, (int)size.y * scale);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    gpss_set_colour(cr, gpss_palette_get(self->style)->background);
    cairo_paint(cr);
    cairo_save(cr);
    enter_scheme(self, cr);
    gpss_drawing_paint(self->drawing, NULL, cr, self->style, false);
    cairo_restore(cr);
    if (playback->chart)
        paint_chart(self, playback->chart, cr, size);
    self->backdrop = wb_finish_texture(cr);
}

static GdkRGBA to_rgba(GpssColour colour, float alpha)
{
    return (GdkRGBA){(float)(colour >> 16) / 255, (float)(colour >> 8 & 255) / 255,
                     (float)(colour & 255) / 255, alpha};
}

/* What is yet to come shows only faintly, so that its peaks can be clicked. */
static void snapshot_future(WbStage *self, GtkSnapshot *snapshot)
{
    const GpssPalette *palette = gpss_palette_get(self->style);
    double zoom = self->chart_zoom,
           now = zoom * gpss_scale_to_pixel(&self->frame.x, wb_player_get_time(self->player));
    GpssRect plot = self->frame.plot;
    double top = self->chart_top + zoom * (plot.y - 2), height = zoom * (plot.height + 4);
    GdkRGBA veil = to_rgba(palette->background, 0.85F), ink = to_rgba(palette->accent, 1);
    gtk_snapshot_append_color(
        snapshot, &veil,
        &GRAPHENE_RECT_INIT(now, top, fmax(0, zoom * (plot.x + plot.width + 1) - now), height));
    gtk_snapshot_append_color(snapshot, &ink, &GRAPHENE_RECT_INIT(now - 1, top, 2, height));
}

static void wb_stage_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    WbStage *self = WB_STAGE(widget);
    const WbPlayback *playback = wb_player_get_playback(self->player);
    GpssXY size = {gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    if (!playback || size.x < 2 || size.y < 2)
        return;
    if (!self->backdrop)
        paint_backdrop(self, playback, size);
    gtk_snapshot_append_texture(snapshot, self->backdrop,
                                &GRAPHENE_RECT_INIT(0, 0, size.x, size.y));
    if (playback->chart)
        snapshot_future(self, snapshot);
    g_autoptr(GpssScene) scene = wb_player_dup_scene(self->player);
    if (!scene)
        return;
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, size.x, self->chart_top));
    enter_scheme(self, cr);
    gpss_scene_paint(scene, playback->scheme, self->drawing, cr, self->style);
    cairo_destroy(cr);
}

static double to_time(WbStage *self, double x)
{
    return gpss_scale_to_value(&self->frame.x, x / self->chart_zoom);
}

static void pressed_cb(WbStage *self, int n_presses, double x, double y)
{
    const WbPlayback *playback = wb_player_get_playback(self->player);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!self->backdrop || !playback || !playback->chart || y < self->chart_top)
        return;
    wb_player_seek(self->player, gpss_chart_find_peak(playback->chart, to_time(self, x - SNAP),
                                                      to_time(self, x + SNAP)));
    g_signal_emit_by_name(self, "moment-chosen");
}

static void wb_stage_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    WbStage *self = WB_STAGE(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    if (self->backdrop && (gdk_texture_get_width(self->backdrop) != width * scale ||
                           gdk_texture_get_height(self->backdrop) != height * scale))
        forget_backdrop(self);
}

static void wb_stage_finalize(GObject *object)
{
    WbStage *self = WB_STAGE(object);
    g_clear_object(&self->backdrop);
    g_clear_pointer(&self->drawing, gpss_drawing_unref);
    g_object_unref(self->player);
    G_OBJECT_CLASS(wb_stage_parent_class)->finalize(object);
}

static void wb_stage_class_init(WbStageClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_stage_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = wb_stage_snapshot;
    GTK_WIDGET_CLASS(class)->size_allocate = wb_stage_size_allocate;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("moment-chosen", WB_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void wb_stage_init(WbStage *self)
{
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(pressed_cb), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(forget_backdrop), self, G_CONNECT_SWAPPED);
}

GtkWidget *wb_stage_new(WbPlayer *player)
{
    WbStage *self = g_object_new(WB_TYPE_STAGE, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE,
                                 "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    self->player = g_object_ref(player);
    g_signal_connect_object(player, "loaded", G_CALLBACK(forget_backdrop), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "changed", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
