#include "random-model.h"

/* "@" stands for a block's label, "?" for a name and "%" for a value. */
static const char *const common[] = {
    "ADVANCE %,%", "SEIZE ?",      "RELEASE ?", "QUEUE ?",          "DEPART ?",
    "ENTER ?",     "LEAVE ?,%",    "TERMINATE", "ASSIGN ?,%",       "TEST GE %,%,@",
    "TRANSFER ,@", "GATE SNF ?,@", "LOOP ?,@",  "TRANSFER 0.25,,@", "TRANSFER .4,@,@",
};

static const char *const rare[] = {
    "GENERATE (Exponential(1,0,6.5)),2,,,1",
    "GENERATE ,,,3",
    "GENERATE 5",
    "TERMINATE %",
    "TEST E %,%",
    "GATE LS ?",
    "TRANSFER BOTH,@,@",
    "TRANSFER ALL,@,@,2",
    "TRANSFER PICK,@,@",
    "TRANSFER P,?,1",
    "TRANSFER FN,?",
    "TRANSFER SBR,@,?",
    "TRANSFER SIM,@,@",
    "TRANSFER %,@,@",
    "TRANSFER ,%",
    "PREEMPT ?,PR,@,?,RE",
    "PREEMPT %",
    "RETURN %",
    "ENTER %,%",
    "QUEUE %,%",
    "SPLIT %,@,?",
    "ASSEMBLE %",
    "GATHER %",
    "MATCH @",
    "LINK ?,FIFO,@",
    "LINK %,PR",
    "UNLINK ?,@,1,,,@",
    "FUNAVAIL %,RE,@,?,RE,@,RE,@",
    "FUNAVAIL ?",
    "FAVAIL %",
    "SAVAIL %",
    "SUNAVAIL %",
    "TABULATE %,%",
    "SAVEVALUE ?+,%",
    "MSAVEVALUE ?,%,%,%",
    "PRIORITY %,BU",
    "MARK",
    "MARK %",
    "LOGIC S %",
    "LOOP %,@",
    "GATE U %,@",
    "BUFFER",
    "SELECT MIN ?,1,4,,Q,@",
    "EXAMINE ?,,@",
    "WRITE \"a string, to be written\",1,@",
    "TRACE",
};

static const char *const names[] = {"Hall", "Barber", "7", "Warehouse_of_finished_goods", "Oven2"};

static const char *const values[] = {
    "1",
    "25",
    "P1",
    "Q$Hall",
    "X$a_savevalue_with_quite_a_long_name",
    "(Exponential(1,0,6.5))",
    "(X$first_long_term+X$second_long_term#Q$Warehouse_of_finished_goods-Uniform(2,10,20)/3)",
};

static const char *const comments[] = {
    "",
    "",
    " ; waits",
    " ; Клієнт стає в чергу до перукаря",
    " ; A remark that goes on for so long that it needs three or four lines beside its block",
};

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static void append_block(GString *text, GRand *random, int block, int n_blocks)
{
    const char *pattern =
        g_rand_int_range(random, 0, 3) ? PICK(random, common) : PICK(random, rare);
    g_string_append_printf(text, "Step%d ", block);
    for (; *pattern; pattern++) {
        int reach = g_rand_int_range(random, 0, 5) ? 6 : n_blocks;
        int target = block + g_rand_int_range(random, -reach, reach + 1);
        if (*pattern == '@')
            g_string_append_printf(text, "Step%d", CLAMP(target, 2, n_blocks));
        else if (*pattern == '?')
            g_string_append(text, PICK(random, names));
        else if (*pattern == '%')
            g_string_append(text, PICK(random, values));
        else
            g_string_append_c(text, *pattern);
    }
    g_string_append_printf(text, "%s\n", PICK(random, comments));
}

char *random_model_text(guint32 seed, int n_blocks)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *text = g_string_new("Hall STORAGE 5\nOven2 STORAGE 3\nGENERATE 10\n");
    for (int block = 2; block <= n_blocks; block++)
        append_block(text, random, block, n_blocks);
    return g_string_free(text, FALSE);
}
