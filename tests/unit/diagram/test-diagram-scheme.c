#include "support/support.h"

#include "figure/diagram/scheme.h"

/* The elements as "mark name [detail] xcount", then the links as "from>to (caption)". */
static char *describe(const char *text, const GpssProject *project)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    assert_int_equal(model->n_errors, 0);
    g_autoptr(GpssSchemeEdits) edits = project ? gpss_project_dup_scheme_edits(project) : NULL;
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, edits);
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < scheme->elements->len; i++) {
        const GpssElement *element = gpss_scheme_get_element(scheme, i);
        g_string_append(out, element->mark);
        if (element->name)
            g_string_append_printf(out, " %s", element->name);
        if (element->detail)
            g_string_append_printf(out, " [%s]", element->detail);
        if (element->kind == GPSS_ELEMENT_CHANNEL && element->count != 1)
            g_string_append_printf(out, " x%d", (int)element->count);
        g_string_append(out, "; ");
    }
    for (guint i = 0; i < scheme->links->len; i++) {
        const GpssLink *link = &g_array_index(scheme->links, GpssLink, i);
        g_string_append_printf(out, "%s>%s ", gpss_scheme_get_element(scheme, link->from)->mark,
                               gpss_scheme_get_element(scheme, link->to)->mark);
        if (link->caption)
            g_string_append_printf(out, "(%s) ", link->caption);
    }
    return g_strchomp(g_string_free(out, FALSE));
}

static void assert_scheme(const char *text, const GpssProject *project, const char *expected)
{
    g_autofree char *actual = describe(text, project);
    assert_string_equal(actual, expected);
}

static void test_what_is_still_being_drawn_is_shown(void **state)
{
    assert_scheme("Arrive GENERATE 5\nTERMINATE\n"
                  "Next SEIZE Desk\nADVANCE 2\nRELEASE Desk\nTERMINATE\n"
                  "GENERATE 480\nTERMINATE 1\n",
                  NULL, "S1 [5]; Y1; C1 Desk [2]; Y2; S1>Y1 C1>Y2");
}

static void test_timer_and_time_in_system_are_left_out(void **state)
{
    assert_scheme("GENERATE 18,6\nQUEUE Total\nQUEUE Line\nSEIZE Barber\nDEPART Line\n"
                  "ADVANCE 16,FN$Cut\nRELEASE Barber\nDEPART Total\nTERMINATE\n"
                  "Day GENERATE 480\nTERMINATE 1\n",
                  NULL,
                  "S1 [18 ± 6]; B1 Line [L = ∞]; C1 Barber [16 × FN$Cut]; Y1; S1>B1 B1>C1 C1>Y1");
}

static void test_a_refusal_is_a_valve_that_bounds_the_buffer(void **state)
{
    assert_scheme(
        "Bays STORAGE 3\nGENERATE (Exponential(1,0,5))\nTEST LE Q$Yard,4,Away\n"
        "QUEUE Yard\nENTER Bays\nDEPART Yard\nADVANCE 12\nLEAVE Bays\nTERMINATE 1\n"
        "Away SAVEVALUE Lost+,1\nTERMINATE\n",
        NULL,
        "S1 [exponential, mean 5]; V1 [Q$Yard ≤ 4]; B1 Yard [L = 5]; C1 Bays [12] x3; Y1; "
        "S1>V1 V1>B1 B1>C1 C1>Y1");
}

static void test_a_request_that_tests_its_own_queue_takes_a_place_in_it(void **state)
{
    static const char *const cases[][2] = {{"L Q$Line,5,Away", "L = 4"},
                                           {"LE Q$Line,5,Away", "L = 5"},
                                           {"L Q$Line,Room,Away", "L = Room − 1"},
                                           {"L Q$Line,5", "L = ∞"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            "Room EQU 5\nGENERATE 5\nQUEUE Line\nTEST %s\nSEIZE Desk\nDEPART Line\nADVANCE 9\n"
            "RELEASE Desk\nTERMINATE 1\nAway DEPART Line\nTERMINATE\n",
            cases[i][0]);
        g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
        g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
        assert_string_equal(g_array_index(scheme->elements, GpssElement, 1).detail, cases[i][1]);
    }
}

