#include "study/searcher.h"

#include "study/tally.h"
#include "study/theory.h"

#include <math.h>

/* (figure - origin) * factor, where the figure is a measure or else an input. */
typedef struct {
    int measure, column;
    double origin, factor;
} Response;

typedef struct {
    double inputs[GPSS_STUDY_MAX_INPUTS];
    GpssTrial *trial;
} Job;

struct GpssSearcher {
    GpssStudyPlan *plan;
    GpssSearchProblem problem;
    Response responses[GPSS_SEARCH_MAX_RESPONSES];

    GThreadPool *pool;
    GAsyncQueue *finished;
    GCancellable *cancellable;
    gint n_done; /* atomic */

    GMutex lock;         /* over all below */
    GHashTable *numbers; /* of the points tried, from 1, by the GBytes of their levels */
    GArray *values;      /* of their inputs */
    GPtrArray *jobs;     /* finished, in the order in which the search asked for them */
    GpssStudySearch search;
};

static void free_job(gpointer job)
{
    gpss_trial_free(((Job *)job)->trial);
    g_free(job);
}

static void get_inputs(const GpssSearcher *self, const GpssLevels *levels, double *inputs)
{
    for (guint i = 0; i < self->plan->levels->len; i++)
        inputs[i] = g_array_index((GArray *)self->plan->levels->pdata[i], double, levels->of[i]);
}

