/* Symbols that are known by the shape of their body. */
#include "figure/diagram/symbols/pen.h"

#include <math.h>

static void draw_generate(GpssPen *pen)
{
    double rx = ceil(pen->name.width / 2 + 12), ry = 26;
    double width = gpss_even(MAX(2 * rx + 24, pen->inside.width + 32));
    double left = -width / 2, height = gpss_even(ry + MAX(pen->inside.height + 11, ry));
    gpss_pen_set_body(pen, width, 0, height);
    GPSS_PEN_CLOSED(pen, gpss_arc(left + ry, height - ry, ry, ry, 90, 180),
                    gpss_arc(left + rx, ry, rx, ry, 180, 360), gpss_corner(-left, ry),
                    gpss_corner(-left, height));
    gpss_pen_write_at(pen, &pen->name, left + rx, ry - GPSS_LINE_HEIGHT);
    gpss_pen_write_at(pen, &pen->inside, 4, ry + 4);
}

static void draw_terminate(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 22);
    tab.height += 4;
    double r = ceil(hypot(pen->name.width / 2 + 2, tab.height / 2));
    gpss_pen_set_body(pen, 2 * r, 0, 2 * r);
    tab.x = r;
    tab.y = r - tab.height / 2;
    /* The circle is drawn last, and hides the tab's left side. */
    double hidden = r - sqrt(r * r - pow(tab.height / 2, 2));
    gpss_drawing_add_box(pen->drawing, pen->tone,
                         (GpssRect){r - hidden, tab.y, tab.width + hidden, tab.height}, 0);
    GPSS_PEN_CLOSED(pen, gpss_arc(0, r, r, r, 0, 360));
    gpss_pen_write_body(pen);
    gpss_pen_write_in(pen, &pen->flag, tab);
}

/* The name stands above the middle and the operands below it. */
static void draw_diamond(GpssPen *pen)
{
    bool lone = pen->inside.n_lines == 0;
    double above = lone ? pen->name.height / 2 : pen->name.height + 2;
    double below = pen->inside.height + 2;
    double b = lone ? 20 : ceil(MAX(pen->name.width > 40 ? 30 : 25, 2 * below));
    double a = ceil(MAX(MAX(46, (pen->name.width / 2 + 2) / (1 - above / b)),
                        (pen->inside.width / 2 + 2) / (1 - below / b)));
    gpss_pen_set_body(pen, 2 * a, 0, 2 * b);
    GPSS_PEN_CLOSED(pen, gpss_corner(0, 0), gpss_corner(a, b), gpss_corner(0, 2 * b),
                    gpss_corner(-a, b));
    gpss_pen_write_at(pen, &pen->name, 0, b - above);
    gpss_pen_write_at(pen, &pen->inside, 0, b + 2);
}

static void draw_gate(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 36);
    draw_diamond(pen);
    /* A tab taller than the diamond still has to clear the rows above and below. */
    gpss_pen_draw_tab(pen, tab, pen->symbol.port_right, MAX(0, pen->symbol.port_y - tab.height / 2),
                      0);
    pen->symbol.port_right += tab.width;
}

/* Here `flag` holds operand A and `inside` operand B; the relation takes the place of the latter.
 */
static void draw_test(GpssPen *pen)
{
    GpssPhrase a = pen->flag, b = pen->inside;
    pen->inside = gpss_phrase(gpss_keyword_name(pen->relation), GPSS_FACE_OPERAND, INFINITY);
    draw_diamond(pen);
    GpssSymbol *symbol = &pen->symbol;
    double y = symbol->port_y, x = symbol->port_right;
    /* Operands too tall to stand on the line hang below it. */
    gpss_drawing_add_phrase(pen->drawing, &a, -x, a.height < y ? y - a.height - 2 : y + 2, 1);
    gpss_drawing_add_phrase(pen->drawing, &b, x, b.height < y ? y - b.height - 2 : y + 2, 0);
    symbol->port_left = -x - ceil(MAX(16, a.width + 4));
    symbol->port_right = x + ceil(MAX(16, b.width + 4));
    GPSS_PEN_OPEN(pen, gpss_corner(symbol->port_left, y), gpss_corner(symbol->port_right, y));
}

static void draw_loop(GpssPen *pen)
{
    double height = gpss_even(MAX(gpss_pen_text_height(pen), 2.4 * pen->flag.height + 8));
    gpss_pen_draw_body(pen, gpss_pen_body_width(pen), 0, height, 0);
    gpss_pen_write_body(pen);
    double x = pen->body.x;
    double length = ceil(MAX(24, (pen->flag.width + 5) / (1 - pen->flag.height / height)));
    GPSS_PEN_CLOSED(pen, gpss_corner(x, 0), gpss_corner(x - length, height / 2),
                    gpss_corner(x, height));
    gpss_drawing_add_phrase(pen->drawing, &pen->flag, x - 3, (height - pen->flag.height) / 2, 1);
    pen->symbol.port_left -= length;
}

