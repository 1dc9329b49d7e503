/* Arrivals whose rate depends on the hour of the day, as plain GPSS. Candidates come at the peak
 * rate, and each is kept with the chance that its hour's rate bears to the peak. That thinning
 * gives a Poisson process with exactly those rates. */
#pragma once

#include "lang/edit.h"

enum {
    GPSS_HOURS_IN_DAY = 24
};

typedef struct {
    double rates[GPSS_HOURS_IN_DAY]; /* arrivals an hour, from midnight; not all 0 */
    int start;                       /* the hour of the day that is the model's time 0 */
    int unit;                        /* of the model's time, in seconds */
} GpssRates;

/* The lines that begin a segment, with the FUNCTION above them. */
char *gpss_rates_to_text(const GpssRates *rates);
/* Puts them in place of the time of a GENERATE, and of any thinning that follows it. Its label
 * goes on to count the arrivals. `operand` gets the FUNCTION of the rates, as FN$Rate. */
GpssEdits *gpss_rates_write(const GpssModel *model, const GpssStatement *source,
                            const GpssRates *rates, char **operand, GError **error);
/* If the model has such arrivals, gives their unit and the minute of the day at time 0. */
void gpss_rates_read_clock(const GpssModel *model, int *unit, int *start);
