/* Waiters who are passed over together must fare as those tried one by one. */
#include "unit/engine/compare.h"

enum {
#ifdef __SANITIZE_ADDRESS__
    N_MODELS = 40, /* that build is some thirty times slower */
#else
    N_MODELS = 120,
#endif
};

/* In all of these, ? stands for 1 or 2. A customer comes to one of the doors, and waits there. */
static const char *const doors[] = {
    " GATE NU ?\n TRANSFER ,Desk?\n",
    " GATE NU 1\n SEIZE 1\n ADVANCE 4,?\n RELEASE 1\n TERMINATE\n",
    " TRANSFER BOTH,Desk1,Desk2\n",
    " TRANSFER BOTH,Desk?,Room\n",
    " TRANSFER ALL,Desk1,Room,4\n",
    " TRANSFER BOTH,Desk?,Latch\n",
    " TRANSFER BOTH,Desk1,Urgent\n",
    " TEST E BV$Free,1\n TRANSFER ,Desk?\n",
    " TEST L (F1+F2),?\n TRANSFER BOTH,Desk2,Desk1\n",
    " TEST G X$Stock,?\n SAVEVALUE Stock-,2\n TERMINATE\n",
    " TEST GE AC1,X$Next\n SAVEVALUE Next,(AC1+3)\n TERMINATE\n",
    " TEST E W$Stay,0\n TRANSFER ,Room\n",
    " TRANSFER ,Latch\n",
    /* These wait on one element each. */
    " TEST E MX$Lines(1,P1),0\n MSAVEVALUE Lines,1,P1,1\n ADVANCE 9,?\n TRANSFER ,Hang\n",
    " TEST G (MX$Lines(1,Pick)+P1),2\n MSAVEVALUE Lines-,1,?,1\n TERMINATE\n",
    " ASSIGN 2,(1+XN1@3)\n TEST L MX$Lines(1,P2),P1\n MSAVEVALUE Lines+,1,P2,1\n TERMINATE\n",
    /* These depend on who asks. */
    " TEST G MX$Lines(1,P1),MX$Lines(1,3)\n MSAVEVALUE Lines-,1,P1,1\n TERMINATE\n",
    " TEST G MX$Lines(1,P1),X$Stock\n SAVEVALUE Stock+,1\n TERMINATE\n",
    " GATE NU P1\n TRANSFER ,Desk?\n",
    " TEST E F*1,0\n TRANSFER ,Desk?\n",
    " TEST E BV$Mine,1\n TRANSFER ,Desk?\n",
    " TEST L (RN1+2000#F1),200\n TRANSFER ,Desk1\n",
    " TEST E (Tell(F1)),0\n TRANSFER ,Desk1\n",
    " TRANSFER BOTH,(4#P1-3),Room\n",
    " EXECUTE Latch\n TERMINATE\n",
};

static const char *const arrivals[] = {"2", "2,1", "3,,,,?", "(Exponential(1,0,2))", "17,5,,,?"};

/* What others do to those who wait, and to what they wait for. */
static const char *const meddlers[] = {
    " BUFFER\n",
    " MSAVEVALUE Lines-,1,(1+XN1@3),?\n ALTER Crowd,?,1,?\n",
    " MSAVEVALUE Lines+,1,(1+XN1@3),?\n PLUS (Swap())\n",
    " LOGIC I Ajar\n",
    " LOGIC S Ajar\n PRIORITY 0,BU\n LOGIC R Ajar\n",
    " SAVEVALUE Stock+,3\n DISPLACE (XN1\\2+1),Gone\n",
    " LOGIC S Ajar\n SAVEVALUE Stock+,1\n ALTER Crowd,?,PR,?\n",
    " FUNAVAIL ?\n ADVANCE 2\n FAVAIL ?\n",
    " SUNAVAIL Hall\n SAVAIL Hall\n PLUS (Swap())\n",
};

