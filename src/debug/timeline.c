#include "debug/timeline.h"

struct GpssTimeline {
    GpssReplay *leader;
    GpssSimStatus status; /* the leader's */
    GpssReplay *past;     /* the moment on show, or NULL if that is the leader's */
    GpssCheckpoints *checkpoints;
    GArray *clears; /* int64_t: their positions, rising */
    GpssSimHost host;
    GpssMoveFunc moved;
    gpointer moved_data;
};

static int64_t position_of(const GpssReplay *replay)
{
    return gpss_sim_get_position(replay->sim);
}

GpssTimeline *gpss_timeline_new(GpssReplay *start, const GpssSimHost *host, size_t budget)
{
    GpssTimeline *timeline = g_new0(GpssTimeline, 1);

    timeline->leader = start;
    timeline->status = GPSS_SIM_PAUSED;
    timeline->checkpoints = gpss_checkpoints_new(start, budget);
    timeline->clears = g_array_new(FALSE, FALSE, sizeof(int64_t));
    if (host)
        timeline->host = *host;
    return timeline;
}

void gpss_timeline_free(GpssTimeline *timeline)
{
    g_clear_pointer(&timeline->past, gpss_replay_free);
    gpss_replay_free(timeline->leader);
    gpss_checkpoints_free(timeline->checkpoints);
    g_array_unref(timeline->clears);
    g_free(timeline);
}

GpssSim *gpss_timeline_get_sim(const GpssTimeline *timeline)
{
    return timeline->past ? timeline->past->sim : timeline->leader->sim;
}

int64_t gpss_timeline_get_position(const GpssTimeline *timeline)
{
    return gpss_sim_get_position(gpss_timeline_get_sim(timeline));
}

int64_t gpss_timeline_get_extent(const GpssTimeline *timeline)
{
    return position_of(timeline->leader);
}

GpssSimStatus gpss_timeline_get_status(const GpssTimeline *timeline)
{
    return timeline->past ? GPSS_SIM_PAUSED : timeline->status;
}

bool gpss_timeline_is_in_past(const GpssTimeline *timeline)
{
    return timeline->past != NULL;
}

size_t gpss_timeline_get_checkpoint_size(const GpssTimeline *timeline)
{
    return gpss_checkpoints_get_size(timeline->checkpoints);
}

const GpssSim *gpss_timeline_find_checkpoint(const GpssTimeline *timeline, int64_t position)
{
    return gpss_checkpoints_find(timeline->checkpoints, position)->sim;
}

static guint count_clears_before(const GpssTimeline *timeline, int64_t position)
{
    guint count = timeline->clears->len;

    while (count > 0 && g_array_index(timeline->clears, int64_t, count - 1) >= position)
        count--;
    return count;
}

int64_t gpss_timeline_get_last_clear(const GpssTimeline *timeline)
{
    guint count = count_clears_before(timeline, gpss_timeline_get_position(timeline));

    return count > 0 ? g_array_index(timeline->clears, int64_t, count - 1) : 0;
}

GpssRecipe *gpss_timeline_dup_recipe(const GpssTimeline *timeline)
{
    const GpssReplay *leader = timeline->leader;
    bool ends_itself = timeline->status == GPSS_SIM_FINISHED ||
                       timeline->status == GPSS_SIM_HALTED ||
                       timeline->status == GPSS_SIM_ERROR_STOP;

    return gpss_recipe_cut(leader->recipe, leader->n_sent,
                           ends_itself ? GPSS_POSITION_END : position_of(leader));
}

static void pass_journal(const char *line, gpointer data)
{
    const GpssTimeline *timeline = data;

    timeline->host.journal(line, timeline->host.data);
}

static void pass_report(GpssSnapshot *snapshot, gpointer data)
{
    const GpssTimeline *timeline = data;

    timeline->host.report(snapshot, timeline->host.data);
}

static bool pass_move(GpssSim *sim, const GpssMove *move, gpointer data)
{
    const GpssTimeline *timeline = data;

    return timeline->moved(sim, move, timeline->moved_data);
}

static void note_clear(GpssSim *sim, bool cleared, gpointer data)
{
    const GpssTimeline *timeline = data;
    int64_t position = gpss_sim_get_position(sim);

    if (cleared && count_clears_before(timeline, position) == timeline->clears->len)
        g_array_append_val(timeline->clears, position);
}

static void host_moment(GpssTimeline *timeline, GpssMoveFunc moved, gpointer data)
{
    bool leading = !timeline->past;
    GpssSimHost host = {
        .journal = leading && timeline->host.journal ? pass_journal : NULL,
        .report = leading && timeline->host.report ? pass_report : NULL,
        .moved = moved ? pass_move : NULL,
        .reset = leading ? note_clear : NULL,
        .cancellable = timeline->host.cancellable,
        .writes_files = leading && timeline->host.writes_files,
        .data = timeline,
    };

    timeline->moved = moved;
    timeline->moved_data = data;
    gpss_sim_set_host(gpss_timeline_get_sim(timeline), &host);
}

static void advance_past(GpssTimeline *timeline, int64_t until)
{
    int64_t extent = gpss_timeline_get_extent(timeline);
    GpssSimStatus status = gpss_replay_run(timeline->past, MIN(until, extent));

    if (status != GPSS_SIM_PAUSED || position_of(timeline->past) >= extent)
        g_clear_pointer(&timeline->past, gpss_replay_free);
}

