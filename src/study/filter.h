/* Choosing which of a study's points a table lists. */
#pragma once

#include "study/results.h"

enum {
    GPSS_STUDY_LEADERS = 20
};

typedef enum {
    GPSS_POINTS_ALL,
    GPSS_POINTS_LEADING,  /* the first GPSS_STUDY_LEADERS of the ranking */
    GPSS_POINTS_ADMITTED, /* in the order of the ranking */
    GPSS_POINTS_FRONTIER,
    GPSS_N_POINT_SETS
} GpssPointSet;

/* Untranslated. */
extern const char *const gpss_point_set_names[GPSS_N_POINT_SETS];

/* Whether the study has what defines the set. */
bool gpss_study_has_point_set(const GpssStudyResults *results, GpssPointSet set);

/* The guint numbers of the points of that set which meet the conditions in the text, such as
 * "Nurses=3 Cost<8000". A text with no comparison is looked for in the names of models and
 * variants. NULL, with an error, if it cannot be understood. */
GArray *gpss_study_filter_points(const GpssStudyResults *results, GpssPointSet set,
                                 const char *text, GError **error);
