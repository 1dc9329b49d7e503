/* The vectors follow from the generator's definition; the runs are published GPSS World results. */
#include "engine/random/distributions.h"
#include "lang/domains.h"
#include "unit/engine/sims.h"

static RandomStream stream_of(int32_t seed)
{
    RandomStream stream = {0};
    random_seed(&stream, seed);
    return stream;
}

static void draws_take_whole_bytes(void **state)
{
    static const struct {
        int32_t seed;
        uint32_t bounds[5], values[5];
    } cases[] = {
        {1, {256, 256, 256, 256, 256}, {0x7E, 0xDA, 0xAC, 0xF5, 0xDD}},
        {2, {1e6, 1e6, 1e6, 1e6, 1e6}, {636156, 506859, 713406, 520986, 927107}},
        {176, {1000, 1000, 1000, 1000, 1000}, {704, 726, 153, 406, 317}},
        {1, {3, 3, 3, 3, 3}, {2, 2, 0, 1, 1}},
        {1, {1000, 2, 1e6, 24, 1e6}, {638, 0, 777717, 17, 625965}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        RandomStream stream = stream_of(cases[i].seed);
        for (int draw = 0; draw < 5; draw++)
            assert_int_equal(random_below(&stream, cases[i].bounds[draw]), cases[i].values[draw]);
    }
}

static void confirmed_distributions_give_their_vectors(void **state)
{
    static const struct {
        GpssBuiltin builtin;
        double arguments[GPSS_DOMAIN_MAX_ARGUMENTS], values[5];
    } cases[] = {
        {GPSS_BUILTIN_EXPONENTIAL, {0, 1}, {0.171541, 0.251393, 0.126708, 1.345179, 0.768835}},
        {GPSS_BUILTIN_NORMAL, {0, 1}, {0.551176, 0.447097, 0.549493, -0.345434, -0.074011}},
        {GPSS_BUILTIN_GAMMA, {0, 2, 2}, {12.705844, 3.676547, 2.757241, 8.537724, 6.263421}},
        {GPSS_BUILTIN_POISSON, {10}, {8, 14, 11, 4, 8}},
        {GPSS_BUILTIN_DUNIFORM, {1, 6}, {6, 5, 6, 2, 3}},
        {GPSS_BUILTIN_UNIFORM, {0, 1}, {0.842366, 0.777717, 0.880991, 0.260493, 0.463553}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        RandomStream stream = stream_of(1);
        SpareNormal spare = {0};
        const Distribution *distribution = distribution_find(cases[i].builtin);
        for (int draw = 0; draw < 5; draw++)
            assert_near(distribution_draw(distribution, &stream, &spare, cases[i].arguments),
                        cases[i].values[draw], 5.1e-7);
    }
}

/* Long runs of logarithms start the batches, and each other draw must take up where they were. */
static void batches_of_logarithms_change_no_draw(void **state)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    RandomStream batched = stream_of(7), plain = stream_of(7);
    for (int round = 0; round < 200; round++) {
        for (int32_t left = g_rand_int_range(chance, 0, 6 * RANDOM_BATCH); left > 0; left--) {
            double unit = random_unit(&plain);
            assert_near(random_log(&batched), log(MAX(unit, 1e-6)), 0);
        }
        assert_int_equal(random_count_states(&batched), random_count_states(&plain));
        uint32_t bound = 1U << g_rand_int_range(chance, 1, 20);
        assert_int_equal(random_below(&batched, bound), random_below(&plain, bound));
    }
}

static void published_runs_repeat(void **state)
{
    g_autoptr(GpssSim) sim = finished_sim_of(" GENERATE 5\n SEIZE 1\n ADVANCE 4,3\n RELEASE 1\n"
                                             " TRANSFER 0.1,Good,Bad\nGood TERMINATE 1\n"
                                             "Bad TERMINATE 1\n START 1000");
    assert_near(gpss_sim_get_clock(sim), 5006.992, 0.0005);
    assert_near(value_of(sim, "N$Bad"), 94, 0);
    assert_near(value_of(sim, "FT1"), 3.911, 0.0005);

    g_autoptr(GpssSim) long_run =
        finished_sim_of(" GENERATE (Exponential(20,0,55.261))\n TERMINATE 1\n START 1888885");
    assert_near(gpss_sim_get_clock(long_run), 104491323.807, 0.0005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_take_whole_bytes),
        cmocka_unit_test(confirmed_distributions_give_their_vectors),
        cmocka_unit_test(batches_of_logarithms_change_no_draw),
        cmocka_unit_test(published_runs_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
