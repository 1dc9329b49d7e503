#include "engine/cohort.h"

#include "engine/blocks/blocks.h"

enum {
    MOST_BLOCKS = 8,
    WAKES_BETWEEN_SEARCHES = 16, /* so that a chain of unlike waiters pays little for them */
    REFUSALS_IN_ONE_TRY = 32,    /* so many are looked over for the work of trying one waiter */
};

typedef struct {
    int32_t number, n_members;
    bool has_refused; /* since anything changed */
} CohortBlock;

/* The element that a member waits on, and what it held when the member was last refused. */
typedef struct {
    const Cell *element;
    double number;
    GpssValueKind kind;
    Id xact;
} Refusal;

struct Cohort {
    const Entity *entity; /* any of those that it waits on */
    Id first, last;
    int32_t length;
    /* The leader is on the CEC. Those after it, up to `last_woken`, count as right behind it. */
    Id leader, last_woken;
    /* A member that has been tried, and neither waits again nor has left the retry chains. */
    Id mover;
    CohortBlock *movers_block;
    CohortBlock blocks[MOST_BLOCKS];
    /* Of each member in turn, if they wait on elements; else NULL. */
    GArray *refusals;
    guint n_tried; /* the members before the leader */
};

#define FOR_EACH_RETRY(membership, sim, xact)                                                      \
    for (const Membership *membership = retry_at(sim, (xact)->retries); membership;                \
         membership = retry_at(sim, membership->next_of_xact))

static const Membership *retry_at(const GpssSim *sim, Id id)
{
    return id ? membership_at(sim, id) : NULL;
}

static Id xact_of_retry(const GpssSim *sim, Id id)
{
    return id ? membership_at(sim, id)->xact : 0;
}

static Id find_retry(const GpssSim *sim, Id xact, const Entity *entity)
{
    return *member_chain_find(sim, &xact_at(sim, xact)->retries, entity);
}

static Id xact_after(const GpssSim *sim, Id xact, const Entity *entity)
{
    return xact_of_retry(sim, membership_at(sim, find_retry(sim, xact, entity))->after);
}

static Id xact_before(const GpssSim *sim, Id xact, const Entity *entity)
{
    return xact_of_retry(sim, membership_at(sim, find_retry(sim, xact, entity))->before);
}

static Cohort *cohort_of(const GpssSim *sim, const Xact *member)
{
    return entity_at(sim, membership_at(sim, member->retries)->entity)->cohort;
}

/* The entry for that block, or else an unused one, or else NULL. */
static CohortBlock *find_block(Cohort *cohort, int32_t number)
{
    CohortBlock *unused = NULL;
    for (CohortBlock *block = cohort->blocks; block < cohort->blocks + MOST_BLOCKS; block++) {
        if (block->n_members && block->number == number)
            return block;
        if (!block->n_members && !unused)
            unused = block;
    }
    return unused;
}

static void forget_refusals(Cohort *cohort)
{
    for (int i = 0; i < MOST_BLOCKS; i++)
        cohort->blocks[i].has_refused = false;
}

static bool all_blocks_refuse(const Cohort *cohort)
{
    for (int i = 0; i < MOST_BLOCKS; i++) {
        if (cohort->blocks[i].n_members && !cohort->blocks[i].has_refused)
            return false;
    }
    return true;
}

static bool is_waiting(const Xact *xact)
{
    return xact->place == PLACE_RETRY || xact->place == PLACE_CURRENT;
}

/* Whether they have one priority, and one is right behind the other on all the chains of both. */
static bool stand_together(const GpssSim *sim, Id front, Id back)
{
    const Xact *a = xact_at(sim, front), *b = xact_at(sim, back);
    if (!front || !back || !is_waiting(a) || !is_waiting(b) || a->priority != b->priority)
        return false;
    int32_t excess = 0;
    FOR_EACH_RETRY (retry, sim, a) {
        if (xact_of_retry(sim, retry->after) != back)
            return false;
        excess++;
    }
    FOR_EACH_RETRY (retry, sim, b)
        excess--;
    return excess == 0;
}

static bool admits_block(GpssSim *sim, const Cohort *cohort, const Statement *code)
{
    return cohort->refusals ? block_awaits_element(sim, code) : block_treats_all_alike(sim, code);
}

