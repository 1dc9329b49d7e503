#include "engine/invariants.h"

#include "engine/blocks/facility.h"
#include "engine/blocks/storage.h"

/* Whatever is recorded from two sides is counted up from one and down from the other. */
typedef struct {
    const GpssSim *sim;
    int32_t in_place[N_PLACES];
    int32_t *in_block; /* by number */
    int32_t *n_owned;  /* by record of the pool */
    int32_t n_memberships;
    const char *broken;
} Audit;

#define CHECK(condition) check(audit, condition, #condition)

static bool check(Audit *audit, bool holds, const char *condition)
{
    if (!holds && !audit->broken)
        audit->broken = condition;
    return holds;
}

static int32_t *count_owned(const Audit *audit, Id xact)
{
    return &audit->n_owned[xact / audit->sim->xacts.record_words];
}

/* `holder` is NULL for the CEC. */
static void check_chain(Audit *audit, const Chain *chain, Place place, const Entity *holder)
{
    const GpssSim *sim = audit->sim;
    bool is_by_priority = place == PLACE_CURRENT || place == PLACE_DELAY;
    int32_t length = 0;
    Id last = 0;
    FOR_EACH_XACT (xact, sim, chain) {
        if (!CHECK(xact->before == last))
            return;
        CHECK(xact->place == place);
        CHECK(!holder || xact->holder == holder->id);
        CHECK(!is_by_priority || !last || xact_at(sim, last)->rank >= xact->rank);
        last = xact_id(sim, xact);
        length++;
    }
    CHECK(chain->tail == last);
    CHECK(chain->length == length);
    audit->in_place[place] -= length;
}

static void check_member_chain(Audit *audit, const MemberChain *chain, const Entity *entity)
{
    const GpssSim *sim = audit->sim;
    int32_t length = 0;
    Id last = 0;
    for (Id id = chain->head; id; id = membership_at(sim, id)->after) {
        const Membership *membership = membership_at(sim, id);
        if (!CHECK(membership->before == last))
            return;
        CHECK(membership->entity == entity->id);
        CHECK(xact_at(sim, membership->xact)->place != PLACE_GONE);
        last = id;
        length++;
    }
    CHECK(chain->tail == last);
    CHECK(chain->length == length);
    audit->n_memberships -= length;
}

static void check_facility(Audit *audit, const Entity *facility)
{
    Id owner = facility->facility.owner;
    check_chain(audit, &facility->waiting, PLACE_DELAY, facility);
    check_chain(audit, &facility->facility.pending, PLACE_PENDING, facility);
    CHECK(facility->level.content == (owner != 0));
    CHECK(!facility_is_free(facility) ||
          !(facility->waiting.head || facility_is_contested(facility)));
    *count_owned(audit, owner) -= owner != 0;
}

static void check_storage(Audit *audit, const Entity *storage)
{
    check_chain(audit, &storage->waiting, PLACE_DELAY, storage);
    CHECK(storage->level.content <= storage->storage.capacity);
    CHECK(storage->level.content >= storage->storage.minimum);
    if (audit->broken)
        return;
    FOR_EACH_XACT (waiter, audit->sim, &storage->waiting) {
        CHECK(!storage_has_room(storage, waiter->demand));
        CHECK(waiter->demand >= storage->storage.least_demand);
    }
}

static void check_entity(Audit *audit, const Entity *entity)
{
    CHECK(entity->level.content >= 0 && entity->level.content <= entity->level.maximum);
    check_member_chain(audit, &entity->retry, entity);
    check_member_chain(audit, &entity->members, entity);
    if (entity->kind == GPSS_ENTITY_FACILITY) {
        check_facility(audit, entity);
    } else if (entity->kind == GPSS_ENTITY_STORAGE) {
        check_storage(audit, entity);
    } else if (entity->kind == GPSS_ENTITY_CHAIN) {
        check_chain(audit, &entity->waiting, PLACE_USER, entity);
        CHECK(entity->level.content == entity->waiting.length);
    } else if (entity->kind == GPSS_ENTITY_BLOCK) {
        check_chain(audit, &entity->waiting, PLACE_MATCH, entity);
    }
}

