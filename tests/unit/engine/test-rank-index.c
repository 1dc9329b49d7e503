/* The index of an ordered chain against a plain array. */
#include "engine/store/rank-index.h"
#include "support/support.h"

enum {
    N_RANKS = 3000
};

static double rank_at(int place)
{
    return (place - 1000) / 4.0;
}

static Id find_from(const Id *ids, int place)
{
    while (place < N_RANKS && !ids[place])
        place++;
    return place < N_RANKS ? ids[place] : 0;
}

/* Each phase fills or drains one stretch of ranks, so that leaves split, empty and merge. */
static void check(guint32 seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    RankIndex *index = rank_index_new();
    Id ids[N_RANKS] = {0}, serial = 0;
    for (int phase = 0; phase < 12; phase++) {
        int from = g_rand_int_range(chance, 0, N_RANKS);
        int to = g_rand_int_range(chance, from, N_RANKS) + 1;
        int fill = g_rand_int_range(chance, 0, 4);
        for (int step = 0; step < 3000; step++) {
            int place = g_rand_int_range(chance, from, to);
            if (g_rand_int_range(chance, 0, 3) < fill) {
                rank_index_set(index, rank_at(place), ids[place] = ++serial);
            } else if (ids[place]) {
                rank_index_remove(index, rank_at(place));
                ids[place] = 0;
            }
            place = g_rand_int_range(chance, 0, N_RANKS);
            assert_int_equal(rank_index_find_from(index, rank_at(place)), find_from(ids, place));
            assert_int_equal(rank_index_find_from(index, rank_at(place) + 0.1),
                             find_from(ids, place + 1));
        }
    }
    rank_index_free(index);
}

static void it_finds_what_an_array_would(void **state)
{
    for (guint32 seed = 1; seed <= 10; seed++)
        check(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_what_an_array_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
