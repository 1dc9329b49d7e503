/* Reports of real runs: explanations, findings, measures, kept runs. Every model is free of random
 * numbers, so that its figures can be worked out on paper. */
#include "project/measures.h"
#include "project/runs.h"
#include "report/compare.h"
#include "report/explain.h"
#include "report/run-results.h"
#include "support/support.h"

/* Arrivals at 10, 20... and a service of 15: the k-th waits 5(k-1), and the fourth leaves at 70. */
#define CLERK(service, count)                                                                      \
    "Pace EQU 10\n"                                                                                \
    "Came GENERATE Pace,,," count "\n"                                                             \
    " QUEUE Line\n"                                                                                \
    " SEIZE Clerk\n"                                                                               \
    " DEPART Line\n"                                                                               \
    " ADVANCE " service "\n"                                                                       \
    " RELEASE Clerk\n"                                                                             \
    " TERMINATE 1\n"                                                                               \
    " START " count "\n"

static GpssRunReport *replay(const GpssKeptRun *run, int32_t report, const char *measure)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssRecipe) recipe = gpss_kept_run_to_recipe(run, "model.gps", NULL, &error);
    g_autoptr(GArray) measures = gpss_user_measures_new();
    if (measure)
        gpss_user_measures_put(measures, -1, "Mine", measure);
    GpssRunReport *run_report =
        recipe ? gpss_run_results_make_report(recipe, report, measures, NULL, &error) : NULL;
    if (!run_report)
        fail_msg("%s", error->message);
    return run_report;
}

static GpssRunReport *run_text(const char *text, const char *measure)
{
    g_autoptr(GpssKeptRun) run = gpss_kept_run_new("Run", text);
    return replay(run, 0, measure);
}

static const GpssCell *measured(const GpssRunReport *run_report)
{
    return gpss_sheet_get_cell(run_report->measures, 0, GPSS_MEASURE_VALUE);
}

static const GpssFinding *find(const GpssRunReport *run_report, GpssFindingKind kind)
{
    for (guint i = 0; i < run_report->findings->len; i++)
        if (((GpssFinding *)run_report->findings->pdata[i])->kind == kind)
            return run_report->findings->pdata[i];
    return NULL;
}

static void the_text_follows_the_settings(void **state)
{
    g_autoptr(GpssKeptRun) run = gpss_kept_run_new("Run", CLERK("15", "4"));
    run->settings.decimals = 6;
    run->settings.sections[GPSS_SECTION_NAMES] = false;
    g_autoptr(GpssRunReport) run_report = replay(run, 0, NULL);
    g_autoptr(GpssReport) report = gpss_report_new_with_sections(
        run_report->snapshot, run_report->snapshot->model->settings.sections);
    g_autofree char *text = gpss_report_to_text(report);
    assert_contains(text, "Simulation Report - model.gps.1\n");
    assert_contains(text, "\n LINE                2    0      4      1  0.428571   7.500000 ");
    assert_null(strstr(text, "NAME "));
    assert_non_null(run_report->report->parts[GPSS_SECTION_NAMES]);
    assert_null(run_report->classic->parts[GPSS_SECTION_NAMES]);
}

static void assert_explained(const GpssRunReport *run_report, GpssPart part, const char *key,
                             const char *expected)
{
    g_autofree char *text = gpss_report_explain(run_report->report, part, 0,
                                                (guint)gpss_part_find_field(part, key), "min");
    assert_contains(text, expected);
}

static void cells_explain_themselves(void **state)
{
    g_autoptr(GpssRunReport) run_report = run_text(CLERK("15", "4"), NULL);
    assert_explained(run_report, GPSS_SECTION_QUEUES, "zero_entries", "1 of 4 did not wait.");
    assert_explained(run_report, GPSS_SECTION_QUEUES, "average_nonzero_time", "10 min in LINE");
    assert_explained(run_report, GPSS_SECTION_FACILITIES, "utilisation", "CLERK was busy 85.7% of");
}

