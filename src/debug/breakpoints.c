#include "debug/breakpoints.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "debug/inspect/naming.h"

typedef struct {
    const GpssBreakpoint *breakpoint;
    GpssWatch *condition; /* NULL if there is none, or it does not translate */
    GError *mistake;      /* why it does not */
    bool was_true;
} ArmedBreakpoint;

struct GpssBreakpointChecker {
    GArray *breakpoints;
    double clock;   /* at the last move */
    GpssMove cause; /* the last that was no hand-over */
    ArmedBreakpoint checker[];
};

static void clear_breakpoint(gpointer breakpoint)
{
    g_free(((GpssBreakpoint *)breakpoint)->condition);
}

GArray *gpss_breakpoints_new(void)
{
    return gpss_array_new(sizeof(GpssBreakpoint), clear_breakpoint);
}

void gpss_breakpoints_add(GArray *breakpoints, const GpssBreakpoint *breakpoint)
{
    GpssBreakpoint copy = *breakpoint;

    copy.condition = g_strdup(breakpoint->condition);
    g_array_append_val(breakpoints, copy);
}

static bool holds(const ArmedBreakpoint *armed, GpssSim *sim, int64_t xact, GError **error)
{
    GpssValue value;

    return armed->condition && gpss_watch_evaluate(armed->condition, sim, xact, &value, error) &&
           value.number != 0;
}

GpssBreakpointChecker *gpss_breakpoint_checker_new(GArray *breakpoints, GpssSim *sim)
{
    if (!breakpoints || breakpoints->len == 0)
        return NULL;

    GpssBreakpointChecker *checker =
        g_malloc0(sizeof *checker + breakpoints->len * sizeof(ArmedBreakpoint));
    checker->breakpoints = g_array_ref(breakpoints);
    checker->clock = gpss_sim_get_clock(sim);
    for (guint i = 0; i < breakpoints->len; i++) {
        ArmedBreakpoint *armed = &checker->checker[i];

        armed->breakpoint = &g_array_index(breakpoints, GpssBreakpoint, i);
        if (armed->breakpoint->condition)
            armed->condition = gpss_watch_new(sim, armed->breakpoint->condition, &armed->mistake);
        armed->was_true = holds(armed, sim, 0, NULL);
    }
    return checker;
}

void gpss_breakpoint_checker_free(GpssBreakpointChecker *checker)
{
    for (guint i = 0; i < checker->breakpoints->len; i++) {
        g_clear_pointer(&checker->checker[i].condition, gpss_watch_free);
        g_clear_error(&checker->checker[i].mistake);
    }
    g_array_unref(checker->breakpoints);
    g_free(checker);
}

static char *describe_entry(const GpssBreakpointChecker *checker, GpssSim *sim,
                            const GpssMove *move)
{
    g_autofree char *block = gpss_name_block(gpss_sim_get_model(sim), move->to);

    /* The run pauses at the block that handed over, away from the breakpoint. */
    if (move->handed_over && checker->cause.to && checker->cause.position == move->position) {
        g_autofree char *cause = gpss_name_block(gpss_sim_get_model(sim), checker->cause.to);
        return g_strdup_printf(_("Breakpoint: transaction %s entered %s, let in by %s."),
                               gpss_name_xact(move->xact).text, block, cause);
    }
    return g_strdup_printf(_("Breakpoint: transaction %s entered %s."),
                           gpss_name_xact(move->xact).text, block);
}

/* A condition that cannot be evaluated pauses too, or its mistake would never be seen. */
static char *describe_mistake(const ArmedBreakpoint *armed, const GError *error)
{
    return g_strdup_printf(_("The breakpoint’s condition %s cannot be evaluated. %s"),
                           armed->breakpoint->condition, error->message);
}

static char *check_block(const GpssBreakpointChecker *checker, const ArmedBreakpoint *armed,
                         GpssSim *sim, const GpssMove *move)
{
    g_autoptr(GError) error = NULL;

    if (armed->mistake)
        return describe_mistake(armed, armed->mistake);
    if (!armed->condition || holds(armed, sim, move->handed_over ? move->xact : 0, &error))
        return describe_entry(checker, sim, move);
    return error ? describe_mistake(armed, error) : NULL;
}

static char *check_expression(ArmedBreakpoint *armed, GpssSim *sim)
{
    bool was_true = armed->was_true;

    if (armed->mistake)
        return describe_mistake(armed, armed->mistake);
    armed->was_true = holds(armed, sim, 0, NULL);
    if (was_true || !armed->was_true)
        return NULL;
    return g_strdup_printf(_("Breakpoint: %s became true."), armed->breakpoint->condition);
}

static char *check(const GpssBreakpointChecker *checker, ArmedBreakpoint *armed, GpssSim *sim,
                   const GpssMove *move)
{
    const GpssBreakpoint *breakpoint = armed->breakpoint;

    switch (breakpoint->kind) {
    case GPSS_BREAK_BLOCK:
        return move->to == breakpoint->block ? check_block(checker, armed, sim, move) : NULL;
    case GPSS_BREAK_XACT:
        return move->xact == breakpoint->xact ? describe_entry(checker, sim, move) : NULL;
    case GPSS_BREAK_TIME:
        if (checker->clock >= breakpoint->time || move->clock < breakpoint->time)
            return NULL;
        return g_strdup_printf(_("Breakpoint: the clock reached %s."),
                               gpss_number_brief(breakpoint->time, 6).text);
    default:
        return check_expression(armed, sim);
    }
}

char *gpss_breakpoint_checker_check(GpssBreakpointChecker *checker, GpssSim *sim,
                                    const GpssMove *move)
{
    char *first = NULL;

    if (!move->handed_over)
        checker->cause = *move;
    /* All of them, so that each expression sees every move. */
    for (guint i = 0; i < checker->breakpoints->len; i++) {
        char *reason = check(checker, &checker->checker[i], sim, move);

        if (!first)
            first = reason;
        else
            g_free(reason);
    }
    checker->clock = move->clock;
    return first;
}
