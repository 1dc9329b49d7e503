#include "marked.h"

#include "lang/editing/curve.h"
#include "lang/editing/describe.h"
#include "lang/range.h"

static void expect_reading(const char *text, const char *expected)
{
    g_auto(Marked) m = marked(text);
    const GpssStatement *statement = gpss_statement_at_line(m.model, 0, m.line);

    assert_non_null(statement);
    g_autofree char *reading = gpss_describe_statement(m.model, m.names, statement);
    assert_string_equal(reading, expected);
}

static void test_times(void **state)
{
    expect_reading("|ADVANCE 16,4", "Waits 12 to 20, uniformly.");
    expect_reading("|ADVANCE 0.3,0.1", "Waits 0.2 to 0.4, uniformly.");
    expect_reading("|ADVANCE 5,0", "Waits exactly 5.");
    expect_reading("Pace EQU 8\n|ADVANCE Pace,2", "Waits 6 to 10, uniformly.");
    expect_reading("|ADVANCE P1,2", "Waits P1 ± 2, uniformly.");
    expect_reading("|ADVANCE (Exponential(1,0,20))", "Waits 20 on average, exponentially.");
    expect_reading("|ADVANCE (Exponential(1,5,20))",
                   "Waits 25 on average and at least 5, exponentially.");
    expect_reading("Wide FUNCTION RN1,C2\n0,0/1,3\n|ADVANCE 10,FN$Wide",
                   "Waits 10 × FN$Wide, which is 15 on average.");
    expect_reading("|GENERATE ,,,5", "Creates 5 transactions at once, at time 0.");
    expect_reading("|GENERATE ,,,1", "Creates 1 transaction at time 0.");
    expect_reading("|SPLIT 1", "Makes 1 copy and sends it to the next block.");
    expect_reading("|SPLIT P1", "Makes P1 copies and sends them to the next block.");
    expect_reading("|GENERATE 18,6,100,7,2",
                   "Creates transactions at intervals of 12 to 24, uniformly. The first comes at "
                   "100. It stops after 7 transactions. Their priority is 2.");
}

static void test_routes(void **state)
{
    expect_reading("|TRANSFER .3,A,B", "30% to B, 70% to A.");
    expect_reading("|TRANSFER 125,,B", "12.5% to B, 87.5% to the next block.");
    expect_reading("|TRANSFER ,Done", "Always goes to Done.");
    expect_reading("|TEST LE Q$Line,5,Away", "Goes on if Q$Line ≤ 5, otherwise to Away.");
    expect_reading("|TEST E X1,0", "Waits until X1 = 0.");
    expect_reading("|GATE SNF Tills,Away",
                   "Goes on if storage Tills is not full, otherwise to Away.");
}

static void test_values_and_definitions(void **state)
{
    expect_reading("|ASSIGN 1+,2", "Adds 2 to P1.");
    expect_reading("|SAVEVALUE Stock-,P$Size", "Subtracts P$Size from X$Stock.");
    expect_reading("|TERMINATE", "Removes the transaction. The termination count does not change.");
    expect_reading(
        "|Times TABLE M1,0,50,10",
        "Tabulates M1. The classes are 50 wide from 0 to 400, with an open one at each end.");
    expect_reading("Grade FUNCTION RN1,D3\n.15,1/.6,2\n|1,3",
                   "Gives 1 in 15%; 2 in 45%; 3 in 40% of draws. The mean is 2.25.");
    expect_reading("|BUFFER", "Lets other transactions move first.");
}

static GpssCurve *new_curve(const char *text)
{
    g_auto(Marked) m = marked(text);

    return gpss_curve_new(m.names, gpss_statement_at_line(m.model, 0, m.line));
}

static void test_curves(void **state)
{
    /* Half uniform on 0 to 2, three tenths on 2 to 10, and the missing fifth at 10. */
    g_autofree GpssCurve *short_of_one = new_curve("|Time FUNCTION RN1,C3\n0,0/.5,2/.8,10");
    g_autofree GpssCurve *plain = new_curve("|Cost FUNCTION Q1,D2\n1,7/5,-3");

    assert_true(short_of_one->random);
    assert_near(short_of_one->mean, 0.5 * 1 + 0.3 * 6 + 0.2 * 10, 1e-12);
    assert_false(plain->random);
    assert_near(plain->low.y, -3, 0);
    assert_near(plain->high.x, 5, 0);
    assert_null(new_curve("|Cost FUNCTION P1,E2\n1,Q1/2,Q2"));
    assert_null(new_curve("|Way FUNCTION RN1,D1\n1,Done\nDone TERMINATE"));
}

static void expect_range(const char *line, int column, int length, const char *operands)
{
    g_autoptr(GpssRange) range = gpss_range_find(line);

    assert_non_null(range);
    assert_int_equal(range->column, column);
    assert_int_equal(range->length, length);
    assert_string_equal(range->operands, operands);
}

static void test_ranges(void **state)
{
    expect_range("ADVANCE 10…30", 9, 5, "20,10");
    expect_range("Top advance 10 .. 30 ; хв", 13, 8, "20,10");
    expect_range("GENERATE 0.1-0.2,,5", 10, 7, "0.15,0.05");
    expect_range("ADVANCE 20±10", 9, 5, "20,10");
    assert_null(gpss_range_find("ADVANCE 30-10"));
    assert_null(gpss_range_find("ADVANCE (10-3)"));
    assert_null(gpss_range_find("; ADVANCE 10-30"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_times),
        cmocka_unit_test(test_routes),
        cmocka_unit_test(test_values_and_definitions),
        cmocka_unit_test(test_curves),
        cmocka_unit_test(test_ranges),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
