#include "base/number.h"
#include "support/support.h"

#include <math.h>

static void fixed_numbers_round_and_have_no_negative_zero(void **state)
{
    assert_string_equal(gpss_number_fixed(2.0 / 3, 3).text, "0.667");
    assert_string_equal(gpss_number_fixed(40.625, 2).text, "40.63");
    assert_string_equal(gpss_number_fixed(0.375, 2).text, "0.38");
    assert_string_equal(gpss_number_fixed(-0.0625, 3).text, "-0.063");
    assert_string_equal(gpss_number_fixed(0x1p48 + 0.0625, 3).text, "281474976710656.063");
    assert_string_equal(gpss_number_fixed(2.5, 0).text, "3");
    assert_string_equal(gpss_number_fixed(2.675, 2).text, "2.67"); /* it lies just below */
    assert_string_equal(gpss_number_fixed(7, 3).text, "7.000");
    assert_string_equal(gpss_number_fixed(-0.0004, 3).text, "0.000");
    assert_string_equal(gpss_number_fixed(-0.0, 0).text, "0");
    assert_string_equal(gpss_number_fixed(-12, 0).text, "-12");
    assert_string_equal(gpss_number_fixed(12.6, 0).text, "13");
    assert_string_equal(gpss_number_fixed(999999999999999, 0).text, "999999999999999");
    assert_string_equal(gpss_number_fixed(1e15, 0).text, "1000000000000000");
    assert_string_equal(gpss_number_fixed(1e300, 3).text, "1e+300");
}

/* With 53 random bits none lies exactly halfway, where we and the C library round apart. */
static void fixed_numbers_round_as_the_c_library_does(void **state)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int i = 0; i < 200000; i++) {
        int decimals = i % 8;
        double value =
            ldexp(g_rand_double(chance), g_rand_int_range(chance, -20, 48 - 4 * decimals) - 14);
        char pattern[] = {'%', '.', (char)('0' + decimals), 'f', '\0'}, expected[64];
        assert_string_equal(gpss_number_fixed(value, decimals).text,
                            g_ascii_formatd(expected, sizeof expected, pattern, value));
    }
}

static void exact_numbers_read_back(void **state)
{
    assert_string_equal(gpss_number_exact(0.1).text, "0.1");
    assert_string_equal(gpss_number_exact(0.1 + 0.2).text, "0.30000000000000004");
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int i = 0; i < 1000; i++) {
        double value = g_rand_double_range(chance, -1e6, 1e6) / g_rand_int(chance);
        assert_true(g_ascii_strtod(gpss_number_exact(value).text, NULL) == value);
    }
}

static void numbers_for_people_are_short(void **state)
{
    assert_string_equal(gpss_number_brief(100, 3).text, "100");
    assert_string_equal(gpss_number_brief(2.50, 3).text, "2.5");
    assert_string_equal(gpss_number_count(9999).text, "9999");
    assert_string_equal(gpss_number_count(-123456).text, "-123\u00a0456");
    assert_string_equal(gpss_number_count(2000000).text, "2\u00a0000\u00a0000");
}

static void numbers_are_read_as_people_type_them(void **state)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"0,5", 0.5},
                 {" 0.5 ", 0.5},
                 {"0,125", 0.125},
                 {"1.250", 1.25},
                 {"1,2500", 1.25},
                 {"100 000", 1e5},
                 {"100\u00a0000,5", 100000.5},
                 {"1,000,000", 1e6},
                 {"−2", -2},
                 {"1e3", 1000},
                 {"1234,567", 1234.567}};
    double number;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(gpss_number_parse(cases[i].text, &number));
        assert_near(number, cases[i].value, 0);
    }
    const char *refused[] = {"100,000", "-1,500", "", ",", "1 2", "0x10", "nan", "1e999", "\xff"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_false(gpss_number_parse(refused[i], &number));
    g_autofree char *message = gpss_number_explain_refusal("100,000", "");
    assert_contains(message, "Write 100000 if");
}

static void whole_numbers_are_whole_and_in_range(void **state)
{
    int64_t number;
    assert_true(gpss_number_parse_whole("10 000", 1, 10000, &number));
    assert_int_equal(number, 10000);
    const char *refused[] = {"1,000", "1.000", "2,5", "0", "10001", "1e300"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_false(gpss_number_parse_whole(refused[i], 1, 10000, &number));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_numbers_round_and_have_no_negative_zero),
        cmocka_unit_test(fixed_numbers_round_as_the_c_library_does),
        cmocka_unit_test(exact_numbers_read_back),
        cmocka_unit_test(numbers_for_people_are_short),
        cmocka_unit_test(numbers_are_read_as_people_type_them),
        cmocka_unit_test(whole_numbers_are_whole_and_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
