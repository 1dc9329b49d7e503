#include "debug/skip-idle.h"
#include "debug/step.h"
#include "replay/watch-value.h"
#include "report/report.h"
#include "runs.h"

static char *report_of(const GpssSim *sim)
{
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssReport) report = gpss_report_new_full(snapshot);

    return gpss_report_to_json(report);
}

static void assert_same_report(const GpssSim *actual, const GpssSim *expected)
{
    g_autofree char *a = report_of(actual), *b = report_of(expected);

    assert_string_equal(a, b);
}

static double read_now(const GpssTimeline *timeline, const char *expression)
{
    g_autoptr(GpssWatchValue) reading =
        gpss_watch_value_take(gpss_timeline_get_sim(timeline), expression, 0);

    return reading->number;
}

/* Each leaves a transaction holding nothing, so that any may follow any other. */
static const char *const stages[] = {
    "QUEUE Line@\nSEIZE Desk@\nDEPART Line@\nADVANCE (Exponential(2,0,3))\nRELEASE Desk@\n",
    "ENTER Pool,2\nADVANCE 4,3\nLEAVE Pool,2\n",
    "PREEMPT Lathe@,PR\nADVANCE 2\nRETURN Lathe@\n",
    "TEST L X$In@,2\nSAVEVALUE In@+,1\nADVANCE 5,4\nSAVEVALUE In@-,1\n",
    "SPLIT 2,Part@\nPart@ ADVANCE 6,5\nASSEMBLE 3\n",
    "LINK Wait@,FIFO,Go@\nGo@ ADVANCE 3\nUNLINK Wait@,Go@,1\n",
    "TRANSFER .3,,Skip@\nADVANCE 1\nSkip@ ASSIGN Luck,RN3\n",
    "TABULATE Ages\n",
};

static char *generate_model(GRand *dice)
{
    GString *text = g_string_new("Pool STORAGE 5\nAges TABLE M1,5,5,10\n"
                                 "GENERATE (Exponential(1,0,6))\nPRIORITY (RN4\\400)\n");

    for (int i = 0; i < 4; i++) {
        g_autoptr(GString) stage =
            g_string_new(stages[g_rand_int_range(dice, 0, G_N_ELEMENTS(stages))]);

        g_string_replace(stage, "@", (char[]){(char)('a' + i), 0}, 0);
        g_string_append(text, stage->str);
    }
    g_string_append(text, "TERMINATE 1\nSTART 1500,NP\nRESET\nSTART 3000\nCLEAR\nSTART 3000\n");
    return g_string_free(text, FALSE);
}

static void assert_moment_equals_a_plain_run(const GpssTimeline *timeline, const char *text)
{
    g_autoptr(GpssReplay) plain = replay_of(text);
    int64_t position = gpss_timeline_get_position(timeline);

    while (gpss_sim_get_position(plain->sim) < position)
        assert_int_equal(gpss_sim_run(plain->sim, position), GPSS_SIM_PAUSED);
    assert_same_report(gpss_timeline_get_sim(timeline), plain->sim);
}

static void going_back_and_forward_gives_the_identical_report(void **state)
{
    for (guint32 seed = 1; seed <= 8; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        g_autofree char *text = generate_model(dice);
        g_autoptr(GpssTimeline) timeline = timeline_at(text, GPSS_POSITION_END);
        g_autoptr(GpssReplay) uncut = replay_of(text);
        int64_t extent = gpss_timeline_get_extent(timeline);

        assert_int_equal(gpss_sim_finish(uncut->sim), GPSS_SIM_FINISHED);
        for (int i = 0; i < 3; i++) {
            int64_t position = g_rand_int_range(dice, 0, (gint32)extent - 100);

            assert_true(gpss_timeline_seek(timeline, position, NULL));
            advance_to(timeline, position + g_rand_int_range(dice, 0, 100));
            assert_true(gpss_timeline_is_in_past(timeline));
            assert_moment_equals_a_plain_run(timeline, text);
        }

        /* A statement makes the copy lead, so the ending below is really computed again. */
        assert_true(gpss_timeline_send(timeline, "SHOW 1", NULL));
        assert_true(gpss_timeline_get_extent(timeline) < extent);
        assert_int_equal(advance_to(timeline, GPSS_POSITION_END), GPSS_SIM_FINISHED);
        assert_same_report(gpss_timeline_get_sim(timeline), uncut->sim);
    }
}

