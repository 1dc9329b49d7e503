/* What `gpss study` and `gpss optimise` share. */
#pragma once

#include "cli/cli.h"
#include "study/write-up.h"

/* Leaves the time alone if there is no text. Complains and returns false if it is wrong. */
bool cli_read_warmup(const char *text, double *warmup);
/* From the texts of --vary and of --measure; either may be NULL. */
bool cli_read_inputs(GpssStudy *study, GStrv texts, GError **error);
void cli_read_measures(GpssStudy *study, GStrv texts);

/* study-run.c */
/* Shows the progress. Ctrl+C cancels, and so keeps the runs that are finished. */
GpssStudyResults *cli_carry_out(GpssStudyPlan *plan, guint jobs);
void cli_append_section(GString *out, const GpssStudySection *section);
/* Draws the chart of the answer, if there is a path, and tells of failures and warnings. After
 * Ctrl+C it ends the program by that signal, which lets a shell's loop end too. */
CliStatus cli_finish_study(const GpssStudyResults *results, const char *chart_path);
