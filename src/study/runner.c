#include "study/runner.h"

#include "base/i18n.h"
#include "base/number.h"
#include "study/searcher.h"
#include "study/tally.h"

#include <math.h>

enum {
    MOST_THREADS = 256
};

struct GpssStudyRunner {
    GCancellable *cancellable;
    GPtrArray *threads;
    gint64 began_at;
    guint n_jobs;
    GpssSearcher *searcher; /* or NULL */

    GMutex lock; /* over all below */
    GCond work_changed, thread_ended;
    GpssTally *tally;
    guint n_running, n_threads;
};

/* With the lock held. A run under way may end a batch and so bring more. */
static bool wait_for_run(GpssStudyRunner *runner, GpssTrial *trial)
{
    while (!g_cancellable_is_cancelled(runner->cancellable)) {
        if (gpss_tally_take(runner->tally, trial))
            return true;
        if (!runner->n_running)
            break;
        g_cond_wait(&runner->work_changed, &runner->lock);
    }
    return false;
}

static void find_theory(GpssStudyRunner *runner, const GpssStudyPlan *plan, guint point)
{
    g_autoptr(GError) error = NULL;
    GpssStudyTheory theory = gpss_study_theory_at(plan, gpss_study_plan_get_model(plan, point),
                                                  gpss_study_plan_get_values(plan, point), &error);
    g_mutex_lock(&runner->lock);
    gpss_tally_record_theory(runner->tally, point, &theory, error);
    g_mutex_unlock(&runner->lock);
}

static gpointer work(gpointer data)
{
    GpssStudyRunner *runner = data;
    g_autoptr(GpssTrial) trial = gpss_trial_new();
    g_mutex_lock(&runner->lock);
    const GpssStudyPlan *plan = runner->tally->plan;
    while (wait_for_run(runner, trial)) {
        runner->n_running++;
        g_mutex_unlock(&runner->lock);
        if (trial->run == 0)
            find_theory(runner, plan, trial->point);
        gpss_trial_run(trial, plan, runner->cancellable);
        g_mutex_lock(&runner->lock);
        runner->n_running--;
        if (!trial->is_cancelled)
            gpss_tally_record(runner->tally, trial);
        if (runner->n_running + 1 < runner->n_threads)
            g_cond_broadcast(&runner->work_changed);
    }
    runner->n_threads--;
    g_cond_broadcast(&runner->thread_ended);
    g_mutex_unlock(&runner->lock);
    return NULL;
}

static gpointer search(gpointer data)
{
    GpssStudyRunner *runner = data;
    gpss_searcher_run(runner->searcher, runner->n_jobs, runner->cancellable);
    g_mutex_lock(&runner->lock);
    runner->n_threads--;
    g_cond_broadcast(&runner->thread_ended);
    g_mutex_unlock(&runner->lock);
    return NULL;
}

GpssStudyRunner *gpss_study_runner_new(GpssStudyPlan *plan, guint jobs)
{
    GpssStudyRunner *runner = g_atomic_rc_box_new0(GpssStudyRunner);
    runner->cancellable = g_cancellable_new();
    runner->threads = g_ptr_array_new();
    runner->began_at = g_get_monotonic_time();
    g_mutex_init(&runner->lock);
    g_cond_init(&runner->work_changed);
    g_cond_init(&runner->thread_ended);
    runner->tally = gpss_tally_new(plan);
    runner->n_jobs = jobs ? MIN(jobs, MOST_THREADS) : g_get_num_processors();
    runner->searcher = plan->levels ? gpss_searcher_new(plan) : NULL;
    guint count = runner->searcher ? 1 : runner->n_jobs;
    runner->n_threads = count;
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(runner->threads,
                        g_thread_new("study", runner->searcher ? search : work, runner));
    return runner;
}

GpssStudyRunner *gpss_study_runner_ref(GpssStudyRunner *runner)
{
    return g_atomic_rc_box_acquire(runner);
}

