#include "study/trial.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "report/findings.h"
#include "study/allowance.h"
#include "study/expression.h"
#include "study/seeds.h"

#include <math.h>

static void clear_failure(gpointer failure)
{
    g_ref_string_release(((GpssStudyFailure *)failure)->message);
}

GArray *gpss_study_failures_new(void)
{
    return gpss_array_new(sizeof(GpssStudyFailure), clear_failure);
}

void gpss_study_failures_extend(GArray *failures, const GArray *more)
{
    for (guint i = 0; i < more->len; i++)
        g_ref_string_acquire(g_array_index(more, GpssStudyFailure, i).message);
    g_array_append_vals(failures, more->data, more->len);
}

GpssTrial *gpss_trial_new(void)
{
    GpssTrial *trial = g_new0(GpssTrial, 1);
    trial->failures = gpss_study_failures_new();
    return trial;
}

static void drop_watches(GpssTrial *trial)
{
    for (int i = 0; i < GPSS_STUDY_MAX_MEASURES; i++)
        g_clear_pointer(&trial->watches[i], gpss_watch_free);
    g_clear_pointer(&trial->spreads, gpss_spread_reader_free);
}

void gpss_trial_free(GpssTrial *trial)
{
    drop_watches(trial);
    g_clear_pointer(&trial->streams, g_array_unref);
    g_array_unref(trial->failures);
    g_free(trial);
}

static GpssRunOptions *dup_options(const GpssStudyPlan *plan, const double *inputs, int32_t run)
{
    GpssRunOptions *options = gpss_study_plan_dup_options(plan, inputs);
    for (guint i = 0; run != GPSS_STUDY_OWN_SEEDS && i < plan->streams->len; i++)
        gpss_seeds_pin(plan, run, g_array_index(plan->streams, int32_t, i), options);
    return options;
}

GpssRunOptions *gpss_trial_dup_options(const GpssStudyPlan *plan, guint point, int32_t run)
{
    return dup_options(plan, gpss_study_plan_get_values(plan, point), run);
}

static GpssStudyFailure *add_failure(GpssTrial *trial, int measure, const char *message)
{
    GpssStudyFailure failure = {trial->point, trial->run, measure,
                                .message = g_ref_string_new(message)};
    g_array_append_val(trial->failures, failure);
    trial->has_failed |= measure < 0;
    return &g_array_index(trial->failures, GpssStudyFailure, trial->failures->len - 1);
}

static void watch(GpssTrial *trial, const GpssStudyPlan *plan, GpssSim *sim,
                  GCancellable *cancellable)
{
    const GpssStudyModel *subject = gpss_study_plan_get_model(plan, trial->point);
    if (trial->watched != subject) {
        drop_watches(trial);
        trial->spreads =
            gpss_spread_reader_new(subject->model, subject->expressions, plan->n_measures);
    }
    trial->watched = subject;
    GpssSimHost host = {.cancellable = cancellable};
    if (trial->spreads)
        gpss_spread_reader_attach(trial->spreads, sim, &host);
    gpss_sim_set_host(sim, &host);
}

static void take_measures(GpssTrial *trial, const GpssStudyPlan *plan, GpssSim *sim)
{
    for (guint i = 0; i < plan->n_measures; i++) {
        g_autoptr(GError) error = NULL;
        const char *expression = trial->watched->expressions[i];
        trial->values[i] = gpss_spread_reader_serves(trial->spreads, i)
                               ? gpss_spread_reader_evaluate(trial->spreads, expression, &error)
                               : gpss_study_evaluate(sim, expression, &trial->watches[i], &error);
        if (error)
            add_failure(trial, (int)i, error->message);
    }
}

/* Gives seeds to the streams that the run drew from without one. Whether there were any. */
static bool pin_computed_streams(GpssTrial *trial, const GpssStudyPlan *plan,
                                 GpssRunOptions *options)
{
    guint before = options->seeds->len;
    guint most = plan->streams->len + GPSS_STUDY_MAX_COMPUTED_STREAMS;
    for (guint i = 0; i < trial->streams->len && options->seeds->len <= most; i++)
        gpss_seeds_pin(plan, trial->run, g_array_index(trial->streams, GpssStreamUse, i).stream,
                       options);
    if (options->seeds->len > most) {
        g_autofree char *message =
            g_strdup_printf(_("The run computes the numbers of more than %d random streams. Use "
                              "one stream for each source of chance."),
                            GPSS_STUDY_MAX_COMPUTED_STREAMS);
        add_failure(trial, -1, message);
        g_clear_pointer(&trial->streams, g_array_unref);
    }
    return options->seeds->len > before;
}

/* False if the run must be made again, with the seeds that it has added. */
static bool attempt(GpssTrial *trial, const GpssStudyPlan *plan, GpssRunOptions *options,
                    GCancellable *cancellable)
{
    g_clear_pointer(&trial->streams, g_array_unref);
    g_autoptr(GError) error = NULL;
    const GpssStudyModel *subject = gpss_study_plan_get_model(plan, trial->point);
    g_auto(GpssAllowance) allowance = {0};
    g_autoptr(GpssSim) sim = gpss_sim_new(subject->model, options, subject->files, &error);
    if (!sim) {
        add_failure(trial, -1, error->message);
        return true;
    }
    watch(trial, plan, sim, cancellable);
    GpssSimStatus status = gpss_allowance_finish(&allowance, sim, cancellable);
    trial->is_cancelled = status == GPSS_SIM_CANCELLED;
    if (trial->is_cancelled)
        return true;
    if (trial->run != GPSS_STUDY_OWN_SEEDS) {
        trial->streams = gpss_sim_list_stream_use(sim);
        if (pin_computed_streams(trial, plan, options))
            return trial->has_failed;
    }
    trial->world_faults = gpss_sim_get_world_faults(sim);
    const GpssStop *stop = gpss_sim_get_stop(sim);
    if (stop) {
        GpssStudyFailure *failure = add_failure(trial, -1, stop->diagnostic.message);
        failure->is_limit = status == GPSS_SIM_LIMIT;
        failure->span = stop->diagnostic.span;
        failure->code = g_intern_string(stop->diagnostic.code);
        failure->remedy = g_intern_string(stop->diagnostic.remedy);
    } else if (gpss_sim_get_clock(sim) < plan->options->warmup) {
        add_failure(
            trial, -1,
            _("The run ended before the warm-up did. Shorten the warm-up or lengthen the run."));
    } else {
        g_autoptr(GpssSnapshot) end = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
        trial->has_growing_queue = gpss_snapshot_has_growing_queue(end);
        take_measures(trial, plan, sim);
        /* A measure that was cut short says nothing about the run. */
        trial->is_cancelled = trial->failures->len && g_cancellable_is_cancelled(cancellable);
    }
    return true;
}

void gpss_trial_run(GpssTrial *trial, const GpssStudyPlan *plan, GCancellable *cancellable)
{
    trial->is_cancelled = trial->has_failed = trial->has_growing_queue = false;
    trial->world_faults = 0;
    g_array_set_size(trial->failures, 0);
    for (guint i = 0; i < plan->n_measures; i++)
        trial->values[i] = NAN;
    g_autoptr(GpssRunOptions) options = dup_options(
        plan, trial->inputs ? trial->inputs : gpss_study_plan_get_values(plan, trial->point),
        trial->run);
    while (!attempt(trial, plan, options, cancellable))
        continue;
}
