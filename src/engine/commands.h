/* The command queue, and the commands that control a run. */
#pragma once

#include "engine/state.h"

/* Queues a unit's statements, defines its procedures, and keeps it if any of it may run later.
 * The immediate statements are blocks, SHOW and HALT. `site` is where failures are told. */
void commands_receive(GpssSim *sim, Unit *unit, GQueue *queue, const GpssSpan *site,
                      bool skips_immediate);
/* The model's own commands: any SHOW first, as it is immediate. */
void commands_queue_model(GpssSim *sim, Unit *unit);
/* PLUS's DoCommand: the experiment waits until these have run. */
void commands_do(GpssSim *sim, Cell text, const GpssSpan *site);

/* Carries out the next command, or goes on with the experiment. False if nothing is left. */
bool commands_run_next(GpssSim *sim);
void commands_execute(GpssSim *sim, const Statement *command);
/* The motion has reached its count. */
void commands_end_motion(GpssSim *sim);
/* Ends the motion and the experiment, and empties the queue. */
void commands_halt(GpssSim *sim);

void commands_clear(GQueue *queue);
void commands_truncate(GQueue *queue, guint length);
/* Turns a bytewise copy into an independent one. */
void commands_detach(GQueue *queue);

/* The commands that define things. */
void definition_execute(GpssSim *sim, const Statement *command);

void statistics_reset(GpssSim *sim);
void model_clear(GpssSim *sim, bool clears_values);
