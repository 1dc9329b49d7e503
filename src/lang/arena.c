#include "lang/arena.h"

#include <string.h>

enum {
    CHUNK_SIZE = 16 * 1024,
    ALIGNMENT = 8
};

void *gpss_arena_alloc(GpssArena *arena, size_t size)
{
    size = (size / ALIGNMENT + (size % ALIGNMENT != 0 || size == 0)) * ALIGNMENT;
    if (size > arena->room) {
        arena->room = MAX(size, CHUNK_SIZE);
        arena->next = g_malloc0(arena->room);
        arena->chunks = g_slist_prepend(arena->chunks, arena->next);
    }

    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *gpss_arena_copy(GpssArena *arena, const void *data, size_t size)
{
    return size ? memcpy(gpss_arena_alloc(arena, size), data, size) : NULL;
}

char *gpss_arena_strndup(GpssArena *arena, const char *text, size_t size)
{
    return memcpy(gpss_arena_alloc(arena, size + 1), text, size);
}

char *gpss_arena_take(GpssArena *arena, char *text)
{
    arena->chunks = g_slist_prepend(arena->chunks, text);
    return text;
}

void *gpss_arena_copy_pointers(GpssArena *arena, const GPtrArray *array)
{
    return gpss_arena_copy(arena, array->pdata, array->len * sizeof(void *));
}

void gpss_arena_clear(GpssArena *arena)
{
    g_slist_free_full(arena->chunks, g_free);
    *arena = (GpssArena){0};
}