static void advance_leader(GpssTimeline *timeline, int64_t until)
{
    int64_t before = position_of(timeline->leader);
    int64_t due = MAX(gpss_checkpoints_get_due(timeline->checkpoints), before + 1);

    timeline->status = gpss_replay_run(timeline->leader, MIN(until, due));
    if (timeline->status == GPSS_SIM_PAUSED && position_of(timeline->leader) == due)
        gpss_checkpoints_offer(timeline->checkpoints, timeline->leader);
}

GpssSimStatus gpss_timeline_advance(GpssTimeline *timeline, int64_t until, GpssMoveFunc moved,
                                    gpointer data)
{
    host_moment(timeline, moved, data);
    if (timeline->past)
        advance_past(timeline, until);
    else if (timeline->status == GPSS_SIM_PAUSED)
        advance_leader(timeline, until);
    return gpss_timeline_get_status(timeline);
}

static void follow(GpssReplay *replay, GpssRecipe *recipe)
{
    GpssRecipe *old = replay->recipe;

    replay->recipe = gpss_recipe_ref(recipe);
    gpss_recipe_unref(old);
}

/* A copy of `base`, run up to `position`; NULL if the host's cancellable stopped it. */
static GpssReplay *replay_from(const GpssTimeline *timeline, const GpssReplay *base,
                               int64_t position, const GpssSimHost *host)
{
    g_autoptr(GpssReplay) replay = gpss_replay_copy(base);

    /* Statements may have been sent since the checkpoint was taken. */
    follow(replay, timeline->leader->recipe);
    gpss_sim_set_host(replay->sim, host);
    while (position_of(replay) < position) {
        GpssSimStatus status = gpss_replay_run(replay, position);

        /* The last block entry of all may be the one that fails. */
        if (status == GPSS_SIM_CANCELLED ||
            (status != GPSS_SIM_PAUSED && position_of(replay) < position))
            return NULL;
    }
    gpss_sim_set_host(replay->sim, NULL);
    return g_steal_pointer(&replay);
}

static bool go_back(GpssTimeline *timeline, int64_t position, GCancellable *cancellable)
{
    const GpssReplay *base = gpss_checkpoints_find(timeline->checkpoints, position);
    GpssReplay *old = timeline->past;

    if (old && position_of(old) <= position && position_of(old) > position_of(base))
        base = old;

    GpssReplay *past =
        replay_from(timeline, base, position, &(GpssSimHost){.cancellable = cancellable});
    if (!past)
        return false;
    g_clear_pointer(&old, gpss_replay_free);
    timeline->past = past;
    return true;
}

bool gpss_timeline_seek(GpssTimeline *timeline, int64_t position, GCancellable *cancellable)
{
    if (MAX(position, 0) < gpss_timeline_get_extent(timeline))
        return go_back(timeline, MAX(position, 0), cancellable);
    g_clear_pointer(&timeline->past, gpss_replay_free);
    return true;
}

static void let_past_lead(GpssTimeline *timeline)
{
    gpss_replay_free(timeline->leader);
    timeline->leader = g_steal_pointer(&timeline->past);
    timeline->status = GPSS_SIM_PAUSED;
    gpss_checkpoints_forget_after(timeline->checkpoints, position_of(timeline->leader));
    g_array_set_size(timeline->clears,
                     count_clears_before(timeline, position_of(timeline->leader)));
}

static void log_sent(GpssReplay *leader, int64_t position, bool at_rest, const char *text)
{
    g_autoptr(GpssRecipe) recipe =
        gpss_recipe_cut(leader->recipe, leader->n_sent, GPSS_POSITION_END);

    gpss_recipe_add_sent(recipe, position, at_rest, text);
    follow(leader, recipe);
    leader->n_sent++;
}

bool gpss_timeline_send(GpssTimeline *timeline, const char *text, GError **error)
{
    const GpssRecipe *recipe = timeline->leader->recipe;
    g_autoptr(GpssModel) statements =
        gpss_model_new_interactive(text, &recipe->model->settings, recipe->files);

    /* A typing mistake must not cost the future. */
    if (!gpss_model_check(statements, error))
        return false;

    /* A cancelled simulation may be in mid-block, so a replay takes its place. */
    if (gpss_timeline_get_status(timeline) == GPSS_SIM_CANCELLED &&
        !go_back(timeline, gpss_timeline_get_extent(timeline), timeline->host.cancellable)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, text);
        return false;
    }
    if (timeline->past)
        let_past_lead(timeline);

    log_sent(timeline->leader, position_of(timeline->leader), timeline->status != GPSS_SIM_PAUSED,
             text);
    timeline->status = GPSS_SIM_PAUSED;
    host_moment(timeline, NULL, NULL);
    if (gpss_sim_send(timeline->leader->sim, text, error))
        return true;

    /* It may have no end, so no replay may be given it. */
    if (g_cancellable_is_cancelled(timeline->host.cancellable)) {
        g_autoptr(GpssRecipe) without = gpss_recipe_cut(
            timeline->leader->recipe, --timeline->leader->n_sent, GPSS_POSITION_END);

        follow(timeline->leader, without);
        timeline->status = GPSS_SIM_CANCELLED;
    }
    return false;
}

int64_t gpss_timeline_review(const GpssTimeline *timeline, int64_t end, GpssMoveFunc visit,
                             gpointer data, GCancellable *cancellable)
{
    const GpssReplay *base = gpss_checkpoints_find(timeline->checkpoints, end - 1);
    GpssSimHost host = {.moved = visit, .cancellable = cancellable, .data = data};
    g_autoptr(GpssReplay) replay = replay_from(timeline, base, end, &host);

    return replay ? position_of(base) : -1;
}
