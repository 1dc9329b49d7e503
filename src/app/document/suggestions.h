/* What the model's text offers to a study, so that the form starts filled in. */
#pragma once

#include "app/document/document.h"
#include "study/study.h"

typedef struct {
    GpssEntityKind entity; /* NONE for the user's own measures */
    bool is_usual;         /* a fresh study has it */
    char *name, *expression;
} WbSuggestedMeasure;

/* An array of WbSuggestedMeasure. */
GArray *wb_suggest_measures(WbDocument *document);
/* Twenty runs with the usual measures. */
GpssStudy *wb_suggest_study(WbDocument *document, const char *name);

/* The EQU and STORAGE commands, one for each name. It borrows them from the model. */
GPtrArray *wb_list_constants(const GpssModel *model);
/* A few values around the one that the text gives to that name. */
char *wb_suggest_values(const GpssModel *model, const char *name);

/* Fills in those parameters of the study's queueing system that are empty. */
void wb_suggest_parameters(const GpssModel *model, GpssStudy *study);
