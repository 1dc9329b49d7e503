#include "figure/diagram/symbols.h"

#include "base/number.h"

#include <math.h>

enum {
    BODY_WIDTH = 92,
    BODY_HEIGHT = 36,
    WRAP_BODY = 150,
    WRAP_FLAG = 110,
};

/* What a symbol is drawn from. `flag` is the text of its flag or tab. */
typedef struct {
    GpssDrawing *drawing;
    GpssTone tone;
    GpssPhrase name, inside, flag;
    GpssRect body;
    GpssSymbol symbol;
} Pen;

#define CLOSED(pen, ...) GPSS_OUTLINE((pen)->drawing, (pen)->tone, GPSS_STROKE_FILLED, __VA_ARGS__)
#define OPEN(pen, ...) GPSS_OUTLINE((pen)->drawing, (pen)->tone, GPSS_STROKE_OPEN, __VA_ARGS__)

/* Even sizes keep centred outlines on whole pixels. */
static double even(double size)
{
    return 2 * ceil(size / 2);
}

static void write_at(Pen *pen, const GpssPhrase *phrase, double x, double top)
{
    gpss_drawing_add_phrase(pen->drawing, phrase, x, top, 0.5);
}

static void write_in(Pen *pen, const GpssPhrase *phrase, GpssRect box)
{
    write_at(pen, phrase, box.x + box.width / 2, box.y + (box.height - phrase->height) / 2);
}

static void set_body(Pen *pen, double width, double top, double height)
{
    pen->body = (GpssRect){-width / 2, top, width, height};
    pen->symbol.height = top + height;
    pen->symbol.port_y = top + height / 2;
    pen->symbol.port_left = -width / 2;
    pen->symbol.port_right = width / 2;
}

static double body_width(const Pen *pen)
{
    return even(MAX(BODY_WIDTH, MAX(pen->name.width, pen->inside.width) + 16));
}

static void write_body(Pen *pen)
{
    double top = pen->body.y + (pen->body.height - pen->name.height - pen->inside.height - 1) / 2;
    write_at(pen, &pen->name, 0, top);
    write_at(pen, &pen->inside, 0, top + pen->name.height + 1);
}

static void draw_body(Pen *pen, double width, double top, double height, double radius)
{
    set_body(pen, width, top, even(height));
    gpss_drawing_add_box(pen->drawing, pen->tone, pen->body, radius);
}

static double text_height(const Pen *pen)
{
    return MAX(BODY_HEIGHT, pen->name.height + pen->inside.height + 10);
}

static void draw_plain(Pen *pen)
{
    draw_body(pen, body_width(pen), 0, text_height(pen), 0);
    write_body(pen);
}

/* A rectangle at least as high as the flag that stands at its right. Returns its right edge. */
static double draw_flagpole(Pen *pen, double flag_height)
{
    draw_body(pen, body_width(pen), 0, MAX(text_height(pen), flag_height), 0);
    write_body(pen);
    pen->symbol.port_right = 0;
    return gpss_rect_right(pen->body);
}

static GpssRect fit_tab(const Pen *pen, double least_width)
{
    return (GpssRect){0, 0, even(MAX(least_width, pen->flag.width + 12)),
                      even(MAX(pen->flag.height, GPSS_LINE_HEIGHT) + 5)};
}

static void draw_tab(Pen *pen, GpssRect tab, double x, double y, double radius)
{
    tab.x = x;
    tab.y = y;
    gpss_drawing_add_box(pen->drawing, pen->tone, tab, radius);
    write_in(pen, &pen->flag, tab);
}

/* The base of a triangle of that height which has the phrase lying along it. */
static double fit_triangle(const GpssPhrase *phrase, double height)
{
    return even(MAX(40, (phrase->width + 4) / (1 - (phrase->height + 2) / height)));
}

