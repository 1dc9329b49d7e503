#include "unit/engine/generated.h"

#include <stdint.h>

/* In a station, @ stands for a number of its own, ? for one that others share, and % for a time.
 * A line that begins with ! is there only with GPSS World's faults. */
static const char *const stations[] = {
    " QUEUE ?\n SEIZE Desk?\n DEPART ?\n ADVANCE %\n RELEASE Desk?\n",
    " QUEUE ?\n SEIZE Desk?\n DEPART ?\n ADVANCE %\n RELEASE Desk?\n",
    " SEIZE Desk?\n ADVANCE %\n RELEASE Desk?\n",
    " QUEUE ?\n ENTER Hall?\n DEPART ?\n ADVANCE %\n LEAVE Hall?\n",
    " ENTER Hall?\n ADVANCE %\n LEAVE Hall?\n",
    " queue 4\n enter Hall?,2\n advance %\n leave Hall?,2 ; two at once\n depart 4\n",
    " QUEUE 5\n QUEUE ?\n PREEMPT Desk?,PR\n DEPART ?\n ADVANCE %\n RETURN Desk?\n DEPART 5\n",
    " PREEMPT Desk?\n ADVANCE %\n RETURN Desk?\n",
    " TEST L Q?,3,Skip@\n ADVANCE %\nSkip@ SAVEVALUE Seen+,1\n",
    " GATE NU Desk?\n ADVANCE %\n",
    " TRANSFER .8,,Done@\n GATE U Desk?\nDone@ ADVANCE %\n",
    " TRANSFER .8,,Done@\n GATE SNE Hall?\nDone@ ADVANCE %\n",
    " TRANSFER .8,,Done@\n TEST G Q?,0\nDone@ ADVANCE %\n",
    " GATE SE Hall?\n TEST E Q?,0\n",
    " QUEUE 6\n SPLIT 2,Parts@\nParts@ ADVANCE %\n ASSEMBLE 3\n DEPART 6\n",
    (" SEIZE Desk?\n SAVEVALUE Seen+,Q4\n ADVANCE %\n RELEASE Desk?\n QUEUE 4\n ADVANCE %\n"
     " DEPART 4\n"),
    " SEIZE Own@\n SEIZE Desk?\n ADVANCE %\n RELEASE Desk?\n RELEASE Own@\n",
    (" TRANSFER .3,,Break@\n SEIZE Own@\n ADVANCE %\n RELEASE Own@\n TRANSFER ,Done@\n"
     "Break@ GATE FV Own@\n FUNAVAIL Own@,RE,Lost@,Left\n ADVANCE %\n FAVAIL Own@\n"
     " TRANSFER ,Done@\nLost@ ADVANCE %\n! RELEASE Own@\nDone@ BUFFER\n"),
    (" TRANSFER .0004,,Done@\n TRANSFER .0015,,Done@\n TRANSFER .0026,,Done@\n TRANSFER 0,,Done@\n"
     "Done@ ADVANCE %\n"),
    " TEST L W$Room@,2\nRoom@ ADVANCE %\n",
    (" TRANSFER BOTH,One@,Two@\nOne@ SEIZE Desk?\n ADVANCE %\n RELEASE Desk?\n TRANSFER ,Done@\n"
     "Two@ ENTER Hall?\n ADVANCE %\n LEAVE Hall?\nDone@ BUFFER\n"),
    "Again@ ADVANCE %\n TRANSFER .3,,Again@\n",
    " ASSIGN Turns,2\nAgain@ ADVANCE %\n LOOP Turns,Again@\n",
    " SPLIT 2,Parts@\nParts@ ADVANCE %\n ASSEMBLE 3\n MARK Joined\n",
    " LINK Line@,M1,Serve@\nServe@ SEIZE Own@\n ADVANCE %\n RELEASE Own@\n UNLINK Line@,Serve@,1\n",
    " PRIORITY (RN3\\400)\n",
    " SUNAVAIL Hall?\n ADVANCE %\n SAVAIL Hall?\n",
    " FUNAVAIL Desk?\n ADVANCE %\n FAVAIL Desk?\n",
    " TABULATE Transit\n MARK\n",
    (" ASSIGN Work,FN$Factor\n ASSIGN Work+,X$Seen\n TEST G P$Work,Mean,Skip@\n ADVANCE P$Work\n"
     "Skip@ SAVEVALUE Seen,0\n"),
    " MARK Came\n ADVANCE %\n SAVEVALUE Last,P$Came\n SAVEVALUE Last-,C1\n",
    " GATE SNF Hall?,Done@\n ENTER Hall?\n ADVANCE %\n LEAVE Hall?\nDone@ TEST LE M1,1000\n",
    (" TRANSFER ALL,One@,Done@,4\nOne@ SEIZE Desk?\n ADVANCE %\n RELEASE Desk?\n TRANSFER ,Done@\n"
     " ENTER Hall?\n ADVANCE %\n LEAVE Hall?\n TRANSFER Done@\nDone@ ADVANCE 0\n"),
    " PLUS (Drift())\n",
    " ASSIGN Which,?\n SEIZE P$Which\n ADVANCE %\n RELEASE P$Which\n",
};

