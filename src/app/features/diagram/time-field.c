#include "app/features/diagram/time-field.h"

#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

enum {
    CURVE_HEIGHT = 72,
    AXIS_ROOM = 20,
    VALUE_CHARS = 6,
};

/* Up to a constant factor that makes its peak about 1. */
static double find_density(const WbTimeField *self, double x)
{
    double z = (x - self->first) / self->second, mirrored = (x + self->first) / self->second;
    if (self->shown == GPSS_TIME_EXPONENTIAL)
        return exp(-x / self->first);
    if (self->shown == GPSS_TIME_NORMAL)
        return (exp(-z * z / 2) + exp(-mirrored * mirrored / 2)) /
               (1 + exp(-2 * pow(self->first / self->second, 2)));
    return x >= self->first && x <= self->second;
}

static void mark(GtkWidget *widget, cairo_t *cr, double value, double end, double floor)
{
    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(widget, gpss_number_brief(value, 2).text);
    int text_width, width = gtk_widget_get_width(widget);
    pango_layout_get_pixel_size(layout, &text_width, NULL);
    double x = round(value / end * (width - 1)) + 0.5;
    cairo_rectangle(cr, x - 0.5, floor, 1, 3);
    cairo_fill(cr);
    cairo_move_to(cr, CLAMP(x - text_width / 2.0, 0, width - text_width), floor + 2);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw_cb(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const WbTimeField *self = data;
    bool is_range = self->shown == GPSS_TIME_RANGE;
    bool is_fixed = self->shown == GPSS_TIME_CONSTANT ||
                    (is_range && self->first == self->second) ||
                    (self->shown == GPSS_TIME_NORMAL && self->second == 0);
    double end = is_fixed                          ? 2 * self->first
                 : is_range                        ? 1.2 * self->second
                 : self->shown == GPSS_TIME_NORMAL ? self->first + 4 * self->second
                                                   : 5 * self->first;
    if (self->shown == GPSS_TIME_OPERANDS || !(end > 0 && self->first >= 0))
        return;
    double floor = height - AXIS_ROOM;
    cairo_set_source_rgba(cr, 0.21, 0.52, 0.89, is_fixed ? 1 : 0.5);
    cairo_move_to(cr, 0, floor);
    for (int x = 0; x <= width; x++) {
        double density =
            is_fixed ? abs(x - width / 2) <= 1 : find_density(self, end * x / (width - 1));
        cairo_line_to(cr, x, floor - (floor - 4) * MIN(density, 1));
    }
    cairo_line_to(cr, width, floor);
    cairo_fill(cr);
    GdkRGBA ink = wb_widget_get_color(GTK_WIDGET(area));
    gdk_cairo_set_source_rgba(cr, &ink);
    cairo_rectangle(cr, 0, floor, width, 1);
    cairo_fill(cr);
    if (self->first > 0.1 * end)
        mark(GTK_WIDGET(area), cr, 0, end, floor);
    mark(GTK_WIDGET(area), cr, self->first, end, floor);
    double last = is_range ? self->second : end;
    if (last - self->first > 0.1 * end)
        mark(GTK_WIDGET(area), cr, last, end, floor);
}

void wb_time_field_add(WbTimeField *self, WbForm *form, const char *name, const GpssTime *time,
                       bool with_curve)
{
    const char *const kinds[GPSS_N_TIME_KINDS + 1] = {
        [GPSS_TIME_RANGE] = C_("time", "evenly from"),
        [GPSS_TIME_EXPONENTIAL] = C_("time", "exponential, mean"),
        [GPSS_TIME_NORMAL] = C_("time", "normal, mean"),
        [GPSS_TIME_CONSTANT] = C_("time", "exactly"),
        [GPSS_TIME_OPERANDS] = C_("time", "as in GPSS"),
    };
    g_autofree char *first = g_strdup_printf(_("%s: value"), name),
                    *second = g_strdup_printf(_("%s: second value"), name);
    self->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    self->kind = wb_form_new_choice(form, name, kinds, time->kind);
    self->a = wb_form_new_entry(form, first, time->a, NULL, VALUE_CHARS);
    self->between = gtk_label_new(NULL);
    self->b = wb_form_new_entry(form, second, time->b, NULL, VALUE_CHARS);
    GtkWidget *parts[] = {GTK_WIDGET(self->kind), self->a, self->between, self->b};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(self->box), parts[i]);
    gtk_widget_set_hexpand(self->a, TRUE);
    wb_form_add_row(form, name, self->box);
    if (!with_curve)
        return;
    self->curve = g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", CURVE_HEIGHT,
                               "content-width", 340, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->curve), draw_cb, self, NULL);
    wb_form_add_row(form, NULL, self->curve);
}

void wb_time_field_read(WbTimeField *self, const GpssNames *names, GpssTime *time)
{
    time->kind = self->shown = gtk_drop_down_get_selected(self->kind);
    gpss_field_set(&time->a, gtk_editable_get_text(GTK_EDITABLE(self->a)));
    gpss_field_set(&time->b, gtk_editable_get_text(GTK_EDITABLE(self->b)));
    self->first = gpss_value_evaluate(names, time->a);
    self->second = gpss_value_evaluate(names, time->b);

    bool has_second = time->kind == GPSS_TIME_RANGE || time->kind == GPSS_TIME_NORMAL;
    gtk_label_set_text(GTK_LABEL(self->between),
                       time->kind == GPSS_TIME_RANGE ? C_("time", "to") : "σ");
    gtk_widget_set_visible(self->between, has_second);
    gtk_widget_set_visible(self->b, has_second);
    if (self->curve)
        gtk_widget_queue_draw(self->curve);
}
