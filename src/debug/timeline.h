/* A run that can be taken back to any earlier moment. One thread uses it at a time.
 *
 * The leading simulation is the one that has got furthest; it alone writes the journal, reports
 * and files. An earlier moment is a copy, replayed from a checkpoint, which gives way to the leader
 * on catching up. Every moment but the leader's lies right after a block entry. */
#pragma once

#include "debug/checkpoints.h"

typedef struct GpssTimeline GpssTimeline;

/* True pauses. */
typedef bool (*GpssMoveFunc)(GpssSim *sim, const GpssMove *move, gpointer data);

/* Takes `start` over, which has not run yet. Of `host`, which is copied and may be NULL, it uses
 * `journal`, `report`, `cancellable`, `writes_files` and `data`. */
GpssTimeline *gpss_timeline_new(GpssReplay *start, const GpssSimHost *host, size_t budget);
void gpss_timeline_free(GpssTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssTimeline, gpss_timeline_free)

/* The moment on show, to be looked at only. Moving or sending may replace it. */
GpssSim *gpss_timeline_get_sim(const GpssTimeline *timeline);
int64_t gpss_timeline_get_position(const GpssTimeline *timeline);
/* The leader's position. */
int64_t gpss_timeline_get_extent(const GpssTimeline *timeline);
/* PAUSED in the past; otherwise what the leader last returned. */
GpssSimStatus gpss_timeline_get_status(const GpssTimeline *timeline);
bool gpss_timeline_is_in_past(const GpssTimeline *timeline);
size_t gpss_timeline_get_checkpoint_size(const GpssTimeline *timeline);
/* The last one at or before that position, to be looked at only. */
const GpssSim *gpss_timeline_find_checkpoint(const GpssTimeline *timeline, int64_t position);
/* The position of the last CLEAR before the moment on show, or 0. Transactions are numbered afresh
 * from there. */
int64_t gpss_timeline_get_last_clear(const GpssTimeline *timeline);
/* The leader's run so far. */
GpssRecipe *gpss_timeline_dup_recipe(const GpssTimeline *timeline);

/* Goes forward as gpss_sim_run() does, perhaps not all the way. `moved` may be NULL, and the run
 * is then as fast as one that nobody watches. */
GpssSimStatus gpss_timeline_advance(GpssTimeline *timeline, int64_t until, GpssMoveFunc moved,
                                    gpointer data);
/* Goes to a position from 0 to the extent. If it is cancelled, it stays where it was. */
bool gpss_timeline_seek(GpssTimeline *timeline, int64_t position, GCancellable *cancellable);
/* Sends statements at the moment on show. In the past, that discards what came after. */
bool gpss_timeline_send(GpssTimeline *timeline, const char *text, GError **error);

/* Shows `visit` the moves of the stretch that ends at `end`: those after the last checkpoint
 * before it. Returns where the stretch began, or -1 if cancelled. The timeline does not move. */
int64_t gpss_timeline_review(const GpssTimeline *timeline, int64_t end, GpssMoveFunc visit,
                             gpointer data, GCancellable *cancellable);
