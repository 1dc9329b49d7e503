#include "app/document/run-private.h"

#include "app/document/journal.h"
#include "base/error.h"
#include "base/i18n.h"

enum {
    PROP_STATE = 1,
    PROP_STALE,
    PROP_BUSY,
    PROP_SPEED,
    PROP_CURRENT_LINE,
    N_PROPERTIES
};

enum {
    PATIENCE_MS = 300
};

static GParamSpec *properties[N_PROPERTIES];

G_DEFINE_FINAL_TYPE(WbRun, wb_run, G_TYPE_OBJECT)

static void set_state(WbRun *self, WbRunState state)
{
    if (self->state != state) {
        self->state = state;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_STATE]);
    }
}

static void set_busy(WbRun *self, bool busy)
{
    g_clear_handle_id(&self->patience, g_source_remove);
    if (self->busy != busy) {
        self->busy = busy;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_BUSY]);
    }
}

static void lose_patience(gpointer self)
{
    set_busy(self, true);
}

void wb_run_expect_update(WbRun *self)
{
    if (!self->patience && self->state != WB_RUN_RUNNING)
        self->patience = g_timeout_add_once(PATIENCE_MS, lose_patience, self);
}

static bool is_animated(WbRun *self)
{
    return self->speed > 0 && self->speed <= WB_RUN_ANIMATED_SPEED && !wb_run_is_live(self);
}

static WbLine find_current_line(WbRun *self)
{
    const GpssSnapshot *snapshot = wb_run_get_snapshot(self);
    const GpssStop *stop = wb_run_get_stop(self);

    if (stop && !self->stale && stop->diagnostic.span.line > 0)
        return wb_line_of_span(wb_document_get_model(self->document), stop->diagnostic.span);
    if (stop)
        return wb_run_find_block_line(self, stop->block);
    if (!snapshot || !snapshot->active)
        return (WbLine){0};
    if (self->state == WB_RUN_PAUSED || (self->state == WB_RUN_RUNNING && is_animated(self)))
        return wb_run_find_block_line(self, snapshot->active->current);
    return (WbLine){0};
}

static void update_current_line(WbRun *self)
{
    WbLine line = find_current_line(self);

    if (!wb_line_equal(self->current_line, line)) {
        self->current_line = line;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_CURRENT_LINE]);
    }
}

static void set_stale(WbRun *self, bool stale)
{
    if (self->stale != stale) {
        self->stale = stale;
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_STALE]);
    }
}

static bool is_of_present_files(WbRun *self)
{
    const GpssRecipe *recipe = wb_run_get_recipe(self);
    const GpssModel *latest = wb_document_get_model(self->document);

    wb_document_note_reading(self->document, recipe->files);
    return wb_document_is_translated(self->document) &&
           gpss_settings_equal(&recipe->model->settings, &latest->settings) &&
           gpss_model_has_same_text(recipe->model, latest) &&
           wb_document_would_read_the_same(self->document, recipe->files);
}

static void update_stale(WbRun *self)
{
    set_stale(self, self->first_recipe && !is_of_present_files(self));
}

static void text_changed_cb(WbRun *self)
{
    set_stale(self, self->state != WB_RUN_IDLE);
}

static void translated_cb(WbRun *self)
{
    update_stale(self);
    update_current_line(self);
    wb_run_tidy_breakpoints(self);
}

static WbRunState state_for(GpssPhase phase)
{
    static const WbRunState states[] = {
        [GPSS_PHASE_RUNNING] = WB_RUN_RUNNING,   [GPSS_PHASE_PAUSED] = WB_RUN_PAUSED,
        [GPSS_PHASE_FINISHED] = WB_RUN_FINISHED, [GPSS_PHASE_STOPPED] = WB_RUN_STOPPED,
        [GPSS_PHASE_FAILED] = WB_RUN_FAILED,
    };

    return states[phase];
}

