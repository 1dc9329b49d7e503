/* The random streams that a model's text draws from, and which of their seeds are related. */
#pragma once

#include "lang/names.h"

enum {
    GPSS_RMULT_STREAMS = 7,
    /* Beyond it, the mean wait of M/M/1 at load 0.9 is off by under 2%. */
    GPSS_STREAMS_MOST_RATIO_PRODUCT = 50,
};

typedef struct {
    const GpssSettings *settings;
    const GpssNames *names; /* NULL leaves every name to the run */
    GArray *numbers;        /* int32_t, rising */
    bool any_computed;      /* the number of some stream is known only in a run */
} GpssStreamSearch;

/* These add what they find to the search. The stream for simultaneous events is left out. */
void gpss_streams_search_model(GpssStreamSearch *search, const GpssModel *model);
void gpss_streams_search_procedures(GpssStreamSearch *search, const GpssModel *model);
void gpss_streams_search_statement(GpssStreamSearch *search, const GpssStatement *statement);

/* Keeps such a list in order, with no number twice. */
void gpss_streams_add(GArray *numbers, double number);

/* Streams seeded as p to q, in lowest terms, give numbers with a correlation of 1/pq. This is pq,
 * or 0 if it is too large to matter. */
int32_t gpss_seeds_relate(int32_t a, int32_t b);

/* A seed for that stream which is related neither to 1 nor to that of another stream. Results
 * depend on it, so it must never change. */
int32_t gpss_seeds_get_unrelated(int32_t stream);
