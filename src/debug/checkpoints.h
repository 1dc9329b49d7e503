/* Copies of a run, spread evenly over it. When they outgrow their budget, every other one goes. */
#pragma once

#include "replay/recipe.h"

#define GPSS_CHECKPOINT_BUDGET ((size_t)256 << 20)

typedef struct GpssCheckpoints GpssCheckpoints;

/* `start` is at position 0, and its copy is always kept. */
GpssCheckpoints *gpss_checkpoints_new(const GpssReplay *start, size_t budget);
void gpss_checkpoints_free(GpssCheckpoints *checkpoints);

/* The position at which the next one should be offered. */
int64_t gpss_checkpoints_get_due(const GpssCheckpoints *checkpoints);
/* Keeps a copy, unless it is too big to be worth the room. */
void gpss_checkpoints_offer(GpssCheckpoints *checkpoints, const GpssReplay *replay);
void gpss_checkpoints_forget_after(GpssCheckpoints *checkpoints, int64_t position);

/* The last one at or before that position. */
const GpssReplay *gpss_checkpoints_find(const GpssCheckpoints *checkpoints, int64_t position);
size_t gpss_checkpoints_get_size(const GpssCheckpoints *checkpoints);
