/* A task says "10 to 30 minutes"; GPSS wants the mean and half the width, 20,10. */
#pragma once

#include <glib.h>

typedef struct {
    int column, length; /* of the range in its line, in characters; columns count from 1 */
    char *operands;     /* what to write in its place */
} GpssRange;

/* The range that stands for the time of a GENERATE or ADVANCE line, written as 10…30, 10..30,
 * 10-30 or 20±10; or NULL. */
GpssRange *gpss_range_find(const char *line);
void gpss_range_free(GpssRange *range);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRange, gpss_range_free)
