#include "stats/fit/sample.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 8,
    SMALLEST_EXPONENT = -300
};

typedef struct {
    double value;
    double weight; /* 0 in a free slot; once finished, that of all the values up to this one */
} Entry;

struct GpssSample {
    /* An open hash table, at most half full; once finished, a sorted list of `count` entries. */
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
};

GpssSample *gpss_sample_new(void)
{
    GpssSample *sample = g_atomic_rc_box_new0(GpssSample);
    sample->capacity = FIRST_CAPACITY;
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

static double round_up(const GpssSample *sample, double value)
{
    if (!sample->rounded)
        return value;
    /* The slack keeps a value that is already a multiple where it is. */
    bool fine = sample->exponent < 0;
    double multiple = ceil((fine ? value * sample->power : value / sample->power) - 1e-7);
    double rounded = fine ? multiple / sample->power : multiple * sample->power;
    return isfinite(rounded) ? rounded : value;
}

static void insert(GpssSample *sample, double value, double weight)
{
    value = round_up(sample, value) + 0.0; /* which makes -0 into 0 */
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    gsize slot = (gsize)((bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 40);
    for (;; slot++) {
        Entry *entry = &sample->entries[slot & (sample->capacity - 1)];
        if (entry->weight == 0 || entry->value == value) {
            sample->count += entry->weight == 0;
            *entry = (Entry){value, entry->weight + weight};
            return;
        }
    }
}

static void rebuild(GpssSample *sample, gsize capacity)
{
    g_autofree Entry *old = sample->entries;
    gsize old_capacity = sample->capacity;
    sample->entries = g_new0(Entry, capacity);
    sample->capacity = capacity;
    sample->count = 0;
    for (gsize i = 0; i < old_capacity; i++) {
        if (old[i].weight > 0)
            insert(sample, old[i].value, old[i].weight);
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

static void count_value(GpssSample *sample, double value, double weight)
{
    GpssMoments *moments = &sample->moments;
    moments->minimum = moments->total == 0 ? value : MIN(moments->minimum, value);
    moments->maximum = moments->total == 0 ? value : MAX(moments->maximum, value);
    double difference = value - moments->mean;
    moments->total += weight;
    moments->mean += difference * weight / moments->total;
    sample->squares += weight * difference * (value - moments->mean);
    sample->fractional = sample->fractional || value != floor(value);

    insert(sample, value, weight);
    if (sample->count * 2 >= sample->capacity)
        make_room(sample);
}

void gpss_sample_add(GpssSample *sample, double value, double weight)
{
    if (!(weight > 0) || !(fabs(value) < 1e300))
        return;
    count_value(sample, value, weight);
    if (!sample->is_unordered)
        gpss_sequence_add(&sample->sequence, value, weight);
}

static int compare_entries(const void *a, const void *b)
{
    double first = ((const Entry *)a)->value, second = ((const Entry *)b)->value;
    return (first > second) - (first < second);
}

void gpss_sample_finish(GpssSample *sample)
{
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
    return sample->moments;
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
