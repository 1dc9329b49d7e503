#include "base/generator.h"
#include "lang/streams.h"
#include "sims.h"

#include <math.h>

#define QUEUE_OF(arrival, service)                                                                 \
    " GENERATE " arrival "\n QUEUE Line\n SEIZE Desk\n DEPART Line\n ADVANCE " service             \
    "\n RELEASE Desk\n TERMINATE 1\n"
#define MM1(a, b) QUEUE_OF("(Exponential(" #a ",0,1))", "(Exponential(" #b ",0,0.9))")

static GpssSim *sim_with_setting(const char *text, const char *setting, const char *value,
                                 const GpssRunOptions *options)
{
    GpssSettings settings = gpss_settings_default();
    assert_true(!setting || gpss_settings_set(&settings, setting, value, NULL));
    return sim_with(text, &settings, options);
}

static GpssReseeding reseeding_of(const GpssSim *sim)
{
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    return snapshot->reseeding;
}

static void expect(const char *blocks, GpssReseeding reseeding)
{
    g_autofree char *text = g_strconcat(blocks, " START 10\n", NULL);
    g_autoptr(GpssSim) sim = finished_sim_of(text);
    if (reseeding_of(sim) != reseeding)
        fail_msg("%d, not %d, for\n%s", reseeding_of(sim), reseeding, text);
}

static void the_wait_is_that_of_the_formula(void **state)
{
    /* 8.1, with a standard error of 0.18; related streams give 5.6 to 6.5. */
    g_autoptr(GpssSim) sim = finished_sim_of(MM1(2, 1) " START 1000000");
    assert_true(fabs(value_of(sim, "QT$Line") - 8.1) < 0.6);
}

static void related_streams_in_step_are_parted(void **state)
{
    expect(MM1(1, 2), GPSS_RESEEDING_LOW);
    expect(MM1(2, 4), GPSS_RESEEDING_LOW);
    expect(MM1(3, 2), GPSS_RESEEDING_LOW);
    expect(MM1(6, 7), GPSS_RESEEDING_LOW);
    expect(MM1(5, 10), GPSS_RESEEDING_LOW);
    expect(MM1(1, 10), GPSS_RESEEDING_FIRST);
    expect(MM1(100, 200), GPSS_RESEEDING_HIGH);
    expect(QUEUE_OF("10,5", "(Uniform(2,4,14))"), GPSS_RESEEDING_LOW);
    expect("Ff FUNCTION RN3,C2\n0,0/1,2\n" QUEUE_OF("(Exponential(1,0,1))", "0.9,FN$Ff"),
           GPSS_RESEEDING_NONE); /* such a function draws twice */
    expect("Other EQU 2\n" MM1(1, Other), GPSS_RESEEDING_LOW);
    expect("INITIAL X$Other,2\n" MM1(1, X$Other), GPSS_RESEEDING_LOW);
    /* The second draw comes 3,000 customers after the first. */
    expect(" GENERATE (Exponential(1,0,1))\n ADVANCE 3000\n ADVANCE (Exponential(2,0,1))\n"
           " TERMINATE 1\n",
           GPSS_RESEEDING_LOW);
    /* Only the last two of three keep step. */
    expect(QUEUE_OF("(Exponential(1,0,1)+Exponential(1,0,1))",
                    "(Exponential(2,0,1)+Exponential(3,0,0.5))"),
           GPSS_RESEEDING_LOW);
}

static void the_streams_of_the_settings_count(void **state)
{
    g_autoptr(GpssSim) sim =
        sim_with_setting(QUEUE_OF("10,5", "9,5") " START 5", "advance-stream", "2", NULL);
    finish(sim);
    assert_int_equal(reseeding_of(sim), GPSS_RESEEDING_LOW);
}

