#include "engine/entity.h"

#include "engine/chain.h"
#include "engine/data-stream.h"
#include "engine/names.h"
#include "engine/operand.h"

#include <string.h>

/* The command that an entity of each kind needs first. The others come into being on use. */
static const char *const defining_commands[GPSS_N_ENTITY_KINDS] = {
    [GPSS_ENTITY_STORAGE] = "STORAGE",   [GPSS_ENTITY_TABLE] = "TABLE",
    [GPSS_ENTITY_MATRIX] = "MATRIX",     [GPSS_ENTITY_FUNCTION] = "FUNCTION",
    [GPSS_ENTITY_VARIABLE] = "VARIABLE",
};

static uint64_t entity_key(GpssEntityKind kind, int32_t number)
{
    return (uint64_t)kind << 40 | (uint32_t)number;
}

static size_t size_of_contents(const Entity *entity)
{
    switch (entity->kind) {
    case GPSS_ENTITY_TABLE:
        return entity->table.n_classes * sizeof(double);
    case GPSS_ENTITY_MATRIX:
        return entity->matrix.n_elements * sizeof(Cell);
    case GPSS_ENTITY_RANDOM:
        return sizeof(RandomStream);
    case GPSS_ENTITY_NUMERIC_GROUP:
        return int_map_size(&entity->numbers);
    case GPSS_ENTITY_DATA_STREAM:
        return entity->stream.n_bytes;
    default:
        return 0;
    }
}

void entity_count_contents(GpssSim *sim, const Entity *entity)
{
    sim->entity_bytes += size_of_contents(entity);
}

void entity_drop_contents(GpssSim *sim, Entity *entity)
{
    sim->entity_bytes -= size_of_contents(entity);
    switch (entity->kind) {
    case GPSS_ENTITY_FACILITY:
        chain_clear(&entity->facility.pending);
        break;
    case GPSS_ENTITY_STORAGE:
        storage_drop_index(entity);
        break;
    case GPSS_ENTITY_TABLE:
        g_free(entity->table.frequencies);
        entity->table = (Table){0};
        break;
    case GPSS_ENTITY_MATRIX:
        g_free(entity->matrix.elements);
        entity->matrix = (Matrix){0};
        break;
    case GPSS_ENTITY_FUNCTION:
        g_free(entity->function.xs);
        g_free(entity->function.columns);
        entity->function = (Function){0};
        break;
    case GPSS_ENTITY_RANDOM:
        g_clear_pointer(&entity->random, g_free);
        break;
    case GPSS_ENTITY_NUMERIC_GROUP:
        int_map_clear(&entity->numbers);
        break;
    case GPSS_ENTITY_DATA_STREAM:
        data_stream_clear(&entity->stream);
        break;
    default:
        break;
    }
}

static Entity *copy_entity(const Entity *original)
{
    Entity *entity = g_memdup2(original, sizeof *original);
    entity->waiting.last_of_rank = NULL;
    size_t size = size_of_contents(entity);
    switch (entity->kind) {
    case GPSS_ENTITY_STORAGE:
        entity->storage.demands = NULL;
        break;
    case GPSS_ENTITY_TABLE:
        entity->table.frequencies = g_memdup2(entity->table.frequencies, size);
        break;
    case GPSS_ENTITY_MATRIX:
        entity->matrix.elements = g_memdup2(entity->matrix.elements, size);
        break;
    case GPSS_ENTITY_FUNCTION: {
        Function *function = &entity->function;
        function->xs = g_memdup2(function->xs, function->n_points * sizeof(double));
        function->columns = g_memdup2(function->columns, function->n_points * sizeof(AliasColumn));
        break;
    }
    case GPSS_ENTITY_RANDOM:
        entity->random = g_memdup2(entity->random, size);
        break;
    case GPSS_ENTITY_NUMERIC_GROUP:
        entity->numbers = int_map_copy(&entity->numbers);
        break;
    case GPSS_ENTITY_DATA_STREAM:
        data_stream_detach(&entity->stream);
        break;
    default:
        break;
    }
    return entity;
}

static int32_t first_seed(const GpssSim *sim, int32_t stream)
{
    for (guint i = 0; i < sim->options->seeds->len; i++) {
        const GpssSeed *pinned = &g_array_index(sim->options->seeds, GpssSeed, i);
        if (pinned->stream == stream)
            return pinned->seed;
    }
    return gpss_reseeding_get_seed(sim->reseeding, stream);
}

static Entity *create(GpssSim *sim, GpssEntityKind kind, int32_t number)
{
    if (sim->entities->len > LIMIT_ENTITIES) {
        sim_fail(sim, FAULT_TOO_MANY_ENTITIES, gpss_number_count(LIMIT_ENTITIES).text);
        return NULL;
    }
    Entity *entity = g_new0(Entity, 1);
    entity->id = (Id)sim->entities->len;
    entity->kind = kind;
    entity->number = number;
    entity->available = true;
    if (kind == GPSS_ENTITY_SAVEVALUE || kind == GPSS_ENTITY_SWITCH) {
        entity->value = cell_whole(0);
    } else if (kind == GPSS_ENTITY_RANDOM) {
        entity->random = g_new0(RandomStream, 1);
        random_seed(entity->random, first_seed(sim, number));
        entity->random->has_default_seed = entity->random->seed == number;
    }
    note_change(sim, GPSS_CHANGES_ALL);
    entity_count_contents(sim, entity);
    g_ptr_array_add(sim->entities, entity);
    int_map_set(&sim->entity_ids, entity_key(kind, number), entity->id);
    return entity;
}

