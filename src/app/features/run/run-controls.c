#include "app/features/run/run-controls.h"

#include "app/document/buffer.h"
#include "app/document/debugging.h"
#include "app/document/parts.h"
#include "app/editor/editor.h"
#include "app/features/run/questions.h"
#include "app/support/resources.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

/* The stops of the slider, in blocks a second. */
static const double speeds[] = {1, 2, 5, 10, 20, 50, 200, 1e3, 1e4, 1e5, 0};

struct _WbRunControls {
    WbPanel panel;
    AdwButtonContent *run_content;
    GtkAdjustment *speed;
    GtkLabel *speed_label;
};

G_DEFINE_FINAL_TYPE(WbRunControls, wb_run_controls, WB_TYPE_PANEL)

static bool can_go_on(WbRun *run)
{
    return wb_run_get_state(run) == WB_RUN_PAUSED && !wb_run_is_stale(run);
}

static void tell_errors(WbRunControls *self, const GpssModel *model)
{
    g_autofree char *text =
        g_strdup_printf(P_("The model cannot run until its %d error is mended.",
                           "The model cannot run until its %d errors are mended.", model->n_errors),
                        model->n_errors);

    wb_window_show_panel(self->panel.window, "problems");
    wb_toast(GTK_WIDGET(self), text);
}

/* If the user must first be asked for a count, `action` is activated again afterwards. */
static bool start(WbRunControls *self, WbRunFlags flags, const char *action)
{
    wb_document_reopen_model(self->panel.document);
    const GpssModel *model = wb_document_translate(self->panel.document);
    g_autoptr(GError) error = NULL;

    if (model->n_errors > 0) {
        tell_errors(self, model);
        return false;
    }
    if (!gpss_model_starts_itself(model) && model->n_blocks == 0) {
        wb_toast(GTK_WIDGET(self), _("There is nothing to run: the model has no blocks."));
        return false;
    }
    if (!gpss_model_starts_itself(model) && wb_run_get_start_count(self->panel.run) <= 0) {
        wb_ask_start_count(self->panel.window, action);
        return false;
    }
    if (!wb_run_start(self->panel.run, NULL, NULL, flags, &error))
        wb_show_message(GTK_WIDGET(self), _("The Model Cannot Run"), error->message);
    return !error;
}

/* A study's point stays on show, so that it can be gone through again with breakpoints. */
static bool start_again(WbRunControls *self, WbRunFlags flags, const char *action)
{
    if (!wb_run_get_title(self->panel.run) || wb_run_is_stale(self->panel.run))
        return start(self, flags, action);
    wb_run_repeat_titled(self->panel.run, flags);
    return true;
}

static void run_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    if (can_go_on(WB_PANEL(self)->run))
        wb_run_resume(WB_PANEL(self)->run);
    else
        start(self, 0, "run");
}

static void restart_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    start_again(self, 0, "restart");
}

static void start_count_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_ask_start_count(WB_PANEL(data)->window, "restart");
}

/* The parameter names the action to repeat once the user has answered. */
static void ask_start_count_cb(GSimpleAction *action, GVariant *then, gpointer data)
{
    wb_recall_start_count(WB_PANEL(data)->window,
                          g_intern_string(g_variant_get_string(then, NULL)));
}

static void pause_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_run_pause(WB_PANEL(self)->run);
}

static void stop_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_run_stop(WB_PANEL(self)->run);
}

static void rewind_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_run_seek(WB_PANEL(self)->run, 0);
}

static void seek_cb(GSimpleAction *action, GVariant *position, gpointer self)
{
    wb_run_seek(WB_PANEL(self)->run, g_variant_get_int64(position));
}

static const struct {
    const char *action;
    GpssStepKind kind;
    bool backwards;
} steps[] = {
    {"step-block", GPSS_STEP_BLOCK, false}, {"step-block-back", GPSS_STEP_BLOCK, true},
    {"step-event", GPSS_STEP_EVENT, false}, {"step-event-back", GPSS_STEP_EVENT, true},
    {"step-xact", GPSS_STEP_XACT, false},   {"step-xact-back", GPSS_STEP_XACT, true},
};

