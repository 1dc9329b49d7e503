/* Symbols that are a rectangle with a flag at its right, whose shape tells the kind of entity. */
#include "figure/diagram/symbols/pen.h"

#include <math.h>

/* A rectangle at least as high as the flag that stands at its right. Returns its right edge. */
static double draw_flagpole(GpssPen *pen, double flag_height)
{
    gpss_pen_draw_body(pen, gpss_pen_body_width(pen), 0,
                       MAX(gpss_pen_text_height(pen), flag_height), 0);
    gpss_pen_write_body(pen);
    pen->symbol.port_right = 0;
    return gpss_rect_right(pen->body);
}

/* A flag that stands on the bottom line takes its entity; one that hangs gives it back. */
static void draw_triangle_flag(GpssPen *pen, bool stands, double second_line)
{
    double height = MAX(GPSS_BODY_HEIGHT, 2.2 * pen->flag.height);
    double x = draw_flagpole(pen, height + second_line),
           width = gpss_fit_triangle(&pen->flag, height);
    double edge = stands ? pen->body.height : 0, inwards = stands ? -1 : 1;
    double base = edge + inwards * second_line;
    GPSS_PEN_CLOSED(pen, gpss_corner(x, base), gpss_corner(x + width / 2, base + inwards * height),
                    gpss_corner(x + width, base));
    if (second_line > 0)
        GPSS_PEN_OPEN(pen, gpss_corner(x, edge), gpss_corner(x + width, edge));
    gpss_pen_write_at(pen, &pen->flag, x + width / 2,
                      stands ? base - pen->flag.height - 2 : base + 2);
}

static void draw_seize(GpssPen *pen)
{
    draw_triangle_flag(pen, true, 0);
}

static void draw_release(GpssPen *pen)
{
    draw_triangle_flag(pen, false, 0);
}

static void draw_preempt(GpssPen *pen)
{
    draw_triangle_flag(pen, true, 4);
}

static void draw_return(GpssPen *pen)
{
    draw_triangle_flag(pen, false, 4);
}

static void draw_enter(GpssPen *pen)
{
    GpssXY radii = gpss_pen_fit_half_round(pen);
    double x = draw_flagpole(pen, radii.y);
    gpss_pen_draw_half_round(pen, x + radii.x, pen->body.height, true);
}

static void draw_leave(GpssPen *pen)
{
    GpssXY radii = gpss_pen_fit_half_round(pen);
    gpss_pen_draw_half_round(pen, draw_flagpole(pen, radii.y) + radii.x, 0, false);
}

/* The tick runs up from the oval for QUEUE, and down, as in a letter Q, for DEPART. */
static void draw_oval_flag(GpssPen *pen, double tick)
{
    double ry = ceil(pen->flag.height * 0.75 + 3), rx = ceil(MAX(22, pen->flag.width * 0.62 + 7));
    double x = draw_flagpole(pen, 2 * ry + 8) + rx, y = ry + 4;
    GPSS_PEN_CLOSED(pen, gpss_arc(x, y, rx, ry, 0, 360));
    GpssXY rim = {x + 0.87 * rx, y + tick * 0.5 * ry};
    GPSS_PEN_OPEN(pen, gpss_corner(rim.x - 3, rim.y - 3 * tick),
                  gpss_corner(rim.x + 8, rim.y + 8 * tick));
    gpss_pen_write_at(pen, &pen->flag, x, y - pen->flag.height / 2);
}

static void draw_queue(GpssPen *pen)
{
    draw_oval_flag(pen, -1);
}

static void draw_depart(GpssPen *pen)
{
    draw_oval_flag(pen, 1);
}

static void draw_tabulate(GpssPen *pen)
{
    const double sweep = 14;
    GpssRect flag = gpss_pen_fit_tab(pen, 44);
    flag.x = draw_flagpole(pen, flag.height + sweep);
    flag.y = sweep;
    flag.height = pen->body.height - sweep;
    double right = gpss_rect_right(flag), bottom = pen->body.height;
    GPSS_PEN_CLOSED(pen, gpss_arc(flag.x + sweep, 0, sweep, sweep, 180, 90),
                    gpss_corner(right, sweep), gpss_corner(right, bottom),
                    gpss_corner(flag.x, bottom));
    gpss_pen_write_in(pen, &pen->flag, flag);
}

static void draw_link(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 44);
    double x = draw_flagpole(pen, tab.height + 12);
    gpss_pen_draw_tab(pen, tab, x, pen->body.height - tab.height, 8);
}

static void draw_unlink(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 44);
    gpss_pen_draw_tab(pen, tab, draw_flagpole(pen, tab.height + 12), 0, 8);
}

static void draw_mark(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 20);
    double x = draw_flagpole(pen, tab.height + 12);
    gpss_pen_draw_tab(pen, tab, x, (pen->body.height - tab.height) / 2, 0);
}

static void draw_logic(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 30);
    gpss_pen_set_body(pen, gpss_pen_body_width(pen), 0,
                      gpss_even(MAX(gpss_pen_text_height(pen), tab.height + 12)));
    double x = tab.x = gpss_rect_right(pen->body), height = pen->body.height;
    tab.y = (height - tab.height) / 2;
    GPSS_PEN_CLOSED(pen, gpss_corner(-x, 0), gpss_corner(x, 0), gpss_corner(x, tab.y),
                    gpss_corner(x + tab.width, tab.y), gpss_corner(x + tab.width, height - tab.y),
                    gpss_corner(x, height - tab.y), gpss_corner(x, height),
                    gpss_corner(-x, height));
    gpss_pen_write_body(pen);
    gpss_pen_write_in(pen, &pen->flag, tab);
}

const GpssShape gpss_flagged_shapes[GPSS_N_VERBS] = {
    [GPSS_VERB_SEIZE] = {draw_seize, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_RELEASE] = {draw_release, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_PREEMPT] = {draw_preempt, GPSS_TONE_FACILITY, "BCDE", "A"},
    [GPSS_VERB_RETURN] = {draw_return, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_ENTER] = {draw_enter, GPSS_TONE_STORAGE, "B", "A"},
    [GPSS_VERB_LEAVE] = {draw_leave, GPSS_TONE_STORAGE, "B", "A"},
    [GPSS_VERB_QUEUE] = {draw_queue, GPSS_TONE_QUEUE, "B", "A"},
    [GPSS_VERB_DEPART] = {draw_depart, GPSS_TONE_QUEUE, "B", "A"},
    [GPSS_VERB_LINK] = {draw_link, GPSS_TONE_QUEUE, "B", "A"},
    [GPSS_VERB_UNLINK] = {draw_unlink, GPSS_TONE_QUEUE, "CDE", "A"},
    [GPSS_VERB_TABULATE] = {draw_tabulate, GPSS_TONE_PLAIN, "B", "A"},
    [GPSS_VERB_MARK] = {draw_mark, GPSS_TONE_PLAIN, "", "A"},
    [GPSS_VERB_LOGIC] = {draw_logic, GPSS_TONE_PLAIN, "", "A"},
};