void entities_init(GpssSim *sim)
{
    sim->entities = g_ptr_array_new();
    g_ptr_array_add(sim->entities, NULL);
    create(sim, GPSS_ENTITY_NONE, SYSTEM_CLOCK);
    create(sim, GPSS_ENTITY_NONE, SYSTEM_ATTRIBUTES);
}

void entities_clear(GpssSim *sim)
{
    for (guint id = 1; id < sim->entities->len; id++) {
        Entity *entity = entity_at(sim, (Id)id);
        entity_drop_contents(sim, entity);
        chain_drop_index(&entity->waiting);
        g_free(entity);
    }
    g_ptr_array_unref(sim->entities);
    int_map_clear(&sim->entity_ids);
}

void entities_detach(GpssSim *sim)
{
    sim->entities = g_ptr_array_copy(sim->entities, NULL, NULL);
    for (guint id = 1; id < sim->entities->len; id++)
        sim->entities->pdata[id] = copy_entity(entity_at(sim, (Id)id));
    sim->entity_ids = int_map_copy(&sim->entity_ids);
}

Entity *entity_find(const GpssSim *sim, GpssEntityKind kind, int32_t number)
{
    return entity_at(sim, (Id)int_map_get(&sim->entity_ids, entity_key(kind, number)));
}

/* A watch reads zeros from what does not exist yet, and draws from a throw-away stream. */
static Entity *stand_in(GpssSim *sim, GpssEntityKind kind, int32_t number, const Entity *real)
{
    sim->blank = (Entity){.kind = kind, .number = number, .available = true};
    if (kind == GPSS_ENTITY_RANDOM) {
        /* Any block may draw from it. */
        note_reader(sim, &sim->subject_readers);
        if (real)
            sim->scratch = *real->random;
        else
            random_seed(&sim->scratch, first_seed(sim, MAX(number, 1)));
        sim->blank.random = &sim->scratch;
    } else if (kind == GPSS_ENTITY_SAVEVALUE || kind == GPSS_ENTITY_SWITCH) {
        sim->blank.value = cell_whole(0);
    }
    return &sim->blank;
}

static Entity *obtain(GpssSim *sim, GpssEntityKind kind, double value, Slot slot)
{
    bool unnumbered = sim->watching && value == 0;
    int32_t number = unnumbered ? 0 : number_to_index(sim, value);
    if (sim_failed(sim))
        return NULL;
    Entity *entity = entity_find(sim, kind, number);
    if (sim->watching && (!entity || kind == GPSS_ENTITY_RANDOM))
        return stand_in(sim, kind, number, entity);
    if (entity)
        return entity;
    if (defining_commands[kind]) {
        GpssNumberText digits = gpss_number_exact(number);
        sim_fail(sim, FAULT_UNDEFINED, defining_commands[kind],
                 slot ? name_title(sim, slot) : digits.text);
        return NULL;
    }
    return create(sim, kind, number);
}

Entity *entity_get(GpssSim *sim, GpssEntityKind kind, double number)
{
    bool is_usual = number >= 1 && number <= INT32_MAX && !sim->watching && !sim_failed(sim);
    int64_t id = is_usual ? int_map_get(&sim->entity_ids, entity_key(kind, (int32_t)number)) : 0;
    return USUALLY(id) ? entity_at(sim, (Id)id) : obtain(sim, kind, number, 0);
}

static void bind(GpssSim *sim, Entity *entity, Slot slot)
{
    Name *name = &sim->names[slot];
    if (!entity->name && name->state != NAME_LITERAL)
        entity->name = slot;
    name->entities[entity->kind] = entity;
    name->has_entities = true;
}

Entity *entity_resolve(GpssSim *sim, GpssEntityKind kind, Slot slot)
{
    Entity *entity = obtain(sim, kind, cell_number(sim, name_number(sim, slot)), slot);
    if (entity && !sim->watching)
        bind(sim, entity, slot);
    return entity;
}

Entity *entity_define(GpssSim *sim, GpssEntityKind kind, Slot label)
{
    int32_t number = number_to_index(sim, cell_number(sim, name_number(sim, label)));
    if (sim_failed(sim))
        return NULL;
    Entity *entity = entity_find(sim, kind, number);
    if (!entity)
        entity = create(sim, kind, number);
    if (entity)
        bind(sim, entity, label);
    return entity;
}

GpssNumberText entity_label_text(const GpssSim *sim, const Entity *entity)
{
    GpssNumberText label = gpss_number_exact(entity->number);
    if (entity->name)
        g_strlcpy(label.text, name_title(sim, entity->name), sizeof label.text);
    return label;
}