static void clear_runner(gpointer data)
{
    GpssStudyRunner *runner = data;
    gpss_study_runner_cancel(runner);
    for (guint i = 0; i < runner->threads->len; i++)
        g_thread_join(runner->threads->pdata[i]);
    g_ptr_array_unref(runner->threads);
    gpss_tally_free(runner->tally);
    g_clear_pointer(&runner->searcher, gpss_searcher_free);
    g_cond_clear(&runner->thread_ended);
    g_cond_clear(&runner->work_changed);
    g_mutex_clear(&runner->lock);
    g_object_unref(runner->cancellable);
}

void gpss_study_runner_unref(GpssStudyRunner *runner)
{
    g_atomic_rc_box_release_full(runner, clear_runner);
}

const GpssStudyPlan *gpss_study_runner_get_plan(const GpssStudyRunner *runner)
{
    return runner->tally->plan;
}

void gpss_study_runner_cancel(GpssStudyRunner *runner)
{
    g_cancellable_cancel(runner->cancellable);
}

GpssStudyProgress gpss_study_runner_get_progress(GpssStudyRunner *runner)
{
    g_mutex_lock(&runner->lock);
    GpssStudyProgress progress = {runner->tally->done, runner->tally->total, NAN,
                                  !runner->n_threads};
    g_mutex_unlock(&runner->lock);
    if (runner->searcher) {
        progress.is_search = true;
        progress.done = gpss_searcher_count_runs(runner->searcher);
        progress.total = runner->tally->plan->study->budget;
    }
    double seconds = (double)(g_get_monotonic_time() - runner->began_at) / G_USEC_PER_SEC;
    if (progress.is_over)
        progress.seconds_left = 0;
    else if (progress.done)
        progress.seconds_left =
            seconds * (double)(progress.total - progress.done) / (double)progress.done;
    return progress;
}

bool gpss_study_runner_wait(GpssStudyRunner *runner, double seconds)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)(fmin(seconds, 1e9) * G_USEC_PER_SEC);
    g_mutex_lock(&runner->lock);
    while (runner->n_threads && g_cond_wait_until(&runner->thread_ended, &runner->lock, deadline))
        continue;
    bool is_over = !runner->n_threads;
    g_mutex_unlock(&runner->lock);
    return is_over;
}

GpssStudyResults *gpss_study_runner_dup_results(GpssStudyRunner *runner)
{
    if (runner->searcher)
        return gpss_searcher_dup_results(runner->searcher);
    g_mutex_lock(&runner->lock);
    GpssStudyResults *results = gpss_study_results_new(runner->tally);
    g_mutex_unlock(&runner->lock);
    gpss_study_results_judge(results);
    return results;
}

GpssStudyResults *gpss_study_run(GpssStudyPlan *plan, guint jobs)
{
    g_autoptr(GpssStudyRunner) runner = gpss_study_runner_new(plan, jobs);
    gpss_study_runner_wait(runner, INFINITY);
    return gpss_study_runner_dup_results(runner);
}

char *gpss_study_progress_to_prose(const GpssStudyProgress *progress)
{
    GpssNumberText done = gpss_number_count(progress->done);
    GpssNumberText total = gpss_number_count(progress->total);
    if (progress->is_search)
        return g_strdup_printf(_("Runs: %s of at most %s"), done.text, total.text);
    double left = ceil(progress->seconds_left);
    if (!(left > 0))
        return g_strdup_printf(P_("%s of %s run", "%s of %s runs", progress->total), done.text,
                               total.text);
    g_autofree char *time =
        left < 100 ? g_strdup_printf(_("%.0f s"), left) : g_strdup_printf(_("%.0f min"), left / 60);
    return g_strdup_printf(
        P_("%s of %s run, about %s left", "%s of %s runs, about %s left", progress->total),
        done.text, total.text, time);
}
