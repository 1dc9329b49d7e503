/* Holds a statement to its verb's table, and to the rules that tie its operands together. */
#include "lang/parser.h"

#include "base/i18n.h"

#include <math.h>

enum {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H
};

static void refuse(GpssParser *p, const GpssStatement *s, int32_t index, const char *remedy)
{
    gpss_notes_error(&p->notes, "bad-operand", s->operands[index]->span,
                     _("This cannot be operand %c of %s."), 'A' + index, gpss_verb_name(s->verb));
    gpss_notes_advise(&p->notes, "%s", remedy);
}

static void report_missing(GpssParser *p, const GpssStatement *s, int32_t index)
{
    g_autofree char *synopsis = gpss_verb_dup_synopsis(s->verb);

    gpss_notes_error(&p->notes, "missing-operand", gpss_span_join(s->verb_span, s->span),
                     _("%s lacks operand %c."), gpss_verb_name(s->verb), 'A' + index);
    gpss_notes_advise(&p->notes, _("Add it. The form is %s."), synopsis);
}

static void require(GpssParser *p, const GpssStatement *s, bool needed, int32_t index,
                    const char *because)
{
    if (!needed || s->operands[index])
        return;
    report_missing(p, s, index);
    gpss_notes_advise(&p->notes, "%s", because);
}

static void forbid(GpssParser *p, const GpssStatement *s, bool forbidden, int32_t index,
                   const char *because)
{
    if (forbidden && s->operands[index])
        refuse(p, s, index, because);
}

static void check_form(GpssParser *p, const GpssStatement *s, int32_t index, GpssRole role)
{
    const GpssExpr *expr = s->operands[index];
    bool literal = gpss_expr_is_number(expr) && !expr->parenthesised;
    bool whole = expr->number == trunc(expr->number);

    switch (role) {
    case GPSS_ROLE_TIME:
        forbid(p, s, literal && expr->number < 0, index, _("A time cannot be negative."));
        break;
    case GPSS_ROLE_COUNT:
        forbid(p, s, literal && (!whole || expr->number < 0), index,
               _("Give a whole number from 0 up."));
        break;
    case GPSS_ROLE_POSITIVE:
        forbid(p, s, literal && (!whole || expr->number < 1), index,
               _("Give a whole number from 1 up."));
        break;
    case GPSS_ROLE_ENTITY:
    case GPSS_ROLE_DESTINATION:
        forbid(p, s,
               (expr->kind == GPSS_EXPR_STRING && !expr->parenthesised) ||
                   (literal && (!whole || expr->number < 1)),
               index, _("Give a name, or a whole number from 1 up."));
        break;
    case GPSS_ROLE_USER_VARIABLE:
        forbid(p, s, !gpss_expr_is_name(expr), index, _("Give the name of a user variable."));
        break;
    default:
        break;
    }
}

static bool reads_parameter(const GpssExpr *expr)
{
    return expr->kind == GPSS_EXPR_SNA &&
           (expr->indirect || gpss_sna_entity(expr->sna) == GPSS_ENTITY_PARAMETER);
}

static void check_generate(GpssParser *p, const GpssStatement *s)
{
    require(p, s, !s->operands[D], A,
            _("Give the mean interval in A, or the number of transactions in D."));
    for (int32_t i = A; i <= E; i++)
        forbid(p, s, gpss_expr_find(s->operands[i], reads_parameter), i,
               _("A transaction has no parameters before it is generated. Use a savevalue."));
    if (p->interactive) {
        gpss_notes_error(&p->notes, "interactive-generate", s->verb_span,
                         _("GENERATE cannot be sent to a running simulation."));
        gpss_notes_advise(&p->notes, _("Add it to the model, and run that again."));
    }
}

static void check_transfer(GpssParser *p, GpssStatement *s)
{
    const GpssExpr *a = s->operands[A];
    GpssKeyword mode = gpss_statement_get_keyword(s, A);
    bool has_destination = s->operands[B] || s->operands[C];

    if (!has_destination && !s->operands[D] && gpss_expr_is_name(a)) {
        gpss_notes_warn(
            &p->notes, "transfer-without-comma", a->span,
            _("This is taken as a jump, but GPSS World needs a comma before the label."));
        gpss_notes_advise(&p->notes, _("Write TRANSFER ,%s."),
                          gpss_parser_spell(p, a->text, a->span));
        gpss_notes_fix(&p->notes, gpss_span_start(a->span), ",");
        s->operands[B] = a;
        s->operands[A] = NULL;
        return;
    }
    require(p, s, !has_destination, B, _("Say where the transaction goes: TRANSFER ,Label."));
    forbid(p, s, mode != GPSS_KEYWORD_ALL, D,
           _("Only TRANSFER ALL has an operand D. Decimals take a point, not a comma."));
    forbid(p, s, gpss_expr_is_number(a) && (a->number < 0 || a->number > 1000), A,
           _("Give a probability from 0 to 1, or in parts per thousand."));
}

static void check_funavail(GpssParser *p, const GpssStatement *s)
{
    bool removes_waiting = gpss_statement_get_keyword(s, G) == GPSS_KEYWORD_RE;

    require(p, s, gpss_statement_get_keyword(s, B) == GPSS_KEYWORD_RE, C,
            _("RE needs a block for the removed transaction to go to."));
    require(p, s, removes_waiting, H, _("RE needs a block for the removed transaction to go to."));
    forbid(p, s, !removes_waiting, H, _("Waiting transactions are sent on only with RE in G."));
}