static bool enlist(GpssSim *sim, Cohort *cohort, Id id)
{
    Xact *xact = xact_at(sim, id);
    const Statement *code = sim->blocks[xact->next].code;
    CohortBlock *block = find_block(cohort, xact->next);
    /* Entering a TRANSFER counts, whereas trying it again does not. */
    if (!block || !code ||
        (code->source->verb == GPSS_VERB_TRANSFER) != ((xact->flags & XACT_RESIDENT) != 0))
        return false;
    if (!block->n_members && !admits_block(sim, cohort, code))
        return false;
    if (cohort->refusals) {
        /* No number equals NAN, so it will be tried. */
        static const Cell unknown = {0};
        Refusal refusal = {&unknown, NAN, .xact = id};
        g_array_append_val(cohort->refusals, refusal);
    }
    block->number = xact->next;
    block->n_members++;
    /* It is about to be woken again, with the others. */
    if (xact->place == PLACE_CURRENT)
        chain_remove(sim, &sim->current_chain, xact);
    xact->place = PLACE_RETRY;
    xact->flags |= XACT_IN_COHORT;
    cohort->last = id;
    cohort->length++;
    return true;
}

static void extend(GpssSim *sim, Cohort *cohort)
{
    Id next;
    do
        next = xact_after(sim, cohort->last, cohort->entity);
    while (stand_together(sim, cohort->last, next) && enlist(sim, cohort, next));
}

static void set_cohort_of_chains(GpssSim *sim, const Xact *member, Cohort *cohort)
{
    FOR_EACH_RETRY (retry, sim, member)
        entity_at(sim, retry->entity)->cohort = cohort;
}

static bool shares_chain_with_cohort(const GpssSim *sim, const Xact *xact)
{
    FOR_EACH_RETRY (retry, sim, xact) {
        if (entity_at(sim, retry->entity)->cohort)
            return true;
    }
    return false;
}

/* A run that is worth having holds most of the chain, and so its middle. */
static void form(GpssSim *sim, const Entity *entity)
{
    Id middle = entity->retry.head;
    for (int32_t i = 0; i < entity->retry.length / 2; i++)
        middle = membership_at(sim, middle)->after;
    Id first = xact_of_retry(sim, middle);
    while (stand_together(sim, xact_before(sim, first, entity), first))
        first = xact_before(sim, first, entity);

    const Xact *xact = xact_at(sim, first);
    Cohort cohort = {entity, first};
    if (!is_waiting(xact) || shares_chain_with_cohort(sim, xact))
        return;
    if (!enlist(sim, &cohort, first)) {
        cohort.refusals = g_array_new(FALSE, FALSE, sizeof(Refusal));
        if (!enlist(sim, &cohort, first)) {
            g_array_unref(cohort.refusals);
            return;
        }
    }
    extend(sim, &cohort);
    sim->cohorts = g_slist_prepend(sim->cohorts, g_memdup2(&cohort, sizeof cohort));
    set_cohort_of_chains(sim, xact, sim->cohorts->data);
}

/* The woken member that comes after that one, or 0. */
static Id next_woken(const GpssSim *sim, const Cohort *cohort, Id member)
{
    return member == cohort->last_woken ? 0 : xact_after(sim, member, cohort->entity);
}

static void disband(GpssSim *sim, Cohort *cohort)
{
    chain_drop_index(&sim->current_chain);
    for (Id front = cohort->leader, back; front && (back = next_woken(sim, cohort, front));
         front = back) {
        Xact *xact = xact_at(sim, back);
        xact->place = PLACE_CURRENT;
        xact->rank = xact_at(sim, front)->rank;
        chain_insert_after(sim, &sim->current_chain, front, xact);
    }
    for (Id id = cohort->first; cohort->length--; id = xact_after(sim, id, cohort->entity))
        xact_at(sim, id)->flags &= ~XACT_IN_COHORT;
    set_cohort_of_chains(sim, xact_at(sim, cohort->first), NULL);
    sim->cohorts = g_slist_remove(sim->cohorts, cohort);
    g_clear_pointer(&cohort->refusals, g_array_unref);
    g_free(cohort);
}

void cohort_disband_of(GpssSim *sim, const Xact *xact)
{
    if (xact_is_in_cohort(xact))
        disband(sim, cohort_of(sim, xact));
}

void cohorts_disband(GpssSim *sim)
{
    while (sim->cohorts)
        disband(sim, sim->cohorts->data);
}

void cohorts_disband_awake(GpssSim *sim)
{
    for (GSList *link = sim->cohorts; link;) {
        Cohort *cohort = link->data;
        link = link->next;
        if (cohort->leader || cohort->mover)
            disband(sim, cohort);
    }
}

void cohorts_detach(GpssSim *sim)
{
    for (const GSList *link = g_steal_pointer(&sim->cohorts); link; link = link->next) {
        Cohort *copy = g_memdup2(link->data, sizeof *copy);
        copy->refusals = NULL;
        disband(sim, copy);
    }
}

