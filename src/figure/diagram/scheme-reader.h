/* The stages by which a model becomes a Q-scheme: roles, then elements, then links. */
#pragma once

#include "figure/diagram/routes.h"
#include "figure/diagram/scheme.h"

/* What a block means to the queueing system. */
typedef struct {
    bool is_element;
    GpssElementKind kind;
    bool waiting; /* a request here is in a buffer */
    bool reached;
    int32_t holder;      /* the nearest block whose channel a request here holds, or 0 */
    int distance;        /* from that block */
    const GpssWay *pass; /* of a valve: the way through */
    guint element;
} GpssSchemeRole;

typedef struct {
    const GpssModel *model;
    const GpssSchemeEdits *edits;
    GpssRoutes *routes;
    GpssSchemeRole *roles; /* by block number */
    GpssScheme *scheme;
    GHashTable *by_key;
    /* Of the search in progress. */
    const GpssStatement *start;
    bool found;
    int n_visited;
} GpssSchemeReader;

void gpss_scheme_for_each_block(GpssSchemeReader *reader,
                                void (*visit)(GpssSchemeReader *, const GpssStatement *));

/* The key of a block that names an entity, or NULL. */
char *gpss_scheme_dup_entity_key(const GpssSchemeReader *reader, const GpssStatement *block);
bool gpss_block_can_turn_away(const GpssStatement *block);

/* Fills in the roles, all but their `element`. */
void gpss_scheme_cast_roles(GpssSchemeReader *reader);
/* Those that leave the block, once every element is known. */
void gpss_scheme_add_links(GpssSchemeReader *reader, const GpssStatement *block);