/* A flag that stands on the bottom line takes its entity; one that hangs gives it back. */
static void draw_triangle_flag(Pen *pen, bool stands, double second_line)
{
    double height = MAX(BODY_HEIGHT, 2.2 * pen->flag.height);
    double x = draw_flagpole(pen, height + second_line), width = fit_triangle(&pen->flag, height);
    double edge = stands ? pen->body.height : 0, inwards = stands ? -1 : 1;
    double base = edge + inwards * second_line;
    CLOSED(pen, gpss_corner(x, base), gpss_corner(x + width / 2, base + inwards * height),
           gpss_corner(x + width, base));
    if (second_line > 0)
        OPEN(pen, gpss_corner(x, edge), gpss_corner(x + width, edge));
    write_at(pen, &pen->flag, x + width / 2, stands ? base - pen->flag.height - 2 : base + 2);
}

static void draw_seize(Pen *pen)
{
    draw_triangle_flag(pen, true, 0);
}

static void draw_release(Pen *pen)
{
    draw_triangle_flag(pen, false, 0);
}

static void draw_preempt(Pen *pen)
{
    draw_triangle_flag(pen, true, 4);
}

static void draw_return(Pen *pen)
{
    draw_triangle_flag(pen, false, 4);
}

/* The radii of half an ellipse that has the flag's text lying along its flat side. */
static GpssXY fit_half_round(const Pen *pen)
{
    double depth = pen->flag.height + 2, ry = even(1.7 * depth);
    return (GpssXY){ceil(MAX(24, (pen->flag.width / 2 + 3) / sqrt(1 - pow(depth / ry, 2)))), ry};
}

static void draw_half_round(Pen *pen, double x, double flat_y, bool dome)
{
    GpssXY radii = fit_half_round(pen);
    CLOSED(pen, gpss_arc(x, flat_y, radii.x, radii.y, dome ? 180 : 0, dome ? 360 : 180));
    write_at(pen, &pen->flag, x, dome ? flat_y - pen->flag.height - 2 : flat_y + 2);
}

static void draw_enter(Pen *pen)
{
    GpssXY radii = fit_half_round(pen);
    double x = draw_flagpole(pen, radii.y);
    draw_half_round(pen, x + radii.x, pen->body.height, true);
}

static void draw_leave(Pen *pen)
{
    GpssXY radii = fit_half_round(pen);
    draw_half_round(pen, draw_flagpole(pen, radii.y) + radii.x, 0, false);
}

/* The tick runs up from the oval for QUEUE, and down, as in a letter Q, for DEPART. */
static void draw_oval_flag(Pen *pen, double tick)
{
    double ry = ceil(pen->flag.height * 0.75 + 3), rx = ceil(MAX(22, pen->flag.width * 0.62 + 7));
    double x = draw_flagpole(pen, 2 * ry + 8) + rx, y = ry + 4;
    CLOSED(pen, gpss_arc(x, y, rx, ry, 0, 360));
    GpssXY rim = {x + 0.87 * rx, y + tick * 0.5 * ry};
    OPEN(pen, gpss_corner(rim.x - 3, rim.y - 3 * tick), gpss_corner(rim.x + 8, rim.y + 8 * tick));
    write_at(pen, &pen->flag, x, y - pen->flag.height / 2);
}

static void draw_queue(Pen *pen)
{
    draw_oval_flag(pen, -1);
}

static void draw_depart(Pen *pen)
{
    draw_oval_flag(pen, 1);
}

static void draw_tabulate(Pen *pen)
{
    const double sweep = 14;
    GpssRect flag = fit_tab(pen, 44);
    flag.x = draw_flagpole(pen, flag.height + sweep);
    flag.y = sweep;
    flag.height = pen->body.height - sweep;
    double right = gpss_rect_right(flag), bottom = pen->body.height;
    CLOSED(pen, gpss_arc(flag.x + sweep, 0, sweep, sweep, 180, 90), gpss_corner(right, sweep),
           gpss_corner(right, bottom), gpss_corner(flag.x, bottom));
    write_in(pen, &pen->flag, flag);
}

