#include "geometry.h"

#include <math.h>

/* Things may touch, as a flag touches its body. */
#define SLACK 0.4

typedef struct {
    GpssRect box;
    const char *name;
} Label;

static GArray *list_labels(const GpssDrawing *drawing)
{
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(Label));
    for (guint i = 0; i < drawing->texts->len; i++) {
        const GpssText *text = &g_array_index(drawing->texts, GpssText, i);
        g_array_append_vals(labels, &(Label){gpss_rect_grow(text->box, -SLACK), text->text}, 1);
    }
    for (guint i = 0; i < drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        Label rooms[] = {{gpss_rect_grow(node->entries_box, -SLACK), "the entry count"},
                         {gpss_rect_grow(node->current_box, -SLACK), "the current count"},
                         {gpss_rect_grow(node->results_box, -SLACK), "the results"}};
        for (gsize k = 0; k < G_N_ELEMENTS(rooms); k++)
            g_array_append_vals(labels, &rooms[k], rooms[k].box.width > 0);
    }
    return labels;
}

static GpssXY between(GpssXY a, GpssXY b, double part)
{
    return (GpssXY){a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part};
}

/* Narrows [*from, *to] to the part of a line that lies between two bounds. */
static void clip(double start, double end, double low, double high, double *from, double *to)
{
    if (start == end) {
        *to = start > low && start < high ? *to : -1;
        return;
    }
    double a = (low - start) / (end - start), b = (high - start) / (end - start);
    *from = MAX(*from, MIN(a, b));
    *to = MIN(*to, MAX(a, b));
}

static bool line_meets_box(GpssXY a, GpssXY b, GpssRect box)
{
    double from = 0, to = 1;
    clip(a.x, b.x, box.x, gpss_rect_right(box), &from, &to);
    clip(a.y, b.y, box.y, gpss_rect_bottom(box), &from, &to);
    return from < to;
}

static bool outline_meets_box(const GpssOutline *outline, cairo_t *cr, GpssRect box)
{
    cairo_new_path(cr);
    gpss_outline_trace(outline, cr);
    cairo_path_t *path = cairo_copy_path_flat(cr);
    GpssXY first = {0}, last = {0};
    bool meets = false;
    for (const cairo_path_data_t *at = path->data; at < path->data + path->num_data;
         at += at->header.length) {
        bool closes = at->header.type == CAIRO_PATH_CLOSE_PATH;
        GpssXY next = closes ? first : (GpssXY){at[1].point.x, at[1].point.y};
        if (at->header.type == CAIRO_PATH_MOVE_TO)
            first = next;
        else
            meets |= line_meets_box(last, next, box);
        last = next;
    }
    cairo_path_destroy(path);
    return meets;
}

static bool line_enters_outline(GpssXY a, GpssXY b, const GpssOutline *outline, cairo_t *cr)
{
    cairo_new_path(cr);
    gpss_outline_trace(outline, cr);
    int n_samples = (int)(hypot(b.x - a.x, b.y - a.y) / 2);
    for (int i = 1; i < n_samples; i++) {
        GpssXY at = between(a, b, (double)i / n_samples);
        if (gpss_rect_contains(outline->box, at) &&
            ((outline->stroke == GPSS_STROKE_FILLED && cairo_in_fill(cr, at.x, at.y)) ||
             cairo_in_stroke(cr, at.x, at.y)))
            return true;
    }
    return false;
}

static char *flaw_at(GpssXY at, const char *what, const char *which)
{
    return g_strdup_printf("at (%.0f, %.0f): %s “%s”", at.x, at.y, what, which);
}

static bool is_framed(const GpssDrawing *drawing, GpssRect box)
{
    return box.x >= 0 && box.y >= 0 && gpss_rect_right(box) <= drawing->width &&
           gpss_rect_bottom(box) <= drawing->height;
}

static char *check_label(const GpssDrawing *drawing, const GArray *labels, guint index, cairo_t *cr)
{
    const Label *label = &g_array_index(labels, Label, index);
    GpssXY at = {label->box.x, label->box.y};
    if (!is_framed(drawing, label->box))
        return flaw_at(at, "the frame cuts", label->name);
    for (guint i = 0; i < index; i++) {
        if (gpss_rect_overlaps(label->box, g_array_index(labels, Label, i).box))
            return flaw_at(at, "another text overlaps", label->name);
    }
    for (guint i = 0; i < drawing->outlines->len; i++) {
        const GpssOutline *outline = &g_array_index(drawing->outlines, GpssOutline, i);
        if (gpss_rect_overlaps(gpss_rect_grow(outline->box, 1), label->box) &&
            outline_meets_box(outline, cr, label->box))
            return flaw_at(at, "an outline runs through", label->name);
    }
    return NULL;
}

