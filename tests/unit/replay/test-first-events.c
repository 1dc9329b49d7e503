#include "figure/timing/timing.h"
#include "runs.h"

static GpssFirstEvents *record(const char *text, int n_events)
{
    g_autoptr(GpssRecipe) recipe = recipe_of(text);

    return gpss_first_events_record(recipe, n_events, NULL, NULL);
}

static char *list_stays(const GpssFirstEvents *chronicle, const char *lane)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < chronicle->stays->len; i++) {
        const GpssStay *stay = &g_array_index(chronicle->stays, GpssStay, i);

        if (g_str_equal(g_array_index(chronicle->lanes, GpssLane, stay->lane).name, lane))
            g_string_append_printf(text, "%d:%g-%g%s ", (int)stay->xact, stay->start, stay->end,
                                   stay->unfinished ? "+" : "");
    }
    return g_string_free(text, FALSE);
}

static void the_table_has_the_chains_as_each_event_begins(void **state)
{
    g_autoptr(GpssFirstEvents) chronicle = record(BARBER, 4);
    g_autofree char *csv = gpss_sheet_to_csv(chronicle->events);

    assert_int_equal(gpss_sheet_count_rows(chronicle->events), 4);
    assert_contains(csv, "1,10,1: 0→1,,,\"1: GENERATE, QUEUE, SEIZE, DEPART, ADVANCE\"");
    assert_string_equal(gpss_sheet_get_cell(chronicle->events, 1, 3)->text, "1 (25): 5→6");
    assert_string_equal(gpss_sheet_get_cell(chronicle->events, 2, 4)->text, "Barber: 2");
    assert_string_equal(gpss_sheet_get_cell(chronicle->events, 3, 5)->text, "3: GENERATE, QUEUE");
}

static void stays_follow_queues_and_facilities(void **state)
{
    g_autoptr(GpssFirstEvents) chronicle = record(BARBER, 4);
    g_autofree char *line = list_stays(chronicle, "Line");
    g_autofree char *barber = list_stays(chronicle, "Barber");

    assert_string_equal(line, "1:10-10 2:20-25 3:30-30+ ");
    assert_string_equal(barber, "1:10-25 2:25-30+ ");
}

static void preemption_splits_a_stay(void **state)
{
    g_autoptr(GpssFirstEvents) chronicle =
        record("GENERATE 1,,,1\nSEIZE Desk\nADVANCE 10\nRELEASE Desk\nTERMINATE 1\n"
               "GENERATE 4,,,1\nPREEMPT Desk\nADVANCE 2\nRETURN Desk\nTERMINATE 1\nSTART 2\n",
               50);
    g_autofree char *desk = list_stays(chronicle, "Desk");

    assert_string_equal(desk, "1:1-4 2:4-6 1:6-13 ");
}

static void a_fragment_names_its_only_source_and_exit(void **state)
{
    g_autoptr(GpssFirstEvents) chronicle =
        record(";--- Ships\nGENERATE 3,,,1\nADVANCE 1\nTERMINATE\n"
               ";--- Trains\nGENERATE 5,,,1\nTERMINATE\nGENERATE 7\nOut TERMINATE 1\nSTART 1\n",
               50);
    g_autofree char *ships = list_stays(chronicle, "Ships");
    g_autofree char *trains = list_stays(chronicle, "Trains");

    assert_string_equal(ships, "1:3-3 1:4-4 ");
    assert_string_equal(trains, "");
}

static void an_endless_instant_is_cut_short(void **state)
{
    g_autoptr(GpssFirstEvents) chronicle =
        record("GENERATE 1\nAgain TRANSFER ,Again\nSTART 1\n", 10);

    assert_int_equal(gpss_sheet_count_rows(chronicle->events), 1);
    assert_true(g_str_has_suffix(gpss_sheet_get_cell(chronicle->events, 0, 5)->text, "…"));
}

static void marks_neither_overlap_nor_leave_the_figure(void **state)
{
    g_autoptr(GpssFirstEvents) chronicle =
        record("Bay STORAGE 3\nGENERATE (Exponential(1,0,2))\nQUEUE Line\nENTER Bay\nDEPART Line\n"
               "ADVANCE 8,7\nLEAVE Bay\nTERMINATE 1\nSTART 100\n",
               40);
    g_autoptr(GpssTiming) timing = gpss_timing_new(chronicle, 640);

    assert_int_equal(timing->bands->len, 4);
    assert_string_equal(g_array_index(timing->bands, GpssTimingBand, 2).lane->name, "Bay");
    assert_true(timing->marks->len >= 40);
    for (guint i = 0; i < timing->marks->len; i++) {
        const GpssTimingMark *a = &g_array_index(timing->marks, GpssTimingMark, i);

        assert_true(a->top >= 0 && a->bottom < timing->height && a->right < timing->width);
        for (guint j = 0; j < i; j++) {
            const GpssTimingMark *b = &g_array_index(timing->marks, GpssTimingMark, j);
            assert_true(a->top != b->top || a->right <= b->left || b->right <= a->left);
        }
    }

    GpssFigure figure = gpss_timing_figure(timing);
    g_autoptr(GBytes) svg = gpss_figure_render(&figure, GPSS_STYLE_MONO, GPSS_FIGURE_SVG, NULL);
    assert_true(g_bytes_get_size(svg) > 100 * (gsize)timing->marks->len);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_has_the_chains_as_each_event_begins),
        cmocka_unit_test(stays_follow_queues_and_facilities),
        cmocka_unit_test(preemption_splits_a_stay),
        cmocka_unit_test(a_fragment_names_its_only_source_and_exit),
        cmocka_unit_test(an_endless_instant_is_cut_short),
        cmocka_unit_test(marks_neither_overlap_nor_leave_the_figure),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
