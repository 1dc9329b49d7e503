#include "export/formula/typeset.h"

#include "base/lists.h"
#include "figure/text.h"

#include <math.h>

/* These are in ems. */
#define ASCENT 0.78
#define DESCENT 0.24
#define AXIS 0.25 /* the height of a fraction's bar over the baseline */
#define GAP 0.14
#define SIGN_SPACE 0.22
#define BRACKET_WIDTH 0.36
#define ROOT_WIDTH 0.66
#define STROKE 0.048
#define EXPONENT_SIZE 0.7
/* Word processors set the same formula a little wider than we do. */
#define WIDTH_MARGIN 0.88

typedef struct {
    double width, ascent, descent;
} Box;

/* One walk both measures and paints: without `cr` it only measures. `y` is the baseline. */
typedef struct {
    PangoContext *context;
    cairo_t *cr;
    double size, x, y;
} Pen;

static Box set(const GpssFormula *formula, Pen pen);

static Box measure(const GpssFormula *formula, Pen pen)
{
    pen.cr = NULL;
    return set(formula, pen);
}

static void paint_at(const GpssFormula *formula, Pen pen, double right, double down)
{
    pen.x += right;
    pen.y += down;
    set(formula, pen);
}

static void stroke(Pen pen)
{
    cairo_set_line_width(pen.cr, STROKE * pen.size);
    cairo_stroke(pen.cr);
}

static Box set_token(const GpssFormula *token, Pen pen)
{
    g_autoptr(PangoFontDescription) font =
        pango_font_description_from_string("Liberation Serif,Times New Roman");
    pango_font_description_set_absolute_size(font, pen.size * PANGO_SCALE);
    if (token->kind == GPSS_FORMULA_LETTER)
        pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    g_autoptr(PangoLayout) layout = pango_layout_new(pen.context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, token->text, -1);
    int width;
    pango_layout_get_size(layout, &width, NULL);
    if (pen.cr) {
        cairo_move_to(pen.cr, pen.x, pen.y);
        pango_cairo_show_layout_line(pen.cr, pango_layout_get_line_readonly(layout, 0));
        cairo_new_path(pen.cr);
    }
    return (Box){pango_units_to_double(width), ASCENT * pen.size, DESCENT * pen.size};
}

static Box set_row(const GpssFormula *row, Pen pen)
{
    Box box = {0, ASCENT * pen.size, DESCENT * pen.size};
    bool follows_term = false;
    for (guint i = 0; i < row->parts->len; i++) {
        const GpssFormula *part = gpss_formula_get_part(row, i);
        bool is_sign = part->kind == GPSS_FORMULA_SIGN;
        bool is_spaced = is_sign && (follows_term || !g_str_equal(part->text, "−"));
        double space = is_spaced ? SIGN_SPACE * pen.size : 0;
        Pen place = pen;
        place.x += box.width + space;
        Box own = set(part, place);
        box = (Box){box.width + own.width + 2 * space, fmax(box.ascent, own.ascent),
                    fmax(box.descent, own.descent)};
        follows_term = !is_sign;
    }
    return box;
}

static Box set_brackets(const GpssFormula *inside, Pen pen)
{
    Box box = measure(inside, pen);
    double width = BRACKET_WIDTH * pen.size;
    if (pen.cr) {
        double top = pen.y - box.ascent, bottom = pen.y + box.descent, third = (bottom - top) / 3;
        for (int side = -1; side <= 1; side += 2) {
            double tip = pen.x + width + box.width / 2 + side * (box.width / 2 + 0.1 * width);
            double belly = tip + side * 0.8 * width;
            cairo_move_to(pen.cr, tip, top);
            cairo_curve_to(pen.cr, belly, top + 0.8 * third, belly, bottom - 0.8 * third, tip,
                           bottom);
        }
        stroke(pen);
        paint_at(inside, pen, width, 0);
    }
    return (Box){box.width + 2 * width, box.ascent, box.descent};
}

static Box set_root(const GpssFormula *inside, Pen pen)
{
    Box box = measure(inside, pen);
    double width = ROOT_WIDTH * pen.size, gap = GAP * pen.size;
    if (pen.cr) {
        double top = pen.y - box.ascent - gap / 2, bottom = pen.y + box.descent - gap;
        double hook = bottom - 0.45 * pen.size;
        cairo_move_to(pen.cr, pen.x + 0.05 * width, hook + gap / 2);
        cairo_line_to(pen.cr, pen.x + 0.25 * width, hook);
        cairo_line_to(pen.cr, pen.x + 0.5 * width, bottom);
        cairo_line_to(pen.cr, pen.x + 0.9 * width, top);
        cairo_line_to(pen.cr, pen.x + width + box.width + gap / 2, top);
        stroke(pen);
        paint_at(inside, pen, width, 0);
    }
    return (Box){width + box.width + gap, box.ascent + gap, box.descent};
}