static void keep_update(WbRun *self, GpssRunUpdate *update)
{
    const GpssMoment *moment = update->moment;

    wb_journal_add_update(self->journal, update);
    /* Statements sent in the past take the place of what came after. */
    while (self->reports->len > 0 &&
           ((GpssSnapshot *)self->reports->pdata[self->reports->len - 1])->position >
               moment->extent)
        g_ptr_array_remove_index(self->reports, self->reports->len - 1);
    for (guint i = 0; i < update->reports->len; i++)
        gpss_reports_add(self->reports, update->reports->pdata[i]);

    g_clear_pointer(&self->moment, gpss_moment_free);
    self->moment = g_steal_pointer(&update->moment);
}

static void announce_update(WbRun *self, const GpssRunUpdate *update)
{
    guint generation = self->generation;
    bool breakpoint_hit = self->moment->breakpoint_hit;

    g_object_freeze_notify(G_OBJECT(self));
    set_busy(self, false);
    set_state(self, state_for(self->moment->phase));
    if (self->state != WB_RUN_RUNNING)
        update_stale(self);
    update_current_line(self);
    g_object_thaw_notify(G_OBJECT(self));

    for (guint i = 0; i < update->moves->len && self->generation == generation; i++)
        g_signal_emit_by_name(self, "moved", &g_array_index(update->moves, GpssMove, i));
    for (guint i = 0; i < update->reports->len && self->generation == generation; i++)
        g_signal_emit_by_name(self, "reported", update->reports->pdata[i]);
    if (self->generation == generation)
        g_signal_emit_by_name(self, "updated");
    if (self->generation == generation && breakpoint_hit)
        g_signal_emit_by_name(self, "breakpoint-hit");
    if (self->generation == generation && update->ending)
        g_signal_emit_by_name(self, "ended");
}

static gboolean read_update(gpointer data)
{
    g_autoptr(WbRun) self = g_object_ref(data);
    g_autoptr(GpssRunUpdate) update = self->worker ? gpss_worker_take_update(self->worker) : NULL;

    if (update) {
        keep_update(self, update);
        announce_update(self, update);
    }
    return G_SOURCE_CONTINUE;
}

static gboolean dispatch_alarm(GSource *alarm, GSourceFunc callback, gpointer data)
{
    g_source_set_ready_time(alarm, -1);
    return callback(data);
}

/* Runs on the worker's thread. */
static void ring_alarm(gpointer alarm)
{
    g_source_set_ready_time(alarm, 0);
}

static void abandon(WbRun *self)
{
    self->generation++;
    g_clear_handle_id(&self->patience, g_source_remove);
    g_clear_pointer(&self->worker, gpss_worker_free);
    g_clear_pointer(&self->moment, gpss_moment_free);
    g_clear_pointer(&self->first_recipe, gpss_recipe_unref);
    g_clear_pointer(&self->title, g_free);
    g_ptr_array_set_size(self->reports, 0);
    self->followed = 0;
}

void wb_run_send_speed(WbRun *self)
{
    if (self->worker)
        gpss_worker_set_speed(self->worker, wb_run_is_live(self) ? 0 : self->speed,
                              WB_RUN_ANIMATED_SPEED);
}

bool wb_run_start_titled(WbRun *self, GpssRecipe *recipe, const char *title, WbRunFlags flags,
                         GError **error)
{
    g_return_val_if_fail(self->document, false);

    GpssReplay *start = gpss_replay_new(recipe, error);
    if (!start)
        return false;

    abandon(self);
    self->flags = flags;
    self->title = g_strdup(title);
    self->first_recipe = gpss_recipe_ref(start->recipe);
    self->worker = gpss_worker_new(start, !(flags & WB_RUN_LIVE), ring_alarm, self->alarm);
    gtk_text_buffer_set_text(self->journal, "", 0);

    g_object_freeze_notify(G_OBJECT(self));
    update_stale(self);
    set_busy(self, false);
    set_state(self, flags & WB_RUN_HELD ? WB_RUN_PAUSED : WB_RUN_RUNNING);
    update_current_line(self);
    wb_run_send_speed(self);
    wb_run_send_breakpoints(self);
    wb_run_send_expressions(self);
    if (flags & WB_RUN_HELD)
        gpss_worker_pause(self->worker);
    else
        gpss_worker_run(self->worker, self->first_recipe->end);
    g_signal_emit_by_name(self, "started");
    g_object_thaw_notify(G_OBJECT(self));
    return true;
}

