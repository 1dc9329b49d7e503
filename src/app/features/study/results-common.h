/* What the parts of the results page share. */
#pragma once

#include "app/widgets/section.h"
#include "study/write-up.h"

/* NULL hides the section. */
void wb_show_written(WbSection *section, const GpssStudySection *written);
/* Lists the measures, and chooses the usual one unless the user has chosen another. */
void wb_list_measures(GtkDropDown *list, const GpssStudyResults *results, guint usual);
/* "3: Booths = 2" */
char *wb_name_point(const GpssStudyPlan *plan, guint point);

/* Says which part of the study the widget shows, for Add to the Document. `measure` is -1, and
 * `model` is 0, for a part that does not depend on them. */
void wb_mark_study_part(gpointer widget, const GpssStudyPlan *plan, const char *part, int measure,
                        guint model);
/* After that: which axis, point or filter of the part it shows, as in ":by:Clerks". */
void wb_mark_study_choice(gpointer widget, const char *chooser, const char *choice);
