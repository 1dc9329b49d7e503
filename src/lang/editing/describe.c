#include "lang/editing/describe.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/editing/curve.h"
#include "lang/editing/help.h"

enum {
    A,
    B,
    C,
    D,
    E,
    F
};

enum {
    MAX_SHARES = 8
};

typedef struct {
    const GpssModel *model;
    const GpssNames *names;
    const GpssStatement *statement;
    const GpssExpr *const *operands;
    GString *out;
    GPtrArray *scratch; /* strings that live until the reading is done */
} Reading;

static const char *keep(Reading *r, char *text)
{
    g_ptr_array_add(r->scratch, text);
    return text;
}

#define PHRASE(r, ...) keep(r, g_strdup_printf(__VA_ARGS__))

/* Adds a sentence. */
G_GNUC_PRINTF(2, 3)
static void say(Reading *r, const char *format, ...)
{
    va_list arguments;

    if (r->out->len > 0)
        g_string_append_c(r->out, ' ');
    va_start(arguments, format);
    g_string_append_vprintf(r->out, format, arguments);
    va_end(arguments);
}

static const char *number(Reading *r, double value)
{
    return keep(r, g_strdup(gpss_number_brief(value, 6).text));
}

static const char *text_of(Reading *r, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_REAL)
        return number(r, expr->number);
    return keep(r, gpss_model_dup_text(r->model, expr->span));
}

/* Like text_of(), but a constant that EQU names is given by its value. */
static const char *value_of(Reading *r, const GpssExpr *expr)
{
    double value;

    return gpss_names_evaluate(r->names, expr, &value) ? number(r, value) : text_of(r, expr);
}

static const char *operand(Reading *r, int index)
{
    return r->operands[index] ? text_of(r, r->operands[index]) : "1";
}

static const char *destination(Reading *r, int index)
{
    return r->operands[index] ? operand(r, index) : C_("destination", "the next block");
}

static const char *label(Reading *r)
{
    return keep(r, gpss_model_dup_text(r->model, r->statement->label_span));
}

static GpssKeyword keyword(const Reading *r, int index)
{
    return gpss_statement_get_keyword(r->statement, index);
}

static bool constant(const Reading *r, const GpssExpr *expr, double *value)
{
    return gpss_names_evaluate(r->names, expr, value);
}

static const char *uniform_time(Reading *r, const char *low, const char *high)
{
    return PHRASE(r, _("%s to %s, uniformly"), low, high);
}

static const char *drawn_time(Reading *r, const GpssExpr *call)
{
    double locate, scale;

    if (call->builtin == GPSS_BUILTIN_UNIFORM)
        return uniform_time(r, value_of(r, call->args[1]), value_of(r, call->args[2]));
    if (call->builtin == GPSS_BUILTIN_NORMAL)
        return PHRASE(r, _("%s on average, normally with a standard deviation of %s"),
                      value_of(r, call->args[1]), value_of(r, call->args[2]));
    if (call->builtin != GPSS_BUILTIN_EXPONENTIAL || !constant(r, call->args[1], &locate))
        return text_of(r, call);
    if (locate == 0)
        return PHRASE(r, _("%s on average, exponentially"), value_of(r, call->args[2]));
    if (!constant(r, call->args[2], &scale))
        return text_of(r, call);
    return PHRASE(r, _("%s on average and at least %s, exponentially"), number(r, locate + scale),
                  number(r, locate));
}

static bool find_function_mean(const Reading *r, const GpssExpr *sna, double *mean)
{
    if (!gpss_expr_is_sna(sna, GPSS_SNA_FN) || sna->indirect)
        return false;

    const GpssStatement *function =
        gpss_names_find_definition(r->names, GPSS_ENTITY_FUNCTION, sna->args[0]);
    g_autofree GpssCurve *curve = function ? gpss_curve_new(r->names, function) : NULL;

    if (!curve || !curve->random)
        return false;
    *mean = curve->mean;
    return true;
}