static char *check_node(const GpssDrawing *drawing, guint index)
{
    GpssRect box = g_array_index(drawing->nodes, GpssNode, index).box;
    if (!is_framed(drawing, box))
        return flaw_at((GpssXY){box.x, box.y}, "the frame cuts", "a symbol");
    for (guint i = 0; i < index; i++) {
        if (gpss_rect_overlaps(box, g_array_index(drawing->nodes, GpssNode, i).box))
            return flaw_at((GpssXY){box.x, box.y}, "another symbol overlaps", "a symbol");
    }
    return NULL;
}

/* Strictly: one that ends on the other joins it. */
static bool lines_cross(GpssXY a, GpssXY b, GpssXY c, GpssXY d)
{
    return a.y == b.y && c.x == d.x && c.x > MIN(a.x, b.x) && c.x < MAX(a.x, b.x) &&
           a.y > MIN(c.y, d.y) && a.y < MAX(c.y, d.y);
}

static bool crosses_an_arrow(const GpssDrawing *drawing, GpssXY a, GpssXY b)
{
    for (guint i = 0; i < drawing->arrows->len; i++) {
        const GpssArrow *other = &g_array_index(drawing->arrows, GpssArrow, i);
        for (int k = 1; k < other->n_points; k++) {
            if (lines_cross(a, b, other->points[k - 1], other->points[k]))
                return true;
        }
    }
    return false;
}

static char *check_line(const GpssDrawing *drawing, const GArray *labels, GpssXY a, GpssXY b,
                        cairo_t *cr)
{
    if ((a.x == b.x) == (a.y == b.y))
        return flaw_at(a, "neither level nor upright is", "an arrow");
    if (!is_framed(drawing, (GpssRect){b.x, b.y}))
        return flaw_at(b, "the frame cuts", "an arrow");
    for (guint i = 0; i < labels->len; i++) {
        if (line_meets_box(a, b, g_array_index(labels, Label, i).box))
            return flaw_at(a, "an arrow runs through", g_array_index(labels, Label, i).name);
    }
    for (guint i = 0; i < drawing->outlines->len; i++) {
        const GpssOutline *outline = &g_array_index(drawing->outlines, GpssOutline, i);
        if (line_meets_box(a, b, gpss_rect_grow(outline->box, 1)) &&
            line_enters_outline(a, b, outline, cr))
            return flaw_at(a, "an arrow runs through", "a symbol");
    }
    return NULL;
}

static bool share_a_stretch(const GpssXY a[2], const GpssXY b[2])
{
    double across = MIN(MAX(a[0].x, a[1].x), MAX(b[0].x, b[1].x)) -
                    MAX(MIN(a[0].x, a[1].x), MIN(b[0].x, b[1].x));
    double down = MIN(MAX(a[0].y, a[1].y), MAX(b[0].y, b[1].y)) -
                  MAX(MIN(a[0].y, a[1].y), MIN(b[0].y, b[1].y));
    return MIN(across, down) > -1 && MAX(across, down) > 1;
}

/* Arrows may run together only from one start or to one end; any others could not be told apart. */
static bool merges_with_a_stranger(const GpssDrawing *drawing, const GpssArrow *arrow,
                                   const GpssXY line[2])
{
    for (guint i = 0; arrow->from && arrow->to && i < drawing->arrows->len; i++) {
        const GpssArrow *other = &g_array_index(drawing->arrows, GpssArrow, i);
        if (!other->from || !other->to || other->from == arrow->from || other->to == arrow->to)
            continue;
        for (int k = 1; k < other->n_points; k++) {
            if (share_a_stretch(line, &other->points[k - 1]))
                return true;
        }
    }
    return false;
}

char *find_flaw(const GpssDrawing *drawing, bool may_cross)
{
    g_autoptr(GArray) labels = list_labels(drawing);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create(surface);
    cairo_set_line_width(cr, 1);
    char *flaw = NULL;
    for (guint i = 0; !flaw && i < labels->len; i++)
        flaw = check_label(drawing, labels, i, cr);
    for (guint i = 0; !flaw && i < drawing->nodes->len; i++)
        flaw = check_node(drawing, i);
    for (guint i = 0; !flaw && i < drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        for (int k = 1; !flaw && k < arrow->n_points; k++) {
            GpssXY a = arrow->points[k - 1], b = arrow->points[k];
            flaw = check_line(drawing, labels, a, b, cr);
            if (!flaw && !may_cross && crosses_an_arrow(drawing, a, b))
                flaw = flaw_at(a, "another arrow crosses", "an arrow");
            if (!flaw && merges_with_a_stranger(drawing, arrow, &arrow->points[k - 1]))
                flaw = flaw_at(a, "another arrow runs along", "an arrow");
        }
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return flaw;
}
