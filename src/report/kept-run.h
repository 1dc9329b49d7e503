/* A run kept for later: only its inputs, since its results can be made again at any time. */
#pragma once

#include "base/sheet.h"
#include "report/kept-files.h"

typedef struct {
    char *name;
    bool pinned;     /* the user named it or asked to keep it, so newer runs never push it out */
    GDateTime *time; /* or NULL */

    /* These never change once the run is shared, so other threads may read them. */
    char *text;
    GArray *files; /* GpssKeptFile */
    GpssSettings settings;
    GpssRunOptions *options;
    GArray *sent; /* GpssSent */
    int64_t end;  /* as in a recipe */
} GpssKeptRun;

/* With the default settings and nothing else, for the reader of project files to fill. */
GpssKeptRun *gpss_kept_run_new(const char *name, const char *text);
GpssKeptRun *gpss_kept_run_new_for_recipe(const char *name, const GpssRecipe *recipe);
GpssKeptRun *gpss_kept_run_ref(GpssKeptRun *run);
void gpss_kept_run_unref(GpssKeptRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssKeptRun, gpss_kept_run_unref)

void gpss_kept_run_add_sent(GpssKeptRun *run, int64_t position, bool at_rest, const char *text);

/* Translates its text, to be replayed by gpss_replay_new() or gpss_run_results_new(). Included
 * files and data read as they did then; `present` gives the folders, and any that were not kept. */
GpssRecipe *gpss_kept_run_to_recipe(const GpssKeptRun *run, const char *model_name,
                                    GpssFiles *present, GError **error);

bool gpss_kept_runs_have_same_inputs(const GpssKeptRun *a, const GpssKeptRun *b);

/* The lines in which their texts differ, then their options and settings that do: a column for
 * the line's number, and one for each run. */
GpssSheet *gpss_kept_runs_compare(GpssKeptRun *const *runs, guint count);

/* An array of GpssKeptRun, oldest first. */
GPtrArray *gpss_history_new(void);
/* Such as "Run 7": one more than any has. */
char *gpss_history_suggest_name(const GPtrArray *history);
/* Adds the run, and forgets the oldest that are not pinned once there are too many. If the history
 * has a run with the same inputs, that one moves to the end instead. Gives the run that stands for
 * it, with a new reference. */
GpssKeptRun *gpss_history_add(GPtrArray *history, GpssKeptRun *run);
