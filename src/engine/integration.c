#include "engine/integration.h"

#include "engine/operand.h"
#include "engine/scheduler.h"
#include "engine/xact.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <string.h>

#define FIRST_STEP 1e-3
#define LONGEST_STEP 1e12

enum {
    N_THRESHOLDS = 2,
    MOST_NARROWINGS = 60
};

static Integral *find_integral(const GpssSim *sim, Slot variable)
{
    for (guint i = 0; i < sim->integrals->len; i++) {
        if (g_array_index(sim->integrals, Integral, i).variable == variable)
            return &g_array_index(sim->integrals, Integral, i);
    }
    return NULL;
}

void integration_define(GpssSim *sim, const Statement *command)
{
    Integral integral = {command->label, command, true}, *old = find_integral(sim, command->label);
    if (old)
        *old = integral;
    else
        g_array_append_val(sim->integrals, integral);
}

void integration_switch(GpssSim *sim, Slot variable, bool on)
{
    Integral *integral = find_integral(sim, variable);
    if (integral)
        integral->is_on = on;
    else
        sim_fail(sim, FAULT_NOT_INTEGRATED, name_title(sim, variable));
}

static const Operand *threshold_of(const Integral *integral, int32_t which)
{
    return which ? &integral->definition->d : &integral->definition->b;
}

bool integration_awaits_threshold(const GpssSim *sim)
{
    for (guint i = 0; i < sim->integrals->len; i++) {
        const Integral *integral = &g_array_index(sim->integrals, Integral, i);
        if (integral->is_on &&
            (operand_given(threshold_of(integral, 0)) || operand_given(threshold_of(integral, 1))))
            return true;
    }
    return false;
}

/* The variables that are on, at the start of a step and at its end. A gap is a variable less one
 * of its thresholds. */
typedef struct {
    GpssSim *sim;
    size_t count;
    const Integral **integrals;
    double time, *start, *end, *errors, *start_gaps, *end_gaps;
    gsl_odeiv2_step *stepper;
} Step;

static void set_state(const Step *step, double time, const double *values)
{
    step->sim->clock = time;
    for (size_t i = 0; i < step->count; i++)
        name_assign(step->sim, step->integrals[i]->variable, cell_real(values[i]));
}

static double evaluate(const Step *step, size_t i, const Operand *operand)
{
    GpssSim *sim = step->sim;
    double value = operand_number(sim, operand);
    if (sim_failed(sim) && !sim->failure.span)
        sim->failure.span = step->integrals[i]->definition->span;
    return value;
}

static int compute_derivatives(double time, const double *values, double *derivatives, void *data)
{
    const Step *step = data;
    set_state(step, time, values);
    for (size_t i = 0; i < step->count; i++)
        derivatives[i] = evaluate(step, i, &step->integrals[i]->definition->a);
    return sim_failed(step->sim) ? GSL_EBADFUNC : GSL_SUCCESS;
}

static void measure_gaps(const Step *step, double time, const double *values, double *gaps)
{
    set_state(step, time, values);
    for (size_t i = 0; i < N_THRESHOLDS * step->count; i++) {
        const Operand *threshold =
            threshold_of(step->integrals[i / N_THRESHOLDS], i % N_THRESHOLDS);
        gaps[i] = operand_given(threshold)
                      ? values[i / N_THRESHOLDS] - evaluate(step, i / N_THRESHOLDS, threshold)
                      : 0;
    }
}

/* Returns the largest error, as a share of what the tolerance allows. */
static double try_step(Step *step, double length)
{
    gsl_odeiv2_system system = {compute_derivatives, NULL, step->count, step};
    memcpy(step->end, step->start, step->count * sizeof(double));
    if (gsl_odeiv2_step_apply(step->stepper, step->time, length, step->end, step->errors, NULL,
                              NULL, &system) != GSL_SUCCESS)
        return INFINITY;
    double worst = 0;
    for (size_t i = 0; i < step->count; i++) {
        double allowed = step->sim->settings.integration_tolerance * MAX(1, fabs(step->end[i]));
        double share = fabs(step->errors[i]) / allowed;
        worst = isfinite(share) && isfinite(step->end[i]) ? MAX(worst, share) : INFINITY;
    }
    return worst;
}