#define APPEND_ANY(text, chance, list)                                                             \
    append(text, chance, list[g_rand_int_range(chance, 0, G_N_ELEMENTS(list))])

static void append(GString *text, GRand *chance, const char *pattern)
{
    for (const char *c = pattern; *c; c++)
        g_string_append_c(text, *c == '?' ? "12"[g_rand_boolean(chance)] : *c);
}

static char *overloaded_model(guint32 seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    GString *text =
        g_string_new("Hall STORAGE 2\nFree EQU 1\nMine EQU 2\nPick EQU 1\nLines MATRIX ,1,3\nFree "
                     "BVARIABLE (F1+F2)=0\nMine "
                     "BVARIABLE (F1+P1)=1\n"
                     "PROCEDURE Tell(Busy) BEGIN Told = Told + 1; RETURN Busy; END;\nTold EQU 0\n"
                     "PROCEDURE Swap() BEGIN Free = 3 - Free; Pick = Free; END;\n"
                     "Desk1 SEIZE 1\n ADVANCE 6,2\n RELEASE 1\n TERMINATE\n"
                     "Desk2 SEIZE 2\n ADVANCE 6\n RELEASE 2\nGone TERMINATE\n"
                     "Room ENTER Hall\nStay ADVANCE 12\n LEAVE Hall\n TERMINATE\n"
                     "Urgent PREEMPT 2,PR\n ADVANCE 5\n RETURN 2\n TERMINATE\n"
                     "Hang MSAVEVALUE Lines,1,P1,0\n TERMINATE\n"
                     " GENERATE 5,2\n MSAVEVALUE Lines+,1,(1+RN2@3),(RN2@3-1)\n TERMINATE\n"
                     "Latch GATE LS Ajar\n LOGIC R Ajar\n TERMINATE\n");
    for (int32_t sources = g_rand_int_range(chance, 1, 4); sources > 0; sources--) {
        g_string_append(text, " GENERATE ");
        APPEND_ANY(text, chance, arrivals);
        g_string_append(text, "\n JOIN Crowd\n ASSIGN 1,(1+XN1@2)\n");
        APPEND_ANY(text, chance, doors);
    }
    append(text, chance, " GENERATE 1?\n");
    APPEND_ANY(text, chance, meddlers);
    /* The run ends with waiters just woken. */
    g_string_append(text, " TERMINATE\n GENERATE 300\n SAVEVALUE Stock+,0\n LOGIC S Ajar\n"
                          " FUNAVAIL 1\n TERMINATE 1\n START 1\n");
    return g_string_free(text, FALSE);
}

static void cohorts_change_nothing(void **state)
{
    int n_finished = 0;
    for (guint32 seed = 1; seed <= N_MODELS; seed++) {
        g_autofree char *text = overloaded_model(seed);
        /* DISPLACE may take the very transaction that was to end the run. */
        g_autoptr(GpssRunOptions) options = gpss_run_options_new();
        options->max_blocks = 6000;
        g_autoptr(GpssSim) start = sim_with(text, NULL, options);
        assert_fast_path_changes_nothing(start, text);
        /* Some of these pauses find a cohort awake, which a copy and a snapshot must both undo. */
        for (int64_t until = 600; seed % 4 == 0 && until < 604; until++) {
            gpss_sim_run(start, until);
            g_autoptr(GpssSim) copy = gpss_sim_copy(start);
            assert_same(copy, start, text);
        }
        n_finished += gpss_sim_finish(start) == GPSS_SIM_FINISHED;
    }
    assert_true(n_finished > N_MODELS * 3 / 4);
}

/* A run pauses of itself after much work that enters no block, as trying each waiter would be. */
static void an_overloaded_transfer_takes_little_work(void **state)
{
    g_autoptr(GpssSim) sim = sim_of(" GENERATE 1\n TRANSFER BOTH,One,Two\n"
                                    "One SEIZE 1\n ADVANCE 5\n RELEASE 1\n TERMINATE 1\n"
                                    "Two SEIZE 2\n ADVANCE 7\n RELEASE 2\n TERMINATE 1\n"
                                    " START 3000\n");
    assert_int_equal(gpss_sim_run(sim, INT64_MAX), GPSS_SIM_FINISHED);
    assert_true(value_of(sim, "W2") > 5000);
}

