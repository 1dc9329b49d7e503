#include "replay/probe/sampler.h"

enum {
    MOST_SAMPLES = 48 /* each may take some megabytes */
};

/* Those gathered between one RESET or CLEAR and the next. */
struct GpssSamples {
    GHashTable *by_entity; /* GpssSample; NULL for an entity that is passed over */
    guint count;
};

struct GpssSampler {
    const GpssSim *sim;
    const char *label;
    GpssSamples *live, *marked;
};

static gpointer key_of(GpssEntityKind kind, int32_t number)
{
    return GINT_TO_POINTER(kind == GPSS_ENTITY_QUEUE ? -number : number);
}

static void drop_sample(gpointer sample)
{
    if (sample)
        gpss_sample_unref(sample);
}

static void clear_samples(gpointer samples)
{
    g_hash_table_unref(((GpssSamples *)samples)->by_entity);
}

void gpss_samples_unref(GpssSamples *samples)
{
    g_atomic_rc_box_release_full(samples, clear_samples);
}

GpssSample *gpss_samples_find(const GpssSamples *samples, GpssEntityKind kind, int32_t number)
{
    return samples ? g_hash_table_lookup(samples->by_entity, key_of(kind, number)) : NULL;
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
    sampler->live->by_entity = g_hash_table_new_full(NULL, NULL, NULL, drop_sample);
}

void gpss_sampler_mark(GpssSampler *sampler)
{
    g_clear_pointer(&sampler->marked, gpss_samples_unref);
    sampler->marked = g_atomic_rc_box_acquire(sampler->live);
}

/* Entities get their numbers as the run goes, so a label is looked up at the first value. */
static bool is_wanted(const GpssSampler *sampler, gpointer key)
{
    if (g_str_equal(sampler->label, GPSS_SAMPLE_ALL))
        return sampler->live->count < MOST_SAMPLES;
    if (sampler->live->count > 0)
        return false;
    g_autoptr(GpssSnapshot) now = gpss_sim_snapshot(sampler->sim, GPSS_SNAPSHOT_LIGHT);
    for (int32_t i = 0; i < now->n_tables; i++) {
        const GpssTableInfo *table = &now->tables[i];
        if (g_str_equal(table->entity.label, sampler->label))
            return key == (table->queue ? key_of(GPSS_ENTITY_QUEUE, table->queue)
                                        : key_of(GPSS_ENTITY_TABLE, table->entity.number));
    }
    for (int32_t i = 0; i < now->n_queues; i++)
        if (g_str_equal(now->queues[i].entity.label, sampler->label))
            return key == key_of(GPSS_ENTITY_QUEUE, now->queues[i].entity.number);
    return false;
}

void gpss_sampler_add(GpssSampler *sampler, GpssEntityKind kind, int32_t number, double value,
                      double weight)
{
    GpssSamples *live = sampler->live;
    gpointer key = key_of(kind, number), sample;
    if (!g_hash_table_lookup_extended(live->by_entity, key, NULL, &sample)) {
        sample = is_wanted(sampler, key) ? gpss_sample_new() : NULL;
        live->count += sample != NULL;
        g_hash_table_insert(live->by_entity, key, sample);
    }
    if (!sample)
        return;
    if (sampler->marked == live)
        g_clear_pointer(&sampler->marked, gpss_samples_unref);
    gpss_sample_add(sample, value, weight);
}

static void finish_sample(gpointer key, gpointer sample, gpointer data)
{
    if (sample)
        gpss_sample_finish(sample);
}

GpssSamples *gpss_sampler_finish(GpssSampler *sampler, bool at_mark)
{
    GpssSamples *samples = at_mark ? sampler->marked : sampler->live;
    if (!samples)
        return NULL;
    g_hash_table_foreach(samples->by_entity, finish_sample, NULL);
    return g_atomic_rc_box_acquire(samples);
}