static void draw_link(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 44);
    double x = draw_flagpole(pen, tab.height + 12);
    draw_tab(pen, tab, x, pen->body.height - tab.height, 8);
}

static void draw_unlink(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 44);
    draw_tab(pen, tab, draw_flagpole(pen, tab.height + 12), 0, 8);
}

static void draw_mark(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 20);
    double x = draw_flagpole(pen, tab.height + 12);
    draw_tab(pen, tab, x, (pen->body.height - tab.height) / 2, 0);
}

static void draw_logic(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 30);
    set_body(pen, body_width(pen), 0, even(MAX(text_height(pen), tab.height + 12)));
    double x = tab.x = gpss_rect_right(pen->body), height = pen->body.height;
    tab.y = (height - tab.height) / 2;
    CLOSED(pen, gpss_corner(-x, 0), gpss_corner(x, 0), gpss_corner(x, tab.y),
           gpss_corner(x + tab.width, tab.y), gpss_corner(x + tab.width, height - tab.y),
           gpss_corner(x, height - tab.y), gpss_corner(x, height), gpss_corner(-x, height));
    write_body(pen);
    write_in(pen, &pen->flag, tab);
}

static void draw_generate(Pen *pen)
{
    double rx = ceil(pen->name.width / 2 + 12), ry = 26;
    double width = even(MAX(2 * rx + 24, pen->inside.width + 32));
    double left = -width / 2, height = even(ry + MAX(pen->inside.height + 11, ry));
    set_body(pen, width, 0, height);
    CLOSED(pen, gpss_arc(left + ry, height - ry, ry, ry, 90, 180),
           gpss_arc(left + rx, ry, rx, ry, 180, 360), gpss_corner(-left, ry),
           gpss_corner(-left, height));
    write_at(pen, &pen->name, left + rx, ry - GPSS_LINE_HEIGHT);
    write_at(pen, &pen->inside, 4, ry + 4);
}

static void draw_terminate(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 22);
    tab.height += 4;
    double r = ceil(hypot(pen->name.width / 2 + 2, tab.height / 2));
    set_body(pen, 2 * r, 0, 2 * r);
    tab.x = r;
    tab.y = r - tab.height / 2;
    /* The circle is drawn last, and hides the tab's left side. */
    double hidden = r - sqrt(r * r - pow(tab.height / 2, 2));
    gpss_drawing_add_box(pen->drawing, pen->tone,
                         (GpssRect){r - hidden, tab.y, tab.width + hidden, tab.height}, 0);
    CLOSED(pen, gpss_arc(0, r, r, r, 0, 360));
    write_body(pen);
    write_in(pen, &pen->flag, tab);
}

/* The name stands above the middle and the operands below it. */
static void draw_diamond(Pen *pen)
{
    bool lone = pen->inside.n_lines == 0;
    double above = lone ? pen->name.height / 2 : pen->name.height + 2;
    double below = pen->inside.height + 2;
    double b = lone ? 20 : ceil(MAX(pen->name.width > 40 ? 30 : 25, 2 * below));
    double a = ceil(MAX(MAX(46, (pen->name.width / 2 + 2) / (1 - above / b)),
                        (pen->inside.width / 2 + 2) / (1 - below / b)));
    set_body(pen, 2 * a, 0, 2 * b);
    CLOSED(pen, gpss_corner(0, 0), gpss_corner(a, b), gpss_corner(0, 2 * b), gpss_corner(-a, b));
    write_at(pen, &pen->name, 0, b - above);
    write_at(pen, &pen->inside, 0, b + 2);
}

static void draw_gate(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 36);
    draw_diamond(pen);
    /* A tab taller than the diamond still has to clear the rows above and below. */
    draw_tab(pen, tab, pen->symbol.port_right, MAX(0, pen->symbol.port_y - tab.height / 2), 0);
    pen->symbol.port_right += tab.width;
}

