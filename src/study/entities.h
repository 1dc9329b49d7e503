/* The entities of a model that a study could measure. */
#pragma once

#include "engine/sim.h"
#include "lang/names.h"

typedef struct {
    GpssEntityKind kind;
    char *name;       /* as the text spells it, or a number */
    bool is_computed; /* no block names it outright: it is reached as in SEIZE P$Lane */
} GpssStudyEntity;

static inline bool gpss_study_entity_has_values(const GpssStudyEntity *entity)
{
    return entity->kind == GPSS_ENTITY_QUEUE || entity->kind == GPSS_ENTITY_TABLE;
}

/* An array of GpssStudyEntity: facilities, storages, queues, tables, savevalues, variables and
 * labelled blocks, up to 200 of each. If the model computes some of them, a short trial run finds
 * those, and they come last. `files` may be NULL. */
GArray *gpss_study_list_entities(GpssModel *model, GpssFiles *files);

/* The state after that short trial run; NULL if it cannot start. */
GpssSnapshot *gpss_study_glimpse(GpssModel *model, GpssFiles *files);

/* Whether `expr` is an SNA of one entity, such as QT$Line, that nothing in the model defines or
 * could reach. */
bool gpss_study_lacks_entity(const GpssModel *model, const GpssNames *names, const GpssExpr *expr);

/* Whether some block names outright each entity that any part of `expr` reads. A variable does not
 * count, since it may read others. */
bool gpss_study_knows_entities(const GpssModel *model, const GpssNames *names,
                               const GpssExpr *expr);
