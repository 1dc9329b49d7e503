/* Weighted values in the order in which they came, or an even spread of them if they are many; and
 * the part of those that may be taken for independent draws. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum {
    GPSS_SEQUENCE_MAX_VALUES = 1 << 17
};

/* All zeros is an empty one. */
typedef struct {
    GArray *items;
    GArray *opening; /* the first items, once `items` leaves some out */
    int halvings;    /* it keeps one value of each 2 to this power */
    uint64_t n_offered;
} GpssSequence;

void gpss_sequence_add(GpssSequence *sequence, double value, double weight);
void gpss_sequence_clear(GpssSequence *sequence);

/* These give doubles of equal weight, always the same ones: from all of it, or neighbours from its
 * start. `total` gets how many such values the whole would have. */
GArray *gpss_sequence_dup_values(const GpssSequence *sequence);
GArray *gpss_sequence_dup_opening(const GpssSequence *sequence, double *total);

/* The least distance at which the correlation of those doubles is harmless, or only chance. */
guint gpss_values_find_gap(const GArray *values);
/* Those of them that lie so far apart. */
GArray *gpss_values_pick_independent(const GArray *values);
