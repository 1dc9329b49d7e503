/* A document's current run, as the main thread sees it. The simulation itself is on a worker
 * thread. What the getters give is borrowed until the next signal; take a reference to keep it.
 *
 * Signals:
 *   started                a new run began, and all that belonged to the last one is gone
 *   updated                there is a new snapshot, with its readings: up to 30 times a second
 *   reported (GpssSnapshot *, as a pointer)   the model wrote a standard report
 *   ended                  the run came to rest: finished, stopped or failed. It follows the last
 *                          "updated", and comes again if typed statements take the run further,
 *                          but not when the user only looks through its past.
 *   moved (GpssMove *, as a pointer)   one move, before its "updated"; only in steps and at speeds
 *                          up to WB_RUN_ANIMATED_SPEED
 *   breakpoints-changed
 * Properties, to be watched with notify: "state" (int), "stale", "speed", "current-line".
 */
#pragma once

#include "app/document/breakpoint-marks.h"
#include "app/document/document.h"
#include "replay/recipe.h"
#include "replay/watch-value.h"

#define WB_TYPE_RUN (wb_run_get_type())
G_DECLARE_FINAL_TYPE(WbRun, wb_run, WB, RUN, GObject)

typedef enum {
    WB_RUN_IDLE, /* nothing has run yet */
    WB_RUN_RUNNING,
    WB_RUN_PAUSED, /* also halted by the model, or taken back to an earlier moment */
    WB_RUN_FINISHED,
    WB_RUN_STOPPED, /* by the user */
    WB_RUN_FAILED,  /* an error stop or a limit: see wb_run_get_stop() */
} WbRunState;

typedef enum {
    /* A rerun that the user did not ask for: flat out, past all breakpoints, writing no file, and
     * opening no panel. */
    WB_RUN_LIVE = 1 << 0,
    /* Waits before the first block. */
    WB_RUN_HELD = 1 << 1,
} WbRunFlags;

/* `document` must outlive it, or dispose of it first. */
WbRun *wb_run_new(WbDocument *document);

/* Begins a new run, abandoning the last at once. `model` must have no errors; NULL stands for the
 * document's text as it is now. `options` may be NULL. A model that does not start itself gets
 * wb_run_get_start_count() unless the options give a count. Fails, leaving the last run alone, if
 * there is no count, the text has errors, or the options do not suit the model. */
bool wb_run_start(WbRun *self, GpssModel *model, const GpssRunOptions *options, WbRunFlags flags,
                  GError **error);
/* The same, for a run that was kept: its statements are sent again. */
bool wb_run_start_recipe(WbRun *self, GpssRecipe *recipe, WbRunFlags flags, GError **error);
/* The same, for a run that the text alone does not give, such as a point of a study. `title` tells
 * the user which it is. */
bool wb_run_start_titled(WbRun *self, GpssRecipe *recipe, const char *title, WbRunFlags flags,
                         GError **error);
/* Begins the titled run on show again. */
void wb_run_repeat_titled(WbRun *self, WbRunFlags flags);
void wb_run_pause(WbRun *self);
void wb_run_resume(WbRun *self);
void wb_run_stop(WbRun *self);
/* Any statements, as typed at the command line. The answer goes to the journal. */
void wb_run_send(WbRun *self, const char *text);

/* The count that the user last gave for a model without START, or 0. */
int64_t wb_run_get_start_count(WbRun *self);
void wb_run_set_start_count(WbRun *self, int64_t count);

WbRunState wb_run_get_state(WbRun *self);
bool wb_run_is_live(WbRun *self);
/* NULL for an ordinary run. */
const char *wb_run_get_title(WbRun *self);
/* Whether the text, the settings or any file that it read have changed since the run began. */
bool wb_run_is_stale(WbRun *self);

/* NULL while idle. */
GpssModel *wb_run_get_model(WbRun *self);
/* The run as far as it has ever got, even while the user looks at its past. NULL while idle. */
GpssRecipe *wb_run_get_recipe(WbRun *self);
/* The moment on show: LIGHT while running, CHAINS while paused, and REPORT at the end; a crowded
 * run gives a LIGHT one first. NULL until the first "updated" of a run. */
GpssSnapshot *wb_run_get_snapshot(WbRun *self);
/* The GpssSnapshot of each report that the model wrote, oldest first; only the latest 200. */
GPtrArray *wb_run_get_reports(WbRun *self);
/* Why the run failed; NULL in any state but FAILED. */
const GpssStop *wb_run_get_stop(WbRun *self);
/* The positions of the moment on show, and of the furthest that the run has got. */
int64_t wb_run_get_position(WbRun *self);
int64_t wb_run_get_extent(WbRun *self);

/* The expressions that `owner` wants evaluated with each snapshot, of this run and of later ones;
 * NULL for none. A run that is not running answers with one more "updated". */
void wb_run_set_expressions(WbRun *self, const char *owner, const char *const *expressions);
/* Its value at wb_run_get_snapshot(), or NULL if that is not known yet. */
const GpssWatchValue *wb_run_get_reading(WbRun *self, const char *expression);

#define WB_RUN_ANIMATED_SPEED 50.0

/* Blocks a second; 0 is flat out. */
double wb_run_get_speed(WbRun *self);
void wb_run_set_speed(WbRun *self, double speed);

/* The line, in the text as it is now, of the block that was entered last, while the run is paused
 * or slow; of the fault, after an error stop; otherwise none. */
WbLine wb_run_get_current_line(WbRun *self);

/* A breakpoint on a line pauses the run when a transaction has entered the block there. It is kept
 * by the document of its file, which is opened if need be. On a line that has no block, it acts on
 * the next line that has one. */
void wb_run_toggle_breakpoint(WbRun *self, WbLine line);
bool wb_run_has_breakpoint(WbRun *self, WbLine line);
/* NULL if there is no breakpoint or no condition. The window action "edit-breakpoint", which takes
 * a WB_LINE_VARIANT, asks the user for one. */
const char *wb_run_get_breakpoint_condition(WbRun *self, WbLine line);

/* Removes the breakpoints in the document's own text, from every model that includes it. */
void wb_run_drop_own_breakpoints(WbRun *self);

GtkTextBuffer *wb_run_get_journal(WbRun *self);
