/* The command queue, and the commands that control a run. */
#pragma once

#include "engine/state.h"

/* Statements from outside the model's text. NULL if they do not translate. */
Unit *commands_translate(GpssSim *sim, const char *text, GError **error);
bool commands_queue_text(GpssSim *sim, const char *text, GError **error);
/* Typed statements, as gpss_sim_send() describes. */
void commands_send(GpssSim *sim, Unit *unit);
/* The model's own commands: any SHOW first, as it is immediate. */
void commands_queue_model(GpssSim *sim, Unit *unit);
/* PLUS's DoCommand: the experiment waits until these have run. */
void commands_do(GpssSim *sim, Cell text, const GpssSpan *site);

/* Carries out the next command, or goes on with the experiment. False if nothing is left. */
bool commands_run_next(GpssSim *sim);
void commands_execute(GpssSim *sim, const Statement *command);
void commands_resume_experiment(GpssSim *sim);
/* The motion has reached its count. */
void commands_end_motion(GpssSim *sim);
/* Ends the motion and the experiment, and empties the queue. */
void commands_halt(GpssSim *sim);
/* Halts, and also drops the options' commands that are yet to come. */
void commands_discard_all(GpssSim *sim);

void commands_clear(GQueue *queue);
void commands_truncate(GQueue *queue, guint length);
/* Turns a bytewise copy into an independent one. */
void commands_detach(GQueue *queue);

/* The commands that define things. */
void definition_execute(GpssSim *sim, const Statement *command);

void statistics_reset(GpssSim *sim);
void warm_up_end(GpssSim *sim);
void model_clear(GpssSim *sim, bool clears_values);
