/* SPLIT, ASSEMBLE, GATHER and MATCH. Relatives stand together on a block's match chain, in order of
 * arrival, and an index leads to the first of each family and to the last, who keeps the
 * outstanding count. */
#include "engine/arithmetic.h"
#include "engine/blocks/blocks.h"

static Xact *make_copy(GpssSim *sim, Id parent_id)
{
    Xact *copy = xact_new(sim, xact_at(sim, parent_id)->next, xact_at(sim, parent_id)->priority);
    if (!copy)
        return NULL;
    const Xact *parent = xact_at(sim, parent_id);
    copy->current = parent->current;
    copy->mark_time = parent->mark_time;
    copy->assembly_set = parent->assembly_set;
    copy->flags = parent->flags & XACT_TRACED;
    sim->blocks[copy->current].balance++;
    xact_copy_parameters(sim, copy, parent);
    schedule_now(sim, copy);
    return copy;
}

static void add_to_parameter(GpssSim *sim, Xact *xact, int32_t number, int32_t addend)
{
    Cell *value = xact_parameter(sim, xact, number);
    *value = arithmetic_binary(sim, GPSS_OP_ADD, *value, cell_whole(addend));
}

void block_SPLIT(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t count = operand_integer(sim, &block->a, 0, 0);
    int32_t serial = operand_given(&block->c) ? operand_parameter(sim, &block->c) : 0;
    if (count > LIMIT_XACTS)
        sim_fail(sim, FAULT_TOO_MANY_XACTS, gpss_number_count(LIMIT_XACTS).text);
    if (serial && !sim_failed(sim))
        add_to_parameter(sim, xact, serial, 1);

    Id parent = xact_id(sim, xact);
    for (int32_t i = 1; i <= count && !sim_failed(sim) && sim_spend(sim, 4); i++) {
        Xact *copy = make_copy(sim, parent);
        if (!copy)
            break;
        if (serial)
            add_to_parameter(sim, copy, serial, i);
        sim->subject = xact_id(sim, copy);
        go_to(sim, copy, &block->b);
    }
    sim->subject = parent;
}

static uint64_t family_key(int32_t block, const Xact *xact)
{
    return (uint64_t)block << 40 ^ (uint64_t)xact->assembly_set;
}

/* Both are 0 if none waits. */
typedef struct {
    Id first, last;
} Family;

static Family find_family(const GpssSim *sim, int32_t block, const Xact *xact)
{
    int64_t both = int_map_get(&sim->families, family_key(block, xact));
    return (Family){(Id)(both >> 32), (Id)(both & INT32_MAX)};
}

static void index_family(GpssSim *sim, int32_t block, const Xact *xact, Family family)
{
    int_map_set(&sim->families, family_key(block, xact), (int64_t)family.first << 32 | family.last);
}

static Xact *last_relative(const GpssSim *sim, int32_t block, const Xact *xact)
{
    Id id = find_family(sim, block, xact).last;
    return id ? xact_at(sim, id) : NULL;
}

static Xact *first_relative(const GpssSim *sim, int32_t block, const Xact *xact)
{
    Id id = find_family(sim, block, xact).first;
    return id ? xact_at(sim, id) : NULL;
}

bool match_chain_holds_relative(GpssSim *sim, int32_t block, const Xact *xact)
{
    const Entity *entity = sim->consulting ? entity_get(sim, GPSS_ENTITY_BLOCK, block) : NULL;
    if (entity)
        entity_consulted(sim, entity);
    return last_relative(sim, block, xact);
}

static bool is_relative_in(int32_t block, const Xact *other, const Xact *xact)
{
    return other != xact && other->place != PLACE_GONE && other->current == block &&
           other->assembly_set == xact->assembly_set;
}

