/* Keeps the values that tables and queues are given during a run, so that their histograms need no
 * second one. */
#pragma once

#include "engine/sim.h"
#include "stats/fit/sample.h"

/* A label that stands for the first few dozen tables and queues to be given a value. */
#define GPSS_SAMPLE_ALL "*"

typedef struct GpssSampler GpssSampler;
typedef struct GpssSamples GpssSamples;

/* Of the table or queue with that label. It borrows both arguments. */
GpssSampler *gpss_sampler_new(const GpssSim *sim, const char *label);
void gpss_sampler_free(GpssSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSampler, gpss_sampler_free)

/* What the host hears: a value, a RESET or CLEAR, and a report. */
void gpss_sampler_add(GpssSampler *sampler, GpssEntityKind kind, int32_t number, double value,
                      double weight);
void gpss_sampler_reset(GpssSampler *sampler);
void gpss_sampler_mark(GpssSampler *sampler);

/* The samples as they stand, or as they stood at the last mark; NULL if those have grown since. */
GpssSamples *gpss_sampler_finish(GpssSampler *sampler, bool at_mark);
/* NULL if that one was not kept, or `samples` is NULL. */
GpssSample *gpss_samples_find(const GpssSamples *samples, GpssEntityKind kind, int32_t number);
void gpss_samples_unref(GpssSamples *samples);
