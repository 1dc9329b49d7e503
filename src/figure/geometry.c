#include "figure/geometry.h"

#include <glib.h>

GpssRect gpss_rect_union(GpssRect a, GpssRect b)
{
    if (a.width <= 0 || b.width <= 0)
        return a.width > 0 ? a : b;
    double x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (GpssRect){x, y, MAX(gpss_rect_right(a), gpss_rect_right(b)) - x,
                      MAX(gpss_rect_bottom(a), gpss_rect_bottom(b)) - y};
}

GpssRect gpss_rect_grow(GpssRect box, double margin)
{
    return (GpssRect){box.x - margin, box.y - margin, box.width + 2 * margin,
                      box.height + 2 * margin};
}

bool gpss_rect_overlaps(GpssRect a, GpssRect b)
{
    return a.width > 0 && b.width > 0 && a.x < gpss_rect_right(b) && b.x < gpss_rect_right(a) &&
           a.y < gpss_rect_bottom(b) && b.y < gpss_rect_bottom(a);
}

bool gpss_rect_contains(GpssRect box, GpssXY point)
{
    return box.width > 0 && point.x >= box.x && point.x <= gpss_rect_right(box) &&
           point.y >= box.y && point.y <= gpss_rect_bottom(box);
}