/* Whole times make ties, and 0 makes moves that take no time. */
static const char *const times[] = {
    "2",
    "3",
    "0",
    "2,2",
    "3,1",
    "(Exponential(1,0,2))",
    "(Exponential(2,0,1.5))",
    "(Exponential(4,0.5,1))",
    "2,FN$Factor",
    "V$Work",
    "FN$Factor",
    "Mean,(Mean/2)",
    "(Exponential(2,0,V$Double/2))",
    "(Uniform(3,0,Mean))",
    "(Abs(Normal(2,2,1)))",
    "(Twice(RN2/1000))",
};

static const char *const arrivals[] = {
    "10",       "9,4",      "(Exponential(1,0,12))", "(Exponential(5,0,8))",
    "12,,3,40", "14,3,,,1", "10,FN$Factor",          "(5#Mean)",
};

#define PICK(chance, list) list[g_rand_int_range(chance, 0, G_N_ELEMENTS(list))]

static void append_station(GString *text, GRand *chance, int own, bool with_faults)
{
    int shared = g_rand_int_range(chance, 1, 4);
    for (const char *c = PICK(chance, stations); *c; c++) {
        if (*c == '@' || *c == '?')
            g_string_append_printf(text, "%d", *c == '@' ? own : shared);
        else if (*c == '%')
            g_string_append(text, PICK(chance, times));
        else if (*c == '!')
            g_string_append(text, with_faults ? "" : ";");
        else
            g_string_append_c(text, *c);
    }
}

GpssSettings generated_settings(guint32 seed)
{
    GpssSettings settings = gpss_settings_default();
    settings.gpss_world_faults = seed % 2;
    return settings;
}

const char *generated_commands(guint32 seed)
{
    return seed % 3 ? " START 4\n" : " START 1,NP\n CLEAR\n RMULT 7,11\n START 3\n";
}

char *generated_model(guint32 seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    GString *text = g_string_new("Hall1 STORAGE 2\nHall2 STORAGE 3\nHall3 STORAGE 2\n"
                                 "Transit TABLE M1,2,2,10\nWaits QTABLE 1,0,1,10\n"
                                 "Factor FUNCTION RN1,C3\n0,0/.7,1/1,3\n"
                                 "Work FVARIABLE 1+Q1/(1+Q1)\n"
                                 "Mean EQU 2\nDouble VARIABLE 2#Mean\n"
                                 "PROCEDURE Drift() BEGIN Mean = 5-Mean; END;\n"
                                 "PROCEDURE Twice(Share) BEGIN RETURN 2#Share; END;\n");
    int own = 0;
    for (int32_t sources = g_rand_int_range(chance, 1, 4); sources > 0; sources--) {
        g_string_append_printf(text, " GENERATE %s\n", PICK(chance, arrivals));
        for (int32_t left = g_rand_int_range(chance, 1, 5); left > 0; left--)
            append_station(text, chance, ++own, generated_settings(seed).gpss_world_faults);
        g_string_append(text, " TERMINATE\n");
    }
    g_string_append(text, " GENERATE 300\n TERMINATE 1\n");
    return g_string_free(text, FALSE);
}
