/* The first events of a run: their chains, and who was where. An event is all that happens at one
 * value of the clock. */
#pragma once

#include "base/sheet.h"
#include "replay/recipe.h"

enum {
    GPSS_FIRST_EVENTS_MAX_COUNT = 500,
    GPSS_FIRST_EVENTS_MAX_BLOCKS = 20000,
};

/* In the order that a timing diagram stacks them. */
typedef enum {
    GPSS_LANE_ARRIVALS,
    GPSS_LANE_QUEUE,
    GPSS_LANE_FACILITY,
    GPSS_LANE_STORAGE,
    GPSS_LANE_DEPARTURES,
} GpssLaneKind;

typedef struct {
    GpssLaneKind kind;
    int32_t number; /* of the entity, or of the GENERATE or TERMINATE block */
    int32_t block;  /* the first of the model's blocks that used it */
    char *name;
} GpssLane;

/* A transaction's stay in a lane. Arrivals and departures take no time. */
typedef struct {
    guint lane;
    int64_t xact;
    double start, end;
    bool unfinished; /* it goes on past the last of these events */
} GpssStay;

typedef struct {
    GpssSheet *events; /* a row for each: the chains as it begins, and the moves that follow */
    GArray *lanes;     /* GpssLane, by first use */
    GArray *stays;     /* GpssStay, by start */
    double end;        /* the clock of the last event */
} GpssFirstEvents;

/* Replays that many events, or as many as there are before the run ends, is cleared, or has made
 * GPSS_CHRONICLE_MAX_BLOCKS moves. It writes no file. */
GpssFirstEvents *gpss_first_events_record(GpssRecipe *recipe, int n_events,
                                          GCancellable *cancellable, GError **error);
void gpss_first_events_free(GpssFirstEvents *first_events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssFirstEvents, gpss_first_events_free)
