#include "support/support.h"

#include "engine/sim.h"
#include "figure/diagram/overlay.h"
#include "figure/diagram/scheme.h"

/* Parts arrive at 10, 20, 30 and 40, and the fourth skips the lathe. The lathe works from 10 to 55
 * and the belt, one of whose two places is taken, for 4 after each part. The run ends at 100. Waits
 * are 0, 5 and 10. */
static const char text[] = "Belt  STORAGE   2\n"
                           "      GENERATE  10,,,4\n"
                           "      TEST L    AC1,35,Skip\n"
                           "      QUEUE     Line\n"
                           "      SEIZE     Lathe\n"
                           "      DEPART    Line\n"
                           "      ADVANCE   15\n"
                           "      RELEASE   Lathe\n"
                           "Skip  ENTER     Belt\n"
                           "      ADVANCE   4\n"
                           "      LEAVE     Belt\n"
                           "      TEST E    1,1,Skip\n"
                           "      ADVANCE   1000\n"
                           "      TERMINATE\n"
                           "      GENERATE  100\n"
                           "      TERMINATE 1\n"
                           "      START     1\n";

typedef struct {
    GpssDrawing *drawing;
    GpssOverlay *overlay;
} Run;

static GpssDrawing *lay_out_blocks(const GpssModel *model)
{
    return gpss_layout_blocks(model, (GpssLayoutOptions){.results = true});
}

static GpssDrawing *lay_out_scheme(const GpssModel *model)
{
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
    return gpss_layout_scheme(scheme, (GpssLayoutOptions){.results = true}, INFINITY);
}

static Run run_view(const char *model_text, GpssDrawing *(*lay_out)(const GpssModel *))
{
    g_autoptr(GpssModel) model = gpss_model_new(model_text, "model.gps", NULL, NULL);
    g_autoptr(GpssSim) sim = gpss_sim_new(model, NULL, NULL, NULL);
    assert_int_equal(gpss_sim_finish(sim), GPSS_SIM_FINISHED);
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    GpssDrawing *drawing = lay_out(model);
    return (Run){drawing, gpss_overlay_new(drawing, snapshot)};
}

static Run run_model(const char *model_text)
{
    return run_view(model_text, lay_out_blocks);
}

