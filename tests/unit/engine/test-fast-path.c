/* The fast path must leave whatever is unusual to the blocks' own actions. */
#include "unit/engine/compare.h"

/* A transaction that takes no time gets to its SAVEVALUE before its copy moves. */
#define RACE_THROUGH(time)                                                                         \
    " GENERATE 3\n SPLIT 1,Copy\n ADVANCE " time "\n SAVEVALUE Seen+,X$Copies\n TERMINATE\n"       \
    "Copy SAVEVALUE Copies+,1\n TERMINATE\n"

/* Thirty transactions have P1 at that block before one has not. */
#define WITHOUT_PARAMETER(block)                                                                   \
    " GENERATE 1\n ASSIGN 1,1\nUse " block "\n TERMINATE\n GENERATE 30.5\n TRANSFER ,Use\n"

typedef enum {
    FINISHES,
    STOPS,
} Ending;

/* A block joins the fast path after its first entry, so each situation comes many times or late. */
static const struct {
    const char *situation, *blocks;
    Ending ending;
} guarded[] = {
    {"a transaction walks into a GENERATE",
     " GENERATE ,,,5\n TERMINATE\n GENERATE 30.5\n QUEUE Line\n GENERATE 1\n TERMINATE\n", STOPS},
    {"a stranger releases",
     " GENERATE 30.5\nBack RELEASE Desk\n TERMINATE\n GENERATE 1\n SEIZE Desk\n TRANSFER ,Back\n",
     STOPS},
    {"an empty storage is left",
     "Hall STORAGE 1\n GENERATE 30.5\nBack LEAVE Hall\n TERMINATE\n GENERATE 1\n ENTER Hall\n"
     " TRANSFER ,Back\n",
     STOPS},
    {"the pool of transactions grows", " GENERATE 1\n ADVANCE 1000\n TERMINATE\n"},
    {"DISPLACE finds transactions by number",
     " GENERATE 1\n ADVANCE 5\nOut TERMINATE\n GENERATE 10.5\n DISPLACE (XN1+7),Out\n"
     " TERMINATE\n"},
    {"an owner terminates",
     " GENERATE 30.5\n SEIZE Desk\nOut TERMINATE\n GENERATE 1\n TRANSFER ,Out\n", STOPS},
    {"a member of a group terminates", " GENERATE 1\n JOIN Club\n TERMINATE\n"},
    {"a TEST waits for a queue to fill",
     " GENERATE 7\n QUEUE Line\n ADVANCE 2\n DEPART Line\n TERMINATE\n GENERATE 5.1\n"
     " TEST G Q$Line,0\n TERMINATE\n"},
    {"a TEST waits for a queue to empty",
     " GENERATE 7\n QUEUE Line\n ADVANCE 5\n DEPART Line\n TERMINATE\n GENERATE 5.1\n"
     " TEST E Q$Line,0\n TERMINATE\n"},
    {"a transaction is in two queues",
     " GENERATE 1\n QUEUE Outer\n QUEUE Inner\n DEPART Inner\n DEPART Outer\n TERMINATE\n"},
    {"a transaction is twice in one queue",
     " GENERATE 5\n QUEUE Outer\n QUEUE Line\n DEPART Outer\n ADVANCE 1\n QUEUE Line\n"
     " DEPART Line\n ADVANCE 1\n DEPART Line\n TERMINATE\n"},
    {"a queue has a QTABLE",
     "Waits QTABLE Line,0,1,5\n GENERATE 1\n QUEUE Line\n ADVANCE 2\n DEPART Line\n TERMINATE\n"},
    {"a stranger departs in place of a member",
     " GENERATE 5\n QUEUE Line\n ADVANCE 1\n TERMINATE\n GENERATE 5,,7\n QUEUE Other\n"
     " DEPART Line\n DEPART Other\n TERMINATE\n"},
    {"a member departs after a stranger has emptied its queue",
     " GENERATE 5\n QUEUE Line\n ADVANCE 2\n DEPART Line\n TERMINATE\n GENERATE 31\n"
     " DEPART Line\n TERMINATE\n",
     STOPS},
    {"an owner seizes again",
     " GENERATE 30.5\n SEIZE Desk\nTake SEIZE Desk\n RELEASE Desk\n TERMINATE\n GENERATE 1\n"
     " TRANSFER ,Take\n",
     STOPS},
    {"a GATE waits for a facility to be seized",
     " GENERATE 7\n SEIZE Desk\n ADVANCE 2\n RELEASE Desk\n TERMINATE\n GENERATE 5.1\n"
     " GATE U Desk\n TERMINATE\n"},
    {"a GATE waits for a facility to be released",
     " GENERATE 7\n SEIZE Desk\n ADVANCE 5\n RELEASE Desk\n TERMINATE\n GENERATE 5.1\n"
     " GATE NU Desk\n TERMINATE\n"},
    {"a preempted owner is owed the facility",
     " GENERATE 10\n SEIZE Desk\n ADVANCE 5\n RELEASE Desk\n TERMINATE\n GENERATE 10,,12\n"
     " PREEMPT Desk\n ADVANCE 1\n RELEASE Desk\n TERMINATE\n"},
    {"only a pending PREEMPT is owed the facility",
     " GENERATE 10\n SEIZE Desk\n ADVANCE 9\nOusted GATE LS Go\n LOGIC R Go\n RELEASE Desk\n"
     " TERMINATE\n GENERATE 10,,11\n PREEMPT Desk,,Ousted\n ADVANCE 3\n RELEASE Desk\n"
     " TERMINATE\n GENERATE 10,,12\n LOGIC S Go\n PREEMPT Desk\n RETURN Desk\n TERMINATE\n"},
    {"an unavailable facility is released",
     " GENERATE 3\n SEIZE Desk\n ADVANCE 4\n RELEASE Desk\n TERMINATE\n GENERATE 20.5\n"
     " FUNAVAIL Desk,CO\n ADVANCE 9\n FAVAIL Desk\n TERMINATE\n"},
    {"two facilities are handed on at once",
     " GENERATE 10\n SEIZE Left\n SEIZE Right\n ADVANCE 5\n RELEASE Left\n RELEASE Right\n"
     " TERMINATE\n GENERATE 10,,11\n SEIZE Left\n RELEASE Left\n TERMINATE\n GENERATE 10,,12\n"
     " SEIZE Right\n RELEASE Right\n TERMINATE\n"},
    {"an heir must wait its turn on the CEC",
     " GENERATE 3\n SEIZE Desk\n SAVEVALUE Seen+,X$Copies\n ADVANCE 4\n SPLIT 1,Copy\n"
     " RELEASE Desk\n TERMINATE\nCopy SAVEVALUE Copies+,1\n TERMINATE\n"},
    {"an heir came to its SEIZE by a jump",
     " GENERATE 3\n TRANSFER ,Take\n TERMINATE\nTake SEIZE Desk\n ADVANCE 4\n RELEASE Desk\n"
     " TERMINATE\n"},
    {"an heir of higher priority moves before the releaser",
     " GENERATE 10\n SEIZE Desk\n ADVANCE 5\n RELEASE Desk\n QUEUE Line\n ADVANCE 1\n"
     " DEPART Line\n TERMINATE\n GENERATE 10,,12,,1\n SEIZE Desk\n SAVEVALUE Seen+,Q$Line\n"
     " RELEASE Desk\n TERMINATE\n"},
    {"heir follows heir past a pause",
     " GENERATE 0.5\n SEIZE Desk\n RELEASE Desk\n TERMINATE\n GENERATE 45.2\n SEIZE Desk\n"
     " ADVANCE 40\n RELEASE Desk\n TERMINATE\n"},
    {"a GATE waits for a storage to be entered",
     "Hall STORAGE 2\n GENERATE 7\n ENTER Hall\n ADVANCE 2\n LEAVE Hall\n TERMINATE\n"
     " GENERATE 5.1\n GATE SNE Hall\n TERMINATE\n"},
    {"a GATE waits for a storage to be left",
     "Hall STORAGE 2\n GENERATE 7\n ENTER Hall\n ADVANCE 5\n LEAVE Hall\n TERMINATE\n"
     " GENERATE 5.1\n GATE SE Hall\n TERMINATE\n"},
    {"a storage is full",
     "Hall STORAGE 2\n GENERATE 1\n ENTER Hall\n ADVANCE 5\n LEAVE Hall\n TERMINATE\n"},
    {"a transaction is traced", " GENERATE 9\n TRACE\n ADVANCE 1\n TERMINATE\n"},
    {"a transaction leaves a retry chain by a plain block",
     " GENERATE 10\n SAVEVALUE Way,Shut\n TRANSFER BOTH,X$Way,Shut\nFree ADVANCE 20\n TERMINATE\n"
     "Shut GATE LS Never\n GENERATE 10,,15\n SAVEVALUE Way,Free\n LOGIC R Never\n TERMINATE\n"},
    {"a preempted transaction comes to an ADVANCE",
     " GENERATE 10\n SEIZE Desk\n ADVANCE 3\nOusted ADVANCE 2\n RELEASE Desk\n TERMINATE\n"
     " GENERATE 20,,31\n PREEMPT Desk,,Ousted\n ADVANCE 4\n RETURN Desk\n TERMINATE\n"},
    {"events are tied",
     " GENERATE 2\n SAVEVALUE Seen+,X$Other\n TERMINATE\n GENERATE 2\n SAVEVALUE Other+,1\n"
     " TERMINATE\n"},
    {"a TEST waits for a block's count",
     " GENERATE 7\nRoom ADVANCE 5\n TERMINATE\n GENERATE 5.1\n TEST E W$Room,0\n TERMINATE\n"},
    {"a TEST waits for the clock",
     " GENERATE 1\n TERMINATE\n GENERATE 10.3\n TEST GE M1,2\n SAVEVALUE Waited+,M1\n"
     " TERMINATE\n"},
    {"a GENERATE has a limit", " GENERATE 1,,,20\n TERMINATE\n"},
    {"an ADVANCE takes no time", RACE_THROUGH("0")},
    {"an exponential time underflows to 0", RACE_THROUGH("(Exponential(1,0,5e-324))")},
    /* Draw 18 from this seed is 0. */
    {"a spread as wide as its mean gives 0", " RMULT 6919\n" RACE_THROUGH("1,1")},
    {"a spread is wider than its mean", " GENERATE 0.2\n ADVANCE 1,1.02\n TERMINATE\n", STOPS},
    {"a storage is asked for more than it has",
     "Hall STORAGE 2\n GENERATE 1\n ENTER Hall,Size\n LEAVE Hall,Size\n TERMINATE\nSize EQU 1\n"
     "PROCEDURE Grow() BEGIN Size = 3; END;\n GENERATE 30.5\n PLUS (Grow())\n TERMINATE\n",
     STOPS},
    {"a LEAVE makes room for two waiters",
     "Hall STORAGE 2\n GENERATE 10\n ENTER Hall,2\n ADVANCE 5\n LEAVE Hall,2\n TERMINATE\n"
     " GENERATE 10,,11\n SPLIT 1\n ENTER Hall\n ADVANCE 1\n LEAVE Hall\n TERMINATE\n"},
    {"a LEAVE makes too little room for the first waiter",
     "Hall STORAGE 2\n GENERATE 10\n ENTER Hall,2\n ADVANCE 3\n LEAVE Hall\n ADVANCE 3\n"
     " LEAVE Hall\n TERMINATE\n GENERATE 10,,11\n ENTER Hall,2\n LEAVE Hall,2\n TERMINATE\n"},
    {"an unavailable storage is left",
     "Hall STORAGE 1\n GENERATE 3\n ENTER Hall\n ADVANCE 4\n LEAVE Hall\n TERMINATE\n"
     " GENERATE 20.5\n SUNAVAIL Hall\n ADVANCE 9\n SAVAIL Hall\n TERMINATE\n"},
    {"a storage's waiters are indexed",
     "Hall STORAGE 3\n GENERATE ,,,1\n ENTER Hall,2\n ADVANCE 80\n LEAVE Hall,2\n TERMINATE\n"
     " GENERATE ,,1,100\n ENTER Hall,3\n ADVANCE 0.1\n LEAVE Hall,3\n TERMINATE\n GENERATE 0.3\n"
     " ENTER Hall\n ADVANCE 0.4\n LEAVE Hall\n TERMINATE\n"},
    {"a storage's heir of higher priority moves before the leaver",
     "Hall STORAGE 1\n GENERATE 10\n ENTER Hall\n ADVANCE 5\n LEAVE Hall\n SAVEVALUE Left+,1\n"
     " TERMINATE\n GENERATE 10,,12,,1\n ENTER Hall\n SAVEVALUE Seen+,X$Left\n LEAVE Hall\n"
     " TERMINATE\n"},
    {"a TEST waits for a QTABLE",
     "Waits QTABLE Line,0,1,5\n GENERATE 1\n QUEUE Line\n DEPART Line\n TERMINATE\n GENERATE 5.5\n"
     " ASSIGN 1,TC$Waits\n TEST G TC$Waits,P1\n SAVEVALUE Waited+,M1\n TERMINATE\n"},
    {"a TEST waits for a table",
     "Ages TABLE M1,0,1,5\n GENERATE 1\n TABULATE Ages\n TERMINATE\n GENERATE 5.5\n"
     " ASSIGN 1,TC$Ages\n TEST G TC$Ages,P1\n SAVEVALUE Waited+,M1\n TERMINATE\n"},
    {"a TEST waits for a savevalue",
     " GENERATE 1\n SAVEVALUE Came+,1\n TERMINATE\n GENERATE 5.5\n ASSIGN 1,X$Came\n"
     " TEST G X$Came,P1\n SAVEVALUE Waited+,M1\n TERMINATE\n"},
    {"a TEST waits for a block that is left by a jump",
     " GENERATE 7\nRoom TRANSFER BOTH,Take,Take\n TERMINATE\nTake SEIZE Desk\n ADVANCE 8\n"
     " RELEASE Desk\n TERMINATE\n GENERATE 5.1\n TEST E W$Room,0\n SAVEVALUE Waited+,M1\n"
     " TERMINATE\n"},
    {"a TEST waits for an heir's block",
     " GENERATE 7\nTake SEIZE Desk\n ADVANCE 8\n MARK\n RELEASE Desk\n TERMINATE\n GENERATE 5.1\n"
     " ASSIGN 1,N$Take\n TEST G N$Take,P1\n SAVEVALUE Waited+,M1\n TERMINATE\n"},
    {"a TEST lacks its parameter", WITHOUT_PARAMETER("TEST E P1,1"), STOPS},
    {"an ASSIGN lacks its parameter", WITHOUT_PARAMETER("ASSIGN 2,P1"), STOPS},
    {"a SAVEVALUE lacks its parameter", WITHOUT_PARAMETER("SAVEVALUE 2,P1"), STOPS},
    {"an ADVANCE lacks its parameter", WITHOUT_PARAMETER("ADVANCE P1"), STOPS},
    {"a table lacks its parameter", "Sizes TABLE P1,0,1,3\n" WITHOUT_PARAMETER("TABULATE Sizes"),
     STOPS},
    {"a sum overflows", " GENERATE 1\n SAVEVALUE Sum+,1e307\n TERMINATE\n", STOPS},
    {"an ADVANCE comes to be negative",
     " INITIAL X$Time,30\n GENERATE 1\n SAVEVALUE Time-,1\n ADVANCE X$Time\n TERMINATE\n", STOPS},
    {"a GENERATE comes to be negative",
     " INITIAL X$Time,10\n GENERATE X$Time\n SAVEVALUE Time-,1\n TERMINATE\n", STOPS},
    {"a function gives a negative time",
     "Time FUNCTION RN1,D2\n.99,1/1,-1\n GENERATE 0.1\n ADVANCE FN$Time\n TERMINATE\n", STOPS},
    {"a function gives a GENERATE no time",
     "Time FUNCTION RN1,D2\n.5,0/1,2\n GENERATE FN$Time\n ADVANCE 3,1\n TERMINATE\n"},
    {"a function is added to a parameter",
     "Rise FUNCTION RN1,D2\n.5,1/1,2\n GENERATE 1\n ASSIGN 1,5\n ASSIGN 1+,FN$Rise\n"
     " SAVEVALUE Sum+,P1\n TERMINATE\n"},
    {"a chance is no whole number of thousandths",
     " GENERATE 0.01\n TRANSFER .0015,,Rare\n TERMINATE\nRare TERMINATE\n"},
    {"a chance of 0 draws nothing",
     " GENERATE 2,1\n TRANSFER 0,,Rare\n TERMINATE\nRare TERMINATE\n"},
    {"a choice is a GATE",
     " GENERATE 2\n TRANSFER BOTH,Door,Away\nDoor GATE NU Desk\n SEIZE Desk\n ADVANCE 3\n"
     " RELEASE Desk\n TERMINATE\nAway TERMINATE\n"},
    {"a choice is a PREEMPT",
     " GENERATE 2\n TRANSFER BOTH,Door,Away\nDoor PREEMPT Desk,PR\n ADVANCE 3\n RETURN Desk\n"
     " TERMINATE\nAway TERMINATE\n"},
    {"a loop of jumps takes no time",
     " GENERATE 10\nAgain ASSIGN 1+,1\n TEST GE P1,200,Again\n TERMINATE\n"},
    {"a constant changes",
     "Mean EQU 1\nTwice VARIABLE 2#Mean\nPROCEDURE Slow() BEGIN Mean = Mean+1; END;\n"
     " GENERATE (Exponential(1,0,V$Twice))\n ADVANCE Mean\n TERMINATE\n GENERATE 20.5\n"
     " PLUS (Slow())\n TERMINATE\n"},
    {"a command redefines what a block reads",
     "Time VARIABLE 2\n GENERATE V$Time\n TERMINATE\n START 3\nTime VARIABLE 1\n"},
    {"operands are computed",
     "Twice FUNCTION RN1,D1\n1,2\n GENERATE 1,,,,(RN1@2)\n ASSIGN 1,(1+RN1@2)\n QUEUE P1\n"
     " QUEUE 1,P1\n ADVANCE 2,FN$Twice\n ADVANCE (Exponential(1,0,2)),FN$Twice\n"
     " TERMINATE (0#P1)\n"},
};

