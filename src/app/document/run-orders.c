/* What the user asks of a run that has begun, passed on to its worker. */
#include "app/document/journal.h"
#include "app/document/run-private.h"
#include "base/i18n.h"

static bool start_with_statements(WbRun *self, const char *text, GError **error)
{
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();

    g_ptr_array_add(options->commands, g_strdup(text));
    return wb_run_start(self, NULL, options, 0, error);
}

void wb_run_pause(WbRun *self)
{
    if (self->worker)
        gpss_worker_pause(self->worker);
}

/* From here on the user is in charge of the run, whoever began it. */
static void take_over(WbRun *self)
{
    if (wb_run_is_live(self)) {
        self->flags &= ~WB_RUN_LIVE;
        wb_run_send_speed(self);
        wb_run_send_breakpoints(self);
    }
}

void wb_run_resume(WbRun *self)
{
    if (self->worker) {
        take_over(self);
        gpss_worker_run(self->worker, GPSS_POSITION_END);
    }
}

void wb_run_stop(WbRun *self)
{
    if (self->worker)
        gpss_worker_stop(self->worker);
}

void wb_run_step(WbRun *self, GpssStepKind kind, bool backwards)
{
    const GpssSnapshot *snapshot = wb_run_get_snapshot(self);

    if (!self->worker)
        return;
    if (kind == GPSS_STEP_XACT && self->followed == 0 && snapshot && snapshot->active)
        wb_run_set_followed(self, snapshot->active->number);
    if (kind == GPSS_STEP_XACT && self->followed == 0)
        kind = GPSS_STEP_BLOCK;
    take_over(self);
    wb_run_expect_update(self);
    gpss_worker_step(self->worker, &(GpssStep){kind, self->followed, backwards});
}

void wb_run_seek(WbRun *self, int64_t position)
{
    if (self->worker) {
        wb_run_expect_update(self);
        gpss_worker_seek(self->worker, position);
    }
}

/* A run reads each file only once, so that it can be made again. Gives the name of a file that the
 * statements include and that has changed since, or NULL. */
static const char *find_changed_file(const GpssRecipe *recipe, const GpssModel *typed)
{
    g_autoptr(GArray) uses = gpss_files_list_uses(recipe->files);

    for (guint i = 0; i < uses->len; i++) {
        const GpssFileUse *use = &g_array_index(uses, GpssFileUse, i);
        int32_t file = gpss_model_find_file(typed, use->path);

        if (file > 0 && g_strcmp0(use->text, typed->files[file].text) != 0)
            return typed->files[file].name;
    }
    return NULL;
}

/* START, CLEAR, START: runs of which the first expects a model that has not run yet. */
static bool is_series(const GpssModel *typed)
{
    bool has_started = false;

    for (int32_t i = 0; i < typed->n_commands; i++) {
        if (typed->commands[i]->verb == GPSS_VERB_CLEAR)
            return has_started;
        has_started |= typed->commands[i]->verb == GPSS_VERB_START;
    }
    return false;
}

/* Why the statements cannot join the present run; NULL if they can. */
static char *explain_new_run(WbRun *self, const char *text)
{
    const GpssRecipe *recipe = wb_run_get_recipe(self);
    g_autoptr(GpssFiles) files = wb_document_new_files(self->document);
    g_autoptr(GpssModel) typed = gpss_model_new_interactive(text, &recipe->model->settings, files);
    const char *changed = recipe->files ? find_changed_file(recipe, typed) : NULL;

    if (changed)
        return g_strdup_printf(
            _("“%s” has changed since the last run read it, so this is a new run."), changed);
    if (self->state == WB_RUN_RUNNING || self->state == WB_RUN_PAUSED || typed->n_errors > 0 ||
        typed->n_files < 2 || !gpss_model_starts_itself(typed))
        return NULL;
    if (self->stale)
        return g_strdup(_("The model has changed since the last run, so this is a new run."));
    /* What the user has typed into a run may be meant to prepare the series. */
    if (is_series(typed) && !gpss_model_starts_itself(recipe->model) &&
        recipe->options->commands->len == 0 && recipe->sent->len == 0)
        return g_strdup(_("The file makes a series of runs, so the model starts afresh."));
    return NULL;
}

void wb_run_send(WbRun *self, const char *text)
{
    GpssFiles *files = self->worker ? wb_run_get_recipe(self)->files : NULL;
    g_autofree char *reason = self->worker ? explain_new_run(self, text) : NULL;
    g_autoptr(GError) error = NULL;

    if (self->worker && !reason) {
        if (files)
            wb_document_offer_open_texts(files);
        wb_run_expect_update(self);
        gpss_worker_send(self->worker, text);
        return;
    }
    bool started = start_with_statements(self, text, &error);
    wb_journal_add(self->journal, GPSS_LINE_TYPED, text);
    if (!started)
        wb_journal_add(self->journal, GPSS_LINE_ERROR, error->message);
    else if (reason)
        wb_journal_add(self->journal, GPSS_LINE_NOTE, reason);
}

typedef struct {
    WbQuestionFunc question;
    int64_t argument;
    GDestroyNotify free_answer;
} Question;

static void answer(const GpssTimeline *timeline, GCancellable *cancellable, gpointer data)
{
    g_autoptr(GTask) task = data;
    const Question *question = g_task_get_task_data(task);
    gpointer result = g_cancellable_is_cancelled(cancellable)
                          ? NULL
                          : question->question(timeline, question->argument, cancellable);

    g_task_return_pointer(task, result, result ? question->free_answer : NULL);
}

void wb_run_ask(WbRun *self, WbQuestionFunc question, int64_t argument, GDestroyNotify free_answer,
                GAsyncReadyCallback callback, gpointer user_data)
{
    g_return_if_fail(self->worker);

    /* It has no source object, which the worker might be the last to let go of. */
    GTask *task = g_task_new(NULL, NULL, callback, user_data);
    Question asked = {question, argument, free_answer};

    g_task_set_task_data(task, g_memdup2(&asked, sizeof asked), g_free);
    gpss_worker_ask(self->worker, answer, task);
}
