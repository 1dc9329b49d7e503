/* Whether observed values could have come from the model that gave a run's values. */
#pragma once

#include "stats/fit/sample.h"

enum {
    GPSS_AGREEMENT_LEAST_VALUES = 10
};

typedef struct {
    double distance, place; /* the greatest gap between the cumulative shares, and where it is */
    /* A greater distance rejects the model. Both are NAN if either has too few values to tell. */
    double critical, p_value;
} GpssAgreement;

/* Neither is empty. The observed values are taken to depend on each other as those of the run do.
 */
GpssAgreement gpss_agreement_test(const GpssSample *run, const GpssSample *observed);