static void explanations_name_only_fields_of_their_row(void **state)
{
    for (GpssPart part = 0; part < GPSS_N_PARTS; part++) {
        const GpssPartLayout *layout = gpss_part_get_layout(part);
        for (guint i = 0; i < layout->n_fields; i++) {
            const char *pattern = layout->fields[i].explanation;
            g_auto(GStrv) pieces = g_strsplit_set(pattern ? pattern : "", "{}", -1);
            for (guint k = 1; k < g_strv_length(pieces); k += 2) {
                const char *key = g_strchomp(g_strdelimit(pieces[k], "%", ' '));
                assert_true(gpss_part_find_field(part, key) >= 0 || g_str_equal(key, "unit") ||
                            g_str_equal(key, "period"));
            }
        }
    }
}

static const char every_entity[] = "Hall STORAGE 3\n"
                                   "Stay TABLE M1,5,5,4\n"
                                   "Grid MATRIX ,2,3\n"
                                   " GENERATE 4\n"
                                   " QUEUE 7\n"
                                   " ENTER Hall\n"
                                   " DEPART 7\n"
                                   " JOIN Crowd\n"
                                   " JOIN Sizes,XN1\n"
                                   " LINK Bench,FIFO,Serve\n"
                                   "Serve SEIZE Clerk\n"
                                   " ADVANCE 7\n"
                                   " RELEASE Clerk\n"
                                   " UNLINK Bench,Serve,1\n"
                                   " LEAVE Hall\n"
                                   " TABULATE Stay\n"
                                   " LOGIC S Lamp\n"
                                   " SAVEVALUE Cash+,2.5\n"
                                   " MSAVEVALUE Grid+,2,1,3\n"
                                   " TERMINATE 1\n"
                                   " START 9\n";

static void each_expression_gives_its_cell(void **state)
{
    g_autoptr(GpssRunReport) run_report = run_text(every_entity, NULL);
    const GpssReport *report = run_report->report;
    for (GpssSection section = 0; section <= GPSS_SECTION_MATRICES; section++)
        assert_non_null(report->parts[section]);
    assert_string_equal(gpss_report_get_cell(report, GPSS_PART_ELEMENTS, 0, "indices")->text,
                        "(2,1)");
    for (GpssPart part = 0; part < GPSS_N_PARTS; part++) {
        for (guint i = 0; report->parts[part] && i < report->parts[part]->columns->len; i++) {
            g_autofree char *expression = gpss_report_dup_expression(report, part, 0, i);
            g_autoptr(GpssRunReport) again = expression ? run_text(every_entity, expression) : NULL;
            double cell = gpss_sheet_get_cell(report->parts[part], 0, i)->number;
            if (again && (measured(again)->text || fabs(measured(again)->number - cell) > 1e-9))
                fail_msg("%s is %g, not %g", expression, measured(again)->number, cell);
        }
    }
}

static void rows_and_lines_lead_to_one_another(void **state)
{
    static const int lines[][2] = {
        {GPSS_SECTION_STORAGES, 1}, {GPSS_SECTION_TABLES, 2},      {GPSS_SECTION_BLOCKS, 4},
        {GPSS_SECTION_QUEUES, 5},   {GPSS_SECTION_XACT_GROUPS, 8}, {GPSS_SECTION_NUMERIC_GROUPS, 9},
        {GPSS_SECTION_CHAINS, 10},  {GPSS_SECTION_FACILITIES, 11}, {GPSS_SECTION_SAVEVALUES, 18},
    };
    g_autoptr(GpssRunReport) run_report = run_text(every_entity, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        const GpssStatement *statement = gpss_report_find_statement(run_report->report, lines[i][0],
                                                                    0, run_report->snapshot->model);
        assert_int_equal(statement->span.line, lines[i][1]);
        assert_int_equal(gpss_report_find_row(run_report->report, lines[i][0], statement), 0);
    }
}

static void overload_is_found(void **state)
{
    g_autoptr(GpssRunReport) run_report =
        run_text(" GENERATE 10\n QUEUE Line\n SEIZE Clerk\n DEPART Line\n"
                 " ADVANCE 15\n RELEASE Clerk\n TERMINATE 1\n START 99\n",
                 NULL);
    assert_contains(find(run_report, GPSS_FINDING_BOTTLENECK)->text, "Clerk, which is busy 99.3%");
    assert_contains(find(run_report, GPSS_FINDING_GROWING_QUEUE)->text, "Line keeps growing");
    assert_null(find(run_report, GPSS_FINDING_FEW_OBSERVATIONS));
}

