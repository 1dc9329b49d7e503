/* The order of tied events against drawing them one by one from a list. */
#include "engine/random/lottery.h"
#include "support/support.h"

static void check(int32_t count)
{
    RandomStream stream = {0}, twin = {0};
    random_seed(&stream, count);
    random_seed(&twin, count);
    g_autoptr(GArray) remaining = g_array_new(FALSE, FALSE, sizeof(Id));
    for (Id id = 1; id <= count; id++)
        g_array_append_val(remaining, id);
    g_autofree Id *ids = g_memdup2(remaining->data, count * sizeof(Id));
    g_autofree Id *drawn = g_new(Id, count);

    lottery_draw(&stream, ids, count, drawn);
    for (int32_t i = 0; i < count; i++) {
        guint nth = remaining->len > 1 ? random_below(&twin, remaining->len) : 0;
        assert_int_equal(drawn[i], g_array_index(remaining, Id, nth));
        g_array_remove_index(remaining, nth);
    }
    assert_int_equal(random_below(&stream, RANDOM_GRAIN), random_below(&twin, RANDOM_GRAIN));
}

static void every_count_is_drawn_as_from_a_list(void **state)
{
    for (int32_t count = 1; count <= 300; count++)
        check(count);
    check(4096);
    check(4097);
    check(20011);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_count_is_drawn_as_from_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
