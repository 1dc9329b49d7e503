/* Long runs against queueing theory. The default seeds 1, 2, 3... give streams that are multiples
 * of one another, so each model takes unrelated ones. */
#include "unit/engine/sims.h"

#define SEEDS " RMULT 1234567,76543211,190827365,1500450271\n"
#define LONG_RUN " START 400000"

/* At least four standard errors of these runs. */
#define assert_agrees(sim, expression, theory)                                                     \
    assert_near(value_of(sim, expression), theory, 0.04 * (theory))

static double erlang_b(int channels, double load)
{
    return channels ? 1 / (1 + channels / (load * erlang_b(channels - 1, load))) : 1;
}

static void several_channels_with_a_queue(void **state)
{
    g_autoptr(GpssSim) sim = finished_sim_of(
        SEEDS "Desks STORAGE 3\n GENERATE (Exponential(1,0,1))\n QUEUE Line\n ENTER Desks\n"
              " DEPART Line\n ADVANCE (Exponential(2,0,1.8))\n LEAVE Desks\n"
              " TERMINATE 1\n" LONG_RUN);
    double load = 1.8, loss = erlang_b(3, load), waits = loss / (1 - load / 3 * (1 - loss));
    assert_agrees(sim, "QT$Line", waits * 1.8 / (3 - load));
    assert_agrees(sim, "1-QZ$Line/QC$Line", waits);
    assert_agrees(sim, "SA$Desks", load);
}

/* The share lost does not depend on the distribution of the service time. */
static void several_channels_with_losses(void **state)
{
    g_autoptr(GpssSim) sim = finished_sim_of(
        SEEDS "Lines STORAGE 5\nCame GENERATE (Exponential(2,0,1))\n GATE SNF Lines,Lost\n"
              " ENTER Lines\n ADVANCE 4,3\n LEAVE Lines\n TERMINATE 1\n"
              "Lost TERMINATE 1\n" LONG_RUN);
    assert_agrees(sim, "N$Lost/N$Came", erlang_b(5, 4));
}

/* Pollaczek and Khinchine: the wait is the rate times the mean square of service, over 2(1-load).
 */
static void one_channel_with_general_service(void **state)
{
    static const struct {
        const char *service;
        double mean_square;
    } cases[] = {{"6", 36}, {"6,6", 48}, {"(Gamma(3,0,3,2))", 54}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            SEEDS " GENERATE (Exponential(2,0,10))\n QUEUE Line\n SEIZE Desk\n DEPART Line\n"
                  " ADVANCE %s\n RELEASE Desk\n TERMINATE 1\n" LONG_RUN,
            cases[i].service);
        g_autoptr(GpssSim) sim = finished_sim_of(text);
        assert_agrees(sim, "QT$Line", 0.1 * cases[i].mean_square / (2 * (1 - 0.6)));
    }
}

/* With a mean service of 1, the urgent class sees M/M/1 alone, and the other is in the system for
 * 1 / ((1 - urgent load)(1 - whole load)). A freed facility goes to the interrupted before the
 * delayed, whatever their priorities, so the urgent wait at a door of their own. */
static void preemptive_priority(void **state)
{
    g_autoptr(GpssSim) sim = finished_sim_of(
        SEEDS
        " GENERATE (Exponential(1,0,4)),,,,2\n QUEUE Urgent\n SEIZE Door\n PREEMPT Desk,PR\n"
        " ADVANCE (Exponential(2,0,1))\n RETURN Desk\n RELEASE Door\n DEPART Urgent\n TERMINATE 1\n"
        " GENERATE (Exponential(3,0,2.5)),,,,1\n QUEUE Plain\n PREEMPT Desk,PR\n"
        " ADVANCE (Exponential(4,0,1))\n RETURN Desk\n DEPART Plain\n"
        " TERMINATE 1\n" LONG_RUN);
    assert_agrees(sim, "QT$Urgent", 1 / (1 - 0.25));
    assert_agrees(sim, "QT$Plain", 1 / ((1 - 0.25) * (1 - 0.65)));
}

/* All go from the first node to the second, and a fifth of them back, so both see the rate 1.25.
 * Each then holds as many as M/M/1 does at its load. */
static void jackson_network(void **state)
{
    g_autoptr(GpssSim) sim = finished_sim_of(
        SEEDS " GENERATE (Exponential(2,0,1))\nAgain QUEUE First\n SEIZE One\n"
              " ADVANCE (Exponential(3,0,0.4))\n RELEASE One\n DEPART First\n QUEUE Second\n"
              " SEIZE Two\n ADVANCE (Exponential(4,0,0.48))\n RELEASE Two\n DEPART Second\n"
              " TRANSFER .2,,Again\n TERMINATE 1\n" LONG_RUN);
    assert_agrees(sim, "QA$First", 0.5 / (1 - 0.5));
    assert_agrees(sim, "QA$Second", 0.6 / (1 - 0.6));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_channels_with_a_queue),
        cmocka_unit_test(several_channels_with_losses),
        cmocka_unit_test(one_channel_with_general_service),
        cmocka_unit_test(preemptive_priority),
        cmocka_unit_test(jackson_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
