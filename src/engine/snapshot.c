#include "engine/snapshot.h"
#include "engine/cohort.h"

#include "engine/chain.h"
#include "engine/duty.h"
#include "engine/entity.h"
#include "engine/names.h"
#include "engine/scheduler.h"
#include "engine/string-pool.h"
#include "engine/table.h"
#include "engine/xact.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    GpssSnapshot snapshot;
    Symbols *symbols; /* the names in it are these strings */
    GPtrArray *allocations;
} Owner;

typedef struct {
    const GpssSim *sim;
    Owner *owner;
    GpssSnapshotDetail detail;
    GArray *chains;
} Camera;

static gpointer keep(const Camera *camera, gpointer allocation)
{
    g_ptr_array_add(camera->owner->allocations, allocation);
    return allocation;
}

#define NEW(camera, type, count) ((type *)keep(camera, g_new0(type, count)))

static GpssValue take_value(const Camera *camera, Cell cell)
{
    GpssValue value = cell_to_value(camera->sim, cell);
    value.text = value.text ? keep(camera, g_strdup(value.text)) : NULL;
    return value;
}

static GpssEntityInfo take_entity(const Camera *camera, const Entity *entity)
{
    const char *name = entity->name ? name_text(camera->sim, entity->name) : NULL;
    const char *label = name ? name : keep(camera, g_strdup(AS_TEXT(entity->number)));
    return (GpssEntityInfo){entity->number, name, label, entity->retry.length,
                            gpss_model_spell(camera->sim->model, label)};
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const GpssNameInfo *)a)->name, ((const GpssNameInfo *)b)->name);
}

static void take_names(const Camera *camera, GpssSnapshot *snapshot)
{
    const GpssSim *sim = camera->sim;
    GpssNameInfo *names = NEW(camera, GpssNameInfo, sim->n_names);
    for (Slot slot = 0; slot < sim->n_names; slot++) {
        if (sim->names[slot].listed)
            names[snapshot->n_names++] =
                (GpssNameInfo){name_text(sim, slot), take_value(camera, sim->names[slot].value)};
    }
    qsort(names, snapshot->n_names, sizeof *names, compare_names);
    snapshot->names = names;
}

static int compare_flows(const void *a, const void *b)
{
    const GpssFlowInfo *first = a, *second = b;
    return first->from != second->from ? first->from - second->from : first->to - second->to;
}

/* Only jumps are counted as the run goes; whoever else entered a block came from the one above. */
static void take_flows(const Camera *camera, GpssSnapshot *snapshot)
{
    const GpssSim *sim = camera->sim;
    GpssFlowInfo *flows = NEW(camera, GpssFlowInfo, sim->n_blocks + sim->jumps.count + 1);
    g_autofree int64_t *jumped_in = g_new0(int64_t, sim->n_blocks + 1);
    for (uint32_t i = 0; i < sim->jumps.capacity; i++) {
        IntMapSlot jump = sim->jumps.slots[i];
        if (!jump.value)
            continue;
        GpssFlowInfo flow = {(int32_t)(jump.key >> 32), (int32_t)(uint32_t)jump.key, jump.value};
        jumped_in[flow.to] += flow.count;
        if (flow.from)
            flows[snapshot->n_flows++] = flow;
    }
    for (int32_t to = 2; to <= sim->n_blocks; to++) {
        const Block *block = &sim->blocks[to];
        int64_t count = block->entries - block->entries_at_reset - jumped_in[to];
        if (count > 0 && block->code->source->verb != GPSS_VERB_GENERATE)
            flows[snapshot->n_flows++] = (GpssFlowInfo){to - 1, to, count};
    }
    qsort(flows, snapshot->n_flows, sizeof *flows, compare_flows);
    snapshot->flows = flows;
}

static void take_blocks(const Camera *camera, GpssSnapshot *snapshot)
{
    const GpssSim *sim = camera->sim;
    GpssBlockInfo *blocks = NEW(camera, GpssBlockInfo, sim->n_blocks);
    for (int32_t number = 1; number <= sim->n_blocks; number++) {
        const Entity *entity = entity_find(sim, GPSS_ENTITY_BLOCK, number);
        blocks[number - 1] = (GpssBlockInfo){
            sim->blocks[number].entries, block_count_residents(&sim->blocks[number]),
            entity ? entity->retry.length : 0, sim->blocks[number].entered_earlier};
    }
    snapshot->blocks = blocks;
}

