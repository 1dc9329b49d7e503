/* "Why is it waiting?", answered in words. */
#pragma once

#include "debug/inspect/recall.h"
#include "debug/inspect/xact-location.h"

typedef struct {
    GpssSim *sim;
    const GpssSnapshot *snapshot; /* of it, with chains */
    const GArray *holdings;       /* from gpss_recall_holdings() */
} GpssScene;

typedef struct {
    GString *text;   /* the whole answer */
    char *cause;     /* the one sentence of it that matters most; NULL unless it waits */
    GArray *awaited; /* int64_t: the transactions that it waits for, as far as is known */
} GpssWhy;

GpssWhy *gpss_why_new(const GpssScene *scene, int64_t xact);
void gpss_why_free(GpssWhy *why);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssWhy, gpss_why_free)
