#include "figure/diagram/navigation.h"

#include <math.h>

int32_t gpss_drawing_follow_connector(const GpssDrawing *drawing, const GpssNode *connector)
{
    bool arrives = false;
    int32_t origin = connector->block;
    for (guint i = 0; i < drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        if (arrow->target != connector->block)
            continue;
        if (arrow->from == 0)
            arrives = gpss_rect_contains(gpss_rect_grow(connector->box, 1), arrow->points[0]);
        else if (arrow->to == 0)
            origin = arrow->from;
    }
    return arrives ? origin : connector->block;
}

int32_t gpss_drawing_find_neighbour(const GpssDrawing *drawing, int32_t number, GpssXY direction)
{
    const GpssNode *from = gpss_drawing_find(drawing, number);
    if (!from)
        return 1;
    int32_t best = number;
    double least = INFINITY;
    for (guint i = 0; i < drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        GpssXY a = gpss_rect_middle(from->body), b = gpss_rect_middle(node->body);
        double ahead = (b.x - a.x) * direction.x + (b.y - a.y) * direction.y;
        double aside = fabs((b.x - a.x) * direction.y + (b.y - a.y) * direction.x);
        /* Straying sideways costs more than going far. */
        double cost = ahead + (direction.x != 0 ? 2 : 20) * aside;
        if (node->number > 0 && ahead > 24 && cost < least) {
            least = cost;
            best = node->number;
        }
    }
    return best;
}

int32_t gpss_drawing_find_last(const GpssDrawing *drawing)
{
    int32_t last = 0;
    for (guint i = 0; i < drawing->nodes->len; i++)
        last = MAX(last, g_array_index(drawing->nodes, GpssNode, i).number);
    return last;
}

static double measure_distance(GpssRect box, GpssXY point)
{
    return hypot(point.x - CLAMP(point.x, box.x, gpss_rect_right(box)),
                 point.y - CLAMP(point.y, box.y, gpss_rect_bottom(box)));
}

const GpssNode *gpss_drawing_find_nearest(const GpssDrawing *drawing, GpssXY point, double reach)
{
    const GpssNode *nearest = NULL;
    for (guint i = 0; i < drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        if (node->number > 0 && measure_distance(node->box, point) < reach) {
            nearest = node;
            reach = measure_distance(node->box, point);
        }
    }
    return nearest;
}

const GpssArrow *gpss_drawing_pick_arrow(const GpssDrawing *drawing, GpssXY point, double reach)
{
    const GpssArrow *nearest = NULL;
    for (guint i = 0; i < drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        for (int k = 1; k < arrow->n_points; k++) {
            GpssXY a = arrow->points[k - 1], b = arrow->points[k];
            double distance = measure_distance(
                (GpssRect){MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)}, point);
            if (distance < reach) {
                nearest = arrow;
                reach = distance;
            }
        }
    }
    return nearest;
}
