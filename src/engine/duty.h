/* The time on duty of facilities and storages. A unit is off duty while the transaction of a shift
 * (lang/shifts.h) holds it, or while it is unavailable and serves nobody. None of this changes a
 * run, and none of it is on the fast path. */
#pragma once

#include "engine/snapshot.h"
#include "engine/state.h"

/* Before the action of a block that may take a server. */
static inline void duty_note_taker(Xact *xact, const Statement *block)
{
    if (RARELY(block->is_shift))
        xact->flags |= XACT_OF_SHIFT;
}

/* A shift has taken that many units or, if it is negative, given them back. */
void duty_hold(const GpssSim *sim, Entity *server, int64_t units);

/* After a facility may have changed hands. */
static inline void duty_follow_owner(const GpssSim *sim, Entity *facility, const Xact *owner)
{
    bool is_held = owner && owner->flags & XACT_OF_SHIFT;
    if (RARELY(is_held != facility->duty.held))
        duty_hold(sim, facility, is_held ? 1 : -1);
}

/* The availability must differ from what it was. */
void duty_set_available(const GpssSim *sim, Entity *server, bool available);
void duty_reset(const GpssSim *sim, Entity *server);

GpssDutyInfo duty_measure(const GpssSim *sim, const Entity *server);
/* The utilisation on duty of the storage, or else the facility, with that number. */
Cell duty_read(GpssSim *sim, double number);