static const char *modified_time(Reading *r)
{
    double factor, mean;

    if (constant(r, r->operands[A], &factor) && find_function_mean(r, r->operands[B], &mean))
        return PHRASE(r, _("%s × %s, which is %s on average"), number(r, factor), operand(r, B),
                      gpss_number_brief(factor * mean, 3).text);
    return PHRASE(r, "%s × %s", operand(r, A), operand(r, B));
}

/* The time that operands A and B of GENERATE and ADVANCE give. */
static const char *time_phrase(Reading *r)
{
    const GpssExpr *a = r->operands[A], *b = r->operands[B];
    double mean, spread;

    if (gpss_expr_is_sna(b, GPSS_SNA_FN) && !b->parenthesised)
        return modified_time(r);
    if (constant(r, a, &mean) && constant(r, b, &spread) && spread != 0)
        return uniform_time(r, number(r, mean - spread), number(r, mean + spread));
    if (b && !(constant(r, b, &spread) && spread == 0))
        return PHRASE(r, _("%s ± %s, uniformly"), operand(r, A), operand(r, B));
    if (constant(r, a, &mean))
        return PHRASE(r, _("exactly %s"), number(r, mean));
    if (find_function_mean(r, a, &mean))
        return PHRASE(r, _("%s, which is %s on average"), operand(r, A),
                      gpss_number_brief(mean, 3).text);
    return a->kind == GPSS_EXPR_CALL ? drawn_time(r, a) : operand(r, A);
}

static void read_generate(Reading *r)
{
    double first;

    if (!r->operands[A]) {
        say(r, _("Creates %s at once, at time %s."), value_of(r, r->operands[D]),
            r->operands[C] ? operand(r, C) : "0");
    } else {
        say(r, _("Creates transactions at intervals of %s."), time_phrase(r));
        if (r->operands[C] && !(constant(r, r->operands[C], &first) && first == 0))
            say(r, _("The first comes at %s."), value_of(r, r->operands[C]));
        if (r->operands[D])
            say(r, _("It stops after %s."), value_of(r, r->operands[D]));
    }
    if (r->operands[E])
        say(r, _("Their priority is %s."), value_of(r, r->operands[E]));
}

static void read_terminate(Reading *r)
{
    double decrement = 0;

    if (!r->operands[A] || (constant(r, r->operands[A], &decrement) && decrement == 0))
        say(r, _("Removes the transaction. The termination count does not change."));
    else
        say(r, _("Removes the transaction and lowers the termination count by %s."), operand(r, A));
}

static void read_chance(Reading *r)
{
    const GpssExpr *a = r->operands[A];
    double chance;

    if (!r->operands[B] && !r->operands[C])
        return;
    if (!constant(r, a, &chance)) {
        say(r, _("To %s with probability %s, otherwise to %s."), destination(r, C), operand(r, A),
            destination(r, B));
        return;
    }
    /* An integer, and anything above 1, is in parts per thousand. */
    double percent = chance > 1 || a->kind == GPSS_EXPR_INTEGER ? chance / 10 : chance * 100;
    say(r, _("%s%% to %s, %s%% to %s."), number(r, percent), destination(r, C),
        number(r, 100 - percent), destination(r, B));
}

static void read_transfer(Reading *r)
{
    const char *b = destination(r, B), *c = destination(r, C);
    const char *offset = r->operands[C] ? operand(r, C) : "0";

    switch (keyword(r, A)) {
    case GPSS_KEYWORD_BOTH:
        say(r, _("To %s if it admits the transaction, otherwise to %s. Waits while neither does."),
            b, c);
        break;
    case GPSS_KEYWORD_ALL:
        say(r, _("To the first block from %s to %s, in steps of %s, that admits the transaction."),
            b, r->operands[C] ? c : b, operand(r, D));
        break;
    case GPSS_KEYWORD_PICK:
        say(r, _("To a block drawn at random from %s to %s."), b, c);
        break;
    case GPSS_KEYWORD_FN:
        say(r, _("To the block that function %s gives, plus %s."), b, offset);
        break;
    case GPSS_KEYWORD_P:
        say(r, _("To the block that parameter %s gives, plus %s."), b, offset);
        break;
    case GPSS_KEYWORD_SBR:
        say(r, _("To the subroutine at %s. Parameter %s keeps the way back."), b, c);
        break;
    case GPSS_KEYWORD_SIM:
        say(r, _("To %s if the transaction has been refused on its way, otherwise to %s."), c, b);
        break;
    default:
        if (r->operands[A])
            read_chance(r);
        else
            say(r, _("Always goes to %s."), b);
    }
}

