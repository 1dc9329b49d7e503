/* The future events chain against a sorted list. */
#include "engine/store/future.h"
#include "support/support.h"

static const Pool no_xacts = {.words = (uint64_t[1]){0}};

static gint compare_events(gconstpointer a, gconstpointer b, gpointer data)
{
    const Event *first = a, *second = b;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->xact - second->xact;
}

static double draw_delay(GRand *chance, int spread)
{
    switch (spread) {
    case 0:
        return g_rand_int_range(chance, 1, 4);
    case 1:
        return g_rand_double(chance) * 1000;
    default:
        return pow(10, g_rand_double_range(chance, -9, 9));
    }
}

static double take_first(Future *future, GSequence *expected)
{
    GSequenceIter *first = g_sequence_get_begin_iter(expected);
    const Event *wanted = g_sequence_get(first);
    assert_true(future_is_ready(future, &no_xacts));
    assert_int_equal(future_first(future)->xact, wanted->xact);
    double time = future_time(wanted->key);
    future_drop_first(future);
    g_sequence_remove(first);
    return time;
}

static void check(guint32 seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    g_autoptr(GSequence) expected = g_sequence_new(g_free);
    Future future;
    future_init(&future);
    double clock = 0;
    Id serial = 0;
    for (int phase = 0; phase < 8; phase++) {
        int goal = 1 << g_rand_int_range(chance, 0, 12), spread = g_rand_int_range(chance, 0, 3);
        for (int step = 0; step < 3000; step++) {
            int length = g_sequence_get_length(expected);
            if (length && g_rand_int_range(chance, 0, 10) < (length > goal ? 8 : 2)) {
                clock = take_first(&future, expected);
                continue;
            }
            /* Integration looks at the next event, and may then schedule one before it. */
            if (g_rand_int_range(chance, 0, 50) == 0)
                future_is_ready(&future, &no_xacts);
            Event event = {future_key(clock + draw_delay(chance, spread)), ++serial};
            future_add(&future, event);
            g_sequence_insert_sorted(expected, g_memdup2(&event, sizeof event), compare_events,
                                     NULL);
        }
        Future original = future;
        future_detach(&future);
        future_clear(&original);
    }
    while (!g_sequence_is_empty(expected))
        take_first(&future, expected);
    assert_false(future_is_ready(&future, &no_xacts));
    future_clear(&future);
}

static void events_come_by_time_and_then_as_scheduled(void **state)
{
    for (guint32 seed = 1; seed <= 20; seed++)
        check(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_come_by_time_and_then_as_scheduled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
