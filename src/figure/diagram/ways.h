/* The exits of a block, worded for a diagram. */
#pragma once

#include "lang/model.h"

typedef struct {
    int32_t target; /* a block, or 0 if only the run can tell */
    char *name;     /* of the target: its label, its number, or the operand that gives it */
    char *caption;  /* "false", "0.3", "copies"; or NULL */
    double share;   /* of the traffic, where it is a constant probability; else negative */
    bool by_others; /* other transactions take it, not the one in the block */
    bool partner;   /* no transaction takes it: it points at the conjugate of a MATCH */
} GpssWay;

typedef struct {
    GpssWay onward; /* straight down to the next block; its target is 0 if there is no such way */
    int n_jumps;
    GpssWay *jumps;
} GpssWays;

/* Element n is for block n; element 0 is empty. */
GpssWays *gpss_ways_new(const GpssModel *model);
void gpss_ways_free(GpssWays *ways, const GpssModel *model);

/* A block's label as the listing spells it, or else its number. */
char *gpss_block_dup_name(const GpssModel *model, int32_t block);
