#include "lang/editing/reading.h"

#include "lang/editing/curve.h"

#include <math.h>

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

static const char *modified_time(Reading *r)
{
    double factor, mean = gpss_function_get_mean(r->names, r->operands[B]);

    if (constant(r, r->operands[A], &factor) && !isnan(mean))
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
    mean = gpss_function_get_mean(r->names, a);
    if (!isnan(mean))
        return PHRASE(r, _("%s, which is %s on average"), operand(r, A),
                      gpss_number_brief(mean, 3).text);
    return a->kind == GPSS_EXPR_CALL ? drawn_time(r, a) : operand(r, A);
}

void gpss_read_generate(Reading *r)
{
    double first;

    if (!r->operands[A]) {
        say(r,
            P_("Creates %s transaction at time %s.", "Creates %s transactions at once, at time %s.",
               how_many(r, D)),
            value_of(r, r->operands[D]), r->operands[C] ? operand(r, C) : "0");
    } else {
        say(r, _("Creates transactions at intervals of %s."), time_phrase(r));
        if (r->operands[C] && !(constant(r, r->operands[C], &first) && first == 0))
            say(r, _("The first comes at %s."), value_of(r, r->operands[C]));
        if (r->operands[D])
            say(r,
                P_("It stops after %s transaction.", "It stops after %s transactions.",
                   how_many(r, D)),
                value_of(r, r->operands[D]));
    }
    if (r->operands[E])
        say(r, _("Their priority is %s."), value_of(r, r->operands[E]));
}

void gpss_read_advance(Reading *r)
{
    say(r, _("Waits %s."), time_phrase(r));
}
