#include "engine/xact.h"

#include "engine/chain.h"
#include "engine/entity.h"
#include "engine/fast-path.h"
#include "engine/names.h"

void xact_index(GpssSim *sim, const Xact *xact)
{
    int_map_set(&sim->xact_ids, (uint64_t)xact->number, xact_id(sim, xact));
}

Xact *xact_find(GpssSim *sim, int64_t number)
{
    if (!sim->xacts_are_indexed) {
        sim->xacts_are_indexed = true;
        fast_path_unbind_all(sim);
        FOR_EACH_RECORD (id, &sim->xacts) {
            if (xact_at(sim, id)->place != PLACE_GONE)
                xact_index(sim, xact_at(sim, id));
        }
    }
    Id id = (Id)int_map_get(&sim->xact_ids, (uint64_t)number);
    return id ? xact_at(sim, id) : NULL;
}

static void fail_for_owning(GpssSim *sim, const Xact *xact)
{
    for (guint id = 1; id < sim->entities->len; id++) {
        const Entity *entity = entity_at(sim, (Id)id);
        if (entity->kind == GPSS_ENTITY_FACILITY && entity->facility.owner == xact_id(sim, xact))
            sim_fail(sim, FAULT_DIES_OWNING, entity_label(sim, entity));
    }
}

void xact_let_go(GpssSim *sim, Xact *xact)
{
    if (xact->n_owned) {
        fail_for_owning(sim, xact);
        return;
    }
    /* The transaction leaves its groups and interrupt chains, but a queue goes on counting it. */
    while (xact->memberships) {
        Entity *entity = entity_at(sim, membership_at(sim, xact->memberships)->entity);
        bool is_listed = entity->kind != GPSS_ENTITY_QUEUE;
        member_chain_leave(sim, is_listed ? &entity->members : NULL, &xact->memberships);
        if (is_listed)
            entity_changed(sim, entity);
    }
    xact->n_preemptions = 0;
    int_map_remove(&sim->xact_ids, (uint64_t)xact->number);
}

void xact_free_parameters(GpssSim *sim, Xact *xact)
{
    while (xact->parameters) {
        Id id = xact->parameters;
        xact->parameters = parameter_at(sim, id)->next;
        parameter_at(sim, id)->value = CELL_UNSPECIFIED;
        pool_give(&sim->parameters, id);
    }
}

const char *parameter_name(const GpssSim *sim, int32_t number)
{
    const Entity *parameter = entity_find(sim, GPSS_ENTITY_PARAMETER, number);
    return parameter && parameter->name ? name_text(sim, parameter->name) : NULL;
}

Cell xact_miss_parameter(GpssSim *sim, int32_t number)
{
    const char *name = parameter_name(sim, number);
    GpssNumberText digits = gpss_number_exact(number);
    if (!sim->settings.missing_parameter_is_zero)
        sim_fail(sim, FAULT_NO_PARAMETER, name ? gpss_model_spell(sim->model, name) : digits.text);
    return cell_whole(0);
}

Cell *xact_parameter(GpssSim *sim, Xact *xact, int32_t number)
{
    int32_t passed = 0;
    for (Id id = xact->parameters; id; id = parameter_at(sim, id)->next, passed++) {
        if (parameter_at(sim, id)->number == number)
            return &parameter_at(sim, id)->value;
    }
    sim_spend(sim, passed);
    return xact_add_parameter(sim, xact, number, cell_whole(0));
}

void xact_copy_parameters(GpssSim *sim, Xact *to, const Xact *from)
{
    for (Id id = from->parameters; id && sim_spend(sim, 1); id = parameter_at(sim, id)->next)
        xact_add_parameter(sim, to, parameter_at(sim, id)->number, parameter_at(sim, id)->value);
}