static const char *relation_sign(GpssKeyword relation)
{
    static const char *const signs[GPSS_N_KEYWORDS] = {
        [GPSS_KEYWORD_NONE] = "=", [GPSS_KEYWORD_E] = "=",  [GPSS_KEYWORD_NE] = "≠",
        [GPSS_KEYWORD_G] = ">",    [GPSS_KEYWORD_GE] = "≥", [GPSS_KEYWORD_L] = "<",
        [GPSS_KEYWORD_LE] = "≤",
    };

    return signs[relation];
}

static void read_test(Reading *r)
{
    const char *condition =
        PHRASE(r, "%s %s %s", operand(r, A), relation_sign(r->statement->op), operand(r, B));

    if (r->operands[C])
        say(r, _("Goes on if %s, otherwise to %s."), condition, operand(r, C));
    else
        say(r, _("Waits until %s."), condition);
}

static const char *gate_condition(Reading *r)
{
    const char *a = operand(r, A);

    switch (r->statement->op) {
    case GPSS_KEYWORD_U:
        return PHRASE(r, _("facility %s is busy"), a);
    case GPSS_KEYWORD_NU:
        return PHRASE(r, _("facility %s is idle"), a);
    case GPSS_KEYWORD_I:
        return PHRASE(r, _("facility %s is preempted"), a);
    case GPSS_KEYWORD_NI:
        return PHRASE(r, _("facility %s is not preempted"), a);
    case GPSS_KEYWORD_FV:
    case GPSS_KEYWORD_SV:
        return PHRASE(r, _("%s is available"), a);
    case GPSS_KEYWORD_FNV:
    case GPSS_KEYWORD_SNV:
        return PHRASE(r, _("%s is unavailable"), a);
    case GPSS_KEYWORD_SE:
        return PHRASE(r, _("storage %s is empty"), a);
    case GPSS_KEYWORD_SNE:
        return PHRASE(r, _("storage %s is not empty"), a);
    case GPSS_KEYWORD_SF:
        return PHRASE(r, _("storage %s is full"), a);
    case GPSS_KEYWORD_SNF:
        return PHRASE(r, _("storage %s is not full"), a);
    case GPSS_KEYWORD_LS:
        return PHRASE(r, _("switch %s is set"), a);
    case GPSS_KEYWORD_LR:
        return PHRASE(r, _("switch %s is reset"), a);
    case GPSS_KEYWORD_M:
        return PHRASE(r, _("a relative waits at %s"), a);
    default:
        return PHRASE(r, _("no relative waits at %s"), a);
    }
}

static void read_gate(Reading *r)
{
    if (r->operands[B])
        say(r, _("Goes on if %s, otherwise to %s."), gate_condition(r), operand(r, B));
    else
        say(r, _("Goes on only when %s; until then it waits."), gate_condition(r));
}

/* `target` is the SNA that reads the value back. */
static void read_store(Reading *r, const char *target, const char *value)
{
    if (r->statement->sign > 0)
        say(r, _("Adds %s to %s."), value, target);
    else if (r->statement->sign < 0)
        say(r, _("Subtracts %s from %s."), value, target);
    else
        say(r, _("Sets %s to %s."), target, value);
}

static const char *sna_of_operand_a(Reading *r, const char *class)
{
    const GpssExpr *a = r->operands[A];

    if (a->kind == GPSS_EXPR_NAME || a->kind == GPSS_EXPR_INTEGER)
        return PHRASE(r, "%s%s%s", class, a->kind == GPSS_EXPR_NAME ? "$" : "", operand(r, A));
    return PHRASE(r, _("%s number %s"), class, operand(r, A));
}