/* Takes the longest step within the tolerance, and plans the next. Returns its length. */
static double take_step(Step *step, double most)
{
    GpssSim *sim = step->sim;
    double planned = sim->integration_step > 0 ? sim->integration_step : FIRST_STEP;
    while (!sim_failed(sim)) {
        double length = MIN(planned, most), error = try_step(step, length);
        double factor = CLAMP(0.9 * pow(error, -0.2), 0.2, 2);
        if (error <= 1) {
            sim->integration_step = length < planned ? planned : MIN(length * factor, LONGEST_STEP);
            return length;
        }
        planned = length * factor;
        if (step->time + planned == step->time)
            sim_fail(sim, FAULT_TOLERANCE);
    }
    return 0;
}

/* Starting exactly on a threshold is no crossing; ending on it is. */
static bool is_crossed(const Step *step, size_t gap)
{
    double before = step->start_gaps[gap], after = step->end_gaps[gap];
    return before > 0 ? after <= 0 : before < 0 && after >= 0;
}

static bool any_crossed(Step *step, double length)
{
    measure_gaps(step, step->time + length, step->end, step->end_gaps);
    for (size_t gap = 0; gap < N_THRESHOLDS * step->count; gap++) {
        if (is_crossed(step, gap))
            return true;
    }
    return false;
}

/* Shortens the step until it ends just past the first crossing. */
static double narrow_to_crossing(Step *step, double past)
{
    double short_of = 0;
    for (int i = 0;
         i < MOST_NARROWINGS && step->time + past > nextafter(step->time + short_of, INFINITY);
         i++) {
        double middle = (short_of + past) / 2;
        try_step(step, middle);
        *(any_crossed(step, middle) ? &past : &short_of) = middle;
    }
    try_step(step, past);
    any_crossed(step, past);
    return past;
}

static void send_xacts(const Step *step)
{
    GpssSim *sim = step->sim;
    for (size_t gap = 0; gap < N_THRESHOLDS * step->count; gap++) {
        if (!is_crossed(step, gap))
            continue;
        const Statement *definition = step->integrals[gap / N_THRESHOLDS]->definition;
        int32_t block = operand_block(sim, gap % N_THRESHOLDS ? &definition->e : &definition->c, 0);
        Xact *xact = sim_failed(sim) ? NULL : xact_new(sim, block, 0);
        if (!xact)
            return;
        count_flow(sim, 0, block);
        schedule_now(sim, xact);
    }
}

static void integrate(Step *step, double goal)
{
    GpssSim *sim = step->sim;
    for (size_t i = 0; i < step->count; i++) {
        step->start[i] = cell_number(sim, name_value(sim, step->integrals[i]->variable));
        if (sim_failed(sim)) {
            sim->failure.span = step->integrals[i]->definition->span;
            return;
        }
    }
    measure_gaps(step, step->time, step->start, step->start_gaps);
    double length = take_step(step, goal - step->time);
    if (any_crossed(step, length))
        length = narrow_to_crossing(step, length);
    if (sim_failed(sim)) {
        set_state(step, step->time, step->start);
        return;
    }
    set_state(step, length == goal - step->time ? goal : MIN(goal, step->time + length), step->end);
    send_xacts(step);
}

void integration_advance(GpssSim *sim, double goal)
{
    g_autofree const Integral **integrals = g_new(const Integral *, sim->integrals->len);
    size_t count = 0;
    for (guint i = 0; i < sim->integrals->len; i++) {
        if (g_array_index(sim->integrals, Integral, i).is_on)
            integrals[count++] = &g_array_index(sim->integrals, Integral, i);
    }
    if (!count || goal == sim->clock) {
        sim->clock = goal;
        return;
    }
    if (!sim_turn(sim) || !sim_spend(sim, 50 * (int32_t)count))
        return;

    g_autofree double *numbers = g_new0(double, (3 + 2 * N_THRESHOLDS) * count);
    Step step = {sim,
                 count,
                 integrals,
                 sim->clock,
                 numbers,
                 numbers + count,
                 numbers + 2 * count,
                 numbers + 3 * count,
                 numbers + (3 + N_THRESHOLDS) * count,
                 gsl_odeiv2_step_alloc(gsl_odeiv2_step_rkf45, count)};
    sim->subject = 0;
    integrate(&step, goal);
    sim->subject = sim->active;
    gsl_odeiv2_step_free(step.stepper);
}
