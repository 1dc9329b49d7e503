/* The one way from a recipe to what its run shows. */
#pragma once

#include "replay/probe/probe.h"
#include "replay/probe/sampler.h"
#include "report/run-report.h"

enum {
    GPSS_RUN_MAX_REPORTS = 20,
    GPSS_RUN_MAX_JOURNAL = 2000,
    GPSS_RUN_MAX_PLOTS = 8,
};

/* Which snapshot is a run's result: its last report or, with none, the latest moment. A run that
 * has not come to its own end also shows the latest moment. Either snapshot may be NULL. */
GpssSnapshot *gpss_run_choose_result(GpssSnapshot *last_report, GpssSnapshot *latest, bool ended);

/* An error stop or a limit in sentences: its place, its cause and its remedy. */
char *gpss_run_describe_stop(const GpssModel *model, const GpssDiagnostic *stop);

/* Called on the thread that makes the run. Any function may be NULL. */
typedef struct {
    void (*journal)(const char *line, gpointer data);
    void (*progress)(const GpssSim *sim, gpointer data); /* every few million blocks */
    gpointer data;
    /* Words the results' `stop` in place of gpss_run_describe_stop(). */
    char *(*describe_stop)(const GpssModel *model, const GpssDiagnostic *stop);
} GpssRunListener;

/* What to gather besides the result's snapshot. Any member may be left out. */
typedef struct {
    guint n_reports;        /* how many of the last reports to lay out */
    const GArray *measures; /* GpssUserMeasure, to work out for each of them */
    int32_t until_report;   /* the number of a report at which to end the run */
    const char *sampled;    /* whose values to keep, as for gpss_sampler_new() */
    GpssRunListener listener;
    const GPtrArray *expressions;              /* to work out for the result */
    GpssPlotRequest plots[GPSS_RUN_MAX_PLOTS]; /* of the whole run */
    guint n_plots;
} GpssRunRequest;

typedef struct {
    GpssRecipe *recipe;     /* for making it again, with no limit of time to cut that short */
    GpssSimStatus status;   /* how it ended; PAUSED if it was cut short */
    char *stop;             /* the message of an error stop or a limit, with its place; or NULL */
    GpssSnapshot *snapshot; /* the result */
    GPtrArray *reports;     /* GpssRunReport; the last is of `snapshot` */
    GpssSamples *samples;   /* as they stood at `snapshot`; NULL if they could not be kept */
    GQueue journal;         /* its last lines */
    bool journal_is_cut;
    char *seeds;       /* such as "RN1 = 1; RN2 = 17, 41"; empty if nothing was drawn */
    GPtrArray *values; /* a GpssWatchValue for each expression of the request */
    GPtrArray
        *plots; /* those of the request that could be made; see gpss_run_results_find_plot() */
} GpssRunResults;

/* Makes the run once, writing no file. Any thread may call it, and `request` may be NULL. A run
 * that meets an error stop or a limit gives what there was by then. */
GpssRunResults *gpss_run_results_new(GpssRecipe *recipe, const GpssRunRequest *request,
                                     GCancellable *cancellable, GError **error);
void gpss_run_results_free(GpssRunResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRunResults, gpss_run_results_free)

/* NULL unless the run has gathered it. Then gpss_probe_plot() makes it, or tells why it cannot. */
GpssPlot *gpss_run_results_find_plot(const GpssRunResults *results, const GpssPlotRequest *plot);

/* Fails if the run met an error stop or a limit. */
bool gpss_run_results_check(const GpssRunResults *results, GError **error);

/* Only if reports were asked for. */
static inline GpssRunReport *gpss_run_results_get_report(const GpssRunResults *results)
{
    return results->reports->pdata[results->reports->len - 1];
}

/* Only the report with that number, or with 0 the result. Fails if the run stops short of it. */
GpssRunReport *gpss_run_results_make_report(GpssRecipe *recipe, int32_t number,
                                            const GArray *measures, GCancellable *cancellable,
                                            GError **error);
