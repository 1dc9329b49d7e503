/* The index of a storage's waiters against a scan of a plain array. */
#include "engine/store/demand-index.h"
#include "support/support.h"

typedef struct {
    Id xact;
    int32_t priority, demand;
} Waiter;

static void add(GArray *waiters, Waiter waiter)
{
    guint place = waiters->len;
    while (place && g_array_index(waiters, Waiter, place - 1).priority < waiter.priority)
        place--;
    g_array_insert_val(waiters, place, waiter);
}

static Id take(GArray *waiters, int32_t room)
{
    for (guint i = 0; i < waiters->len; i++) {
        Waiter waiter = g_array_index(waiters, Waiter, i);
        if (waiter.demand <= room) {
            g_array_remove_index(waiters, i);
            return waiter.xact;
        }
    }
    return 0;
}

static void check(guint32 seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    g_autoptr(GArray) waiters = g_array_new(FALSE, FALSE, sizeof(Waiter));
    DemandIndex *index = demand_index_new();
    int32_t most = 1 << seed % 8, n_priorities = 1 << seed % 5;
    for (Id xact = 1; xact <= 6000; xact++) {
        if (g_rand_int_range(chance, 0, 10) < (xact < 3000 ? 7 : 2)) {
            Waiter waiter = {xact, g_rand_int_range(chance, 0, n_priorities) - 3,
                             g_rand_int_range(chance, 0, most + 1)};
            demand_index_add(index, waiter.xact, waiter.priority, waiter.demand);
            add(waiters, waiter);
        } else {
            int32_t room = g_rand_int_range(chance, 0, most + 1);
            assert_int_equal(demand_index_take(index, room), take(waiters, room));
        }
    }
    demand_index_free(index);
}

static void it_takes_whom_a_scan_would(void **state)
{
    for (guint32 seed = 1; seed <= 20; seed++)
        check(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_whom_a_scan_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
