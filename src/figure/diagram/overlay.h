/* What a run adds to a drawing of the same blocks: traffic, statistics and the bottleneck. */
#pragma once

#include "engine/snapshot.h"
#include "figure/diagram/drawing.h"

typedef struct GpssOverlay GpssOverlay;

GpssOverlay *gpss_overlay_new(GpssDrawing *drawing, GpssSnapshot *snapshot);
void gpss_overlay_free(GpssOverlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssOverlay, gpss_overlay_free)

/* The transactions along that arrow, as a share of those along the busiest; negative where the run
 * does not tell. */
double gpss_overlay_get_traffic(const GpssOverlay *overlay, guint arrow);

typedef struct {
    GpssBlockInfo counts;
    char lines[2][160]; /* either may be empty */
    double utilisation; /* negative unless it is a facility, a storage or a job of carriers */
    bool bottleneck;    /* as the findings have it */
} GpssNodeResults;

GpssNodeResults gpss_overlay_describe(const GpssOverlay *overlay, const GpssNode *node);

/* Where a transaction is when it has gone that `part` of its way between two blocks. `from` is 0
 * for a newborn. False if the drawing lacks the block `to`. */
bool gpss_drawing_locate_move(const GpssDrawing *drawing, int32_t from, int32_t to, double part,
                              GpssXY *point);
