/* One moment of a run on its Q-scheme: who waits, who is served, and who is on the way. */
#pragma once

#include "figure/animation/stays.h"
#include "figure/style.h"

typedef struct {
    int64_t customers, off_duty;
    bool is_out_of_service;
} GpssElementState;

typedef struct {
    const GpssElementStay *stay;
    double part; /* of its way there */
} GpssTraveller;

typedef struct {
    GpssElementState *states; /* by element number */
    GArray *travellers;
} GpssScene;

/* Moves take no model time, so each is drawn out over `travel` after it is made; until then its
 * customer is not counted where it goes. The scene borrows the stays. */
GpssScene *gpss_scene_new(const GpssScheme *scheme, const GpssStays *stays, double time,
                          double travel);
void gpss_scene_free(GpssScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssScene, gpss_scene_free)

/* Over the scheme's drawing, which must have room for results. */
void gpss_scene_paint(const GpssScene *scene, const GpssScheme *scheme, const GpssDrawing *drawing,
                      cairo_t *cr, GpssStyle style);
/* The same in words, such as "B1 Line: 3; C1 Barber: 1". */
char *gpss_scene_describe(const GpssScene *scene, const GpssScheme *scheme);