void cohort_gather(GpssSim *sim, Entity *entity)
{
    if (entity->cohort && entity->cohort->mover)
        disband(sim, entity->cohort);
    if (entity->cohort)
        extend(sim, entity->cohort);
    if (entity->wakes_until_search > 0) {
        entity->wakes_until_search--;
        return;
    }
    if (entity->cohort && 2 * entity->cohort->length > entity->retry.length)
        return;
    if (entity->cohort)
        disband(sim, entity->cohort);
    form(sim, entity);
    entity->wakes_until_search = WAKES_BETWEEN_SEARCHES;
}

static void put_to_sleep(GpssSim *sim, Cohort *cohort)
{
    if (!cohort->leader)
        return;
    Xact *leader = xact_at(sim, cohort->leader);
    chain_remove(sim, &sim->current_chain, leader);
    leader->place = PLACE_RETRY;
    cohort->leader = 0;
}

Id cohort_wake(GpssSim *sim, const Entity *entity)
{
    Cohort *cohort = entity->cohort;
    put_to_sleep(sim, cohort);
    forget_refusals(cohort);
    cohort->leader = cohort->first;
    cohort->last_woken = cohort->last;
    cohort->n_tried = 0;
    schedule_now(sim, xact_at(sim, cohort->leader));
    return find_retry(sim, cohort->last, entity);
}

void cohort_begin_try(GpssSim *sim, const Xact *member)
{
    Cohort *cohort = cohort_of(sim, member);
    Id id = xact_id(sim, member);
    if (id == cohort->leader) {
        cohort->n_tried++;
        cohort->leader = next_woken(sim, cohort, id);
        if (cohort->leader)
            schedule_first(sim, xact_at(sim, cohort->leader));
    }
    if (cohort->mover == id)
        return;
    if (cohort->mover) {
        disband(sim, cohort);
        return;
    }
    cohort->mover = id;
    cohort->movers_block = find_block(cohort, member->next);
}

/* Those up to `last` count as tried and refused. `leader` is the one behind them, if any. */
static void pass_over(GpssSim *sim, Cohort *cohort, Id last, Id leader)
{
    put_to_sleep(sim, cohort);
    sim->active = sim->subject = last;
    cohort->leader = leader;
    if (leader)
        schedule_first(sim, xact_at(sim, leader));
}

static bool refusal_stands(const Refusal *refusal)
{
    return refusal->element->number == refusal->number && refusal->element->kind == refusal->kind;
}

static void refuse_by_element(GpssSim *sim, Cohort *cohort)
{
    Refusal *first = &g_array_index(cohort->refusals, Refusal, 0);
    Refusal *refused = first + cohort->n_tried - 1;
    const Cell *element = sim->consulted.element;
    *refused = (Refusal){element, element->number, element->kind, refused->xact};

    const Refusal *next = refused + 1, *end = first + cohort->refusals->len;
    while (next < end && refusal_stands(next))
        next++;
    if (next > refused + 1)
        pass_over(sim, cohort, next[-1].xact, next < end ? next->xact : 0);
    cohort->n_tried = (guint)(next - first);
    sim_spend(sim, (int32_t)((next - refused) / REFUSALS_IN_ONE_TRY));
}

void cohort_refuse(GpssSim *sim, const Xact *member)
{
    Cohort *cohort = cohort_of(sim, member);
    if (member->next != cohort->movers_block->number) {
        disband(sim, cohort);
        return;
    }
    cohort->mover = 0;
    cohort->movers_block->has_refused = true;
    if (cohort->refusals)
        refuse_by_element(sim, cohort);
    else if (cohort->leader && all_blocks_refuse(cohort))
        pass_over(sim, cohort, cohort->last_woken, 0);
}

void cohort_leave(GpssSim *sim, Xact *member)
{
    Cohort *cohort = cohort_of(sim, member);
    Id id = xact_id(sim, member);
    if (id != cohort->mover || cohort->length == 1) {
        disband(sim, cohort);
        return;
    }
    if (id == cohort->first)
        cohort->first = xact_after(sim, id, cohort->entity);
    else if (id == cohort->last)
        cohort->last = xact_before(sim, id, cohort->entity);
    if (cohort->refusals)
        g_array_remove_index(cohort->refusals, --cohort->n_tried);
    cohort->length--;
    cohort->movers_block->n_members--;
    cohort->mover = 0;
    forget_refusals(cohort);
    member->flags &= ~XACT_IN_COHORT;
}