/* The residents of a block that gathers relatives are on its match chain or the CEC, as a rule. */
bool block_holds_relative(GpssSim *sim, int32_t block, const Xact *xact)
{
    const Xact *waiter = last_relative(sim, block, xact);
    if (waiter && is_relative_in(block, waiter, xact))
        return true;
    const Entity *entity = waiter ? NULL : entity_find(sim, GPSS_ENTITY_BLOCK, block);
    int32_t n_strangers = entity && !entity->block.had_guests ? entity->waiting.length : 0;
    int32_t unseen = block_count_residents(&sim->blocks[block]) - n_strangers;
    for (const Xact *other = chain_first(sim, &sim->current_chain);
         other && unseen && sim_spend(sim, 1); other = chain_next(sim, other)) {
        if (is_relative_in(block, other, xact))
            return true;
        unseen -= other->current == block;
    }
    if (!unseen || !sim_spend(sim, sim->xacts.end / sim->xacts.record_words))
        return false;
    FOR_EACH_RECORD (id, &sim->xacts) {
        if (is_relative_in(block, xact_at(sim, id), xact))
            return true;
    }
    return false;
}

static void wait_for_relatives(GpssSim *sim, Xact *xact, const Statement *block,
                               int32_t outstanding)
{
    int32_t number = block->source->block;
    Entity *entity = entity_get(sim, GPSS_ENTITY_BLOCK, number);
    if (!entity)
        return;
    Family family = find_family(sim, number, xact);
    Id id = xact_id(sim, xact);
    chain_insert_after(sim, &entity->waiting, family.last ? family.last : entity->waiting.tail,
                       xact);
    index_family(sim, number, xact, (Family){family.first ? family.first : id, id});
    entity->block.had_guests |= xact->current != number;
    xact->place = PLACE_MATCH;
    xact->holder = entity->id;
    xact->demand = outstanding;
}

void match_chain_remove(GpssSim *sim, Xact *xact)
{
    Entity *block = entity_at(sim, xact->holder);
    Family family = find_family(sim, block->number, xact);
    Id id = xact_id(sim, xact);
    if (family.first == family.last) {
        int_map_remove(&sim->families, family_key(block->number, xact));
    } else if (id == family.first) {
        index_family(sim, block->number, xact, (Family){xact->after, family.last});
    } else if (id == family.last) {
        xact_at(sim, xact->before)->demand = xact->demand;
        index_family(sim, block->number, xact, (Family){family.first, xact->before});
    }
    chain_remove(sim, &block->waiting, xact);
    entity_changed(sim, block);
}

/* A preempted transaction stays in the block, off the match chain, until its preemptions end. */
static void release(GpssSim *sim, Xact *xact)
{
    match_chain_remove(sim, xact);
    if (xact->n_preemptions)
        xact->place = PLACE_HELD;
    else
        schedule_now(sim, xact);
}

static void pass(Xact *xact)
{
    if (xact->n_preemptions)
        xact->place = PLACE_HELD;
}

static void begin_family(GpssSim *sim, Xact *xact, const Statement *block)
{
    int32_t count = operand_integer(sim, &block->a, 1, 1);
    if (count > 1)
        wait_for_relatives(sim, xact, block, count - 1);
    else if (!sim_failed(sim))
        pass(xact);
}

void block_ASSEMBLE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Xact *waiter = last_relative(sim, block->source->block, xact);
    if (!waiter)
        begin_family(sim, xact, block);
    else if (xact_destroy(sim, xact) && --waiter->demand == 0)
        release(sim, waiter);
}

void block_GATHER(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    const Xact *last = last_relative(sim, block->source->block, xact);
    if (!last) {
        begin_family(sim, xact, block);
        return;
    }
    wait_for_relatives(sim, xact, block, last->demand - 1);
    if (xact->demand > 0)
        return;
    for (Xact *member = first_relative(sim, block->source->block, xact), *next;
         xact->place == PLACE_MATCH; member = next) {
        next = chain_next(sim, member);
        release(sim, member);
    }
}

void block_MATCH(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t conjugate = operand_block(sim, &block->a, 0);
    if (sim_failed(sim))
        return;
    GpssVerb verb = sim->blocks[conjugate].code->source->verb;
    Xact *waiter = first_relative(sim, conjugate, xact);
    if (verb != GPSS_VERB_MATCH) {
        sim_fail(sim, FAULT_WRONG_BLOCK, AS_TEXT(conjugate), gpss_verb_name(verb));
    } else if (waiter) {
        release(sim, waiter);
        pass(xact);
    } else {
        wait_for_relatives(sim, xact, block, 0);
    }
}
