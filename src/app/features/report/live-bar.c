#include "app/features/report/live-bar.h"

#include "app/document/run.h"
#include "app/shell/panel.h"
#include "app/support/resources.h"
#include "app/widgets/sliders.h"
#include "base/i18n.h"

#define QUICK_SECONDS 2.0

struct _WbLiveBar {
    GtkBox parent;
    GtkLabel *status;
    WbSliders *sliders;
    GtkWidget *sliders_scroller;

    WbDocument *document;
    GSignalGroup *document_signals, *run_signals;
    bool starting; /* the run that is about to announce itself is ours */
    bool running;  /* ours is under way */
    bool again;    /* a slider has moved since it began */
};

static void panel_init(WbPanelInterface *panel);

G_DEFINE_FINAL_TYPE_WITH_CODE(WbLiveBar, wb_live_bar, GTK_TYPE_BOX,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static WbRun *get_run(WbLiveBar *self)
{
    return wb_document_get_run(self->document);
}

static bool is_on(WbLiveBar *self)
{
    return gtk_widget_get_visible(GTK_WIDGET(self));
}

/* NULL says that all is well. */
static void show_status(WbLiveBar *self, const char *problem)
{
    bool any = wb_sliders_count(self->sliders) > 0;
    const char *usual = any ? _("The model reruns as you type or move a slider.")
                            : _("The model reruns as you type. Press + to give a number a slider.");
    gtk_label_set_text(self->status, problem ? problem : usual);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->status), problem);
    gtk_widget_set_css_classes(GTK_WIDGET(self->status),
                               (const char *[]){problem ? "warning" : "dim-label", NULL});
    gtk_widget_set_visible(self->sliders_scroller, any);

    g_autoptr(GpssRunOptions) options = wb_sliders_dup_options(self->sliders);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "live.reset", options->overrides->len > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "live.write", options->overrides->len > 0);
}

static void rerun(WbLiveBar *self)
{
    GpssModel *model = wb_document_get_model(self->document);
    self->again = false;
    if (!wb_document_is_translated(self->document))
        return;
    if (model->n_errors > 0 || model->n_blocks == 0) {
        show_status(self, model->n_errors ? _("Waiting until the model has no errors.") : NULL);
        return;
    }
    if (!gpss_model_starts_itself(model) && wb_run_get_start_count(get_run(self)) == 0) {
        show_status(self, _("Add a START command, or run the model once to give the count."));
        return;
    }
    g_autoptr(GpssRunOptions) options = wb_sliders_dup_options(self->sliders);
    options->timeout = QUICK_SECONDS;
    g_autoptr(GError) error = NULL;
    self->starting = true;
    self->running = wb_run_start(get_run(self), model, options, WB_RUN_LIVE, &error);
    self->starting = false;
    show_status(self, error ? error->message : NULL);
}

/* A run that the user started, and may be debugging, is not ours to abandon for a keystroke. */
static bool user_has_the_run(WbLiveBar *self)
{
    WbRunState state = wb_run_get_state(get_run(self));
    return !wb_run_is_live(get_run(self)) && (state == WB_RUN_RUNNING || state == WB_RUN_PAUSED);
}

static void translated_cb(WbLiveBar *self)
{
    if (!is_on(self))
        return;
    wb_sliders_set_model(self->sliders, wb_document_get_good_model(self->document));
    if (user_has_the_run(self))
        show_status(self, _("Waiting until your own run ends."));
    else
        rerun(self);
}

static void give_way(WbLiveBar *self)
{
    bool running = self->running;
    self->running = self->again = false;
    if (running)
        wb_run_stop(get_run(self));
}

/* Letting each run end gives the drag some results to show. */
static void moved_cb(WbLiveBar *self)
{
    if (self->running)
        self->again = true;
    else
        rerun(self);
}

static void show_values_of_run(WbLiveBar *self)
{
    const GpssRecipe *recipe = wb_run_get_recipe(get_run(self));
    wb_sliders_set_values(self->sliders, recipe ? recipe->options : NULL);
    show_status(self, NULL);
}

static void started_cb(WbLiveBar *self)
{
    if (self->starting)
        return;
    self->running = self->again = false;
    show_values_of_run(self);
}

