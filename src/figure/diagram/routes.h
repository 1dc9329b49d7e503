/* Where requests can go in a model, for reading a queueing system out of its blocks. */
#pragma once

#include "figure/diagram/ways.h"

typedef struct {
    const GpssModel *model;
    GpssWays *ways;
    /* By block number: the GpssWays by which a request leaves. Those that UNLINK sends leave from
     * the LINK where they waited. */
    GPtrArray **exits;
    char **subjects; /* by block number: operand A, in upper case */
    guint *seen, visit;
} GpssRoutes;

GpssRoutes *gpss_routes_new(const GpssModel *model);
void gpss_routes_free(GpssRoutes *routes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRoutes, gpss_routes_free)

/* Whether a search goes on beyond the block that it has reached. */
typedef bool (*GpssPassFunc)(const GpssStatement *block, gpointer data);

/* Visits the blocks that can follow `start`, nearest first and each once. */
void gpss_routes_search(GpssRoutes *routes, int32_t start, GpssPassFunc pass, gpointer data);

/* Whether `block` gives back what `taker`, a SEIZE, PREEMPT, ENTER or QUEUE, took. */
bool gpss_routes_gives_back(const GpssRoutes *routes, const GpssStatement *taker,
                            const GpssStatement *block);

/* The relation that holds for the requests that leave a TEST by that way. */
GpssKeyword gpss_routes_relation(const GpssRoutes *routes, const GpssStatement *test,
                                 const GpssWay *way);
/* What sends a request that way, such as "Q$Line < 5"; or NULL. */
char *gpss_routes_dup_condition(const GpssRoutes *routes, const GpssStatement *block,
                                const GpssWay *way);
/* The time of a GENERATE or an ADVANCE, such as "10 ± 3". */
char *gpss_routes_dup_distribution(const GpssRoutes *routes, const GpssStatement *block);