static void test_probabilities_multiply_along_a_path(void **state)
{
    assert_scheme("GENERATE 10\nRedo SEIZE Lathe\nADVANCE 5\nRELEASE Lathe\n"
                  "TRANSFER .8,,Good\nTRANSFER .25,Redo,Scrap\nGood TERMINATE 1\nScrap TERMINATE\n",
                  NULL,
                  "S1 [10]; C1 Lathe [5]; Y1; Y2; S1>C1 C1>C1 (0.15) C1>Y2 (0.05) C1>Y1 (0.8)");
}

static void test_a_closed_network_has_a_delay(void **state)
{
    assert_scheme("GENERATE ,,,6\nWork ADVANCE 100\nSEIZE Fitter\nADVANCE 7\nRELEASE Fitter\n"
                  "TRANSFER ,Work\n",
                  NULL, "S1 [N = 6]; D1 [100]; C1 Fitter [7]; S1>D1 D1>C1 C1>D1");
}

static void test_common_distributions_are_put_in_words(void **state)
{
    assert_scheme(
        "GENERATE (Uniform(1,.5,2))\nADVANCE (Normal(1,Cut,2))\n"
        "SEIZE Desk\nADVANCE (Exponential(1,3,5))\nRELEASE Desk\nTERMINATE\nCut EQU 9\n",
        NULL,
        "S1 [uniform, 0.5…2]; D1 [normal, mean Cut, σ 2]; C1 Desk [Exponential(1,3,5)]; Y1; "
        "S1>D1 D1>C1 C1>Y1");
}

static void test_a_user_chain_is_a_buffer(void **state)
{
    assert_scheme("GENERATE 10\nLINK Jobs,FIFO\nRun SEIZE Cpu\nADVANCE 7\nRELEASE Cpu\n"
                  "UNLINK Jobs,Run,1\nTERMINATE\n",
                  NULL, "S1 [10]; B1 Jobs; C1 Cpu [7]; Y1; S1>B1 B1>C1 C1>Y1");
}

static void test_a_time_belongs_to_the_channel_taken_last(void **state)
{
    assert_scheme("GENERATE 10\nSEIZE Lathe\nSEIZE Robot\nADVANCE 1\nRELEASE Robot\n"
                  "ADVANCE 7\nRELEASE Lathe\nTERMINATE\n",
                  NULL, "S1 [10]; C1 Lathe [7]; C2 Robot [1]; Y1; S1>C1 C1>C2 C2>Y1");
}

static const char hall[] = "Hall STORAGE 4\nGENERATE 10\nGATE SNF Hall,Away\nENTER Hall\n"
                           "SEIZE Desk\nLEAVE Hall\nADVANCE 9\nRELEASE Desk\nAway TERMINATE\n";

static void test_edits_survive_the_project_file(void **state)
{
    assert_scheme(hall, NULL,
                  "S1 [10]; V1 [SNF Hall]; C1 Hall x4; C2 Desk [9]; Y1; S1>V1 V1>C1 C1>C2 C2>Y1");
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_edit_scheme(project, "storage:HALL",
                             &(GpssElementEdit){"Зала", .is_buffer = true});
    gpss_project_edit_scheme(project, "source:1", &(GpssElementEdit){"Clients"});
    g_autofree char *json = gpss_project_to_json(project);
    g_autoptr(GpssProject) loaded = gpss_project_parse(json, strlen(json), "a.workbench", NULL);
    assert_scheme(hall, loaded,
                  "S1 Clients [10]; V1 [SNF Hall]; B1 Зала [L = 4]; C1 Desk [9]; Y1; "
                  "S1>V1 V1>B1 B1>C1 C1>Y1");

    gpss_project_edit_scheme(loaded, "storage:HALL", &(GpssElementEdit){""});
    gpss_project_edit_scheme(loaded, "source:1", &(GpssElementEdit){NULL});
    assert_true(gpss_project_is_empty(loaded));
}

static void test_a_simplified_scheme_keeps_its_losses(void **state)
{
    g_autoptr(GString) text = g_string_new("GENERATE 10\n");
    for (int i = 0; i < 36; i++)
        g_string_append_printf(text,
                               "TEST L Q$Line%d,5,Away\nQUEUE Line%d\nSEIZE Desk%d\nDEPART "
                               "Line%d\nADVANCE 9\nRELEASE Desk%d\n",
                               i, i, i, i, i);
    g_string_append(text, "TERMINATE 1\nAway TERMINATE\n");
    g_autoptr(GpssModel) model = gpss_model_new(text->str, "model.gps", NULL, NULL);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
    assert_true(scheme->is_simplified);
    assert_int_equal(scheme->elements->len, 38);
    for (int i = 0; i < 36; i++) {
        const GpssElement *station = gpss_scheme_get_element(scheme, (guint)i + 1);
        assert_int_equal(station->block, 2 + 6 * i);
        assert_int_equal(station->passes_to, 3 + 6 * i);
    }
}

