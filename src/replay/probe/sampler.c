#include "replay/probe/sampler.h"

#include "engine/store/int-map.h"

enum {
    MOST_SAMPLES = 48, /* each may take some megabytes */
    PASSED_OVER = -1,
};

/* Those gathered between one RESET or CLEAR and the next. */
struct GpssSamples {
    IntMap places; /* by entity: 1 + the index of its sample, or PASSED_OVER */
    GpssSample *all[MOST_SAMPLES];
    guint count;
    uint64_t wanted; /* the key of the label, once it is known; else 0 */
};

struct GpssSampler {
    const GpssSim *sim;
    const char *label;
    GpssSamples *live, *marked;
};

static uint64_t key_of(GpssEntityKind kind, int32_t number)
{
    return 2 * (uint64_t)number + (kind == GPSS_ENTITY_QUEUE);
}

static void clear_samples(gpointer data)
{
    GpssSamples *samples = data;
    int_map_clear(&samples->places);
    for (guint i = 0; i < samples->count; i++)
        gpss_sample_unref(samples->all[i]);
}

void gpss_samples_unref(GpssSamples *samples)
{
    g_atomic_rc_box_release_full(samples, clear_samples);
}

GpssSample *gpss_samples_find(const GpssSamples *samples, GpssEntityKind kind, int32_t number)
{
    int64_t place = samples ? int_map_get(&samples->places, key_of(kind, number)) : 0;
    return place > 0 ? samples->all[place - 1] : NULL;
}

GpssSampler *gpss_sampler_new(const GpssSim *sim, const char *label)
{
    GpssSampler *sampler = g_new(GpssSampler, 1);
    *sampler = (GpssSampler){sim, label};
    gpss_sampler_reset(sampler);
    return sampler;
}

void gpss_sampler_free(GpssSampler *sampler)
{
    gpss_samples_unref(sampler->live);
    g_clear_pointer(&sampler->marked, gpss_samples_unref);
    g_free(sampler);
}

void gpss_sampler_reset(GpssSampler *sampler)
{
    g_clear_pointer(&sampler->live, gpss_samples_unref);
    sampler->live = g_atomic_rc_box_new0(GpssSamples);
}

void gpss_sampler_mark(GpssSampler *sampler)
{
    g_clear_pointer(&sampler->marked, gpss_samples_unref);
    sampler->marked = g_atomic_rc_box_acquire(sampler->live);
}

/* 0 if there is no such entity yet. */
static uint64_t find_key(const GpssSim *sim, const char *label)
{
    g_autoptr(GpssSnapshot) now = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    for (int32_t i = 0; i < now->n_tables; i++) {
        const GpssTableInfo *table = &now->tables[i];
        if (g_str_equal(table->entity.label, label))
            return table->queue ? key_of(GPSS_ENTITY_QUEUE, table->queue)
                                : key_of(GPSS_ENTITY_TABLE, table->entity.number);
    }
    for (int32_t i = 0; i < now->n_queues; i++)
        if (g_str_equal(now->queues[i].entity.label, label))
            return key_of(GPSS_ENTITY_QUEUE, now->queues[i].entity.number);
    return 0;
}

/* Entities get their numbers as the run goes, so a label is looked up at the first value of one
 * that has it. That may still not be the one: a table comes before a queue of the same name. */
static bool is_wanted(const GpssSampler *sampler, GpssEntityKind kind, int32_t number)
{
    GpssSamples *live = sampler->live;
    if (g_str_equal(sampler->label, GPSS_SAMPLE_ALL))
        return live->count < MOST_SAMPLES;
    if (!live->wanted && gpss_sim_has_label(sampler->sim, kind, number, sampler->label))
        live->wanted = find_key(sampler->sim, sampler->label);
    return key_of(kind, number) == live->wanted;
}

static G_GNUC_NO_INLINE int64_t make_place(const GpssSampler *sampler, GpssEntityKind kind,
                                           int32_t number)
{
    uint64_t key = key_of(kind, number);
    bool repeats_a_queue = kind == GPSS_ENTITY_TABLE && gpss_sim_is_qtable(sampler->sim, number);
    GpssSamples *live = sampler->live;
    int64_t place = PASSED_OVER;
    if (!repeats_a_queue && is_wanted(sampler, kind, number)) {
        live->all[live->count++] = gpss_sample_new();
        place = live->count;
    }
    int_map_set(&live->places, key, place);
    return place;
}

void gpss_sampler_add(GpssSampler *sampler, GpssEntityKind kind, int32_t number, double value,
                      double weight)
{
    GpssSamples *live = sampler->live;
    int64_t place = int_map_get(&live->places, key_of(kind, number));
    if (!place)
        place = make_place(sampler, kind, number);
    if (place == PASSED_OVER)
        return;
    if (sampler->marked == live)
        g_clear_pointer(&sampler->marked, gpss_samples_unref);
    gpss_sample_add(live->all[place - 1], value, weight);
}

GpssSamples *gpss_sampler_finish(GpssSampler *sampler, bool at_mark)
{
    GpssSamples *samples = at_mark ? sampler->marked : sampler->live;
    if (!samples)
        return NULL;
    for (guint i = 0; i < samples->count; i++)
        gpss_sample_finish(samples->all[i]);
    return g_atomic_rc_box_acquire(samples);
}