static void each_guard_keeps_the_result(void **state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(guarded); i++) {
        g_autofree char *text =
            g_strconcat(guarded[i].blocks, " GENERATE 10.01\n TERMINATE 1\n START 10\n", NULL);
        g_autoptr(GpssSim) start = sim_of(text);
        assert_fast_path_changes_nothing(start, guarded[i].situation);
        if ((gpss_sim_finish(start) == GPSS_SIM_ERROR_STOP) != (guarded[i].ending == STOPS))
            fail_msg("%s: the model does not end as meant", guarded[i].situation);
    }
}

static void gpss_pc_keeps_its_whole_times(void **state)
{
    GpssSettings settings = gpss_settings_default();
    settings.gpss_pc = true;
    g_autoptr(GpssSim) start =
        sim_with(" GENERATE 5,2\n ADVANCE 9,3\n TERMINATE 1\n START 50\n", &settings, NULL);
    assert_fast_path_changes_nothing(start, "GPSS/PC");
}

static void the_clock_does_not_overflow(void **state)
{
    g_autoptr(GpssSim) start = sim_of(" GENERATE 1e307\n ADVANCE 1e308\n TERMINATE 1\n START 50\n");
    assert_fast_path_changes_nothing(start, "huge times");
}

static void the_clock_stops_at_the_end_of_a_warm_up(void **state)
{
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->warmup = 30.5;
    g_autoptr(GpssSim) sim = sim_with(" GENERATE 1\n TERMINATE 1\n START 100\n", NULL, options);
    finish(sim);
    assert_near(value_of(sim, "N1"), 70, 0);
}

static void add_wait(GpssEntityKind kind, int32_t number, double wait, double weight, gpointer sum)
{
    *(double *)sum += wait;
}

static void the_host_hears_of_every_wait(void **state)
{
    g_autoptr(GpssSim) sim = sim_of(" GENERATE 3\n QUEUE Line\n ADVANCE 2\n DEPART Line\n"
                                    " TERMINATE 1\n START 100\n");
    double sum = 0;
    gpss_sim_set_host(sim, &(GpssSimHost){.observed = add_wait, .data = &sum});
    finish(sim);
    assert_near(sum, 200, 0);
}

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
        cmocka_unit_test(each_guard_keeps_the_result),
        cmocka_unit_test(gpss_pc_keeps_its_whole_times),
        cmocka_unit_test(the_clock_does_not_overflow),
        cmocka_unit_test(the_clock_stops_at_the_end_of_a_warm_up),
        cmocka_unit_test(the_host_hears_of_every_wait),
        cmocka_unit_test(a_name_can_come_to_mean_another_entity),
        cmocka_unit_test(a_copy_changes_only_its_own_entities),
        cmocka_unit_test(a_long_stretch_pauses_at_the_very_block),
        cmocka_unit_test(a_late_mistake_stops_the_run_at_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
