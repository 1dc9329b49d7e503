#include "replay/probe/trace.h"
#include "support/support.h"

static void statistics_are_weighted_by_time(void **state)
{
    g_autoptr(GpssTrace) trace = gpss_trace_new();
    gpss_trace_add(trace, 0, 1);
    gpss_trace_add(trace, 6, 9); /* which lasts no time */
    gpss_trace_add(trace, 6, 3);
    gpss_trace_extend(trace, 8);

    assert_near(gpss_trace_value_at(trace, 5.9), 1, 0);
    assert_near(gpss_trace_value_at(trace, 6), 3, 0);
    assert_true(isnan(gpss_trace_value_at(trace, 8.1)));
    GpssTraceSummary whole = gpss_trace_summarise(trace, 0, 8);
    assert_near(whole.mean, 1.5, 1e-12);
    assert_near(whole.deviation, sqrt(0.75), 1e-12);
    assert_near(whole.maximum, 9, 0);
    assert_near(gpss_trace_summarise(trace, 4, 100).mean, 2, 1e-12);
    GpssTraceSummary tail = gpss_trace_summarise(trace, 7, 8);
    assert_near(tail.minimum, 3, 0);
    assert_near(tail.maximum, 3, 0);
}

static void many_changes_keep_their_peaks_and_mean(void **state)
{
    g_autoptr(GpssTrace) trace = gpss_trace_new();
    for (int i = 0; i < 1000000; i++) {
        if (i == 123457 || i == 876543)
            gpss_trace_add(trace, i, i == 123457 ? 500 : -70);
        gpss_trace_add(trace, i, i % 10);
    }
    gpss_trace_extend(trace, 1000000);

    assert_in_range(trace->cells->len, GPSS_TRACE_MAX_CELLS / 4, GPSS_TRACE_MAX_CELLS);
    GpssTraceSummary whole = gpss_trace_summarise(trace, 0, 1000000);
    assert_near(whole.mean, 4.5, 1e-9);
    assert_near(whole.deviation, sqrt(8.25), 1e-9);
    assert_near(gpss_trace_summarise(trace, 123400, 123500).maximum, 500, 0);
    assert_near(gpss_trace_summarise(trace, 876500, 876600).minimum, -70, 0);
    assert_near(gpss_trace_summarise(trace, 124000, 876000).maximum, 9, 0);
}

static void slope_is_the_rate_of_growth(void **state)
{
    g_autoptr(GpssTrace) trace = gpss_trace_new();
    for (int i = 0; i <= 2000; i++)
        gpss_trace_add(trace, 4 * i, i <= 1000 ? i : 3000 - 2 * i);
    assert_near(gpss_trace_slope(trace, 0, 4000), 0.25, 1e-4);
    assert_near(gpss_trace_slope(trace, 4000, 8000), -0.5, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statistics_are_weighted_by_time),
        cmocka_unit_test(many_changes_keep_their_peaks_and_mean),
        cmocka_unit_test(slope_is_the_rate_of_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
