#include "figure/diagram/drawing.h"

#include "base/lists.h"

#include <math.h>

/* Not quite empty, so that it counts in a union. */
static GpssRect speck(double x, double y)
{
    return (GpssRect){x, y, 1e-6, 0};
}

static void clear_node(gpointer node)
{
    g_free(((GpssNode *)node)->entity);
    g_clear_pointer(&((GpssNode *)node)->later_tests, g_array_unref);
}

static void clear_text(gpointer text)
{
    g_free(((GpssText *)text)->text);
}

GpssDrawing *gpss_drawing_new(void)
{
    GpssDrawing *drawing = g_atomic_rc_box_new0(GpssDrawing);
    drawing->nodes = gpss_array_new(sizeof(GpssNode), clear_node);
    drawing->outlines = g_array_new(FALSE, FALSE, sizeof(GpssOutline));
    drawing->texts = gpss_array_new(sizeof(GpssText), clear_text);
    drawing->arrows = g_array_new(FALSE, FALSE, sizeof(GpssArrow));
    return drawing;
}

GpssDrawing *gpss_drawing_ref(GpssDrawing *drawing)
{
    return g_atomic_rc_box_acquire(drawing);
}

static void clear_drawing(gpointer data)
{
    GpssDrawing *drawing = data;
    g_array_unref(drawing->nodes);
    g_array_unref(drawing->outlines);
    g_array_unref(drawing->texts);
    g_array_unref(drawing->arrows);
}

void gpss_drawing_unref(GpssDrawing *drawing)
{
    g_atomic_rc_box_release_full(drawing, clear_drawing);
}

const GpssNode *gpss_drawing_find(const GpssDrawing *drawing, int32_t number)
{
    for (guint i = 0; number > 0 && i < drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        if (node->number == number)
            return node;
    }
    return NULL;
}

const GpssNode *gpss_drawing_pick(const GpssDrawing *drawing, GpssXY point)
{
    for (guint i = 0; i < drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        if (gpss_rect_contains(gpss_rect_grow(node->box, 3), point))
            return node;
    }
    return NULL;
}

GpssRect gpss_arrow_get_box(const GpssArrow *arrow)
{
    GpssRect box = {0};
    for (int i = 0; i < arrow->n_points; i++)
        box = gpss_rect_union(box, speck(arrow->points[i].x, arrow->points[i].y));
    return box;
}

void gpss_outline_trace(const GpssOutline *outline, cairo_t *cr)
{
    cairo_new_sub_path(cr);
    for (const GpssPathStep *step = outline->steps; step < outline->steps + outline->n_steps;
         step++) {
        if (step->rx <= 0) {
            cairo_line_to(cr, step->at.x, step->at.y);
            continue;
        }
        cairo_save(cr);
        cairo_translate(cr, step->at.x, step->at.y);
        cairo_scale(cr, step->rx, step->ry);
        (step->to < step->from ? cairo_arc_negative : cairo_arc)(
            cr, 0, 0, 1, step->from * G_PI / 180, step->to * G_PI / 180);
        cairo_restore(cr);
    }
    if (outline->stroke == GPSS_STROKE_FILLED)
        cairo_close_path(cr);
}

GpssNode *gpss_drawing_add_node(GpssDrawing *drawing, int32_t number, int32_t block)
{
    GpssNode node = {.number = number, .block = block};
    g_array_append_val(drawing->nodes, node);
    return &g_array_index(drawing->nodes, GpssNode, drawing->nodes->len - 1);
}

/* Arcs begin and end on quarters of a turn, which are also their outermost points. */
static GpssRect measure_step(const GpssPathStep *step)
{
    static const GpssXY quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    GpssRect box = {0};
    int last = (int)MAX(step->from, step->to) / 90;
    for (int quarter = (int)MIN(step->from, step->to) / 90; quarter <= last; quarter++) {
        GpssXY unit = quarters[quarter % 4];
        box = gpss_rect_union(
            box, speck(step->at.x + unit.x * step->rx, step->at.y + unit.y * step->ry));
    }
    return box;
}

