#include "engine/scheduler.h"

#include "base/i18n.h"
#include "engine/blocks/blocks.h"
#include "engine/cohort.h"
#include "engine/commands.h"
#include "engine/fast-path.h"
#include "engine/integration.h"
#include "engine/random/lottery.h"

/* Block entries between two looks at the outside world. */
enum {
    SLICE = 16384
};

/* GPSS World draws their order even when their priorities differ, and the draws come out of a
 * stream that the model uses. `spare` has room for as many. */
static void admit_ties(GpssSim *sim, Id *tied, int32_t count, Id *spare)
{
    RandomStream *stream = count > 1 && sim->tie_stream ? stream_named(sim, sim->tie_stream) : NULL;
    if (stream)
        lottery_draw(stream, tied, count, spare);
    const Id *order = stream ? spare : tied;
    for (int32_t i = 0; i < count; i++) {
        if (i + POOL_LOOKAHEAD < count)
            pool_prefetch(&sim->xacts, order[i + POOL_LOOKAHEAD]);
        schedule_in_turn(sim, xact_at(sim, order[i]));
    }
}

void scheduler_admit_due_events(GpssSim *sim)
{
    Future *future = &sim->future;
    Id small[2 * FUTURE_NEAR_MOST];
    int32_t most = future_count_near(future);
    Id *tied = most > FUTURE_NEAR_MOST ? g_new(Id, 2 * (gsize)most) : small;
    int32_t count = 0;
    for (uint64_t key = future_first(future)->key; future_has_tie(future, key);
         future_drop_first(future)) {
        future_look_ahead(future, &sim->xacts);
        if (event_is_valid(sim, future_first(future)))
            tied[count++] = future_first(future)->xact;
        else
            sim->n_cancelled_events--;
    }
    admit_ties(sim, tied, count, tied + count);
    if (tied != small)
        g_free(tied);
    sim_spend(sim, count);
}

static double time_of_next_event(GpssSim *sim)
{
    for (; future_is_ready(&sim->future, &sim->xacts); future_drop_first(&sim->future)) {
        const Event *event = future_first(&sim->future);
        if (event_is_valid(sim, event))
            return future_time(event->key);
        sim->n_cancelled_events--;
    }
    return INFINITY;
}

Id scheduler_find_subject(GpssSim *sim)
{
    if (sim->motion != MOTION_NONE || sim->options->old_rules ||
        (sim->active && xact_at(sim, sim->active)->place != PLACE_GONE))
        return sim->active;
    if (sim->current_chain.head)
        return sim->current_chain.head;
    return isinf(time_of_next_event(sim)) ? sim->active : future_first(&sim->future)->xact;
}

/* Takes the clock one step toward the next event: to it, to the end of the warm-up, or through a
 * step of integration. */
static void advance_clock(GpssSim *sim)
{
    double next_event = time_of_next_event(sim);
    if (isinf(next_event) && !integration_awaits_threshold(sim)) {
        sim_fail(sim, FAULT_NO_EVENTS, AS_TEXT(sim->termination_count));
        return;
    }
    double before = sim->clock, goal = MIN(next_event, sim->warmup);
    integration_advance(sim, goal);
    if (sim_failed(sim))
        return;
    if (sim->clock == sim->warmup)
        warm_up_end(sim);
    if (sim->clock == next_event)
        scheduler_admit_due_events(sim);
    /* The end of the warm-up is our own moment, and must not change who moves when. */
    if (sim->clock > before && sim->current_chain.length)
        entity_changed(sim, entity_at(sim, SYSTEM_CLOCK));
    note_change(sim, sim->clock_readers);
    if (sim->host.changed)
        changes_tell(sim);
}

static bool clock_needs_care(const GpssSim *sim)
{
    return sim->integrals->len || isfinite(sim->warmup) ||
           entity_at(sim, SYSTEM_CLOCK)->retry.length;
}

void end_move(GpssSim *sim, Xact *xact, int32_t attempted)
{
    if (sim_failed(sim))
        sim_tell_failure(sim, xact, attempted > sim->n_blocks ? xact->current : attempted);
    if (xact->place == PLACE_MOVING)
        schedule_first(sim, xact);
}

