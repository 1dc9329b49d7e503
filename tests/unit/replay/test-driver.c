#include "debug/driver.h"
#include "report/report.h"
#include "runs.h"

typedef struct {
    GpssDriver *driver;
    GpssRunUpdate *news; /* since the last order */
} Session;

static void session_clear(Session *session)
{
    gpss_driver_free(session->driver);
    g_clear_pointer(&session->news, gpss_run_update_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

static Session session_of(const char *text)
{
    return (Session){gpss_driver_new(replay_of(text), false, NULL)};
}

static const GpssMoment *settle(Session *session)
{
    while (gpss_driver_work(session->driver) != G_MAXINT64)
        continue;
    g_clear_pointer(&session->news, gpss_run_update_free);
    session->news = gpss_driver_take_update(session->driver);
    return session->news->moment;
}

static const GpssMoment *run(Session *session)
{
    gpss_driver_run(session->driver, GPSS_POSITION_END);
    return settle(session);
}

static int64_t step(Session *session, GpssStepKind kind, int64_t xact)
{
    gpss_driver_step(session->driver, &(GpssStep){kind, xact}, NULL);
    return settle(session)->snapshot->position;
}

static const GpssMoment *send(Session *session, const char *text)
{
    gpss_driver_send(session->driver, text);
    return settle(session);
}

static void set_breakpoint(Session *session, GpssBreakpoint breakpoint)
{
    GArray *breakpoints = gpss_breakpoints_new();

    gpss_breakpoints_add(breakpoints, &breakpoint);
    gpss_driver_set_breakpoints(session->driver, breakpoints);
}

static const GpssJournalLine *last_line(const Session *session)
{
    return g_queue_peek_tail(&session->news->lines);
}

static void steps_go_by_block_event_and_transaction(void **state)
{
    g_auto(Session) session = session_of(BARBER);

    assert_int_equal(step(&session, GPSS_STEP_EVENT, 0), 1);
    assert_int_equal(step(&session, GPSS_STEP_BLOCK, 0), 2);
    assert_int_equal(g_array_index(session.news->moves, GpssMove, 0).to, 2);
    assert_int_equal(step(&session, GPSS_STEP_EVENT, 0), 6);
    assert_int_equal(step(&session, GPSS_STEP_XACT, 2), 7);
    assert_int_equal(step(&session, GPSS_STEP_XACT, 2), 8);
    assert_int_equal(step(&session, GPSS_STEP_XACT, 2), 10);
    assert_int_equal(step(&session, GPSS_STEP_XACT, 1), 10);
    assert_contains(session.news->moment->remark, "has left the model");
}

static void a_block_breakpoint_sees_hand_overs_and_the_past(void **state)
{
    g_auto(Session) session = session_of(BARBER);

    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_BLOCK, .block = 3});
    assert_int_equal(run(&session)->snapshot->position, 3);
    assert_int_equal(run(&session)->snapshot->position, 8);
    assert_true(session.news->moment->breakpoint_hit);
    assert_contains(session.news->moment->remark,
                    "transaction 2 entered SEIZE Barber (line 3), let in by RELEASE Barber");
    gpss_driver_seek(session.driver, 0, NULL);
    assert_int_equal(run(&session)->snapshot->position, 3);
}

static void a_condition_chooses_among_entries(void **state)
{
    g_auto(Session) session = session_of(BARBER);

    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_BLOCK, 7, .condition = "XN1=4"});
    assert_near(run(&session)->snapshot->clock, 10 + 4 * 15, 0);
    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_BLOCK, 2, .condition = "P$Missing>1"});
    assert_contains(run(&session)->remark, "no name Missing");
    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_BLOCK, 2, .condition = "1/(AC1-AC1)"});
    assert_contains(run(&session)->remark, "cannot be evaluated");
    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_EXPRESSION, .condition = "Q$Lien>1"});
    assert_contains(run(&session)->remark, "no name Lien");
}

static void a_time_a_transaction_and_an_expression_break(void **state)
{
    g_auto(Session) session = session_of(BARBER);

    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_TIME, .time = 22});
    assert_int_equal(run(&session)->snapshot->position, 8);
    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_XACT, .xact = 3});
    assert_int_equal(run(&session)->snapshot->position, 12);
    set_breakpoint(&session, (GpssBreakpoint){GPSS_BREAK_EXPRESSION, .condition = "FC$Barber>=3"});
    assert_near(run(&session)->snapshot->clock, 40, 0);
    assert_int_equal(run(&session)->phase, GPSS_PHASE_FINISHED);
}

static char *final_report(Session *session)
{
    while (run(session)->phase == GPSS_PHASE_PAUSED)
        continue;

    g_autoptr(GpssReport) report = gpss_report_new_full(session->news->ending);
    return gpss_report_to_json(report);
}

static void watching_and_breaking_leave_the_report_identical(void **state)
{
    const char *text = "GENERATE 10,9\nSEIZE Desk\nADVANCE 9,8\nRELEASE Desk\nTERMINATE 1\n"
                       "START 200\n";
    g_auto(Session) plain = session_of(text);
    g_auto(Session) watched = session_of(text);

    set_breakpoint(&watched, (GpssBreakpoint){GPSS_BREAK_BLOCK, 3, .condition = "RN1+Q$Desk>300"});
    gpss_driver_set_expressions(watched.driver, g_strsplit("X$Desk FC$Desk", " ", -1));

    g_autofree char *expected = final_report(&plain), *actual = final_report(&watched);
    const GpssWatchValue *reading = g_hash_table_lookup(watched.news->moment->readings, "X$Desk");
    assert_string_equal(actual, expected);
    assert_string_equal(reading->text, "0");
}

