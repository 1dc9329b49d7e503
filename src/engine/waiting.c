/* Entering blocks, and waiting on and leaving chains: what the scheduler's inline halves call. */
#include "engine/scheduler.h"

#include "base/i18n.h"
#include "engine/blocks/blocks.h"
#include "engine/cohort.h"
#include "engine/fast-path.h"

enum {
    MOST_IDLE_EVENTS = 1024
};

/* A cancelled event stays on the FEC until its time comes, or until there are too many. */
static void purge_cancelled_events(GpssSim *sim)
{
    g_autoptr(GArray) events = future_list(&sim->future);
    future_clear(&sim->future);
    future_init(&sim->future);
    for (guint i = 0; i < events->len; i++) {
        if (event_is_valid(sim, &g_array_index(events, Event, i)))
            future_add(&sim->future, g_array_index(events, Event, i));
    }
    sim->n_cancelled_events = 0;
}

double unschedule(GpssSim *sim, Xact *xact)
{
    xact->ticket = 0;
    sim->ticket += 2;
    xact->place = PLACE_SUSPENDED;
    if (++sim->n_cancelled_events > sim->n_xacts + MOST_IDLE_EVENTS)
        purge_cancelled_events(sim);
    return xact->time - sim->clock;
}

static void leave_delay_chain(GpssSim *sim, Xact *xact)
{
    Entity *holder = entity_at(sim, xact->holder);
    chain_remove(sim, &holder->waiting, xact);
    if (holder->kind == GPSS_ENTITY_STORAGE)
        storage_drop_index(holder);
}

void displace(GpssSim *sim, Xact *xact, int32_t block)
{
    stop_waiting_for_change(sim, xact);
    xact->flags &= ~(XACT_RESIDENT | XACT_UNBORN);
    xact->next = block;
    switch (xact->place) {
    case PLACE_MOVING:
    case PLACE_CURRENT:
        return;
    case PLACE_FUTURE:
        unschedule(sim, xact);
        break;
    case PLACE_DELAY:
        leave_delay_chain(sim, xact);
        break;
    case PLACE_PENDING:
        chain_remove(sim, &entity_at(sim, xact->holder)->facility.pending, xact);
        break;
    case PLACE_MATCH:
        match_chain_remove(sim, xact);
        break;
    case PLACE_USER:
        user_chain_remove(sim, xact);
        break;
    default:
        break;
    }
    schedule_now(sim, xact);
}

void blocks_follow_counts(GpssSim *sim)
{
    if (sim->follows_counts)
        return;
    sim->follows_counts = sim->follows_moves = true;
    /* The scheduler must choose its inner loop again. */
    sim->pause_at = 0;
}

void block_watch(GpssSim *sim, int32_t number)
{
    if (sim->blocks[number].is_watched)
        return;
    sim->blocks[number].is_watched = true;
    fast_path_unbind(&sim->blocks[number]);
    fast_path_unbind(&sim->blocks[number + 1]);
    blocks_follow_counts(sim);
}

void block_counts_changed(GpssSim *sim, int32_t number)
{
    note_change(sim, sim->blocks[number].readers);
    if (!sim->blocks[number].is_watched)
        return;
    const Entity *block = entity_find(sim, GPSS_ENTITY_BLOCK, number);
    if (block)
        entity_changed(sim, block);
}

static void trace_entry(GpssSim *sim, const Xact *xact)
{
    const GpssStatement *block = sim->blocks[xact->current].code->source;
    sim_journal(sim, _("Trace: clock %s, transaction %s enters block %d (%s), line %d."),
                gpss_number_brief(sim->clock, 6).text, AS_TEXT(xact->number), xact->current,
                gpss_verb_name(block->verb), block->span.line);
}