/* Counts the transaction's memberships of chains, and returns how many are of facilities. */
static int32_t count_memberships(Audit *audit, Id xact, Id list)
{
    const GpssSim *sim = audit->sim;
    int32_t n_of_facilities = 0;
    for (Id id = list; id; id = membership_at(sim, id)->next_of_xact) {
        GpssEntityKind kind = entity_at(sim, membership_at(sim, id)->entity)->kind;
        CHECK(membership_at(sim, id)->xact == xact);
        /* A queue has a retry chain, but no chain of its members. */
        audit->n_memberships += kind != GPSS_ENTITY_QUEUE || list == xact_at(sim, xact)->retries;
        n_of_facilities += kind == GPSS_ENTITY_FACILITY;
    }
    return n_of_facilities;
}

static void check_xacts(Audit *audit)
{
    const GpssSim *sim = audit->sim;
    int32_t n_living = 0;
    FOR_EACH_RECORD (id, &sim->xacts) {
        const Xact *xact = xact_at(sim, id);
        if (xact->place == PLACE_GONE)
            continue;
        n_living++;
        audit->in_place[xact->place]++;
        if (CHECK(xact->current >= 0 && xact->current <= sim->n_blocks))
            audit->in_block[xact->current]++;
        *count_owned(audit, id) += xact->n_owned;
        count_memberships(audit, id, xact->retries);
        CHECK(xact->n_preemptions == count_memberships(audit, id, xact->memberships));
        CHECK(xact->place != PLACE_MOVING);
        CHECK(xact->retries || !(xact->flags & XACT_IN_COHORT));
        CHECK(xact->place != PLACE_RETRY || xact->retries);
        CHECK(xact->place != PLACE_SUSPENDED || xact->n_preemptions);
        CHECK(!sim->xacts_are_indexed || int_map_get(&sim->xact_ids, xact->number) == id);
    }
    CHECK(sim->n_xacts == n_living);
    CHECK(!sim->xacts_are_indexed || sim->xact_ids.count == (uint32_t)n_living);
}

static void check_future(Audit *audit)
{
    const GpssSim *sim = audit->sim;
    g_autoptr(GArray) events = future_list(&sim->future);
    int32_t n_cancelled = 0;
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        if (!event_is_valid(sim, event)) {
            n_cancelled++;
            continue;
        }
        const Xact *xact = xact_at(sim, event->xact);
        CHECK(xact->place == PLACE_FUTURE);
        CHECK(xact->time == future_time(event->key) && xact->time >= sim->clock);
        audit->in_place[PLACE_FUTURE]--;
    }
    CHECK(sim->n_cancelled_events == n_cancelled);
}

static void check_totals(Audit *audit)
{
    const GpssSim *sim = audit->sim;
    static const Place on_chains[] = {PLACE_CURRENT, PLACE_FUTURE, PLACE_DELAY,
                                      PLACE_PENDING, PLACE_MATCH,  PLACE_USER};
    for (size_t i = 0; i < G_N_ELEMENTS(on_chains); i++)
        CHECK(audit->in_place[on_chains[i]] == 0);
    for (int32_t number = 1; number <= sim->n_blocks; number++)
        CHECK(block_count_residents(&sim->blocks[number]) == audit->in_block[number]);
    FOR_EACH_RECORD (id, &sim->xacts)
        CHECK(*count_owned(audit, id) == 0);
    CHECK(audit->n_memberships == 0);
}

const char *sim_check_invariants(const GpssSim *sim)
{
    g_autofree int32_t *in_block = g_new0(int32_t, sim->n_blocks + 1);
    g_autofree int32_t *n_owned = g_new0(int32_t, sim->xacts.end / sim->xacts.record_words + 1);
    Audit audit = {sim, .in_block = in_block, .n_owned = n_owned};
    check_xacts(&audit);
    check_chain(&audit, &sim->current_chain, PLACE_CURRENT, NULL);
    check_future(&audit);
    for (guint id = 1; id < sim->entities->len; id++)
        check_entity(&audit, entity_at(sim, (Id)id));
    check_totals(&audit);
    return audit.broken;
}