static void typed_statements_are_replayed_at_their_moments(void **state)
{
    g_autoptr(GpssTimeline) timeline = timeline_at(BARBER, 7);

    assert_true(gpss_timeline_send(timeline, "HALT", NULL));
    assert_true(gpss_timeline_send(timeline, "INITIAL X1,7\nCONTINUE", NULL));
    assert_int_equal(advance_to(timeline, GPSS_POSITION_END), GPSS_SIM_FINISHED);
    int64_t first_end = gpss_timeline_get_extent(timeline);
    assert_true(gpss_timeline_send(timeline, "INITIAL X1,9\nSTART 2", NULL));
    assert_int_equal(advance_to(timeline, GPSS_POSITION_END), GPSS_SIM_FINISHED);

    g_autoptr(GpssRecipe) recipe = gpss_timeline_dup_recipe(timeline);
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, NULL);
    assert_int_equal(gpss_replay_finish(replay), GPSS_SIM_FINISHED);
    assert_near(gpss_sim_get_clock(replay->sim), 10 + 22 * 15, 0);
    assert_same_report(replay->sim, gpss_timeline_get_sim(timeline));

    const int64_t positions[] = {first_end + 1, 7, 8, first_end};
    const double moods[] = {9, 0, 7, 7};
    for (gsize i = 0; i < G_N_ELEMENTS(positions); i++) {
        gpss_timeline_seek(timeline, positions[i], NULL);
        assert_near(read_now(timeline, "X1"), moods[i], 0);
    }
}

static void a_statement_in_the_past_replaces_the_future_but_a_mistake_does_not(void **state)
{
    g_autoptr(GpssTimeline) timeline = timeline_at(BARBER, 13);

    assert_true(gpss_timeline_send(timeline, "SHOW 2", NULL));
    gpss_timeline_seek(timeline, 5, NULL);
    assert_false(gpss_timeline_send(timeline, "SHOW (", NULL));
    assert_int_equal(gpss_timeline_get_extent(timeline), 13);

    assert_true(gpss_timeline_send(timeline, "SHOW 3", NULL));
    g_autoptr(GpssRecipe) recipe = gpss_timeline_dup_recipe(timeline);
    assert_int_equal(recipe->end, 5);
    assert_int_equal(recipe->sent->len, 1);
    assert_string_equal(g_array_index(recipe->sent, GpssSent, 0).text, "SHOW 3");
}

static void count_report(GpssSnapshot *snapshot, gpointer count)
{
    ++*(int *)count;
}

static void known_ground_writes_no_second_report(void **state)
{
    int reports = 0;
    g_autoptr(GpssTimeline) timeline =
        gpss_timeline_new(replay_of(BARBER "START 1\n"),
                          &(GpssSimHost){.report = count_report, .data = &reports}, 1 << 20);

    advance_to(timeline, GPSS_POSITION_END);
    gpss_timeline_seek(timeline, 0, NULL);
    assert_int_equal(advance_to(timeline, GPSS_POSITION_END), GPSS_SIM_FINISHED);
    assert_int_equal(reports, 2);
}

static void checkpoints_keep_to_their_budget(void **state)
{
    const char *text = "GENERATE 1\nTERMINATE 1\nSTART 100000000\n";
    GpssReplay *start = replay_of(text);
    size_t one = gpss_sim_get_size(start->sim), budget = 12 * one;
    g_autoptr(GpssTimeline) timeline = gpss_timeline_new(start, NULL, budget);
    size_t most = 0;

    while (gpss_timeline_get_position(timeline) < 30 * (int64_t)MAX(one, 1 << 15)) {
        gpss_timeline_advance(timeline, GPSS_POSITION_END, NULL, NULL);
        most = MAX(most, gpss_timeline_get_checkpoint_size(timeline));
    }
    assert_in_range(most, 2 * one, budget);
    gpss_timeline_seek(timeline, 700000, NULL);
    assert_near(read_now(timeline, "AC1"), 350000, 0);
}

static int64_t previous(GpssTimeline *timeline, int64_t from, GpssStepKind kind, int64_t xact)
{
    gpss_timeline_seek(timeline, from, NULL);
    return gpss_step_find_previous(&(GpssStep){kind, xact, true}, timeline, NULL);
}