static void ended_cb(WbLiveBar *self)
{
    const GpssStop *stop = wb_run_get_stop(get_run(self));
    bool ours = self->running;
    self->running = false;
    if (self->again)
        rerun(self);
    else if (!ours || !stop)
        show_status(self, NULL);
    else if (g_str_equal(stop->diagnostic.code, "time-limit"))
        show_status(self, _("The model is too slow for live mode. Shorten its run, or press F5."));
    else
        show_status(self, stop->diagnostic.message);
}

static void reset_sliders(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbLiveBar *self = WB_LIVE_BAR(widget);
    wb_sliders_set_values(self->sliders, NULL);
    rerun(self);
}

static void write_sliders(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbLiveBar *self = WB_LIVE_BAR(widget);
    if (wb_document_translate(self->document)->n_errors > 0)
        return;
    g_autoptr(GpssEdits) edits = wb_sliders_dup_edits(self->sliders);
    wb_document_apply_edits(self->document, edits);
}

static void follow_mode(WbLiveBar *self)
{
    bool on = self->document && !wb_document_is_report(self->document) &&
              g_settings_get_boolean(wb_get_preferences(), "live");
    gtk_widget_set_visible(GTK_WIDGET(self), on);
    if (!on) {
        give_way(self);
        wb_sliders_set_model(self->sliders, NULL);
        return;
    }
    wb_sliders_set_model(self->sliders, wb_document_get_good_model(self->document));
    show_values_of_run(self);
    if (wb_run_get_state(get_run(self)) == WB_RUN_IDLE || wb_run_is_stale(get_run(self)))
        translated_cb(self);
}

static void set_document(WbPanel *panel, WbDocument *document)
{
    WbLiveBar *self = WB_LIVE_BAR(panel);
    self->document = document;
    self->running = self->again = false;
    g_signal_group_set_target(self->document_signals, document);
    g_signal_group_set_target(self->run_signals, document ? get_run(self) : NULL);
    follow_mode(self);
}

static void attach(WbPanel *panel, WbWindow *window)
{
    static const WbCommand commands[] = {
        {{"live", .state = "false"}, N_("_Live Mode"), "<Control><Shift>l", WB_GROUP_RUN},
    };
    wb_window_add_commands(window, commands, G_N_ELEMENTS(commands), panel);
    /* In place of the plain one, an action that keeps its state in the preferences. */
    g_autoptr(GAction) live = g_settings_create_action(wb_get_preferences(), "live");
    g_action_map_add_action(G_ACTION_MAP(window), live);
    g_signal_connect_object(wb_get_preferences(), "changed::live", G_CALLBACK(follow_mode), panel,
                            G_CONNECT_SWAPPED);
}

static void panel_init(WbPanelInterface *panel)
{
    panel->attach = attach;
    panel->set_document = set_document;
}

static void wb_live_bar_dispose(GObject *object)
{
    WbLiveBar *self = WB_LIVE_BAR(object);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->run_signals);
    G_OBJECT_CLASS(wb_live_bar_parent_class)->dispose(object);
}

static void wb_live_bar_class_init(WbLiveBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = wb_live_bar_dispose;
    g_type_ensure(WB_TYPE_SLIDERS);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/report/live-bar.ui"));
    gtk_widget_class_bind_template_child(widget, WbLiveBar, status);
    gtk_widget_class_bind_template_child(widget, WbLiveBar, sliders);
    gtk_widget_class_bind_template_child(widget, WbLiveBar, sliders_scroller);
    gtk_widget_class_bind_template_callback(widget, moved_cb);
    gtk_widget_class_install_action(widget, "live.reset", NULL, reset_sliders);
    gtk_widget_class_install_action(widget, "live.write", NULL, write_sliders);
}

static void wb_live_bar_init(WbLiveBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->document_signals = g_signal_group_new(WB_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(self->document_signals, "translated", G_CALLBACK(translated_cb),
                                   self);
    g_signal_group_connect_swapped(self->document_signals, "edited", G_CALLBACK(give_way), self);
    self->run_signals = g_signal_group_new(WB_TYPE_RUN);
    g_signal_group_connect_swapped(self->run_signals, "started", G_CALLBACK(started_cb), self);
    g_signal_group_connect_swapped(self->run_signals, "ended", G_CALLBACK(ended_cb), self);
}
