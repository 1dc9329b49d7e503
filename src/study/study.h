/* What a study is to do: plain data, as the user gave it. docs/studies.md is the manual.
 *
 *     g_autoptr(GpssStudy) study = gpss_study_new("How many booths?");
 *     gpss_study_add_input(study, "Booths", "1:4");
 *     gpss_study_add_measure(study, "Wait", "QT$Line")->at_most = 4;
 *     g_autoptr(GpssStudyPlan) plan = gpss_study_plan_new(study, model, NULL, files, &error);
 *     g_autoptr(GpssStudyResults) results = gpss_study_run(plan, 0);
 *     g_autoptr(GPtrArray) sections = gpss_study_write_up(results);
 *
 * The structures own their strings: change one with gpss_study_set_text(). */
#pragma once

#include "stats/queueing.h"
#include "study/variants.h"

enum {
    GPSS_STUDY_MAX_INPUTS = 32, /* with the columns of the variants */
    GPSS_STUDY_MAX_MEASURES = 32,
    GPSS_STUDY_MAX_MODELS = 32, /* with its own */
    GPSS_STUDY_MAX_POINTS = 10000,
    GPSS_STUDY_MAX_RUNS = 1000000, /* at all points together */
    GPSS_STUDY_LEAST_BUDGET = 50,
};

typedef struct {
    char *name;   /* of an EQU or STORAGE */
    char *values; /* as gpss_study_parse_values() reads them */
    /* What was last written in the model as the best value, and what that replaced; or NAN. */
    double applied, earlier;
} GpssStudyInput;

/* In any expression of a study, the bare name of a storage stands for its capacity, and that of an
 * earlier measure for its value. Lost(1) and Throughput(1) are those of lang/outcomes.h. */
typedef struct {
    char *name;
    char *expression;         /* evaluated at the end of each run */
    double at_least, at_most; /* limits on its mean; NAN for none */
    GpssQuantity quantity;    /* what it is in the study's queueing system, if anything */
    char *formula;            /* or else its theoretical value, from the constants; or NULL */
} GpssStudyMeasure;

typedef enum {
    GPSS_GOAL_NONE,
    GPSS_GOAL_MINIMISE,
    GPSS_GOAL_MAXIMISE,
} GpssGoal;

typedef struct {
    char *name;
    /* The points are every combination of a model, a variant and a value of each input. */
    GPtrArray *models;      /* the names of others to set beside its own */
    GPtrArray *inputs;      /* GpssStudyInput */
    GpssVariants *variants; /* or NULL; the study holds a reference */
    GPtrArray *measures;    /* GpssStudyMeasure */

    int32_t runs;      /* at each point (10); with a precision, those of the pilot */
    double precision;  /* if positive, runs go on until no half-width is greater */
    bool is_relative;  /* the precision is a fraction of the mean */
    int32_t max_runs;  /* at each point, with a precision (10000) */
    double confidence; /* 0.95 */
    double warmup;     /* if positive, statistics are reset at that time */
    int64_t start;     /* if positive, the START of a model that has none */
    char *commands;    /* that make each run, in place of the model's from its first START on */
    int32_t seed;      /* from 1; another gives other random numbers throughout */

    GpssGoal goal;
    char *objective; /* the name of a measure or an input */
    bool searches;   /* for the best point, in place of running every one */
    int32_t budget;  /* of runs for the search; 0 for one that suits the number of inputs */

    GpssSystem system;
    char *parameters[GPSS_N_PARAMETERS]; /* expressions; without one, there is 1 server */

    /* What the write-up holds besides the table, the verdicts and the working. */
    bool wants_anova;
    int32_t regression_degree; /* 0 for none, 1 or 2 */
    int32_t compared[2];       /* points to compare, from 1; or 0 */
    bool wants_key;            /* the answer key, for which each point also runs with the model's
                                  own seeds */
} GpssStudy;

GpssStudy *gpss_study_new(const char *name);
GpssStudy *gpss_study_copy(const GpssStudy *study);
void gpss_study_free(GpssStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssStudy, gpss_study_free)

/* Replaces a string of a study. NULL or "" leaves NULL, which suits all but names, values and a
 * measure's expression; a plan refuses those. */
void gpss_study_set_text(char **field, const char *text);
/* The study owns what these return. Remove one with g_ptr_array_remove(). */
GpssStudyInput *gpss_study_add_input(GpssStudy *study, const char *name, const char *values);
GpssStudyMeasure *gpss_study_add_measure(GpssStudy *study, const char *name,
                                         const char *expression);
/* Removes those that are as in `usual`, and on which no limit, objective, theory or other measure
 * depends. False if there are none. */
bool gpss_study_remove_unused_measures(GpssStudy *study, const GpssStudy *usual);
/* Does nothing if the study has it. */
void gpss_study_add_model(GpssStudy *study, const char *name);
/* Fails if it names too many. */
bool gpss_study_check_models(const GpssStudy *study, GError **error);
/* The index, in any case; or -1. */
int gpss_study_find_measure(const GpssStudy *study, const char *name);
/* Whether they differ in case alone. */
bool gpss_study_names_match(const char *a, const char *b);

/* Doubles, from a list of numbers and ranges: "1,2,5", "0,5; 0,7", "1:3,10:50:5". */
GArray *gpss_study_parse_values(const char *typed, GError **error);
/* Sets the precision from "5%" or "0.2". */
bool gpss_study_parse_precision(GpssStudy *study, const char *text, GError **error);
/* Sets a limit from "Late<=0.1" or "Busy>=0.5". */
bool gpss_study_parse_limit(GpssStudy *study, const char *text, GError **error);

/* The wait for QT$Line, the queue's length for QA$Line, and so on; or NONE. */
GpssQuantity gpss_study_guess_quantity(const char *expression);
/* The half-width that the precision asks of a measure with that mean. */
double gpss_study_get_half_width(const GpssStudy *study, double mean);
bool gpss_study_measure_has_limits(const GpssStudyMeasure *measure);
/* "0.5 ≤ Busy ≤ 0.95" */
char *gpss_study_measure_describe_limits(const GpssStudyMeasure *measure);
bool gpss_study_has_limits(const GpssStudy *study);
/* The combinations of its variants and its inputs' values. */
double gpss_study_count_cases(const GpssStudy *study);