static void read_assign(Reading *r)
{
    const char *value = operand(r, B);

    if (r->operands[C])
        value = PHRASE(r, _("%s × function %s"), value, operand(r, C));
    read_store(r, sna_of_operand_a(r, "P"), value);
}

static void read_logic(Reading *r)
{
    if (r->statement->op == GPSS_KEYWORD_S)
        say(r, _("Sets switch %s."), operand(r, A));
    else if (r->statement->op == GPSS_KEYWORD_R)
        say(r, _("Resets switch %s."), operand(r, A));
    else
        say(r, _("Inverts switch %s."), operand(r, A));
}

static void read_preempt(Reading *r)
{
    if (keyword(r, B) == GPSS_KEYWORD_PR)
        say(r, _("Takes facility %s, interrupting a transaction of lower priority."),
            operand(r, A));
    else
        say(r, _("Takes facility %s, interrupting a transaction that seized it."), operand(r, A));
    if (r->operands[C])
        say(r, _("That one goes to %s."), operand(r, C));
}

static void read_link(Reading *r)
{
    const GpssExpr *order = r->operands[B];

    if (keyword(r, B) == GPSS_KEYWORD_FIFO)
        say(r, _("Waits at the tail of user chain %s."), operand(r, A));
    else if (keyword(r, B) == GPSS_KEYWORD_LIFO)
        say(r, _("Waits at the head of user chain %s."), operand(r, A));
    else if (gpss_expr_is_sna(order, GPSS_SNA_P) && !order->parenthesised)
        say(r, _("Waits on user chain %s, smallest %s first."), operand(r, A), operand(r, B));
    else
        say(r, _("Waits on user chain %s, largest %s first."), operand(r, A), operand(r, B));
    if (r->operands[C])
        say(r, _("If the link indicator is off, goes straight to %s."), operand(r, C));
}

static void read_unlink(Reading *r)
{
    if (!r->operands[C] || keyword(r, C) == GPSS_KEYWORD_ALL)
        say(r, _("Sends all the transactions on user chain %s to %s."), operand(r, A),
            operand(r, B));
    else
        say(r, _("Sends transactions from user chain %s to %s, at most %s."), operand(r, A),
            operand(r, B), operand(r, C));

    if (keyword(r, D) == GPSS_KEYWORD_BACK)
        say(r, _("They come from its tail."));
    else if (r->operands[E])
        say(r, _("Only those whose parameter %s %s %s qualify."), operand(r, D),
            relation_sign(r->statement->op), operand(r, E));
    else if (r->operands[D])
        say(r, _("Only those that match by %s qualify."), operand(r, D));
    if (r->operands[F])
        say(r, _("If there are too few, the active transaction goes to %s."), operand(r, F));
}

static void read_search(Reading *r)
{
    GpssKeyword op = r->statement->op;
    const char *test = gpss_keyword_name(op);

    if (op == GPSS_KEYWORD_MIN)
        test = PHRASE(r, _("the smallest %s"), operand(r, E));
    else if (op == GPSS_KEYWORD_MAX)
        test = PHRASE(r, _("the largest %s"), operand(r, E));
    else if (relation_sign(op))
        test = PHRASE(r, "%s %s %s", operand(r, E), relation_sign(op), operand(r, D));

    if (r->statement->verb == GPSS_VERB_COUNT)
        say(r, _("Counts the entities from %s to %s that have %s, into %s."), operand(r, B),
            operand(r, C), test, sna_of_operand_a(r, "P"));
    else
        say(r, _("Finds the first entity from %s to %s that has %s, and puts its number in %s."),
            operand(r, B), operand(r, C), test, sna_of_operand_a(r, "P"));
    if (r->operands[F])
        say(r, _("If there is none, goes to %s."), operand(r, F));
}

static void read_table(Reading *r)
{
    double first, width, count;

    if (r->statement->verb == GPSS_VERB_QTABLE)
        say(r, _("Tabulates the waiting times in queue %s."), operand(r, A));
    else if (r->operands[A])
        say(r, _("Tabulates %s."), operand(r, A));
    if (constant(r, r->operands[B], &first) && constant(r, r->operands[C], &width) &&
        constant(r, r->operands[D], &count) && count > 2)
        say(r, _("The classes are %s wide from %s to %s, with an open one at each end."),
            number(r, width), number(r, first), number(r, first + (count - 2) * width));
}

