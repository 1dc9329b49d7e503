#include "replay/probe/follow.h"

#include "base/progress.h"

bool gpss_probe_follow(GpssReplay *replay, const GpssSimHost *host, const bool *done,
                       GError **error)
{
    gpss_sim_set_host(replay->sim, host);
    int64_t end = replay->recipe->end;
    while (done && !*done && gpss_sim_get_position(replay->sim) < end &&
           gpss_replay_run(replay, end) == GPSS_SIM_PAUSED)
        continue;
    if (!done)
        gpss_replay_finish(replay);
    gpss_sim_set_host(replay->sim, NULL);
    return !g_cancellable_set_error_if_cancelled(host->cancellable, error) &&
           gpss_progress_check(error);
}

typedef struct {
    GpssEntityKind kind;
    int32_t number;
    GpssSample *sample;
} SampleProbe;

static void observed_cb(GpssEntityKind kind, int32_t number, double value, double weight,
                        gpointer data)
{
    SampleProbe *probe = data;
    if (kind == probe->kind && number == probe->number)
        gpss_sample_add(probe->sample, value, weight);
}

static void start_over_cb(GpssSim *sim, bool cleared, gpointer data)
{
    SampleProbe *probe = data;
    gpss_sample_unref(probe->sample);
    probe->sample = gpss_sample_new();
}

GpssSample *gpss_probe_sample(GpssRecipe *recipe, int64_t position, GpssEntityKind kind,
                              int32_t number, GCancellable *cancellable, GError **error)
{
    guint n_sent = 0;
    while (n_sent < recipe->sent->len &&
           g_array_index(recipe->sent, GpssSent, n_sent).position < position)
        n_sent++;
    g_autoptr(GpssRecipe) cut = gpss_recipe_cut(recipe, n_sent, MIN(position, recipe->end));
    g_autoptr(GpssReplay) replay = gpss_replay_new(cut, error);
    if (!replay)
        return NULL;

    SampleProbe probe = {kind, number, gpss_sample_new()};
    GpssSimHost host = {.observed = observed_cb,
                        .reset = start_over_cb,
                        .cancellable = cancellable,
                        .data = &probe};
    bool done = gpss_probe_follow(replay, &host, NULL, error);
    g_autoptr(GpssSample) sample = probe.sample;
    if (!done)
        return NULL;
    gpss_sample_finish(sample);
    return g_steal_pointer(&sample);
}
