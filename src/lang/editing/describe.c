#include "lang/editing/describe.h"

#include "lang/editing/curve.h"
#include "lang/editing/help.h"
#include "lang/editing/reading.h"

enum {
    MAX_SHARES = 8
};

static void read_terminate(Reading *r)
{
    double decrement = 0;

    if (!r->operands[A] || (constant(r, r->operands[A], &decrement) && decrement == 0))
        say(r, _("Removes the transaction. The termination count does not change."));
    else
        say(r, _("Removes the transaction and lowers the termination count by %s."), operand(r, A));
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
        say(r,
            P_("Makes %s copy and sends it to %s.", "Makes %s copies and sends them to %s.",
               how_many(r, A)),
            a, destination(r, B));
        break;
    case GPSS_VERB_ASSEMBLE:
        say(r,
            P_("Waits for %s transaction of one assembly set, and lets one go on.",
               "Waits for %s transactions of one assembly set, and lets one go on.",
               how_many(r, A)),
            a);
        break;
    case GPSS_VERB_GATHER:
        say(r,
            P_("Waits for %s transaction of one assembly set, and lets them all go on.",
               "Waits for %s transactions of one assembly set, and lets them all go on.",
               how_many(r, A)),
            a);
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

static void read_savevalue(Reading *r)
{
    read_store(r, sna_of_operand_a(r, "X"), operand(r, B));
}

static void read_msavevalue(Reading *r)
{
    read_store(r, PHRASE(r, "%s(%s,%s)", sna_of_operand_a(r, "MX"), operand(r, B), operand(r, C)),
               operand(r, D));
}

static void (*const readers[GPSS_N_VERBS])(Reading *) = {
    [GPSS_VERB_GENERATE] = gpss_read_generate,
    [GPSS_VERB_ADVANCE] = gpss_read_advance,
    [GPSS_VERB_TERMINATE] = read_terminate,
    [GPSS_VERB_TRANSFER] = gpss_read_transfer,
    [GPSS_VERB_TEST] = gpss_read_test,
    [GPSS_VERB_GATE] = gpss_read_gate,
    [GPSS_VERB_ASSIGN] = read_assign,
    [GPSS_VERB_SAVEVALUE] = read_savevalue,
    [GPSS_VERB_MSAVEVALUE] = read_msavevalue,
    [GPSS_VERB_LOGIC] = read_logic,
    [GPSS_VERB_PREEMPT] = read_preempt,
    [GPSS_VERB_LINK] = gpss_read_link,
    [GPSS_VERB_UNLINK] = gpss_read_unlink,
    [GPSS_VERB_COUNT] = gpss_read_search,
    [GPSS_VERB_SELECT] = gpss_read_search,
    [GPSS_VERB_TABLE] = read_table,
    [GPSS_VERB_QTABLE] = read_table,
    [GPSS_VERB_FUNCTION] = read_function,
    [GPSS_VERB_START] = read_start,
};

char *gpss_describe_statement(const GpssModel *model, const GpssNames *names,
                              const GpssStatement *statement)
{
    g_autoptr(GPtrArray) scratch = g_ptr_array_new_with_free_func(g_free);
    Reading reading = {model, names, statement, statement->operands, g_string_new(NULL), scratch};

    (readers[statement->verb] ? readers[statement->verb] : read_simple)(&reading);
    if (reading.out->len == 0)
        g_string_append(reading.out, _(gpss_help_verb(statement->verb)->summary));
    return g_string_free(reading.out, FALSE);
}

static bool covers(const GpssStatement *statement, int32_t file, int line)
{
    int last = statement->n_points > 0 ? statement->points[statement->n_points - 1].y->span.line
                                       : statement->span.line;

    return statement->span.file == file && statement->span.line <= line && line <= last;
}

const GpssStatement *gpss_statement_at_line(const GpssModel *model, int32_t file, int line)
{
    for (int32_t i = 0; i < model->n_statements; i++) {
        if (covers(model->statements[i], file, line))
            return model->statements[i];
    }
    return NULL;
}

char *gpss_statement_dup_brief(const GpssModel *model, const GpssStatement *statement)
{
    GpssSpan span = statement->verb_span;
    span.length = statement->span.column + statement->span.length - span.column;
    g_autofree char *text = gpss_model_dup_text(model, span);

    GString *name = g_string_new(NULL);
    for (const char *c = text; *c; c++) {
        if (!g_ascii_isspace(*c))
            g_string_append_c(name, *c);
        else if (!g_ascii_isspace(c[1]))
            g_string_append_c(name, ' ');
    }
    return g_string_free(name, FALSE);
}
