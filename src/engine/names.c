#include "engine/names.h"

#include "engine/cohort.h"
#include "engine/fast-path.h"
#include "engine/fault.h"

#include <string.h>

static Symbols *symbols_new(void)
{
    Symbols *symbols = g_new(Symbols, 1);
    g_atomic_ref_count_init(&symbols->references);
    symbols->slots = g_hash_table_new(g_str_hash, g_str_equal);
    symbols->texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_ref_string_release);
    return symbols;
}

Symbols *symbols_ref(Symbols *symbols)
{
    g_atomic_ref_count_inc(&symbols->references);
    return symbols;
}

void symbols_unref(Symbols *symbols)
{
    if (!g_atomic_ref_count_dec(&symbols->references))
        return;
    g_hash_table_unref(symbols->slots);
    g_ptr_array_unref(symbols->texts);
    g_free(symbols);
}

static void symbols_append(Symbols *symbols, char *text)
{
    g_hash_table_insert(symbols->slots, text, GUINT_TO_POINTER(symbols->texts->len));
    g_ptr_array_add(symbols->texts, text);
}

static void own_symbols(GpssSim *sim)
{
    if (g_atomic_ref_count_compare(&sim->symbols->references, 1))
        return;
    Symbols *own = symbols_new();
    for (guint i = 0; i < sim->symbols->texts->len; i++)
        symbols_append(own, g_ref_string_acquire(sim->symbols->texts->pdata[i]));
    symbols_unref(sim->symbols);
    sim->symbols = own;
}

static Slot append_name(GpssSim *sim, const char *text)
{
    own_symbols(sim);
    symbols_append(sim->symbols, g_ref_string_new(text));
    if (sim->n_names == sim->names_capacity) {
        sim->names_capacity = MAX(16, 2 * sim->names_capacity);
        sim->names = g_renew(Name, sim->names, sim->names_capacity);
    }
    sim->names[sim->n_names] = (Name){0};
    return sim->n_names++;
}

void names_init(GpssSim *sim)
{
    sim->symbols = symbols_new();
    sim->next_system_number = FIRST_SYSTEM_NUMBER;
    append_name(sim, "");
}

void names_clear(GpssSim *sim)
{
    symbols_unref(sim->symbols);
    g_free(sim->names);
}

static void forget_entities(Name *name)
{
    if (name->has_entities)
        memset(name->entities, 0, sizeof name->entities);
    name->has_entities = false;
}

void names_detach(GpssSim *sim)
{
    symbols_ref(sim->symbols);
    sim->names = g_memdup2(sim->names, sim->n_names * sizeof(Name));
    sim->names_capacity = sim->n_names;
    for (Slot slot = 0; slot < sim->n_names; slot++)
        forget_entities(&sim->names[slot]);
    fast_path_unbind_all(sim);
}

Slot name_find(const GpssSim *sim, const char *text)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(sim->symbols->slots, text));
}

Slot name_find_literal(const GpssSim *sim, int32_t number)
{
    return name_find(sim, AS_TEXT(number));
}

Slot name_add(GpssSim *sim, const char *text)
{
    Slot slot = name_find(sim, text);
    return slot ? slot : append_name(sim, text);
}

Slot name_add_literal(GpssSim *sim, int32_t number)
{
    Slot slot = name_add(sim, AS_TEXT(number));
    sim->names[slot].value = cell_whole(number);
    sim->names[slot].state = NAME_LITERAL;
    return slot;
}

Cell name_number(GpssSim *sim, Slot slot)
{
    Name *name = &sim->names[slot];
    if (name->state == NAME_VALUELESS) {
        if (sim->watching)
            return cell_whole(0);
        name->value = cell_whole(sim->next_system_number++);
        name->state = NAME_SYSTEM;
        note_change(sim, GPSS_CHANGES_ALL);
    }
    return name->value;
}

void name_assign(GpssSim *sim, Slot slot, Cell value)
{
    Name *name = &sim->names[slot];
    if (sim->watching) {
        sim_fail(sim, FAULT_WATCH_CHANGES);
    } else if (name->state == NAME_LABEL) {
        sim_fail(sim, FAULT_LABEL_ASSIGNED, name_title(sim, slot));
    } else {
        name->value = value;
        name->state = NAME_USER;
        note_change(sim, GPSS_CHANGES_ALL);
        name->varies |= name->is_in_plans && sim->motion != MOTION_NONE;
        if (name->has_entities || name->is_in_plans) {
            name->is_in_plans = false;
            fast_path_unbind_all(sim);
            cohorts_disband(sim);
            sim_spend(sim, sim->n_blocks);
        }
        forget_entities(name);
    }
}
