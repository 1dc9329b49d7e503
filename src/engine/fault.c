#include "engine/fault.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/progress.h"

/* About a millisecond of work. */
enum {
    FULL_FUEL = 100000
};

static const struct {
    const char *code, *cause, *remedy;
} faults[] = {
#define FAULT(id, ...) {__VA_ARGS__},
#include "engine/faults.def"
#undef FAULT
};

static char *format_cause(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);
static char *format_cause(const char *format, va_list arguments)
{
    return g_strdup_vprintf(format, arguments);
}

void sim_fail(GpssSim *sim, Fault fault, ...)
{
    if (sim_failed(sim))
        return;
    bool is_limit = fault == FAULT_BLOCK_LIMIT || fault == FAULT_TIME_LIMIT;
    va_list arguments;
    va_start(arguments, fault);
    sim->failure = (Failure){
        .status = is_limit ? GPSS_SIM_LIMIT : GPSS_SIM_ERROR_STOP,
        .code = faults[fault].code,
        .remedy = _(faults[fault].remedy),
        .cause = format_cause(_(faults[fault].cause), arguments),
    };
    va_end(arguments);
    sim->pause_at = 0;
}

static char *describe_moment(const GpssSim *sim, const Xact *xact, int32_t block)
{
    GpssNumberText clock = gpss_number_brief(sim->clock, 6);
    if (!xact || !block)
        return g_strdup_printf(_("Clock %s."), clock.text);
    return g_strdup_printf(_("Clock %s, transaction %s, block %d (%s)."), clock.text,
                           AS_TEXT(xact->number), block,
                           gpss_verb_name(sim->blocks[block].code->source->verb));
}

void sim_tell_failure(GpssSim *sim, const Xact *xact, int32_t block)
{
    Failure *failure = &sim->failure;
    if (!failure->cause || failure->message)
        return;
    g_autofree char *moment = describe_moment(sim, xact, block);
    g_autofree char *procedure =
        failure->procedure ? g_strdup_printf(_("In procedure %s."), failure->procedure) : NULL;
    failure->message = g_strjoin(" ", failure->cause, moment, procedure, NULL);

    const GpssSpan *span = failure->span ? failure->span
                           : block       ? sim->blocks[block].code->span
                                         : sim->site;
    /* A typed command has no place in the text; its failure belongs to the model as a whole. */
    GpssSpan top = {.line = 1, .column = 1};
    failure->told = (GpssStop){
        .diagnostic = {GPSS_SEVERITY_ERROR, failure->code, span ? *span : top, failure->message,
                       failure->remedy},
        .clock = sim->clock,
        .xact = xact ? xact->number : 0,
        .block = block,
    };
}

void sim_forget_failure(GpssSim *sim)
{
    g_free(sim->failure.cause);
    g_free(sim->failure.message);
    sim->failure = (Failure){.status = GPSS_SIM_PAUSED};
}

void sim_failure_to_error(const GpssSim *sim, GError **error)
{
    const Failure *failure = &sim->failure;
    if (failure->status == GPSS_SIM_CANCELLED)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The run was stopped."));
    else
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_STOP, "%s %s", failure->cause, failure->remedy);
}

bool sim_afford(GpssSim *sim, size_t n_bytes)
{
    if (gpss_sim_get_size(sim) + n_bytes > (size_t)LIMIT_MEBIBYTES << 20)
        sim_fail(sim, FAULT_MEMORY, AS_TEXT(LIMIT_MEBIBYTES));
    return !sim_failed(sim);
}

void sim_fill_fuel(GpssSim *sim)
{
    sim->fuel = FULL_FUEL;
}

bool sim_look_outside(GpssSim *sim)
{
    sim_fill_fuel(sim);
    if (sim_failed(sim))
        return false;
    double timeout = sim->options->timeout;
    if (g_cancellable_is_cancelled(sim->host.cancellable) || !gpss_progress_check(NULL))
        sim->failure.status = GPSS_SIM_CANCELLED;
    else if (timeout > 0 && !sim->watching &&
             sim->elapsed + g_get_monotonic_time() - sim->began_at > timeout * 1e6)
        sim_fail(sim, FAULT_TIME_LIMIT, gpss_number_brief(timeout, 3).text);
    return sim_afford(sim, 0);
}

bool sim_refuel(GpssSim *sim)
{
    if (!sim->watching)
        sim_want_pause(sim);
    return sim_look_outside(sim);
}

void sim_journal(GpssSim *sim, const char *format, ...)
{
    /* Spent with or without a listener, who may be slow. */
    sim_spend(sim, 200);
    if (!sim->host.journal || sim->watching)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sim->host.journal(line, sim->host.data);
}

bool sim_meet_world_fault(GpssSim *sim, GpssWorldFault fault)
{
    bool reproduced = sim->settings.gpss_world_faults;
    if (!sim->watching && !gpss_world_faults_has(sim->world_faults, fault)) {
        sim->world_faults |= 1U << fault;
        sim_journal(sim, "%s", gpss_world_fault_describe(fault, reproduced));
    }
    return reproduced;
}