/* Here `flag` holds operand A and `inside` operand B; the relation takes the place of the latter.
 */
static void draw_test(Pen *pen, const char *relation)
{
    GpssPhrase a = pen->flag, b = pen->inside;
    pen->inside = gpss_phrase(relation, GPSS_FACE_OPERAND, INFINITY);
    draw_diamond(pen);
    GpssSymbol *symbol = &pen->symbol;
    double y = symbol->port_y, x = symbol->port_right;
    /* Operands too tall to stand on the line hang below it. */
    gpss_drawing_add_phrase(pen->drawing, &a, -x, a.height < y ? y - a.height - 2 : y + 2, 1);
    gpss_drawing_add_phrase(pen->drawing, &b, x, b.height < y ? y - b.height - 2 : y + 2, 0);
    symbol->port_left = -x - ceil(MAX(16, a.width + 4));
    symbol->port_right = x + ceil(MAX(16, b.width + 4));
    OPEN(pen, gpss_corner(symbol->port_left, y), gpss_corner(symbol->port_right, y));
}

static void draw_loop(Pen *pen)
{
    double height = even(MAX(text_height(pen), 2.4 * pen->flag.height + 8));
    draw_body(pen, body_width(pen), 0, height, 0);
    write_body(pen);
    double x = pen->body.x;
    double length = ceil(MAX(24, (pen->flag.width + 5) / (1 - pen->flag.height / height)));
    CLOSED(pen, gpss_corner(x, 0), gpss_corner(x - length, height / 2), gpss_corner(x, height));
    gpss_drawing_add_phrase(pen->drawing, &pen->flag, x - 3, (height - pen->flag.height) / 2, 1);
    pen->symbol.port_left -= length;
}

static void draw_assign(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 56);
    draw_tab(pen, tab, -tab.width / 2, 0, 0);
    draw_body(pen, MAX(body_width(pen), tab.width + 22), tab.height, 26, 10);
    write_body(pen);
}

static void draw_savevalue(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 56);
    draw_body(pen, MAX(body_width(pen), tab.width + 22), 0, 26, 10);
    write_body(pen);
    draw_tab(pen, tab, -tab.width / 2, pen->body.height, 0);
    pen->symbol.height += tab.height;
}

/* A rectangle cut in half, with the name above the line. */
static void draw_halved(Pen *pen, double top, double least_width, GpssStroke stroke)
{
    draw_body(pen, MAX(body_width(pen), least_width), top, BODY_HEIGHT, 0);
    double middle = pen->symbol.port_y;
    GPSS_OUTLINE(pen->drawing, pen->tone, stroke, gpss_corner(pen->body.x, middle),
                 gpss_corner(-pen->body.x, middle));
    write_at(pen, &pen->name, 0, top + 3);
    write_at(pen, &pen->inside, 0, middle + 2);
}

static void draw_priority(Pen *pen)
{
    GpssRect tab = fit_tab(pen, 44);
    draw_tab(pen, tab, -tab.width / 2, 0, 0);
    draw_halved(pen, tab.height, tab.width + 22, GPSS_STROKE_DASHED);
}

static void draw_buffer(Pen *pen)
{
    draw_halved(pen, 0, 0, GPSS_STROKE_OPEN);
}

/* A rectangle with the operands in a triangle on its bottom edge (a roof) or its top (a V). */
static void draw_folded(Pen *pen, bool roof)
{
    double depth = ceil(1.9 * pen->inside.height + 2), name_height = pen->name.height + 6;
    draw_body(pen, MAX(BODY_WIDTH, fit_triangle(&pen->inside, depth)), 0, depth + name_height, 0);
    double x = pen->body.x, height = pen->body.height, edge = roof ? height : 0;
    OPEN(pen, gpss_corner(x, edge), gpss_corner(0, roof ? height - depth : depth),
         gpss_corner(-x, edge));
    write_at(pen, &pen->name, 0, roof ? 4 : height - pen->name.height - 3);
    write_at(pen, &pen->inside, 0, roof ? height - pen->inside.height - 2 : 2);
}