/* With the lock held. */
static guint number_point(GpssSearcher *self, const GpssLevels *levels)
{
    g_autoptr(GBytes) key = g_bytes_new(levels, sizeof *levels);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, key));
    if (!number) {
        double inputs[GPSS_STUDY_MAX_INPUTS] = {0};
        get_inputs(self, levels, inputs);
        g_array_append_vals(self->values, inputs, self->plan->levels->len);
        number = g_hash_table_size(self->numbers) + 1;
        g_hash_table_insert(self->numbers, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static void add_response(GpssSearcher *self, Response response)
{
    self->problem.is_known[self->problem.n_responses] =
        response.measure < 0 || self->plan->models[0].kinds[response.measure] == GPSS_MEASURE_FIXED;
    self->responses[self->problem.n_responses++] = response;
}

static void list_responses(GpssSearcher *self)
{
    const GpssStudyPlan *plan = self->plan;
    add_response(self, (Response){plan->objective_measure, plan->objective_column, 0,
                                  plan->study->goal == GPSS_GOAL_MAXIMISE ? -1 : 1});
    for (guint i = 0; i < 2 * plan->n_measures; i++) {
        const GpssStudyMeasure *measure = gpss_study_plan_get_measure(plan, i / 2);
        double limit = i % 2 ? measure->at_most : measure->at_least;
        if (!isnan(limit))
            add_response(self, (Response){(int)i / 2, -1, limit,
                                          (i % 2 ? 1 : -1) / (limit == 0 ? 1 : fabs(limit))});
    }
}

static void respond(const GpssSearcher *self, const double *inputs, const double *measures,
                    double *responses)
{
    for (guint i = 0; i < self->problem.n_responses; i++) {
        const Response *response = &self->responses[i];
        double figure =
            response->measure < 0 ? inputs[response->column] : measures[response->measure];
        responses[i] = (figure - response->origin) * response->factor;
    }
}

static void work_out(gpointer data, const GpssLevels *levels, double *responses)
{
    const GpssSearcher *self = data;
    double inputs[GPSS_STUDY_MAX_INPUTS] = {0}, measures[GPSS_STUDY_MAX_MEASURES] = {0};
    get_inputs(self, levels, inputs);
    gpss_study_work_out_fixed(self->plan, inputs, measures);
    respond(self, inputs, measures, responses);
}

static void run_job(gpointer job, gpointer data)
{
    GpssSearcher *self = data;
    GpssTrial *trial = ((Job *)job)->trial;
    trial->is_cancelled = g_cancellable_is_cancelled(self->cancellable);
    if (!trial->is_cancelled)
        gpss_trial_run(trial, self->plan, self->cancellable);
    g_atomic_int_add(&self->n_done, !trial->is_cancelled);
    g_async_queue_push(self->finished, job);
}

/* With the lock held. A run that lacks any response has failed. */
static void take_job(GpssSearcher *self, Job *job, GpssSearchRun *run)
{
    GpssTrial *trial = job->trial;
    respond(self, job->inputs, trial->values, run->responses);
    for (guint i = 0; i < self->problem.n_responses; i++)
        trial->has_failed |= isnan(run->responses[i]);
    for (guint i = 0; trial->has_failed && i < self->problem.n_responses; i++)
        run->responses[i] = NAN;
    trial->point = number_point(self, &run->levels);
    for (guint i = 0; i < trial->failures->len; i++)
        g_array_index(trial->failures, GpssStudyFailure, i).point = trial->point;
    g_ptr_array_add(self->jobs, job);
}

static bool make_runs(gpointer data, GpssSearchRun *runs, guint count)
{
    GpssSearcher *self = data;
    g_autofree Job **jobs = g_new(Job *, count);
    for (guint i = 0; i < count; i++) {
        Job *job = jobs[i] = g_new0(Job, 1);
        get_inputs(self, &runs[i].levels, job->inputs);
        job->trial = gpss_trial_new();
        job->trial->run = runs[i].run;
        job->trial->inputs = job->inputs;
        g_thread_pool_push(self->pool, job, NULL);
    }
    for (guint i = 0; i < count; i++)
        g_async_queue_pop(self->finished);
    bool goes_on = !g_cancellable_is_cancelled(self->cancellable);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    for (guint i = 0; i < count; i++) {
        if (goes_on)
            take_job(self, jobs[i], &runs[i]);
        else
            free_job(jobs[i]);
    }
    return goes_on;
}

GpssSearcher *gpss_searcher_new(GpssStudyPlan *plan)
{
    GpssSearcher *self = g_new(GpssSearcher, 1);
    *self = (GpssSearcher){
        .plan = gpss_study_plan_ref(plan),
        .problem = {.n_inputs = plan->levels->len,
                    .budget = plan->study->budget,
                    .work_out = work_out,
                    .make_runs = make_runs,
                    .data = self,
                    .confidence = plan->study->confidence},
        .finished = g_async_queue_new(),
        .numbers =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .values = g_array_new(FALSE, FALSE, sizeof(double)),
        .jobs = g_ptr_array_new_with_free_func(free_job),
        .search = {.verdict = GPSS_SEARCH_STOPPED},
    };
    g_mutex_init(&self->lock);
    for (guint i = 0; i < plan->levels->len; i++) {
        self->problem.n_levels.of[i] = (guint16)((GArray *)plan->levels->pdata[i])->len;
        self->problem.start.of[i] = (guint16)gpss_study_plan_get_level(plan, 0, i);
    }
    list_responses(self);
    number_point(self, &self->problem.start);
    return self;
}

void gpss_searcher_free(GpssSearcher *self)
{
    gpss_study_plan_unref(self->plan);
    g_async_queue_unref(self->finished);
    g_mutex_clear(&self->lock);
    g_hash_table_unref(self->numbers);
    g_array_unref(self->values);
    g_ptr_array_unref(self->jobs);
    g_free(self);
}

void gpss_searcher_run(GpssSearcher *self, guint n_threads, GCancellable *cancellable)
{
    self->cancellable = cancellable;
    self->pool = g_thread_pool_new(run_job, self, (int)n_threads, TRUE, NULL);
    GpssSearchOutcome outcome = gpss_search(&self->problem);
    g_thread_pool_free(self->pool, FALSE, TRUE);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->search = (GpssStudySearch){true, outcome.verdict, number_point(self, &outcome.levels),
                                     .has_settled = outcome.has_settled};
}

int64_t gpss_searcher_count_runs(GpssSearcher *self)
{
    return g_atomic_int_get(&self->n_done);
}

/* A point that has fresh runs shows only those, just as a study of it would make them. */
static GpssTally *copy_runs(GpssSearcher *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_autoptr(GArray) values = g_array_copy(self->values);
    g_autoptr(GpssStudyPlan) plan = gpss_study_plan_new_for_points(self->plan, values);
    GpssTally *tally = gpss_tally_new(plan);
    for (guint i = 0; i < plan->n_points; i++) {
        tally->rows[i].point.first_run = GPSS_SEARCH_FIRST_RUN;
        tally->rows[i].point.is_complete = true;
    }
    for (guint i = self->jobs->len; i-- > 0;) {
        const GpssTrial *trial = ((Job *)self->jobs->pdata[i])->trial;
        GpssStudyPoint *point = &tally->rows[trial->point].point;
        /* Fresh runs come last, and so are met first. */
        if (trial->run < GPSS_SEARCH_FIRST_RUN)
            point->first_run = 0;
        if (trial->run < GPSS_SEARCH_FIRST_RUN || point->first_run > 0)
            gpss_tally_enter(tally, trial);
    }
    tally->search = self->search;
    tally->search.n_runs = gpss_searcher_count_runs(self);
    tally->done = self->search.verdict == GPSS_SEARCH_STOPPED ? 0 : tally->total;
    return tally;
}

GpssStudyResults *gpss_searcher_dup_results(GpssSearcher *self)
{
    return gpss_tally_conclude(copy_runs(self));
}
