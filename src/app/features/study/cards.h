/* The parts of the study's form. */
#pragma once

#include "app/features/study/card.h"

WbCard *wb_own_runs_card_new(WbStudies *studies);
WbCard *wb_inputs_card_new(WbStudies *studies);
WbCard *wb_measures_card_new(WbStudies *studies);
WbCard *wb_runs_card_new(WbStudies *studies);
WbCard *wb_goal_card_new(WbStudies *studies);
WbCard *wb_theory_card_new(WbStudies *studies);

/* Offers every constant as an input, where the menu has room for only the first. */
void wb_ask_for_constant(GtkWidget *parent, WbStudies *studies);

/* Keeps the objective on what is now called `name`. */
void wb_goal_follow_renaming(GpssStudy *study, const char *old_name, const char *name);
/* Drops the objective, if that is what goes. */
void wb_goal_forget(GpssStudy *study, const char *name);
