/* Mathematics, distributions, queries and data streams. */
#include "engine/plus/library.h"

#include "engine/arithmetic.h"
#include "engine/data-stream.h"
#include "engine/string-pool.h"
#include "engine/xact.h"
#include "lang/domains.h"

static double (*const mathematics[GPSS_N_BUILTINS])(double) = {
    [GPSS_BUILTIN_ABS] = fabs, [GPSS_BUILTIN_INT] = trunc, [GPSS_BUILTIN_SQR] = sqrt,
    [GPSS_BUILTIN_EXP] = exp,  [GPSS_BUILTIN_LOG] = log,   [GPSS_BUILTIN_SIN] = sin,
    [GPSS_BUILTIN_COS] = cos,  [GPSS_BUILTIN_TAN] = tan,   [GPSS_BUILTIN_ATN] = atan,
};

/* Release 0.1 had the extreme values the other way round, and InvWeibull's arguments too. */
static const Distribution *find_old_distribution(GpssBuiltin builtin, double *numbers)
{
    if (builtin == GPSS_BUILTIN_INVWEIBULL) {
        double scale = numbers[1];
        numbers[1] = numbers[2];
        numbers[2] = 1 / scale;
    }
    return distribution_find(builtin == GPSS_BUILTIN_EXTVALA   ? GPSS_BUILTIN_EXTVALB
                             : builtin == GPSS_BUILTIN_EXTVALB ? GPSS_BUILTIN_EXTVALA
                                                               : builtin);
}

static Cell draw(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count)
{
    const Distribution *distribution = distribution_find(builtin);
    const GpssDomain *domain = gpss_domain_find(builtin);
    double numbers[GPSS_DOMAIN_MAX_ARGUMENTS] = {0};
    for (int32_t i = 1; i < count; i++)
        numbers[i - 1] = cell_number(sim, arguments[i]);
    if (!domain->accepts(numbers))
        sim_fail(sim, FAULT_BAD_DISTRIBUTION, gpss_builtin_name(builtin), domain->formula);
    const Entity *stream = entity_get(sim, GPSS_ENTITY_RANDOM, cell_number(sim, arguments[0]));
    if (!stream)
        return cell_whole(0);
    SpareNormal *held = &sim->spare_normal;
    if (RARELY(sim->options->old_rules)) {
        distribution = find_old_distribution(builtin, numbers);
        held = &stream->random->old_spare_normal;
    }
    SpareNormal spare = *held;
    Cell value =
        arithmetic_real(sim, distribution_draw(distribution, stream->random, &spare, numbers));
    if (!sim->watching)
        *held = spare;
    if (!distribution->is_whole)
        return value;
    /* Counts are drawn trial by trial. */
    sim_spend(sim, 100);
    return cell_whole(value.number);
}

static Cell query(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments)
{
    note_reader(sim, &sim->subject_readers);
    double number = cell_number(sim, arguments[0]);
    const Xact *xact = number >= 1 && number < 0x1p62 ? xact_find(sim, (int64_t)number) : NULL;
    if (builtin == GPSS_BUILTIN_QUERYXNEXIST)
        return cell_truth(xact);
    if (!xact) {
        sim_fail(sim, FAULT_NO_SUCH_XACT, AS_TEXT(number));
        return cell_whole(0);
    }
    if (builtin == GPSS_BUILTIN_QUERYXNPARAMETER)
        return xact_get_parameter(sim, xact, number_to_index(sim, cell_number(sim, arguments[1])));
    if (builtin == GPSS_BUILTIN_QUERYXNM1)
        return cell_real(xact->mark_time);
    return cell_whole(builtin == GPSS_BUILTIN_QUERYXNPRIORITY ? xact->priority
                                                              : (double)xact->assembly_set);
}

static inline Entity *find_stream(GpssSim *sim, double number)
{
    Entity **last = &sim->opened.last_stream;
    if (!*last || (*last)->number != number || sim_failed(sim))
        *last = entity_get(sim, GPSS_ENTITY_DATA_STREAM, number);
    return *last;
}

static Cell use_stream(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count)
{
    TextBuffer buffer;
    bool takes_text = count > 1 && builtin != GPSS_BUILTIN_SEEK;
    const char *text = takes_text ? cell_text(sim, arguments[1], &buffer) : NULL;
    double position = builtin == GPSS_BUILTIN_SEEK ? cell_number(sim, arguments[1]) : 0;
    Entity *stream = find_stream(sim, cell_number(sim, arguments[0]));
    if (!stream)
        return cell_whole(0);
    switch (builtin) {
    case GPSS_BUILTIN_OPEN:
        return cell_whole(data_stream_open(sim, stream, text));
    case GPSS_BUILTIN_WRITE:
        return cell_whole(data_stream_write(sim, stream, text, false));
    case GPSS_BUILTIN_SEEK:
        return cell_whole(data_stream_seek(sim, stream, position));
    case GPSS_BUILTIN_CLOSE:
        return cell_whole(data_stream_close(sim, stream));
    default: {
        Cell line = data_stream_read(sim, stream);
        return line.kind == GPSS_VALUE_STRING ? line : cell_string(sim, "");
    }
    }
}

static bool may_change_the_run(GpssSim *sim)
{
    if (sim->watching)
        sim_fail(sim, FAULT_WATCH_CHANGES);
    return !sim->watching;
}

bool library_is_numeric(GpssBuiltin builtin)
{
    return mathematics[builtin] || distribution_find(builtin);
}

Cell library_call_numeric(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count)
{
    if (mathematics[builtin])
        return arithmetic_real(sim, mathematics[builtin](cell_number(sim, arguments[0])) + 0.0);
    return draw(sim, builtin, arguments, count);
}

Cell library_call(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count)
{
    switch (builtin) {
    case GPSS_BUILTIN_QUERYXNEXIST:
    case GPSS_BUILTIN_QUERYXNPARAMETER:
    case GPSS_BUILTIN_QUERYXNASSEMBLYSET:
    case GPSS_BUILTIN_QUERYXNPRIORITY:
    case GPSS_BUILTIN_QUERYXNM1:
        return query(sim, builtin, arguments);
    case GPSS_BUILTIN_OPEN:
    case GPSS_BUILTIN_CLOSE:
    case GPSS_BUILTIN_READ:
    case GPSS_BUILTIN_WRITE:
    case GPSS_BUILTIN_SEEK:
        return may_change_the_run(sim) ? use_stream(sim, builtin, arguments, count) : cell_whole(0);
    case GPSS_BUILTIN_ANOVA:
    case GPSS_BUILTIN_EFFECTS:
    case GPSS_BUILTIN_RSM_FITSURFACETODATA:
        return may_change_the_run(sim) ? library_call_analysis(sim, builtin, arguments)
                                       : cell_whole(0);
    case GPSS_BUILTIN_VALUE:
        return cell_real(cell_number(sim, arguments[0]));
    case GPSS_BUILTIN_EXIT:
        if (may_change_the_run(sim)) {
            sim->exit_wanted = true;
            sim_want_pause(sim);
        }
        return cell_whole(0);
    case GPSS_BUILTIN_CALL:
    case GPSS_BUILTIN_CALL_INTEGER:
    case GPSS_BUILTIN_CALL_REAL:
    case GPSS_BUILTIN_CALL_STRING:
        sim_fail(sim, FAULT_EXTERNAL_CALL, gpss_builtin_name(builtin));
        return cell_whole(0);
    default:
        return library_call_text(sim, builtin, arguments, count);
    }
}