static Box set_fraction(const GpssFormula *upper, const GpssFormula *lower, Pen pen)
{
    Box above = measure(upper, pen), below = measure(lower, pen);
    double gap = GAP * pen.size, axis = AXIS * pen.size;
    double width = fmax(above.width, below.width) + 2 * gap;
    double rise = axis + gap + above.descent, drop = below.ascent + gap - axis;
    if (pen.cr) {
        cairo_move_to(pen.cr, pen.x + gap / 3, pen.y - axis);
        cairo_line_to(pen.cr, pen.x + width - gap / 3, pen.y - axis);
        stroke(pen);
        paint_at(upper, pen, (width - above.width) / 2, -rise);
        paint_at(lower, pen, (width - below.width) / 2, drop);
    }
    return (Box){width, rise + above.ascent, drop + below.descent};
}

static Box set_power(const GpssFormula *base, const GpssFormula *exponent, Pen pen)
{
    Box box = set(base, pen);
    Pen small = pen;
    small.size *= EXPONENT_SIZE;
    small.x += box.width;
    Box raised = measure(exponent, small);
    double rise = box.ascent - 0.55 * pen.size + raised.descent;
    if (pen.cr)
        paint_at(exponent, small, 0, -rise);
    return (Box){box.width + raised.width, rise + raised.ascent, box.descent};
}

static Box set(const GpssFormula *formula, Pen pen)
{
    switch (formula->kind) {
    case GPSS_FORMULA_ROW:
        return set_row(formula, pen);
    case GPSS_FORMULA_BRACKETS:
        return set_brackets(gpss_formula_get_part(formula, 0), pen);
    case GPSS_FORMULA_ROOT:
        return set_root(gpss_formula_get_part(formula, 0), pen);
    case GPSS_FORMULA_FRACTION:
        return set_fraction(gpss_formula_get_part(formula, 0), gpss_formula_get_part(formula, 1),
                            pen);
    case GPSS_FORMULA_POWER: {
        const GpssFormula *base = gpss_formula_get_part(formula, 0);
        return set_power(base, gpss_formula_get_part(formula, 1), pen);
    }
    default:
        return set_token(formula, pen);
    }
}

/* How good a place to break it is: 0 if it is none. */
static int rank_break(const GpssFormula *part)
{
    if (part->kind != GPSS_FORMULA_SIGN)
        return 0;
    return strstr("= ≈", part->text) ? 2 : strstr("+ −", part->text) ? 1 : 0;
}

/* How many of the row's parts go on one line, the sign that ends it included. */
static guint count_fitting(const GpssFormula *row, Pen pen, double room)
{
    guint best = 0;
    int best_rank = 0;
    double width = 0;
    for (guint i = 0; i < row->parts->len; i++) {
        const GpssFormula *part = gpss_formula_get_part(row, i);
        width += measure(part, pen).width +
                 (part->kind == GPSS_FORMULA_SIGN ? 2 * SIGN_SPACE * pen.size : 0);
        if (width > room && best > 0)
            return best;
        /* A line of only "x =" would save nothing. */
        if (i > 1 && i + 1 < row->parts->len && rank_break(part) >= MAX(best_rank, 1)) {
            best = i + 1;
            best_rank = rank_break(part);
        }
    }
    return row->parts->len;
}

/* As words, since LibreOffice shows a sign that lacks an operand as a mistake. */
static void repeat_sign(GpssFormula *line, GpssFormula *rest)
{
    g_autoptr(GpssFormula) sign = g_ptr_array_steal_index(line->parts, line->parts->len - 1);
    g_autofree char *ending = g_strconcat(" ", sign->text, NULL);
    g_autofree char *beginning = g_strconcat(sign->text, " ", NULL);
    g_ptr_array_add(line->parts, gpss_formula_new_token(GPSS_FORMULA_WORD, ending));
    g_ptr_array_insert(rest->parts, 0, gpss_formula_new_token(GPSS_FORMULA_WORD, beginning));
}

static void clear_line(gpointer line)
{
    gpss_formula_free(((GpssFormulaLine *)line)->formula);
}

GArray *gpss_formula_typeset(const char *text, double size, double width)
{
    GArray *lines = gpss_array_new(sizeof(GpssFormulaLine), clear_line);
    g_autoptr(GpssFormula) rest = gpss_formula_parse(text);
    Pen pen = {gpss_text_new_context(), .size = size};
    double room = width * WIDTH_MARGIN;
    do {
        GpssFormula *row = gpss_formula_new_row();
        for (guint count = count_fitting(rest, pen, room); count > 0; count--)
            g_ptr_array_add(row->parts, g_ptr_array_steal_index(rest->parts, 0));
        if (rest->parts->len > 0)
            repeat_sign(row, rest);
        Box box = measure(row, pen);
        double scale = box.width > room ? fmax(1, floor(size * room / box.width)) / size : 1;
        GpssFormulaLine line = {row, size * scale, box.width * scale,
                                (box.ascent + box.descent) * scale};
        g_array_append_val(lines, line);
    } while (rest->parts->len > 0);
    g_object_unref(pen.context);
    return lines;
}

void gpss_formula_line_paint(const GpssFormulaLine *line, cairo_t *cr)
{
    Pen pen = {gpss_text_new_context(), cr, line->size};
    paint_at(line->formula, pen, 0, measure(line->formula, pen).ascent);
    g_object_unref(pen.context);
}