/* The points of a discrete distribution are cumulative; people think in shares. */
static void read_shares(Reading *r)
{
    const GpssStatement *function = r->statement;
    g_autoptr(GString) shares = g_string_new(NULL);
    double below = 0, upto = 1;

    for (int32_t i = 0; i < function->n_points; i++, below = upto) {
        if (!constant(r, function->points[i].x, &upto))
            return;
        if (i == function->n_points - 1)
            upto = 1;
        if (upto <= below)
            continue;
        g_string_append(shares, shares->len > 0 ? "; " : "");
        g_string_append_printf(shares, _("%s in %s%%"), text_of(r, function->points[i].y),
                               number(r, 100 * (upto - below)));
    }
    say(r, _("Gives %s of draws."), shares->str);
}

static void read_function(Reading *r)
{
    g_autofree GpssCurve *curve = gpss_curve_new(r->names, r->statement);

    if (gpss_expr_is_sna(r->operands[A], GPSS_SNA_RN) && r->statement->function_type != 'C' &&
        r->statement->n_points <= MAX_SHARES) {
        read_shares(r);
        if (curve)
            say(r, _("The mean is %s."), gpss_number_brief(curve->mean, 3).text);
        return;
    }
    if (!curve)
        return;
    const char *low = number(r, curve->low.y), *high = number(r, curve->high.y);
    if (curve->random)
        say(r, _("Draws random values from %s to %s, with a mean of %s."), low, high,
            gpss_number_brief(curve->mean, 3).text);
    else
        say(r, _("Gives values from %s to %s, depending on %s."), low, high, operand(r, A));
}

static void read_start(Reading *r)
{
    say(r, _("Runs until TERMINATE blocks have counted %s."), operand(r, A));
    if (keyword(r, B) == GPSS_KEYWORD_NP)
        say(r, _("No report is written."));
}

static void read_units(Reading *r)
{
    if (r->operands[B])
        say(r, _("Units: %s."), operand(r, B));
}

/* The verbs whose sentence needs only operands A and B. */
static void read_simple(Reading *r)
{
    const char *a = operand(r, A), *b = operand(r, B);

    switch (r->statement->verb) {
    case GPSS_VERB_SEIZE:
        say(r, _("Waits until facility %s is free, and takes it."), a);
        break;
    case GPSS_VERB_RELEASE:
    case GPSS_VERB_RETURN:
        say(r, _("Frees facility %s."), a);
        break;
    case GPSS_VERB_FUNAVAIL:
    case GPSS_VERB_SUNAVAIL:
        say(r, _("Makes %s unavailable."), a);
        break;
    case GPSS_VERB_FAVAIL:
    case GPSS_VERB_SAVAIL:
        say(r, _("Makes %s available again."), a);
        break;
    case GPSS_VERB_ENTER:
        say(r, _("Waits for room in storage %s, and enters it."), a);
        read_units(r);
        break;
    case GPSS_VERB_LEAVE:
        say(r, _("Leaves storage %s."), a);
        read_units(r);
        break;
    case GPSS_VERB_QUEUE:
        say(r, _("Joins queue %s: the wait is measured from here."), a);
        read_units(r);
        break;
    case GPSS_VERB_DEPART:
        say(r, _("Leaves queue %s: the wait ends here."), a);
        read_units(r);
        break;
    case GPSS_VERB_TABULATE:
        say(r, _("Adds an observation to table %s."), a);
        break;
    case GPSS_VERB_PRIORITY:
        say(r, _("Sets the priority to %s."), a);
        break;
    case GPSS_VERB_LOOP:
        say(r, _("Takes 1 from parameter %s, and goes to %s while it is above 0."), a,
            destination(r, B));
        break;
    case GPSS_VERB_SPLIT:
        say(r, _("Makes copies (%s) and sends them to %s."), a, destination(r, B));
        break;
    case GPSS_VERB_ASSEMBLE:
        say(r, _("Waits for %s of one assembly set, and lets one go on."), a);
        break;
    case GPSS_VERB_GATHER:
        say(r, _("Waits for %s of one assembly set, and lets them all go on."), a);
        break;
    case GPSS_VERB_MATCH:
        say(r, _("Waits until a transaction of the same assembly set reaches %s."), a);
        break;
    case GPSS_VERB_STORAGE:
        say(r, _("Storage %s has a capacity of %s."), label(r), a);
        break;
    case GPSS_VERB_EQU:
        say(r, _("Sets %s to %s."), label(r), a);
        break;
    case GPSS_VERB_INITIAL:
        say(r, _("Sets %s to %s."), a, b);
        break;
    case GPSS_VERB_VARIABLE:
    case GPSS_VERB_FVARIABLE:
        say(r, _("V$%s evaluates %s each time it is read."), label(r), a);
        break;
    case GPSS_VERB_BVARIABLE:
        say(r, _("BV$%s is 1 while %s, and 0 otherwise."), label(r), a);
        break;
    default:
        break;
    }
}

