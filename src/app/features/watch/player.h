/* Plays a run back in model time. It replays the run on other threads for whatever it needs, and
 * never touches the run itself.
 *
 * Signals: "loaded", when the scheme or the chart is another; "changed", when the moment is. */
#pragma once

#include "figure/animation/scene.h"
#include "figure/chart/chart.h"
#include "project/project.h"

#include <glib-object.h>

#define WB_TYPE_PLAYER (wb_player_get_type())
G_DECLARE_FINAL_TYPE(WbPlayer, wb_player, WB, PLAYER, GObject)

/* What is played. Immutable, and shared with the replays. */
typedef struct {
    GpssRecipe *recipe;
    GpssScheme *scheme;
    GpssChart *chart; /* or NULL */
    char *chart_key;  /* for a document */
    double end;
    double usual_pace; /* in model time a second */
} WbPlayback;

/* Keeps the moment, if the new run has it. `snapshot` tells which queues are worth a plot. */
void wb_player_load(WbPlayer *self, GpssRecipe *recipe, GpssSnapshot *snapshot,
                    const GpssProject *project);
void wb_player_unload(WbPlayer *self);
/* NULL until one is loaded. */
const WbPlayback *wb_player_get_playback(WbPlayer *self);
/* Why none could be, or NULL. */
const char *wb_player_get_problem(WbPlayer *self);

double wb_player_get_time(WbPlayer *self);
/* NULL while that moment is being replayed. */
GpssScene *wb_player_dup_scene(WbPlayer *self);
/* Of the run at the last move by now; or -1 while that is not known. */
int64_t wb_player_get_position(WbPlayer *self);

/* Moves the time on by that many seconds at that pace. False at the end of the run. */
bool wb_player_advance(WbPlayer *self, double seconds, double pace);
void wb_player_seek(WbPlayer *self, double time);
/* To the next or the previous instant at which anybody moves. */
void wb_player_step(WbPlayer *self, bool forward);