static void a_long_list_is_cut_short_in_words(void **state)
{
    /* Seven facilities, each used once. */
    g_autoptr(GpssRunReport) run_report =
        run_text("GENERATE 10\nSEIZE N1\nRELEASE N1\nTERMINATE 1\nSTART 7\n", NULL);
    assert_contains(find(run_report, GPSS_FINDING_FEW_OBSERVATIONS)->text, "5 (1) and others.");
}

static void a_sound_model_draws_no_warning(void **state)
{
    g_autoptr(GpssRunReport) calm = run_text(CLERK("5", "100"), NULL);
    assert_int_equal(calm->findings->len, 1);
    assert_non_null(find(calm, GPSS_FINDING_NO_BOTTLENECK));
    /* This queue reaches 33, and has drained by the end. */
    g_autoptr(GpssRunReport) drained = run_text(CLERK("15", "100"), NULL);
    assert_null(find(drained, GPSS_FINDING_GROWING_QUEUE));
}

/* Work of 15 comes every 10, so the clerk is overloaded while it comes. */
#define LIMITED(ending)                                                                            \
    "GENERATE 10,,,100\nSEIZE Clerk\nADVANCE 15\nRELEASE Clerk\nTERMINATE\n" ending

static void an_idle_end_is_not_taken_for_spare_capacity(void **state)
{
    const char *dry[] = {LIMITED("GENERATE 10000\nTERMINATE 1\nSTART 1"),
                         LIMITED("GENERATE ,,10000,1\nSAVEVALUE Done,N5\nTERMINATE 1\nSTART 1")};
    for (gsize i = 0; i < G_N_ELEMENTS(dry); i++) {
        g_autoptr(GpssRunReport) run_report = run_text(dry[i], NULL);
        assert_contains(find(run_report, GPSS_FINDING_IDLE_END)->text, "its limit (line 1)");
        assert_null(find(run_report, GPSS_FINDING_NO_BOTTLENECK));
    }
    /* Empty at the end too, but only between two arrivals. */
    g_autoptr(GpssRunReport) fed =
        run_text("GENERATE 10,,,100\nSEIZE Clerk\nADVANCE 2\nRELEASE Clerk\nTERMINATE\n"
                 "GENERATE ,,505,1\nTERMINATE 1\nSTART 1",
                 NULL);
    assert_non_null(find(fed, GPSS_FINDING_NO_BOTTLENECK));
}

static void a_rush_is_not_hidden_by_idle_hours(void **state)
{
    /* Twenty come at once in each 1000, and are served in 100. */
    g_autoptr(GpssRunReport) rush = run_text(
        " GENERATE 1000,,0.5\n SPLIT 19\n QUEUE Line\n SEIZE Clerk\n DEPART Line\n ADVANCE 5\n"
        " RELEASE Clerk\n TERMINATE\n GENERATE 1000\n TERMINATE 1\n START 5\n",
        NULL);
    const char *text = find(rush, GPSS_FINDING_NO_BOTTLENECK)->text;
    assert_contains(text, "In the queue Line, 95");
    assert_contains(text, "Clerk, is only 10");
    /* Here the queue counts those on a long walk, and nobody waits. */
    g_autoptr(GpssRunReport) walk = run_text(
        " GENERATE 10\n QUEUE Visit\n SEIZE Clerk\n ADVANCE 1\n RELEASE Clerk\n ADVANCE 200\n"
        " DEPART Visit\n TERMINATE 1\n START 500\n",
        NULL);
    assert_contains(find(walk, GPSS_FINDING_NO_BOTTLENECK)->text, "No facility or storage");
}

static void short_runs_and_unused_blocks_are_found(void **state)
{
    g_autoptr(GpssRunReport) run_report =
        run_text(CLERK("15", "4") " ADVANCE 1\n TERMINATE\n", NULL);
    assert_contains(find(run_report, GPSS_FINDING_FEW_OBSERVATIONS)->text, "QUEUE Line (4)");
    assert_contains(find(run_report, GPSS_FINDING_UNUSED_BLOCKS)->text, ": lines 10–11.");
}

