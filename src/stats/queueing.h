/* The steady state of the textbook queueing systems. */
#pragma once

#include <stdbool.h>

typedef enum {
    GPSS_SYSTEM_NONE,
    GPSS_SYSTEM_MMN,  /* M/M/n */
    GPSS_SYSTEM_MMNM, /* M/M/n/m, where m counts the places in the queue */
    GPSS_SYSTEM_MG1,  /* M/G/1, by Pollaczek and Khinchine */
    GPSS_N_SYSTEMS,
} GpssSystem;

typedef enum {
    GPSS_PARAMETER_INTERVAL,  /* the mean time between arrivals */
    GPSS_PARAMETER_SERVICE,   /* the mean time of service */
    GPSS_PARAMETER_SERVERS,   /* n */
    GPSS_PARAMETER_PLACES,    /* m */
    GPSS_PARAMETER_DEVIATION, /* of the time of service */
    GPSS_N_PARAMETERS,
} GpssParameter;

/* Times are means over those who were admitted. */
typedef enum {
    GPSS_QUANTITY_NONE,
    GPSS_QUANTITY_WAIT,
    GPSS_QUANTITY_QUEUE_LENGTH,
    GPSS_QUANTITY_TIME_IN_SYSTEM,
    GPSS_QUANTITY_IN_SYSTEM,
    GPSS_QUANTITY_UTILISATION, /* from 0 to 1 */
    GPSS_QUANTITY_WAIT_PROBABILITY,
    GPSS_QUANTITY_LOSS_PROBABILITY,
    GPSS_QUANTITY_THROUGHPUT,
    GPSS_N_QUANTITIES,
} GpssQuantity;

enum {
    GPSS_QUEUEING_MAX_SIZE = 100000 /* of servers, and of places */
};

typedef struct {
    double load;                      /* offered to each server */
    bool unstable;                    /* the queue grows without end, and every value is NAN */
    double values[GPSS_N_QUANTITIES]; /* NAN for GPSS_QUANTITY_NONE */
} GpssSteadyState;

/* `key` stands in files and options; `title` is for people, and needs _(). */
typedef struct {
    const char *key, *title;
} GpssTerm;

extern const GpssTerm gpss_systems[GPSS_N_SYSTEMS];
extern const GpssTerm gpss_parameters[GPSS_N_PARAMETERS];
extern const GpssTerm gpss_quantities[GPSS_N_QUANTITIES];

/* The index of the term with that key, in any case; or -1. `key` may be NULL. */
int gpss_term_find(const GpssTerm *terms, int count, const char *key);

bool gpss_system_takes(GpssSystem system, GpssParameter parameter);
/* Times are positive, a deviation is not negative, and sizes are whole. */
bool gpss_parameter_allows(GpssParameter parameter, double value);
/* Each parameter that the system takes must be allowed. */
GpssSteadyState gpss_system_solve(GpssSystem system, const double parameters[GPSS_N_PARAMETERS]);
