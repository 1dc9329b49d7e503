/* Measures, copies and moves what a drawing holds. */
#include "figure/diagram/drawing.h"

#include "base/lists.h"

#include <math.h>

static GpssRect measure_node(const GpssNode *node)
{
    return gpss_rect_union(gpss_rect_union(node->box, node->results_box),
                           gpss_rect_union(node->entries_box, node->current_box));
}

GpssRect gpss_drawing_measure(const GpssDrawing *drawing)
{
    GpssRect box = {0};
    for (guint i = 0; i < drawing->nodes->len; i++)
        box = gpss_rect_union(box, measure_node(&g_array_index(drawing->nodes, GpssNode, i)));
    for (guint i = 0; i < drawing->texts->len; i++)
        box = gpss_rect_union(box, g_array_index(drawing->texts, GpssText, i).box);
    for (guint i = 0; i < drawing->arrows->len; i++)
        box =
            gpss_rect_union(box, gpss_arrow_get_box(&g_array_index(drawing->arrows, GpssArrow, i)));
    return box;
}

static void move_point(GpssXY *point, GpssXY shift)
{
    point->x += shift.x;
    point->y += shift.y;
}

static void move_box(GpssRect *box, GpssXY shift)
{
    box->x += shift.x;
    box->y += shift.y;
}

static void move_node(GpssNode *node, GpssXY shift)
{
    move_box(&node->box, shift);
    move_box(&node->body, shift);
    move_box(&node->entries_box, shift);
    move_box(&node->current_box, shift);
    move_box(&node->results_box, shift);
}

static void move_outline(GpssOutline *outline, GpssXY shift)
{
    move_box(&outline->box, shift);
    for (int i = 0; i < outline->n_steps; i++)
        move_point(&outline->steps[i].at, shift);
}

static void move_arrow(GpssArrow *arrow, GpssXY shift)
{
    for (int i = 0; i < arrow->n_points; i++)
        move_point(&arrow->points[i], shift);
}

static bool lies_between(GpssRect box, double left, double right)
{
    return box.x >= left && gpss_rect_right(box) <= right;
}

static void insert_nodes(GpssDrawing *drawing, const GpssDrawing *part, double left, double right,
                         GpssXY shift)
{
    guint next_outline = 0;
    for (guint i = 0; i < part->nodes->len; i++) {
        GpssNode node = g_array_index(part->nodes, GpssNode, i);
        bool wanted = lies_between(node.box, left, right);
        for (; next_outline < part->outlines->len; next_outline++) {
            GpssOutline outline = g_array_index(part->outlines, GpssOutline, next_outline);
            if (outline.node != i)
                break;
            outline.node = drawing->nodes->len;
            move_outline(&outline, shift);
            g_array_append_vals(drawing->outlines, &outline, wanted);
        }
        if (wanted) {
            node.entity = g_strdup(node.entity);
            node.later_tests = node.later_tests ? g_array_ref(node.later_tests) : NULL;
            move_node(&node, shift);
            g_array_append_val(drawing->nodes, node);
        }
    }
}

void gpss_drawing_insert(GpssDrawing *drawing, const GpssDrawing *part, double left, double right,
                         GpssXY shift)
{
    insert_nodes(drawing, part, left, right, shift);
    for (guint i = 0; i < part->texts->len; i++) {
        GpssText text = g_array_index(part->texts, GpssText, i);
        if (lies_between(text.box, left, right)) {
            text.text = g_strdup(text.text);
            move_box(&text.box, shift);
            g_array_append_val(drawing->texts, text);
        }
    }
    for (guint i = 0; i < part->arrows->len; i++) {
        GpssArrow arrow = g_array_index(part->arrows, GpssArrow, i);
        if (lies_between(gpss_arrow_get_box(&arrow), left, right)) {
            move_arrow(&arrow, shift);
            g_array_append_val(drawing->arrows, arrow);
        }
    }
}

/* Arrows of a Q-scheme leave and arrive level. `step` is 1 for the start, and -1 for the end. */
static void drag_end(GpssArrow *arrow, int step, GpssXY shift)
{
    const double lead = 12;
    if (arrow->n_points == 2) {
        GpssXY start = arrow->points[0], end = arrow->points[1];
        double middle = round((start.x + end.x) / 2);
        arrow->n_points = 4;
        arrow->points[1] = arrow->points[2] = (GpssXY){middle, start.y};
        arrow->points[3] = end;
    }
    GpssXY *tip = &arrow->points[step > 0 ? 0 : arrow->n_points - 1], *corner = tip + step,
           *next = corner + step;
    move_point(tip, shift);
    corner->y = tip->y;
    if (arrow->n_points > 3 && step * (corner->x - tip->x) < lead)
        corner->x = next->x = tip->x + step * lead;
}

