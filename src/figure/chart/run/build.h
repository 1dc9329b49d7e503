/* What the builders of the three families of charts share. */
#pragma once

#include "figure/chart/run/run-chart.h"
#include "figure/chart/scale.h"

typedef struct {
    const GpssChartSpec *spec;
    const GpssChartData *runs[2]; /* the current one, and any that is compared with it */
    int n_runs;
    const char *time_unit;
    GpssRunChart *result;
} GpssChartBuild;

/* An axis as it is named unless the user says otherwise. Either may be NULL. */
typedef struct {
    const char *title, *unit;
} GpssAxisName;

/* Makes the result's chart, with the user's titles or else these. */
GpssChart *gpss_chart_build_begin(const GpssChartBuild *build, GpssAxisName x, GpssAxisName y);
const char *gpss_chart_build_get_run_name(const GpssChartBuild *build, int run);
/* The name, and the run's too if there are two. */
char *gpss_chart_build_name_series(const GpssChartBuild *build, int run, const char *name);
/* Adds a line to a text that may be NULL. */
void gpss_chart_add_line(char **text, const char *format, ...) G_GNUC_PRINTF(2, 3);

const GpssTableInfo *gpss_chart_find_table(const GpssSnapshot *snapshot, const char *label,
                                           GError **error);
/* Its TABLE or QTABLE command, or NULL. */
const GpssStatement *gpss_chart_find_declaration(const GpssModel *model, const char *label);

bool gpss_chart_build_histogram(const GpssChartBuild *build, GError **error);
bool gpss_chart_build_plot(const GpssChartBuild *build, GError **error);
bool gpss_chart_build_bars(const GpssChartBuild *build, GError **error);

/* The fitted distribution's curve, with its tests in words and tables. */
void gpss_chart_build_fit(const GpssChartBuild *build, const GpssHistogram *histogram);
/* The verdict on the observed values. */
void gpss_chart_build_agreement(const GpssChartBuild *build, const GpssHistogram *histogram);

/* Turns each trace into its means over the parts of that period, within the span. */
bool gpss_chart_fold(GpssChart *chart, GpssRange span, double period, GError **error);
