#include "app/widgets/chart-view-private.h"

#include "app/widgets/chart-command.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "app/widgets/figure-output.h"
#include "base/i18n.h"
#include "figure/chart/paint.h"
#include "figure/chart/pointer.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(WbChartView, wb_chart_view, GTK_TYPE_WIDGET)

enum {
    PROP_MONOCHROME = 1
};

void wb_chart_view_invalidate(WbChartView *self)
{
    self->laid_out = false;
    g_clear_pointer(&self->picture, gsk_render_node_unref);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "chart.reset-zoom",
                                  !isnan(self->view.x.from) || !isnan(self->view.y.from));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

const GpssChartFrame *wb_chart_view_get_frame(WbChartView *self)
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

GpssStyle wb_chart_view_get_paper_style(WbChartView *self)
{
    return self->monochrome ? GPSS_STYLE_MONO : GPSS_STYLE_LIGHT;
}

static GpssChartPick pointed_at(WbChartView *self)
{
    return self->by_keyboard
               ? self->view.selected
               : gpss_chart_pick(wb_chart_view_get_frame(self), self->pointer_x, self->pointer_y);
}

/* What dragging the mark under the mouse would do, or NULL. */
static const char *find_hint(WbChartView *self)
{
    int mark =
        gpss_chart_pick_mark(wb_chart_view_get_frame(self), self->pointer_x, self->pointer_y);
    return mark < 0 || self->by_keyboard
               ? NULL
               : g_array_index(self->chart->marks, GpssChartMark, mark).hint;
}

/* The tooltip for where the pointer or the keyboard is, or NULL. */
static char *describe(WbChartView *self)
{
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    if (!frame || !self->pointing || self->panning || self->dragged_mark >= 0)
        return NULL;
    if (find_hint(self))
        return g_strdup(find_hint(self));
    if (!gpss_chart_has_cursor(self->chart))
        return gpss_chart_describe_point(frame, pointed_at(self));
    if (!gpss_rect_contains(frame->plot, (GpssXY){self->pointer_x, self->pointer_y}))
        return NULL;
    return gpss_chart_describe_time(frame, gpss_chart_round_x(frame, self->pointer_x));
}

void wb_chart_view_point_to(WbChartView *self, double x, double y, bool by_keyboard)
{
    self->pointing = true;
    self->by_keyboard = by_keyboard;
    self->pointer_x = x;
    self->pointer_y = y;
    g_autofree char *text = describe(self);
    const char *note = self->chart && self->chart->note ? self->chart->note : "";
    wb_describe_widget(self, text ? text : note);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot_tooltip(WbChartView *self, GtkSnapshot *snapshot, const graphene_rect_t *area)
{
    g_autofree char *text = describe(self);
    if (!text)
        return;
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    GpssStyle style = wb_get_screen_style(self->monochrome);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, area);
    bool reads_values = !find_hint(self);
    if (reads_values && gpss_chart_has_cursor(self->chart))
        gpss_chart_paint_cursor(frame, gpss_chart_round_x(frame, self->pointer_x), cr, style);
    else if (reads_values)
        gpss_chart_paint_pick(frame, pointed_at(self), cr, gpss_palette_get(style)->ink, 1);
    gpss_chart_paint_tooltip(frame, text, self->pointer_x, self->pointer_y, cr, style);
    cairo_destroy(cr);
}

static void wb_chart_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    WbChartView *self = WB_CHART_VIEW(widget);
    const GpssChartFrame *frame = wb_chart_view_get_frame(self);
    if (!frame)
        return;
    graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, frame->width, frame->height);
    if (!self->picture) {
        self->picture = gsk_cairo_node_new(&area);
        cairo_t *cr = gsk_cairo_node_get_draw_context(self->picture);
        GpssFigure figure = gpss_chart_frame_figure(frame);
        gpss_figure_paint(&figure, cr, wb_get_screen_style(self->monochrome));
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
        wb_chart_view_invalidate(self);
    gtk_popover_present(GTK_POPOVER(self->menu));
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
    wb_chart_view_invalidate(WB_CHART_VIEW(object));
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

static void add_signal(const char *name, GType second)
{
    g_signal_new(name, WB_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_UINT, second);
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
    add_signal("point-selected", G_TYPE_UINT);
    add_signal("point-activated", G_TYPE_UINT);
    add_signal("mark-moved", G_TYPE_DOUBLE);
    g_signal_new("moved", WB_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);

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

static GtkWidget *new_menu(WbChartView *self)
{
    g_autoptr(GMenu) model = g_menu_new();
    g_menu_append(model, _("_Copy Chart"), "chart.copy");
    g_menu_append(model, _("_Export Chart…"), "chart.export");
    g_menu_append(model, _("_Black and White"), "chart.monochrome");
    g_menu_append(model, _("_Reset Zoom"), "chart.reset-zoom");
    wb_menu_append_item_commands(model);
    return wb_context_menu_new(self, model);
}

static void wb_chart_view_init(WbChartView *self)
{
    self->view = gpss_chart_view_whole();
    self->view.interactive = true;
    self->dragged_mark = -1;
    self->menu = new_menu(self);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
    gtk_widget_set_vexpand(GTK_WIDGET(self), TRUE);
    wb_chart_view_add_controllers(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(wb_chart_view_invalidate), self, G_CONNECT_SWAPPED);
    wb_chart_view_set_chart(self, NULL);
}

GtkWidget *wb_chart_view_new(void)
{
    return g_object_new(WB_TYPE_CHART_VIEW, NULL);
}

static void export_chart(gpointer self)
{
    wb_chart_view_export(self);
}

void wb_chart_view_set_chart(WbChartView *self, GpssChart *chart)
{
    g_autoptr(GpssChart) old = self->chart;
    self->chart = chart ? gpss_chart_ref(chart) : NULL;
    if (!old || !chart || old->series->len != chart->series->len)
        self->view.hidden = 0;
    if (!old || !chart || g_strcmp0(old->title, chart->title) != 0)
        wb_name_widget(self, chart && chart->title ? chart->title : _("Chart"));
    /* The note holds the verdicts, which a screen reader would otherwise miss. */
    if (chart && (!old || g_strcmp0(old->note, chart->note) != 0))
        wb_describe_widget(self, chart->note);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "chart.copy", chart != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "chart.export", chart != NULL);
    wb_chart_command_offer(GTK_WIDGET(self), chart ? export_chart : NULL, self);
    wb_chart_view_invalidate(self);
}

GpssChart *wb_chart_view_get_chart(WbChartView *self)
{
    return self->chart;
}

GpssRange wb_chart_view_get_zoom(WbChartView *self)
{
    return self->view.x;
}

void wb_chart_view_reset_zoom(WbChartView *self)
{
    self->view.x = self->view.y = (GpssRange){NAN, NAN};
    wb_chart_view_invalidate(self);
}

void wb_chart_view_select_point(WbChartView *self, int series, int point)
{
    self->view.selected = point < 0 ? (GpssChartPick){-1, -1} : (GpssChartPick){series, point};
    wb_chart_view_invalidate(self);
}

void wb_chart_view_set_file_name(WbChartView *self, const char *name)
{
    g_free(self->file_name);
    self->file_name = g_strdup(name);
}