static void draw_assign(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 56);
    gpss_pen_draw_tab(pen, tab, -tab.width / 2, 0, 0);
    gpss_pen_draw_body(pen, MAX(gpss_pen_body_width(pen), tab.width + 22), tab.height, 26, 10);
    gpss_pen_write_body(pen);
}

static void draw_savevalue(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 56);
    gpss_pen_draw_body(pen, MAX(gpss_pen_body_width(pen), tab.width + 22), 0, 26, 10);
    gpss_pen_write_body(pen);
    gpss_pen_draw_tab(pen, tab, -tab.width / 2, pen->body.height, 0);
    pen->symbol.height += tab.height;
}

/* A rectangle cut in half, with the name above the line. */
static void draw_halved(GpssPen *pen, double top, double least_width, GpssStroke stroke)
{
    gpss_pen_draw_body(pen, MAX(gpss_pen_body_width(pen), least_width), top, GPSS_BODY_HEIGHT, 0);
    double middle = pen->symbol.port_y;
    GPSS_OUTLINE(pen->drawing, pen->tone, stroke, gpss_corner(pen->body.x, middle),
                 gpss_corner(-pen->body.x, middle));
    gpss_pen_write_at(pen, &pen->name, 0, top + 3);
    gpss_pen_write_at(pen, &pen->inside, 0, middle + 2);
}

static void draw_priority(GpssPen *pen)
{
    GpssRect tab = gpss_pen_fit_tab(pen, 44);
    gpss_pen_draw_tab(pen, tab, -tab.width / 2, 0, 0);
    draw_halved(pen, tab.height, tab.width + 22, GPSS_STROKE_DASHED);
}

static void draw_buffer(GpssPen *pen)
{
    draw_halved(pen, 0, 0, GPSS_STROKE_OPEN);
}

/* A rectangle with the operands in a triangle on its bottom edge (a roof) or its top (a V). */
static void draw_folded(GpssPen *pen, bool roof)
{
    double depth = ceil(1.9 * pen->inside.height + 2), name_height = pen->name.height + 6;
    gpss_pen_draw_body(pen, MAX(GPSS_BODY_WIDTH, gpss_fit_triangle(&pen->inside, depth)), 0,
                       depth + name_height, 0);
    double x = pen->body.x, height = pen->body.height, edge = roof ? height : 0;
    GPSS_PEN_OPEN(pen, gpss_corner(x, edge), gpss_corner(0, roof ? height - depth : depth),
                  gpss_corner(-x, edge));
    gpss_pen_write_at(pen, &pen->name, 0, roof ? 4 : height - pen->name.height - 3);
    gpss_pen_write_at(pen, &pen->inside, 0, roof ? height - pen->inside.height - 2 : 2);
}

static void draw_split(GpssPen *pen)
{
    draw_folded(pen, true);
}

static void draw_assemble(GpssPen *pen)
{
    draw_folded(pen, false);
}

static void draw_gather(GpssPen *pen)
{
    double half = ceil(2 * pen->inside.height + 4);
    double width = MAX(gpss_fit_triangle(&pen->inside, half), gpss_fit_triangle(&pen->name, half));
    gpss_pen_draw_body(pen, MAX(GPSS_BODY_WIDTH, width), 0, 2 * half, 0);
    GPSS_PEN_OPEN(pen, gpss_corner(pen->body.x, 0), gpss_corner(-pen->body.x, 2 * half));
    GPSS_PEN_OPEN(pen, gpss_corner(pen->body.x, 2 * half), gpss_corner(-pen->body.x, 0));
    gpss_pen_write_at(pen, &pen->inside, 0, 2);
    gpss_pen_write_at(pen, &pen->name, 0, 2 * half - pen->name.height - 2);
}

static void draw_match(GpssPen *pen)
{
    const double notch = 34;
    gpss_pen_draw_body(
        pen, MAX(GPSS_BODY_WIDTH, gpss_even(MAX(pen->name.width, pen->inside.width) + 12 + notch)),
        0, gpss_pen_text_height(pen), 0);
    double x = gpss_rect_right(pen->body), height = pen->body.height;
    GPSS_PEN_OPEN(pen, gpss_corner(x, 0), gpss_corner(x - notch, height / 2),
                  gpss_corner(x, height));
    gpss_pen_write_at(pen, &pen->inside, -notch / 2, 5);
    gpss_pen_write_at(pen, &pen->name, -notch / 2, 6 + pen->inside.height);
}

