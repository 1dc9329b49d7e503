#include "engine/string-pool.h"

#include "engine/fault.h"

#include <string.h>

enum {
    LEAST_BETWEEN_SWEEPS = 1 << 20,
    STRING_OVERHEAD = 64,
};

static PooledString *string_at(const Strings *strings, Id id)
{
    return pool_at(&strings->pool, id);
}

void strings_init(Strings *strings)
{
    *strings = (Strings){.pool = POOL_OF(PooledString), .collect_at = LEAST_BETWEEN_SWEEPS};
}

void strings_clear(Strings *strings)
{
    FOR_EACH_RECORD (id, &strings->pool)
        g_clear_pointer(&string_at(strings, id)->text, g_ref_string_release);
    pool_clear(&strings->pool);
}

void strings_detach(Strings *strings)
{
    strings->pool = pool_copy(&strings->pool);
    FOR_EACH_RECORD (id, &strings->pool) {
        if (string_at(strings, id)->text)
            g_ref_string_acquire(string_at(strings, id)->text);
    }
}

/* The decimal number that the text starts with, or 0. strtod() alone would also read "inf",
 * "nan" and hexadecimal. */
static double numeric_prefix(const char *text)
{
    text += strspn(text, " \t");
    size_t length = strspn(text, "+-.0123456789eE");
    if (!length)
        return 0;
    g_autofree char *prefix = text[length] ? g_strndup(text, length) : NULL;
    double number = g_ascii_strtod(prefix ? prefix : text, NULL);
    return isfinite(number) ? number : 0;
}

Cell cell_share_string(GpssSim *sim, char *text)
{
    size_t length = g_ref_string_length(text);
    if (length > LIMIT_STRING_BYTES) {
        sim_fail(sim, FAULT_TOO_BIG, AS_TEXT(LIMIT_STRING_BYTES));
        return CELL_UNSPECIFIED;
    }
    Strings *strings = &sim->strings;
    Id id = pool_take(&strings->pool);
    *string_at(strings, id) = (PooledString){0, strings->serial++, g_ref_string_acquire(text)};
    strings->n_bytes += length + STRING_OVERHEAD;
    sim_spend(sim, 8 + (int32_t)(length / 8));
    return (Cell){numeric_prefix(text), GPSS_VALUE_STRING, id};
}

Cell cell_string(GpssSim *sim, const char *text)
{
    g_autoptr(GRefString) copy = g_ref_string_new(text);
    return cell_share_string(sim, copy);
}

const char *cell_text(GpssSim *sim, Cell cell, TextBuffer *buffer)
{
    if (cell.kind == GPSS_VALUE_STRING)
        return string_text(sim, cell.string);
    if (cell.kind == GPSS_VALUE_UNSPECIFIED)
        sim_fail(sim, FAULT_UNSPECIFIED);
    return g_ascii_formatd(buffer->text, sizeof buffer->text, "%.16g", cell.number);
}

char *cell_show(const GpssSim *sim, Cell cell)
{
    if (cell.kind == GPSS_VALUE_UNSPECIFIED)
        return g_strdup("UNSPECIFIED");
    if (cell.kind == GPSS_VALUE_STRING)
        return g_strdup_printf("\"%s\"", string_text(sim, cell.string));
    return g_strdup(gpss_number_fixed(cell.number, cell.kind == GPSS_VALUE_REAL ? 7 : 0).text);
}

static void mark(bool *marks, const Cell *cells, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (cells[i].kind == GPSS_VALUE_STRING)
            marks[cells[i].string] = true;
    }
}

static void mark_reachable(const GpssSim *sim, bool *marks)
{
    mark(marks, sim->machine.stack, sim->machine.depth);
    for (Slot slot = 0; slot < sim->n_names; slot++)
        mark(marks, &sim->names[slot].value, 1);
    FOR_EACH_RECORD (id, &sim->parameters)
        mark(marks, &parameter_at(sim, id)->value, 1);
    for (guint id = 1; id < sim->entities->len; id++) {
        const Entity *entity = entity_at(sim, (Id)id);
        if (entity->kind == GPSS_ENTITY_SAVEVALUE)
            mark(marks, &entity->value, 1);
        else if (entity->kind == GPSS_ENTITY_MATRIX)
            mark(marks, entity->matrix.elements, entity->matrix.n_elements);
    }
}

void strings_sweep(GpssSim *sim, uint64_t first_serial)
{
    Strings *strings = &sim->strings;
    g_autofree bool *marks = g_new0(bool, strings->pool.end);
    mark_reachable(sim, marks);
    FOR_EACH_RECORD (id, &strings->pool) {
        PooledString *string = string_at(strings, id);
        if (marks[id] || !string->text || string->serial < first_serial)
            continue;
        strings->n_bytes -= g_ref_string_length(string->text) + STRING_OVERHEAD;
        g_clear_pointer(&string->text, g_ref_string_release);
        pool_give(&strings->pool, id);
    }
    /* Marking costs as much as the run is large, so a large run sweeps seldom. */
    strings->collect_at = strings->n_bytes + MAX(LEAST_BETWEEN_SWEEPS, gpss_sim_get_size(sim) / 4);
}