void gpss_drawing_drag(GpssDrawing *drawing, int32_t number, GpssRect extent, GpssXY shift)
{
    GpssNode *node = (GpssNode *)gpss_drawing_find(drawing, number);
    if (!node)
        return;
    move_box(&extent, gpss_rect_middle(node->body));
    for (guint i = 0; i < drawing->texts->len; i++) {
        GpssRect *box = &g_array_index(drawing->texts, GpssText, i).box;
        if (gpss_rect_contains(extent, gpss_rect_middle(*box)))
            move_box(box, shift);
    }
    for (guint i = 0; i < drawing->outlines->len; i++) {
        GpssOutline *outline = &g_array_index(drawing->outlines, GpssOutline, i);
        if (&g_array_index(drawing->nodes, GpssNode, outline->node) == node)
            move_outline(outline, shift);
    }
    for (guint i = 0; i < drawing->arrows->len; i++) {
        GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        bool is_loss = arrow->n_points == 2 && arrow->points[0].x == arrow->points[1].x;
        if (arrow->from == number && is_loss)
            move_arrow(arrow, shift);
        else if (arrow->from == number)
            drag_end(arrow, 1, shift);
        if (arrow->to == number)
            drag_end(arrow, -1, shift);
    }
    move_node(node, shift);
}

typedef struct {
    double top, bottom;
    double lift; /* by how much it moves up */
} Strip;

static void add_strip(GArray *strips, GpssRect box)
{
    if (box.width > 0)
        g_array_append_vals(strips, &(Strip){box.y, gpss_rect_bottom(box)}, 1);
}

static int compare_strips(gconstpointer first, gconstpointer second)
{
    return gpss_compare_doubles(&((const Strip *)first)->top, &((const Strip *)second)->top);
}

/* Those that hold something, from the top down. They may overlap. */
static GArray *list_strips(const GpssDrawing *drawing)
{
    GArray *strips = g_array_new(FALSE, FALSE, sizeof(Strip));
    for (guint i = 0; i < drawing->nodes->len; i++)
        add_strip(strips, measure_node(&g_array_index(drawing->nodes, GpssNode, i)));
    for (guint i = 0; i < drawing->texts->len; i++)
        add_strip(strips, g_array_index(drawing->texts, GpssText, i).box);
    for (guint i = 0; i < drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        for (int k = 0; k < arrow->n_points; k++)
            add_strip(strips, (GpssRect){0, arrow->points[k].y, 1, 0});
    }
    g_array_sort(strips, compare_strips);
    return strips;
}

static GpssXY find_lift(const GArray *strips, double y)
{
    guint low = 0, high = strips->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(g_array_index(strips, Strip, middle).top <= y ? &low : &high) = middle;
    }
    return (GpssXY){0, -g_array_index(strips, Strip, low).lift};
}

void gpss_drawing_close_gaps(GpssDrawing *drawing, double height)
{
    g_autoptr(GArray) strips = list_strips(drawing);
    for (guint i = 1; i < strips->len; i++) {
        Strip *strip = &g_array_index(strips, Strip, i);
        strip->lift = strip[-1].lift + MAX(0, floor(strip->top - strip[-1].bottom - height));
        strip->bottom = MAX(strip->bottom, strip[-1].bottom);
    }
    for (guint i = 0; i < drawing->nodes->len; i++) {
        GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        move_node(node, find_lift(strips, node->box.y));
    }
    for (guint i = 0; i < drawing->outlines->len; i++) {
        GpssOutline *outline = &g_array_index(drawing->outlines, GpssOutline, i);
        move_outline(outline, find_lift(strips, gpss_rect_middle(outline->box).y));
    }
    for (guint i = 0; i < drawing->texts->len; i++) {
        GpssRect *box = &g_array_index(drawing->texts, GpssText, i).box;
        move_box(box, find_lift(strips, box->y));
    }
    for (guint i = 0; i < drawing->arrows->len; i++) {
        GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        for (int k = 0; k < arrow->n_points; k++)
            move_point(&arrow->points[k], find_lift(strips, arrow->points[k].y));
    }
}

void gpss_drawing_frame(GpssDrawing *drawing, double margin)
{
    GpssRect box = gpss_rect_grow(gpss_drawing_measure(drawing), margin);
    GpssXY shift = {ceil(-box.x), ceil(-box.y)};
    for (guint i = 0; i < drawing->nodes->len; i++)
        move_node(&g_array_index(drawing->nodes, GpssNode, i), shift);
    for (guint i = 0; i < drawing->outlines->len; i++)
        move_outline(&g_array_index(drawing->outlines, GpssOutline, i), shift);
    for (guint i = 0; i < drawing->texts->len; i++)
        move_box(&g_array_index(drawing->texts, GpssText, i).box, shift);
    for (guint i = 0; i < drawing->arrows->len; i++)
        move_arrow(&g_array_index(drawing->arrows, GpssArrow, i), shift);
    drawing->width = ceil(gpss_rect_right(box) + shift.x);
    drawing->height = ceil(gpss_rect_bottom(box) + shift.y);
}
