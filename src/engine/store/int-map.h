/* A hash table of integers in one flat array, which a checkpoint copies as bytes. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A value of 0 marks an empty slot. */
typedef struct {
    uint64_t key;
    int64_t value;
} IntMapSlot;

typedef struct {
    IntMapSlot *slots;
    uint32_t count, capacity;
} IntMap;

static inline uint32_t int_map_home(const IntMap *map, uint64_t key)
{
    key ^= key >> 32;
    return (uint32_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (map->capacity - 1);
}

static inline IntMapSlot *int_map_find(const IntMap *map, uint64_t key)
{
    if (!map->count)
        return NULL;
    for (uint32_t i = int_map_home(map, key); map->slots[i].value;
         i = (i + 1) & (map->capacity - 1)) {
        if (map->slots[i].key == key)
            return &map->slots[i];
    }
    return NULL;
}

/* 0 if the key is absent. */
static inline int64_t int_map_get(const IntMap *map, uint64_t key)
{
    const IntMapSlot *slot = int_map_find(map, key);
    return slot ? slot->value : 0;
}

static inline size_t int_map_size(const IntMap *map)
{
    return map->capacity * sizeof(IntMapSlot);
}

/* The value must not be 0. */
void int_map_set(IntMap *map, uint64_t key, int64_t value);
void int_map_remove(IntMap *map, uint64_t key);
IntMap int_map_copy(const IntMap *map);
void int_map_clear(IntMap *map);
