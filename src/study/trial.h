/* One run of a study. */
#pragma once

#include "engine/watch.h"
#include "study/results.h"
#include "study/spread.h"

enum {
    GPSS_STUDY_MAX_COMPUTED_STREAMS = 256
};

typedef struct {
    guint point;
    int32_t run;
    const double *inputs; /* in place of the point's values; or NULL */
    bool is_cancelled;    /* then nothing below counts */
    bool has_failed, has_growing_queue;
    GpssWorldFaults world_faults;
    double values[GPSS_STUDY_MAX_MEASURES];
    GArray *failures; /* GpssStudyFailure */
    GArray *streams;  /* GpssStreamUse, or NULL */
    /* Kept from run to run. */
    const GpssStudyModel *watched;
    GpssWatch *watches[GPSS_STUDY_MAX_MEASURES];
    GpssSpreadReader *spreads; /* or NULL */
} GpssTrial;

GpssTrial *gpss_trial_new(void);
void gpss_trial_free(GpssTrial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssTrial, gpss_trial_free)

/* Makes the run that `point` and `run` name, and fills in the rest. */
void gpss_trial_run(GpssTrial *trial, const GpssStudyPlan *plan, GCancellable *cancellable);

/* The options of a run, with seeds for the plan's streams. */
GpssRunOptions *gpss_trial_dup_options(const GpssStudyPlan *plan, guint point, int32_t run);

/* An array of GpssStudyFailure, whose messages are GRefStrings. */
GArray *gpss_study_failures_new(void);
void gpss_study_failures_extend(GArray *failures, const GArray *more);
