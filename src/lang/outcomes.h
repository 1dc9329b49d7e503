/* What becomes of a model's transactions: the share lost at each refusal, and the throughput. Each
 * is a formula of block counts, found from the text. */
#pragma once

#include "lang/model.h"

typedef enum {
    GPSS_OUTCOME_LOST,
    GPSS_OUTCOME_THROUGHPUT,
    GPSS_N_OUTCOME_KINDS
} GpssOutcomeKind;

/* "Lost" and "Throughput", as a study's measures spell them. */
extern const char *const gpss_outcome_functions[GPSS_N_OUTCOME_KINDS];

/* One block's count in a sum. */
typedef struct {
    int32_t block;
    bool is_subtracted;
    bool is_current; /* W rather than N */
} GpssCountTerm;

typedef struct {
    GpssOutcomeKind kind;
    int32_t block;   /* that refuses; or the last that releases */
    int32_t ordinal; /* among those of its kind, from 1 */
    /* The label to which the lost go, or what is released last; NULL if there is none. */
    char *place;
    GArray *terms; /* GpssCountTerm: how many transactions */
    int32_t whole; /* the block whose entries it is a share of; 0 for a rate, per unit of C1 */

    char *title;   /* "Share lost", in the user's language, with the place if there are several */
    char *formula; /* "N$Away/N2" */
    char *call;    /* "Lost(Away)" or "Lost(1)", which unlike a block's number outlasts edits */
} GpssOutcome;

/* An array of GpssOutcome, the losses first. One that block counts cannot tell is left out. */
GArray *gpss_model_list_outcomes(const GpssModel *model);