static void draw_split(Pen *pen)
{
    draw_folded(pen, true);
}

static void draw_assemble(Pen *pen)
{
    draw_folded(pen, false);
}

static void draw_gather(Pen *pen)
{
    double half = ceil(2 * pen->inside.height + 4);
    double width = MAX(fit_triangle(&pen->inside, half), fit_triangle(&pen->name, half));
    draw_body(pen, MAX(BODY_WIDTH, width), 0, 2 * half, 0);
    OPEN(pen, gpss_corner(pen->body.x, 0), gpss_corner(-pen->body.x, 2 * half));
    OPEN(pen, gpss_corner(pen->body.x, 2 * half), gpss_corner(-pen->body.x, 0));
    write_at(pen, &pen->inside, 0, 2);
    write_at(pen, &pen->name, 0, 2 * half - pen->name.height - 2);
}

static void draw_match(Pen *pen)
{
    const double notch = 34;
    draw_body(pen, MAX(BODY_WIDTH, even(MAX(pen->name.width, pen->inside.width) + 12 + notch)), 0,
              text_height(pen), 0);
    double x = gpss_rect_right(pen->body), height = pen->body.height;
    OPEN(pen, gpss_corner(x, 0), gpss_corner(x - notch, height / 2), gpss_corner(x, height));
    write_at(pen, &pen->inside, -notch / 2, 5);
    write_at(pen, &pen->name, -notch / 2, 6 + pen->inside.height);
}

static void draw_favail(Pen *pen)
{
    const double height = 40;
    double width = MAX(BODY_WIDTH, fit_triangle(&pen->name, height));
    set_body(pen, width, 0, height);
    CLOSED(pen, gpss_corner(0, 0), gpss_corner(width / 2, height), gpss_corner(-width / 2, height));
    write_at(pen, &pen->name, 0, height - pen->name.height - 2);
    pen->symbol.height += fit_half_round(pen).y;
    draw_half_round(pen, 0, pen->symbol.height, true);
}

static void draw_funavail(Pen *pen)
{
    const double height = 40;
    double top = fit_half_round(pen).y, width = MAX(BODY_WIDTH, fit_triangle(&pen->name, height));
    draw_half_round(pen, 0, 0, false);
    set_body(pen, width, top, height);
    CLOSED(pen, gpss_corner(-width / 2, top), gpss_corner(width / 2, top),
           gpss_corner(0, top + height));
    write_at(pen, &pen->name, 0, top + 2);
    gpss_drawing_add_phrase(pen->drawing, &pen->inside, width * 0.3, top + height * 0.6, 0);
    pen->symbol.port_left = -width / 4;
    pen->symbol.port_right = 0;
}

static void draw_storage_state(Pen *pen, bool dome)
{
    GpssXY radii = fit_half_round(pen);
    draw_half_round(pen, 0, dome ? radii.y : 0, dome);
    draw_body(pen, MAX(BODY_WIDTH, 2 * radii.x + 16), radii.y, 28, 0);
    write_body(pen);
}

static void draw_savail(Pen *pen)
{
    draw_storage_state(pen, false);
}

static void draw_sunavail(Pen *pen)
{
    draw_storage_state(pen, true);
}

/* The letters say which operands go in the body and which in the flag; the rest name destinations,
 * and go on the exits. Blocks with no classical symbol are left out, and get a plain rectangle. */
