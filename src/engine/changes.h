/* Telling the host when a watch that follows the run may have another value.
 *
 * While such a watch is evaluated, it leaves its bit among the readers of all that it reads.
 * Whatever changes adds its readers to the run's changes, which are told between two blocks. A rare
 * change, such as a command or a new entity, counts for every watch. */
#pragma once

#include "engine/fault.h"

static inline void note_reader(const GpssSim *sim, GpssChanges *readers)
{
    if (RARELY(sim->reader))
        *readers |= sim->reader;
}

static inline void note_change(GpssSim *sim, GpssChanges readers)
{
    sim->changes |= readers;
}

/* The run must have a host that wants to know. */
static inline void changes_tell(GpssSim *sim)
{
    GpssChanges changes = sim->changes;
    sim->changes = 0;
    if (changes && sim->host.changed(sim, changes, sim->clock, sim->host.data))
        sim_want_pause(sim);
}

/* After a block's action that was tried at that position. A refusal makes another transaction the
 * active one, but not the one that moved last. */
static inline void changes_tell_after_action(GpssSim *sim, int64_t position)
{
    if (USUALLY(!sim->host.changed) || sim_failed(sim))
        return;
    GpssChanges of_subject = sim->position != position ? sim->subject_readers : 0;
    sim->changes = (sim->changes & ~sim->subject_readers) | of_subject;
    changes_tell(sim);
}
