/* A picture of a simulation at one moment: plain data, immutable, and shared between threads.
 * Entities are sorted by number. Areas and averages run up to `clock`. */
#pragma once

#include "engine/random/reseeding.h"
#include "engine/world-faults.h"
#include "lang/model.h"

typedef enum {
    GPSS_VALUE_UNSPECIFIED,
    GPSS_VALUE_INTEGER,
    GPSS_VALUE_REAL,
    GPSS_VALUE_STRING,
} GpssValueKind;

typedef struct {
    GpssValueKind kind;
    double number; /* of a string, its numeric equivalent */
    const char *text;
} GpssValue;

typedef struct {
    int32_t number;
    const char *name;  /* NULL if it was only ever addressed by number */
    const char *label; /* the name, or else the number as text */
    int32_t retry;     /* the length of its retry chain */
    const char *title; /* the label as the author wrote it, for people */
} GpssEntityInfo;

typedef struct {
    const char *name;
    GpssValue value;
} GpssNameInfo;

typedef struct {
    int64_t entries;
    int32_t current, retry;
    bool entered_earlier; /* before the last RESET or CLEAR */
} GpssBlockInfo;

/* How many transactions one block has sent to another, since the last RESET or CLEAR. */
typedef struct {
    int32_t from, to;
    int64_t count;
} GpssFlowInfo;

/* Of a facility or storage, without the time that shifts, breaks and breakdowns take from it. */
typedef struct {
    bool has_shifts;      /* any of those has befallen it */
    double average_units; /* on duty */
    double utilisation;   /* of those */
} GpssDutyInfo;

typedef struct {
    GpssEntityInfo entity;
    int64_t entries;
    double utilisation, average_time;
    bool available;
    int64_t owner; /* a transaction's number, or 0 */
    int32_t pending, interrupted, delayed;
    GpssDutyInfo duty;
} GpssFacilityInfo;

/* A queue or a user chain. */
typedef struct {
    GpssEntityInfo entity;
    int64_t maximum, content, entries, zero_entries;
    int64_t unknown_waits; /* ended by others than those who joined, so never among the zero ones */
    double average_content, average_time, average_nonzero_time;
} GpssQueueInfo;

typedef struct {
    GpssEntityInfo entity;
    int64_t capacity, content, minimum, maximum, entries;
    bool available;
    double average_content, utilisation, average_time;
    int32_t delayed;
    GpssDutyInfo duty;
} GpssStorageInfo;

/* Class 0 is x <= first_limit; class k ends at first_limit + k * width; the last has no end. */
typedef struct {
    GpssEntityInfo entity;
    int32_t queue; /* of a QTABLE; else 0 */
    double first_limit, width;
    int32_t n_classes;
    const double *frequencies;
    double total, mean, deviation; /* weighted */
    double minimum, maximum;       /* of the values seen; 0 if there were none */
} GpssTableInfo;

/* A savevalue; a logic switch (0 or 1); the size of a group. */
typedef struct {
    GpssEntityInfo entity;
    GpssValue value;
} GpssValueInfo;

typedef struct {
    GpssEntityInfo entity;
    int32_t n_dimensions, sizes[GPSS_MAX_DIMENSIONS];
    int32_t n_elements;
    const GpssValue *elements; /* the last index varies fastest; NULL in a LIGHT snapshot */
} GpssMatrixInfo;

typedef struct {
    int32_t number;
    const char *name; /* or NULL */
    GpssValue value;
} GpssParameterInfo;

typedef struct {
    int64_t number, assembly_set;
    int32_t priority, current, next;
    signed int n_parameters : 31;
    bool preempted : 1;
    double mark_time;
    double departure_time;               /* meaningful on the FEC */
    const GpssParameterInfo *parameters; /* by number */
} GpssXactInfo;

typedef enum {
    GPSS_CHAIN_CURRENT,
    GPSS_CHAIN_FUTURE,
    GPSS_CHAIN_DELAY,
    GPSS_CHAIN_PENDING,
    GPSS_CHAIN_INTERRUPT,
    GPSS_CHAIN_RETRY, /* of entity kind NONE: waiting on the clock or on their own attributes */
    GPSS_CHAIN_MATCH,
    GPSS_CHAIN_USER,
    GPSS_CHAIN_GROUP,
} GpssChainKind;

typedef struct {
    GpssChainKind kind;
    GpssEntityKind owner_kind;
    GpssEntityInfo owner;
    int32_t length;
    int32_t n_members; /* the first ones, in chain order */
    const GpssXactInfo *members;
} GpssChainInfo;

typedef enum {
    GPSS_SNAPSHOT_LIGHT,  /* no chains and no matrix elements: cheap enough for every frame */
    GPSS_SNAPSHOT_REPORT, /* with matrix elements, and the whole CEC and FEC */
    GPSS_SNAPSHOT_CHAINS, /* with matrix elements, and the head of every chain that has members */
} GpssSnapshotDetail;

enum {
    GPSS_SNAPSHOT_CHAIN_HEAD = 10000
};

typedef struct {
    GpssModel *model;
    int64_t position;
    double start_time, clock;
    /* What START asked for and what is left of it; progress is 1 - left / asked. */
    int64_t start_count, termination_count;
    int32_t report_number;      /* from 1, for a report that the model wrote; else 0 */
    int64_t n_xacts;            /* alive */
    int64_t newest_xact;        /* the last number given out */
    const GpssXactInfo *active; /* the one that moved last, even if it is gone; or NULL */
    /* Those met so far: reproduced if the model's settings say so, and else corrected. */
    GpssWorldFaults world_faults;
    GpssReseeding reseeding; /* by which related streams were corrected */

    const GpssBlockInfo *blocks; /* model->n_blocks of them */
    int32_t n_names, n_flows, n_facilities, n_queues, n_storages, n_tables, n_user_chains;
    int32_t n_xact_groups, n_numeric_groups, n_switches, n_savevalues, n_matrices, n_chains;
    const GpssNameInfo *names; /* in ASCII order */
    const GpssFlowInfo *flows;
    const GpssFacilityInfo *facilities;
    const GpssQueueInfo *queues, *user_chains;
    const GpssStorageInfo *storages;
    const GpssTableInfo *tables;
    const GpssValueInfo *xact_groups, *numeric_groups, *switches, *savevalues;
    const GpssMatrixInfo *matrices;
    const GpssChainInfo *chains; /* the CEC and FEC, even if empty, come first */
} GpssSnapshot;

GpssSnapshot *gpss_snapshot_ref(GpssSnapshot *snapshot);
void gpss_snapshot_unref(GpssSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSnapshot, gpss_snapshot_unref)
