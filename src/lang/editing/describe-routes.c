#include "lang/editing/reading.h"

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

void gpss_read_transfer(Reading *r)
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

void gpss_read_test(Reading *r)
{
    const char *condition =
        PHRASE(r, "%s %s %s", operand(r, A), gpss_keyword_sign(r->statement->op), operand(r, B));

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

void gpss_read_gate(Reading *r)
{
    if (r->operands[B])
        say(r, _("Goes on if %s, otherwise to %s."), gate_condition(r), operand(r, B));
    else
        say(r, _("Goes on only when %s; until then it waits."), gate_condition(r));
}

void gpss_read_link(Reading *r)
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

void gpss_read_unlink(Reading *r)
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
            gpss_keyword_sign(r->statement->op), operand(r, E));
    else if (r->operands[D])
        say(r, _("Only those that match by %s qualify."), operand(r, D));
    if (r->operands[F])
        say(r, _("If there are too few, the active transaction goes to %s."), operand(r, F));
}

void gpss_read_search(Reading *r)
{
    GpssKeyword op = r->statement->op;
    const char *test = gpss_keyword_name(op);

    if (op == GPSS_KEYWORD_MIN)
        test = PHRASE(r, _("the smallest %s"), operand(r, E));
    else if (op == GPSS_KEYWORD_MAX)
        test = PHRASE(r, _("the largest %s"), operand(r, E));
    else if (gpss_keyword_sign(op))
        test = PHRASE(r, "%s %s %s", operand(r, E), gpss_keyword_sign(op), operand(r, D));

    if (r->statement->verb == GPSS_VERB_COUNT)
        say(r, _("Counts the entities from %s to %s that have %s, into %s."), operand(r, B),
            operand(r, C), test, sna_of_operand_a(r, "P"));
    else
        say(r, _("Finds the first entity from %s to %s that has %s, and puts its number in %s."),
            operand(r, B), operand(r, C), test, sna_of_operand_a(r, "P"));
    if (r->operands[F])
        say(r, _("If there is none, goes to %s."), operand(r, F));
}
