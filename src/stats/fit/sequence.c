#include "stats/fit/sequence.h"

#include "base/lists.h"

#include <math.h>
#include <stdlib.h>

/* A correlation below this moves the level of a test by a fraction of a per cent. */
#define HARMLESS_CORRELATION 0.05
/* Independent values show a correlation of so many standard errors once in some hundreds. */
#define SIGNIFICANT_ERRORS 3.0

enum {
    RANK_GROUPS = 16,
    RANK_PROBES = 256,
};

typedef struct {
    double value, weight;
} Item;

/* SplitMix64: choices that look random, so that they keep in step with no period in the values. */
static uint64_t scramble(uint64_t x)
{
    x = (x + 1) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

void gpss_sequence_add(GpssSequence *sequence, double value, double weight)
{
    if (!sequence->items)
        sequence->items = g_array_new(FALSE, FALSE, sizeof(Item));
    uint64_t index = sequence->n_offered++, stretch = UINT64_C(1) << sequence->halvings;
    if ((index ^ scramble(index >> sequence->halvings)) & (stretch - 1))
        return;
    GArray *items = g_array_append_vals(sequence->items, &(Item){value, weight}, 1);
    if (items->len < GPSS_SEQUENCE_MAX_VALUES)
        return;
    if (!sequence->opening)
        sequence->opening = g_array_copy(items);
    for (guint i = 0; i < items->len / 2; i++)
        g_array_index(items, Item, i) =
            g_array_index(items, Item, 2 * i + (scramble(index + i) & 1));
    g_array_set_size(items, items->len / 2);
    sequence->halvings++;
    sequence->n_offered = (uint64_t)items->len << sequence->halvings;
}

void gpss_sequence_clear(GpssSequence *sequence)
{
    g_clear_pointer(&sequence->items, g_array_unref);
    g_clear_pointer(&sequence->opening, g_array_unref);
}

/* Keeps each value with a probability in proportion to its weight. */
static GArray *even_out_weights(const GArray *items)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));
    double heaviest = 0;
    for (guint i = 0; items && i < items->len; i++)
        heaviest = fmax(heaviest, g_array_index(items, Item, i).weight);
    for (guint i = 0; items && i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (item->weight == heaviest ||
            (double)(scramble(~(uint64_t)i) >> 11) * 0x1p-53 * heaviest < item->weight)
            g_array_append_val(values, item->value);
    }
    return values;
}

GArray *gpss_sequence_dup_values(const GpssSequence *sequence)
{
    return even_out_weights(sequence->items);
}

GArray *gpss_sequence_dup_opening(const GpssSequence *sequence, double *total)
{
    const GArray *items = sequence->opening ? sequence->opening : sequence->items;
    GArray *values = even_out_weights(items);
    *total = items ? (double)sequence->n_offered * values->len / items->len : 0;
    return values;
}

/* Rough ranks about a mean of zero: unlike the values, they cannot be ruled by a few far ones. */
static double *rank(const double *values, size_t count)
{
    double probes[RANK_PROBES], sum = 0, *ranks = g_new0(double, count);
    for (size_t i = 0; i < RANK_PROBES; i++)
        probes[i] = values[scramble(i) % count];
    qsort(probes, RANK_PROBES, sizeof(double), gpss_compare_doubles);
    for (size_t i = 0; i < count; i++) {
        for (size_t group = 1; group < RANK_GROUPS; group++)
            ranks[i] += values[i] > probes[group * (RANK_PROBES / RANK_GROUPS)];
        /* Where nearly all are one value, this still tells the others from it. */
        ranks[i] += values[i] >= probes[RANK_PROBES / 2];
        sum += ranks[i];
    }
    for (size_t i = 0; i < count; i++)
        ranks[i] -= sum / (double)count;
    return ranks;
}

static double sum_products(const double *ranks, size_t count, size_t lag)
{
    double sum = 0;
    for (size_t i = lag; i < count; i++)
        sum += ranks[i] * ranks[i - lag];
    return fabs(sum);
}

guint gpss_values_find_gap(const GArray *values)
{
    guint count = values->len;
    if (count == 0)
        return 1;
    g_autofree double *ranks = rank((const double *)values->data, count);
    double variance = sum_products(ranks, count, 0);
    double noise = SIGNIFICANT_ERRORS / sqrt((double)count);
    if (sum_products(ranks, count, 1) <= variance * fmax(HARMLESS_CORRELATION, noise))
        return 1;
    guint gap = 2;
    while (gap < count && sum_products(ranks, count, gap) > variance * HARMLESS_CORRELATION)
        gap += 1 + gap / 4;
    return gap;
}

GArray *gpss_values_pick_independent(const GArray *values)
{
    GArray *picked = g_array_new(FALSE, FALSE, sizeof(double));
    guint gap = gpss_values_find_gap(values);
    for (guint i = gap / 2; i < values->len; i += gap)
        g_array_append_val(picked, g_array_index(values, double, i));
    return picked;
}