static void blocks_entered_before_a_reset_were_entered(void **state)
{
    g_autoptr(GpssRunReport) warmed =
        run_text("GENERATE ,,,1\nSAVEVALUE Set,1\nTERMINATE\nGENERATE 10\nTERMINATE 1\n"
                 "GENERATE 1000\nTERMINATE\nSTART 1,NP\nRESET\nSTART 1\n",
                 NULL);
    assert_int_equal(warmed->findings->len, 1);
    assert_contains(find(warmed, GPSS_FINDING_UNUSED_BLOCKS)->text,
                    "made no transaction before the run ended: lines 6–7.");
}

/* The porter finds no work at time 0, goes to rest, and is never woken. */
#define FORGOTTEN_PORTER                                                                           \
    "Waits QTABLE Quay,0,1,5\nGENERATE 10\nQUEUE Quay\nSEIZE Door\nADVANCE 8\nRELEASE "            \
    "Door\nTERMINATE\n"                                                                            \
    "GENERATE ,,,1\nLook TEST G Q$Quay,0,Rest\nDEPART Quay\nTRANSFER ,Look\nRest LINK Idle,FIFO\n" \
    "GENERATE 1005\nTERMINATE 1\n"

static void a_growing_queue_is_laid_to_those_who_are_stuck(void **state)
{
    g_autoptr(GpssRunReport) parked = run_text(FORGOTTEN_PORTER "START 1", NULL);
    assert_contains(find(parked, GPSS_FINDING_GROWING_QUEUE)->text, "has grown to 100.");
    assert_contains(find(parked, GPSS_FINDING_STUCK)->text,
                    ": 1 on the user chain Idle (line 12).");
    /* The door is busy 80% of the time, but nobody waits for it. */
    assert_null(find(parked, GPSS_FINDING_BOTTLENECK));
    assert_null(find(parked, GPSS_FINDING_NO_BOTTLENECK));
    assert_null(gpss_snapshot_find_bottleneck(parked->snapshot));
    assert_null(find(parked, GPSS_FINDING_FEW_OBSERVATIONS));

    g_autoptr(GpssRunReport) held = run_text(
        "GENERATE 10\nSEIZE Desk\nLINK Away,FIFO\nGENERATE 1005\nTERMINATE 1\nSTART 1", NULL);
    assert_contains(find(held, GPSS_FINDING_STUCK)->text, "has given Desk back");
}

static void the_bottleneck_is_where_they_wait(void **state)
{
    /* The lamp is held all the time, by one transaction that hinders nobody. */
    g_autoptr(GpssRunReport) run_report =
        run_text("GENERATE ,,,1\nSEIZE Lamp\nADVANCE 9999\nTERMINATE\nGENERATE 10\nSEIZE Clerk\n"
                 "ADVANCE 15\nRELEASE Clerk\nTERMINATE 1\nSTART 100",
                 NULL);
    assert_contains(find(run_report, GPSS_FINDING_BOTTLENECK)->text, "Clerk");
    assert_string_equal(gpss_snapshot_find_bottleneck(run_report->snapshot)->label, "CLERK");

    /* The lorry is busy 9 of every 10, and the desk only 8. */
    g_autoptr(GpssRunReport) carried =
        run_text("GENERATE 10\nSAVEVALUE Loads+,1\nUNLINK Idle,Look,1\nSEIZE Desk\nADVANCE 8\n"
                 "RELEASE Desk\nTERMINATE 1\nGENERATE ,,,1\nLook TEST G X$Loads,0,Rest\n"
                 "SAVEVALUE Loads-,1\nADVANCE 9\nTRANSFER ,Look\nRest LINK Idle,FIFO\nSTART 100",
                 NULL);
    /* By time 1008 it has carried 99 loads, and the last for 8: 899 in all. */
    assert_contains(find(carried, GPSS_FINDING_BOTTLENECK)->text,
                    "carriers (line 8), which are busy 89.2% of the time");
    assert_null(gpss_snapshot_find_bottleneck(carried->snapshot));
}

