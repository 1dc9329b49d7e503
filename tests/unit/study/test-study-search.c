/* The search on networks of M/M/c stations, whose waits are Erlang's with noise added. */
#include "support/support.h"

#include "study/search/search.h"

#include <math.h>

enum {
    STATIONS = 7,
    LEVELS = 12, /* 36 million staffings */
    BUDGET = 3000,
    MOST_COST = STATIONS * LEVELS * 9,
};

typedef struct {
    guint32 seed;
    double waits[STATIONS][LEVELS]; /* by the number of servers, less one */
    int costs[STATIONS];
    double limit;  /* on the sum of the waits; or 0, and then */
    double weight; /* is the cost of a unit of waiting */
    int64_t n_runs, stop_at;
} Network;

static double find_wait(double load, int servers)
{
    /* An overloaded queue grows for as long as the run lasts. */
    if (load >= servers - 0.02)
        return 60 + 200 * (load - servers + 0.02) / load;
    double loss = 1;
    for (int n = 1; n <= servers; n++)
        loss = load * loss / (n + load * loss);
    return fmin(60, load * loss / (1 - load / servers * (1 - loss)) / (servers - load));
}

static Network make_network(guint32 seed, double limit, double weight)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Network network = {seed, .limit = limit, .weight = weight, .stop_at = INT64_MAX};
    for (int i = 0; i < STATIONS; i++) {
        double load = g_rand_double_range(random, 0.7, 7);
        network.costs[i] = g_rand_int_range(random, 2, 10);
        for (int level = 0; level < LEVELS; level++)
            network.waits[i][level] = find_wait(load, level + 1);
    }
    return network;
}

static double get_cost(const Network *network, const GpssLevels *levels)
{
    double cost = 0;
    for (int i = 0; i < STATIONS; i++)
        cost += network->costs[i] * (levels->of[i] + 1);
    return cost;
}

static double get_wait(const Network *network, const GpssLevels *levels)
{
    double wait = 0;
    for (int i = 0; i < STATIONS; i++)
        wait += network->waits[i][levels->of[i]];
    return wait;
}

/* By dynamic programming over the least wait that each cost can buy. */
static double find_optimum(const Network *network)
{
    double least[MOST_COST + 1];
    for (int cost = 0; cost <= MOST_COST; cost++)
        least[cost] = cost ? INFINITY : 0;
    for (int i = 0; i < STATIONS; i++) {
        for (int cost = MOST_COST; cost >= 0; cost--) {
            least[cost] = INFINITY;
            for (int n = 1; n <= LEVELS && n * network->costs[i] <= cost; n++)
                least[cost] = fmin(least[cost],
                                   least[cost - n * network->costs[i]] + network->waits[i][n - 1]);
        }
    }
    double best = INFINITY;
    for (int cost = 0; cost <= MOST_COST; cost++)
        if (network->limit ? least[cost] <= network->limit : isfinite(least[cost]))
            best = fmin(best, cost + network->weight * least[cost]);
    return best;
}

static void work_out(gpointer network, const GpssLevels *levels, double *responses)
{
    responses[0] = get_cost(network, levels);
}

/* Each wait is off by up to 35%, half of it shared by the runs of one number. */
static bool make_runs(gpointer data, GpssSearchRun *runs, guint count)
{
    Network *network = data;
    for (GpssSearchRun *run = runs; run < runs + count; run++) {
        guint32 seed[STATIONS + 2] = {network->seed, (guint32)run->run};
        g_autoptr(GRand) shared = g_rand_new_with_seed_array(seed, 2);
        for (int i = 0; i < STATIONS; i++)
            seed[i + 2] = run->levels.of[i];
        g_autoptr(GRand) own = g_rand_new_with_seed_array(seed, STATIONS + 2);
        double wait = 0;
        for (int i = 0; i < STATIONS; i++)
            wait += network->waits[i][run->levels.of[i]] *
                    (0.65 + 0.35 * (g_rand_double(shared) + g_rand_double(own)));
        run->responses[0] = get_cost(network, &run->levels) + network->weight * wait;
        run->responses[1] = wait / network->limit - 1;
    }
    network->n_runs += count;
    return network->n_runs < network->stop_at;
}

static GpssSearchOutcome search(Network *network, int64_t budget)
{
    GpssSearchProblem problem = {STATIONS,
                                 network->limit ? 2 : 1,
                                 .is_known = {network->weight == 0},
                                 budget,
                                 work_out,
                                 make_runs,
                                 network,
                                 0.95};
    for (int i = 0; i < STATIONS; i++)
        problem.n_levels.of[i] = LEVELS;
    return gpss_search(&problem);
}

static int count_good_answers(double limit, double weight)
{
    int good = 0;
    for (guint32 seed = 1; seed <= 20; seed++) {
        Network network = make_network(seed, limit, weight);
        GpssSearchOutcome outcome = search(&network, BUDGET);
        double wait = get_wait(&network, &outcome.levels);
        double found = get_cost(&network, &outcome.levels) + weight * wait;
        assert_int_equal(outcome.n_runs, network.n_runs);
        assert_true(outcome.n_runs <= BUDGET);
        good += outcome.verdict == GPSS_SEARCH_CONFIRMED && (!limit || wait <= limit) &&
                found <= 1.03 * find_optimum(&network);
    }
    return good;
}

static void test_the_cheapest_staffing_within_a_limit(void **state)
{
    assert_in_range(count_good_answers(4, 0), 19, 20);
}

static void test_the_least_cost_of_staff_and_waiting(void **state)
{
    assert_in_range(count_good_answers(0, 10), 19, 20);
}

static void test_a_limit_that_cannot_be_met(void **state)
{
    Network network = make_network(1, 1e-9, 0);
    assert_int_equal(search(&network, BUDGET).verdict, GPSS_SEARCH_NOTHING);
}

static void test_any_budget_is_kept_and_gives_an_answer(void **state)
{
    for (int64_t budget = 50; budget < 500; budget += 37) {
        Network network = make_network(2, 4, 0);
        GpssSearchOutcome outcome = search(&network, budget);
        assert_true(network.n_runs <= budget);
        assert_true(outcome.verdict <= GPSS_SEARCH_BARELY &&
                    get_wait(&network, &outcome.levels) < 4.2);
    }
}

static void test_a_stopped_search_claims_nothing(void **state)
{
    Network network = make_network(3, 4, 0);
    network.stop_at = 100;
    assert_int_equal(search(&network, BUDGET).verdict, GPSS_SEARCH_STOPPED);
    assert_true(network.n_runs < 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_cheapest_staffing_within_a_limit),
        cmocka_unit_test(test_the_least_cost_of_staff_and_waiting),
        cmocka_unit_test(test_a_limit_that_cannot_be_met),
        cmocka_unit_test(test_any_budget_is_kept_and_gives_an_answer),
        cmocka_unit_test(test_a_stopped_search_claims_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
