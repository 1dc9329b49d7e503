#include "engine/sna.h"

#include "engine/blocks/blocks.h"
#include "engine/table.h"
#include "engine/xact.h"

/* Z1, free memory, is a constant so that runs repeat. */
enum {
    FREE_MEMORY = 2000000000
};

static const GpssEntityKind entity_kinds[GPSS_N_SNAS] = {
#define SNA(id, entity, ...) GPSS_ENTITY_##entity,
#include "lang/snas.def"
#undef SNA
};

GpssEntityKind sna_entity_kind(GpssSna sna)
{
    return entity_kinds[sna];
}

static inline const Xact *subject(GpssSim *sim, GpssSna sna)
{
    note_reader(sim, &sim->subject_readers);
    if (RARELY(!sim->subject)) {
        sim_fail(sim, FAULT_NO_XACT, gpss_sna_name(sna));
        return NULL;
    }
    if (RARELY(sim->consulting) && sna != GPSS_SNA_MB)
        entity_consulted(sim, entity_at(sim, SYSTEM_ATTRIBUTES));
    return xact_at(sim, sim->subject);
}

static inline Cell time_since(GpssSim *sim, double moment)
{
    note_reader(sim, &sim->clock_readers);
    if (RARELY(sim->consulting))
        entity_consulted(sim, entity_at(sim, SYSTEM_CLOCK));
    return cell_real(sim->clock - moment);
}

static Cell read_atomic(GpssSim *sim, GpssSna sna)
{
    switch (sna) {
    case GPSS_SNA_AC1:
        return time_since(sim, 0);
    case GPSS_SNA_C1:
        return time_since(sim, sim->start_time);
    case GPSS_SNA_TG1:
        note_reader(sim, &sim->termination_readers);
        return cell_whole((double)sim->termination_count);
    case GPSS_SNA_Z1:
        return cell_whole(FREE_MEMORY);
    default:
        break;
    }
    const Xact *xact = subject(sim, sna);
    if (!xact)
        return cell_whole(0);
    if (sna == GPSS_SNA_M1 && RARELY(sim->subject == sim->upcoming))
        return cell_real(xact->time - xact->mark_time);
    if (sna == GPSS_SNA_M1)
        return time_since(sim, xact->mark_time);
    return cell_whole(sna == GPSS_SNA_PR    ? xact->priority
                      : sna == GPSS_SNA_XN1 ? (double)xact->number
                                            : (double)xact->assembly_set);
}

static inline Cell read_parameter(GpssSim *sim, GpssSna sna, int32_t number)
{
    const Xact *xact = subject(sim, sna);
    if (!xact)
        return cell_whole(0);
    Cell value = xact_get_parameter(sim, xact, number);
    return sna == GPSS_SNA_P ? value : time_since(sim, cell_number(sim, value));
}

static G_GNUC_NO_INLINE Cell read_block(GpssSim *sim, GpssSna sna, int32_t number)
{
    if (sim_failed(sim))
        return cell_whole(0);
    if (sna == GPSS_SNA_MB) {
        const Xact *xact = subject(sim, sna);
        return cell_truth(xact && block_holds_relative(sim, number, xact));
    }
    const Entity *entity = sim->consulting ? entity_get(sim, GPSS_ENTITY_BLOCK, number) : NULL;
    if (entity)
        entity_consulted(sim, entity);
    Block *block = &sim->blocks[number];
    note_reader(sim, &block->readers);
    if (RARELY(sim->reader))
        blocks_follow_counts(sim);
    return cell_whole(sna == GPSS_SNA_N ? (double)block->entries : block_count_residents(block));
}

static G_GNUC_NO_INLINE Cell read_variable(GpssSim *sim, GpssSna sna, const Entity *entity)
{
    const Statement *definition = entity->variable;
    if (!definition)
        return cell_whole(0);
    if ((definition->source->verb == GPSS_VERB_BVARIABLE) != (sna == GPSS_SNA_BV)) {
        sim_fail(sim, FAULT_WRONG_VARIABLE, entity_label(sim, entity));
        return cell_whole(0);
    }
    if (!machine_descend(sim))
        return cell_whole(0);
    Cell value = operand_value(sim, &definition->a);
    machine_ascend(sim);
    return sna == GPSS_SNA_BV ? cell_truth(cell_number(sim, value) != 0) : value;
}

double sna_read_time_average(const GpssSim *sim, GpssSna sna, const Entity *entity)
{
    double content = level_average_content(sim, &entity->level);
    if (sna == GPSS_SNA_SR)
        return 1000 * quotient(content, (double)entity->storage.capacity);
    return sna == GPSS_SNA_FR ? 1000 * content : content;
}

/* It moves with the clock, though no transaction that waits on it is woken for that. */
static Cell over_time(GpssSim *sim, double average)
{
    note_reader(sim, &sim->clock_readers);
    return cell_real(average);
}

