#include "stats/fit/sample.h"

#include "base/platform.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 8,
    BATCH = 64,
    LARGE_CAPACITY = 1 << 18,
    SMALLEST_EXPONENT = -300
};

typedef struct {
    double value;
    double weight; /* 0 in a free slot; once finished, that of all the values up to this one */
} Entry;

struct GpssSample {
    /* An open hash table, about half full at most; once finished, a sorted list of `count` entries.
     */
    Entry *entries;
    gsize capacity, count;
    bool rounded;
    int exponent; /* values are then multiples of 10 to this power */
    double power; /* 10 to its absolute value, which is exact where 0.001 is not */
    GpssMoments moments;
    double squares; /* of the deviations from the mean */
    bool fractional;
    bool is_unordered;
    GpssSequence sequence;
    /* Values are counted a batch at a time, so that their slots are fetched together. */
    gsize n_pending;
    Entry pending[BATCH];
};

GpssSample *gpss_sample_new(void)
{
    GpssSample *sample = g_atomic_rc_box_new0(GpssSample);
    sample->capacity = FIRST_CAPACITY;
    sample->power = 1;
    sample->entries = g_new0(Entry, sample->capacity);
    return sample;
}

GpssSample *gpss_sample_new_unordered(void)
{
    GpssSample *sample = gpss_sample_new();
    sample->is_unordered = true;
    return sample;
}

GpssSample *gpss_sample_ref(GpssSample *sample)
{
    return g_atomic_rc_box_acquire(sample);
}

static void sample_clear(gpointer data)
{
    GpssSample *sample = data;
    g_free(sample->entries);
    gpss_sequence_clear(&sample->sequence);
}

void gpss_sample_unref(GpssSample *sample)
{
    g_atomic_rc_box_release_full(sample, sample_clear);
}

/* A value as it is kept, and where the search for its slot begins. */
typedef struct {
    double value;
    gsize slot;
} Place;

