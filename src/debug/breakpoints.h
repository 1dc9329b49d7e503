/* Reasons to pause a run. Each is tested after a block entry, and none changes the run. */
#pragma once

#include "engine/watch.h"

typedef enum {
    GPSS_BREAK_BLOCK,      /* a transaction entered `block`, and the condition, if any, holds */
    GPSS_BREAK_TIME,       /* the clock reached `time` */
    GPSS_BREAK_XACT,       /* transaction `xact` entered a block */
    GPSS_BREAK_EXPRESSION, /* the condition was false and is now true */
} GpssBreakKind;

typedef struct {
    GpssBreakKind kind;
    int32_t block;
    int64_t xact;
    double time;
    char *condition; /* or NULL */
} GpssBreakpoint;

/* An empty array of GpssBreakpoint, which frees their conditions. */
GArray *gpss_breakpoints_new(void);
/* Appends a copy. */
void gpss_breakpoints_add(GArray *breakpoints, const GpssBreakpoint *breakpoint);

/* Breakpoints set in one run. */
typedef struct GpssBreakpointChecker GpssBreakpointChecker;

/* NULL if there are no breakpoints. They are armed for the moment that `sim` is at. */
GpssBreakpointChecker *gpss_breakpoint_checker_new(GArray *breakpoints, GpssSim *sim);
void gpss_breakpoint_checker_free(GpssBreakpointChecker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssBreakpointChecker, gpss_breakpoint_checker_free)

/* Call it for every move. Gives a sentence on why the run should pause, or NULL. */
char *gpss_breakpoint_checker_check(GpssBreakpointChecker *checker, GpssSim *sim,
                                    const GpssMove *move);