static void check_unlink(GpssParser *p, const GpssStatement *s)
{
    bool no_parameter = gpss_statement_get_keyword(s, D) == GPSS_KEYWORD_BACK ||
                        gpss_expr_is_sna(s->operands[D], GPSS_SNA_BV);

    if (no_parameter) {
        forbid(p, s, s->op || s->operands[E], D,
               _("With BACK or a Boolean variable, leave out the operator and operand E."));
        return;
    }
    require(p, s, s->op || s->operands[E], D, _("Name the parameter or PR that is compared."));
    require(p, s, s->op, E, _("Give the value to compare with."));
}

/* The test that ALTER, REMOVE and SCAN put to each member: an attribute, then a value. */
static void check_member_test(GpssParser *p, const GpssStatement *s, int32_t attribute)
{
    int32_t value = attribute + 1;
    bool extreme = s->op == GPSS_KEYWORD_MIN || s->op == GPSS_KEYWORD_MAX;

    require(p, s, extreme || s->operands[value], attribute,
            _("Name the parameter or PR that is compared."));
    require(p, s, s->verb != GPSS_VERB_SCAN && !extreme && s->operands[attribute], value,
            _("Give the value to compare with."));
    forbid(p, s, extreme, value, _("MIN and MAX take no value to compare with."));
}

static void check_remove(GpssParser *p, const GpssStatement *s)
{
    if (s->operands[C])
        forbid(p, s, s->op || s->operands[B] || s->operands[D] || s->operands[E], C,
               _("To remove a value from a numeric group, leave out the operator, B, D and E."));
    else
        check_member_test(p, s, D);
}

static void check_initial(GpssParser *p, const GpssStatement *s)
{
    const GpssExpr *target = s->operands[A];
    bool is_switch = gpss_expr_is_sna(target, GPSS_SNA_LS);
    bool settable = is_switch || gpss_expr_is_name(target) ||
                    gpss_expr_is_sna(target, GPSS_SNA_X) || gpss_expr_is_sna(target, GPSS_SNA_MX);

    forbid(p, s, !settable || gpss_expr_find(target, gpss_expr_reads_xact), A,
           _("Write X$Name, LS$Name, MX$Name(row,column) or the name of a matrix, with no "
             "parameters."));
    forbid(p, s, is_switch && gpss_statement_get_keyword(s, B) == GPSS_KEYWORD_UNSPECIFIED, B,
           _("A logic switch is either 0 or 1."));
}

static void check_thresholds(GpssParser *p, const GpssStatement *s)
{
    for (int32_t i = B; i <= D; i += 2) {
        require(p, s, s->operands[i], i + 1, _("A threshold and its block go together."));
        require(p, s, s->operands[i + 1], i, _("A threshold and its block go together."));
    }
}

static void check_combination(GpssParser *p, GpssStatement *s)
{
    const GpssExpr *a = s->operands[A], *b = s->operands[B], *c = s->operands[C];

    switch (s->verb) {
    case GPSS_VERB_GENERATE:
        check_generate(p, s);
        break;
    case GPSS_VERB_TRANSFER:
        check_transfer(p, s);
        break;
    case GPSS_VERB_PREEMPT:
        require(p, s, s->operands[E], C,
                _("RE needs a block for the removed transaction to go to."));
        break;
    case GPSS_VERB_FUNAVAIL:
        check_funavail(p, s);
        break;
    case GPSS_VERB_LINK:
        forbid(p, s, !b->parenthesised && gpss_expr_is_plain(b), B,
               _("Give FIFO, LIFO, or an SNA to order by, such as P1 or P$Name."));
        break;
    case GPSS_VERB_UNLINK:
        check_unlink(p, s);
        break;
    case GPSS_VERB_ALTER:
        check_member_test(p, s, E);
        break;
    case GPSS_VERB_SCAN:
        check_member_test(p, s, B);
        break;
    case GPSS_VERB_REMOVE:
        check_remove(p, s);
        break;
    case GPSS_VERB_INITIAL:
        check_initial(p, s);
        break;
    case GPSS_VERB_INTEGRATE:
        check_thresholds(p, s);
        break;
    case GPSS_VERB_TABLE:
    case GPSS_VERB_QTABLE:
        forbid(p, s, gpss_expr_is_number(c) && c->number <= 0, C,
               _("The width of a class must be above 0."));
        break;
    case GPSS_VERB_EXIT:
        forbid(p, s, a && (a->kind != GPSS_EXPR_INTEGER || fabs(a->number) > 1), A,
               _("Give -1, 0 or 1."));
        break;
    case GPSS_VERB_CONDUCT:
        forbid(p, s, a && (a->kind != GPSS_EXPR_CALL || a->builtin), A,
               _("Write CONDUCT Name(arguments), with the parentheses."));
        break;
    case GPSS_VERB_INCLUDE:
        forbid(p, s, a->kind != GPSS_EXPR_STRING, A, _("Put the file name in double quotes."));
        break;
    default:
        break;
    }
}

bool gpss_check_operands(GpssParser *p, GpssStatement *statement)
{
    int32_t n_errors = p->notes.n_errors;

    for (int32_t i = 0; i < gpss_verb_count_operands(statement->verb); i++) {
        GpssOperandInfo info = gpss_statement_describe_operand(statement, i);

        if (statement->operands[i]) {
            check_form(p, statement, i, info.role);
        } else if (info.required &&
                   !(info.role == GPSS_ROLE_FUNCTION_TYPE && statement->function_type)) {
            report_missing(p, statement, i);
            break;
        }
    }
    if (p->notes.n_errors == n_errors)
        check_combination(p, statement);
    return p->notes.n_errors == n_errors;
}
