/* From a stored chart and a run to the chart and its tables, with no widget. Collecting the data
 * replays the run; building from them is quick, and is repeated whenever a setting changes. */
#pragma once

#include "figure/chart/chart.h"
#include "lang/edit.h"
#include "project/charts.h"
#include "replay/probe/probe.h"
#include "report/run-results.h"
#include "stats/fit/agreement.h"
#include "stats/fit/run-fit.h"

/* What one run gives for one chart. Immutable. */
typedef struct {
    char *name;             /* of a kept run or another model; NULL for the current run */
    char *own_name;         /* beside another model, that of the project's own; else NULL */
    GpssFiles *files;       /* that another model has read; else NULL */
    GpssSnapshot *snapshot; /* NULL for measured values, which have only a histogram */
    GpssSample *sample;     /* for a histogram */
    GpssPlot *plot;
    /* From gpss_chart_data_test(); else NULL. */
    GpssRunFit *fit;
    GError *fit_error;
    GpssAgreement *agreement;
} GpssChartData;

/* Only what a snapshot holds: enough for bars, and for a table in its declared classes. */
GpssChartData *gpss_chart_data_new(GpssSnapshot *snapshot);
/* All that the chart can need. `snapshot` is the moment to show, or NULL for the run's result. */
GpssChartData *gpss_chart_data_collect(const GpssChartSpec *spec, GpssRecipe *recipe,
                                       GpssSnapshot *snapshot, GCancellable *cancellable,
                                       GError **error);
/* The same for the kept run, or else the other model, that the chart is compared with. `runs` is
 * the project's history, and `own` the run that such a model follows. */
GpssChartData *gpss_chart_data_collect_compared(const GpssChartSpec *spec, const GPtrArray *runs,
                                                const GpssRecipe *own, GpssFiles *files,
                                                GCancellable *cancellable, GError **error);
/* Measured values, with that name, to compare a histogram with. */
GpssChartData *gpss_chart_data_new_observed(const char *name, const GArray *values);
/* Whether the chart has a fit or a verdict, for which the next function is needed. */
bool gpss_chart_spec_has_tests(const GpssChartSpec *spec, const GpssChartData *compared);
/* A histogram's data with those. It may take a second. `compared` may be NULL. */
GpssChartData *gpss_chart_data_test(const GpssChartSpec *spec, const GpssChartData *data,
                                    const GpssChartData *compared);
GpssChartData *gpss_chart_data_ref(GpssChartData *data);
void gpss_chart_data_unref(GpssChartData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssChartData, gpss_chart_data_unref)

/* The draggable marks, by index. */
enum {
    GPSS_MARK_LIMIT = 0, /* of a histogram */
    GPSS_MARK_FROM = 0,  /* of a plot */
    GPSS_MARK_TO = 1,
};

/* All but the chart may be NULL. */
typedef struct {
    GpssChart *chart;
    GpssSheet *table;      /* a row for each point of the first series: classes, or bars */
    GpssSheet *statistics; /* of a histogram, or of each series of a plot */
    GpssSheet *ranking;    /* of the distributions, if one is fitted */
    GpssSheet *test;       /* the merged classes of the chi-square test */
    char *verdict;         /* of the tests of fit, in words */
    char *agreement;       /* with observed values, in words */
    char *warning;         /* why the picture may mislead */
    char *growth;          /* the part of that which a reader needs too: queues that keep growing */
    char *statements;      /* what to write in the model to get these classes, or this warm-up */
    const char *purpose;   /* the sentence that leads to them */
    GpssEdits *edit;       /* writes them there, where their place is plain */
    GpssClasses classes;   /* of a histogram */
    bool overflows;        /* its open classes hide much of it */
} GpssRunChart;

/* `compared` and `time_unit` may be NULL. A table without its sample is shown as declared. Fails,
 * saying why, if the run has nothing of the kind. */
GpssRunChart *gpss_run_chart_build(const GpssChartSpec *spec, const GpssChartData *data,
                                   const GpssChartData *compared, const char *time_unit,
                                   GError **error);

/* All the steps at once, for an export. `project` gives the time unit and the kept runs; it and
 * `snapshot` may be NULL. */
GpssRunChart *gpss_run_chart_new(const GpssChartSpec *spec, const GpssProject *project,
                                 GpssRecipe *recipe, GpssSnapshot *snapshot,
                                 GCancellable *cancellable, GError **error);
/* The same for a run that has been made. It is made again only for what it did not gather.
 * `observed` may be NULL. */
GpssRunChart *gpss_run_chart_new_for_results(const GpssChartSpec *spec, const GpssProject *project,
                                             const GpssRunResults *results, GpssChartData *observed,
                                             GCancellable *cancellable, GError **error);
/* Draws what the distribution expects of `total` values, which lie as those do. */
void gpss_run_chart_add_curve(GpssRunChart *result, const GpssGrouped *data, double total,
                              const GpssCandidate *candidate, GpssHistogramShow show);
/* What a run should gather for that chart. */
GpssRunRequest gpss_chart_spec_get_request(const GpssChartSpec *spec);
/* Adds it to the request, which borrows from it, if it is a plot of one run and there is room. */
void gpss_chart_spec_request_plot(const GpssChartSpec *spec, GpssRunRequest *request);
void gpss_run_chart_free(GpssRunChart *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRunChart, gpss_run_chart_free)

/* The GpssChartSpec of each chart that a run has by itself, with the settings that the project
 * keeps for them, and the project's other charts; its plots follow the tables. `snapshot` may be
 * NULL. */
GPtrArray *gpss_project_list_charts(const GpssProject *project, const GpssSnapshot *snapshot);

/* `model` spells the names, and may be NULL. */
char *gpss_chart_spec_dup_title(const GpssChartSpec *spec, const GpssModel *model);
/* The TABLE or QTABLE that a histogram shows; nowhere if there is none. */
GpssSpan gpss_chart_spec_find_span(const GpssChartSpec *spec, const GpssModel *model);

/* "Q$Line" or "Q3", with the name as the author wrote it. */
char *gpss_chart_write_sna(const char *sna, const GpssEntityInfo *entity);
