/* What, besides the model and its files, decides a run. Plain data. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A value in place of the one that an EQU or STORAGE command gives. */
typedef struct {
    char *name; /* in upper case */
    double value;
} GpssOverride;

/* A random stream that starts from this seed, whatever RMULT says. */
typedef struct {
    int32_t stream, seed;
} GpssSeed;

typedef struct {
    int64_t start_count; /* if positive, a START for a model that does not start itself */
    double warmup;       /* if positive, a RESET when the clock reaches that time */
    GArray *overrides;   /* GpssOverride */
    GArray *seeds;       /* GpssSeed */
    GPtrArray *commands; /* statements, as text, that run in turn after the model's own */
    bool skips_own_runs; /* those of the model end before its first START */
    /* If positive, the most block entries; and as many turns of PLUS loops and integration. */
    int64_t max_blocks;
    double timeout; /* if positive, the most seconds spent running */
    /* For a run that release 0.1 kept: it draws and numbers as it did then, faults and all. */
    bool old_rules;
} GpssRunOptions;

GpssRunOptions *gpss_run_options_new(void);
GpssRunOptions *gpss_run_options_copy(const GpssRunOptions *options);
void gpss_run_options_free(GpssRunOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssRunOptions, gpss_run_options_free)

/* Adds the override, or replaces the one for that name, in any case. */
void gpss_run_options_override(GpssRunOptions *options, const char *name, double value);
