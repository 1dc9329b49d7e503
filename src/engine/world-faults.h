/* The cases in which GPSS World's own result is wrong. A run gives the right result in each,
 * unless the setting gpss-world-faults asks for GPSS World's digits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GPSS_WORLD_FAULT_RELATED_STREAMS,
    GPSS_WORLD_FAULT_TRANSFER_FRACTION,
    GPSS_WORLD_FAULT_CHAIN_EXIT,
    GPSS_WORLD_FAULT_FUNAVAIL_REMOVE,
    GPSS_WORLD_FAULT_TABLE_NAME,
    GPSS_WORLD_FAULT_ANOVA_INTERVAL,
    GPSS_N_WORLD_FAULTS
} GpssWorldFault;

/* A set of them. */
typedef uint32_t GpssWorldFaults;

static inline bool gpss_world_faults_has(GpssWorldFaults faults, GpssWorldFault fault)
{
    return faults >> fault & 1;
}

/* Stable, for exports: such as "related-streams". */
const char *gpss_world_fault_name(GpssWorldFault fault);
/* What the fault did to a run, translated. `reproduced` is the setting gpss-world-faults. */
const char *gpss_world_fault_describe(GpssWorldFault fault, bool reproduced);
/* The descriptions of a set of faults, one after another; NULL for an empty set. */
char *gpss_world_faults_describe(GpssWorldFaults met, bool reproduced);