/* The block that its EXECUTE performs counts an entry, but the transaction stays where it is. */
static void admit_resident(GpssSim *sim, Xact *xact)
{
    xact->flags &= ~XACT_RESIDENT;
    xact->next = xact->current + 1;
    sim->blocks[xact->executed].entries++;
    balance_jump(sim, xact->executed, xact->executed);
    count_flow(sim, xact->current, xact->executed);
    block_counts_changed(sim, xact->executed);
}

void block_admit_with_care(GpssSim *sim, Xact *xact, bool handed_over)
{
    if (sim->tries_typed_block && !handed_over)
        return;
    stop_waiting_for_change(sim, xact);
    if (xact->flags & XACT_RESIDENT) {
        admit_resident(sim, xact);
        return;
    }
    sim->position += !handed_over;
    GpssMove move = {sim->position, sim->clock, xact->number,
                     xact->current, xact->next, handed_over};
    count_entry(sim, xact);
    block_counts_changed(sim, move.from);
    block_counts_changed(sim, move.to);
    if (sim->host.moved)
        g_array_append_val(sim->moves, move);
    if (xact->flags & XACT_TRACED)
        trace_entry(sim, xact);
}

void entity_wake(GpssSim *sim, const Entity *entity)
{
    if (entity->cohort || (entity->retry.length >= COHORT_SHORTEST_CHAIN && sim->may_form_cohorts))
        cohort_gather(sim, entity_at(sim, entity->id));
    int32_t n_woken = 0;
    for (Id id = entity->retry.head; id; id = membership_at(sim, id)->after) {
        Xact *xact = xact_at(sim, membership_at(sim, id)->xact);
        if (xact_is_in_cohort(xact)) {
            id = cohort_wake(sim, entity);
            continue;
        }
        n_woken++;
        /* Real reports show that one woken already, and not yet tried, goes to the back again. */
        if (xact->place == PLACE_CURRENT)
            chain_remove(sim, &sim->current_chain, xact);
        if (xact->place == PLACE_RETRY || xact->place == PLACE_CURRENT)
            schedule_now(sim, xact);
    }
    sim_spend(sim, n_woken);
}

void entity_note_consulted(GpssSim *sim, const Entity *entity)
{
    if (sim->watching)
        return;
    Consulted *consulted = &sim->consulted;
    for (int32_t i = 0; i < consulted->length; i++) {
        if (consulted->ids[i] == entity->id)
            return;
    }
    if (consulted->length == consulted->capacity) {
        consulted->capacity = MAX(8, 2 * consulted->capacity);
        consulted->ids = g_renew(Id, consulted->ids, consulted->capacity);
    }
    consulted->ids[consulted->length++] = entity->id;
}

void wait_for_change(GpssSim *sim, Xact *xact)
{
    if (!sim->consulted.length)
        sim_fail(sim, FAULT_NEVER_RETRIED);
    if (sim_failed(sim))
        return;
    xact->flags |= XACT_DELAYED;
    xact->place = PLACE_RETRY;
    for (int32_t i = 0; i < sim->consulted.length; i++) {
        Entity *entity = entity_at(sim, sim->consulted.ids[i]);
        /* A transaction that is refused again keeps its place on the chain. */
        if (member_chain_find(sim, &xact->retries, entity))
            continue;
        cohort_disband_of(sim, xact);
        member_chain_join(sim, &entity->retry, entity, xact, &xact->retries, false);
        if (entity->kind == GPSS_ENTITY_BLOCK)
            block_watch(sim, entity->number);
        /* The scheduler must look again whether the clock is free. */
        if (entity->id == SYSTEM_CLOCK)
            sim->pause_at = 0;
    }
    if (xact_is_in_cohort(xact))
        cohort_refuse(sim, xact);
    sim_spend(sim, sim->consulted.length);
}

void stop_waiting_for_change(GpssSim *sim, Xact *xact)
{
    if (xact_is_in_cohort(xact))
        cohort_leave(sim, xact);
    while (xact->retries) {
        Entity *entity = entity_at(sim, membership_at(sim, xact->retries)->entity);
        member_chain_leave(sim, &entity->retry, &xact->retries);
    }
}
