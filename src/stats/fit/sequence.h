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
    int halvings; /* it keeps one value of each 2 to this power */
    uint64_t n_offered;
} GpssSequence;

void gpss_sequence_add(GpssSequence *sequence, double value, double weight);
void gpss_sequence_clear(GpssSequence *sequence);

/* Doubles: values of equal weight, far enough apart not to be correlated. Always the same ones. */
GArray *gpss_sequence_pick_independent(const GpssSequence *sequence);
