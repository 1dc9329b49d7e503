#include "engine/chain.h"

/* A search that passes this many members gives the chain an index. */
enum {
    LONGEST_WALK = 32
};

static void index_as_last(GpssSim *sim, Chain *chain, const Xact *xact)
{
    rank_index_set(chain->last_of_rank, xact->rank, xact_id(sim, xact));
}

static bool is_last_of_rank(const GpssSim *sim, const Xact *xact)
{
    return !xact->after || xact_at(sim, xact->after)->rank != xact->rank;
}

static void build_index(GpssSim *sim, Chain *chain)
{
    chain->last_of_rank = rank_index_new();
    FOR_EACH_XACT (xact, sim, chain) {
        if (is_last_of_rank(sim, xact))
            index_as_last(sim, chain, xact);
    }
}

void chain_drop_index(Chain *chain)
{
    g_clear_pointer(&chain->last_of_rank, rank_index_free);
}

static bool stays_before(double member, double newcomer, bool ahead_of_peers)
{
    return ahead_of_peers ? member > newcomer : member >= newcomer;
}

static Id find_predecessor(GpssSim *sim, Chain *chain, double rank, bool ahead_of_peers)
{
    if (!chain->head || !stays_before(xact_at(sim, chain->head)->rank, rank, ahead_of_peers))
        return 0;
    /* The head stays before, so this ends there at the latest. */
    Id before = chain->tail;
    for (int steps = 0; steps < (chain->last_of_rank ? 1 : LONGEST_WALK); steps++) {
        if (stays_before(xact_at(sim, before)->rank, rank, ahead_of_peers))
            return before;
        before = xact_at(sim, before)->before;
    }
    if (!chain->last_of_rank)
        build_index(sim, chain);
    return rank_index_find_from(chain->last_of_rank,
                                ahead_of_peers ? nextafter(rank, INFINITY) : rank);
}

void chain_insert_within(GpssSim *sim, Chain *chain, Xact *xact, bool ahead_of_peers)
{
    chain_insert_after(sim, chain, find_predecessor(sim, chain, xact->rank, ahead_of_peers), xact);
    if (chain->last_of_rank && is_last_of_rank(sim, xact))
        index_as_last(sim, chain, xact);
}

void chain_unindex(GpssSim *sim, Chain *chain, const Xact *xact)
{
    if (chain->length <= LONGEST_WALK / 2)
        chain_drop_index(chain);
    else if (!is_last_of_rank(sim, xact))
        return;
    else if (xact->before && xact_at(sim, xact->before)->rank == xact->rank)
        index_as_last(sim, chain, xact_at(sim, xact->before));
    else
        rank_index_remove(chain->last_of_rank, xact->rank);
}

void chain_clear(Chain *chain)
{
    chain_drop_index(chain);
    *chain = (Chain){0};
}

Membership *member_chain_join(GpssSim *sim, MemberChain *chain, const Entity *entity, Xact *xact,
                              Id *list, bool at_head)
{
    Id id = pool_take(&sim->memberships);
    Membership *membership = membership_at(sim, id);
    *membership = (Membership){*list, xact_id(sim, xact), entity->id, .since = sim->clock};
    *list = id;
    if (chain) {
        Id before = at_head ? 0 : chain->tail, after = at_head ? chain->head : 0;
        membership->before = before;
        membership->after = after;
        *(before ? &membership_at(sim, before)->after : &chain->head) = id;
        *(after ? &membership_at(sim, after)->before : &chain->tail) = id;
        chain->length++;
    }
    return membership;
}

void member_chain_leave(GpssSim *sim, MemberChain *chain, Id *link)
{
    Id id = *link;
    const Membership *membership = membership_at(sim, id);
    if (chain) {
        Id before = membership->before, after = membership->after;
        *(before ? &membership_at(sim, before)->after : &chain->head) = after;
        *(after ? &membership_at(sim, after)->before : &chain->tail) = before;
        chain->length--;
    }
    *link = membership->next_of_xact;
    pool_give(&sim->memberships, id);
}