#define LORRY_AT_A_TEST(time)                                                                      \
    "GENERATE 10\nQUEUE Quay\nTERMINATE\n;---[ Lorry ]---\nGENERATE ,,,1\nLook TEST G Q$Quay,0\n"  \
    "DEPART Quay\nADVANCE " time                                                                   \
    "\nTRANSFER ,Look\n;--- Timer\nGENERATE 1005\nTERMINATE 1\nSTART 1"

static void carriers_that_wait_at_a_test_are_weighed(void **state)
{
    g_autoptr(GpssRunReport) busy = run_text(LORRY_AT_A_TEST("8"), NULL);
    assert_contains(find(busy, GPSS_FINDING_BOTTLENECK)->text,
                    "(“Lorry”, line 5), which are busy about 80% of the time");
    g_autoptr(GpssRunReport) idle = run_text(LORRY_AT_A_TEST("2"), NULL);
    assert_null(find(idle, GPSS_FINDING_BOTTLENECK));
    g_autoptr(GpssRunReport) swamped = run_text(LORRY_AT_A_TEST("(Uniform(1,19,21))"), NULL);
    assert_contains(find(swamped, GPSS_FINDING_BOTTLENECK)->text, "their work piles up");
    assert_null(find(swamped, GPSS_FINDING_STUCK));
}

static void a_second_saturated_server_is_named(void **state)
{
    /* The clerk passes one on every 15, and the till needs 16 for each. */
    g_autoptr(GpssRunReport) run_report =
        run_text("GENERATE 10\nSEIZE Clerk\nADVANCE 15\nRELEASE Clerk\nSEIZE Till\nADVANCE 16\n"
                 "RELEASE Till\nTERMINATE 1\nSTART 100",
                 NULL);
    GpssFinding **findings = (GpssFinding **)run_report->findings->pdata;
    assert_contains(findings[0]->text, "The bottleneck is facility Clerk");
    assert_contains(findings[1]->text, "waiting: Till (98.5%).");
}

static void heavy_losses_are_found(void **state)
{
    /* One comes every 10. A call of 35 turns the next three away, and one of 5 turns none. */
    for (int call = 5; call <= 35; call += 30) {
        g_autofree char *text = g_strdup_printf(
            "GENERATE 10,,,100\nGATE NU Phone,Away\nSEIZE Phone\nADVANCE %d\nRELEASE Phone\n"
            "TERMINATE 1\nAway TERMINATE 1\nSTART 100",
            call);
        g_autoptr(GpssRunReport) run_report = run_text(text, NULL);
        const GpssFinding *loss = find(run_report, GPSS_FINDING_HEAVY_LOSS);
        assert_int_equal(loss != NULL, call == 35);
        if (loss)
            assert_contains(loss->text, "75% (line 2)");
    }
}

static void a_table_that_sees_no_wait_is_explained(void **state)
{
    g_autoptr(GpssRunReport) run_report =
        run_text("Waits QTABLE Quay,0,1,5\nGENERATE 10\nQUEUE Quay\nTERMINATE\n"
                 "GENERATE 10,,15\nDEPART Quay\nTERMINATE 1\nSTART 50",
                 NULL);
    assert_contains(find(run_report, GPSS_FINDING_UNKNOWN_WAITS)->text, "by other transactions");

    /* In each 10 units one leaves by itself, and one is taken out by the timer. */
    g_autoptr(GpssRunReport) half =
        run_text("Waits QTABLE Quay,0,1,5\nGENERATE 10\nQUEUE Quay\nTERMINATE\n"
                 "GENERATE 10\nQUEUE Quay\nADVANCE 2\nDEPART Quay\nTERMINATE\n"
                 "GENERATE 10,,15\nDEPART Quay\nTERMINATE 1\nSTART 50",
                 NULL);
    assert_contains(find(half, GPSS_FINDING_UNKNOWN_WAITS)->text, "50 of 100");
}

