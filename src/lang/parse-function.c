/* The type of a FUNCTION, and the lines of points under it. */
#include "lang/parser.h"

#include "base/i18n.h"

#include <string.h>

bool gpss_parse_function_type(GpssParser *p, GpssStatement *statement)
{
    const GpssToken *token = &p->at.token;
    char type = g_ascii_toupper(*token->start);
    char *end = NULL;
    guint64 count = 0;

    if (token->kind == GPSS_TOKEN_WORD && strchr("CDELM", type))
        count = g_ascii_strtoull(token->start + 1, &end, 10);
    if (count < 1 || count > INT32_MAX || end != token->start + token->size) {
        gpss_parser_unexpected(
            p, _("Give the type (C, D, E, L or M) joined to the number of points, as in C24."));
        return false;
    }
    statement->function_type = type;
    statement->n_points = (int32_t)count;
    gpss_parser_advance(p);
    return true;
}

/* Whether the text at the cursor holds points: a comma or slash comes before any word that only a
 * blank sets apart, as a verb or its operand would be. One that starts with a name could also be
 * a misspelt statement, so it counts only while points are `expected`. */
static bool at_data(const GpssParser *p, bool expected)
{
    GpssLexer lexer = p->at.lexer;
    GpssToken token = p->at.token;
    bool numeric = token.kind != GPSS_TOKEN_WORD;

    for (bool first = true; !gpss_token_ends_line(&token); first = false) {
        if (!first && token.after_blank &&
            (!numeric || token.kind == GPSS_TOKEN_WORD || token.kind == GPSS_TOKEN_STAR))
            return false;
        if (token.word->is_verb || token.word->plus)
            return false;
        if (gpss_token_is_operator(&token, GPSS_OP_DIVIDE) ||
            (token.kind == GPSS_TOKEN_COMMA && (numeric || expected)))
            return true;
        token = gpss_lexer_next(&lexer);
    }
    return numeric && expected && p->at.token.kind != GPSS_TOKEN_END;
}

/* Moves to the next line of points, if only comments and empty lines come before it. */
static bool reach_data(GpssParser *p, bool expected)
{
    GpssMark mark = gpss_parser_mark(p);

    while (p->at.token.kind != GPSS_TOKEN_END && gpss_token_ends_line(&p->at.token))
        gpss_parser_advance(p);
    if (at_data(p, expected))
        return true;
    gpss_parser_rewind(p, &mark);
    return false;
}

void gpss_skip_function_data(GpssParser *p)
{
    while (reach_data(p, false))
        gpss_parser_skip_line(p);
}

static bool skip_slashes(GpssParser *p)
{
    bool any = false;

    for (; gpss_token_is_operator(&p->at.token, GPSS_OP_DIVIDE); any = true)
        gpss_parser_advance(p);
    return any;
}

static bool parse_line(GpssParser *p, GArray *points)
{
    for (skip_slashes(p); !gpss_token_ends_line(&p->at.token);) {
        GpssPoint point;

        if (!(point.x = gpss_parse_simple(p)))
            return false;
        if (!gpss_parser_accept(p, GPSS_TOKEN_COMMA)) {
            gpss_parser_unexpected(p, _("Write each point as x,y on one line."));
            return false;
        }
        if (!(point.y = gpss_parse_simple(p)))
            return false;
        g_array_append_val(points, point);

        if (skip_slashes(p) || gpss_token_ends_line(&p->at.token))
            continue;
        if (!p->at.token.after_blank || p->at.token.kind == GPSS_TOKEN_COMMA) {
            gpss_parser_unexpected(
                p, _("Part the points with /. Decimals take a point, not a comma."));
            return false;
        }
        if (p->at.token.kind == GPSS_TOKEN_WORD && !at_data(p, true))
            gpss_parser_take_remark(p);
    }
    return true;
}

static bool refuse_point(GpssParser *p, const GpssExpr *expr, const char *cause, const char *remedy)
{
    gpss_notes_error(&p->notes, "bad-function-point", expr->span, "%s", cause);
    gpss_notes_advise(&p->notes, "%s", remedy);
    return false;
}

static bool check_point(GpssParser *p, const GpssStatement *function, int32_t index)
{
    const GpssExpr *x = function->points[index].x, *y = function->points[index].y;
    const GpssExpr *before = index > 0 ? function->points[index - 1].x : NULL;
    char type = function->function_type;
    bool literal = gpss_expr_is_number(x);

    if ((type == 'L' || type == 'M') && (!literal || x->number != index + 1))
        return refuse_point(p, x, _("The points of a list function must be numbered 1, 2, 3…"),
                            _("Renumber them, or use type D or E."));
    if (literal && before && gpss_expr_is_number(before) && x->number < before->number)
        return refuse_point(p, x, _("This x is less than the one before it."),
                            _("Put the points in rising order of x. With RN as the argument, each "
                              "x is the sum of the probabilities so far."));
    if (literal && gpss_expr_is_sna(function->operands[0], GPSS_SNA_RN) &&
        (x->number < 0 || x->number > 1))
        return refuse_point(p, x, _("In a random function, x is a probability from 0 to 1."),
                            _("Write each point as the cumulative probability, then the value."));
    if (type != 'E' && type != 'M' && !gpss_expr_is_plain(y))
        return refuse_point(p, y, _("In a function of type C, D or L, y is a number or a name."),
                            _("Use type E or M for SNAs and expressions."));
    return true;
}

static void check_points(GpssParser *p, const GpssStatement *function, int32_t found)
{
    GpssSpan type_span = gpss_span_join(function->verb_span, function->span);
    char type = function->function_type;

    if (found != function->n_points) {
        gpss_notes_error(&p->notes, "function-point-count", type_span,
                         P_("The function declares %d point, but has %d.",
                            "The function declares %d points, but has %d.", function->n_points),
                         function->n_points, found);
        if (found == 0)
            gpss_notes_advise(&p->notes, _("Write the points on the next line, as x,y/x,y."));
        else
            gpss_notes_advise(&p->notes, _("Check the points, or change the type to %c%d."), type,
                              found);
    } else if ((type == 'L' || type == 'M') &&
               gpss_expr_is_sna(function->operands[0], GPSS_SNA_RN)) {
        refuse_point(p, function->operands[0], _("A list function cannot have a random argument."),
                     _("Use type D or E, with cumulative probabilities as x."));
    } else {
        for (int32_t i = 0; i < found && check_point(p, function, i);)
            i++;
    }
}

void gpss_parse_function_data(GpssParser *p, GpssStatement *statement)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(GpssPoint));
    int32_t n_errors = p->notes.n_errors;

    while (p->notes.n_errors < GPSS_MAX_ERRORS &&
           reach_data(p, (int32_t)points->len < statement->n_points)) {
        if (!parse_line(p, points))
            gpss_parser_skip_line(p);
    }
    statement->points = gpss_arena_copy(p->arena, points->data, points->len * sizeof(GpssPoint));
    if (p->notes.n_errors == n_errors)
        check_points(p, statement, (int32_t)points->len);
}