bool wb_run_start_recipe(WbRun *self, GpssRecipe *recipe, WbRunFlags flags, GError **error)
{
    return wb_run_start_titled(self, recipe, NULL, flags, error);
}

void wb_run_repeat_titled(WbRun *self, WbRunFlags flags)
{
    g_autofree char *title = g_strdup(self->title);

    /* It cannot fail, having begun once. */
    wb_run_start_titled(self, self->first_recipe, title, flags, NULL);
}

static bool start_model(WbRun *self, GpssModel *model, const GpssRunOptions *options,
                        WbRunFlags flags, GError **error)
{
    g_autoptr(GpssFiles) files = wb_document_new_files(self->document);
    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model, options, files);

    return wb_run_start_recipe(self, recipe, flags, error);
}

bool wb_run_start(WbRun *self, GpssModel *model, const GpssRunOptions *options, WbRunFlags flags,
                  GError **error)
{
    g_return_val_if_fail(self->document, false);

    g_autoptr(GpssRunOptions) own =
        options ? gpss_run_options_copy(options) : gpss_run_options_new();
    if (!model)
        model = wb_document_translate(self->document);
    if (!gpss_model_check(model, error))
        return false;

    if (!gpss_model_starts_itself(model) && own->start_count <= 0 && own->commands->len == 0) {
        own->start_count = self->start_count;
        if (own->start_count <= 0)
            return gpss_refuse(error,
                               _("The model has no START command. Add one, such as START 100."));
    }
    return start_model(self, model, own, flags, error);
}

int64_t wb_run_get_start_count(WbRun *self)
{
    return self->start_count;
}

void wb_run_set_start_count(WbRun *self, int64_t count)
{
    self->start_count = count;
}

WbRunState wb_run_get_state(WbRun *self)
{
    return self->state;
}

bool wb_run_is_live(WbRun *self)
{
    return self->flags & WB_RUN_LIVE;
}

const char *wb_run_get_title(WbRun *self)
{
    return self->title;
}

bool wb_run_is_busy(WbRun *self)
{
    return self->busy;
}

bool wb_run_is_stale(WbRun *self)
{
    return self->stale;
}

GpssRecipe *wb_run_get_recipe(WbRun *self)
{
    return self->moment ? self->moment->recipe : self->first_recipe;
}

GpssModel *wb_run_get_model(WbRun *self)
{
    return self->first_recipe ? self->first_recipe->model : NULL;
}

GpssSnapshot *wb_run_get_snapshot(WbRun *self)
{
    return self->moment ? self->moment->snapshot : NULL;
}

GPtrArray *wb_run_get_reports(WbRun *self)
{
    return self->reports;
}

const GpssStop *wb_run_get_stop(WbRun *self)
{
    return self->moment ? self->moment->stop : NULL;
}

const char *wb_run_get_remark(WbRun *self)
{
    return self->moment ? self->moment->remark : NULL;
}

int64_t wb_run_get_position(WbRun *self)
{
    return self->moment ? self->moment->snapshot->position : 0;
}

int64_t wb_run_get_extent(WbRun *self)
{
    return self->moment ? self->moment->extent : 0;
}

int64_t wb_run_get_followed(WbRun *self)
{
    return self->followed;
}

void wb_run_set_followed(WbRun *self, int64_t xact)
{
    if (self->followed != xact) {
        self->followed = xact;
        g_signal_emit_by_name(self, "followed");
    }
}

double wb_run_get_speed(WbRun *self)
{
    return self->speed;
}

