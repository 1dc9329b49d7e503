/* Chains of transactions. An ordered chain runs from the highest rank to the lowest. */
#pragma once

#include "engine/state.h"

#define FOR_EACH_XACT(xact, sim, chain)                                                            \
    for (Xact *xact = chain_first(sim, chain); xact; xact = chain_next(sim, xact))

static inline Xact *chain_first(const GpssSim *sim, const Chain *chain)
{
    return chain->head ? xact_at(sim, chain->head) : NULL;
}

static inline Xact *chain_next(const GpssSim *sim, const Xact *xact)
{
    return xact->after ? xact_at(sim, xact->after) : NULL;
}

/* The slow halves of the functions below. */
void chain_insert_within(GpssSim *sim, Chain *chain, Xact *xact, bool ahead_of_peers);
void chain_unindex(GpssSim *sim, Chain *chain, const Xact *xact);
void chain_drop_index(Chain *chain);

/* Inserts after `before`, or at the head if that is 0, in a chain that is not kept by rank. */
static inline void chain_insert_after(GpssSim *sim, Chain *chain, Id before, Xact *xact)
{
    Id id = xact_id(sim, xact);
    Id *forward = before ? &xact_at(sim, before)->after : &chain->head;
    Id after = *forward;
    xact->before = before;
    xact->after = after;
    *forward = id;
    *(after ? &xact_at(sim, after)->before : &chain->tail) = id;
    chain->length++;
}

static inline void chain_append(GpssSim *sim, Chain *chain, Xact *xact)
{
    Id id = xact_id(sim, xact), before = chain->tail;
    *(before ? &xact_at(sim, before)->after : &chain->head) = id;
    chain->tail = id;
    chain->length++;
    xact->before = before;
    xact->after = 0;
}

static inline void chain_insert_behind_peers(GpssSim *sim, Chain *chain, Xact *xact, double rank)
{
    xact->rank = rank;
    if (USUALLY(!chain->last_of_rank) &&
        (!chain->tail || USUALLY(xact_at(sim, chain->tail)->rank >= rank)))
        chain_append(sim, chain, xact);
    else
        chain_insert_within(sim, chain, xact, false);
}

static inline void chain_insert_ahead_of_peers(GpssSim *sim, Chain *chain, Xact *xact, double rank)
{
    xact->rank = rank;
    chain_insert_within(sim, chain, xact, true);
}

static inline void chain_remove(GpssSim *sim, Chain *chain, Xact *xact)
{
    if (RARELY(chain->last_of_rank))
        chain_unindex(sim, chain, xact);
    *(xact->before ? &xact_at(sim, xact->before)->after : &chain->head) = xact->after;
    *(xact->after ? &xact_at(sim, xact->after)->before : &chain->tail) = xact->before;
    chain->length--;
}

static inline Xact *chain_take_first(GpssSim *sim, Chain *chain)
{
    Xact *xact = xact_at(sim, chain->head);
    if (RARELY(chain->last_of_rank))
        chain_unindex(sim, chain, xact);
    Id after = xact->after;
    *(after ? &xact_at(sim, after)->before : &chain->tail) = 0;
    chain->head = after;
    chain->length--;
    return xact;
}

/* Empties the chain without touching its members, which must be destroyed too. */
void chain_clear(Chain *chain);

/* `list` is one of the transaction's lists of memberships. A queue has no chain: pass NULL. */
Membership *member_chain_join(GpssSim *sim, MemberChain *chain, const Entity *entity, Xact *xact,
                              Id *list, bool at_head);
/* `link` is where the transaction's list refers to the membership. */
void member_chain_leave(GpssSim *sim, MemberChain *chain, Id *link);
/* The link to the oldest membership of that entity in a transaction's list, or NULL. */
static inline Id *member_chain_find(const GpssSim *sim, Id *list, const Entity *entity)
{
    Id *oldest = NULL;
    for (Id *link = list; *link; link = &membership_at(sim, *link)->next_of_xact) {
        if (membership_at(sim, *link)->entity == entity->id)
            oldest = link;
    }
    return oldest;
}