static void commands_act_at_once_on_a_paused_run(void **state)
{
    g_auto(Session) session = session_of(BARBER);

    gpss_driver_run(session.driver, 7);
    settle(&session);
    assert_int_equal(send(&session, "SHOW Q$Line+41")->phase, GPSS_PHASE_PAUSED);
    assert_contains(last_line(&session)->text, "42");
    assert_near(send(&session, "RESET")->snapshot->start_time, 20, 0);
    assert_int_equal(session.news->moment->phase, GPSS_PHASE_PAUSED);
    assert_int_equal(send(&session, "STEP 2")->snapshot->position, 9);
    assert_int_equal(send(&session, "SEIZ Barber")->snapshot->position, 9);
    assert_int_equal(last_line(&session)->kind, GPSS_LINE_ERROR);

    assert_near(run(&session)->snapshot->clock, 10 + 20 * 15, 0);
    assert_non_null(session.news->ending);
    assert_null((send(&session, "SHOW 1"), session.news->ending));
    assert_near(send(&session, "START 1")->snapshot->clock, 10 + 21 * 15, 0);
    assert_int_equal(session.news->reports->len, 1);
}

static void an_error_stop_can_be_left_and_returned_to(void **state)
{
    g_auto(Session) session = session_of("GENERATE 5\nADVANCE 2\nRELEASE Desk\nTERMINATE\nSTART 1");

    assert_int_equal(run(&session)->phase, GPSS_PHASE_FAILED);
    assert_int_equal(session.news->moment->stop->block, 3);
    assert_int_equal(send(&session, "SHOW AC1")->phase, GPSS_PHASE_FAILED);
    gpss_driver_seek(session.driver, 1, NULL);
    assert_int_equal(settle(&session)->phase, GPSS_PHASE_PAUSED);
    assert_int_equal(run(&session)->phase, GPSS_PHASE_FAILED);
    assert_near(session.news->moment->stop->clock, 7, 0);
    assert_null(session.news->ending);
}

static void a_slow_run_tells_each_move(void **state)
{
    g_auto(Session) session = session_of(BARBER);

    gpss_driver_set_speed(session.driver, 1000, 1000);
    gpss_driver_run(session.driver, 9);
    settle(&session);
    assert_int_equal(session.news->moves->len, 10);
}

static void a_flood_of_trace_lines_is_bounded(void **state)
{
    g_auto(Session) session = session_of("GENERATE 1\nTRACE\nTERMINATE 1\nSTART 8000");

    run(&session);
    assert_int_equal(session.news->lines.length, GPSS_UPDATE_MAX_LINES);
    assert_true(session.news->lines_lost >= 3000);
}

static void a_crowded_run_stops_before_it_lists_its_chains(void **state)
{
    g_autoptr(GpssDriver) driver = gpss_driver_new(
        replay_of("GENERATE ,,,60000\nAgain ADVANCE 1\nTRANSFER ,Again\nSTART 1\n"), false, NULL);

    gpss_driver_run(driver, 120000);
    while (gpss_driver_work(driver) != G_MAXINT64)
        continue;
    gpss_driver_stop(driver);

    g_autoptr(GpssRunUpdate) first = gpss_driver_take_update(driver);
    assert_int_equal(first->moment->phase, GPSS_PHASE_STOPPED);
    assert_null(first->ending);
    g_autoptr(GpssRunUpdate) second = gpss_driver_take_update(driver);
    assert_int_equal(second->ending->chains[1].n_members, 60000);
    assert_null(gpss_driver_take_update(driver));
}

static void only_the_latest_reports_are_kept(void **state)
{
    g_autoptr(GPtrArray) reports =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_snapshot_unref);
    g_autoptr(GpssTimeline) small = timeline_at(BARBER, 5);
    g_autoptr(GpssTimeline) big = timeline_at("Big MATRIX ,1000,1000\n" BARBER, 5);
    g_autoptr(GpssSnapshot) light =
        gpss_sim_snapshot(gpss_timeline_get_sim(small), GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssSnapshot) heavy =
        gpss_sim_snapshot(gpss_timeline_get_sim(big), GPSS_SNAPSHOT_REPORT);

    for (int i = 0; i < 300; i++)
        gpss_reports_add(reports, light);
    assert_int_equal(reports->len, GPSS_UPDATE_MAX_REPORTS);
    for (int i = 0; i < 30; i++)
        gpss_reports_add(reports, heavy);
    assert_int_equal(reports->len, GPSS_UPDATE_MAX_REPORT_BYTES / (1000000 * sizeof(GpssValue)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_go_by_block_event_and_transaction),
        cmocka_unit_test(a_block_breakpoint_sees_hand_overs_and_the_past),
        cmocka_unit_test(a_condition_chooses_among_entries),
        cmocka_unit_test(a_time_a_transaction_and_an_expression_break),
        cmocka_unit_test(watching_and_breaking_leave_the_report_identical),
        cmocka_unit_test(commands_act_at_once_on_a_paused_run),
        cmocka_unit_test(an_error_stop_can_be_left_and_returned_to),
        cmocka_unit_test(a_slow_run_tells_each_move),
        cmocka_unit_test(a_flood_of_trace_lines_is_bounded),
        cmocka_unit_test(a_crowded_run_stops_before_it_lists_its_chains),
        cmocka_unit_test(only_the_latest_reports_are_kept),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
