/* The strings of a run. Cells refer to them by index and count no references, so that assigning
 * one is a plain copy; those that nothing refers to are swept from time to time. */
#pragma once

#include "engine/state.h"

void strings_init(Strings *strings);
void strings_clear(Strings *strings);
/* Turns a bytewise copy into an independent one. */
void strings_detach(Strings *strings);

Cell cell_string(GpssSim *sim, const char *text);
/* The same for a GRefString, of which it takes a reference and no copy. */
Cell cell_share_string(GpssSim *sim, char *text);

static inline const char *string_text(const GpssSim *sim, Id id)
{
    return ((const PooledString *)pool_at(&sim->strings.pool, id))->text;
}

/* A string as it is, or a number written into `buffer`. Fails on UNSPECIFIED. */
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} TextBuffer;
const char *cell_text(GpssSim *sim, Cell cell, TextBuffer *buffer);

/* As SHOW writes it: a string in quotes, a real with seven decimals. */
char *cell_show(const GpssSim *sim, Cell cell);

static inline GpssValue cell_to_value(const GpssSim *sim, Cell cell)
{
    const char *text = cell.kind == GPSS_VALUE_STRING ? string_text(sim, cell.string) : NULL;
    return (GpssValue){cell.kind, cell.number, text};
}

static inline bool strings_want_sweeping(const GpssSim *sim)
{
    return RARELY(sim->strings.n_bytes > sim->strings.collect_at);
}

/* Strings older than `first_serial` are spared: C code further up may hold them. */
void strings_sweep(GpssSim *sim, uint64_t first_serial);