static void step_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_document_reopen_model(WB_PANEL(self)->document);
    WbRun *run = WB_PANEL(self)->run;
    gsize i = 0;

    while (!g_str_equal(steps[i].action, g_action_get_name(G_ACTION(action))))
        i++;
    if (steps[i].backwards || can_go_on(run) || wb_run_get_state(run) == WB_RUN_RUNNING ||
        start_again(self, WB_RUN_HELD, steps[i].action))
        wb_run_step(run, steps[i].kind, steps[i].backwards);
}

static WbLine cursor_line(WbRunControls *self)
{
    WbDocument *file = wb_editor_get_document(WB_EDITOR(wb_window_get_editor(self->panel.window)));
    GtkTextIter cursor = wb_buffer_get_cursor(GTK_TEXT_BUFFER(wb_document_get_buffer(file)));

    return wb_document_get_line(file, wb_iter_get_line(&cursor));
}

static void toggle_breakpoint_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_run_toggle_breakpoint(WB_PANEL(self)->run, cursor_line(self));
}

static void edit_breakpoint_cb(GSimpleAction *action, GVariant *line, gpointer data)
{
    WbRunControls *self = data;

    wb_ask_breakpoint_condition(self->panel.window,
                                line ? wb_line_from_variant(line) : cursor_line(self));
}

static void clear_breakpoints_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_run_clear_breakpoints(WB_PANEL(self)->run);
}

static void set_speed_cb(GSimpleAction *action, GVariant *speed, gpointer self)
{
    double value = g_variant_get_double(speed);

    wb_run_set_speed(WB_PANEL(self)->run, isfinite(value) && value > 0 ? MAX(value, speeds[0]) : 0);
}

/* The state is there to be read. */
static void keep_state_cb(GSimpleAction *action, GVariant *state, gpointer self)
{
}

#define SHORTCUT(name, callback, label, keys)                                                      \
    {                                                                                              \
        {name, callback}, label, keys, WB_GROUP_RUN, WB_COMMAND_NO_MENU                            \
    }

static const WbCommand commands[] = {
    {{"ask-start-count", ask_start_count_cb, "s"}},
    {{"run", run_cb}, N_("_Run"), "F5", WB_GROUP_RUN},
    {{"pause", pause_cb}, N_("_Pause"), "F6", WB_GROUP_RUN},
    {{"stop", stop_cb}, N_("_Stop"), "<Shift>F5", WB_GROUP_RUN},
    {{"restart", restart_cb}, N_("Run _Again from the Start"), "<Control>F5", WB_GROUP_RUN},
    {{"start-count", start_count_cb}, N_("Run with Another _Count…"), NULL, WB_GROUP_RUN},
    SHORTCUT("step-block", step_cb, N_("Step One Block"), "F7"),
    SHORTCUT("step-block-back", step_cb, N_("Step Back One Block"), "<Shift>F7"),
    SHORTCUT("step-event", step_cb, N_("Step to the Next Event"), "<Control>F7"),
    SHORTCUT("step-event-back", step_cb, N_("Step Back to the Previous Event"),
             "<Shift><Control>F7"),
    SHORTCUT("step-xact", step_cb, N_("Step with the Transaction"), "<Control>F6"),
    SHORTCUT("step-xact-back", step_cb, N_("Step Back with the Transaction"), "<Shift><Control>F6"),
    {{"toggle-breakpoint", toggle_breakpoint_cb}, N_("Toggle _Breakpoint"), "F9", WB_GROUP_RUN},
    {{"breakpoint-condition", edit_breakpoint_cb},
     N_("Breakpoint C_ondition…"),
     "<Shift>F9",
     WB_GROUP_RUN},
    {{"edit-breakpoint", edit_breakpoint_cb, WB_LINE_VARIANT}},
    {{"clear-breakpoints", clear_breakpoints_cb}},
    {{"rewind", rewind_cb}},
    {{"seek", seek_cb, "x"}},
    {{"speed", set_speed_cb, "d"}},
    {{"run-state", keep_state_cb, NULL, "'idle'", keep_state_cb}},
};

