/* A study's results with their long tables written out, which is too slow for the main thread. */
#pragma once

#include "study/write-up.h"

typedef struct {
    GpssStudyResults *results;
    GpssStudySection *table;
    GpssStudySection *key, *failures, *theory; /* or NULL */
} WbStudyDigest;

WbStudyDigest *wb_study_digest_new(GpssStudyResults *results);
void wb_study_digest_free(WbStudyDigest *digest);
