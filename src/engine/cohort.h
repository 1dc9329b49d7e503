/* Thousands may wait at an overloaded TEST, GATE or TRANSFER, and each change wakes them all.
 *
 * A cohort is a run of waiters who stand together, in one order, on the same retry chains. They
 * have one priority, and conditions that do not depend on who asks. When they are woken, only the
 * first is put on the CEC, and stands for the rest. Once each of their blocks has refused one of
 * them, the rest are passed over together.
 *
 * In a cohort of the other sort, each waits at a TEST of one matrix element, which its parameters
 * pick. Those are passed over whose element is as it was when they were refused.
 *
 * A cohort changes no result. Anything unusual disbands it, which puts its woken members on the CEC
 * where they belong. It outlasts a pause, but not a command, and a snapshot disbands it if it is
 * awake. */
#pragma once

#include "engine/state.h"

/* A shorter retry chain is woken one by one. */
enum {
    COHORT_SHORTEST_CHAIN = 8
};

/* Forms the entity's cohort or adds to it, as it is about to wake its retry chain. */
void cohort_gather(GpssSim *sim, Entity *entity);
/* Wakes the entity's cohort. Returns the membership of the last of them on its retry chain. */
Id cohort_wake(GpssSim *sim, const Entity *entity);

/* What befalls a member: its block is about to try it, has refused it, or it leaves its chains. */
void cohort_begin_try(GpssSim *sim, const Xact *member);
void cohort_refuse(GpssSim *sim, const Xact *member);
void cohort_leave(GpssSim *sim, Xact *member);

/* Disbands the transaction's cohort, if it is in one. */
void cohort_disband_of(GpssSim *sim, const Xact *xact);
void cohorts_disband(GpssSim *sim);
void cohorts_disband_awake(GpssSim *sim);
/* Disbands them in a bytewise copy of the run, whose entities are its own already. */
void cohorts_detach(GpssSim *sim);

static inline bool xact_is_in_cohort(const Xact *xact)
{
    return RARELY(xact->flags & XACT_IN_COHORT);
}
