/* Where transactions can go from each block, as far as the text tells. */
#pragma once

#include "lang/names.h"

typedef enum {
    /* Taken by the transaction that entered the block. */
    GPSS_EXIT_NEXT,      /* the ordinary way on; for TEST and GATE, when the condition holds */
    GPSS_EXIT_JUMP,      /* an unconditional TRANSFER */
    GPSS_EXIT_CHANCE,    /* a fractional TRANSFER (B, then C), or PICK */
    GPSS_EXIT_CHOICE,    /* TRANSFER BOTH, ALL or SIM, in the order tried */
    GPSS_EXIT_COMPUTED,  /* TRANSFER FN or P */
    GPSS_EXIT_CALL,      /* TRANSFER SBR */
    GPSS_EXIT_RETURN,    /* TRANSFER P on a parameter that TRANSFER SBR sets */
    GPSS_EXIT_REPEAT,    /* LOOP */
    GPSS_EXIT_OTHERWISE, /* the condition fails, nothing is found, a stream fails; LINK C */
    /* Taken by other transactions. */
    GPSS_EXIT_COPY,      /* SPLIT */
    GPSS_EXIT_UNLINKED,  /* UNLINK B */
    GPSS_EXIT_DISPLACED, /* PREEMPT, FUNAVAIL, DISPLACE */
} GpssExitKind;

typedef struct {
    GpssExitKind kind;
    /* A block's number; n_blocks + 1 for running off the end; 0 if the label is undefined or only
     * a run can tell. A destination read from a function, or from a parameter or savevalue that
     * is only ever given labels, makes an exit for each. */
    int32_t to;
    const GpssExpr *operand; /* that names the destination; NULL if it is just the next block */
    double probability;      /* of a CHANCE, if the text tells; otherwise NAN */
} GpssExit;

typedef struct GpssFlow GpssFlow;

/* It borrows the model. */
GpssFlow *gpss_flow_new(const GpssModel *model);
void gpss_flow_free(GpssFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssFlow, gpss_flow_free)

const GpssNames *gpss_flow_get_names(const GpssFlow *flow);

/* TERMINATE has none, and nor has LINK without C: see the UNLINKs of its chain. */
const GpssExit *gpss_flow_get_exits(const GpssFlow *flow, int32_t block);
int32_t gpss_flow_count_exits(const GpssFlow *flow, int32_t block);

#define GPSS_FOR_EACH_EXIT(exit, flow, block)                                                      \
    for (const GpssExit *exit = gpss_flow_get_exits(flow, block),                                  \
                        *exit##s_end = exit + gpss_flow_count_exits(flow, block);                  \
         exit < exit##s_end; exit++)

/* Whether a path leads there from a GENERATE or an INTEGRATE threshold. Once a transaction can
 * take a computed exit that the text does not decide, every block counts as reachable. */
bool gpss_flow_is_reachable(const GpssFlow *flow, int32_t block);

/* Whether it is the entering transaction that takes such an exit. */
bool gpss_exit_is_own(GpssExitKind kind);
