#include "replay/recipe.h"

#include "base/lists.h"

static void clear_sent(gpointer sent)
{
    g_free(((GpssSent *)sent)->text);
}

GpssRecipe *gpss_recipe_new(GpssModel *model, const GpssRunOptions *options, GpssFiles *files)
{
    GpssRecipe *recipe = g_atomic_rc_box_new0(GpssRecipe);

    recipe->model = gpss_model_ref(model);
    recipe->options = options ? gpss_run_options_copy(options) : gpss_run_options_new();
    recipe->files = files ? gpss_files_ref(files) : NULL;
    recipe->sent = gpss_array_new(sizeof(GpssSent), clear_sent);
    recipe->end = GPSS_POSITION_END;
    return recipe;
}

GpssRecipe *gpss_recipe_cut(const GpssRecipe *recipe, guint n_sent, int64_t end)
{
    GpssRecipe *twin = gpss_recipe_new(recipe->model, recipe->options, recipe->files);

    for (guint i = 0; i < MIN(n_sent, recipe->sent->len); i++) {
        const GpssSent *sent = &g_array_index(recipe->sent, GpssSent, i);
        gpss_recipe_add_sent(twin, sent->position, sent->at_rest, sent->text);
    }
    twin->end = end;
    return twin;
}

void gpss_recipe_add_sent(GpssRecipe *recipe, int64_t position, bool at_rest, const char *text)
{
    GpssSent sent = {position, at_rest, g_strdup(text)};

    g_array_append_val(recipe->sent, sent);
}

GpssRecipe *gpss_recipe_ref(GpssRecipe *recipe)
{
    return g_atomic_rc_box_acquire(recipe);
}

static void clear_recipe(gpointer data)
{
    GpssRecipe *recipe = data;

    gpss_model_unref(recipe->model);
    gpss_run_options_free(recipe->options);
    g_clear_pointer(&recipe->files, gpss_files_unref);
    g_array_unref(recipe->sent);
}

void gpss_recipe_unref(GpssRecipe *recipe)
{
    g_atomic_rc_box_release_full(recipe, clear_recipe);
}

static GpssReplay *wrap(GpssRecipe *recipe, GpssSim *sim, guint n_sent)
{
    GpssReplay *replay = g_new(GpssReplay, 1);

    *replay = (GpssReplay){gpss_recipe_ref(recipe), sim, n_sent};
    return replay;
}

GpssReplay *gpss_replay_new(GpssRecipe *recipe, GError **error)
{
    GpssSim *sim = gpss_sim_new(recipe->model, recipe->options, recipe->files, error);

    return sim ? wrap(recipe, sim, 0) : NULL;
}

GpssReplay *gpss_replay_copy(const GpssReplay *replay)
{
    return wrap(replay->recipe, gpss_sim_copy(replay->sim), replay->n_sent);
}

void gpss_replay_free(GpssReplay *replay)
{
    gpss_sim_free(replay->sim);
    gpss_recipe_unref(replay->recipe);
    g_free(replay);
}

static const GpssSent *next_sent(const GpssReplay *replay)
{
    GArray *sent = replay->recipe->sent;

    return replay->n_sent < sent->len ? &g_array_index(sent, GpssSent, replay->n_sent) : NULL;
}

/* A statement that ended in an error stop does so again, which is all that a replay needs. */
static void send_next(GpssReplay *replay)
{
    gpss_sim_send(replay->sim, next_sent(replay)->text, NULL);
    replay->n_sent++;
}

GpssSimStatus gpss_replay_run(GpssReplay *replay, int64_t until)
{
    while (gpss_sim_get_position(replay->sim) < until) {
        const GpssSent *sent = next_sent(replay);
        if (!sent)
            return gpss_sim_run(replay->sim, until);

        if (sent->at_rest || gpss_sim_get_position(replay->sim) < sent->position) {
            GpssSimStatus status =
                gpss_sim_run(replay->sim, sent->at_rest ? until : MIN(until, sent->position));
            if (status == GPSS_SIM_PAUSED || status == GPSS_SIM_CANCELLED)
                return status;
        }
        send_next(replay);
    }
    return GPSS_SIM_PAUSED;
}

GpssSimStatus gpss_replay_finish(GpssReplay *replay)
{
    int64_t end = replay->recipe->end;
    GpssSimStatus status = GPSS_SIM_PAUSED;

    while (status == GPSS_SIM_PAUSED && gpss_sim_get_position(replay->sim) < end)
        status = gpss_replay_run(replay, end);
    while (status == GPSS_SIM_PAUSED && next_sent(replay) && !next_sent(replay)->at_rest)
        send_next(replay);
    return status;
}
