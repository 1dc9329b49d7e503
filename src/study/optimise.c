#include "study/optimise.h"

#include "base/i18n.h"
#include "base/number.h"
#include "study/expression.h"
#include "study/tally.h"

#include <math.h>
#include <string.h>

enum {
    BUDGET_FOR_AN_INPUT = 250,
    LEAST_USUAL_BUDGET = 750,
    MOST_USUAL_BUDGET = 3000,
    MOST_THREADS = 256,
    PROGRESS_MICROSECONDS = 250000,
};

/* (figure - origin) * factor, where the figure is a measure or else an input. */
typedef struct {
    int measure, column;
    double origin, factor;
} Response;

typedef struct {
    const GpssStudy *study;
    const GpssStudySubject *subject;
    const GpssRunOptions *options;
    const GpssOptimiseOptions *how;
    GpssOptimum *optimum;

    GPtrArray *values; /* for each input, its rising doubles */
    GpssStudyPlan *plan;
    GpssSearchProblem problem;
    Response responses[GPSS_SEARCH_MAX_RESPONSES];

    GThreadPool *pool;
    GAsyncQueue *finished;
    GCancellable *cancellable;
    int64_t n_done;
    GPtrArray *fresh; /* the Jobs that confirm, in order */
} Optimiser;

typedef struct {
    GpssLevels levels;
    double inputs[GPSS_STUDY_MAX_INPUTS];
    GpssTrial *trial;
} Job;

static void free_job(gpointer job)
{
    gpss_trial_free(((Job *)job)->trial);
    g_free(job);
}

static void get_inputs(const Optimiser *self, const GpssLevels *levels, double *inputs)
{
    for (guint i = 0; i < self->values->len; i++)
        inputs[i] = g_array_index((GArray *)self->values->pdata[i], double, levels->of[i]);
}

/* Of that point alone or, if `free_input` is one, of the line through it along that input. */
static GpssStudyPlan *plan_point(const Optimiser *self, const GpssLevels *levels, int free_input,
                                 int32_t runs, GError **error)
{
    g_autoptr(GpssStudy) study = gpss_study_copy(self->study);
    double inputs[GPSS_STUDY_MAX_INPUTS] = {0};
    get_inputs(self, levels, inputs);
    for (guint i = 0; i < study->inputs->len; i++)
        if ((int)i != free_input)
            gpss_study_set_text(&((GpssStudyInput *)study->inputs->pdata[i])->values,
                                gpss_number_exact(inputs[i]).text);
    study->runs = runs;
    study->precision = 0;
    study->wants_key = false;
    study->compared[0] = study->compared[1] = 0;
    return gpss_study_plan_new(study, self->subject->model, self->options, self->subject->files,
                               error);
}

