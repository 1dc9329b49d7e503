/* The time of a GENERATE or an ADVANCE, as a problem statement gives it. */
#pragma once

#include "lang/building/rewrite.h"

typedef enum {
    GPSS_TIME_RANGE,       /* from a to b, uniformly */
    GPSS_TIME_EXPONENTIAL, /* with the mean a */
    GPSS_TIME_NORMAL,      /* with the mean a and the deviation b */
    GPSS_TIME_CONSTANT,    /* a */
    GPSS_TIME_OPERANDS,    /* `a` is operands A and B as they stand in the text */
    GPSS_N_TIME_KINDS
} GpssTimeKind;

/* A value is a number as people type it, or the name of a constant. */
typedef struct {
    GpssTimeKind kind;
    char *a, *b;
} GpssTime;

GpssTime gpss_time_read(const GpssModel *model, const GpssStatement *block);
void gpss_time_clear(GpssTime *time);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GpssTime, gpss_time_clear)
bool gpss_time_equal(const GpssTime *a, const GpssTime *b);

/* Sets operands A and B, or refuses the gesture. `old` is the block that had the time, whose random
 * stream is kept; or NULL. */
void gpss_time_write(GpssRewrite *rewrite, const GpssTime *time, const GpssStatement *old,
                     GpssStatementText *text);
/* NAN if the text does not tell. */
double gpss_block_get_mean_time(const GpssNames *names, const GpssStatement *block);

/* The number that such a value stands for, or NAN. `value` may be NULL. */
double gpss_value_evaluate(const GpssNames *names, const char *value);
/* A value that a form asks for, as an operand; NULL after refusing the gesture. `name` is its
 * field's. */
char *gpss_value_to_operand(GpssRewrite *rewrite, const char *value, const char *name, double least,
                            bool whole);
/* An operand as such a value. */
char *gpss_operand_to_value(const GpssModel *model, const GpssExpr *operand);
/* With a point, and without the noise of binary fractions. */
char *gpss_number_to_operand(double number);
