/* The check of invariants must be able to fail. */
#include "engine/chain.h"
#include "engine/entity.h"
#include "unit/engine/sims.h"

static void each_kind_of_damage_is_found(void **state)
{
    g_autoptr(GpssSim) sim = finished_sim_of("Hall EQU 1\nHall STORAGE 9\n"
                                             " GENERATE 1\n ENTER 1\n JOIN 1\n SEIZE 1\n"
                                             " ADVANCE 100\n TERMINATE\n"
                                             " GENERATE 20.5\n TERMINATE 1\n START 1\n");
    Entity *desk = entity_find(sim, GPSS_ENTITY_FACILITY, 1);
    Entity *hall = entity_find(sim, GPSS_ENTITY_STORAGE, 1);
    Xact *owner = xact_at(sim, desk->facility.owner), *waiter = chain_first(sim, &hall->waiting);
    int32_t *const counts[] = {
        &sim->n_xacts,
        &sim->n_cancelled_events,
        &sim->current_chain.length,
        &desk->waiting.length,
        &desk->retry.length,
        &owner->n_owned,
        &owner->n_preemptions,
        &owner->current,
        &waiter->holder,
        &waiter->before,
        &hall->storage.least_demand,
        &membership_at(sim, owner->memberships)->entity,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        ++*counts[i];
        assert_non_null(sim_check_invariants(sim));
        --*counts[i];
    }
    int64_t *const totals[] = {&desk->level.content, &hall->level.content, &hall->storage.capacity,
                               &sim->blocks[3].entries};
    for (size_t i = 0; i < G_N_ELEMENTS(totals); i++) {
        ++*totals[i];
        assert_non_null(sim_check_invariants(sim));
        --*totals[i];
    }
    assert_invariants(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_kind_of_damage_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
