/* The values that a study's best point is compared with. They are the model's own; but while it has
 * the values that were applied from this study, they are the earlier ones that those replaced. */
#pragma once

#include "study/plan.h"

/* NAN unless one number is all that the text gives that constant. */
double gpss_study_read_own_value(const GpssModel *model, const char *name);
/* NAN if the model's own value is the one to compare with. */
double gpss_study_get_earlier_value(const GpssStudy *study, const GpssModel *model,
                                    const char *name);
/* Notes in `study` that the values of the plan's point replace those of `model`. */
void gpss_study_note_applied(GpssStudy *study, const GpssModel *model, const GpssStudyPlan *plan,
                             guint point);
