/* What the model's text offers to a study, so that the form starts filled in. */
#pragma once

#include "app/document/document.h"
#include "study/suggestions.h"

/* An array of GpssSuggestedMeasure. */
GArray *wb_suggest_measures(WbDocument *document);
/* Twenty runs with the usual measures. */
GpssStudy *wb_suggest_study(WbDocument *document, const char *name);
/* The study that the command file at `path` makes or, with NULL, the model's own commands. */
GpssStudy *wb_suggest_replications(WbDocument *document, const char *path, GError **error);

/* The EQU and STORAGE commands, one for each name. It borrows them from the model. */
GPtrArray *wb_list_constants(const GpssModel *model);
/* A few values around the one that the text gives to that name. */
char *wb_suggest_values(const GpssModel *model, const char *name);

/* Fills in those parameters of the study's queueing system that are empty. */
void wb_suggest_parameters(const GpssModel *model, GpssStudy *study);
