/* The user's own figures, such as N$Lost/N$Came, which stand beside those of the report. */
#pragma once

#include "base/sheet.h"
#include "lang/outcomes.h"
#include "replay/watch-value.h"

typedef struct {
    char *name, *expression;
    char *expected; /* a formula for the value that it should have, or NULL */
} GpssUserMeasure;

/* An array of GpssUserMeasure. Threads share one, so it is copied rather than changed. */
GArray *gpss_user_measures_new(void);
GArray *gpss_user_measures_copy(const GArray *measures);
/* Replaces the measure at `index`, or with -1 adds one. */
GpssUserMeasure *gpss_user_measures_put(GArray *measures, int index, const char *name,
                                        const char *expression);
bool gpss_user_measures_have_expected(const GArray *measures);
/* The index, or -1. */
int gpss_user_measures_find(const GArray *measures, const char *name);

enum {
    GPSS_MEASURE_NAME,
    GPSS_MEASURE_EXPRESSION,
    GPSS_MEASURE_VALUE,
    GPSS_MEASURE_EXPECTED, /* these two only if some measure has an expected value */
    GPSS_MEASURE_DIFFERENCE,
};

/* The value of an expression, or NULL while it is not known yet. */
typedef const GpssWatchValue *(*GpssMeasureReader)(gpointer data, const char *expression);

/* A row for each, with the columns above. Where a measure has no value, that cell says why. With
 * no `read`, the values are left empty. */
GpssSheet *gpss_measure_sheet_new(const GArray *measures, const GpssModel *model,
                                  GpssMeasureReader read, gpointer data);
/* A value as that sheet shows it. */
char *gpss_measure_value_to_prose(const GpssWatchValue *reading, const GpssModel *model);
/* Such a sheet for a simulation as it stands. */
GpssSheet *gpss_user_measures_evaluate(const GArray *measures, GpssSim *sim);

/* NAN if no transaction has asked, or no time has passed. */
double gpss_outcome_evaluate(const GpssOutcome *outcome, const GpssSnapshot *snapshot);
/* A sheet with the first three columns, and a row for each of gpss_model_list_outcomes(). */
GpssSheet *gpss_outcome_sheet_new(const GpssSnapshot *snapshot);
/* The same for the utilisation on duty of each server that has shifts, with one more column. */
GpssSheet *gpss_duty_sheet_new(const GpssSnapshot *snapshot);
/* Turns a row of that sheet into the row of its server in the section that it returns. */
GpssSection gpss_duty_find_server(const GpssSnapshot *snapshot, guint *row);
/* `server` is a name or a number. */
GpssUserMeasure gpss_duty_measure_new(const char *server);