static gsize hash(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (gsize)((bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 40);
}

/* Adding zero makes -0 into 0. */
static inline Place find_place(const GpssSample *sample, double value)
{
    bool fine = sample->exponent < 0;
    /* The slack keeps a value that is already a multiple where it is. */
    double scaled = (fine ? value * sample->power : value / sample->power) - 1e-7;
    if (!sample->rounded || !(fabs(scaled) < 0x1p62))
        return (Place){value + 0.0, hash(value + 0.0)};
    int64_t multiple = (int64_t)scaled;
    multiple += (double)multiple < scaled;
    /* Neighbours get neighbouring slots, so the common values stay in the processor's cache. */
    return (Place){fine ? (double)multiple / sample->power : (double)multiple * sample->power,
                   (gsize)multiple};
}

static inline Entry *get_slot(const GpssSample *sample, gsize slot)
{
    return &sample->entries[slot & (sample->capacity - 1)];
}

static inline void insert(GpssSample *sample, Place place, double weight)
{
    Entry *entry = get_slot(sample, place.slot);
    while (entry->value != place.value && entry->weight != 0)
        entry = get_slot(sample, place.slot += hash(place.value) >> 4 | 1);
    sample->count += entry->weight == 0;
    *entry = (Entry){place.value, entry->weight + weight};
}

static void rebuild(GpssSample *sample, gsize capacity)
{
    g_autofree Entry *old = sample->entries;
    gsize old_capacity = sample->capacity;
    sample->entries = g_new0(Entry, capacity);
    if (capacity >= LARGE_CAPACITY)
        gpss_platform_prefer_large_pages(sample->entries, capacity * sizeof(Entry));
    sample->capacity = capacity;
    sample->count = 0;
    for (gsize i = 0; i < old_capacity; i++) {
        if (old[i].weight > 0)
            insert(sample, find_place(sample, old[i].value), old[i].weight);
    }
}

/* The first rounding goes by the value nearest to zero, so that outliers cannot make it coarse. */
static int first_exponent(const GpssSample *sample)
{
    double least = INFINITY;
    for (gsize i = 0; i < sample->capacity; i++) {
        if (sample->entries[i].value != 0)
            least = fmin(least, fabs(sample->entries[i].value));
    }
    double spread = sample->moments.maximum - sample->moments.minimum;
    double step = fmin(least, spread / GPSS_SAMPLE_MAX_VALUES);
    return (int)fmax(floor(log10(fmax(step, spread * 1e-15))), SMALLEST_EXPONENT);
}

static void make_room(GpssSample *sample)
{
    if (sample->count < GPSS_SAMPLE_MAX_VALUES) {
        rebuild(sample, sample->capacity * 2);
        return;
    }
    while (sample->count >= GPSS_SAMPLE_MAX_VALUES) {
        sample->exponent = sample->rounded ? sample->exponent + 1 : first_exponent(sample);
        sample->power = pow(10, abs(sample->exponent));
        sample->rounded = true;
        rebuild(sample, sample->capacity);
    }
}

/* Of all the values, pending ones too. `squares` gets their sum. */
static GpssMoments sum_moments(const GpssSample *sample, double *squares)
{
    GpssMoments moments = sample->moments;
    double sum = sample->squares;
    if (moments.total == 0)
        moments.minimum = moments.maximum = sample->pending[0].value;
    for (gsize i = 0; i < sample->n_pending; i++) {
        double value = sample->pending[i].value, weight = sample->pending[i].weight;
        moments.minimum = MIN(moments.minimum, value);
        moments.maximum = MAX(moments.maximum, value);
        double difference = value - moments.mean;
        moments.total += weight;
        moments.mean += difference * (weight / moments.total);
        sum += weight * difference * (value - moments.mean);
    }
    *squares = sum;
    return moments;
}

static G_GNUC_NO_INLINE void count_pending(GpssSample *sample)
{
    const Entry *pending = sample->pending;
    gsize count = sample->n_pending;
    Place places[BATCH];
    for (gsize i = 0; i < count; i++) {
        places[i] = find_place(sample, pending[i].value);
        __builtin_prefetch(get_slot(sample, places[i].slot), 1);
        sample->fractional = sample->fractional || pending[i].value != floor(pending[i].value);
    }
    sample->moments = sum_moments(sample, &sample->squares);
    sample->n_pending = 0;
    for (gsize i = 0; i < count && !sample->is_unordered; i++)
        gpss_sequence_add(&sample->sequence, pending[i].value, pending[i].weight);
    for (gsize i = 0; i < count; i++)
        insert(sample, places[i], pending[i].weight);
    if (sample->count * 2 >= sample->capacity)
        make_room(sample);
}

void gpss_sample_add(GpssSample *sample, double value, double weight)
{
    if (!(weight > 0) || !(fabs(value) < 1e300))
        return;
    sample->pending[sample->n_pending] = (Entry){value, weight};
    if (++sample->n_pending == BATCH)
        count_pending(sample);
}

static int compare_entries(const void *a, const void *b)
{
    double first = ((const Entry *)a)->value, second = ((const Entry *)b)->value;
    return (first > second) - (first < second);
}

void gpss_sample_finish(GpssSample *sample)
{
    count_pending(sample);
    gsize kept = 0;
    for (gsize i = 0; i < sample->capacity; i++) {
        if (sample->entries[i].weight > 0)
            sample->entries[kept++] = sample->entries[i];
    }
    qsort(sample->entries, kept, sizeof(Entry), compare_entries);
    for (gsize i = 1; i < kept; i++)
        sample->entries[i].weight += sample->entries[i - 1].weight;
    sample->entries = g_renew(Entry, sample->entries, kept);
    sample->capacity = kept;
    if (sample->moments.total > 1)
        sample->moments.deviation = sqrt(sample->squares / (sample->moments.total - 1));
}

GpssMoments gpss_sample_get_moments(const GpssSample *sample)
{
    return sum_moments(sample, &(double){0});
}

bool gpss_sample_is_whole(const GpssSample *sample)
{
    return !sample->fractional;
}

/* The first entry whose value is above `value` or whose running weight reaches `weight`. */
static gsize search(const GpssSample *sample, double value, double weight)
{
    gsize low = 0, high = sample->count;
    while (low < high) {
        gsize middle = (low + high) / 2;
        if (sample->entries[middle].value > value || sample->entries[middle].weight >= weight)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

double gpss_sample_count_up_to(const GpssSample *sample, double limit)
{
    if (limit >= sample->moments.maximum)
        return sample->moments.total;
    gsize above = search(sample, limit, INFINITY);
    return above > 0 ? sample->entries[above - 1].weight : 0;
}

double gpss_sample_quantile(const GpssSample *sample, double share)
{
    if (sample->count == 0)
        return NAN;
    gsize index = search(sample, INFINITY, share * sample->moments.total * (1 - 1e-12));
    return fmin(sample->entries[MIN(index, sample->count - 1)].value, sample->moments.maximum);
}

const GpssSequence *gpss_sample_get_sequence(const GpssSample *sample)
{
    return &sample->sequence;
}
