/* What an expression gave at one moment of a run. */
#pragma once

#include "engine/watch.h"

typedef struct {
    double number; /* NAN if it failed */
    char *text;    /* the value as people read it, or NULL if it failed */
    char *error;   /* why it failed, or NULL */
} GpssWatchValue;

/* For that transaction or, if 0, for the one that moved last. The run is left as it was. */
GpssWatchValue *gpss_watch_value_take(GpssSim *sim, const char *expression, int64_t xact);
void gpss_watch_value_free(GpssWatchValue *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssWatchValue, gpss_watch_value_free)

/* A string in quotes; a number with at most six decimals. */
char *gpss_value_to_prose(const GpssValue *value);