static void zero_waits_that_others_end_are_explained(void **state)
{
    /* Nobody waits, yet ENTRY(0) is 0. */
    g_autoptr(GpssRunReport) others = run_text(
        "GENERATE 10,,,,1\nQUEUE Quay\nTERMINATE\nGENERATE 10\nDEPART Quay\nTERMINATE 1\nSTART 50",
        NULL);
    assert_contains(find(others, GPSS_FINDING_UNKNOWN_WAITS)->text, "Quay, ENTRY(0)");

    g_autoptr(GpssRunReport) own = run_text(
        "GENERATE 10\nQUEUE All\nQUEUE Quay\nDEPART Quay\nDEPART All\nTERMINATE 1\nSTART 50", NULL);
    assert_null(find(own, GPSS_FINDING_UNKNOWN_WAITS));
}

static void better_operands_empty_the_open_class(void **state)
{
    /* The waits are 0, 5... 495, and 94 of the 100 are above 25. */
    g_autoptr(GpssRunReport) run_report =
        run_text("Wait QTABLE Line,5,5,6 ; x\n" CLERK("15", "100"), NULL);
    const GpssFinding *finding = find(run_report, GPSS_FINDING_OPEN_CLASS);
    assert_contains(finding->text, "Wait has 94% of its values in the last, open class (above 25)");
    g_autofree char *text = gpss_edits_apply(finding->fix, 0);
    g_autofree char *expected =
        g_strconcat("Wait QTABLE Line,", gpss_edits_get(finding->fix, 0)->text,
                    " ; x\n" CLERK("15", "100"), NULL);
    assert_string_equal(text, expected);
    g_autoptr(GpssRunReport) mended = run_text(text, NULL);
    const GpssTableInfo *table = &mended->snapshot->tables[0];
    assert_null(find(mended, GPSS_FINDING_OPEN_CLASS));
    assert_near(table->frequencies[table->n_classes - 1], 0, 0);
    assert_in_range(table->n_classes, 8, 25);
}

static void measures_belong_to_their_report(void **state)
{
    g_autoptr(GpssKeptRun) run =
        gpss_kept_run_new("Run", " GENERATE 10\n TERMINATE 1\n START 2\n START 3\n CLEAR\n");
    g_autoptr(GpssRunReport) first = replay(run, 1, "AC1/8"), last = replay(run, 0, "AC1/8");
    assert_near(measured(first)->number, 2.5, 0);
    assert_near(measured(last)->number, 6.25, 0);
    g_autoptr(GpssRunReport) failed = replay(run, 0, "1/0");
    assert_int_equal(measured(failed)->kind, GPSS_CELL_TEXT);
}

static void runs_stand_side_by_side(void **state)
{
    g_autoptr(GpssKeptRun) slow = gpss_kept_run_new("Slow", "; note\n" CLERK("15", "4"));
    g_autoptr(GpssKeptRun) fast = gpss_kept_run_new("Fast", CLERK("  12", "4") "\n; end\n");
    g_autoptr(GpssKeptRun) rare = gpss_kept_run_new("Rare", slow->text);
    gpss_run_options_override(rare->options, "Pace", 20);
    g_autoptr(GpssSheet) lines = gpss_kept_runs_compare((GpssKeptRun *[]){slow, fast, rare}, 3);
    g_autofree char *changed = gpss_sheet_to_csv(lines);
    assert_string_equal(changed, "line,Slow,Fast,Rare\n"
                                 "1,\"; note\",,\"; note\"\n"
                                 "7,ADVANCE 15,ADVANCE 12,ADVANCE 15\n"
                                 "11,,\"; end\",\n"
                                 ",,,PACE = 20\n");

    g_autoptr(GpssRunReport) a = replay(slow, 0, "2#QT$Line"), b = replay(fast, 0, "2#QT$Line");
    g_autoptr(GpssSheet) figures = gpss_compare_figures(
        (const char *[]){"Slow", "Fast"}, (GpssRunReport *[]){a, b}, 2, GPSS_COMPARED_DIFFERING);
    g_autofree char *csv = gpss_sheet_to_csv(figures);
    assert_contains(csv, "\nMine,15,6,-9,-60\n");
    assert_contains(csv, "\nQueue Line: mean wait,7.5,3,-4.5,-60\n");
    assert_null(strstr(csv, "no wait"));

    g_autoptr(GpssKeptRun) fine = gpss_kept_run_new("Fine", slow->text);
    fine->settings.decimals = 6;
    g_autoptr(GpssRunReport) c = replay(fine, 0, "2#QT$Line");
    g_autoptr(GpssSheet) same = gpss_compare_figures(
        (const char *[]){"Slow", "Fine"}, (GpssRunReport *[]){a, c}, 2, GPSS_COMPARED_DIFFERING);
    assert_int_equal(gpss_sheet_count_rows(same), 0);
}

