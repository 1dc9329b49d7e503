/* How often the tests of a run's histogram reject the truth, and how often what is false. */
#include "stats/fit/agreement.h"
#include "stats/fit/run-fit.h"
#include "stats/quantile.h"
#include "support/chance.h"

enum {
    TRIALS = 300,
    WARM_UP = 1000,
};

/* A queue with one server, whose mean service time is 1. A load of 0 makes the times independent.
 */
typedef struct {
    double load;
    int count;
    bool of_waits;    /* or else of times in the system, which are exponential */
    bool is_whole;    /* in tenths, rounded */
    bool is_weighted; /* short times come three times as often, and weigh a third */
} Queue;

static GpssSample *draw_queue(const gsl_rng *chance, Queue queue)
{
    GpssSample *sample = gpss_sample_new();
    double wait = 0;
    for (int i = -WARM_UP; i < queue.count; i++) {
        double stay = wait + gsl_ran_exponential(chance, 1), value = queue.of_waits ? wait : stay;
        bool is_rare = queue.is_weighted && value > 1;
        if (i >= 0 && (!is_rare || gsl_ran_bernoulli(chance, 1 / 3.0)))
            gpss_sample_add(sample, queue.is_whole ? round(10 * value) / 10 : value,
                            is_rare ? 3 : 1);
        wait = queue.load > 0 ? fmax(stay - gsl_ran_exponential(chance, 1 / queue.load), 0) : 0;
    }
    gpss_sample_finish(sample);
    return sample;
}

/* As gpss_run_fit_new() does, but for the one family. NAN if there is no test. */
static double test_exponential(const GpssSample *sample)
{
    g_autoptr(GArray) values = gpss_sequence_dup_values(gpss_sample_get_sequence(sample));
    g_autoptr(GArray) apart = gpss_values_pick_independent(values);
    if (!gpss_ranking_check_values((double *)apart->data, apart->len, NULL))
        return NAN;
    GpssGrouped *data = gpss_grouped_new((double *)apart->data, apart->len);
    GpssFitted fitted;
    assert_true(gpss_fitted_find(gpss_candidate_family_find("exponential"), data, &fitted));
    GpssGoodness goodness = gpss_fitted_test(&fitted, data);
    gpss_grouped_free(data);
    return goodness.chi_square > goodness.chi_square_critical ||
           goodness.distance > goodness.distance_critical;
}

static void the_true_distribution_is_rejected_once_in_twenty(void **state)
{
    static const Queue queues[] = {
        {0, 500}, {0, 1000, .is_weighted = true}, {0.5, 2000}, {0.8, 10000}};
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (const Queue *each = queues; each < queues + G_N_ELEMENTS(queues); each++) {
        int rejected = 0, tested = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            g_autoptr(GpssSample) sample = draw_queue(chance, *each);
            double outcome = test_exponential(sample);
            tested += !isnan(outcome);
            rejected += outcome == 1;
        }
        holds &=
            rate_is_within(rejected, tested, 1, 9, "load %g, %d values", each->load, each->count);
        assert_true(tested > 0.9 * TRIALS);
    }
    assert_true(holds);
}

static void observed_values_reject_the_true_model_once_in_twenty(void **state)
{
    static const struct {
        Queue run, observed;
        double least, most;
        bool is_short; /* and so mostly gets no verdict */
    } cases[] = {
        {{0, 3000}, {0, 30}, 1, 9},
        {{0, 500}, {0, 3000}, 1, 9},
        {{0, 3000, .is_weighted = true}, {0, 300, .is_whole = true}, 1, 9},
        {{0.5, 5000, true}, {0.5, 200, true, true}, 1, 9},
        {{0.5, 3000, true}, {0.5, 3000, true}, 1, 9},
        {{0.8, 10000, true}, {0.8, 500, true}, 1, 9},
        {{0.8, 5000, true}, {0.8, 5000, true}, 1, 9},
        {{0.8, 1000, true}, {0.8, 1000, true}, 1, 9, true},
        /* Wrong models. */
        {{0.5, 5000, true}, {0.7, 1000, true}, 90, 100},
        {{0.8, 10000, true}, {0.6, 2000, true}, 90, 100},
    };
    g_autoptr(gsl_rng) chance = chance_new();
    bool holds = true;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        int rejected = 0, tested = 0, trials = cases[i].least > 50 ? TRIALS / 4 : TRIALS;
        for (int trial = 0; trial < trials; trial++) {
            g_autoptr(GpssSample) run = draw_queue(chance, cases[i].run);
            g_autoptr(GpssSample) observed = draw_queue(chance, cases[i].observed);
            GpssAgreement result = gpss_agreement_test(run, observed);
            assert_int_equal(result.distance > result.critical, result.p_value <= GPSS_TEST_LEVEL);
            tested += !isnan(result.p_value);
            rejected += result.p_value <= GPSS_TEST_LEVEL;
        }
        holds &= rate_is_within(rejected, trials, cases[i].least, cases[i].most,
                                "%d values at load %g against %d observed at %g (%d verdicts)",
                                cases[i].run.count, cases[i].run.load, cases[i].observed.count,
                                cases[i].observed.load, tested);
        holds &= cases[i].is_short ? tested < 0.2 * trials : tested > 0.8 * trials;
    }
    assert_true(holds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_true_distribution_is_rejected_once_in_twenty),
        cmocka_unit_test(observed_values_reject_the_true_model_once_in_twenty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
