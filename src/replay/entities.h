/* A snapshot's facilities, storages, queues, user chains, tables and savevalues, by their kind.
 * Each of these gives the kind's own record, which begins with a GpssEntityInfo; or NULL. */
#pragma once

#include "engine/snapshot.h"

const void *gpss_snapshot_get_entity(const GpssSnapshot *snapshot, GpssEntityKind kind,
                                     int32_t index);
const void *gpss_snapshot_find_entity(const GpssSnapshot *snapshot, GpssEntityKind kind,
                                      int32_t number);
const void *gpss_snapshot_find_labelled(const GpssSnapshot *snapshot, GpssEntityKind kind,
                                        const char *label);
