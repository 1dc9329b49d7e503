/* RESET begins a new measurement period; CLEAR also empties the model. */
#include "engine/blocks/blocks.h"
#include "engine/chain.h"
#include "engine/commands.h"
#include "engine/duty.h"
#include "engine/entity.h"
#include "engine/matrix.h"
#include "engine/table.h"

static void reset_entity(const GpssSim *sim, Entity *entity)
{
    int64_t content = entity->level.content;
    entity->level = (Level){content, content, content, (double)-content * sim->clock};
    duty_reset(sim, entity);
    if (entity->kind == GPSS_ENTITY_STORAGE)
        entity->storage.minimum = content;
    else if (entity->kind == GPSS_ENTITY_QUEUE)
        entity->queue.zero_entries = entity->queue.unknown_waits = 0;
    else if (entity->kind == GPSS_ENTITY_TABLE)
        table_empty(&entity->table);
}

static void reset(GpssSim *sim, bool cleared)
{
    sim->start_time = sim->clock;
    for (int32_t number = 1; number <= sim->n_blocks; number++) {
        Block *block = &sim->blocks[number];
        block->entered_earlier |= block->entries > 0;
        block[-1].balance = block->entries_at_reset = block->entries = block_count_residents(block);
        block->balance = 0;
    }
    int_map_clear(&sim->jumps);
    for (guint id = 1; id < sim->entities->len; id++)
        reset_entity(sim, entity_at(sim, (Id)id));
    sim_spend(sim, sim->n_blocks + (int32_t)sim->entities->len);
    note_change(sim, GPSS_CHANGES_ALL);
    if (sim->host.reset)
        sim->host.reset(sim, cleared, sim->host.data);
}

void statistics_reset(GpssSim *sim)
{
    reset(sim, false);
}

static void clear_entity(GpssSim *sim, Entity *entity, bool clears_values)
{
    entity->retry = entity->members = (MemberChain){0};
    entity->level.content = 0;
    entity->available = true;
    chain_clear(&entity->waiting);
    switch (entity->kind) {
    case GPSS_ENTITY_FACILITY:
        entity->facility.owner = 0;
        entity_drop_contents(sim, entity);
        break;
    case GPSS_ENTITY_STORAGE:
    case GPSS_ENTITY_NUMERIC_GROUP:
        entity_drop_contents(sim, entity);
        break;
    case GPSS_ENTITY_CHAIN:
        entity->user_chain.link_indicator = false;
        break;
    case GPSS_ENTITY_SAVEVALUE:
    case GPSS_ENTITY_SWITCH:
        entity->value = clears_values ? cell_whole(0) : entity->value;
        break;
    case GPSS_ENTITY_MATRIX:
        if (clears_values)
            matrix_fill(&entity->matrix, cell_whole(0));
        sim_spend(sim, entity->matrix.n_elements);
        break;
    default:
        break;
    }
}

static void destroy_xacts(GpssSim *sim)
{
    pool_clear(&sim->xacts);
    pool_grow(&sim->xacts);
    pool_clear(&sim->parameters);
    pool_clear(&sim->memberships);
    chain_clear(&sim->current_chain);
    future_clear(&sim->future);
    future_init(&sim->future);
    int_map_clear(&sim->xact_ids);
    int_map_clear(&sim->families);
    sim->active = sim->subject = sim->retired = sim->upcoming = 0;
    sim->n_xacts = sim->n_cancelled_events = 0;
    sim->last_xact_number = 0;
}

static void empty_blocks(GpssSim *sim)
{
    destroy_xacts(sim);
    for (int32_t number = 1; number <= sim->n_blocks; number++) {
        Block *block = &sim->blocks[number];
        block->entered_earlier |= block->entries > 0;
        block->entries = block->entries_at_reset = block->balance = block->generated = 0;
        block->primed = false;
    }
}

/* As in GPSS World, CLEAR draws the first arrivals, so a later RMULT or EQU does not govern them.
 * If they need something that is yet to be defined, they are left to START. */
static void schedule_first_arrivals(GpssSim *sim)
{
    if (sim_failed(sim) || sim->options->old_rules)
        return;
    generate_prime(sim);
    if (sim->failure.status == GPSS_SIM_ERROR_STOP) {
        sim_forget_failure(sim);
        empty_blocks(sim);
    }
}

void model_clear(GpssSim *sim, bool clears_values)
{
    if (sim->host.changed)
        sim->host.changed(sim, 0, sim->clock, sim->host.data);
    empty_blocks(sim);
    for (guint id = 1; id < sim->entities->len; id++)
        clear_entity(sim, entity_at(sim, (Id)id), clears_values);
    sim->clock = 0;
    sim->earlier_terminations = gpss_sim_count_terminations(sim);
    sim->start_count = sim->termination_count = 0;
    sim->warmup = sim->options->warmup > 0 ? sim->options->warmup : INFINITY;
    reset(sim, true);
    schedule_first_arrivals(sim);
}