static void a_comparison_tells_that_the_seeds_differ(void **state)
{
#define SERVED_BY(stream)                                                                          \
    "GENERATE (Exponential(1,0,10))\nADVANCE (Exponential(" stream ",0,8))\nTERMINATE 1\nSTART 50"
    g_autoptr(GpssRunReport) a = run_text(SERVED_BY("1"), NULL), b = run_text(SERVED_BY("2"), NULL);
    const char *names[] = {"A", "B"};
    g_autoptr(GpssSheet) mixed =
        gpss_compare_figures(names, (GpssRunReport *[]){a, b}, 2, GPSS_COMPARED_DIFFERING);
    g_autoptr(GpssSheet) alike =
        gpss_compare_figures(names, (GpssRunReport *[]){b, b}, 2, GPSS_COMPARED_DIFFERING);
    g_autofree char *csv = gpss_sheet_to_csv(mixed);
    assert_contains(csv, "\nSeeds of the random streams,as given,changed,,\n");
    assert_int_equal(gpss_sheet_count_rows(alike), 0);
}

static void the_history_keeps_the_named_and_the_latest(void **state)
{
    g_autoptr(GPtrArray) history = gpss_history_new();
    for (int i = 0; i < 30; i++) {
        g_autofree char *name = gpss_history_suggest_name(history);
        g_autofree char *text = g_strdup_printf("; %d", i < 29 ? i : 20);
        g_autoptr(GpssKeptRun) run = gpss_kept_run_new(name, text);
        run->pinned = i == 0;
        gpss_kept_run_unref(gpss_history_add(history, run));
    }
    GpssKeptRun **runs = (GpssKeptRun **)history->pdata;
    assert_int_equal(history->len, 21);
    assert_string_equal(runs[0]->name, "Run 1");
    assert_string_equal(runs[1]->name, "Run 10");
    assert_string_equal(runs[20]->name, "Run 21");
}

static GpssProject *parse_project(const char *json)
{
    GpssProject *project = gpss_project_parse(json, strlen(json), "test", NULL);
    assert_non_null(project);
    return project;
}

static void a_run_comes_back_from_the_project(void **state)
{
    g_autoptr(GPtrArray) runs = gpss_history_new();
    GpssKeptRun *run = gpss_kept_run_new("Прогін", "Pace EQU 1\n GENERATE Pace\n TERMINATE 1\n");
    g_ptr_array_add(runs, run);
    run->settings.decimals = 6;
    run->options->start_count = 2;
    gpss_run_options_override(run->options, "Pace", 0.1);
    gpss_kept_run_add_sent(run, 4, true, "START 3");
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_set_runs(project, runs);

    g_autofree char *json = gpss_project_to_json(project);
    g_autoptr(GpssProject) reread = parse_project(json);
    g_autoptr(GPtrArray) back = gpss_project_dup_runs(reread);
    assert_true(gpss_kept_runs_have_same_inputs(back->pdata[0], run));
    g_autoptr(GpssRunReport) run_report = replay(back->pdata[0], 0, NULL);
    assert_near(run_report->snapshot->clock, 0.5, 1e-12);
    assert_int_equal(run_report->snapshot->model->settings.decimals, 6);
}

static GpssKeptRun *keep_reader(const TestFolder *folder, const char *pace, const char *data)
{
    g_free(test_folder_write(folder, "pace.gps", pace));
    g_free(test_folder_write(folder, "in.txt", data));
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);
    g_autoptr(GpssModel) model =
        gpss_model_new("INCLUDE \"pace.gps\"\nGENERATE Pace,,,1\nOPEN (\"in.txt\"),1\nREAD Line,1\n"
                       "ADVANCE (Value(P$Line))\nTERMINATE 1\nSTART 1",
                       "model.gps", NULL, files);
    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model, NULL, files);
    gpss_run_results_free(gpss_run_results_new(recipe, NULL, NULL, NULL));
    return gpss_kept_run_new_for_recipe("Run", recipe);
}