static void publish_state(WbRunControls *self, WbRunState state)
{
    static const char *const names[] = {
        [WB_RUN_IDLE] = "idle",         [WB_RUN_RUNNING] = "running", [WB_RUN_PAUSED] = "paused",
        [WB_RUN_FINISHED] = "finished", [WB_RUN_STOPPED] = "stopped", [WB_RUN_FAILED] = "failed",
    };
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->panel.window), "run-state");

    if (action)
        g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_string(names[state]));
}

static bool is_enabled(WbRunControls *self, const char *action)
{
    WbRun *run = self->panel.run;
    WbRunState state = run ? wb_run_get_state(run) : WB_RUN_IDLE;

    if (!run)
        return false;
    if (g_str_equal(action, "run"))
        return state != WB_RUN_RUNNING || wb_run_is_stale(run) || wb_run_is_live(run);
    if (g_str_equal(action, "pause"))
        return state == WB_RUN_RUNNING;
    if (g_str_equal(action, "stop"))
        return state == WB_RUN_RUNNING || state == WB_RUN_PAUSED || wb_run_is_busy(run);
    if (g_str_equal(action, "start-count"))
        return wb_run_get_start_count(run) > 0 &&
               !gpss_model_starts_itself(wb_document_get_model(self->panel.document));
    if (g_str_equal(action, "seek"))
        return state != WB_RUN_IDLE;
    if (g_str_has_suffix(action, "-back") || g_str_equal(action, "rewind"))
        return wb_run_get_position(run) > 0;
    return true;
}

static void refresh(WbRunControls *self)
{
    WbRun *run = self->panel.run;
    const char *label = run && can_go_on(run) ? _("Continue") : _("Run");

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        wb_window_enable_command(self->panel.window, commands[i].action.name,
                                 is_enabled(self, commands[i].action.name));
    if (!g_str_equal(adw_button_content_get_label(self->run_content), label))
        adw_button_content_set_label(self->run_content, label);
    publish_state(self, run ? wb_run_get_state(run) : WB_RUN_IDLE);
}

static void speed_moved_cb(WbRunControls *self)
{
    if (self->panel.run)
        wb_run_set_speed(self->panel.run, speeds[lround(gtk_adjustment_get_value(self->speed))]);
}

static void show_speed(WbRunControls *self)
{
    double speed = self->panel.run ? wb_run_get_speed(self->panel.run) : 0;
    gsize stop = 0;

    while (speeds[stop] > 0 && (speed == 0 || speeds[stop] < speed))
        stop++;
    g_signal_handlers_block_by_func(self->speed, speed_moved_cb, self);
    gtk_adjustment_set_value(self->speed, (double)stop);
    g_signal_handlers_unblock_by_func(self->speed, speed_moved_cb, self);

    g_autofree char *text = speed == 0 ? g_strdup(_("Flat out"))
                                       : g_strdup_printf(P_("%s block/s", "%s blocks/s", speed),
                                                         gpss_number_count(llround(speed)).text);
    gtk_label_set_text(self->speed_label, text);
}

static void attach(WbPanel *panel)
{
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), panel);
    refresh(WB_RUN_CONTROLS(panel));
}

static void follow_document(WbPanel *panel)
{
    WbRunControls *self = WB_RUN_CONTROLS(panel);

    gtk_widget_set_visible(GTK_WIDGET(self), panel->document != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self), self->panel.run != NULL);
    refresh(self);
    show_speed(self);
}

static void wb_run_controls_class_init(WbRunControlsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                WB_RESOURCE("ui/features/run/run-controls.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbRunControls, run_content);
    gtk_widget_class_bind_template_child(widget_class, WbRunControls, speed);
    gtk_widget_class_bind_template_child(widget_class, WbRunControls, speed_label);
}

static void wb_run_controls_init(WbRunControls *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_adjustment_set_upper(self->speed, G_N_ELEMENTS(speeds) - 1);
    g_signal_connect_swapped(self->speed, "value-changed", G_CALLBACK(speed_moved_cb), self);

    wb_panel_on_run(self, "started", G_CALLBACK(refresh));
    wb_panel_on_run(self, "updated", G_CALLBACK(refresh));
    wb_panel_on_run(self, "notify::stale", G_CALLBACK(refresh));
    wb_panel_on_run(self, "notify::busy", G_CALLBACK(refresh));
    wb_panel_on_run(self, "notify::speed", G_CALLBACK(show_speed));
}
