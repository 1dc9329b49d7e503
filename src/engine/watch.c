#include "engine/watch.h"

#include "base/error.h"
#include "base/i18n.h"
#include "engine/operand.h"
#include "engine/plain-operand.h"
#include "engine/string-pool.h"
#include "engine/xact.h"

struct GpssWatch {
    GpssModel *expression;
    Unit *unit;
    Symbols *symbols; /* whose slots the unit uses */
    bool is_operand;
    GpssChanges bit;
    /* Short ways to read a lone SNA that it follows. They hold as long as the fast path's plans. */
    bool may_be_plain, is_plain;
    PlainOperand plain;
    bool is_average;
    const Entity *averaged;
    uint64_t n_unbindings;
};

static bool compile_for(GpssWatch *watch, const GpssSim *sim, GError **error)
{
    const char *unknown = NULL;
    Unit *unit = unit_compile_watch(sim, watch->expression, &unknown);
    if (!unit) {
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_TRANSLATION,
                    _("The model has no name %s. Check the spelling."),
                    gpss_model_spell(watch->expression, unknown));
        return false;
    }
    g_clear_pointer(&watch->unit, unit_unref);
    g_clear_pointer(&watch->symbols, symbols_unref);
    watch->unit = unit;
    watch->symbols = symbols_ref(sim->symbols);
    return true;
}

GpssWatch *gpss_watch_new(const GpssSim *sim, const char *expression, GError **error)
{
    g_autoptr(GpssWatch) watch = g_new0(GpssWatch, 1);
    watch->expression = gpss_model_new_expression(expression, &sim->settings);
    bool valid = gpss_model_check(watch->expression, error) && compile_for(watch, sim, error);
    return valid ? g_steal_pointer(&watch) : NULL;
}

GpssWatch *gpss_watch_new_operand(const GpssSim *sim, const char *operand, GError **error)
{
    GpssWatch *watch = gpss_watch_new(sim, operand, error);
    if (watch)
        watch->is_operand = true;
    return watch;
}

void gpss_watch_free(GpssWatch *watch)
{
    g_clear_pointer(&watch->unit, unit_unref);
    g_clear_pointer(&watch->symbols, symbols_unref);
    gpss_model_unref(watch->expression);
    g_free(watch);
}

static const Operand *get_operand(const GpssWatch *watch)
{
    return &watch->unit->commands[0].a;
}

void gpss_watch_follow(GpssWatch *watch, GpssChanges bit)
{
    watch->bit = bit;
    const Operand *operand = get_operand(watch);
    if (operand->form != OPERAND_SNA)
        return;
    GpssSna sna = operand->expr->sna;
    watch->is_average = sna_is_time_average(sna);
    watch->may_be_plain =
        sna_is_content(sna) || sna_is_stored_value(sna) || sna == GPSS_SNA_M1 || sna == GPSS_SNA_P;
}

static ALWAYS_INLINE Cell evaluate(GpssSim *sim, const GpssWatch *watch, int64_t number)
{
    sim->subject = sim->active;
    if (number && number != xact_at(sim, sim->active)->number) {
        const Xact *xact = xact_find(sim, number);
        if (!xact) {
            sim_fail(sim, FAULT_NO_SUCH_XACT, AS_TEXT(number));
            return CELL_UNSPECIFIED;
        }
        sim->subject = xact_id(sim, xact);
    }
    const Operand *operand = get_operand(watch);
    return watch->is_operand ? operand_stored(sim, operand) : operand_value(sim, operand);
}

/* A watch may be evaluated in mid-block, and must leave no trace. */
static ALWAYS_INLINE bool evaluate_unseen(GpssSim *sim, const GpssWatch *watch, int64_t xact,
                                          GpssValue *value, GError **error)
{
    int64_t pause_at = sim->pause_at, turns = sim->turns;
    int32_t fuel = sim->fuel;
    Id subject = sim->subject;
    sim->turns = 0;
    sim->watching = true;
    sim->reader = watch->bit;

    *value = cell_to_value(sim, evaluate(sim, watch, xact));
    bool succeeded = !sim_failed(sim);
    if (!succeeded) {
        sim_failure_to_error(sim, error);
        sim_forget_failure(sim);
    }

    sim->watching = false;
    sim->reader = 0;
    sim->pause_at = pause_at;
    sim->turns = turns;
    sim->fuel = fuel;
    sim->subject = subject;
    return succeeded;
}

static G_GNUC_NO_INLINE bool evaluate_after_stop(GpssSim *sim, const GpssWatch *watch, int64_t xact,
                                                 GpssValue *value, GError **error)
{
    Failure error_stop = sim->failure;
    sim->failure = (Failure){.status = GPSS_SIM_PAUSED};
    bool succeeded = evaluate_unseen(sim, watch, xact, value, error);
    sim->failure = error_stop;
    return succeeded;
}

static ALWAYS_INLINE bool evaluate_in_any_state(GpssWatch *watch, GpssSim *sim, int64_t xact,
                                                GpssValue *value, GError **error)
{
    if (watch->symbols != sim->symbols && !compile_for(watch, sim, error))
        return false;
    return sim_failed(sim) ? evaluate_after_stop(sim, watch, xact, value, error)
                           : evaluate_unseen(sim, watch, xact, value, error);
}

bool gpss_watch_evaluate(GpssWatch *watch, GpssSim *sim, int64_t xact, GpssValue *value,
                         GError **error)
{
    return evaluate_in_any_state(watch, sim, xact, value, error);
}

static double read_average(const GpssWatch *watch, const GpssSim *sim)
{
    return sna_read_time_average(sim, get_operand(watch)->expr->sna, watch->averaged);
}

static G_GNUC_NO_INLINE double read_afresh(GpssWatch *watch, GpssSim *sim, GError **error)
{
    watch->n_unbindings = sim->n_unbindings;
    watch->is_plain = false;
    watch->averaged = watch->is_average && watch->symbols == sim->symbols
                          ? sna_operand_find_entity(sim, get_operand(watch))
                          : NULL;
    if (watch->averaged) {
        sim->clock_readers |= watch->bit;
        return read_average(watch, sim);
    }
    GpssValue value;
    if (!evaluate_in_any_state(watch, sim, 0, &value, error))
        return NAN;
    watch->is_plain = watch->may_be_plain && sim->active &&
                      operand_make_plain(sim, get_operand(watch), &watch->plain);
    return value.kind == GPSS_VALUE_UNSPECIFIED ? NAN : value.number;
}

double gpss_watch_read(GpssWatch *watch, GpssSim *sim, GError **error)
{
    if (RARELY(watch->n_unbindings != sim->n_unbindings || !sim->active))
        return read_afresh(watch, sim, error);
    if (watch->is_plain) {
        Cell value = plain_operand_read(sim, xact_at(sim, sim->active), &watch->plain);
        if (cell_is_given(value))
            return value.number;
    }
    return watch->averaged ? read_average(watch, sim) : read_afresh(watch, sim, error);
}
