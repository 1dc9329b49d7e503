#include "figure/diagram/paint.h"

#include "base/i18n.h"
#include "base/number.h"
#include "base/progress.h"

#include <math.h>

#define LINE_WIDTH 1.2
#define CORNER_RADIUS 6.0

typedef struct {
    cairo_t *cr;
    GpssStyle style;
    const GpssPalette *palette;
    GpssRect visible;
} Brush;

/* The outline and the fill of each family: on white, then on the dark background. */
static const GpssColour tones[GPSS_N_TONES][4] = {
    [GPSS_TONE_PLAIN] = {0x6b7280, 0xf4f5f7, 0x9ca3af, 0x2c2f35},
    [GPSS_TONE_SOURCE] = {0x2b8a57, 0xe1f5e8, 0x62c98d, 0x1e3629},
    [GPSS_TONE_SINK] = {0xb8505c, 0xfce9eb, 0xe58b95, 0x3e2629},
    [GPSS_TONE_DELAY] = {0x4b5563, 0xffffff, 0xc4c9d1, 0x292929},
    [GPSS_TONE_QUEUE] = {0xb57716, 0xfff3d9, 0xe6b455, 0x3b311c},
    [GPSS_TONE_FACILITY] = {0x2f6fc0, 0xe3eefc, 0x7cb0f0, 0x1f2f45},
    [GPSS_TONE_STORAGE] = {0x178591, 0xddf4f5, 0x5cc6d0, 0x193639},
    [GPSS_TONE_CHOICE] = {0x7c56b8, 0xf1eafc, 0xb79bea, 0x312845},
    [GPSS_TONE_FAMILY] = {0xb85c24, 0xfdebdf, 0xee9d68, 0x3f2b1e},
    [GPSS_TONE_CONNECTOR] = {0x5e5c64, 0xffffff, 0xb0afac, 0x1e1e1e},
};

static GpssColour tone_colour(const Brush *brush, GpssTone tone, bool fill)
{
    if (brush->style == GPSS_STYLE_MONO)
        return fill ? brush->palette->background : brush->palette->ink;
    return tones[tone][2 * (brush->style == GPSS_STYLE_DARK) + fill];
}

static void stroke(cairo_t *cr, double width, bool dashed)
{
    static const double dashes[] = {4, 3};
    cairo_set_line_width(cr, width);
    cairo_set_dash(cr, dashes, dashed ? 2 : 0, 0);
    cairo_stroke(cr);
}

static void paint_outline(const Brush *brush, const GpssOutline *outline)
{
    gpss_outline_trace(outline, brush->cr);
    if (outline->stroke == GPSS_STROKE_FILLED) {
        gpss_set_colour(brush->cr, tone_colour(brush, outline->tone, true));
        cairo_fill_preserve(brush->cr);
    }
    gpss_set_colour(brush->cr, tone_colour(brush, outline->tone, false));
    stroke(brush->cr, LINE_WIDTH, outline->stroke == GPSS_STROKE_DASHED);
}

