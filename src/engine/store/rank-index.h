/* A sorted map from ranks to records. It lies in short arrays, so that a search touches a few cache
 * lines where a GTree's touches two for each level. */
#pragma once

#include "engine/store/pool.h"

typedef struct RankIndex RankIndex;

RankIndex *rank_index_new(void);
void rank_index_free(RankIndex *index);

void rank_index_set(RankIndex *index, double rank, Id id);
/* The rank must be there. */
void rank_index_remove(RankIndex *index, double rank);
/* The record of the least rank that is no less than this one, or 0. */
Id rank_index_find_from(const RankIndex *index, double rank);
