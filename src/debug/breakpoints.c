#include "debug/breakpoints.h"

#include "base/i18n.h"
#include "base/number.h"
#include "debug/inspect/naming.h"

typedef struct {
    const GpssBreakpoint *breakpoint;
    GpssWatch *condition; /* NULL if there is none, or it does not translate */
    GError *mistake;      /* why it does not */
    bool was_true;
} Trap;

struct GpssBreakpointChecker {
    GArray *breakpoints;
    double clock;   /* at the last move */
    GpssMove cause; /* the last that was no hand-over */
    Trap traps[];
};

static void clear_breakpoint(gpointer breakpoint)
{
    g_free(((GpssBreakpoint *)breakpoint)->condition);
}

GArray *gpss_breakpoints_new(void)
{
    GArray *breakpoints = g_array_new(FALSE, FALSE, sizeof(GpssBreakpoint));

    g_array_set_clear_func(breakpoints, clear_breakpoint);
    return breakpoints;
}

void gpss_breakpoints_add(GArray *breakpoints, const GpssBreakpoint *breakpoint)
{
    GpssBreakpoint copy = *breakpoint;

    copy.condition = g_strdup(breakpoint->condition);
    g_array_append_val(breakpoints, copy);
}

static bool holds(const Trap *trap, GpssSim *sim, int64_t xact, GError **error)
{
    GpssValue value;

    return trap->condition && gpss_watch_evaluate(trap->condition, sim, xact, &value, error) &&
           value.number != 0;
}

GpssBreakpointChecker *gpss_breakpoint_checker_new(GArray *breakpoints, GpssSim *sim)
{
    if (!breakpoints || breakpoints->len == 0)
        return NULL;

    GpssBreakpointChecker *traps = g_malloc0(sizeof *traps + breakpoints->len * sizeof(Trap));
    traps->breakpoints = g_array_ref(breakpoints);
    traps->clock = gpss_sim_get_clock(sim);
    for (guint i = 0; i < breakpoints->len; i++) {
        Trap *trap = &traps->traps[i];

        trap->breakpoint = &g_array_index(breakpoints, GpssBreakpoint, i);
        if (trap->breakpoint->condition)
            trap->condition = gpss_watch_new(sim, trap->breakpoint->condition, &trap->mistake);
        trap->was_true = holds(trap, sim, 0, NULL);
    }
    return traps;
}

void gpss_breakpoint_checker_free(GpssBreakpointChecker *traps)
{
    for (guint i = 0; i < traps->breakpoints->len; i++) {
        g_clear_pointer(&traps->traps[i].condition, gpss_watch_free);
        g_clear_error(&traps->traps[i].mistake);
    }
    g_array_unref(traps->breakpoints);
    g_free(traps);
}

static char *describe_entry(const GpssBreakpointChecker *traps, GpssSim *sim, const GpssMove *move)
{
    g_autofree char *block = gpss_name_block(gpss_sim_get_model(sim), move->to);

    /* The run pauses at the block that handed over, away from the breakpoint. */
    if (move->handed_over && traps->cause.to && traps->cause.position == move->position) {
        g_autofree char *cause = gpss_name_block(gpss_sim_get_model(sim), traps->cause.to);
        return g_strdup_printf(_("Breakpoint: transaction %s entered %s, let in by %s."),
                               gpss_name_xact(move->xact).text, block, cause);
    }
    return g_strdup_printf(_("Breakpoint: transaction %s entered %s."),
                           gpss_name_xact(move->xact).text, block);
}

/* A condition that cannot be evaluated pauses too, or its mistake would never be seen. */
static char *describe_mistake(const Trap *trap, const GError *error)
{
    return g_strdup_printf(_("The breakpoint’s condition %s cannot be evaluated. %s"),
                           trap->breakpoint->condition, error->message);
}

static char *check_block(const GpssBreakpointChecker *traps, const Trap *trap, GpssSim *sim,
                         const GpssMove *move)
{
    g_autoptr(GError) error = NULL;

    if (trap->mistake)
        return describe_mistake(trap, trap->mistake);
    if (!trap->condition || holds(trap, sim, move->handed_over ? move->xact : 0, &error))
        return describe_entry(traps, sim, move);
    return error ? describe_mistake(trap, error) : NULL;
}

static char *check_expression(Trap *trap, GpssSim *sim)
{
    bool was_true = trap->was_true;

    if (trap->mistake)
        return describe_mistake(trap, trap->mistake);
    trap->was_true = holds(trap, sim, 0, NULL);
    if (was_true || !trap->was_true)
        return NULL;
    return g_strdup_printf(_("Breakpoint: %s became true."), trap->breakpoint->condition);
}

static char *check(const GpssBreakpointChecker *traps, Trap *trap, GpssSim *sim,
                   const GpssMove *move)
{
    const GpssBreakpoint *breakpoint = trap->breakpoint;

    switch (breakpoint->kind) {
    case GPSS_BREAK_BLOCK:
        return move->to == breakpoint->block ? check_block(traps, trap, sim, move) : NULL;
    case GPSS_BREAK_XACT:
        return move->xact == breakpoint->xact ? describe_entry(traps, sim, move) : NULL;
    case GPSS_BREAK_TIME:
        if (traps->clock >= breakpoint->time || move->clock < breakpoint->time)
            return NULL;
        return g_strdup_printf(_("Breakpoint: the clock reached %s."),
                               gpss_number_brief(breakpoint->time, 6).text);
    default:
        return check_expression(trap, sim);
    }
}

char *gpss_breakpoint_checker_check(GpssBreakpointChecker *traps, GpssSim *sim,
                                    const GpssMove *move)
{
    char *first = NULL;

    if (!move->handed_over)
        traps->cause = *move;
    /* All of them, so that each expression sees every move. */
    for (guint i = 0; i < traps->breakpoints->len; i++) {
        char *reason = check(traps, &traps->traps[i], sim, move);

        if (!first)
            first = reason;
        else
            g_free(reason);
    }
    traps->clock = move->clock;
    return first;
}
