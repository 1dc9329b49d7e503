#include "engine/duty.h"

#include "engine/entity.h"
#include "engine/sna.h"

void duty_hold(const GpssSim *sim, Entity *server, int64_t units)
{
    Duty *duty = &server->duty;
    units = MAX(units, -duty->held);
    duty->has_shifts = true;
    duty->held += units;
    duty->held_sum -= (double)units * sim->clock;
}

static double measure_whole(const GpssSim *sim, const Entity *server)
{
    double capacity = server->kind == GPSS_ENTITY_STORAGE ? (double)server->storage.capacity : 1;
    return capacity * (sim->clock - sim->start_time);
}

static double measure_idle(const GpssSim *sim, const Entity *server)
{
    return measure_whole(sim, server) - level_area(sim, &server->level);
}

void duty_set_available(const GpssSim *sim, Entity *server, bool available)
{
    server->available = available;
    server->duty.has_shifts = true;
    server->duty.closed_sum += (available ? 1 : -1) * measure_idle(sim, server);
}

void duty_reset(const GpssSim *sim, Entity *server)
{
    Duty *duty = &server->duty;
    duty->held = MIN(duty->held, server->level.content);
    duty->held_sum = (double)-duty->held * sim->clock;
    duty->closed_sum = 0;
}

GpssDutyInfo duty_measure(const GpssSim *sim, const Entity *server)
{
    const Duty *duty = &server->duty;
    double held = duty->held_sum + (double)duty->held * sim->clock;
    double closed = duty->closed_sum + (server->available ? 0 : measure_idle(sim, server));
    double whole = measure_whole(sim, server), on_duty = whole - held - closed;
    /* What rounding leaves of a server that was never there. */
    if (on_duty < 1e-12 * whole)
        on_duty = 0;
    double busy = CLAMP(level_area(sim, &server->level) - held, 0, on_duty);
    return (GpssDutyInfo){duty->has_shifts, quotient(on_duty, sim->clock - sim->start_time),
                          quotient(busy, on_duty)};
}

Cell duty_read(GpssSim *sim, double number)
{
    int32_t index = (int32_t)CLAMP(number, 0, INT32_MAX);
    const Entity *storage = entity_find(sim, GPSS_ENTITY_STORAGE, index);
    const Entity *facility = entity_find(sim, GPSS_ENTITY_FACILITY, index);
    bool is_facility =
        !storage || (facility && facility->duty.has_shifts && !storage->duty.has_shifts);
    const Entity *server = is_facility ? facility : storage;
    if (!server)
        return cell_whole(0);
    /* A plot learns from this what the value depends on. */
    sna_read_at(sim, is_facility ? GPSS_SNA_FR : GPSS_SNA_SR, index);
    return cell_real(duty_measure(sim, server).utilisation);
}