static int compare_doubles(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The level nearest to what the text gives the input, or else the middle one. */
static guint16 find_own_level(const GpssModel *model, const char *name, const GArray *values)
{
    const GpssStatement *constant = name ? gpss_study_find_constant(model, name) : NULL;
    if (!constant || !gpss_expr_is_number(constant->operands[0]))
        return (guint16)(values->len / 2);
    guint16 level = 0;
    while (level + 1U < values->len &&
           g_array_index(values, double, level) + g_array_index(values, double, level + 1) <
               2 * constant->operands[0]->number)
        level++;
    return level;
}

static bool read_inputs(Optimiser *self, GError **error)
{
    const GPtrArray *inputs = self->study->inputs;
    if (inputs->len == 0 || inputs->len > GPSS_STUDY_MAX_INPUTS)
        return gpss_study_refuse(error, _("A search varies from 1 to %d constants."),
                                 GPSS_STUDY_MAX_INPUTS);
    for (guint i = 0; i < inputs->len; i++) {
        const GpssStudyInput *input = inputs->pdata[i];
        GArray *values = gpss_study_parse_values(input->values, error);
        if (!values) {
            g_prefix_error(error, "%s: ", input->name);
            return false;
        }
        g_array_sort(values, compare_doubles);
        g_ptr_array_add(self->values, values);
        self->problem.n_levels.of[i] = (guint16)values->len;
        self->problem.start.of[i] = find_own_level(self->subject->model, input->name, values);
        self->optimum->grid_size *= values->len;
    }
    self->problem.n_inputs = inputs->len;
    /* A plan checks the names, the measures and each value of one input. */
    for (guint i = 0; i < inputs->len; i++) {
        g_clear_pointer(&self->plan, gpss_study_plan_unref);
        self->plan = plan_point(self, &self->problem.start, (int)i, 1, error);
        if (!self->plan)
            return false;
    }
    return true;
}

static void add_response(Optimiser *self, Response response)
{
    self->problem.is_known[self->problem.n_responses] =
        response.measure < 0 || self->plan->models[0].kinds[response.measure] == GPSS_MEASURE_FIXED;
    self->responses[self->problem.n_responses++] = response;
}

static void list_responses(Optimiser *self)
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

static void respond(const Optimiser *self, const double *inputs, const double *measures,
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
    const Optimiser *self = data;
    double inputs[GPSS_STUDY_MAX_INPUTS] = {0}, measures[GPSS_STUDY_MAX_MEASURES] = {0};
    get_inputs(self, levels, inputs);
    gpss_study_work_out_fixed(self->plan, inputs, measures);
    respond(self, inputs, measures, responses);
}

static void run_job(gpointer job, gpointer data)
{
    const Optimiser *self = data;
    GpssTrial *trial = ((Job *)job)->trial;
    trial->is_cancelled = g_cancellable_is_cancelled(self->cancellable);
    if (!trial->is_cancelled)
        gpss_trial_run(trial, self->plan, self->cancellable);
    g_async_queue_push(self->finished, job);
}

static void wait_for_jobs(Optimiser *self, guint count)
{
    const GpssOptimiseOptions *how = self->how;
    while (count > 0) {
        const Job *job = g_async_queue_timeout_pop(self->finished, PROGRESS_MICROSECONDS);
        count -= job != NULL;
        self->n_done += job && !job->trial->is_cancelled;
        if (how->progress && !how->progress(self->n_done, self->problem.budget, how->data))
            g_cancellable_cancel(self->cancellable);
    }
}

static void note_failure(Optimiser *self, const Job *job)
{
    GpssOptimum *optimum = self->optimum;
    if (optimum->n_failed++ > 0)
        return;
    g_autoptr(GpssStudyPlan) plan = plan_point(self, &job->levels, -1, 1, NULL);
    gpss_study_failures_extend(optimum->failures, job->trial->failures);
    optimum->failed_point = gpss_study_plan_name_point(plan, 0);
}

static bool make_runs(gpointer data, GpssSearchRun *runs, guint count)
{
    Optimiser *self = data;
    g_autofree Job **jobs = g_new(Job *, count);
    for (guint i = 0; i < count; i++) {
        Job *job = jobs[i] = g_new0(Job, 1);
        job->levels = runs[i].levels;
        get_inputs(self, &job->levels, job->inputs);
        job->trial = gpss_trial_new();
        job->trial->run = runs[i].run;
        job->trial->inputs = job->inputs;
        g_thread_pool_push(self->pool, job, NULL);
    }
    wait_for_jobs(self, count);
    bool goes_on = !g_cancellable_is_cancelled(self->cancellable);
    for (guint i = 0; i < count; i++) {
        const GpssTrial *trial = jobs[i]->trial;
        respond(self, jobs[i]->inputs, trial->values, runs[i].responses);
        bool has_failed = trial->has_failed;
        for (guint k = 0; k < self->problem.n_responses; k++)
            has_failed |= isnan(runs[i].responses[k]);
        for (guint k = 0; has_failed && k < self->problem.n_responses; k++)
            runs[i].responses[k] = NAN;
        if (goes_on && has_failed)
            note_failure(self, jobs[i]);
        if (goes_on && runs[i].run < GPSS_SEARCH_FIRST_RUN)
            g_ptr_array_add(self->fresh, jobs[i]);
        else
            free_job(jobs[i]);
    }
    return goes_on;
}

/* The fresh runs at the chosen point are just those that a study of it would make. */
static GpssStudyResults *gather_results(const Optimiser *self)
{
    GpssTally *tally = gpss_tally_new(self->optimum->plan);
    for (guint i = 0; i < self->fresh->len; i++) {
        Job *job = self->fresh->pdata[i];
        if (memcmp(&job->levels, &self->optimum->outcome.levels, sizeof job->levels) == 0 &&
            gpss_tally_take(tally, job->trial))
            gpss_tally_record(tally, job->trial);
    }
    GpssStudyResults *results = gpss_study_results_new(tally);
    gpss_study_results_judge(results);
    gpss_tally_free(tally);
    return results;
}

static void search(Optimiser *self)
{
    const GpssOptimiseOptions *how = self->how;
    GpssOptimum *optimum = self->optimum;
    list_responses(self);
    self->problem.budget = how->budget ? how->budget
                                       : CLAMP(BUDGET_FOR_AN_INPUT * self->problem.n_inputs,
                                               LEAST_USUAL_BUDGET, MOST_USUAL_BUDGET);
    self->pool = g_thread_pool_new(
        run_job, self, (int)(how->jobs ? MIN(how->jobs, MOST_THREADS) : g_get_num_processors()),
        TRUE, NULL);
    optimum->outcome = gpss_search(&self->problem);
    g_thread_pool_free(self->pool, FALSE, TRUE);
    optimum->outcome.n_runs = self->n_done;
    optimum->plan =
        plan_point(self, &optimum->outcome.levels, -1, MAX(1, optimum->outcome.n_fresh_runs), NULL);
    if (optimum->outcome.verdict == GPSS_SEARCH_CONFIRMED ||
        optimum->outcome.verdict == GPSS_SEARCH_BARELY)
        optimum->results = gather_results(self);
}

GpssOptimum *gpss_optimise(const GpssStudy *study, const GpssStudySubject *subject,
                           const GpssRunOptions *options, const GpssOptimiseOptions *how,
                           GError **error)
{
    if (study->goal == GPSS_GOAL_NONE || study->variants || study->models->len) {
        gpss_study_refuse(error,
                          _("A search needs an objective, and takes no variants or other models."));
        return NULL;
    }
    if (how->budget && how->budget < GPSS_OPTIMISE_LEAST_BUDGET) {
        gpss_study_refuse(error, _("A search needs a budget of at least %d runs."),
                          GPSS_OPTIMISE_LEAST_BUDGET);
        return NULL;
    }
    g_autoptr(GpssOptimum) optimum = g_new0(GpssOptimum, 1);
    optimum->grid_size = 1;
    optimum->failures = gpss_study_failures_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new_with_free_func(free_job);
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Optimiser self = {study,
                      subject,
                      options,
                      how,
                      optimum,
                      values,
                      .problem = {.work_out = work_out, .make_runs = make_runs, .data = &self},
                      .finished = finished,
                      .cancellable = cancellable,
                      .fresh = fresh};
    if (!read_inputs(&self, error))
        return NULL;
    search(&self);
    gpss_study_plan_unref(self.plan);
    return g_steal_pointer(&optimum);
}

void gpss_optimum_free(GpssOptimum *optimum)
{
    g_clear_pointer(&optimum->plan, gpss_study_plan_unref);
    g_clear_pointer(&optimum->results, gpss_study_results_unref);
    g_array_unref(optimum->failures);
    g_free(optimum->failed_point);
    g_free(optimum);
}

bool gpss_study_parse_limit(GpssStudy *study, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\s*(<=|>=|≤|≥)\\s*", text, 0, 0);
    double value;
    if (g_strv_length(parts) != 3 || !gpss_number_parse(parts[2], &value))
        return gpss_study_refuse(
            error, _("A limit is written NAME<=VALUE or NAME>=VALUE, not “%s”."), text);
    int index = gpss_study_find_measure(study, g_strstrip(parts[0]));
    if (index < 0)
        return gpss_study_refuse(error, _("The limit is on “%s”, but no measure has that name."),
                                 parts[0]);
    GpssStudyMeasure *measure = study->measures->pdata[index];
    if (g_str_equal(parts[1], "<=") || g_str_equal(parts[1], "≤"))
        measure->at_most = fmin(measure->at_most, value);
    else
        measure->at_least = fmax(measure->at_least, value);
    return true;
}
