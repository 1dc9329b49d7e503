/* Models and short cuts that the tests of studies share. */
#pragma once

#include "study/runner.h"
#include "study/write-up.h"
#include "support/support.h"

/* M/M/n, with its own RMULT. */
#define BOOTHS                                                                                     \
    "Gap EQU 1\n"                                                                                  \
    "Service EQU 0.5\n"                                                                            \
    "Length EQU 200\n"                                                                             \
    "Booths STORAGE 1\n"                                                                           \
    " RMULT 11,22\n"                                                                               \
    " GENERATE (Exponential(1,0,Gap))\n"                                                           \
    " QUEUE Line\n"                                                                                \
    " ENTER Booths\n"                                                                              \
    " DEPART Line\n"                                                                               \
    " ADVANCE (Exponential(2,0,Service))\n"                                                        \
    " LEAVE Booths\n"                                                                              \
    " TERMINATE\n"                                                                                 \
    " GENERATE Length\n"                                                                           \
    " TERMINATE 1\n"                                                                               \
    " START 1\n"

/* One transaction draws X$Luck, from 0 to 999. Alpha and Beta are free to vary. */
#define LOTTERY                                                                                    \
    "Alpha EQU 1\n"                                                                                \
    "Beta EQU 1\n"                                                                                 \
    " GENERATE 1\n"                                                                                \
    " SAVEVALUE Luck,RN1\n"                                                                        \
    " TERMINATE 1\n"                                                                               \
    " START 1\n"

static inline GpssStudyPlan *try_plan(const GpssStudy *study, const char *text, GError **error)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    return gpss_study_plan_new(study, model, NULL, NULL, error);
}

static inline GpssStudyPlan *make_plan(const GpssStudy *study, const char *text)
{
    g_autoptr(GError) error = NULL;
    GpssStudyPlan *plan = try_plan(study, text, &error);
    if (!plan)
        fail_msg("%s", error->message);
    return plan;
}

static inline GpssStudyResults *run_study(const GpssStudy *study, const char *text)
{
    g_autoptr(GpssStudyPlan) plan = make_plan(study, text);
    return gpss_study_run(plan, 0);
}

static inline GpssStudy *study_of(const char *expression, int32_t runs)
{
    GpssStudy *study = gpss_study_new("Test");
    gpss_study_add_measure(study, "Y", expression);
    study->runs = runs;
    return study;
}

static inline GpssStudyMeasure *first_measure(const GpssStudy *study)
{
    return study->measures->pdata[0];
}

static inline double mean_at(const GpssStudyResults *results, guint point)
{
    return results->points[point].figures[0].estimate.mean;
}

static inline char *join_lines(const GPtrArray *lines)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)lines->pdata[i]);
    return g_string_free(text, FALSE);
}

static inline void assert_warns(const GpssStudyResults *results, const char *part)
{
    g_autofree char *warnings = join_lines(results->warnings);
    assert_contains(warnings, part);
}
