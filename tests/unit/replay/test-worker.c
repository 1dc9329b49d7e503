#include "debug/inspect/inspection.h"
#include "debug/worker.h"
#include "runs.h"
#include "support/endless.h"

static void ignore(gpointer data)
{
}

static GpssRunUpdate *await_phase(GpssWorker *worker, GpssPhase phase)
{
    for (;; g_usleep(500)) {
        g_autoptr(GpssRunUpdate) news = gpss_worker_take_update(worker);

        if (news && news->moment->phase == phase)
            return g_steal_pointer(&news);
        if (news && news->moment->stop)
            fail_msg("%s", news->moment->stop->diagnostic.message);
    }
}

static GpssWorker *set_running(const char *text)
{
    GpssWorker *worker = gpss_worker_new(replay_of(text), false, ignore, NULL);

    gpss_worker_run(worker, GPSS_POSITION_END);
    gpss_run_update_free(await_phase(worker, GPSS_PHASE_RUNNING));
    /* Time to get into its loop; the tests hold whether or not it has. */
    g_usleep(10000);
    return worker;
}

static void count_call(gpointer count)
{
    g_atomic_int_inc((int *)count);
}

static void a_run_ends_with_its_report(void **state)
{
    int calls = 0;
    GpssWorker *worker = gpss_worker_new(replay_of(BARBER), false, count_call, &calls);

    gpss_worker_run(worker, GPSS_POSITION_END);
    g_autoptr(GpssRunUpdate) news = await_phase(worker, GPSS_PHASE_FINISHED);
    gpss_worker_free(worker);
    assert_near(news->ending->clock, 10 + 20 * 15, 0);
    assert_true(calls > 0);
}

static void stop_ends_every_kind_of_loop(void **state)
{
    for (gsize i = 0; i < G_N_ELEMENTS(endless_models); i++) {
        g_autoptr(GpssWorker) worker = set_running(endless_models[i].text);

        gpss_worker_stop(worker);
        g_autoptr(GpssRunUpdate) news = await_phase(worker, GPSS_PHASE_STOPPED);
        assert_non_null(news->ending);
    }
}

static void note_question(const GpssTimeline *timeline, GCancellable *cancellable, gpointer count)
{
    g_autoptr(GpssInspection) inspection = gpss_inspect(timeline, 0, cancellable);

    count_call(count);
}

static void a_worker_can_go_in_mid_run_and_still_answers(void **state)
{
    for (gsize i = 0; i < G_N_ELEMENTS(endless_models); i++) {
        GpssWorker *worker = set_running(endless_models[i].text);
        int answers = 0;

        gpss_worker_ask(worker, note_question, &answers);
        gpss_worker_send(worker, "SHOW 1");
        gpss_worker_free(worker);
        assert_int_equal(answers, 1);
    }
}

static void a_stopped_run_can_be_rewound_and_sent_on(void **state)
{
    g_autoptr(GpssWorker) worker = set_running("GENERATE 1\nTERMINATE 1\nSTART 2000000000\n");

    gpss_worker_stop(worker);
    g_autoptr(GpssRunUpdate) stopped = await_phase(worker, GPSS_PHASE_STOPPED);
    gpss_worker_send(worker, "START 3");
    g_autoptr(GpssRunUpdate) sent = await_phase(worker, GPSS_PHASE_FINISHED);
    assert_near(sent->ending->clock, floor(stopped->ending->position / 2.0) + 3, 0);

    gpss_worker_seek(worker, 4);
    g_autoptr(GpssRunUpdate) past = await_phase(worker, GPSS_PHASE_PAUSED);
    assert_near(past->moment->snapshot->clock, 2, 0);
}

static void a_statement_that_was_stopped_is_not_replayed(void **state)
{
    g_autoptr(GpssWorker) worker =
        gpss_worker_new(replay_of("PROCEDURE Spin() BEGIN\nWHILE (1) DO Turns = 1;\nEND;\n" BARBER),
                        false, ignore, NULL);

    gpss_worker_run(worker, GPSS_POSITION_END);
    gpss_run_update_free(await_phase(worker, GPSS_PHASE_FINISHED));
    gpss_worker_send(worker, "SHOW Spin()");
    gpss_worker_stop(worker);
    g_autoptr(GpssRunUpdate) stopped = await_phase(worker, GPSS_PHASE_STOPPED);
    assert_int_equal(stopped->moment->recipe->sent->len, 0);

    gpss_worker_send(worker, "START 2");
    g_autoptr(GpssRunUpdate) sent = await_phase(worker, GPSS_PHASE_FINISHED);
    assert_near(sent->ending->clock, 10 + 22 * 15, 0);
}

static void give_random_order(GpssWorker *worker, GRand *dice, int *answers)
{
    switch (g_rand_int_range(dice, 0, 7)) {
    case 0:
        gpss_worker_run(worker, GPSS_POSITION_END);
        break;
    case 1:
        gpss_worker_pause(worker);
        break;
    case 2:
        gpss_worker_seek(worker, g_rand_int_range(dice, 0, 15000));
        break;
    case 3:
        gpss_worker_step(worker, &(GpssStep){g_rand_int_range(dice, 0, 3),
                                             g_rand_int_range(dice, 1, 50), g_rand_boolean(dice)});
        break;
    case 4:
        gpss_worker_send(worker, "SHOW Q$Line");
        break;
    case 5:
        gpss_worker_set_expressions(worker, (const char *[]){"Q$Line", "RN1", NULL});
        break;
    default:
        gpss_worker_ask(worker, note_question, answers);
    }
}

static void a_storm_of_orders_leaves_the_run_as_it_would_have_been(void **state)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    int answers = 0, fence = 0;
    g_autoptr(GpssWorker) worker =
        gpss_worker_new(replay_of(BARBER_BLOCKS "START 2000\n"), false, ignore, NULL);

    for (int i = 0; i < 150; i++) {
        give_random_order(worker, dice, &answers);
        g_usleep(200);
        g_autoptr(GpssRunUpdate) news = gpss_worker_take_update(worker);
    }
    gpss_worker_ask(worker, note_question, &fence);
    while (!g_atomic_int_get(&fence))
        g_usleep(500);
    gpss_worker_run(worker, GPSS_POSITION_END);

    g_autoptr(GpssRunUpdate) news = await_phase(worker, GPSS_PHASE_FINISHED);
    assert_near(news->moment->snapshot->clock, 10 + 2000 * 15, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_ends_with_its_report),
        cmocka_unit_test(stop_ends_every_kind_of_loop),
        cmocka_unit_test(a_worker_can_go_in_mid_run_and_still_answers),
        cmocka_unit_test(a_stopped_run_can_be_rewound_and_sent_on),
        cmocka_unit_test(a_statement_that_was_stopped_is_not_replayed),
        cmocka_unit_test(a_storm_of_orders_leaves_the_run_as_it_would_have_been),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
