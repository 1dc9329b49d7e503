#include "engine/store/int-map.h"

static void place(IntMap *map, IntMapSlot entry)
{
    uint32_t i = int_map_home(map, entry.key);
    while (map->slots[i].value)
        i = (i + 1) & (map->capacity - 1);
    map->slots[i] = entry;
}

static void grow(IntMap *map)
{
    IntMap old = *map;
    map->capacity = MAX(16, 2 * old.capacity);
    map->slots = g_new0(IntMapSlot, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].value)
            place(map, old.slots[i]);
    }
    g_free(old.slots);
}

void int_map_set(IntMap *map, uint64_t key, int64_t value)
{
    IntMapSlot *slot = int_map_find(map, key);
    if (slot) {
        slot->value = value;
        return;
    }
    if (2 * (map->count + 1) > map->capacity)
        grow(map);
    place(map, (IntMapSlot){key, value});
    map->count++;
}

void int_map_remove(IntMap *map, uint64_t key)
{
    IntMapSlot *slot = int_map_find(map, key);
    if (!slot)
        return;
    slot->value = 0;
    map->count--;

    /* Entries that probed past the hole must be placed again, or they would be lost behind it. */
    uint32_t mask = map->capacity - 1;
    for (uint32_t i = (slot - map->slots + 1) & mask; map->slots[i].value; i = (i + 1) & mask) {
        IntMapSlot moved = map->slots[i];
        map->slots[i].value = 0;
        place(map, moved);
    }
}

IntMap int_map_copy(const IntMap *map)
{
    return (IntMap){g_memdup2(map->slots, int_map_size(map)), map->count, map->capacity};
}

void int_map_clear(IntMap *map)
{
    g_free(map->slots);
    *map = (IntMap){0};
}
