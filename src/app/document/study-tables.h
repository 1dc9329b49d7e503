/* A study's results with their long tables written out, which is too slow for the main thread. */
#pragma once

#include "study/write-up.h"

typedef struct {
    GpssStudyResults *results;
    GpssStudySection *answer, *table;
    GpssStudySection *key, *failures, *theory; /* or NULL */
} WbStudyTables;

WbStudyTables *wb_study_tables_new(GpssStudyResults *results);
void wb_study_tables_free(WbStudyTables *tables);
