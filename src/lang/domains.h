/* The arguments that each distribution of the library accepts, for lint and for the engine. */
#pragma once

#include "lang/words.h"

enum {
    GPSS_DOMAIN_MAX_ARGUMENTS = 4
};

typedef struct {
    bool (*accepts)(const double *arguments); /* those after the stream's number */
    const char *formula;
} GpssDomain;

/* NULL for a procedure that is no distribution. */
const GpssDomain *gpss_domain_find(GpssBuiltin builtin);
