/* What `gpss study` and `gpss optimise` share. */
#pragma once

#include "cli/cli.h"
#include "study/results.h"

/* Leaves the time alone if there is no text. Complains and returns false if it is wrong. */
bool cli_read_warmup(const char *text, double *warmup);
/* From the texts of --vary and of --measure; either may be NULL. */
bool cli_read_inputs(GpssStudy *study, GStrv texts, GError **error);
void cli_read_measures(GpssStudy *study, GStrv texts);

/* `place` names its point and run. */
void cli_print_study_failure(const GpssStudyPlan *plan, const GpssStudyFailure *failure,
                             const char *place);

/* After this, the first Ctrl+C is only noted, so that finished runs can be kept. */
void cli_catch_interruption(void);
bool cli_is_interrupted(void);
/* If there was one, ends by the signal, which lets a shell's loop end too. */
void cli_pass_interruption_on(void);
