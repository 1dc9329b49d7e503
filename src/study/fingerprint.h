/* What tells whether two plans would make the same runs. */
#pragma once

#include "study/plan.h"

/* The SHA-256 of all that decides its runs, except the data files that they read. */
char *gpss_study_plan_take_fingerprint(const GpssStudyPlan *plan);
