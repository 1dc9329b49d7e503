/* The user's own figures, such as N$Lost/N$Came, which stand beside those of the report. */
#pragma once

#include "base/sheet.h"
#include "replay/watch-value.h"

typedef struct {
    char *name, *expression;
} GpssUserMeasure;

/* An array of GpssUserMeasure. Threads share one, so it is copied rather than changed. */
GArray *gpss_user_measures_new(void);
GArray *gpss_user_measures_copy(const GArray *measures);
/* Replaces the measure at `index`, or with -1 adds one. */
void gpss_user_measures_put(GArray *measures, int index, const char *name, const char *expression);
/* The index, or -1. */
int gpss_user_measures_find(const GArray *measures, const char *name);

enum {
    GPSS_MEASURE_NAME,
    GPSS_MEASURE_EXPRESSION,
    GPSS_MEASURE_VALUE,
};

/* With the columns above. Where a measure has no value, that cell says why. */
GpssSheet *gpss_measure_sheet_new(void);
/* `reading` is NULL while the value is not known yet. */
void gpss_measure_sheet_add(GpssSheet *sheet, const GpssUserMeasure *measure,
                            const GpssWatchValue *reading, const GpssModel *model);
/* Such a sheet with a row for each. */
GpssSheet *gpss_user_measures_evaluate(const GArray *measures, GpssSim *sim);
