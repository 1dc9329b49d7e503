#include "figure/diagram/symbols/pen.h"

#include <math.h>

double gpss_even(double size)
{
    return 2 * ceil(size / 2);
}

void gpss_pen_write_at(GpssPen *pen, const GpssPhrase *phrase, double x, double top)
{
    gpss_drawing_add_phrase(pen->drawing, phrase, x, top, 0.5);
}

void gpss_pen_write_in(GpssPen *pen, const GpssPhrase *phrase, GpssRect box)
{
    gpss_pen_write_at(pen, phrase, box.x + box.width / 2,
                      box.y + (box.height - phrase->height) / 2);
}

void gpss_pen_set_body(GpssPen *pen, double width, double top, double height)
{
    pen->body = (GpssRect){-width / 2, top, width, height};
    pen->symbol.height = top + height;
    pen->symbol.port_y = top + height / 2;
    pen->symbol.port_left = -width / 2;
    pen->symbol.port_right = width / 2;
}

double gpss_pen_body_width(const GpssPen *pen)
{
    return gpss_even(MAX(GPSS_BODY_WIDTH, MAX(pen->name.width, pen->inside.width) + 16));
}

void gpss_pen_write_body(GpssPen *pen)
{
    double top = pen->body.y + (pen->body.height - pen->name.height - pen->inside.height - 1) / 2;
    gpss_pen_write_at(pen, &pen->name, 0, top);
    gpss_pen_write_at(pen, &pen->inside, 0, top + pen->name.height + 1);
}

void gpss_pen_draw_body(GpssPen *pen, double width, double top, double height, double radius)
{
    gpss_pen_set_body(pen, width, top, gpss_even(height));
    gpss_drawing_add_box(pen->drawing, pen->tone, pen->body, radius);
}

double gpss_pen_text_height(const GpssPen *pen)
{
    return MAX(GPSS_BODY_HEIGHT, pen->name.height + pen->inside.height + 10);
}

void gpss_pen_draw_plain(GpssPen *pen)
{
    gpss_pen_draw_body(pen, gpss_pen_body_width(pen), 0, gpss_pen_text_height(pen), 0);
    gpss_pen_write_body(pen);
}

GpssRect gpss_pen_fit_tab(const GpssPen *pen, double least_width)
{
    return (GpssRect){0, 0, gpss_even(MAX(least_width, pen->flag.width + 12)),
                      gpss_even(MAX(pen->flag.height, GPSS_LINE_HEIGHT) + 5)};
}

void gpss_pen_draw_tab(GpssPen *pen, GpssRect tab, double x, double y, double radius)
{
    tab.x = x;
    tab.y = y;
    gpss_drawing_add_box(pen->drawing, pen->tone, tab, radius);
    gpss_pen_write_in(pen, &pen->flag, tab);
}

double gpss_fit_triangle(const GpssPhrase *phrase, double height)
{
    return gpss_even(MAX(40, (phrase->width + 4) / (1 - (phrase->height + 2) / height)));
}

GpssXY gpss_pen_fit_half_round(const GpssPen *pen)
{
    double depth = pen->flag.height + 2, ry = gpss_even(1.7 * depth);
    return (GpssXY){ceil(MAX(24, (pen->flag.width / 2 + 3) / sqrt(1 - pow(depth / ry, 2)))), ry};
}

void gpss_pen_draw_half_round(GpssPen *pen, double x, double flat_y, bool dome)
{
    GpssXY radii = gpss_pen_fit_half_round(pen);
    GPSS_PEN_CLOSED(pen, gpss_arc(x, flat_y, radii.x, radii.y, dome ? 180 : 0, dome ? 360 : 180));
    gpss_pen_write_at(pen, &pen->flag, x, dome ? flat_y - pen->flag.height - 2 : flat_y + 2);
}
