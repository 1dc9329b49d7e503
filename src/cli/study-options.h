/* What `gpss study` and `gpss optimise` share. */
#pragma once

#include "cli/cli.h"
#include "study/write-up.h"

typedef struct {
    GStrv measures, inputs;
    char *output;
    int format;         /* among the command's own */
    int64_t seed, jobs; /* 0 where one is not given */
    double warmup;      /* likewise NAN */
} CliStudyRequest;

/* As cli_options_parse(), with the shared options around the command's `entries`. `formats` is such
 * as "table|json". */
CliOptions *cli_study_parse(int argc, char **argv, const GOptionEntry *entries, const char *formats,
                            guint most_models, CliStudyRequest *request);
/* Gives the study the measures, the seed and the warm-up that were asked for. */
void cli_study_apply(const CliStudyRequest *request, GpssStudy *study);
bool cli_read_inputs(GpssStudy *study, GStrv texts, GError **error);

/* study-run.c */
/* Shows the progress. Ctrl+C cancels, and so keeps the runs that are finished. */
GpssStudyResults *cli_carry_out(GpssStudyPlan *plan, guint jobs);
void cli_append_section(GString *out, const GpssStudySection *section);
/* Draws the chart of the answer, if there is a path, and tells of failures and warnings. After
 * Ctrl+C it ends the program by that signal, which lets a shell's loop end too. */
CliStatus cli_finish_study(const GpssStudyResults *results, const char *chart_path);
