/* The project's "charts": what each shows, never its data. docs/project-file.md has the format. */
#pragma once

#include "project/project.h"
#include "stats/fit/histogram.h"

typedef enum {
    GPSS_CHART_TABLE, /* the histogram of a TABLE or QTABLE */
    GPSS_CHART_WAITS, /* that of the waits in a queue */
    GPSS_CHART_PLOT,
    GPSS_CHART_UTILISATION,
    GPSS_CHART_QUEUE_LENGTHS,
    GPSS_CHART_QUEUE_TIMES,
} GpssChartKind;

typedef enum {
    GPSS_SHOW_COUNTS,
    GPSS_SHOW_SHARES,
    GPSS_SHOW_CUMULATIVE,
} GpssHistogramShow;

/* "counts" and so on, untranslated; NULL after the last. */
extern const char *const gpss_histogram_show_names[];

/* "none", "best", and then the names of gpss_candidate_families; NULL after the last. */
const char *const *gpss_chart_list_laws(void);

typedef enum {
    GPSS_BINNING_DECLARED, /* for a queue, which declares none, the same as automatic */
    GPSS_BINNING_AUTOMATIC,
    GPSS_BINNING_CHOSEN,
} GpssBinning;

enum {
    GPSS_PLOT_MAX_RUNS = 100
};

/* A text is NULL, and a number NAN, where the default holds. */
typedef struct {
    GpssChartKind kind;
    char *title, *x_title, *y_title, *x_unit, *y_unit;
    char *compare; /* the name of a kept run to overlay */

    /* Histograms */
    char *entity; /* its label in the report */
    GpssHistogramShow show;
    GpssBinning binning;
    GpssClasses classes; /* if chosen */
    double limit;
    guint distribution; /* of gpss_chart_list_laws() */
    char *observed;     /* the name of the project's data to overlay, in place of `compare` */

    /* Plots */
    char **expressions;
    bool running_mean;
    bool second_axis; /* for the last expression */
    double period;    /* to fold it by */
    int32_t runs;     /* that it is averaged over */
    double from, to;  /* the markers between which statistics are taken */
    bool detailed;    /* its numbers are wanted, not its picture; never kept in the project */
} GpssChartSpec;

GpssChartSpec *gpss_chart_spec_new(GpssChartKind kind, const char *entity);
GpssChartSpec *gpss_chart_spec_copy(const GpssChartSpec *spec);
void gpss_chart_spec_free(GpssChartSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssChartSpec, gpss_chart_spec_free)

/* Ends any other comparison. `name` may be NULL. */
void gpss_chart_spec_set_observed(GpssChartSpec *spec, const char *name);
bool gpss_chart_spec_is_histogram(const GpssChartSpec *spec);
/* Its key in a document, such as "chart:waits:Line". */
char *gpss_chart_spec_dup_key(const GpssChartSpec *spec);
/* Whether both are of the same thing, however they show it. */
bool gpss_chart_specs_match(const GpssChartSpec *a, const GpssChartSpec *b);
/* The index of the one that matches `spec`, which may be NULL; or -1. */
int gpss_chart_specs_find(const GPtrArray *specs, const GpssChartSpec *spec);

/* A new array of GpssChartSpec. Kinds that this version does not know are passed over. */
GPtrArray *gpss_project_dup_charts(const GpssProject *project);
/* Replaces those that gpss_project_dup_charts() gives; entries that it passes over stay. */
void gpss_project_set_charts(GpssProject *project, const GPtrArray *specs);

/* For the schema: the GpssChartKind of an entry, or -1; and what its "classes" say. */
int gpss_json_get_chart_kind(const json_t *entry);
GpssClasses gpss_json_get_classes(const json_t *object);
