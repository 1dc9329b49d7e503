#include "stats/queueing.h"

#include "base/i18n.h"

#include <math.h>

/* A load that is 1 but for rounding, as in 0.3 / 0.1 / 3, is unstable too. */
#define FULL_LOAD (1 - 1e-12)

const GpssTerm gpss_systems[GPSS_N_SYSTEMS] = {
    [GPSS_SYSTEM_NONE] = {"none", N_("No queueing system")},
    [GPSS_SYSTEM_MMN] = {"M/M/n", N_("M/M/n: unlimited queue")},
    [GPSS_SYSTEM_MMNM] = {"M/M/n/m", N_("M/M/n/m: limited queue")},
    [GPSS_SYSTEM_MG1] = {"M/G/1", N_("M/G/1: any distribution of service time")},
};

const GpssTerm gpss_parameters[GPSS_N_PARAMETERS] = {
    [GPSS_PARAMETER_INTERVAL] = {"interval", N_("Mean time between arrivals")},
    [GPSS_PARAMETER_SERVICE] = {"service", N_("Mean service time")},
    [GPSS_PARAMETER_SERVERS] = {"servers", N_("Number of servers")},
    [GPSS_PARAMETER_PLACES] = {"places", N_("Places in the queue")},
    [GPSS_PARAMETER_DEVIATION] = {"deviation", N_("Deviation of the service time")},
};

const GpssTerm gpss_quantities[GPSS_N_QUANTITIES] = {
    [GPSS_QUANTITY_NONE] = {"none", N_("Not compared")},
    [GPSS_QUANTITY_WAIT] = {"wait", N_("Mean wait")},
    [GPSS_QUANTITY_QUEUE_LENGTH] = {"queue", N_("Mean queue length")},
    [GPSS_QUANTITY_TIME_IN_SYSTEM] = {"time", N_("Mean time in the system")},
    [GPSS_QUANTITY_IN_SYSTEM] = {"number", N_("Mean number in the system")},
    [GPSS_QUANTITY_UTILISATION] = {"utilisation", N_("Utilisation, from 0 to 1")},
    [GPSS_QUANTITY_WAIT_PROBABILITY] = {"waiting", N_("Probability of waiting")},
    [GPSS_QUANTITY_LOSS_PROBABILITY] = {"loss", N_("Probability of loss")},
    [GPSS_QUANTITY_THROUGHPUT] = {"throughput", N_("Throughput")},
};

int gpss_term_find(const GpssTerm *terms, int count, const char *key)
{
    for (int i = 0; key && i < count; i++) {
        if (g_ascii_strcasecmp(terms[i].key, key) == 0)
            return i;
    }
    return -1;
}

bool gpss_system_takes(GpssSystem system, GpssParameter parameter)
{
    switch (parameter) {
    case GPSS_PARAMETER_SERVERS:
        return system == GPSS_SYSTEM_MMN || system == GPSS_SYSTEM_MMNM;
    case GPSS_PARAMETER_PLACES:
        return system == GPSS_SYSTEM_MMNM;
    case GPSS_PARAMETER_DEVIATION:
        return system == GPSS_SYSTEM_MG1;
    default:
        return system != GPSS_SYSTEM_NONE;
    }
}

bool gpss_parameter_allows(GpssParameter parameter, double value)
{
    bool is_size = parameter == GPSS_PARAMETER_SERVERS || parameter == GPSS_PARAMETER_PLACES;
    bool may_be_zero = parameter == GPSS_PARAMETER_PLACES || parameter == GPSS_PARAMETER_DEVIATION;
    if (is_size && (value != trunc(value) || value > GPSS_QUEUEING_MAX_SIZE))
        return false;
    return isfinite(value) && (value > 0 || (value == 0 && may_be_zero));
}

/* What sets the systems apart; Little's law gives the rest. */
typedef struct {
    double queue_length, waits, lost;
} Congestion;

/* Erlang's loss formula, by the recurrence that needs no factorials. */
static double erlang_loss(double offered, int servers)
{
    double lost = 1;
    for (int n = 1; n <= servers; n++)
        lost = offered * lost / (n + offered * lost);
    return lost;
}

static Congestion solve_unlimited(double load, int servers)
{
    double lost = erlang_loss(load * servers, servers);
    double waits = lost / (1 - load * (1 - lost));
    return (Congestion){waits * load / (1 - load), waits, 0};
}

/* Adds one place at a time, so that no power of the load can overflow. */
static Congestion solve_limited(double load, int servers, int places)
{
    Congestion state = {.lost = erlang_loss(load * servers, servers)};
    double all_busy = state.lost;
    for (int place = 1; place <= places; place++) {
        /* Those admitted find the system as if it had one place fewer. */
        state.waits = all_busy;
        state.lost = load * state.lost / (1 + load * state.lost);
        state.queue_length += (place - state.queue_length) * state.lost;
        all_busy += (1 - all_busy) * state.lost;
    }
    return state;
}

static Congestion solve_general(double load, double variation)
{
    return (Congestion){load * load * (1 + variation * variation) / (2 * (1 - load)), load, 0};
}

GpssSteadyState gpss_system_solve(GpssSystem system, const double parameters[GPSS_N_PARAMETERS])
{
    double interval = parameters[GPSS_PARAMETER_INTERVAL];
    double service = parameters[GPSS_PARAMETER_SERVICE];
    int servers = system == GPSS_SYSTEM_MG1 ? 1 : (int)parameters[GPSS_PARAMETER_SERVERS];
    GpssSteadyState state = {.load = service / interval / servers};
    state.unstable = system != GPSS_SYSTEM_MMNM && state.load >= FULL_LOAD;
    for (int i = 0; i < GPSS_N_QUANTITIES; i++)
        state.values[i] = NAN;
    if (state.unstable)
        return state;

    Congestion congestion;
    if (system == GPSS_SYSTEM_MG1)
        congestion = solve_general(state.load, parameters[GPSS_PARAMETER_DEVIATION] / service);
    else if (system == GPSS_SYSTEM_MMNM)
        congestion = solve_limited(state.load, servers, (int)parameters[GPSS_PARAMETER_PLACES]);
    else
        congestion = solve_unlimited(state.load, servers);

    double throughput = (1 - congestion.lost) / interval;
    state.values[GPSS_QUANTITY_QUEUE_LENGTH] = congestion.queue_length;
    state.values[GPSS_QUANTITY_WAIT] = congestion.queue_length / throughput;
    state.values[GPSS_QUANTITY_TIME_IN_SYSTEM] = state.values[GPSS_QUANTITY_WAIT] + service;
    state.values[GPSS_QUANTITY_IN_SYSTEM] = congestion.queue_length + throughput * service;
    state.values[GPSS_QUANTITY_UTILISATION] = throughput * service / servers;
    state.values[GPSS_QUANTITY_WAIT_PROBABILITY] = congestion.waits;
    state.values[GPSS_QUANTITY_LOSS_PROBABILITY] = congestion.lost;
    state.values[GPSS_QUANTITY_THROUGHPUT] = throughput;
    return state;
}