void gpss_drawing_add_outline(GpssDrawing *drawing, GpssTone tone, GpssStroke stroke,
                              const GpssPathStep *steps, int n_steps)
{
    g_assert(n_steps <= GPSS_OUTLINE_MAX_STEPS && drawing->nodes->len > 0);
    GpssOutline outline = {
        .tone = tone, .stroke = stroke, .node = drawing->nodes->len - 1, .n_steps = n_steps};
    for (int i = 0; i < n_steps; i++) {
        outline.steps[i] = steps[i];
        outline.box = gpss_rect_union(outline.box, measure_step(&steps[i]));
    }
    g_array_append_val(drawing->outlines, outline);
    GpssNode *node = &g_array_index(drawing->nodes, GpssNode, outline.node);
    node->box = gpss_rect_union(node->box, outline.box);
}

void gpss_drawing_add_box(GpssDrawing *drawing, GpssTone tone, GpssRect box, double radius)
{
    GpssRect in = gpss_rect_grow(box, -radius);
    double right = gpss_rect_right(in), bottom = gpss_rect_bottom(in), r = radius;
    GPSS_OUTLINE(drawing, tone, GPSS_STROKE_FILLED, gpss_arc(right, bottom, r, r, 0, 90),
                 gpss_arc(in.x, bottom, r, r, 90, 180), gpss_arc(in.x, in.y, r, r, 180, 270),
                 gpss_arc(right, in.y, r, r, 270, 360));
}

GpssRect gpss_drawing_add_phrase(GpssDrawing *drawing, const GpssPhrase *phrase, double x,
                                 double top, double align)
{
    for (int i = 0; i < phrase->n_lines; i++) {
        const GpssPhraseLine *line = &phrase->lines[i];
        GString *words = g_string_new_len(line->start, line->length);
        for (char *at = words->str; *at; at++)
            *at = (char)MAX((guchar)*at, ' ');
        if (phrase->shortened && i == phrase->n_lines - 1)
            g_string_append(words, "…");
        GpssText text = {
            {x - align * line->width, top + i * GPSS_LINE_HEIGHT, line->width, GPSS_LINE_HEIGHT},
            phrase->face,
            g_string_free(words, FALSE),
        };
        g_array_append_val(drawing->texts, text);
    }
    return (GpssRect){x - align * phrase->width, top, phrase->width, phrase->height};
}

void gpss_drawing_add_arrow(GpssDrawing *drawing, GpssArrow arrow)
{
    GpssXY *points = arrow.points;
    int kept = 1;
    for (int i = 1; i < arrow.n_points; i++) {
        GpssXY next = points[i], last = points[kept - 1];
        if (next.x == last.x && next.y == last.y)
            continue;
        if (kept > 1 && (points[kept - 2].x == next.x || points[kept - 2].y == next.y))
            kept--;
        points[kept++] = next;
    }
    arrow.n_points = kept;
    g_array_append_val(drawing->arrows, arrow);
}

double gpss_connector_width(const char *text)
{
    double width = gpss_text_width(text, GPSS_FACE_CAPTION);
    return width < 13 ? GPSS_CONNECTOR_HEIGHT : 2 * ceil(width / 2) + 14;
}

GpssRect gpss_drawing_add_connector(GpssDrawing *drawing, const char *text, int32_t block,
                                    GpssXY at, double align)
{
    double width = gpss_connector_width(text), radius = GPSS_CONNECTOR_HEIGHT / 2.0;
    GpssRect box = {at.x - align * width, at.y - radius, width, GPSS_CONNECTOR_HEIGHT};
    gpss_drawing_add_node(drawing, 0, block)->body = box;
    gpss_drawing_add_box(drawing, GPSS_TONE_CONNECTOR, box, radius);
    GpssPhrase phrase = gpss_phrase(text, GPSS_FACE_CAPTION, INFINITY);
    gpss_drawing_add_phrase(drawing, &phrase, box.x + width / 2, at.y - phrase.height / 2, 0.5);
    return box;
}
