/* A study checked against its models and laid out as points. Immutable, and shared between threads.
 */
#pragma once

#include "lang/edit.h"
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

/* One of a study's models, with the study's expressions as the engine gets them for it. */
typedef struct {
    char *label; /* its file's name, with the folder only if another has the same */
    GpssModel *model;
    GpssFiles *files; /* or NULL */
    char *expressions[GPSS_STUDY_MAX_MEASURES];
    char *formulas[GPSS_STUDY_MAX_MEASURES]; /* NULL where a measure has none */
    GpssMeasureKind kinds[GPSS_STUDY_MAX_MEASURES];
    char *parameters[GPSS_N_PARAMETERS];
} GpssStudyModel;

enum {
    GPSS_FACTOR_VARIANTS = -1,
    GPSS_FACTOR_MODELS = -2,
};

/* One direction of the grid of points: the models, the variants or an input, in that order. */
typedef struct {
    const char *name;
    int column;     /* of a point's values; or one of the two above */
    guint n_levels; /* the last factor changes fastest from point to point */
    guint stride;   /* between points that differ by one level of it */
} GpssStudyFactor;

typedef struct GpssStudyPlan {
    GpssStudy *study;       /* a copy */
    GpssStudyModel *models; /* its own comes first */
    guint n_models, n_measures;
    GpssRunOptions *options; /* what all runs share */
    GArray *streams;         /* int32_t: the random streams that any model's text names */

    /* Making runs takes only this list of points; the grid serves tables, charts and analyses. */
    GPtrArray *columns;   /* the varied names: those of the variants, then the inputs */
    guint n_points;       /* 1 if nothing varies */
    GArray *values;       /* doubles: for each point, one for each column */
    GArray *point_models; /* guint: for each point, its model */
    GArray *factors;      /* GpssStudyFactor */

    int objective_measure, objective_column; /* -1 unless it is the objective */

    /* A search has no factors. Its plan has one point, where it starts; that of its results has
     * those that it tried. */
    GPtrArray *levels;            /* for each input, its rising doubles; NULL unless it searches */
    struct GpssStudyPlan *source; /* of which this is a copy with other points; or NULL */

    char *fingerprint; /* of all that decides the runs, except the data files that they read */
    /* The models have changed since the runs were made, so none of them can be made again. */
    bool is_outdated;
} GpssStudyPlan;

typedef struct {
    GpssModel *model;
    GpssFiles *files; /* or NULL */
} GpssStudySubject;

/* Quick, and runs nothing, so it can check a form as it is typed. `subjects` are the study's own
 * model and then each of those that it names; gpss_study_plan_load() reads them. `options` may be
 * NULL. The error says what is wrong with the study and how to mend it. */
GpssStudyPlan *gpss_study_plan_new_for_models(const GpssStudy *study,
                                              const GpssStudySubject *subjects,
                                              const GpssRunOptions *options, GError **error);
/* The same for a study that names no other model. */
GpssStudyPlan *gpss_study_plan_new(const GpssStudy *study, GpssModel *model,
                                   const GpssRunOptions *options, GpssFiles *files, GError **error);
/* A search's plan with those points. `values` is as the member of that name, and is not empty. */
GpssStudyPlan *gpss_study_plan_new_for_points(GpssStudyPlan *plan, GArray *values);
GpssStudyPlan *gpss_study_plan_ref(GpssStudyPlan *plan);
void gpss_study_plan_unref(GpssStudyPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStudyPlan, gpss_study_plan_unref)

/* Points, runs and measures count from 0 here, and from 1 wherever people see them. */
const double *gpss_study_plan_get_values(const GpssStudyPlan *plan, guint point);
/* In a search, `factor` is an input. */
guint gpss_study_plan_get_level(const GpssStudyPlan *plan, guint point, guint factor);
/* The index of the input or of the variants' column, in any case; or -1. */
int gpss_study_plan_find_column(const GpssStudyPlan *plan, const char *name);
/* Whether that column sets a storage, rather than an EQU. */
bool gpss_study_plan_is_capacity(const GpssStudyPlan *plan, guint column);
/* A model's or a variant's label, or an input's value. */
char *gpss_study_plan_name_level(const GpssStudyPlan *plan, guint factor, guint level);
/* "pooled.gps, Strategy = 2, Booths = 3"; empty if nothing varies. */
char *gpss_study_plan_name_point(const GpssStudyPlan *plan, guint point);
/* The same with only the factors whose bits are not in `left_out`. */
char *gpss_study_plan_name_part(const GpssStudyPlan *plan, guint point, uint64_t left_out);
/* The label of the point's variant, or NULL. */
const char *gpss_study_plan_get_variant(const GpssStudyPlan *plan, guint point);
/* Writes the point's values in place of those that `model` gives the same constants. */
GpssEdits *gpss_study_plan_dup_edits(const GpssStudyPlan *plan, guint point, GpssModel *model,
                                     GError **error);
/* The GpssExprs that the text gives that constant, which a study overrides; perhaps none. */
GPtrArray *gpss_study_list_definitions(const GpssModel *model, const char *name);
/* The shared options, with these values of the columns. */
GpssRunOptions *gpss_study_plan_dup_options(const GpssStudyPlan *plan, const double *values);

static inline const GpssStudyModel *gpss_study_plan_get_model(const GpssStudyPlan *plan,
                                                              guint point)
{
    return &plan->models[g_array_index(plan->point_models, guint, point)];
}

static inline const GpssStudyPlan *gpss_study_plan_get_source(const GpssStudyPlan *plan)
{
    return plan->source ? plan->source : plan;
}

/* Whether it is an input, or a measure that reads only constants. */
static inline bool gpss_study_plan_knows_objective(const GpssStudyPlan *plan)
{
    return plan->objective_measure < 0 ||
           plan->models[0].kinds[plan->objective_measure] == GPSS_MEASURE_FIXED;
}

/* Each model has so many points in a row. */
static inline guint gpss_study_plan_count_cases(const GpssStudyPlan *plan)
{
    return plan->n_points / plan->n_models;
}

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