/* Only the first of each line's callers is ever served, and the rest pile up. */
static void waiting_on_elements_takes_little_work(void **state)
{
    g_autoptr(GpssSim) sim = sim_of("Lines MATRIX ,1,5\n GENERATE 1\n ASSIGN 1,(1+XN1@4)\n"
                                    " MSAVEVALUE Lines+,1,5,1\n TEST E MX$Lines(1,P1),0\n"
                                    " MSAVEVALUE Lines,1,P1,1\n TERMINATE\n"
                                    " GENERATE 1000.5\n TERMINATE 1\n START 1\n");
    assert_int_equal(gpss_sim_run(sim, INT64_MAX), GPSS_SIM_FINISHED);
    assert_true(value_of(sim, "W3") == 1000 - 4);
}

/* Sixty wait for their element to be 1. At 60.5 some are turned to one that has been so all along,
 * and all are woken. */
static void a_waiter_can_come_to_pick_another_element(void **state)
{
    static const struct {
        const char *always, *turn;
        int n_freed;
    } cases[] = {{"", "ALTER E Crowd,ALL,1,2,2,1", 20},
                 {"", "PLUS (Turn(2))", 60},
                 {" PLUS (Turn(1))\n", "PLUS (Turn(2))", 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strconcat("Row EQU 1\nPROCEDURE Turn(To) BEGIN Row = To; END;\nLines MATRIX ,2,3\n"
                        "INITIAL MX$Lines(1,2),1\nINITIAL MX$Lines(2,1),1\n"
                        " GENERATE 1,,,60\n JOIN Crowd\n ASSIGN 1,1\n ASSIGN 2,(N1@3)\n"
                        " TEST E MX$Lines(Row,P1),1\nFreed TERMINATE\n"
                        " GENERATE 1,,0.7\n",
                        cases[i].always, " MSAVEVALUE Lines+,1,3,1\n TERMINATE\n GENERATE 60.5\n ",
                        cases[i].turn,
                        "\n MSAVEVALUE Lines+,1,3,1\n ADVANCE 0.1\n TERMINATE 1\n START 1\n", NULL);
        g_autoptr(GpssSim) sim = sim_of(text);
        assert_fast_path_changes_nothing(sim, text);
        finish(sim);
        assert_near(value_of(sim, "N$Freed"), cases[i].n_freed, 0);
    }
}

/* A cohort outlasts a pause. Neither a copy nor a command may find it there. */
static void waiters_go_on_rightly_after_a_pause(void **state)
{
    GpssSim *sim = sim_of("Lines MATRIX ,1,3\n GENERATE 1\n ASSIGN 1,(1+XN1@2)\n"
                          " MSAVEVALUE Lines+,1,3,1\n TEST E MX$Lines(1,P1),1\n TERMINATE\n"
                          " GENERATE 100.3\n TERMINATE 1\n START 1\n");
    finish(sim);
    g_autoptr(GpssSim) copy = gpss_sim_copy(sim);
    GpssSim *both[] = {sim, copy};
    for (int i = 0; i < 2; i++) {
        assert_true(gpss_sim_send(both[i], "Lines MATRIX ,1,3\nINITIAL Lines,1\nSTART 1", NULL));
        finish(both[i]);
        assert_near(value_of(both[i], "W3"), 0, 0);
        g_clear_pointer(&sim, gpss_sim_free);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cohorts_change_nothing),
        cmocka_unit_test(an_overloaded_transfer_takes_little_work),
        cmocka_unit_test(waiting_on_elements_takes_little_work),
        cmocka_unit_test(a_waiter_can_come_to_pick_another_element),
        cmocka_unit_test(waiters_go_on_rightly_after_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