static void other_models_keep_their_seeds(void **state)
{
    expect(MM1(1, 1), GPSS_RESEEDING_NONE);
    expect(MM1(1, 101), GPSS_RESEEDING_NONE);
    expect(MM1(20, 553), GPSS_RESEEDING_NONE);
    expect(" RMULT 1,2\n" MM1(1, 2), GPSS_RESEEDING_NONE);
    expect(" RMULT 7\n" MM1(1, 2), GPSS_RESEEDING_NONE);
    expect(MM1(1, 2) " CLEAR\n RMULT 1,2\n", GPSS_RESEEDING_NONE);
    expect(QUEUE_OF("(Exponential(1,0,1))", "(Exponential(2,0,0.4)+Exponential(2,0,0.4))"),
           GPSS_RESEEDING_NONE);
    expect(MM1(1, 1) " GENERATE (Exponential(2,0,50))\n TERMINATE\n", GPSS_RESEEDING_NONE);
    expect("Unused VARIABLE RN2\n" MM1(1, 1), GPSS_RESEEDING_NONE);
}

static void the_rmult_line_gives_the_same_run(void **state)
{
    static const char *const models[] = {MM1(1, 2) " START 500", MM1(1, 10) " START 500"};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(GpssSim) ours = finished_sim_of(models[i]);
        g_autofree char *operands = gpss_reseeding_dup_operands(reseeding_of(ours));
        g_autofree char *text = g_strconcat(" RMULT ", operands, "\n", models[i], NULL);
        g_autoptr(GpssSim) theirs = sim_with_setting(text, "gpss-world-faults", "on", NULL);
        finish(theirs);
        assert_true(gpss_sim_get_clock(ours) == gpss_sim_get_clock(theirs));
        assert_int_equal(gpss_sim_get_world_faults(theirs), 0);
        g_autoptr(GpssSnapshot) a = gpss_sim_snapshot(ours, GPSS_SNAPSHOT_LIGHT);
        g_autoptr(GpssSnapshot) b = gpss_sim_snapshot(theirs, GPSS_SNAPSHOT_LIGHT);
        assert_int_equal(a->queues[0].entity.number, b->queues[0].entity.number);
    }
}

static void the_setting_leaves_them_related(void **state)
{
    g_autoptr(GpssSim) sim =
        sim_with_setting(MM1(1, 2) " START 500", "gpss-world-faults", "on", NULL);
    g_autoptr(GpssSim) seeded = finished_sim_of(" RMULT 1,2\n" MM1(1, 2) " START 500");
    finish(sim);
    assert_true(gpss_sim_get_clock(sim) == gpss_sim_get_clock(seeded));
    assert_true(
        gpss_world_faults_has(gpss_sim_get_world_faults(sim), GPSS_WORLD_FAULT_RELATED_STREAMS));
}

static double clock_after(const char *const *commands, bool typed)
{
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    for (int i = 0; !typed && commands[i]; i++)
        g_ptr_array_add(options->commands, g_strdup(commands[i]));
    g_autoptr(GpssSim) sim = sim_with_setting(MM1(1, 2), NULL, NULL, options);
    finish(sim);
    for (int i = 0; typed && commands[i]; i++) {
        assert_true(gpss_sim_send(sim, commands[i], NULL));
        finish(sim);
    }
    return gpss_sim_get_clock(sim);
}

static void every_way_of_starting_gives_one_run(void **state)
{
    static const char *const ways[][4] = {
        {"START 300"}, {"START 1", "START 299"}, {"STEP 3", "START 300"}, {"SHOW 1", "START 300"}};
    g_autoptr(GpssSim) sim = finished_sim_of(MM1(1, 2) " START 300");
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_true(clock_after(ways[i], false) == gpss_sim_get_clock(sim));
        assert_true(clock_after(ways[i], true) == gpss_sim_get_clock(sim));
    }
    static const char *const cleared[] = {"CLEAR", "RMULT 5,77", "START 300", NULL};
    assert_true(clock_after(cleared, false) == clock_after(cleared, true));
}