/* When the run ends if it is made again, or -1 if it cannot be. */
static double time_again(const GpssKeptRun *run, const TestFolder *folder)
{
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);
    g_autoptr(GpssRecipe) recipe = gpss_kept_run_to_recipe(run, "model.gps", files, NULL);
    g_autoptr(GpssRunResults) results =
        recipe ? gpss_run_results_new(recipe, NULL, NULL, NULL) : NULL;
    return results ? results->snapshot->clock : -1;
}

static void a_kept_run_keeps_what_it_read(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(TestFolder) elsewhere = test_folder_new();
    g_autoptr(GPtrArray) runs = gpss_history_new();
    g_ptr_array_add(runs, keep_reader(folder, "Pace EQU 10", "3"));
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_set_runs(project, runs);
    g_autofree char *json = gpss_project_to_json(project);
    g_autoptr(GpssProject) reread = parse_project(json);
    g_autoptr(GPtrArray) back = gpss_project_dup_runs(reread);

    g_autoptr(GpssKeptRun) same = keep_reader(folder, "Pace EQU 10", "3");
    g_autoptr(GpssKeptRun) slower = keep_reader(folder, "Pace EQU 20", "3");
    g_autoptr(GpssKeptRun) longer = keep_reader(folder, "Pace EQU 10", "5");
    assert_true(gpss_kept_runs_have_same_inputs(back->pdata[0], same));
    assert_false(gpss_kept_runs_have_same_inputs(same, slower));
    assert_false(gpss_kept_runs_have_same_inputs(same, longer));
    assert_near(time_again(back->pdata[0], folder), 13, 0);
    assert_near(time_again(slower, elsewhere), 23, 0);

    g_autoptr(GString) data = g_string_new(NULL);
    for (int i = 0; i < 200000; i++)
        g_string_append(data, "7\n");
    g_autoptr(GpssKeptRun) large = keep_reader(folder, "Pace EQU 10", data->str);
    assert_near(time_again(large, folder), 17, 0);
    g_free(test_folder_write(folder, "in.txt", "8"));
    assert_near(time_again(large, folder), -1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_follows_the_settings),
        cmocka_unit_test(cells_explain_themselves),
        cmocka_unit_test(explanations_name_only_fields_of_their_row),
        cmocka_unit_test(each_expression_gives_its_cell),
        cmocka_unit_test(rows_and_lines_lead_to_one_another),
        cmocka_unit_test(overload_is_found),
        cmocka_unit_test(a_long_list_is_cut_short_in_words),
        cmocka_unit_test(a_sound_model_draws_no_warning),
        cmocka_unit_test(an_idle_end_is_not_taken_for_spare_capacity),
        cmocka_unit_test(short_runs_and_unused_blocks_are_found),
        cmocka_unit_test(blocks_entered_before_a_reset_were_entered),
        cmocka_unit_test(a_growing_queue_is_laid_to_those_who_are_stuck),
        cmocka_unit_test(the_bottleneck_is_where_they_wait),
        cmocka_unit_test(a_rush_is_not_hidden_by_idle_hours),
        cmocka_unit_test(carriers_that_wait_at_a_test_are_weighed),
        cmocka_unit_test(a_second_saturated_server_is_named),
        cmocka_unit_test(heavy_losses_are_found),
        cmocka_unit_test(a_table_that_sees_no_wait_is_explained),
        cmocka_unit_test(zero_waits_that_others_end_are_explained),
        cmocka_unit_test(better_operands_empty_the_open_class),
        cmocka_unit_test(measures_belong_to_their_report),
        cmocka_unit_test(runs_stand_side_by_side),
        cmocka_unit_test(a_comparison_tells_that_the_seeds_differ),
        cmocka_unit_test(the_history_keeps_the_named_and_the_latest),
        cmocka_unit_test(a_kept_run_keeps_what_it_read),
        cmocka_unit_test(a_run_comes_back_from_the_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