static void steps_backwards_find_their_moments(void **state)
{
    g_autoptr(GpssTimeline) timeline = timeline_at(BARBER, 13);

    assert_int_equal(previous(timeline, 13, GPSS_STEP_BLOCK, 0), 12);
    assert_int_equal(previous(timeline, 0, GPSS_STEP_BLOCK, 0), -1);
    assert_int_equal(previous(timeline, 13, GPSS_STEP_EVENT, 0), 12);
    assert_int_equal(previous(timeline, 12, GPSS_STEP_EVENT, 0), 8);
    assert_int_equal(previous(timeline, 6, GPSS_STEP_EVENT, 0), 1);
    assert_int_equal(previous(timeline, 1, GPSS_STEP_EVENT, 0), 0);
    assert_int_equal(previous(timeline, 13, GPSS_STEP_XACT, 1), 9);
    assert_int_equal(previous(timeline, 10, GPSS_STEP_XACT, 2), 8);
    assert_int_equal(previous(timeline, 12, GPSS_STEP_XACT, 3), -1);
}

static bool ignore_move(GpssSim *sim, const GpssMove *move, gpointer data)
{
    return false;
}

static void steps_backwards_cross_checkpoints(void **state)
{
    /* Each event is one block entry or two, and transaction 2 moves only at the very start. */
    g_autoptr(GpssTimeline) timeline =
        timeline_at("GENERATE ,,,1\nAgain ADVANCE 1\nADVANCE 1\nTRANSFER ,Again\n"
                    "GENERATE ,,,1\nADVANCE 10000000\nTERMINATE 1\nSTART 1\n",
                    200000);
    int64_t seam = gpss_timeline_review(timeline, 200000, ignore_move, NULL, NULL);

    assert_true(seam > 0);
    assert_in_range(previous(timeline, 200000, GPSS_STEP_XACT, 2), 2, 4);
    for (int64_t from = seam - 1; from <= seam + 4; from++) {
        int64_t found = previous(timeline, from, GPSS_STEP_EVENT, 0);

        assert_in_range(found, from - 2, from - 1);
        gpss_timeline_seek(timeline, found - 1, NULL);
        double before = read_now(timeline, "AC1");
        gpss_timeline_seek(timeline, found, NULL);
        assert_near(read_now(timeline, "AC1"), before + 1, 0);
    }
}

static void a_transaction_is_found_far_back_but_not_across_a_clear(void **state)
{
    /* In each START, transaction n enters its two blocks at the positions 2n - 1 and 2n. */
    g_autoptr(GpssTimeline) timeline =
        timeline_at("GENERATE 1\nTERMINATE 1\nSTART 200000\nCLEAR\nSTART 200000\n", 800000);

    for (int64_t xact = 1; xact < 200000; xact += 16383) {
        assert_int_equal(previous(timeline, 400000, GPSS_STEP_XACT, xact), 2 * xact);
        assert_int_equal(previous(timeline, 800000, GPSS_STEP_XACT, xact), 400000 + 2 * xact);
        assert_int_equal(previous(timeline, 400000 + 2 * xact - 1, GPSS_STEP_XACT, xact), -1);
    }

    /* The stretches after it has gone, and those before it came, are not replayed. */
    gpss_timeline_seek(timeline, 400000, NULL);
    int64_t last = gpss_timeline_review(timeline, 400000, ignore_move, NULL, NULL);
    int64_t first = gpss_skip_idle(timeline, last, 1);
    assert_in_range(first, 2, last - 1);
    assert_int_equal(gpss_timeline_review(timeline, first, ignore_move, NULL, NULL), 0);
    assert_int_equal(gpss_skip_idle(timeline, last, 200000), first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_back_and_forward_gives_the_identical_report),
        cmocka_unit_test(typed_statements_are_replayed_at_their_moments),
        cmocka_unit_test(a_statement_in_the_past_replaces_the_future_but_a_mistake_does_not),
        cmocka_unit_test(known_ground_writes_no_second_report),
        cmocka_unit_test(checkpoints_keep_to_their_budget),
        cmocka_unit_test(steps_backwards_find_their_moments),
        cmocka_unit_test(steps_backwards_cross_checkpoints),
        cmocka_unit_test(a_transaction_is_found_far_back_but_not_across_a_clear),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
