/* Which savevalues, matrices and user variables a model uses as counters. RESET leaves those as
 * they are, so a warm-up has to start them again itself. */
#pragma once

#include "lang/model.h"

typedef enum {
    GPSS_STORE_PLAIN,    /* a constant, a last value, or a level that falls by what it rose by */
    GPSS_STORE_COUNTER,  /* only added to, and nothing that the model does depends on it */
    GPSS_STORE_STEERING, /* only added to, but starting it again would change the run */
    GPSS_STORE_MIXED, /* a balance of gains and losses, or a matrix with counts and other values */
    GPSS_STORE_CLEARED, /* added to, and set by the model itself */
} GpssStoreRole;

/* What gives a value by name: those three, and a VARIABLE, FUNCTION or procedure. */
typedef struct {
    GpssEntityKind kind; /* NONE for a user variable or a procedure */
    const char *name;    /* NULL if it goes by number */
    int32_t number;      /* with neither, it stands for those that only a run picks out */
    GpssStoreRole role;
    GArray *initials;      /* int32_t: the indexes of the INITIAL or EQU commands that set it */
    GPtrArray *reads;      /* GpssStore: those from which its value is worked out */
    bool reads_clock;      /* the time since the run began, as AC1 is */
    bool reads_statistics; /* a count or a time since the last RESET, as N and C1 are */
} GpssStore;

typedef struct GpssCounters GpssCounters;

/* It borrows the model. */
GpssCounters *gpss_counters_new(const GpssModel *model);
void gpss_counters_free(GpssCounters *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssCounters, gpss_counters_free)

/* GpssStore, in the order in which they were met. */
const GPtrArray *gpss_counters_list(const GpssCounters *self);
/* A store with no name whose value is that expression, which may come from another text. */
const GpssStore *gpss_counters_add_expression(GpssCounters *self, const GpssExpr *expr);

/* The index of the model's first START, STEP or CONDUCT; or else the number of its commands. */
int32_t gpss_model_find_first_start(const GpssModel *model);
