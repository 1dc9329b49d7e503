/* The measures that a model offers to a study. */
#pragma once

#include "study/entities.h"
#include "study/spread.h"
#include "study/study.h"

/* In place of a kind of entity: a share lost, or a throughput. */
#define GPSS_SUGGESTED_OUTCOME GPSS_N_ENTITY_KINDS

typedef struct {
    GpssEntityKind entity; /* NONE for the user's own measures */
    bool is_usual;         /* a fresh study has it */
    char *name, *expression;
    double weight; /* of too many, the heavier are taken */
} GpssSuggestedMeasure;

/* An array of GpssSuggestedMeasure, which begins with the GpssUserMeasure of `own`. */
GArray *gpss_suggest_measures(GpssModel *model, GpssFiles *files, const GArray *own);
/* The percentile, or the share up to a limit, of one of the GpssStudyEntity in `entities`. The
 * caller clears it. */
GpssSuggestedMeasure gpss_suggest_spread(const GArray *entities, guint index, GpssSpread spread,
                                         double argument);
void gpss_suggested_measure_clear(gpointer data);
/* If there is no room for all, the user's own, the tables, losses and throughput come first,
 * and then the rest by weight. */
void gpss_study_add_usual_measures(GpssStudy *study, const GArray *suggested);
