/* The points that a search has met, and what their runs gave. */
#pragma once

#include "stats/interval.h"
#include "study/search/search.h"

typedef enum {
    GPSS_RUNS_SEARCH,
    GPSS_RUNS_FRESH,
} GpssRunSet;

typedef struct {
    GpssLevels levels;
    double known[GPSS_SEARCH_MAX_RESPONSES];
    GArray *values[2]; /* by GpssRunSet: doubles, the responses of each run */
    bool has_failed;
    guint left_at; /* the depth at which the search last moved on from it */
} GpssSearchPoint;

typedef struct {
    const GpssSearchProblem *problem;
    GPtrArray *list;
    GHashTable *by_levels;
    int64_t n_runs, budget;
    bool is_spent, is_stopped;
} GpssSearchPoints;

void gpss_search_points_init(GpssSearchPoints *points, const GpssSearchProblem *problem);
void gpss_search_points_clear(GpssSearchPoints *points);
GpssSearchPoint *gpss_search_points_get(GpssSearchPoints *points, const GpssLevels *levels);

guint gpss_search_count_runs(const GpssSearchPoints *points, const GpssSearchPoint *point,
                             GpssRunSet set);
/* Brings each up to so many runs. False, with none made, if the budget does not allow it. */
bool gpss_search_top_up(GpssSearchPoints *points, GpssSearchPoint *const *some, guint count,
                        GpssRunSet set, guint n_runs);

/* These are exact for a known response, and have `deviation` as that of the mean. */
GpssEstimate gpss_search_estimate(const GpssSearchPoints *points, const GpssSearchPoint *point,
                                  GpssRunSet set, guint response);
/* Of a - b, over the runs of the search that both have. */
GpssEstimate gpss_search_compare(const GpssSearchPoints *points, const GpssSearchPoint *a,
                                 const GpssSearchPoint *b, guint response);
/* The sum of its excesses over the limits, each with so many standard errors added. */
double gpss_search_sum_excess(const GpssSearchPoints *points, const GpssSearchPoint *point,
                              GpssRunSet set, double errors);
/* Whether the whole interval of each response is within its limit. */
bool gpss_search_is_safe(const GpssSearchPoints *points, const GpssSearchPoint *point,
                         GpssRunSet set);