static void take_facility(const Camera *camera, const Entity *entity, gpointer info)
{
    const GpssSim *sim = camera->sim;
    Id owner = entity->facility.owner;
    *(GpssFacilityInfo *)info = (GpssFacilityInfo){
        .entries = entity->level.entries,
        .utilisation = level_average_content(sim, &entity->level),
        .average_time = level_average_time(sim, &entity->level, 0),
        .available = entity->available,
        .owner = owner ? xact_at(sim, owner)->number : 0,
        .pending = entity->facility.pending.length,
        .interrupted = entity->members.length,
        .delayed = entity->waiting.length,
        .duty = duty_measure(sim, entity),
    };
}

static void take_queue(const Camera *camera, const Entity *entity, gpointer info)
{
    const Level *level = &entity->level;
    int64_t zero_entries = entity->kind == GPSS_ENTITY_QUEUE ? entity->queue.zero_entries : 0;
    *(GpssQueueInfo *)info = (GpssQueueInfo){
        .maximum = level->maximum,
        .content = level->content,
        .entries = level->entries,
        .zero_entries = zero_entries,
        .unknown_waits = entity->kind == GPSS_ENTITY_QUEUE ? entity->queue.unknown_waits : 0,
        .average_content = level_average_content(camera->sim, level),
        .average_time = level_average_time(camera->sim, level, 0),
        .average_nonzero_time = level_average_time(camera->sim, level, zero_entries),
    };
}

static void take_storage(const Camera *camera, const Entity *entity, gpointer info)
{
    const Level *level = &entity->level;
    double average_content = level_average_content(camera->sim, level);
    *(GpssStorageInfo *)info = (GpssStorageInfo){
        .capacity = entity->storage.capacity,
        .content = level->content,
        .minimum = entity->storage.minimum,
        .maximum = level->maximum,
        .entries = level->entries,
        .available = entity->available,
        .average_content = average_content,
        .utilisation = quotient(average_content, (double)entity->storage.capacity),
        .average_time = level_average_time(camera->sim, level, 0),
        .delayed = entity->waiting.length,
        .duty = duty_measure(camera->sim, entity),
    };
}

static void take_table(const Camera *camera, const Entity *entity, gpointer info)
{
    const Table *table = &entity->table;
    *(GpssTableInfo *)info = (GpssTableInfo){
        .queue = table->queue,
        .first_limit = table->first_limit,
        .width = table->width,
        .n_classes = table->n_classes,
        .frequencies =
            keep(camera, g_memdup2(table->frequencies, table->n_classes * sizeof(double))),
        .total = table->weighted.count,
        .mean = moments_mean(&table->weighted),
        .deviation = moments_deviation(&table->weighted),
        .minimum = table->minimum,
        .maximum = table->maximum,
    };
}

static void take_single_value(const Camera *camera, const Entity *entity, gpointer info)
{
    Cell cell = entity->kind == GPSS_ENTITY_XACT_GROUP      ? cell_whole(entity->members.length)
                : entity->kind == GPSS_ENTITY_NUMERIC_GROUP ? cell_whole(entity->numbers.count)
                                                            : entity->value;
    ((GpssValueInfo *)info)->value = take_value(camera, cell);
}

static void take_matrix(const Camera *camera, const Entity *entity, gpointer data)
{
    GpssMatrixInfo *info = data;
    const Matrix *matrix = &entity->matrix;
    info->n_dimensions = matrix->n_dimensions;
    info->n_elements = matrix->n_elements;
    memcpy(info->sizes, matrix->sizes, sizeof info->sizes);
    if (camera->detail == GPSS_SNAPSHOT_LIGHT)
        return;
    GpssValue *elements = NEW(camera, GpssValue, matrix->n_elements);
    for (int32_t i = 0; i < matrix->n_elements; i++)
        elements[i] = take_value(camera, matrix->elements[i]);
    info->elements = elements;
}

static gint compare_entities(gconstpointer a, gconstpointer b)
{
    const Entity *first = *(Entity *const *)a, *second = *(Entity *const *)b;
    if (first->kind != second->kind)
        return (int)first->kind - (int)second->kind;
    return first->number - second->number;
}

typedef void Taker(const Camera *camera, const Entity *entity, gpointer info);

/* Each info starts with its GpssEntityInfo. */
static gpointer take_kind(const Camera *camera, const GPtrArray *sorted, GpssEntityKind kind,
                          Taker *take, size_t size, int32_t *count)
{
    guint first = 0;
    while (first < sorted->len && ((Entity *)sorted->pdata[first])->kind < kind)
        first++;
    while (first + *count < sorted->len && ((Entity *)sorted->pdata[first + *count])->kind == kind)
        ++*count;
    char *infos = keep(camera, g_malloc0_n(*count, size));
    for (int32_t i = 0; i < *count; i++) {
        take(camera, sorted->pdata[first + i], infos + i * size);
        *(GpssEntityInfo *)(infos + i * size) = take_entity(camera, sorted->pdata[first + i]);
    }
    return infos;
}

