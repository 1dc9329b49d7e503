/* An expression evaluated from outside a run. It never changes the run: it draws from no stream,
 * and creates no entity or name number. An entity that does not exist yet reads as zero. */
#pragma once

#include "engine/sim.h"

typedef struct GpssWatch GpssWatch;

/* Serves `sim`, its copies, and any other simulation of the same model; one thread at a time. */
GpssWatch *gpss_watch_new(const GpssSim *sim, const char *expression, GError **error);
/* A watch on a block's operand, where a bare name stands for the number of its entity. */
GpssWatch *gpss_watch_new_operand(const GpssSim *sim, const char *operand, GError **error);
void gpss_watch_free(GpssWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssWatch, gpss_watch_free)

/* From its next evaluation on, the host's `changed` is given that bit whenever what the watch has
 * read in that simulation changes. It then serves no other. Several watches may share a bit. */
void gpss_watch_follow(GpssWatch *watch, GpssChanges bit);

/* Evaluates it for the transaction with that number or, if 0, for the one that moved last. A
 * string's text lasts until the simulation runs on. Fails with GPSS_ERROR_STOP, saying why. */
bool gpss_watch_evaluate(GpssWatch *watch, GpssSim *sim, int64_t xact, GpssValue *value,
                         GError **error);
/* The same, for the one that moved last, and faster in a watch that follows. NAN if there is no
 * value. */
double gpss_watch_read(GpssWatch *watch, GpssSim *sim, GError **error);