static void test_losses_after_a_queue_are_not_the_servers(void **state)
{
    g_autoptr(GString) text = g_string_new("GENERATE 10\n");
    for (int i = 0; i < 36; i++)
        g_string_append_printf(text,
                               "QUEUE Line%d\nTEST L Q$Line%d,5,Away\nSEIZE Desk%d\nDEPART "
                               "Line%d\nADVANCE 9\nRELEASE Desk%d\n",
                               i, i, i, i, i);
    g_string_append(text, "TERMINATE 1\nAway TERMINATE\n");
    g_autoptr(GpssModel) model = gpss_model_new(text->str, "model.gps", NULL, NULL);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, NULL);
    assert_string_equal(gpss_scheme_get_element(scheme, 1)->detail, "Line0, Desk0");
    assert_int_equal(gpss_scheme_get_element(scheme, 1)->passes_to, 4);
}

static void test_a_run_of_delays_is_one(void **state)
{
    assert_scheme("GENERATE 10\nADVANCE 2\nADVANCE 3\nTERMINATE\n", NULL,
                  "S1 [10]; D1 [2 + 3]; Y1; S1>D1 D1>Y1");
}

static void test_shifts_and_breakdowns_are_not_service(void **state)
{
    assert_scheme(
        "GENERATE 10\nSEIZE Lathe\nADVANCE 7\nRELEASE Lathe\nTERMINATE\n"
        "GENERATE ,,,1\nUp ADVANCE 400\nFUNAVAIL Lathe\nADVANCE 30\nFAVAIL Lathe\nTRANSFER ,Up\n"
        "GENERATE ,,,1\nDay LOGIC S Doors\nADVANCE 480\nLOGIC R Doors\nADVANCE 960\nTRANSFER "
        ",Day\n",
        NULL, "S1 [10]; C1 Lathe [7]; Y1; S1>C1 C1>Y1");
}

static const char line[] =
    "GENERATE 10\nSEIZE Cut\nADVANCE 1\nRELEASE Cut\nSEIZE Drill\nADVANCE 2\nRELEASE Drill\n"
    "SEIZE Pack\nADVANCE 3\nRELEASE Pack\nTERMINATE\n";

static void test_the_flow_passes_through_what_is_hidden(void **state)
{
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_edit_scheme(project, "facility:DRILL", &(GpssElementEdit){.is_hidden = true});
    assert_scheme(line, project, "S1 [10]; C1 Cut [1]; C2 Pack [3]; Y1; S1>C1 C1>C2 C2>Y1");
    gpss_project_restore_scheme(project);
    assert_true(gpss_project_is_empty(project));
}

static void test_a_group_is_one_element_whatever_is_added_above(void **state)
{
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_edit_scheme(project, "facility:CUT", &(GpssElementEdit){.group = "Shop"});
    gpss_project_edit_scheme(project, "facility:DRILL", &(GpssElementEdit){.group = "Shop"});
    g_autofree char *longer =
        g_strconcat("GENERATE 5\nSEIZE Desk\nADVANCE 4\nRELEASE Desk\nTERMINATE\n", line, NULL);
    g_autofree char *before = describe(line, project), *after = describe(longer, project);
    assert_contains(before, "S1>G1 G1>C1 C1>Y1");
    assert_contains(after, "G1 Shop");
    assert_contains(after, "S2>G1 G1>C2 C2>Y2");
}

static void test_a_dragged_element_takes_its_arrows_along(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new(line, "model.gps", NULL, NULL);
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_edit_scheme(project, "facility:DRILL", &(GpssElementEdit){.dy = 96});
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(project);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, edits);
    g_autoptr(GpssDrawing) drawing = gpss_layout_scheme(scheme, (GpssLayoutOptions){0}, 2000);
    double middle = gpss_rect_middle(gpss_drawing_find(drawing, 3)->body).y;
    assert_float_equal(middle - gpss_rect_middle(gpss_drawing_find(drawing, 2)->body).y, 96, 1e-6);
    int ends = 0;
    for (guint i = 0; i < drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        ends += arrow->from == 3 && arrow->points[0].y == middle;
        ends += arrow->to == 3 && arrow->points[arrow->n_points - 1].y == middle;
    }
    assert_int_equal(ends, 2);
}

