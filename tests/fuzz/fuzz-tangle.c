/* Mutated text seldom translates, so here the bytes choose among statements that always do. That
 * tangles preemption, displacement, chains and families as no sensible model would. */
#include "fuzz/targets.h"
#include "report/report.h"

enum {
    N_LABELS = 6,
    LINES_PER_LABEL = 4,
    N_TURNS = 8,
    BLOCKS_PER_TURN = 60,
};

/* @ becomes a label, ? becomes 1 or 2, and ! a digit. */
/* clang-format off */
static const char *const blocks[] = {
    "ADVANCE !", "ADVANCE 3,?", "ADVANCE P?", "BUFFER", "PRIORITY ?", "PRIORITY !,BU", "MARK",
    "SEIZE ?", "RELEASE ?", "SEIZE ?\nADVANCE !\nRELEASE ?", "SEIZE 1\nADVANCE !\nRELEASE 1",
    "PREEMPT 1\nADVANCE !\nRETURN 1", "PREEMPT 1,PR\nADVANCE !\nRETURN 1", "PREEMPT ?,PR,@,?",
    "PREEMPT 1,PR,@,?,RE\nADVANCE !\nRETURN 1", "PREEMPT ?,,@", "FAVAIL ?", "FUNAVAIL ?",
    "FUNAVAIL 1,CO,,,CO,,CO", "FUNAVAIL ?,RE,@,?,RE,@,RE,@", "FUNAVAIL 1,,@,,,@", "FUNAVAIL 1,CO,@,,RE",
    "ENTER 1,?", "LEAVE 1", "ENTER 1\nADVANCE !\nLEAVE 1", "SUNAVAIL 1", "SAVAIL 1",
    "QUEUE ?", "DEPART ?", "QUEUE 1\nSEIZE 2\nDEPART 1\nADVANCE !\nRELEASE 2", "TABULATE Stay",
    "FUNAVAIL ?,RE,@,?\nADVANCE !\nFAVAIL ?", "SEIZE ?\nLINK ?,FIFO", "TABULATE Bare", "GATE U ?",
    "GATE SNE 1", "TRANSFER .0004,@,@", "ADVANCE (Exponential(?,0,2))", "SAVEVALUE Tally+,1",
    "LINK ?,FIFO", "LINK ?,P?,@", "LINK 1,PR", "LINK 1,LIFO,@", "UNLINK ?,@,?", "UNLINK 1,@,?,BACK",
    "UNLINK G 1,@,ALL,?,!,@", "SPLIT ?,@", "SPLIT 1,,?", "ASSEMBLE ?", "GATHER ?", "ADOPT ?",
    "TRANSFER ,Left", "TRANSFER ,Right", "GATE M Left,@", "GATE NM Right", "TEST E MB$Left,0,@",
    "DISPLACE ?,@,?", "DISPLACE (XN1+?),@", "DISPLACE (1+XN1\\2),@,?,@", "EXECUTE @",
    "JOIN ?", "REMOVE ?", "REMOVE MAX 1,?,,PR", "ALTER 1,,PR,!", "ALTER ?,?,?,!", "SCAN MIN 1,?,,PR,?",
    "LOGIC I ?", "GATE LS ?", "GATE NU ?", "GATE SNF 1", "GATE FV 1,@", "TEST L Q?,?", "TEST G X1,!",
    "TEST E W$@,0", "TEST GE AC1,!", "TEST NE P?,?", "TEST L (S1+CH1+F2),?", "SAVEVALUE 1+,1",
    "ASSIGN ?,!", "ASSIGN 3,(Catenate(XN1,P?))", "TRANSFER .5,@,@", "TRANSFER BOTH,@,@",
    "TRANSFER ALL,L0,L5,?", "TRANSFER SIM,@,@", "TRANSFER ,@", "LOOP ?,@", "TERMINATE", "TERMINATE 1",
};

static const char *const commands[] = {
    "RESET", "CLEAR\nSTART 9", "CLEAR OFF", "RMULT ,!1", "SHOW M1",
    "Pool STORAGE (!+1)", "START ?", "STEP 1!", "STOP ,@", "STOP ,,OFF",
    "Wait QTABLE ?,0,1,3", "TRANSFER ,@", "TRANSFER ,@", "TRANSFER ,@", "INITIAL LS?,1",
};
/* clang-format on */