void wb_run_set_speed(WbRun *self, double speed)
{
    if (self->speed != speed) {
        self->speed = speed;
        wb_run_send_speed(self);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SPEED]);
    }
}

WbLine wb_run_get_current_line(WbRun *self)
{
    return self->current_line;
}

GtkTextBuffer *wb_run_get_journal(WbRun *self)
{
    return self->journal;
}

WbRun *wb_run_new(WbDocument *document)
{
    WbRun *self = g_object_new(WB_TYPE_RUN, NULL);

    self->document = document;
    g_signal_connect_object(document, "edited", G_CALLBACK(text_changed_cb), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "translated", G_CALLBACK(translated_cb), self,
                            G_CONNECT_SWAPPED);
    return self;
}

static void wb_run_dispose(GObject *object)
{
    WbRun *self = WB_RUN(object);

    abandon(self);
    self->state = WB_RUN_IDLE;
    g_source_destroy(self->alarm);
    if (self->document) {
        g_signal_handlers_disconnect_by_data(self->document, self);
        self->document = NULL;
    }
    G_OBJECT_CLASS(wb_run_parent_class)->dispose(object);
}

static void wb_run_finalize(GObject *object)
{
    WbRun *self = WB_RUN(object);

    g_source_unref(self->alarm);
    g_ptr_array_unref(self->reports);
    g_hash_table_unref(self->expressions);
    g_ptr_array_unref(self->watches);
    g_array_unref(self->other_breakpoints);
    g_object_unref(self->journal);
    G_OBJECT_CLASS(wb_run_parent_class)->finalize(object);
}

static void wb_run_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    WbRun *self = WB_RUN(object);

    if (id == PROP_STATE)
        g_value_set_int(value, self->state);
    else if (id == PROP_STALE)
        g_value_set_boolean(value, self->stale);
    else if (id == PROP_BUSY)
        g_value_set_boolean(value, self->busy);
    else if (id == PROP_SPEED)
        g_value_set_double(value, self->speed);
    else
        g_value_set_int(value, self->current_line.number);
}

static void wb_run_class_init(WbRunClass *class)
{
    static const char *const plain_signals[] = {
        "started", "updated", "ended", "breakpoint-hit", "followed", "breakpoints-changed",
    };
    static const char *const pointer_signals[] = {"reported", "moved"};
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

    object_class->dispose = wb_run_dispose;
    object_class->finalize = wb_run_finalize;
    object_class->get_property = wb_run_get_property;

    properties[PROP_STATE] = g_param_spec_int("state", NULL, NULL, 0, WB_RUN_FAILED, 0, flags);
    properties[PROP_STALE] = g_param_spec_boolean("stale", NULL, NULL, FALSE, flags);
    properties[PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, flags);
    properties[PROP_SPEED] = g_param_spec_double("speed", NULL, NULL, 0, G_MAXDOUBLE, 0, flags);
    properties[PROP_CURRENT_LINE] =
        g_param_spec_int("current-line", NULL, NULL, 0, G_MAXINT, 0, flags);
    g_object_class_install_properties(object_class, N_PROPERTIES, properties);

    for (gsize i = 0; i < G_N_ELEMENTS(plain_signals); i++)
        g_signal_new(plain_signals[i], WB_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(pointer_signals); i++)
        g_signal_new(pointer_signals[i], WB_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void wb_run_init(WbRun *self)
{
    static GSourceFuncs alarm_funcs = {.dispatch = dispatch_alarm};

    /* Below drawing and input, so that updates never keep them waiting. */
    self->alarm = g_source_new(&alarm_funcs, sizeof(GSource));
    g_source_set_priority(self->alarm, GDK_PRIORITY_REDRAW + 1);
    g_source_set_callback(self->alarm, read_update, self, NULL);
    g_source_attach(self->alarm, NULL);

    self->reports = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_snapshot_unref);
    self->expressions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    self->watches = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    self->other_breakpoints = gpss_breakpoints_new();
    self->journal = wb_journal_new();
}
