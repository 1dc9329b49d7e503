/* Those who wait for a storage, in their order, so that the first whose demand fits is found
 * without passing the others. */
#pragma once

#include "engine/store/pool.h"

typedef struct DemandIndex DemandIndex;

DemandIndex *demand_index_new(void);
void demand_index_free(DemandIndex *index);

/* Behind all of its priority or higher. */
void demand_index_add(DemandIndex *index, Id xact, int32_t priority, int32_t demand);
/* Removes the first that asks for no more than `room`. 0 if there is none. */
Id demand_index_take(DemandIndex *index, int64_t room);
