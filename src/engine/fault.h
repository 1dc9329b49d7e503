/* Error stops, limits, and the run's regular look at the outside world.
 *
 * Nothing jumps. A failure is recorded, the function returns a harmless value, and its caller
 * checks sim_failed() before changing anything. The first failure is the one that is told. */
#pragma once

#include "base/number.h"
#include "engine/bounds.h"
#include "engine/state.h"

typedef enum {
#define FAULT(id, ...) FAULT_##id,
#include "engine/faults.def"
#undef FAULT
} Fault;

/* The arguments are strings; AS_TEXT makes one of a number. */
void sim_fail(GpssSim *sim, Fault fault, ...) __attribute__((cold));
#define AS_TEXT(number) gpss_number_exact((double)(number)).text

static inline bool sim_failed(const GpssSim *sim)
{
    return RARELY(sim->failure.status != GPSS_SIM_PAUSED);
}

/* Completes the message with the clock, transaction and block (0 if there is none). */
void sim_tell_failure(GpssSim *sim, const Xact *xact, int32_t block);
void sim_forget_failure(GpssSim *sim);
/* The told failure, with its remedy. */
void sim_failure_to_error(const GpssSim *sim, GError **error);

/* Checks for cancellation, the timeout and memory. False on a failure. */
bool sim_look_outside(GpssSim *sim);
/* Looks outside, and asks for a pause. False on a failure. */
bool sim_refuel(GpssSim *sim);
void sim_fill_fuel(GpssSim *sim);

/* Accounts for work that enters no block, so that no loop keeps the run from answering. */
static inline bool sim_spend(GpssSim *sim, int32_t work)
{
    return (sim->fuel -= work) > 0 || sim_refuel(sim);
}

/* One turn of a PLUS loop, call or integration step. False on a failure. */
static inline bool sim_turn(GpssSim *sim)
{
    int64_t limit = sim->watching ? LIMIT_WATCH_TURNS : sim->options->max_blocks;
    if (RARELY(++sim->turns > limit && limit > 0)) {
        sim_fail(sim, FAULT_BLOCK_LIMIT, AS_TEXT(limit));
        return false;
    }
    return sim_spend(sim, 8);
}

/* Whether that much more memory may be taken. */
bool sim_afford(GpssSim *sim, size_t n_bytes);

void sim_journal(GpssSim *sim, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Records that a fault of GPSS World changes the run here, and tells the journal the first
 * time. True if the settings ask for GPSS World's result. */
bool sim_meet_world_fault(GpssSim *sim, GpssWorldFault fault);

/* Ends gpss_sim_run() at the next block boundary. */
static inline void sim_want_pause(GpssSim *sim)
{
    sim->pause_wanted = true;
    sim->pause_at = 0;
}