void scheduler_journal_halt(GpssSim *sim, const Xact *xact)
{
    sim_journal(sim, _("Halted. Clock %s, transaction %s, current block %d, next block %d."),
                gpss_number_brief(sim->clock, 6).text, AS_TEXT(xact->number), xact->current,
                xact->next);
}

static bool meets_stop_condition(const GpssSim *sim, const Xact *xact)
{
    for (guint i = 0; i < sim->stop_conditions->len; i++) {
        const StopCondition *stop = &g_array_index(sim->stop_conditions, StopCondition, i);
        if ((!stop->xact || stop->xact == xact->number) &&
            (!stop->block || stop->block == xact->next))
            return true;
    }
    return false;
}

static bool is_same_attempt(Attempt a, Attempt b)
{
    return a.position == b.position && a.xact == b.xact;
}

/* Whether the run pauses before the head of the CEC tries its block. Each attempt does so once. */
static bool pauses_before_attempt(GpssSim *sim)
{
    const Xact *xact = chain_first(sim, &sim->current_chain);
    Attempt attempt = {sim->position, xact->number};
    if (!is_same_attempt(attempt, sim->stopped) && meets_stop_condition(sim, xact)) {
        sim->stopped = attempt;
        sim->active = sim->subject = xact_id(sim, xact);
        scheduler_journal_halt(sim, xact);
        commands_halt(sim);
        return true;
    }
    if (sim->host.attempt && !is_same_attempt(attempt, sim->announced) &&
        xact->next <= sim->n_blocks &&
        sim->host.attempt(sim, xact->number, xact->next, sim->host.data)) {
        sim->announced = attempt;
        sim_want_pause(sim);
        return true;
    }
    return false;
}

void scheduler_announce_moves(GpssSim *sim)
{
    for (guint i = 0; i < sim->moves->len && !sim_failed(sim); i++) {
        if (sim->host.moved(sim, &g_array_index(sim->moves, GpssMove, i), sim->host.data))
            sim_want_pause(sim);
    }
    g_array_set_size(sim->moves, 0);
}

/* One attempt, through the same block code as the inner loop. */
static void move_watched(GpssSim *sim)
{
    if (pauses_before_attempt(sim))
        return;
    Xact *xact = activate_first(sim);
    int32_t attempted = xact->next;
    int64_t position = sim->position;
    sim->blocks[attempted].action(sim, xact, sim->blocks[attempted].code);
    changes_tell_after_action(sim, position);
    end_move(sim, xact_at(sim, sim->active), attempted);
    if (sim->moves->len)
        scheduler_announce_moves(sim);
}

bool scheduler_is_done(const GpssSim *sim)
{
    if (sim->motion == MOTION_BY_STEPS)
        return sim->position >= sim->steps_end;
    return sim->motion == MOTION_NONE || sim->termination_count <= 0;
}

void scheduler_run(GpssSim *sim, int64_t until)
{
    int64_t max_blocks = sim->options->max_blocks > 0 ? sim->options->max_blocks : INT64_MAX;
    int64_t end =
        MIN(MIN(until, max_blocks), sim->motion == MOTION_BY_STEPS ? sim->steps_end : INT64_MAX);
    bool watched = sim->host.moved || sim->host.attempt || sim->stop_conditions->len;
    int64_t next_look = sim->position + SLICE;
    sim->site = sim->motion_site;
    sim->may_form_cohorts = !watched;
    if (watched)
        cohorts_disband(sim);
    if (sim->plans_are_stale)
        fast_path_unbind_all(sim);
    while (!sim_failed(sim) && !sim->pause_wanted && !scheduler_is_done(sim) &&
           sim->position < end) {
        sim->pause_at = MIN(end, next_look);
        if (!sim->current_chain.length)
            advance_clock(sim);
        else if (watched)
            move_watched(sim);
        else
            fast_path_run(sim, !clock_needs_care(sim));
        if (sim->position >= next_look) {
            next_look = sim->position + SLICE;
            sim_look_outside(sim);
        }
    }
    sim->may_form_cohorts = false;
    if (sim->position >= max_blocks && sim->position < until && !scheduler_is_done(sim))
        sim_fail(sim, FAULT_BLOCK_LIMIT, AS_TEXT(max_blocks));
    if (sim_failed(sim)) {
        const Xact *next = chain_first(sim, &sim->current_chain);
        sim_tell_failure(sim, next, next ? MIN(next->next, sim->n_blocks) : 0);
    }
}