static const struct {
    void (*draw)(Pen *pen);
    GpssTone tone;
    const char *inside, *flag;
} shapes[GPSS_N_VERBS] = {
    [GPSS_VERB_GENERATE] = {draw_generate, GPSS_TONE_SOURCE, "ABCDE", ""},
    [GPSS_VERB_TERMINATE] = {draw_terminate, GPSS_TONE_SINK, "", "A"},
    [GPSS_VERB_ADVANCE] = {draw_plain, GPSS_TONE_DELAY, "AB", ""},
    [GPSS_VERB_SEIZE] = {draw_seize, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_RELEASE] = {draw_release, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_PREEMPT] = {draw_preempt, GPSS_TONE_FACILITY, "BCDE", "A"},
    [GPSS_VERB_RETURN] = {draw_return, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_FAVAIL] = {draw_favail, GPSS_TONE_FACILITY, "", "A"},
    [GPSS_VERB_FUNAVAIL] = {draw_funavail, GPSS_TONE_FACILITY, "BCDEFGH", "A"},
    [GPSS_VERB_ENTER] = {draw_enter, GPSS_TONE_STORAGE, "B", "A"},
    [GPSS_VERB_LEAVE] = {draw_leave, GPSS_TONE_STORAGE, "B", "A"},
    [GPSS_VERB_SAVAIL] = {draw_savail, GPSS_TONE_STORAGE, "", "A"},
    [GPSS_VERB_SUNAVAIL] = {draw_sunavail, GPSS_TONE_STORAGE, "", "A"},
    [GPSS_VERB_QUEUE] = {draw_queue, GPSS_TONE_QUEUE, "B", "A"},
    [GPSS_VERB_DEPART] = {draw_depart, GPSS_TONE_QUEUE, "B", "A"},
    [GPSS_VERB_LINK] = {draw_link, GPSS_TONE_QUEUE, "B", "A"},
    [GPSS_VERB_UNLINK] = {draw_unlink, GPSS_TONE_QUEUE, "CDE", "A"},
    [GPSS_VERB_TRANSFER] = {draw_diamond, GPSS_TONE_CHOICE, "A", ""},
    [GPSS_VERB_TEST] = {NULL, GPSS_TONE_CHOICE, "B", "A"},
    [GPSS_VERB_GATE] = {draw_gate, GPSS_TONE_CHOICE, "", "A"},
    [GPSS_VERB_LOOP] = {draw_loop, GPSS_TONE_CHOICE, "B", "A"},
    [GPSS_VERB_SPLIT] = {draw_split, GPSS_TONE_FAMILY, "AC", ""},
    [GPSS_VERB_ASSEMBLE] = {draw_assemble, GPSS_TONE_FAMILY, "A", ""},
    [GPSS_VERB_GATHER] = {draw_gather, GPSS_TONE_FAMILY, "A", ""},
    [GPSS_VERB_MATCH] = {draw_match, GPSS_TONE_FAMILY, "A", ""},
    [GPSS_VERB_TABULATE] = {draw_tabulate, GPSS_TONE_PLAIN, "B", "A"},
    [GPSS_VERB_ASSIGN] = {draw_assign, GPSS_TONE_PLAIN, "", "ABC"},
    [GPSS_VERB_SAVEVALUE] = {draw_savevalue, GPSS_TONE_PLAIN, "", "AB"},
    [GPSS_VERB_MSAVEVALUE] = {draw_savevalue, GPSS_TONE_PLAIN, "", "ABCD"},
    [GPSS_VERB_PRIORITY] = {draw_priority, GPSS_TONE_PLAIN, "B", "A"},
    [GPSS_VERB_MARK] = {draw_mark, GPSS_TONE_PLAIN, "", "A"},
    [GPSS_VERB_LOGIC] = {draw_logic, GPSS_TONE_PLAIN, "", "A"},
    [GPSS_VERB_BUFFER] = {draw_buffer, GPSS_TONE_PLAIN, "", ""},
};

