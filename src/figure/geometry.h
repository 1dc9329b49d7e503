/* Points and boxes, for charts and diagrams alike. */
#pragma once

#include <stdbool.h>

typedef struct {
    double x, y;
} GpssXY;

/* A box of no width is empty: it touches nothing and adds nothing to a union. */
typedef struct {
    double x, y, width, height;
} GpssRect;

static inline double gpss_rect_right(GpssRect box)
{
    return box.x + box.width;
}

static inline double gpss_rect_bottom(GpssRect box)
{
    return box.y + box.height;
}

static inline GpssXY gpss_rect_middle(GpssRect box)
{
    return (GpssXY){box.x + box.width / 2, box.y + box.height / 2};
}

GpssRect gpss_rect_union(GpssRect a, GpssRect b);
GpssRect gpss_rect_grow(GpssRect box, double margin);
bool gpss_rect_overlaps(GpssRect a, GpssRect b);
bool gpss_rect_contains(GpssRect box, GpssXY point);
