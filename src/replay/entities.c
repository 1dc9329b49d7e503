#include "replay/entities.h"

const void *gpss_snapshot_get_entity(const GpssSnapshot *snapshot, GpssEntityKind kind,
                                     int32_t index)
{
    switch (kind) {
    case GPSS_ENTITY_FACILITY:
        return index < snapshot->n_facilities ? &snapshot->facilities[index] : NULL;
    case GPSS_ENTITY_STORAGE:
        return index < snapshot->n_storages ? &snapshot->storages[index] : NULL;
    case GPSS_ENTITY_QUEUE:
        return index < snapshot->n_queues ? &snapshot->queues[index] : NULL;
    case GPSS_ENTITY_CHAIN:
        return index < snapshot->n_user_chains ? &snapshot->user_chains[index] : NULL;
    case GPSS_ENTITY_TABLE:
        return index < snapshot->n_tables ? &snapshot->tables[index] : NULL;
    case GPSS_ENTITY_SAVEVALUE:
        return index < snapshot->n_savevalues ? &snapshot->savevalues[index] : NULL;
    default:
        return NULL;
    }
}

const void *gpss_snapshot_find_entity(const GpssSnapshot *snapshot, GpssEntityKind kind,
                                      int32_t number)
{
    for (int32_t i = 0;; i++) {
        const GpssEntityInfo *entity = gpss_snapshot_get_entity(snapshot, kind, i);
        if (!entity || entity->number == number)
            return entity;
    }
}

const void *gpss_snapshot_find_labelled(const GpssSnapshot *snapshot, GpssEntityKind kind,
                                        const char *label)
{
    for (int32_t i = 0;; i++) {
        const GpssEntityInfo *entity = gpss_snapshot_get_entity(snapshot, kind, i);
        if (!entity || g_str_equal(entity->label, label))
            return entity;
    }
}
