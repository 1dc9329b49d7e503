/* The page on which a study is set up. */
#pragma once

#include "app/document/studies.h"

#include <adwaita.h>

#define WB_TYPE_STUDY_FORM (wb_study_form_get_type())
G_DECLARE_FINAL_TYPE(WbStudyForm, wb_study_form, WB, STUDY_FORM, AdwBin)

/* Fills it anew from the current study. NULL empties it. */
void wb_study_form_fill(WbStudyForm *self, WbStudies *studies);
/* Call it after an edit of the study or the model. */
void wb_study_form_update(WbStudyForm *self);
/* Gives the keyboard to the field for that member of the study. */
void wb_study_form_focus(WbStudyForm *self, gconstpointer member);
