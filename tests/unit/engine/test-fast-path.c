/* The inner loop must notice what changes after a block has become express. */
#include "unit/engine/sims.h"

static void a_name_can_come_to_mean_another_entity(void **state)
{
    g_autoptr(GpssSim) sim = finished_sim_of("Desk EQU 1\n"
                                             "PROCEDURE Move() BEGIN Desk = 2; END;\n"
                                             " GENERATE 10\n SEIZE Desk\n ADVANCE 1\n"
                                             " RELEASE Desk\n TERMINATE 1\n"
                                             " GENERATE ,,305,1\n PLUS (Move())\n TERMINATE\n"
                                             " START 100\n");
    assert_near(value_of(sim, "FC1"), 30, 0);
    assert_near(value_of(sim, "FC2"), 70, 0);
}

static void a_copy_changes_only_its_own_entities(void **state)
{
    g_autoptr(GpssSim) sim = sim_of(" GENERATE 1\n QUEUE Line\n DEPART Line\n TERMINATE 1\n"
                                    " START 100\n");
    while (gpss_sim_get_position(sim) < 200)
        gpss_sim_run(sim, 200);
    g_autoptr(GpssSim) copy = gpss_sim_copy(sim);
    finish(copy);
    assert_near(value_of(sim, "QC$Line"), 50, 0);
    assert_near(value_of(copy, "QC$Line"), 100, 0);
}

static void a_long_stretch_pauses_at_the_very_block(void **state)
{
    g_autoptr(GString) text = g_string_new(" GENERATE 1\n");
    for (int i = 0; i < 24; i++)
        g_string_append(text, " QUEUE Line\n DEPART Line\n");
    g_string_append(text, " TERMINATE 1\n START 1000\n");
    g_autoptr(GpssSim) sim = sim_of(text->str);
    for (int64_t until = 1; until < 20000; until += 1 + until % 61) {
        while (gpss_sim_get_position(sim) < until)
            gpss_sim_run(sim, until);
        assert_int_equal(gpss_sim_get_position(sim), until);
        int64_t entries = until / 50 * 24 + MIN(until % 50 / 2, 24);
        assert_near(value_of(sim, "QC$Line"), (double)entries, 0);
    }
}

/* A hundred pass rightly before one comes to the block with nothing to give back. */
static void a_late_mistake_stops_the_run_at_its_block(void **state)
{
    static const char *const pairs[][2] = {
        {"SEIZE", "RELEASE"}, {"ENTER", "LEAVE"}, {"QUEUE", "DEPART"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *text = g_strdup_printf("It STORAGE 1\n GENERATE 1\n %s It\nBack %s It\n"
                                                " TERMINATE 1\n GENERATE 100.5\n TRANSFER ,Back\n"
                                                " START 1000\n",
                                                pairs[i][0], pairs[i][1]);
        g_autoptr(GpssSim) sim = sim_of(text);
        gpss_sim_finish(sim);
        assert_non_null(gpss_sim_get_stop(sim));
        assert_int_equal(gpss_sim_get_stop(sim)->diagnostic.span.line, 4);
        assert_near(value_of(sim, "AC1"), 100.5, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_can_come_to_mean_another_entity),
        cmocka_unit_test(a_copy_changes_only_its_own_entities),
        cmocka_unit_test(a_long_stretch_pauses_at_the_very_block),
        cmocka_unit_test(a_late_mistake_stops_the_run_at_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