static void clear_run(Run *run)
{
    gpss_overlay_free(run->overlay);
    gpss_drawing_unref(run->drawing);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static GpssNodeResults results_of(const Run *run, int32_t block)
{
    return gpss_overlay_describe(run->overlay, gpss_drawing_find(run->drawing, block));
}

static double traffic(const Run *run, int32_t from, int32_t to)
{
    for (guint i = 0; i < run->drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(run->drawing->arrows, GpssArrow, i);
        if (arrow->from == from && arrow->to == to)
            return gpss_overlay_get_traffic(run->overlay, i);
    }
    return NAN;
}

static void test_counts_and_statistics_stand_beside_their_blocks(void **state)
{
    g_auto(Run) run = run_model(text);
    assert_int_equal(results_of(&run, 4).counts.entries, 3);
    assert_int_equal(results_of(&run, 12).counts.current, 4);
    GpssNodeResults queue = results_of(&run, 3), lathe = results_of(&run, 4);
    assert_string_equal(queue.lines[0], "now 0, mean 0.15");
    assert_string_equal(queue.lines[1], "mean wait 5");
    assert_string_equal(lathe.lines[0], "utilisation 0.450");
    assert_near(results_of(&run, 8).utilisation, 0.08, 1e-12);
}

static void test_only_a_busy_server_is_the_bottleneck(void **state)
{
    g_auto(Run) idle = run_model(text);
    assert_false(results_of(&idle, 4).bottleneck);

    /* Over 60 rather than 100, the lathe's 45 is a utilisation of 0.75. */
    g_autoptr(GString) shorter = g_string_new(text);
    g_string_replace(shorter, "GENERATE  100", "GENERATE  60", 1);
    g_auto(Run) busy = run_model(shorter->str);
    assert_true(results_of(&busy, 4).bottleneck);
    assert_false(results_of(&busy, 8).bottleneck);
}

/* Of those that come at 10, 20 ... 50, the first and the fourth find the desk free. */
static void test_a_valve_tells_its_losses(void **state)
{
    g_auto(Run) run = run_view("GENERATE 10,,,5\nGATE NU Desk,Away\nSEIZE Desk\nADVANCE 25\n"
                               "RELEASE Desk\nAway TERMINATE 1\nSTART 5\n",
                               lay_out_scheme);
    assert_string_equal(results_of(&run, 2).lines[0], "3 of 5");
    assert_string_equal(results_of(&run, 2).lines[1], "share 0.600");
}

/* Five come, at 10, 20 ... 50. The first takes the desk for good, and the second is left waiting
 * for it. The second test refuses the third, and the first test the other two. */
static void test_tests_in_a_row_add_up_their_losses(void **state)
{
    g_auto(Run) run =
        run_view("GENERATE 10,,,5\nTEST L X$Shut,1,Away\nTEST L Q$Line,1,Full\nQUEUE Line\n"
                 "SEIZE Desk\nDEPART Line\nADVANCE 99\nRELEASE Desk\nTERMINATE\n"
                 "Full SAVEVALUE Shut,1\nAway TERMINATE 1\nSTART 3\n",
                 lay_out_scheme);
    assert_string_equal(results_of(&run, 2).lines[0], "3 of 5");
}

/* The first is served, the second waits in the TEST block, and the other three are refused. */
static void test_those_waiting_in_a_valve_have_come(void **state)
{
    g_auto(Run) run = run_view("GENERATE 10,,,5\nQUEUE Line\nTEST L Q$Line,2,Away\nSEIZE Desk\n"
                               "DEPART Line\nADVANCE 99\nRELEASE Desk\nTERMINATE\n"
                               "Away DEPART Line\nTERMINATE 1\nSTART 3\n",
                               lay_out_scheme);
    assert_string_equal(results_of(&run, 3).lines[0], "3 of 5");
}

/* The only request holds the first of 36 desks from 10 to 100, the end. */
static void test_a_simplified_scheme_shows_its_bottleneck(void **state)
{
    g_autoptr(GString) model = g_string_new("GENERATE 10,,,1\n");
    for (int i = 0; i < 36; i++)
        g_string_append_printf(
            model, "QUEUE Line%d\nSEIZE Desk%d\nDEPART Line%d\nADVANCE 99\nRELEASE Desk%d\n", i, i,
            i, i);
    g_string_append(model, "TERMINATE\nGENERATE 100\nTERMINATE 1\nSTART 1\n");
    g_auto(Run) run = run_view(model->str, lay_out_scheme);
    assert_string_equal(results_of(&run, 2).lines[0], "utilisation 0.900");
    assert_true(results_of(&run, 2).bottleneck);
}

/* Loads come at 10, 20 and 30. Each of two lorries needs 25 for one, so the third load waits until
 * 35. By 50 they have driven for 25 + 25 + 15 of 100. */
#define LORRIES(looking, resting)                                                                  \
    "GENERATE 10,,,3\nSAVEVALUE Loads+,1\nUNLINK Idle,Look,1\nTERMINATE\nGENERATE ,,,2\n"          \
    "Look TEST G X$Loads,0" looking "\nSAVEVALUE Loads-,1\nADVANCE 25\nTRANSFER ,Look\n" resting   \
    "GENERATE 50\nTERMINATE 1\nSTART 1\n"

static void test_carriers_and_their_stock_have_figures(void **state)
{
    g_auto(Run) run = run_view(LORRIES(",Rest", "Rest LINK Idle,FIFO\n"), lay_out_scheme);
    assert_string_equal(results_of(&run, 2).lines[0], "now 0");
    assert_string_equal(results_of(&run, 2).lines[1], "came in 3");
    assert_string_equal(results_of(&run, 3).lines[0], "utilisation 0.650");
    /* Nothing measures the wait at a TEST. */
    g_auto(Run) unchained = run_view(LORRIES("", ""), lay_out_scheme);
    assert_string_equal(results_of(&unchained, 3).lines[0], "jobs begun 3");
}

static void test_arrows_are_weighted_by_traffic(void **state)
{
    g_auto(Run) run = run_model(text);
    assert_near(traffic(&run, 1, 2), 1, 0);
    assert_near(traffic(&run, 2, 3), 0.75, 0);
    assert_near(traffic(&run, 2, 8), 0.25, 0);
    assert_near(traffic(&run, 11, 8), 0, 0);
}

static void test_a_connector_carries_what_comes_from_afar(void **state)
{
    g_auto(Run) run = run_model("GENERATE 10,,,3\nOut TERMINATE\nGENERATE 100\nTRANSFER ,Last\n"
                                "GENERATE 20,,,1\nTRANSFER ,Out\nLast TERMINATE 1\nSTART 1\n");
    assert_near(traffic(&run, 0, 2), 1.0 / 3, 1e-12);
}

static void test_the_unlinked_take_the_arrow_of_the_unlink(void **state)
{
    /* The first of four passes the LINK, and calls the second, which calls the third... */
    g_auto(Run) run = run_model("GENERATE 1,,,4\nLINK Jobs,FIFO,Work\nWork ADVANCE 10\n"
                                "UNLINK Jobs,Work,1\nTERMINATE 1\nSTART 4\n");
    assert_near(traffic(&run, 2, 3), 0.25, 0);
    assert_near(traffic(&run, 4, 3), 0.75, 0);
}

static void test_a_computed_facility_shows_its_busiest(void **state)
{
    g_auto(Run) run = run_model("GENERATE 10,,,2\nASSIGN 1,N$Take\nTake SEIZE (P1+1)\n"
                                "ADVANCE (10#P1+10)\nRELEASE (P1+1)\nTERMINATE 1\nSTART 2\n");
    /* Facility 2 is held from 20 to 40, the end. */
    GpssNodeResults results = results_of(&run, 3);
    assert_string_equal(results.lines[0], "2: utilisation 0.500");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_counts_and_statistics_stand_beside_their_blocks),
        cmocka_unit_test(test_only_a_busy_server_is_the_bottleneck),
        cmocka_unit_test(test_a_valve_tells_its_losses),
        cmocka_unit_test(test_tests_in_a_row_add_up_their_losses),
        cmocka_unit_test(test_those_waiting_in_a_valve_have_come),
        cmocka_unit_test(test_a_simplified_scheme_shows_its_bottleneck),
        cmocka_unit_test(test_carriers_and_their_stock_have_figures),
        cmocka_unit_test(test_arrows_are_weighted_by_traffic),
        cmocka_unit_test(test_a_connector_carries_what_comes_from_afar),
        cmocka_unit_test(test_the_unlinked_take_the_arrow_of_the_unlink),
        cmocka_unit_test(test_a_computed_facility_shows_its_busiest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
