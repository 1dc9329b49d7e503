#include "support/support.h"

#include <gpss/gpss.h>

/* A customer comes every 10 and is served for `Service`. */
#define SHOP                                                                                       \
    "Service EQU 4\r\n GENERATE 10\r\n SEIZE Desk\r\n ADVANCE Service\r\n RELEASE Desk\r\n"        \
    " TERMINATE 1\r\n"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssSimulation, gpss_simulation_free)

static double value_of(GpssSimulation *simulation, const char *expression)
{
    double value = NAN;
    assert_int_equal(gpss_simulation_evaluate(simulation, expression, &value), GPSS_STATUS_DONE);
    return value;
}

static void runs_and_goes_on(void **state)
{
    g_autoptr(GpssSimulation) simulation = gpss_simulation_new();
    assert_int_equal(gpss_simulation_load_text(simulation, SHOP " START 3"), GPSS_STATUS_DONE);
    assert_int_equal(gpss_simulation_run(simulation, NULL), GPSS_STATUS_DONE);
    assert_near(value_of(simulation, "AC1"), 34, 0);
    assert_int_equal(gpss_simulation_run(simulation, "START 2"), GPSS_STATUS_DONE);
    assert_near(value_of(simulation, "AC1"), 54, 0);
    assert_contains(gpss_simulation_get_report(simulation, GPSS_REPORT_AS_TEXT), "54.000");
    assert_contains(gpss_simulation_get_report(simulation, GPSS_REPORT_AS_JSON), "\"entries\":5");
    assert_contains(gpss_simulation_get_report(simulation, GPSS_REPORT_AS_CSV), "DESK,,entries,5");
}

static void takes_constants_and_settings_for_a_file(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *included = test_folder_write(folder, "shop.txt", SHOP);
    g_autofree char *path = test_folder_write(folder, "main.gps", " INCLUDE \"shop.txt\"\n");
    g_autoptr(GpssSimulation) simulation = gpss_simulation_new();
    gpss_simulation_set_constant(simulation, "service", 7);
    assert_int_equal(gpss_simulation_set_setting(simulation, "decimals", "6"), GPSS_STATUS_DONE);
    assert_int_equal(gpss_simulation_load_file(simulation, path), GPSS_STATUS_DONE);
    assert_int_equal(gpss_simulation_run(simulation, "START 1"), GPSS_STATUS_DONE);
    assert_contains(gpss_simulation_get_report(simulation, GPSS_REPORT_AS_TEXT), "17.000000");
}

static void tells_each_kind_of_failure(void **state)
{
    g_autoptr(GpssSimulation) simulation = gpss_simulation_new();
    assert_int_equal(gpss_simulation_run(simulation, NULL), GPSS_STATUS_USAGE);
    assert_null(gpss_simulation_get_report(simulation, GPSS_REPORT_AS_TEXT));
    assert_int_equal(gpss_simulation_set_setting(simulation, "speed", "1"), GPSS_STATUS_USAGE);
    assert_int_equal(gpss_simulation_load_file(simulation, "absent.gps"), GPSS_STATUS_USAGE);
    assert_contains(gpss_simulation_get_messages(simulation), "absent.gps");

    assert_int_equal(gpss_simulation_load_text(simulation, " GENERATE 1\n LEVE 1"),
                     GPSS_STATUS_MODEL_ERRORS);
    assert_contains(gpss_simulation_get_messages(simulation), "model:2:2: error:");

    gpss_simulation_load_text(simulation, " GENERATE 1\n RELEASE Desk\n TERMINATE 1");
    assert_int_equal(gpss_simulation_run(simulation, "START 1"), GPSS_STATUS_ERROR_STOP);
    assert_contains(gpss_simulation_get_messages(simulation), "Desk");

    gpss_simulation_set_limits(simulation, 100, 0);
    gpss_simulation_load_text(simulation, SHOP);
    assert_int_equal(gpss_simulation_run(simulation, "START 21"), GPSS_STATUS_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_and_goes_on),
        cmocka_unit_test(takes_constants_and_settings_for_a_file),
        cmocka_unit_test(tells_each_kind_of_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