static double distance(GpssXY a, GpssXY b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

static GpssXY towards(GpssXY from, GpssXY to, double length)
{
    double part = length / distance(from, to);
    return (GpssXY){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

/* Round corners show which way the traffic turns where two arrows share a stretch. */
static void trace_shaft(cairo_t *cr, const GpssArrow *arrow, GpssXY end)
{
    const GpssXY *points = arrow->points;
    cairo_move_to(cr, points[0].x, points[0].y);
    for (int i = 1; i + 1 < arrow->n_points; i++) {
        GpssXY at = points[i];
        double room = MIN(distance(points[i - 1], at), distance(at, points[i + 1])) / 2;
        GpssXY in = towards(at, points[i - 1], MIN(CORNER_RADIUS, room));
        GpssXY out = towards(at, points[i + 1], MIN(CORNER_RADIUS, room));
        cairo_line_to(cr, in.x, in.y);
        cairo_curve_to(cr, (in.x + at.x) / 2, (in.y + at.y) / 2, (out.x + at.x) / 2,
                       (out.y + at.y) / 2, out.x, out.y);
    }
    cairo_line_to(cr, end.x, end.y);
}

static void paint_arrow(const Brush *brush, const GpssArrow *arrow, double traffic)
{
    cairo_t *cr = brush->cr;
    const GpssPalette *palette = brush->palette;
    double width = LINE_WIDTH + (traffic > 0 ? 2.2 * MIN(traffic, 1) : 0);
    gpss_set_colour(cr,
                    gpss_colour_mix(palette->muted, palette->background, traffic == 0 ? 0.55 : 0));
    GpssXY tip = arrow->points[arrow->n_points - 1], last = arrow->points[arrow->n_points - 2];
    double head = 6 + width;
    trace_shaft(cr, arrow, arrow->headless ? tip : towards(tip, last, head - 1));
    stroke(cr, width, arrow->dashed);
    if (arrow->headless)
        return;
    GpssXY base = towards(tip, last, head);
    GpssXY across = {0.46 * (base.y - tip.y), 0.46 * (tip.x - base.x)};
    cairo_move_to(cr, tip.x, tip.y);
    cairo_line_to(cr, base.x + across.x, base.y + across.y);
    cairo_line_to(cr, base.x - across.x, base.y - across.y);
    cairo_fill(cr);
}

static void paint_text(const Brush *brush, const GpssText *text)
{
    bool comment = text->face == GPSS_FACE_COMMENT;
    gpss_set_colour(brush->cr, comment ? brush->palette->muted : brush->palette->ink);
    double anchor = comment ? 0 : 0.5;
    gpss_text_draw(brush->cr, gpss_face_get_font(text->face), text->text,
                   text->box.x + anchor * text->box.width, text->box.y + text->box.height / 2,
                   anchor, 0.5);
}

/* What a run adds is not known when room is kept for it, so it shrinks if it must. */
static void write_within(const Brush *brush, const char *text, GpssFace face, GpssRect box,
                         double anchor)
{
    GpssFont font = *gpss_face_get_font(face);
    font.size = MIN(10.5, font.size * box.width / MAX(1, gpss_text_width(text, face)));
    gpss_text_draw(brush->cr, &font, text, box.x + anchor * box.width, box.y + box.height / 2,
                   anchor, 0.5);
}

static void fill_capsule(const Brush *brush, GpssRect box, GpssColour colour)
{
    gpss_set_colour(brush->cr, colour);
    gpss_rounded_rectangle(brush->cr, box.x, box.y, box.width, box.height, box.height / 2);
    cairo_fill(brush->cr);
}

static void paint_counts(const Brush *brush, const GpssNode *node, GpssBlockInfo counts)
{
    gpss_set_colour(brush->cr, brush->palette->muted);
    write_within(brush, gpss_number_count(counts.entries).text, GPSS_FACE_CAPTION,
                 node->entries_box, 0);
    if (counts.current == 0)
        return;
    GpssNumberText current = gpss_number_count(counts.current);
    GpssRect badge = node->current_box;
    badge.width = MIN(badge.width, gpss_text_width(current.text, GPSS_FACE_NAME) + 9);
    badge.x = gpss_rect_right(node->current_box) - badge.width;
    fill_capsule(brush, badge, brush->palette->accent);
    gpss_set_colour(brush->cr, brush->palette->background);
    write_within(brush, current.text, GPSS_FACE_NAME, gpss_rect_grow(badge, -2), 0.5);
}

static void paint_utilisation(const Brush *brush, const GpssNodeResults *results, GpssRect line,
                              bool centred)
{
    const double bar_width = 44, gap = 5;
    const char *word = _("bottleneck");
    double word_width = MIN(gpss_text_width(word, GPSS_FACE_NAME), line.width - bar_width - gap);
    double width = bar_width + (results->bottleneck ? gap + word_width : 0);
    GpssRect bar = {line.x + (centred ? (line.width - width) / 2 : 0), line.y + 4, bar_width, 6};
    fill_capsule(brush, bar, brush->palette->grid);
    bar.width *= CLAMP(results->utilisation, 0, 1);
    fill_capsule(brush, bar, results->bottleneck ? brush->palette->error : brush->palette->accent);
    if (results->bottleneck)
        write_within(brush, word, GPSS_FACE_NAME,
                     (GpssRect){bar.x + bar_width + gap, line.y, word_width, line.height}, 0);
}

static void paint_results(const Brush *brush, const GpssOverlay *overlay, const GpssNode *node)
{
    GpssNodeResults results = gpss_overlay_describe(overlay, node);
    if (node->entries_box.width > 0)
        paint_counts(brush, node, results.counts);
    if (node->results_box.width <= 0)
        return;
    GpssRect line = node->results_box;
    line.height /= 2;
    double anchor = node->results_centred ? 0.5 : 0;
    gpss_set_colour(brush->cr, results.bottleneck ? brush->palette->error : brush->palette->accent);
    write_within(brush, results.lines[0], GPSS_FACE_CAPTION, line, anchor);
    line.y += line.height;
    write_within(brush, results.lines[1], GPSS_FACE_CAPTION, line, anchor);
    if (results.utilisation >= 0)
        paint_utilisation(brush, &results, line, node->results_centred);
}

static void paint_arrows(const Brush *brush, const GpssDrawing *drawing, const GpssOverlay *overlay)
{
    /* Arrows that nothing took are faint, and must not cover a stretch that others share. */
    for (int faint = 1; faint >= 0; faint--) {
        for (guint i = 0; i < drawing->arrows->len && gpss_progress_check(NULL); i++) {
            const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
            double traffic = overlay ? gpss_overlay_get_traffic(overlay, i) : -1;
            if ((traffic == 0) == faint &&
                gpss_rect_overlaps(gpss_arrow_get_box(arrow), brush->visible))
                paint_arrow(brush, arrow, traffic);
        }
    }
}

static void paint_words(const Brush *brush, const GpssDrawing *drawing, const GpssOverlay *overlay)
{
    for (guint i = 0; i < drawing->texts->len && gpss_progress_check(NULL); i++) {
        const GpssText *text = &g_array_index(drawing->texts, GpssText, i);
        if (gpss_rect_overlaps(text->box, brush->visible))
            paint_text(brush, text);
    }
    for (guint i = 0; overlay && i < drawing->nodes->len && gpss_progress_check(NULL); i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        GpssRect box = gpss_rect_union(node->entries_box, node->current_box);
        if (gpss_rect_overlaps(gpss_rect_union(box, node->results_box), brush->visible))
            paint_results(brush, overlay, node);
    }
}

void gpss_drawing_paint(const GpssDrawing *drawing, const GpssOverlay *overlay, cairo_t *cr,
                        GpssStyle style, bool draft)
{
    double left, top, right, bottom;
    cairo_clip_extents(cr, &left, &top, &right, &bottom);
    Brush brush = {cr, style, gpss_palette_get(style),
                   gpss_rect_grow((GpssRect){left, top, right - left, bottom - top}, 8)};
    cairo_save(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    paint_arrows(&brush, drawing, overlay);
    for (guint i = 0; i < drawing->outlines->len && gpss_progress_check(NULL); i++) {
        const GpssOutline *outline = &g_array_index(drawing->outlines, GpssOutline, i);
        if (gpss_rect_overlaps(outline->box, brush.visible))
            paint_outline(&brush, outline);
    }
    if (!draft)
        paint_words(&brush, drawing, overlay);
    cairo_restore(cr);
}