static void read_statement(Reading *r)
{
    switch (r->statement->verb) {
    case GPSS_VERB_GENERATE:
        read_generate(r);
        break;
    case GPSS_VERB_ADVANCE:
        say(r, _("Waits %s."), time_phrase(r));
        break;
    case GPSS_VERB_TERMINATE:
        read_terminate(r);
        break;
    case GPSS_VERB_TRANSFER:
        read_transfer(r);
        break;
    case GPSS_VERB_TEST:
        read_test(r);
        break;
    case GPSS_VERB_GATE:
        read_gate(r);
        break;
    case GPSS_VERB_ASSIGN:
        read_assign(r);
        break;
    case GPSS_VERB_SAVEVALUE:
        read_store(r, sna_of_operand_a(r, "X"), operand(r, B));
        break;
    case GPSS_VERB_MSAVEVALUE:
        read_store(r,
                   PHRASE(r, "%s(%s,%s)", sna_of_operand_a(r, "MX"), operand(r, B), operand(r, C)),
                   operand(r, D));
        break;
    case GPSS_VERB_LOGIC:
        read_logic(r);
        break;
    case GPSS_VERB_PREEMPT:
        read_preempt(r);
        break;
    case GPSS_VERB_LINK:
        read_link(r);
        break;
    case GPSS_VERB_UNLINK:
        read_unlink(r);
        break;
    case GPSS_VERB_COUNT:
    case GPSS_VERB_SELECT:
        read_search(r);
        break;
    case GPSS_VERB_TABLE:
    case GPSS_VERB_QTABLE:
        read_table(r);
        break;
    case GPSS_VERB_FUNCTION:
        read_function(r);
        break;
    case GPSS_VERB_START:
        read_start(r);
        break;
    default:
        read_simple(r);
    }
}

char *gpss_describe_statement(const GpssModel *model, const GpssNames *names,
                              const GpssStatement *statement)
{
    g_autoptr(GPtrArray) scratch = g_ptr_array_new_with_free_func(g_free);
    Reading reading = {model, names, statement, statement->operands, g_string_new(NULL), scratch};

    read_statement(&reading);
    if (reading.out->len == 0)
        g_string_append(reading.out, _(gpss_help_verb(statement->verb)->summary));
    return g_string_free(reading.out, FALSE);
}

static bool covers(const GpssStatement *statement, int line)
{
    int last = statement->n_points > 0 ? statement->points[statement->n_points - 1].y->span.line
                                       : statement->span.line;

    return statement->span.file == 0 && statement->span.line <= line && line <= last;
}

const GpssStatement *gpss_statement_at_line(const GpssModel *model, int line)
{
    for (int32_t i = 0; i < model->n_blocks; i++) {
        if (covers(model->blocks[i], line))
            return model->blocks[i];
    }
    for (int32_t i = 0; i < model->n_commands; i++) {
        if (covers(model->commands[i], line))
            return model->commands[i];
    }
    return NULL;
}