static void test_carriers_are_a_channel_behind_their_cargo(void **state)
{
    g_autofree char *scheme = describe(
        "GENERATE 10\nLINK Cargo,FIFO\nGone TERMINATE\n"
        "GENERATE ,,,3\nBack TEST G CH$Cargo,0\nUNLINK Cargo,Gone,1\nADVANCE 20\nTRANSFER ,Back\n",
        NULL);
    assert_contains(scheme, "S1 [10]; B1 Cargo");
    assert_contains(scheme, "[20] x3");
    assert_contains(scheme, "S1>B1 B1>C1 C1>Y1");
    assert_null(strstr(scheme, "S2"));

    g_autofree char *two_jobs = describe(
        "GENERATE 10\nLINK Raw,FIFO\nMid LINK Made,FIFO\nGone TERMINATE\n"
        "GENERATE ,,,2\nBack TEST G CH$Raw,0,Other\nUNLINK Raw,Mid,1\nADVANCE 20\nTRANSFER ,Back\n"
        "Other TEST G CH$Made,0\nUNLINK Made,Gone,1\nADVANCE 30\nTRANSFER ,Back\n",
        NULL);
    assert_contains(two_jobs, "C1 [20] x2");
    assert_contains(two_jobs, "C1 [30] x2");
}

static void test_marks_follow_the_flow(void **state)
{
    assert_scheme(
        "GENERATE 10\nTRANSFER ,First\nLast SEIZE Pack\nADVANCE 3\nRELEASE Pack\nTERMINATE\n"
        "First SEIZE Cut\nADVANCE 1\nRELEASE Cut\nTRANSFER ,Last\n",
        NULL, "S1 [10]; C2 Pack [3]; Y1; C1 Cut [1]; S1>C1 C2>Y1 C1>C2");
}

/* A row of n servers has n + 1 arrows. */
static void test_every_element_is_shown_up_to_a_limit(void **state)
{
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_set_scheme_detail(project, true);
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(project);

    for (int n = 299; n <= 300; n++) {
        g_autoptr(GString) text = g_string_new("GENERATE 9\n");
        for (int i = 1; i <= n; i++)
            g_string_append_printf(text, "SEIZE %d\nADVANCE 1\nRELEASE %d\n", i, i);
        g_string_append(text, "TERMINATE\n");
        g_autoptr(GpssModel) model = gpss_model_new(text->str, "model.gps", NULL, NULL);
        g_autoptr(GpssScheme) scheme = gpss_scheme_new(model, edits);

        assert_int_equal(scheme->is_simplified, n == 300);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_what_is_still_being_drawn_is_shown),
        cmocka_unit_test(test_timer_and_time_in_system_are_left_out),
        cmocka_unit_test(test_a_refusal_is_a_valve_that_bounds_the_buffer),
        cmocka_unit_test(test_a_request_that_tests_its_own_queue_takes_a_place_in_it),
        cmocka_unit_test(test_probabilities_multiply_along_a_path),
        cmocka_unit_test(test_a_closed_network_has_a_delay),
        cmocka_unit_test(test_a_simplified_scheme_keeps_its_losses),
        cmocka_unit_test(test_losses_after_a_queue_are_not_the_servers),
        cmocka_unit_test(test_a_run_of_delays_is_one),
        cmocka_unit_test(test_every_element_is_shown_up_to_a_limit),
        cmocka_unit_test(test_marks_follow_the_flow),
        cmocka_unit_test(test_shifts_and_breakdowns_are_not_service),
        cmocka_unit_test(test_the_flow_passes_through_what_is_hidden),
        cmocka_unit_test(test_a_group_is_one_element_whatever_is_added_above),
        cmocka_unit_test(test_a_dragged_element_takes_its_arrows_along),
        cmocka_unit_test(test_carriers_are_a_channel_behind_their_cargo),
        cmocka_unit_test(test_common_distributions_are_put_in_words),
        cmocka_unit_test(test_a_user_chain_is_a_buffer),
        cmocka_unit_test(test_a_time_belongs_to_the_channel_taken_last),
        cmocka_unit_test(test_edits_survive_the_project_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
