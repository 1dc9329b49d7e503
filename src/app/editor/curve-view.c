#include "app/editor/curve-view.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"

enum {
    WIDTH = 340,
    HEIGHT = 170,
    LEFT = 52,
    BOTTOM = 22,
    PAD = 10
};

typedef struct {
    GtkWidget *widget;
    cairo_t *cr;
    GpssCurvePoint low, high;
    double width, height;
} Plot;

static double share(double value, double low, double high)
{
    return high > low ? (value - low) / (high - low) : 0.5;
}

static double to_x(const Plot *plot, double x)
{
    return LEFT + share(x, plot->low.x, plot->high.x) * (plot->width - LEFT - PAD);
}

static double to_y(const Plot *plot, double y)
{
    return PAD + (1 - share(y, plot->low.y, plot->high.y)) * (plot->height - BOTTOM - PAD);
}

/* The alignments tell which point of the text is put at x, y. */
static void put_text(const Plot *plot, const char *text, double x, double y, double xalign,
                     double yalign)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(plot->widget, text);
    int width, height;

    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(plot->cr, x - xalign * width, y - yalign * height);
    pango_cairo_show_layout(plot->cr, layout);
    cairo_new_path(plot->cr);
}

static void draw_axes(const Plot *plot)
{
    double floor = plot->height - BOTTOM;

    put_text(plot, gpss_number_brief(plot->low.y, 3).text, LEFT - 6, to_y(plot, plot->low.y), 1,
             0.5);
    put_text(plot, gpss_number_brief(plot->high.y, 3).text, LEFT - 6, to_y(plot, plot->high.y), 1,
             0.5);
    put_text(plot, gpss_number_brief(plot->low.x, 3).text, LEFT, floor + 4, 0, 0);
    put_text(plot, gpss_number_brief(plot->high.x, 3).text, plot->width - PAD, floor + 4, 1, 0);
    cairo_move_to(plot->cr, LEFT - 0.5, PAD);
    cairo_line_to(plot->cr, LEFT - 0.5, floor + 0.5);
    cairo_line_to(plot->cr, plot->width - PAD, floor + 0.5);
    cairo_stroke(plot->cr);
}

static void draw_mean(const Plot *plot, double mean)
{
    g_autofree char *text =
        g_strdup_printf(C_("curve", "mean %s"), gpss_number_brief(mean, 3).text);
    double y = to_y(plot, mean), dash = 4;

    put_text(plot, text, LEFT + 6, y, 0, y > 2 * PAD ? 1 : 0);
    cairo_set_dash(plot->cr, &dash, 1, 0);
    cairo_move_to(plot->cr, LEFT, y);
    cairo_line_to(plot->cr, plot->width - PAD, y);
    cairo_stroke(plot->cr);
    cairo_set_dash(plot->cr, NULL, 0, 0);
}

static void draw_points(const Plot *plot, const GpssCurve *curve)
{
    double x = to_x(plot, plot->low.x);

    cairo_move_to(plot->cr, x, to_y(plot, curve->points[0].y));
    for (int32_t i = 0; i < curve->n_points; i++) {
        double y = to_y(plot, curve->points[i].y);

        /* A discrete function has its value all the way up to its point; a list has only dots. */
        if (curve->type != 'C')
            cairo_move_to(plot->cr, x, y);
        x = to_x(plot, curve->points[i].x);
        if (curve->type != 'L' && curve->type != 'M')
            cairo_line_to(plot->cr, x, y);
    }
    cairo_set_line_width(plot->cr, 2);
    cairo_stroke(plot->cr);
    for (int32_t i = 0; i < curve->n_points; i++) {
        cairo_arc(plot->cr, to_x(plot, curve->points[i].x), to_y(plot, curve->points[i].y), 2.5, 0,
                  2 * G_PI);
        cairo_fill(plot->cr);
    }
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const GpssCurve *curve = data;
    Plot plot = {GTK_WIDGET(area), cr, curve->low, curve->high, width, height};
    GdkRGBA ink = wb_widget_get_color(plot.widget);

    if (curve->random) {
        plot.low.x = MIN(plot.low.x, 0);
        plot.high.x = MAX(plot.high.x, 1);
    }
    plot.low.y = MIN(plot.low.y, 0);
    gdk_cairo_set_source_rgba(cr, &ink);
    cairo_set_line_width(cr, 1);
    draw_axes(&plot);
    if (curve->random)
        draw_mean(&plot, curve->mean);
    cairo_set_source_rgb(cr, 0.21, 0.52, 0.89);
    draw_points(&plot, curve);
}

GtkWidget *wb_curve_view_new(GpssCurve *curve)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", WIDTH, "content-height",
                                   HEIGHT, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

    gtk_widget_add_css_class(area, "caption");
    wb_name_widget(area, _("The curve of the function"));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, curve, g_free);
    return area;
}
