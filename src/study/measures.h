/* The part of planning that checks a study's expressions against each of its models. */
#pragma once

#include "study/plan.h"

/* Fills in the expressions, formulas and parameters of each model. */
bool gpss_study_translate_measures(GpssStudyPlan *plan, GError **error);

/* If the plan has several models, puts that one's name before the error. Gives false. */
bool gpss_study_blame(const GpssStudyPlan *plan, const GpssStudyModel *model, GError **error);