static Cell read_statistic(GpssSim *sim, GpssSna sna, const Entity *entity)
{
    if (sna_is_time_average(sna))
        return over_time(sim, sna_read_time_average(sim, sna, entity));
    const Level *level = &entity->level;
    switch (sna) {
    case GPSS_SNA_FC:
    case GPSS_SNA_SC:
    case GPSS_SNA_QC:
    case GPSS_SNA_CC:
        return cell_whole((double)level->entries);
    case GPSS_SNA_SM:
    case GPSS_SNA_QM:
    case GPSS_SNA_CM:
        return cell_whole((double)level->maximum);
    case GPSS_SNA_FT:
    case GPSS_SNA_ST:
    case GPSS_SNA_QT:
    case GPSS_SNA_CT:
        return over_time(sim, level_average_time(sim, level, 0));
    case GPSS_SNA_FV:
    case GPSS_SNA_SV:
        return cell_truth(entity->available);
    case GPSS_SNA_FI:
        return cell_truth(entity->facility.owner && entity->facility.came_by_preempt);
    case GPSS_SNA_R:
        return cell_whole((double)(entity->storage.capacity - level->content));
    case GPSS_SNA_SE:
        return cell_truth(level->content == 0);
    case GPSS_SNA_SF:
        return cell_truth(level->content && level->content == entity->storage.capacity);
    case GPSS_SNA_QZ:
        return cell_whole((double)entity->queue.zero_entries);
    case GPSS_SNA_QX:
        return over_time(sim, level_average_time(sim, level, entity->queue.zero_entries));
    case GPSS_SNA_TC:
        return cell_whole(entity->table.unweighted.count);
    case GPSS_SNA_TB:
        return cell_real(moments_mean(&entity->table.unweighted));
    case GPSS_SNA_TD:
        return cell_real(moments_deviation(&entity->table.unweighted));
    case GPSS_SNA_GN:
        return cell_whole(entity->numbers.count);
    case GPSS_SNA_GT:
        return cell_whole(entity->members.length);
    default:
        return cell_whole(0);
    }
}

static ALWAYS_INLINE Cell read_state(GpssSim *sim, GpssSna sna, const Entity *entity)
{
    entity_consulted(sim, entity);
    if (sna_is_stored_value(sna))
        return cell_read(&entity->value);
    return sna_is_content(sna) ? cell_count(entity->level.content)
                               : read_statistic(sim, sna, entity);
}

static ALWAYS_INLINE Cell read_entity(GpssSim *sim, GpssSna sna, const Entity *entity)
{
    if (!entity)
        return cell_whole(0);
    switch (entity->kind) {
    case GPSS_ENTITY_PARAMETER:
        return read_parameter(sim, sna, entity->number);
    case GPSS_ENTITY_RANDOM:
        return cell_whole(random_below(entity->random, 1000));
    case GPSS_ENTITY_FUNCTION:
        return function_evaluate(sim, entity);
    case GPSS_ENTITY_VARIABLE:
        return read_variable(sim, sna, entity);
    default:
        return read_state(sim, sna, entity);
    }
}

Cell sna_read(GpssSim *sim, GpssSna sna, Slot slot)
{
    GpssEntityKind kind = entity_kinds[sna];
    if (kind == GPSS_ENTITY_NONE)
        return read_atomic(sim, sna);
    if (kind == GPSS_ENTITY_BLOCK)
        return read_block(sim, sna, name_to_block(sim, slot));
    return read_entity(sim, sna,
                       kind == GPSS_ENTITY_RANDOM ? stream_entity_named(sim, slot)
                                                  : entity_named(sim, kind, slot));
}

Cell sna_read_at(GpssSim *sim, GpssSna sna, double number)
{
    GpssEntityKind kind = entity_kinds[sna];
    if (kind == GPSS_ENTITY_NONE)
        return read_atomic(sim, sna);
    if (kind == GPSS_ENTITY_BLOCK)
        return read_block(sim, sna, number_to_block(sim, number));
    if (kind == GPSS_ENTITY_PARAMETER)
        return read_parameter(sim, sna, number_to_index(sim, number));
    return read_entity(sim, sna, entity_get(sim, kind, number));
}

bool sna_is_impersonal(GpssSna sna)
{
    switch (entity_kinds[sna]) {
    case GPSS_ENTITY_NONE:
        return sna == GPSS_SNA_AC1 || sna == GPSS_SNA_C1 || sna == GPSS_SNA_TG1;
    case GPSS_ENTITY_PARAMETER:
    case GPSS_ENTITY_RANDOM:
    case GPSS_ENTITY_FUNCTION:
    case GPSS_ENTITY_VARIABLE:
        return false;
    default:
        return sna != GPSS_SNA_MB;
    }
}

/* Each logical operator is an SNA, or its negation. */
static const struct {
    GpssSna sna;
    bool wanted;
} conditions[GPSS_N_KEYWORDS] = {
    [GPSS_KEYWORD_U] = {GPSS_SNA_F, true},   [GPSS_KEYWORD_NU] = {GPSS_SNA_F, false},
    [GPSS_KEYWORD_I] = {GPSS_SNA_FI, true},  [GPSS_KEYWORD_NI] = {GPSS_SNA_FI, false},
    [GPSS_KEYWORD_FV] = {GPSS_SNA_FV, true}, [GPSS_KEYWORD_FNV] = {GPSS_SNA_FV, false},
    [GPSS_KEYWORD_SE] = {GPSS_SNA_SE, true}, [GPSS_KEYWORD_SNE] = {GPSS_SNA_SE, false},
    [GPSS_KEYWORD_SF] = {GPSS_SNA_SF, true}, [GPSS_KEYWORD_SNF] = {GPSS_SNA_SF, false},
    [GPSS_KEYWORD_SV] = {GPSS_SNA_SV, true}, [GPSS_KEYWORD_SNV] = {GPSS_SNA_SV, false},
    [GPSS_KEYWORD_LS] = {GPSS_SNA_LS, true}, [GPSS_KEYWORD_LR] = {GPSS_SNA_LS, false},
};

GpssEntityKind condition_entity_kind(GpssKeyword op)
{
    bool is_logical = conditions[op].sna != 0;
    return is_logical ? entity_kinds[conditions[op].sna] : GPSS_ENTITY_NONE;
}

bool condition_holds(GpssSim *sim, GpssKeyword op, const Entity *entity)
{
    return (read_state(sim, conditions[op].sna, entity).number != 0) == conditions[op].wanted;
}
