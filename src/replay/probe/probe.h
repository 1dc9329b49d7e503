/* Data that a run did not keep, collected by making the run again. The run's own results never
 * change. These take as long as the run did, so the window calls them on another thread. A run
 * that ends in an error stop or at a limit gives what there was until then. */
#pragma once

#include "replay/probe/trace.h"
#include "replay/recipe.h"
#include "stats/fit/sample.h"

enum {
    GPSS_PLOT_MAX_SERIES = 8,
    GPSS_PLOT_DETAILED_CELLS = 1 << 20, /* for all its series: the rows that a spreadsheet takes */
};

/* Expressions over model time. Where CLEAR parts a run, it is of the last part. Immutable. */
typedef struct {
    GStrv expressions;
    bool detailed;
    GPtrArray *traces;       /* GpssTrace, one for each expression */
    GpssTrace *terminations; /* how much has been taken from the termination count */
    double start, end;
    double reset_time; /* of the last RESET, or `start` */
    int64_t part;      /* which part of the run it is of */
    char *restart;     /* the commands that start the model's counters again */
    char *mixture;     /* what a warm-up would still leave of two periods, or NULL */
} GpssPlot;

typedef struct {
    const char *const *expressions;
    bool detailed;
} GpssPlotRequest;

/* Each expression is read after any block or step of the clock that may change it. Where it has no
 * value, as on dividing by zero, the last one stands. Fails if one is wrong or never has a value. A
 * `detailed` plot keeps more changes apart than a picture can show. */
GpssPlot *gpss_probe_plot(GpssRecipe *recipe, const char *const *expressions, bool detailed,
                          GCancellable *cancellable, GError **error);
/* The traces of `whole` between two times only, and so in finer detail. One may be empty. */
GpssPlot *gpss_probe_close_up(GpssRecipe *recipe, const char *const *expressions,
                              const GpssPlot *whole, double from, double to,
                              GCancellable *cancellable, GError **error);
/* The mean over the runs of those GpssRecipes, as far as all of them get. Its terminations are
 * those of the first. */
GpssPlot *gpss_probe_average(const GPtrArray *recipes, const char *const *expressions,
                             GCancellable *cancellable, GError **error);
GpssPlot *gpss_plot_ref(GpssPlot *plot);
void gpss_plot_unref(GpssPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssPlot, gpss_plot_unref)

/* Statements to put in place of the model's START, so that the same run gathers its statistics
 * from that time on. NULL if that leaves no run before or after it. */
char *gpss_plot_warmup_statements(const GpssPlot *plot, double time);

/* What a table was given, or the waits in a queue, since the last RESET before that position. */
GpssSample *gpss_probe_sample(GpssRecipe *recipe, int64_t position, GpssEntityKind kind,
                              int32_t number, GCancellable *cancellable, GError **error);
