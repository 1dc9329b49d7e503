/* A simulation: all the state of one run. One thread uses it at a time.
 *
 * Its position is the number of block entries that active transactions have made, and never goes
 * back. The model, its files, the options, and the statements sent at each position decide the
 * whole run, however it is cut into calls of gpss_sim_run(). */
#pragma once

#include "engine/options.h"
#include "engine/snapshot.h"

#include <gio/gio.h>

typedef struct GpssSim GpssSim;

typedef enum {
    GPSS_SIM_PAUSED,     /* there is more to do; run it again */
    GPSS_SIM_FINISHED,   /* the command queue is empty */
    GPSS_SIM_HALTED,     /* likewise, but by HALT, STEP or STOP: CONTINUE takes the run on */
    GPSS_SIM_ERROR_STOP, /* see gpss_sim_get_stop() */
    GPSS_SIM_LIMIT,      /* max_blocks or timeout; see gpss_sim_get_stop() */
    GPSS_SIM_CANCELLED,  /* perhaps in mid-block: fit to be looked at, not to go on */
} GpssSimStatus;

/* Why a run stopped short. */
typedef struct {
    GpssDiagnostic diagnostic; /* its message names the clock, transaction, block and procedure */
    double clock;
    int64_t xact;  /* or 0 */
    int32_t block; /* or 0 */
} GpssStop;

typedef struct {
    int64_t position; /* after the move; a hand-over shares that of the block that caused it */
    double clock;
    int64_t xact;
    int32_t from, to; /* `from` is 0 for a newborn */
    bool handed_over; /* it entered SEIZE, PREEMPT or ENTER by another transaction's action */
} GpssMove;

/* A bit for each watch that follows the run; see gpss_watch_follow(). */
typedef uint32_t GpssChanges;
#define GPSS_CHANGES_ALL UINT32_MAX

/* How a simulation talks to whoever runs it. Any member may be NULL or false. A callback may
 * take snapshots and evaluate watches, but not run the simulation, copy it or send to it. `journal`
 * and `observed` may come in mid-block, when the event chains are not complete. */
typedef struct {
    void (*journal)(const char *line, gpointer data);
    /* A standard report is due. Take a reference to keep the snapshot. */
    void (*report)(GpssSnapshot *snapshot, gpointer data);
    /* After each block's action. True pauses the run once the move is complete. */
    bool (*moved)(GpssSim *sim, const GpssMove *move, gpointer data);
    /* When the active transaction is about to try a block, and may yet be refused. True pauses
     * the run there, and the same attempt is not announced again. */
    bool (*attempt)(GpssSim *sim, int64_t xact, int32_t block, gpointer data);
    /* After a block or a step of the clock, if any of those watches may have another value; and
     * with none, before CLEAR sets the clock back. It may only read the clock and the terminations,
     * and evaluate watches. True pauses the run within some thousands of blocks. */
    bool (*changed)(GpssSim *sim, GpssChanges changes, double clock, gpointer data);
    /* A value entered in a TABLE, or a wait in a QUEUE (with or without a QTABLE). */
    void (*observed)(GpssEntityKind kind, int32_t number, double value, double weight,
                     gpointer data);
    /* After RESET or CLEAR, also the RESET that START does at clock 0. */
    void (*reset)(GpssSim *sim, bool cleared, gpointer data);
    /* Every loop that a model can make polls it. */
    GCancellable *cancellable;
    /* If false, what CLOSE writes stays in memory, and is seen by this simulation alone. */
    bool writes_files;
    gpointer data;
} GpssSimHost;

/* The model must have no errors. `options` and `files` may be NULL. Fails on an override that
 * names no EQU or STORAGE, and on a command that does not translate. Nothing runs yet. */
GpssSim *gpss_sim_new(GpssModel *model, const GpssRunOptions *options, GpssFiles *files,
                      GError **error);
/* An independent twin with no host, which may go to another thread. Several threads may copy one
 * simulation at once while nothing runs it. */
GpssSim *gpss_sim_copy(const GpssSim *sim);
void gpss_sim_free(GpssSim *sim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSim, gpss_sim_free)

/* The host is copied; its cancellable is borrowed. NULL removes it. */
void gpss_sim_set_host(GpssSim *sim, const GpssSimHost *host);

/* Carries out commands until the position reaches `until`, and stops right after that block. It
 * also returns PAUSED, sooner, after a few milliseconds of work that enters no block. */
GpssSimStatus gpss_sim_run(GpssSim *sim, int64_t until);
/* Runs until the status is not PAUSED. */
GpssSimStatus gpss_sim_finish(GpssSim *sim);

/* Any statements, as typed at the command line. HALT acts at once, and so do SHOW and blocks up to
 * the first other command; from there on, all wait in the queue, in order, for gpss_sim_run().
 * Fails if the text does not translate, or on an error stop. */
bool gpss_sim_send(GpssSim *sim, const char *text, GError **error);

GpssModel *gpss_sim_get_model(const GpssSim *sim);
int64_t gpss_sim_get_position(const GpssSim *sim);
double gpss_sim_get_clock(const GpssSim *sim);
/* All that has been taken from the termination count, over every START. */
int64_t gpss_sim_count_terminations(const GpssSim *sim);
/* The latest error stop or limit, or NULL. It lasts until the next run or send. */
const GpssStop *gpss_sim_get_stop(const GpssSim *sim);
/* The faults of GPSS World that the run has met, as in a snapshot. */
GpssWorldFaults gpss_sim_get_world_faults(const GpssSim *sim);
/* Whether the table with that number is a QTABLE, whose values are the waits in a queue. */
bool gpss_sim_is_qtable(const GpssSim *sim, int32_t number);
/* Whether a snapshot would give that label to the entity, or to a QTABLE of it. */
bool gpss_sim_has_label(const GpssSim *sim, GpssEntityKind kind, int32_t number, const char *label);
/* About how many bytes a copy takes. */
size_t gpss_sim_get_size(const GpssSim *sim);

typedef struct {
    int32_t stream;
    int64_t states; /* of the generator's 2^31 - 2, used since the run began */
    int32_t seed;   /* the last that it was given */
} GpssStreamUse;

/* GpssStreamUse for each random stream drawn from so far. */
GArray *gpss_sim_list_stream_use(const GpssSim *sim);

GpssSnapshot *gpss_sim_snapshot(const GpssSim *sim, GpssSnapshotDetail detail);
