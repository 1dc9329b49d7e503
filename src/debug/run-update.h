/* What a worker has to tell since it was last asked. Of the state, only the newest is kept; of the
 * journal, reports and moves, the latest so many. */
#pragma once

#include "replay/recipe.h"
#include "replay/watch-value.h"

enum {
    GPSS_UPDATE_MAX_LINES = 5000,
    GPSS_UPDATE_MAX_REPORTS = 200,
    GPSS_UPDATE_MAX_REPORT_BYTES = 128 << 20,
    GPSS_UPDATE_MAX_MOVES = 64,
};

typedef enum {
    GPSS_PHASE_RUNNING,
    GPSS_PHASE_PAUSED,
    GPSS_PHASE_FINISHED,
    GPSS_PHASE_STOPPED,
    GPSS_PHASE_FAILED,
} GpssPhase;

/* The state of a run at one moment. */
typedef struct {
    GpssPhase phase;
    GpssSnapshot *snapshot;
    GHashTable *readings; /* expression -> GpssWatchValue */
    GpssRecipe *recipe;
    int64_t extent;
    GpssStop *stop;      /* in the phase FAILED */
    char *remark;        /* why it paused, if it was not just asked to; or NULL */
    bool breakpoint_hit; /* by a breakpoint */
} GpssMoment;

void gpss_moment_free(GpssMoment *moment);

/* A copy with its own strings, and without the fix. */
GpssStop *gpss_stop_copy(const GpssStop *stop);
void gpss_stop_free(GpssStop *stop);

typedef enum {
    GPSS_LINE_OUTPUT, /* of the model */
    GPSS_LINE_TYPED,
    GPSS_LINE_NOTE,
    GPSS_LINE_ERROR,
} GpssLineKind;

typedef struct {
    GpssLineKind kind;
    char text[];
} GpssJournalLine;

typedef struct {
    GpssMoment *moment;
    GpssSnapshot *ending; /* if the run came to rest on new ground; or NULL */
    GQueue lines;         /* GpssJournalLine */
    int64_t lines_lost;   /* before those */
    GPtrArray *reports;   /* GpssSnapshot */
    GArray *moves;        /* GpssMove */
} GpssRunUpdate;

GpssRunUpdate *gpss_run_update_new(void);
void gpss_run_update_free(GpssRunUpdate *update);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRunUpdate, gpss_run_update_free)

void gpss_run_update_add_line(GpssRunUpdate *update, GpssLineKind kind, const char *text);
void gpss_run_update_add_move(GpssRunUpdate *update, const GpssMove *move);

/* Appends a reference, and drops the oldest reports that no longer fit. */
void gpss_reports_add(GPtrArray *reports, GpssSnapshot *report);

/* Moves all of `later` into `update`, and frees it. */
void gpss_run_update_absorb(GpssRunUpdate *update, GpssRunUpdate *later);