static void draw_favail(GpssPen *pen)
{
    const double height = 40;
    double width = MAX(GPSS_BODY_WIDTH, gpss_fit_triangle(&pen->name, height));
    gpss_pen_set_body(pen, width, 0, height);
    GPSS_PEN_CLOSED(pen, gpss_corner(0, 0), gpss_corner(width / 2, height),
                    gpss_corner(-width / 2, height));
    gpss_pen_write_at(pen, &pen->name, 0, height - pen->name.height - 2);
    pen->symbol.height += gpss_pen_fit_half_round(pen).y;
    gpss_pen_draw_half_round(pen, 0, pen->symbol.height, true);
}

static void draw_funavail(GpssPen *pen)
{
    const double height = 40;
    double top = gpss_pen_fit_half_round(pen).y,
           width = MAX(GPSS_BODY_WIDTH, gpss_fit_triangle(&pen->name, height));
    gpss_pen_draw_half_round(pen, 0, 0, false);
    gpss_pen_set_body(pen, width, top, height);
    GPSS_PEN_CLOSED(pen, gpss_corner(-width / 2, top), gpss_corner(width / 2, top),
                    gpss_corner(0, top + height));
    gpss_pen_write_at(pen, &pen->name, 0, top + 2);
    gpss_drawing_add_phrase(pen->drawing, &pen->inside, width * 0.3, top + height * 0.6, 0);
    pen->symbol.port_left = -width / 4;
    pen->symbol.port_right = 0;
}

static void draw_storage_state(GpssPen *pen, bool dome)
{
    GpssXY radii = gpss_pen_fit_half_round(pen);
    gpss_pen_draw_half_round(pen, 0, dome ? radii.y : 0, dome);
    gpss_pen_draw_body(pen, MAX(GPSS_BODY_WIDTH, 2 * radii.x + 16), radii.y, 28, 0);
    gpss_pen_write_body(pen);
}

static void draw_savail(GpssPen *pen)
{
    draw_storage_state(pen, false);
}

static void draw_sunavail(GpssPen *pen)
{
    draw_storage_state(pen, true);
}

const GpssShape gpss_body_shapes[GPSS_N_VERBS] = {
    [GPSS_VERB_GENERATE] = {draw_generate, GPSS_TONE_SOURCE, "ABCDE", ""},
    [GPSS_VERB_TERMINATE] = {draw_terminate, GPSS_TONE_SINK, "", "A"},
    [GPSS_VERB_ADVANCE] = {gpss_pen_draw_plain, GPSS_TONE_DELAY, "AB", ""},
    [GPSS_VERB_FAVAIL] = {draw_favail, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_FUNAVAIL] = {draw_funavail, GPSS_TONE_FACILITY, "BCDEFGH", "A"},
    [GPSS_VERB_SAVAIL] = {draw_savail, GPSS_TONE_STORAGE, "", "A"},
    [GPSS_VERB_SUNAVAIL] = {draw_sunavail, GPSS_TONE_STORAGE, "", "A"},
    [GPSS_VERB_TRANSFER] = {draw_diamond, GPSS_TONE_CHOICE, "A", ""},
    [GPSS_VERB_TEST] = {draw_test, GPSS_TONE_CHOICE, "B", "A"},
    [GPSS_VERB_GATE] = {draw_gate, GPSS_TONE_CHOICE, "", "A"},
    [GPSS_VERB_LOOP] = {draw_loop, GPSS_TONE_CHOICE, "B", "A"},
    [GPSS_VERB_SPLIT] = {draw_split, GPSS_TONE_FAMILY, "AC", ""},
    [GPSS_VERB_ASSEMBLE] = {draw_assemble, GPSS_TONE_FAMILY, "A", ""},
    [GPSS_VERB_GATHER] = {draw_gather, GPSS_TONE_FAMILY, "A", ""},
    [GPSS_VERB_MATCH] = {draw_match, GPSS_TONE_FAMILY, "A", ""},
    [GPSS_VERB_ASSIGN] = {draw_assign, GPSS_TONE_PLAIN, "", "ABC"},
    [GPSS_VERB_SAVEVALUE] = {draw_savevalue, GPSS_TONE_PLAIN, "", "AB"},
    [GPSS_VERB_MSAVEVALUE] = {draw_savevalue, GPSS_TONE_PLAIN, "", "ABCD"},
    [GPSS_VERB_PRIORITY] = {draw_priority, GPSS_TONE_PLAIN, "B", "A"},
    [GPSS_VERB_BUFFER] = {draw_buffer, GPSS_TONE_PLAIN, "", ""},
};
