/* Rates from timestamps, and the arrivals that their GPSS makes. */
#include "../engine/sims.h"
#include "data/arrivals.h"
#include "data/moment.h"
#include "lang/building/draws.h"

typedef struct {
    int day;
    double from, to, rate; /* evenly spaced, from that hour to that */
} Spell;

static GpssArrivals *estimate(const Spell *spells)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    for (const Spell *spell = spells; spell->rate > 0; spell++) {
        for (int i = 0; i < lround((spell->to - spell->from) * spell->rate); i++) {
            double time = (24 * spell->day + spell->from + (i + 0.5) / spell->rate) * GPSS_HOUR;
            g_array_prepend_val(values, time);
        }
    }
    return gpss_arrivals_new(&(GpssDataColumn){"", values, notes, GPSS_DATA_TIMESTAMPS}, NULL);
}

static void test_closed_days_and_nights(void **state)
{
    g_autoptr(GpssArrivals) nights = estimate((Spell[]){{1, 22, 30, 5}, {5, 22, 30, 5}, {0}});
    assert_int_equal(nights->rates.start, 22);
    assert_int_equal(nights->n_days, 2);
    for (int hour = 0; hour < 24; hour++)
        assert_near(nights->rates.rates[hour], hour >= 22 || hour < 6 ? 5 : 0, 1e-9);
    /* The tabulated limits for a Poisson count of 10. */
    assert_near(nights->hours[22].low, 4.795 / 2, 1e-3);
    assert_near(nights->hours[22].high, 18.390 / 2, 1e-3);
}

static void test_rare_arrivals_count_empty_days(void **state)
{
    Spell spells[11] = {0};
    for (int i = 0; i < 10; i++)
        spells[i] = (Spell){1 + 2 * i, 9, 10, 1};
    g_autoptr(GpssArrivals) arrivals = estimate(spells);
    assert_near(arrivals->rates.rates[9], 10.0 / 19, 1e-9);
}

static void test_part_days(void **state)
{
    g_autoptr(GpssArrivals) round = estimate((Spell[]){{1, 14.5, 58, 60}, {0}});
    g_autoptr(GpssArrivals) morning = estimate((Spell[]){{1, 8.5, 10.25, 120}, {0}});
    for (int hour = 0; hour < 24; hour++) {
        assert_near(round->rates.rates[hour], 60, 0.5);
        assert_near(morning->rates.rates[hour], hour >= 8 && hour <= 10 ? 120 : 0, 2.5);
    }
}

static void test_unlike_days_are_pointed_out(void **state)
{
    g_autoptr(GpssArrivals) alike = estimate((Spell[]){{1, 8, 18, 10}, {2, 8, 18, 11}, {0}});
    g_autoptr(GpssArrivals) unlike = estimate((Spell[]){{1, 8, 18, 10}, {2, 8, 18, 20}, {0}});
    assert_int_equal(alike->notes->len, 0);
    assert_contains(unlike->notes->pdata[0], "The days differ");
}

static char *put(const char *text, const GpssRates *rates)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "a.gps", NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *operand = NULL;
    g_autoptr(GpssEdits) edits = gpss_rates_write(model, model->blocks[0], rates, &operand, &error);
    if (!edits)
        return g_strdup(error->message);
    char *result = gpss_edits_apply(edits, 0);
    g_autoptr(GpssModel) changed = gpss_model_new(result, "a.gps", NULL, NULL);
    assert_true(gpss_model_draws_from(changed, operand));
    return result;
}

/* An hour's count over all the days is Poisson; so is each day's, whose variance is its mean. */
static void test_the_process_is_poisson(void **state)
{
    enum {
        DAYS = 1000
    };
    for (int unit = 1; unit <= 3600; unit *= 60) {
        GpssRates rates = {{[0] = 1, [8] = 12, [9] = 0.25, [11] = 6, [12] = 6, [23] = 3}, 8, unit};
        int hour = 3600 / unit;
        g_autofree char *text = g_strdup_printf(
            "Daily TABLE X$Today,0,1,2\nIn GENERATE 5,1\n SAVEVALUE (Int(AC1/%d)@24+1)+,1\n"
            " SAVEVALUE Today+,1\n TERMINATE\n GENERATE %d\n TABULATE Daily\n SAVEVALUE Today,0\n"
            " TERMINATE 1\n START %d\n",
            hour, 24 * hour, DAYS);
        g_autofree char *changed = put(text, &rates);
        g_autoptr(GpssSim) sim = finished_sim_of(changed);
        for (int i = 0; i < 24; i++) {
            g_autofree char *count = g_strdup_printf("X%d", i + 1);
            double expected = DAYS * rates.rates[(8 + i) % 24];
            assert_near(value_of(sim, count), expected, 4 * sqrt(expected));
        }
        assert_near(value_of(sim, "TD$Daily^2/28.25"), 1, 4 * sqrt(2.0 / DAYS));
        assert_near(value_of(sim, "N$In"), value_of(sim, "TB$Daily") * DAYS, 1e-6);
    }
}

static void test_thinning_is_renewed_not_doubled(void **state)
{
    GpssRates first = {{[8] = 12, [9] = 3}, 8, 60}, second = {{[7] = 20.5}, 6, 60};
    g_autofree char *once = put(" GENERATE 9,3\n TERMINATE 1\n", &first);
    g_autofree char *twice = put(once, &second);
    g_autofree char *direct = put(" GENERATE 9,3\n TERMINATE 1\n", &second);
    assert_string_equal(twice, direct);

    g_autofree char *own =
        put("Load FUNCTION (AC1@1440),D2\n60,22/1440,0\n"
            " GENERATE (Exponential(3,0,60/(22#Growth)))\n"
            " TEST L   (Uniform(3,0,22)),FN$Load,Out\nOut TERMINATE\nGrowth EQU 1\n",
            &second);
    assert_contains(own, "\n6,0/7,20.5/23,0\n GENERATE (Exponential(3,0,60/(20.5#Growth)))\n"
                         " TEST L   (Uniform(3,0,20.5)),FN$Load,Out\n");
    g_autofree char *limited = put(" GENERATE 9,,,5\n TERMINATE 1\n", &first);
    assert_contains(limited, "operand D");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_closed_days_and_nights),
        cmocka_unit_test(test_rare_arrivals_count_empty_days),
        cmocka_unit_test(test_part_days),
        cmocka_unit_test(test_unlike_days_are_pointed_out),
        cmocka_unit_test(test_the_process_is_poisson),
        cmocka_unit_test(test_thinning_is_renewed_not_doubled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
