/* What the formulas give for a study's measures. */
#pragma once

#include "study/plan.h"

bool gpss_study_has_theory(const GpssStudyPlan *plan, guint measure);

typedef struct {
    double load; /* or NAN */
    bool is_unstable;
    double values[GPSS_STUDY_MAX_MEASURES]; /* NAN where there is none */
} GpssStudyTheory;

/* At those values of the columns, which need not be a point's. It runs the model's commands up to
 * the first block, so constants may derive from the inputs. `error` tells the first expression that
 * had no fit value. */
GpssStudyTheory gpss_study_theory_at(const GpssStudyPlan *plan, const GpssStudyModel *subject,
                                     const double *values, GError **error);
/* Sets the measures that read only constants, for those values of the first model's inputs; the
 * rest, and any that has no value, to NAN. */
void gpss_study_work_out_fixed(const GpssStudyPlan *plan, const double *values, double *measures);
