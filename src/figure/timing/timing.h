/* The timing diagram of a chronicle: a time axis for each source, queue, server and exit, with the
 * transactions as numbered ticks and bars. */
#pragma once

#include "debug/first-events.h"
#include "figure/chart/scale.h"
#include "figure/figure.h"

typedef struct {
    const GpssLane *lane;
    double top, bottom; /* its axis lies at the bottom */
} GpssTimingBand;

typedef struct {
    const GpssStay *stay;
    double left, right, top, bottom;
    bool label_inside; /* or else to its right */
    double from;       /* the y of the transaction's previous stay, or NAN */
} GpssTimingMark;

typedef struct {
    double width, height;
    GpssScale scale;
    GArray *bands; /* GpssTimingBand, from the top */
    GArray *marks; /* GpssTimingMark */
} GpssTiming;

/* Borrows the chronicle. It is `width` wide, or wider if its events need the room. */
GpssTiming *gpss_timing_new(const GpssFirstEvents *chronicle, double width);
void gpss_timing_free(GpssTiming *timing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssTiming, gpss_timing_free)

/* Borrows `timing`. */
GpssFigure gpss_timing_figure(const GpssTiming *timing);
