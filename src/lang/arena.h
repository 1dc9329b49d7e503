/* Memory that is freed all at once. */
#pragma once

#include <glib.h>

/* All zeros is an empty arena. */
typedef struct {
    GSList *chunks;
    char *next;
    size_t room;
} GpssArena;

/* Zeroed. */
void *gpss_arena_alloc(GpssArena *arena, size_t size);
void *gpss_arena_copy(GpssArena *arena, const void *data, size_t size);
char *gpss_arena_strndup(GpssArena *arena, const char *text, size_t size);
/* Moves a string that GLib allocated into the arena. */
char *gpss_arena_take(GpssArena *arena, char *text);
/* A copy of the array's pointers. */
void *gpss_arena_copy_pointers(GpssArena *arena, const GPtrArray *array);
void gpss_arena_clear(GpssArena *arena);

#define gpss_arena_new(arena, Type) ((Type *)gpss_arena_alloc(arena, sizeof(Type)))
