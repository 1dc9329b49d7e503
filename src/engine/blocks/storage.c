/* ENTER, LEAVE, SAVAIL and SUNAVAIL. */
#include "engine/blocks/storage.h"

#include "engine/duty.h"

enum {
    SHORT_CHAIN = 64,
    SKIPS_PER_INDEXED = 8, /* indexing a waiter costs about as much as skipping so many */
};

static inline Entity *storage_of(GpssSim *sim, const Statement *block)
{
    return operand_entity(sim, &block->a, GPSS_ENTITY_STORAGE);
}

static void admit(GpssSim *sim, Entity *storage, Xact *xact)
{
    storage_take_in(sim, storage, xact);
    if (RARELY(xact->flags & XACT_OF_SHIFT))
        duty_hold(sim, storage, xact->demand);
    block_admit(sim, xact);
}

/* The scan ends once even the smallest demand would not fit, so a long chain costs nothing while
 * the storage is full. */
static void serve_by_scan(GpssSim *sim, Entity *storage)
{
    Xact *xact = chain_first(sim, &storage->waiting);
    int32_t least_skipped = INT32_MAX;
    while (xact && storage_has_room(storage, storage->storage.least_demand)) {
        Xact *next = chain_next(sim, xact);
        if (storage_has_room(storage, xact->demand)) {
            admit(sim, storage, xact);
        } else {
            least_skipped = MIN(least_skipped, xact->demand);
            storage->storage.n_skipped++;
            sim_spend(sim, 1);
        }
        xact = next;
    }
    if (!xact)
        storage->storage.least_demand = least_skipped;
}

static void serve_by_index(GpssSim *sim, Entity *storage)
{
    while (storage->available) {
        Id id = demand_index_take(storage->storage.demands,
                                  storage->storage.capacity - storage->level.content);
        if (!id)
            break;
        admit(sim, storage, xact_at(sim, id));
    }
}

static void index_waiter(GpssSim *sim, Entity *storage, const Xact *xact)
{
    demand_index_add(storage->storage.demands, xact_id(sim, xact), (int32_t)xact->rank,
                     xact->demand);
}

static void build_index(GpssSim *sim, Entity *storage)
{
    storage->storage.n_skipped = 0;
    storage->storage.demands = demand_index_new();
    FOR_EACH_XACT (xact, sim, &storage->waiting) {
        if (!sim_spend(sim, SKIPS_PER_INDEXED)) {
            storage_drop_index(storage);
            return;
        }
        index_waiter(sim, storage, xact);
    }
}

/* First fit, with skipping. Large demands gather at the head, and would be skipped every time. */
void storage_serve(GpssSim *sim, Entity *storage)
{
    int64_t length = storage->waiting.length;
    if (length < SHORT_CHAIN)
        storage_drop_index(storage);
    else if (!storage->storage.demands && storage->storage.n_skipped > SKIPS_PER_INDEXED * length)
        build_index(sim, storage);

    if (storage->storage.demands)
        serve_by_index(sim, storage);
    else
        serve_by_scan(sim, storage);
}

bool storage_would_admit(GpssSim *sim, const Statement *block)
{
    const Entity *storage = storage_of(sim, block);
    int32_t units = operand_integer(sim, &block->b, 0, 1);
    if (!storage)
        return false;
    entity_consulted(sim, storage);
    return storage_has_room(storage, units);
}

void block_ENTER(GpssSim *sim, Xact *xact, const Statement *block)
{
    Entity *storage = storage_of(sim, block);
    int32_t units = operand_integer(sim, &block->b, 0, 1);
    if (sim_failed(sim))
        return;
    duty_note_taker(xact, block);
    if (storage_has_room(storage, units)) {
        block_enter(sim, xact);
        level_raise(&storage->level, sim->clock, units);
        if (RARELY(block->is_shift))
            duty_hold(sim, storage, units);
        entity_changed(sim, storage);
    } else if (!storage_could_hold(storage, units)) {
        sim_fail(sim, FAULT_OVER_CAPACITY, entity_label(sim, storage),
                 AS_TEXT(storage->storage.capacity), AS_TEXT(units));
    } else {
        storage_refuse(sim, storage, xact, units);
        if (storage->storage.demands)
            index_waiter(sim, storage, xact);
    }
}

void block_LEAVE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *storage = storage_of(sim, block);
    int32_t units = operand_integer(sim, &block->b, 0, 1);
    if (sim_failed(sim))
        return;
    if (RARELY(!level_holds(&storage->level, units))) {
        sim_fail(sim, FAULT_NOTHING_TO_LEAVE, entity_label(sim, storage),
                 AS_TEXT(storage->level.content), AS_TEXT(units));
        return;
    }
    storage_lower(sim, storage, units);
    if (RARELY(block->is_shift))
        duty_hold(sim, storage, -units);
    if (storage->waiting.head)
        storage_serve(sim, storage);
    entity_changed(sim, storage);
}

static void set_availability(GpssSim *sim, Xact *xact, const Statement *block, bool available)
{
    block_enter(sim, xact);
    Entity *storage = storage_of(sim, block);
    if (!storage || storage->available == available)
        return;
    duty_set_available(sim, storage, available);
    storage_serve(sim, storage);
    entity_changed(sim, storage);
}

void block_SAVAIL(GpssSim *sim, Xact *xact, const Statement *block)
{
    set_availability(sim, xact, block, true);
}

void block_SUNAVAIL(GpssSim *sim, Xact *xact, const Statement *block)
{
    set_availability(sim, xact, block, false);
}
