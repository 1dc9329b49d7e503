/* All that decides a run, from which any thread can make the same run again. */
#pragma once

#include "engine/sim.h"

/* A position that means: until the run comes to rest by itself. */
#define GPSS_POSITION_END INT64_MAX

/* Statements that were sent to the simulation. */
typedef struct {
    int64_t position;
    bool at_rest; /* sent once its commands had run out, rather than right after that block */
    char *text;
} GpssSent;

/* Immutable once shared. */
typedef struct {
    GpssModel *model;
    GpssRunOptions *options; /* never NULL */
    GpssFiles *files;        /* or NULL */
    GArray *sent;            /* GpssSent, in order */
    int64_t end;             /* where the run was cut short, or GPSS_POSITION_END */
} GpssRecipe;

/* Copies `options`. It and `files` may be NULL. */
GpssRecipe *gpss_recipe_new(GpssModel *model, const GpssRunOptions *options, GpssFiles *files);
/* A twin with only the first `n_sent` statements, and that end. */
GpssRecipe *gpss_recipe_cut(const GpssRecipe *recipe, guint n_sent, int64_t end);
/* Call it only before the recipe is shared. */
void gpss_recipe_add_sent(GpssRecipe *recipe, int64_t position, bool at_rest, const char *text);
GpssRecipe *gpss_recipe_ref(GpssRecipe *recipe);
void gpss_recipe_unref(GpssRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRecipe, gpss_recipe_unref)

/* A simulation that follows a recipe. Give `sim` a host, watch it and take its snapshots, but
 * run it only through the functions below. */
typedef struct {
    GpssRecipe *recipe;
    GpssSim *sim;
    guint n_sent; /* how many of the recipe's statements it has had */
} GpssReplay;

/* Nothing runs yet. Fails as gpss_sim_new() does. */
GpssReplay *gpss_replay_new(GpssRecipe *recipe, GError **error);
/* A twin with no host. */
GpssReplay *gpss_replay_copy(const GpssReplay *replay);
void gpss_replay_free(GpssReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssReplay, gpss_replay_free)

/* gpss_sim_run(), sending each statement at its moment. It too may return PAUSED early. */
GpssSimStatus gpss_replay_run(GpssReplay *replay, int64_t until);
/* Runs to the recipe's end, through any pauses that the host asks for. PAUSED means that the run
 * was cut short there. */
GpssSimStatus gpss_replay_finish(GpssReplay *replay);
