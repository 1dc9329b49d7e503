#include "debug/inspect/xact-location.h"

/* A transaction may be on several chains; the one of the highest rank says what it does next. */
static int rank(const GpssChainInfo *chain)
{
    switch (chain->kind) {
    case GPSS_CHAIN_GROUP:
        return 0;
    case GPSS_CHAIN_INTERRUPT:
        return 1;
    case GPSS_CHAIN_RETRY:
        return 2;
    default:
        return 3;
    }
}

GpssXactLocation gpss_find_xact(const GpssSnapshot *snapshot, int64_t number)
{
    GpssXactLocation found = {0};

    for (int32_t c = 0; c < snapshot->n_chains; c++) {
        const GpssChainInfo *chain = &snapshot->chains[c];

        if (found.chain && rank(chain) <= rank(found.chain))
            continue;
        for (int32_t i = 0; i < chain->n_members; i++) {
            if (chain->members[i].number == number)
                found = (GpssXactLocation){&chain->members[i], chain, i + 1};
        }
    }
    if (!found.xact && snapshot->active && snapshot->active->number == number)
        found.xact = snapshot->active;
    return found;
}

bool gpss_xact_is_gone(const GpssSnapshot *snapshot, int64_t number)
{
    for (int32_t c = 0; c < snapshot->n_chains; c++) {
        if (snapshot->chains[c].n_members < snapshot->chains[c].length)
            return false;
    }
    return number <= snapshot->newest_xact && !gpss_find_xact(snapshot, number).chain;
}

bool gpss_xact_is_unborn(const GpssSnapshot *snapshot, int64_t number)
{
    GpssXactLocation at = gpss_find_xact(snapshot, number);

    return at.chain ? at.xact->current == 0 : number > snapshot->newest_xact;
}

bool gpss_chain_holds_waiters(const GpssChainInfo *chain)
{
    return chain->kind != GPSS_CHAIN_CURRENT && chain->kind != GPSS_CHAIN_FUTURE &&
           chain->kind != GPSS_CHAIN_GROUP;
}
