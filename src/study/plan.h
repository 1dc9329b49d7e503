/* A study checked against a model and laid out as points. Immutable, and shared between threads. */
#pragma once

#include "replay/recipe.h"
#include "study/study.h"

/* As a run's number: the run with the model's own seeds. */
#define GPSS_STUDY_OWN_SEEDS (-1)

/* What the text of a measure tells of its values. */
typedef enum {
    GPSS_MEASURE_ANY,
    GPSS_MEASURE_FIXED, /* it reads only constants, so chance cannot change it */
    GPSS_MEASURE_COUNT, /* of entries, or a savevalue: an event changes it by 1 or so */
} GpssMeasureKind;

/* One direction of the grid of points: the variants, or an input. */
typedef struct {
    const char *name;
    int column;     /* of a point's values; -1 for the variants */
    guint n_levels; /* the last factor changes fastest from point to point */
    guint stride;   /* between points that differ by one level of it */
} GpssStudyFactor;

typedef struct {
    GpssStudy *study; /* a copy */
    GpssModel *model;
    GpssRunOptions *options; /* what all runs share */
    GpssFiles *files;        /* or NULL */
    GPtrArray *columns;      /* the varied names: those of the variants, then the inputs */
    GArray *factors;         /* GpssStudyFactor */
    guint n_points;          /* 1 if nothing varies */
    GArray *values;          /* doubles: for each point, one for each column */
    GArray *streams;         /* int32_t: the random streams that the text names */
    /* As the engine gets them, for each measure; a formula may be NULL. */
    GPtrArray *expressions, *formulas;
    GpssMeasureKind kinds[GPSS_STUDY_MAX_MEASURES];
    char *parameters[GPSS_N_PARAMETERS];
    int objective_measure, objective_column; /* -1 unless it is the objective */
} GpssStudyPlan;

/* Quick, and runs nothing, so it can check a form as it is typed. `options` and `files` may be
 * NULL. The error says what is wrong with the study and how to mend it. */
GpssStudyPlan *gpss_study_plan_new(const GpssStudy *study, GpssModel *model,
                                   const GpssRunOptions *options, GpssFiles *files, GError **error);
GpssStudyPlan *gpss_study_plan_ref(GpssStudyPlan *plan);
void gpss_study_plan_unref(GpssStudyPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStudyPlan, gpss_study_plan_unref)

/* Points, runs and measures count from 0 here, and from 1 wherever people see them. */
const double *gpss_study_plan_get_values(const GpssStudyPlan *plan, guint point);
guint gpss_study_plan_get_level(const GpssStudyPlan *plan, guint point, guint factor);
/* Whether that column sets a storage, rather than an EQU. */
bool gpss_study_plan_is_capacity(const GpssStudyPlan *plan, guint column);
/* A variant's label, or an input's value. */
char *gpss_study_plan_name_level(const GpssStudyPlan *plan, guint factor, guint level);
/* "Strategy = 2, Booths = 3"; empty if nothing varies. */
char *gpss_study_plan_name_point(const GpssStudyPlan *plan, guint point);
/* The shared options, with these values of the columns. */
GpssRunOptions *gpss_study_plan_dup_options(const GpssStudyPlan *plan, const double *values);

static inline const GpssStudyMeasure *gpss_study_plan_get_measure(const GpssStudyPlan *plan,
                                                                  guint measure)
{
    return plan->study->measures->pdata[measure];
}

static inline const GpssStudyFactor *gpss_study_plan_get_factor(const GpssStudyPlan *plan,
                                                                guint factor)
{
    return &g_array_index(plan->factors, GpssStudyFactor, factor);
}
