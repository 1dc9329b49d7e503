/* The stages by which a model becomes a Q-scheme: roles, elements, links, and merging. */
#pragma once

#include "figure/diagram/routes.h"
#include "figure/diagram/scheme.h"

/* What a block means to the queueing system. */
typedef struct {
    bool is_element;
    GpssElementKind kind;
    bool waiting; /* a request here is in a buffer */
    bool reached;
    bool is_left_out;    /* as part of a shift, a breakdown, or a carrier's search for work */
    int32_t job;         /* the block that begins the carrier's job of which it is part, or 0 */
    int32_t carriers;    /* of such a block: the GENERATE of those who do the job */
    int32_t rest;        /* of that GENERATE: the LINK where alone they are ever idle, or 0 */
    int32_t holder;      /* the nearest block whose channel a request here holds, or 0 */
    int distance;        /* from that block */
    const GpssWay *pass; /* of a valve: the way through */
    guint element;
} GpssSchemeRole;

/* A scheme's links while they are gathered, with each pair of elements once. */
typedef struct {
    GArray *list;
    GHashTable *places;
} GpssLinks;

GpssLinks gpss_links_new(void);
/* Takes the caption over. */
void gpss_links_add(GpssLinks *links, GpssLink link);
GArray *gpss_links_finish(GpssLinks *links);
GArray *gpss_elements_new(void);

typedef struct {
    const GpssModel *model;
    const GpssSchemeEdits *edits;
    GpssRoutes *routes;
    GpssSchemeRole *roles; /* by block number */
    GpssScheme *scheme;
    GHashTable *by_key;
    GHashTable *left_queues; /* names of those that other transactions depart from */
    GPtrArray *new_ways;     /* between transactions, which the model's own exits lack */
    GpssLinks links;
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
void gpss_scheme_cast_carriers(GpssSchemeReader *reader);
bool gpss_scheme_leads_to_service(GpssSchemeReader *reader, const GpssWay *way);
/* Numbers them by kind, as in "C2". */
void gpss_scheme_mark_elements(GpssScheme *scheme);
void gpss_scheme_shorten(GpssSchemeReader *reader);
/* Those that leave the block, once every element is known. */
void gpss_scheme_add_links(GpssSchemeReader *reader, const GpssStatement *block);

/* Adds a part, which may be NULL, to an element's detail. A long one ends in an ellipsis. */
void gpss_detail_append(char **text, const char *separator, const char *part);
