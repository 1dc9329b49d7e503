/* QUEUE, DEPART and TABULATE, which only measure. */
#include "engine/blocks/statistics.h"

/* The place in its own record is for the oldest entry, which DEPART looks at first. */
void queue_record_further_entry(GpssSim *sim, const Entity *queue, Xact *xact)
{
    if (!xact->queue && !member_chain_find(sim, &xact->memberships, queue))
        queue_record_entry(sim, queue, xact);
    else
        member_chain_join(sim, NULL, queue, xact, &xact->memberships, false);
}

/* There is none if the transaction never joined the queue, as a copy made by SPLIT has not. */
void queue_end_further_wait(GpssSim *sim, Entity *queue, Xact *xact, int32_t units)
{
    Id *link = member_chain_find(sim, &xact->memberships, queue);
    if (!link) {
        queue->queue.unknown_waits += units;
        return;
    }
    double entered = membership_at(sim, *link)->since;
    member_chain_leave(sim, NULL, link);
    queue_count_wait(sim, queue, entered, units);
}

void queue_tell_wait(GpssSim *sim, const Entity *queue, double wait, int32_t weight)
{
    if (!weight)
        return;
    for (Id id = queue->queue.first_table; id; id = entity_at(sim, id)->table.next_of_queue)
        table_record(sim, entity_at(sim, id), wait, weight);
    if (sim->host.observed)
        sim->host.observed(GPSS_ENTITY_QUEUE, queue->number, wait, weight, sim->host.data);
}

void block_QUEUE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *queue = operand_entity(sim, &block->a, GPSS_ENTITY_QUEUE);
    int32_t units = operand_integer(sim, &block->b, 0, 1);
    if (sim_failed(sim))
        return;
    queue_join(sim, queue, xact, units);
    entity_changed(sim, queue);
}

void block_DEPART(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *queue = operand_entity(sim, &block->a, GPSS_ENTITY_QUEUE);
    int32_t units = operand_integer(sim, &block->b, 0, 1);
    if (sim_failed(sim))
        return;
    if (RARELY(!level_holds(&queue->level, units))) {
        sim_fail(sim, FAULT_NOTHING_TO_DEPART, entity_label(sim, queue),
                 AS_TEXT(queue->level.content), AS_TEXT(units));
        return;
    }
    queue_leave(sim, queue, xact, units);
    entity_changed(sim, queue);
}

/* A name with no value is a slip, such as a forgotten V$. GPSS World takes its system number. */
static double read_table_argument(GpssSim *sim, const Operand *argument)
{
    if (argument->form == OPERAND_NAME && !name_has_value(&sim->names[argument->slot]) &&
        sim_meet_world_fault(sim, GPSS_WORLD_FAULT_TABLE_NAME))
        return name_number(sim, argument->slot).number;
    return operand_number(sim, argument);
}

void block_TABULATE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *table = operand_entity(sim, &block->a, GPSS_ENTITY_TABLE);
    double weight = operand_given(&block->b) ? operand_number(sim, &block->b) : 1;
    if (sim_failed(sim))
        return;
    const Operand *argument = &table->table.definition->a;
    if (!(weight > 0))
        sim_fail(sim, FAULT_NOT_POSITIVE, AS_TEXT(weight));
    if (table->table.queue || !operand_given(argument))
        sim_fail(sim, FAULT_NO_TABLE_ARGUMENT, entity_label(sim, table));
    double value = sim_failed(sim) ? 0 : read_table_argument(sim, argument);
    if (!sim_failed(sim))
        table_record(sim, table, value, weight);
}
