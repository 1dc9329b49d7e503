/* Who was in which element of a Q-scheme during a stretch of a run, found by making the run again.
 * Where CLEAR parts a run, it is of the last part. Immutable. */
#pragma once

#include "figure/diagram/scheme.h"
#include "replay/recipe.h"

enum {
    GPSS_STAYS_LENGTH = 60000, /* a stretch ends once this many have ended in it */
    GPSS_STAY_ROUTE = 4,
};

typedef enum {
    GPSS_STAY_CUSTOMER,
    GPSS_STAY_REFUSED,  /* by a valve; it takes no time */
    GPSS_STAY_OFF_DUTY, /* channels held by a segment that the scheme leaves out, such as a shift */
    GPSS_STAY_OUTAGE,   /* of all its channels */
} GpssStayKind;

/* Elements go by their numbers in the drawing. */
typedef struct {
    double start, end; /* the end is INFINITY if it lies past the stretch */
    int64_t position;  /* of the run, at its start */
    int32_t element, units;
    int32_t
        route[GPSS_STAY_ROUTE]; /* those that it came through at that instant, last first; then 0 */
    bool goes_on;               /* at the same instant, as a stay whose route includes this one */
    GpssStayKind kind;
} GpssElementStay;

typedef struct {
    GArray *list; /* GpssElementStay, by start */
    double start, end;
    bool is_last; /* the run ends with it */
} GpssStays;

/* The stretch that begins at that time. It writes no file. */
GpssStays *gpss_stays_record(GpssRecipe *recipe, const GpssScheme *scheme, double from,
                             GCancellable *cancellable, GError **error);
void gpss_stays_free(GpssStays *stays);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStays, gpss_stays_free)

static inline const GpssElementStay *gpss_stays_get(const GpssStays *stays, guint index)
{
    return &g_array_index(stays->list, GpssElementStay, index);
}

bool gpss_stays_cover(const GpssStays *stays, double time);
/* How many have begun by that time. */
guint gpss_stays_count_begun(const GpssStays *stays, double time);