typedef struct {
    const guchar *bytes;
    gsize left;
} Choices;

static guint choose(Choices *choices, guint count)
{
    if (choices->left == 0)
        return 0;
    choices->left--;
    return *choices->bytes++ % count;
}

static void append(GString *text, Choices *choices, const char *pattern)
{
    for (const char *at = pattern; *at; at++) {
        if (*at == '@')
            g_string_append_printf(text, "L%u", choose(choices, N_LABELS));
        else if (*at == '?' || *at == '!')
            g_string_append_printf(text, "%u",
                                   *at == '?' ? 1 + choose(choices, 2) : choose(choices, 10));
        else
            g_string_append_c(text, *at);
    }
    g_string_append_c(text, '\n');
}

static GpssModel *make_model(Choices *choices)
{
    g_autoptr(GString) text = g_string_new(NULL);
    GpssSettings settings = gpss_settings_default();

    append(text, choices,
           "Pool EQU 1\nPool STORAGE 3\nStay TABLE M1,0,2,4\nWait QTABLE 1,0,1,3\n"
           "Bare TABLE Slip,0,1,3\nINITIAL X$Tally,5\n"
           "Left MATCH Right\nTRANSFER ,@\nRight MATCH Left\nTRANSFER ,@\n"
           "GENERATE ?,,,,?\nTRANSFER ,@\nGENERATE 3,?,,!\nTRANSFER ,@\nGENERATE 2");
    for (int label = 0; label < N_LABELS; label++) {
        g_string_append_printf(text, "L%d ", label);
        for (guint more = choose(choices, LINES_PER_LABEL) + 1; more > 0; more--)
            append(text, choices, blocks[choose(choices, G_N_ELEMENTS(blocks))]);
    }
    g_string_append(text, "TERMINATE 1\nSTART 99\n");
    settings.missing_parameter_is_zero = true;
    settings.gpss_world_faults = choose(choices, 2);
    return gpss_model_new(text->str, "input", &settings, NULL);
}

static char *describe(const GpssSim *sim)
{
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssReport) report = gpss_report_new_full(snapshot);

    return gpss_report_to_json(report);
}

static void run_to(GpssSim *sim, int64_t end, int64_t stride)
{
    while (gpss_sim_get_position(sim) < end &&
           gpss_sim_run(sim, MIN(end, gpss_sim_get_position(sim) + stride)) == GPSS_SIM_PAUSED)
        continue;
    fuzz_check_invariants(sim);
}

/* A user types a statement after each turn. A twin that is copied at each turn and paused at each
 * block must fare the same. */
void fuzz_tangle(const char *data, gsize size)
{
    Choices choices = {(const guchar *)data, size};
    g_autoptr(GpssModel) model = make_model(&choices);
    g_assert_cmpint(model->n_errors, ==, 0);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->warmup = choose(&choices, 4) ? 0 : 5;
    g_autoptr(GpssSim) sim = gpss_sim_new(model, options, NULL, NULL);
    g_autoptr(GpssSim) twin = gpss_sim_copy(sim);

    for (int turn = 0; turn < N_TURNS; turn++) {
        g_autoptr(GString) typed = g_string_new(NULL);
        g_autoptr(GpssSim) earlier = twin;
        int64_t end = gpss_sim_get_position(sim) + BLOCKS_PER_TURN;

        twin = gpss_sim_copy(earlier);
        run_to(sim, end, BLOCKS_PER_TURN);
        run_to(twin, end, 1);
        append(typed, &choices,
               choose(&choices, 2) ? blocks[choose(&choices, G_N_ELEMENTS(blocks))]
                                   : commands[choose(&choices, G_N_ELEMENTS(commands))]);
        g_assert_true(gpss_sim_send(sim, typed->str, NULL) ==
                      gpss_sim_send(twin, typed->str, NULL));
        gpss_sim_send(sim, "CONTINUE", NULL);
        gpss_sim_send(twin, "CONTINUE", NULL);
    }

    fuzz_check_invariants(sim);
    g_autofree char *found = describe(twin), *expected = describe(sim);
    g_assert_cmpstr(found, ==, expected);
}
