/* What could be typed at a place. */
#pragma once

#include "lang/editing/place.h"
#include "lang/names.h"

typedef enum {
    GPSS_PROPOSAL_NAME,
    GPSS_PROPOSAL_WORD,
    GPSS_PROPOSAL_VERB,
    GPSS_PROPOSAL_SNA,
    GPSS_PROPOSAL_PROCEDURE,
    GPSS_PROPOSAL_SNIPPET,
} GpssProposalKind;

typedef struct {
    GpssProposalKind kind;
    char *text;          /* takes the place of what is typed of the word; a snippet's id */
    const char *summary; /* translated */
} GpssProposal;

/* The GpssProposals that begin with what is typed, the likeliest kinds first. */
GArray *gpss_complete(const GpssModel *model, const GpssNames *names, const GpssPlace *place);

/* Whether the place calls for one of a few words or names, so that a list is worth showing before
 * anything is typed. */
bool gpss_complete_is_narrow(const GpssPlace *place);