char *gpss_block_dup_operands(const GpssModel *model, const GpssStatement *block,
                              const char *letters)
{
    GString *text = g_string_new(NULL);
    gsize length = 0;
    for (const char *letter = letters; *letter; letter++) {
        const GpssExpr *operand = block->operands[*letter - 'A'];
        if (operand) {
            g_autofree char *written = gpss_model_dup_text(model, operand->span);
            g_string_append(text, written);
            if (*letter == 'A' && block->sign != 0)
                g_string_append_c(text, block->sign > 0 ? '+' : '-');
            length = text->len;
        }
        g_string_append_c(text, ',');
    }
    return g_string_free(g_string_truncate(text, length), FALSE);
}

/* In these modes of TRANSFER the other operands say more than the exits can. */
static bool computes_destination(const GpssStatement *block)
{
    const GpssExpr *mode = block->operands[0];
    return block->verb == GPSS_VERB_TRANSFER && mode && mode->kind == GPSS_EXPR_KEYWORD &&
           mode->keyword != GPSS_KEYWORD_BOTH && mode->keyword != GPSS_KEYWORD_SIM;
}

static char *dup_inside(const GpssModel *model, const GpssStatement *block)
{
    const char *letters = shapes[block->verb].inside;
    char *operands = gpss_block_dup_operands(
        model, block, !letters || computes_destination(block) ? "ABCDEFGH" : letters);
    if (block->op == GPSS_KEYWORD_NONE || block->verb == GPSS_VERB_TEST)
        return operands;
    char *text = g_strjoin(" ", gpss_keyword_name(block->op), operands, NULL);
    g_free(operands);
    return g_strchomp(text);
}

GpssSymbol gpss_symbol_draw(const GpssModel *model, const GpssStatement *block)
{
    const char *flag_letters = shapes[block->verb].flag;
    g_autofree char *inside = dup_inside(model, block);
    g_autofree char *flag = gpss_block_dup_operands(model, block, flag_letters ? flag_letters : "");
    bool wide_flag = flag_letters && flag_letters[0] && flag_letters[1];
    Pen pen = {
        .drawing = gpss_drawing_new(),
        .tone = shapes[block->verb].tone,
        .name = gpss_phrase(gpss_verb_name(block->verb), GPSS_FACE_NAME, INFINITY),
        .inside = gpss_phrase(inside, GPSS_FACE_OPERAND, WRAP_BODY),
        .flag = gpss_phrase(flag, GPSS_FACE_OPERAND, wide_flag ? WRAP_BODY : WRAP_FLAG),
    };
    GpssNode *node = gpss_drawing_add_node(pen.drawing, block->block, block->block);
    if (block->verb == GPSS_VERB_TEST)
        draw_test(&pen, gpss_keyword_name(block->op));
    else
        (shapes[block->verb].draw ? shapes[block->verb].draw : draw_plain)(&pen);
    node->body = pen.body;
    pen.symbol.drawing = pen.drawing;
    return pen.symbol;
}

GpssEntityKind gpss_block_reports_on(GpssVerb verb)
{
    static const GpssEntityKind kinds[GPSS_N_VERBS] = {
        [GPSS_VERB_SEIZE] = GPSS_ENTITY_FACILITY, [GPSS_VERB_PREEMPT] = GPSS_ENTITY_FACILITY,
        [GPSS_VERB_ENTER] = GPSS_ENTITY_STORAGE,  [GPSS_VERB_QUEUE] = GPSS_ENTITY_QUEUE,
        [GPSS_VERB_LINK] = GPSS_ENTITY_CHAIN,
    };
    return kinds[verb];
}

char *gpss_block_dup_entity(const GpssStatement *block)
{
    const GpssExpr *operand = block->operands[0];
    if (operand && operand->kind == GPSS_EXPR_INTEGER)
        return g_strdup(gpss_number_fixed(operand->number, 0).text);
    return operand && operand->kind == GPSS_EXPR_NAME ? g_strdup(operand->text) : NULL;
}
