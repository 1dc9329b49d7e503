/* Searches for the best point of the current study, and offers to put it in the model. */
#pragma once

#include "app/document/studies.h"

#include <gtk/gtk.h>

void wb_search_for_best(GtkWidget *parent, WbStudies *studies);
/* Writes the values of that point into the document's text, as one step to undo. */
void wb_apply_point(GtkWidget *parent, WbDocument *document, const GpssStudyPlan *plan,
                    guint point);
