/* The end of a warm-up that the run's options ask for: a RESET, and the counters start again. */
#include "engine/commands.h"
#include "engine/entity.h"
#include "engine/matrix.h"
#include "engine/names.h"
#include "lang/counters.h"

static bool is_picked_by_run(const GpssStore *store)
{
    return !store->name && !store->number;
}

/* NULL if the run has not made the store's entity. */
static Entity *find_entity(const GpssSim *sim, const GpssStore *store)
{
    const Name *name = store->name ? &sim->names[name_find(sim, store->name)] : NULL;
    if (name && name->state == NAME_VALUELESS)
        return NULL;
    return entity_find(sim, store->kind, name ? (int32_t)name->value.number : store->number);
}

static void zero_entity(GpssSim *sim, Entity *entity)
{
    if (entity->kind == GPSS_ENTITY_SAVEVALUE) {
        entity->value = cell_whole(0);
    } else {
        matrix_fill(&entity->matrix, cell_whole(0));
        sim_spend(sim, entity->matrix.n_elements);
    }
}

static void zero_counters(GpssSim *sim, const GPtrArray *stores)
{
    bool picked_are_counters[GPSS_N_ENTITY_KINDS] = {false};
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < stores->len; i++) {
        const GpssStore *store = stores->pdata[i];
        if (store->kind != GPSS_ENTITY_SAVEVALUE && store->kind != GPSS_ENTITY_MATRIX)
            continue;
        if (is_picked_by_run(store))
            picked_are_counters[store->kind] = store->role == GPSS_STORE_COUNTER;
        else
            g_hash_table_insert(known, find_entity(sim, store), (gpointer)store);
    }
    for (guint id = 1; id < sim->entities->len; id++) {
        Entity *entity = entity_at(sim, (Id)id);
        const GpssStore *store = g_hash_table_lookup(known, entity);
        if (store ? store->role == GPSS_STORE_COUNTER : picked_are_counters[entity->kind])
            zero_entity(sim, entity);
    }
}

static void restart_counters(GpssSim *sim)
{
    g_autoptr(GpssCounters) counters = gpss_counters_new(sim->model);
    const GPtrArray *stores = gpss_counters_list(counters);
    zero_counters(sim, stores);

    /* Each gets back the value with which it began the run. */
    const Unit *unit = sim->units->pdata[0];
    int32_t first_start = gpss_model_find_first_start(sim->model);
    for (guint i = 0; i < stores->len; i++) {
        const GpssStore *store = stores->pdata[i];
        for (guint j = 0; store->role == GPSS_STORE_COUNTER && j < store->initials->len; j++) {
            int32_t index = g_array_index(store->initials, int32_t, j);
            if (index < first_start && !sim_failed(sim))
                definition_execute(sim, &unit->commands[index]);
        }
    }
}

void warm_up_end(GpssSim *sim)
{
    sim->warmup = INFINITY;
    if (!sim->options->old_rules)
        restart_counters(sim);
    statistics_reset(sim);
}
