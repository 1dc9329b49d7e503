/* A sheet fitted to the width of a page. */
#pragma once

#include "export/typography.h"

enum {
    GPSS_GRID_MAX_ROWS = 2000
};

typedef struct {
    char *text; /* may have several lines */
    GpssTextRole role;
} GpssGridCell;

/* Row 0 holds the headings. */
typedef struct {
    guint n_rows, n_columns;
    double *widths; /* they add up to GPSS_TEXT_WIDTH */
    GpssGridCell *cells;
    bool is_short; /* better moved to the next page than broken */
} GpssGrid;

/* An array of GpssGrid. A sheet that is too wide gets smaller type, or is turned on its side, or
 * else is cut into several grids that each repeat its first column. */
GPtrArray *gpss_sheet_to_grids(const GpssSheet *sheet);

static inline const GpssGridCell *gpss_grid_get_cell(const GpssGrid *grid, guint row, guint column)
{
    return &grid->cells[(gsize)row * grid->n_columns + column];
}

/* A column's heading with its caption, and `between` them. */
char *gpss_column_dup_title(const GpssColumn *column, const char *between);

/* What to say under a sheet with more than GPSS_GRID_MAX_ROWS rows; NULL for any other. */
char *gpss_sheet_dup_overflow_note(const GpssSheet *sheet);