/* Stepping back goes on from a copy, which may be from before the trial. */
static void copies_and_single_steps_give_one_run(void **state)
{
    g_autoptr(GpssSim) whole = finished_sim_of(MM1(1, 2) " START 300");
    g_autoptr(GpssSim) stepped = sim_of(MM1(1, 2) " START 300");
    for (int64_t position = 1; position < 5; position++) {
        g_autoptr(GpssSim) copy = gpss_sim_copy(stepped);
        finish(copy);
        assert_true(gpss_sim_get_clock(copy) == gpss_sim_get_clock(whole));
        gpss_sim_run(stepped, position);
    }
}

static void count_line(const char *line, gpointer count)
{
    *(int *)count += g_str_equal(line, "7");
}

static void the_trial_is_silent_and_draws_in_plus_count(void **state)
{
    g_autoptr(GpssSim) sim = sim_of("EXPERIMENT Throw() BEGIN\n DoCommand(\"SHOW 7\");\n"
                                    " Hits=0; Tries=0;\n WHILE (Tries<20000) DO BEGIN\n"
                                    "  Tries=Tries+1;\n"
                                    "  IF (Uniform(1,0,1)+Uniform(2,0,1)<0.5) THEN Hits=Hits+1;\n"
                                    " END;\nEND;\n CONDUCT Throw()\n");
    int count = 0;
    gpss_sim_set_host(sim, &(GpssSimHost){.journal = count_line, .data = &count});
    finish(sim);
    assert_int_equal(count, 1);
    assert_int_equal(reseeding_of(sim), GPSS_RESEEDING_LOW);
    assert_true(fabs(value_of(sim, "Hits/Tries") - 0.125) < 0.01);
}

static void an_endless_trial_obeys_the_limits(void **state)
{
    static const char text[] = "PROCEDURE Spin(Sn) BEGIN WHILE (1) DO Xx=Uniform(Sn,0,1); END;\n"
                               " GENERATE (Spin(2))\n TERMINATE 1\n START 1\n";
    for (int by_time = 0; by_time < 2; by_time++) {
        g_autoptr(GpssRunOptions) options = gpss_run_options_new();
        options->timeout = by_time ? 0.001 : 0;
        options->max_blocks = by_time ? 0 : 100;
        g_autoptr(GpssSim) sim = sim_with_setting(text, NULL, NULL, options);
        assert_int_equal(gpss_sim_finish(sim), GPSS_SIM_LIMIT);
    }
}

/* The generator keeps any ratio of its states modulo its modulus, so those count too. */
static void our_seeds_are_in_no_small_ratio(void **state)
{
    uint32_t seeds[GPSS_RMULT_STREAMS + 1] = {1};
    for (int32_t k = 1; k <= GPSS_RMULT_STREAMS; k++) {
        seeds[k] = (uint32_t)gpss_seeds_get_unrelated(k);
        for (int32_t i = 0; i < k; i++) {
            for (uint32_t p = 1; p <= 1000; p++) {
                for (uint32_t q = 1; p * q <= 1000; q++) {
                    uint32_t a = modular_product(seeds[i], p), b = modular_product(seeds[k], q);
                    assert_true(a != b && a + b != RANDOM_MODULUS);
                }
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wait_is_that_of_the_formula),
        cmocka_unit_test(related_streams_in_step_are_parted),
        cmocka_unit_test(the_streams_of_the_settings_count),
        cmocka_unit_test(other_models_keep_their_seeds),
        cmocka_unit_test(the_rmult_line_gives_the_same_run),
        cmocka_unit_test(the_setting_leaves_them_related),
        cmocka_unit_test(every_way_of_starting_gives_one_run),
        cmocka_unit_test(copies_and_single_steps_give_one_run),
        cmocka_unit_test(the_trial_is_silent_and_draws_in_plus_count),
        cmocka_unit_test(an_endless_trial_obeys_the_limits),
        cmocka_unit_test(our_seeds_are_in_no_small_ratio),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
