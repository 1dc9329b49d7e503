/* A study's expressions, turned into the language's own. */
#pragma once

#include "engine/watch.h"
#include "study/plan.h"

/* The text with a capacity for each storage's bare name, a formula for Lost() and Throughput(), and
 * its expression for the name of each measure that `subject` has taken in so far. It is checked
 * against `sim`. The calls of study/spread.h stay in it. */
char *gpss_study_expand(const GpssStudy *study, const GpssStudyModel *subject, const GpssSim *sim,
                        const char *text, GError **error);

/* Which of those functions `expr` calls, or -1. A procedure of the model keeps its name. */
int gpss_study_find_function(const GpssModel *model, const GpssExpr *expr, const char *const *names,
                             int count);

/* Of a text that gpss_study_expand() gave. */
GpssMeasureKind gpss_study_classify(const GpssModel *model, const char *expression);

/* The STORAGE, or else the EQU, that has that name in any case; or NULL. */
const GpssStatement *gpss_study_find_constant(const GpssModel *model, const char *name);

/* NAN, with an error, unless the expression gives a finite number. `*watch` keeps it translated
 * for the next call, and is the caller's to free; `watch` may be NULL. */
double gpss_study_evaluate(GpssSim *sim, const char *expression, GpssWatch **watch, GError **error);