static void take_entities(const Camera *camera, const GPtrArray *sorted, GpssSnapshot *snapshot)
{
#define TAKE(kind, field, taker)                                                                   \
    snapshot->field = take_kind(camera, sorted, GPSS_ENTITY_##kind, taker,                         \
                                sizeof *snapshot->field, &snapshot->n_##field)
    TAKE(FACILITY, facilities, take_facility);
    TAKE(QUEUE, queues, take_queue);
    TAKE(STORAGE, storages, take_storage);
    TAKE(TABLE, tables, take_table);
    TAKE(CHAIN, user_chains, take_queue);
    TAKE(XACT_GROUP, xact_groups, take_single_value);
    TAKE(NUMERIC_GROUP, numeric_groups, take_single_value);
    TAKE(SWITCH, switches, take_single_value);
    TAKE(SAVEVALUE, savevalues, take_single_value);
    TAKE(MATRIX, matrices, take_matrix);
#undef TAKE
}

static int compare_parameters(const void *a, const void *b)
{
    return ((const GpssParameterInfo *)a)->number - ((const GpssParameterInfo *)b)->number;
}

static GpssXactInfo take_xact(const Camera *camera, const Xact *xact)
{
    const GpssSim *sim = camera->sim;
    GpssXactInfo info = {
        .number = xact->number,
        .assembly_set = xact->assembly_set,
        .priority = xact->priority,
        .current = xact->current,
        .next = xact->next,
        .preempted = xact->n_preemptions > 0,
        .mark_time = xact->mark_time,
        .departure_time = xact->time,
    };
    for (Id id = xact->parameters; id; id = parameter_at(sim, id)->next)
        info.n_parameters++;
    if (!info.n_parameters)
        return info;
    GpssParameterInfo *parameters = NEW(camera, GpssParameterInfo, info.n_parameters),
                      *next = parameters;
    for (Id id = xact->parameters; id; id = parameter_at(sim, id)->next) {
        const Parameter *parameter = parameter_at(sim, id);
        *next++ = (GpssParameterInfo){parameter->number, parameter_name(sim, parameter->number),
                                      take_value(camera, parameter->value)};
    }
    qsort(parameters, info.n_parameters, sizeof *parameters, compare_parameters);
    info.parameters = parameters;
    return info;
}

/* Adds a chain, and returns the room for its members, which the caller fills. */
static GpssXactInfo *add_chain(const Camera *camera, GpssChainKind kind, const Entity *owner,
                               int32_t length, int32_t *n_members)
{
    *n_members =
        camera->detail == GPSS_SNAPSHOT_REPORT ? length : MIN(length, GPSS_SNAPSHOT_CHAIN_HEAD);
    GpssXactInfo *members = NEW(camera, GpssXactInfo, *n_members);
    GpssChainInfo chain = {kind, .length = length, .n_members = *n_members, .members = members};
    if (owner) {
        chain.owner_kind = owner->kind;
        chain.owner = take_entity(camera, owner);
    }
    g_array_append_val(camera->chains, chain);
    return members;
}

static void take_chain(const Camera *camera, GpssChainKind kind, const Entity *owner,
                       const Chain *chain)
{
    int32_t count;
    GpssXactInfo *members = add_chain(camera, kind, owner, chain->length, &count);
    const Xact *xact = chain_first(camera->sim, chain);
    for (int32_t i = 0; i < count; i++, xact = chain_next(camera->sim, xact))
        members[i] = take_xact(camera, xact);
}

static void take_member_chain(const Camera *camera, GpssChainKind kind, const Entity *owner,
                              const MemberChain *chain)
{
    if (!chain->length)
        return;
    int32_t count;
    GpssXactInfo *members = add_chain(camera, kind, owner, chain->length, &count);
    const Membership *membership = membership_at(camera->sim, chain->head);
    for (int32_t i = 0; i < count; i++, membership = membership_at(camera->sim, membership->after))
        members[i] = take_xact(camera, xact_at(camera->sim, membership->xact));
}

static gint compare_events(gconstpointer a, gconstpointer b)
{
    uint64_t first = ((const Event *)a)->key, second = ((const Event *)b)->key;
    return (first > second) - (first < second);
}

static void take_future_chain(const Camera *camera)
{
    const GpssSim *sim = camera->sim;
    g_autoptr(GArray) events = future_list(&sim->future);
    /* The sort is stable, so equal times stay in their order of scheduling. */
    g_array_sort(events, compare_events);
    int32_t count, length = (int32_t)events->len - sim->n_cancelled_events;
    GpssXactInfo *members = add_chain(camera, GPSS_CHAIN_FUTURE, NULL, length, &count);
    for (int32_t i = 0, taken = 0; taken < count; i++) {
        const Event *event = &g_array_index(events, Event, i);
        if (event_is_valid(sim, event))
            members[taken++] = take_xact(camera, xact_at(sim, event->xact));
    }
}

static void take_chains_of(const Camera *camera, const Entity *entity)
{
    bool is_facility = entity->kind == GPSS_ENTITY_FACILITY;
    GpssChainKind waiting = entity->kind == GPSS_ENTITY_BLOCK   ? GPSS_CHAIN_MATCH
                            : entity->kind == GPSS_ENTITY_CHAIN ? GPSS_CHAIN_USER
                                                                : GPSS_CHAIN_DELAY;
    if (entity->waiting.length)
        take_chain(camera, waiting, entity, &entity->waiting);
    if (is_facility && entity->facility.pending.length)
        take_chain(camera, GPSS_CHAIN_PENDING, entity, &entity->facility.pending);
    take_member_chain(camera, is_facility ? GPSS_CHAIN_INTERRUPT : GPSS_CHAIN_GROUP, entity,
                      &entity->members);
    take_member_chain(camera, GPSS_CHAIN_RETRY, entity, &entity->retry);
}

static void take_chains(Camera *camera, const GPtrArray *sorted, GpssSnapshot *snapshot)
{
    camera->chains = g_array_new(FALSE, FALSE, sizeof(GpssChainInfo));
    take_chain(camera, GPSS_CHAIN_CURRENT, NULL, &camera->sim->current_chain);
    take_future_chain(camera);
    for (guint i = 0; camera->detail == GPSS_SNAPSHOT_CHAINS && i < sorted->len; i++)
        take_chains_of(camera, sorted->pdata[i]);
    snapshot->n_chains = (int32_t)camera->chains->len;
    snapshot->chains = keep(camera, g_array_free(camera->chains, FALSE));
}

GpssSnapshot *gpss_sim_snapshot(const GpssSim *sim, GpssSnapshotDetail detail)
{
    /* This changes nothing that can be seen, and a copy, which threads may share, has no cohort. */
    if (!sim->may_form_cohorts)
        cohorts_disband_awake((GpssSim *)sim);
    Owner *owner = g_atomic_rc_box_new0(Owner);
    owner->symbols = symbols_ref(sim->symbols);
    owner->allocations = g_ptr_array_new_with_free_func(g_free);
    GpssSnapshot *snapshot = &owner->snapshot;
    *snapshot = (GpssSnapshot){
        .model = gpss_model_ref(sim->model),
        .position = sim->position,
        .start_time = sim->start_time,
        .clock = sim->clock,
        .start_count = sim->start_count,
        .termination_count = sim->termination_count,
        .n_xacts = sim->n_xacts,
        .newest_xact = sim->last_xact_number,
        .world_faults = sim->world_faults,
        .reseeding = sim->reseeding,
    };

    Camera camera = {sim, owner, detail};
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy(sim->entities, NULL, NULL);
    g_ptr_array_remove_index_fast(sorted, 0);
    g_ptr_array_sort(sorted, compare_entities);
    take_names(&camera, snapshot);
    take_blocks(&camera, snapshot);
    take_flows(&camera, snapshot);
    take_entities(&camera, sorted, snapshot);
    if (sim->active) {
        GpssXactInfo *active = NEW(&camera, GpssXactInfo, 1);
        *active = take_xact(&camera, xact_at(sim, sim->active));
        snapshot->active = active;
    }
    if (detail != GPSS_SNAPSHOT_LIGHT)
        take_chains(&camera, sorted, snapshot);
    return snapshot;
}

GpssSnapshot *gpss_snapshot_ref(GpssSnapshot *snapshot)
{
    return g_atomic_rc_box_acquire(snapshot);
}

static void clear_owner(gpointer data)
{
    Owner *owner = data;
    gpss_model_unref(owner->snapshot.model);
    symbols_unref(owner->symbols);
    g_ptr_array_unref(owner->allocations);
}

void gpss_snapshot_unref(GpssSnapshot *snapshot)
{
    g_atomic_rc_box_release_full(snapshot, clear_owner);
}
