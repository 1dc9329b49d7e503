#include "app/features/report/live-bar.h"

#include "app/document/run.h"
#include "app/support/resources.h"
#include "app/widgets/sliders.h"
#include "base/i18n.h"

#define QUICK_SECONDS 2.0

struct _WbLiveBar {
    WbPanel panel;
    GtkLabel *status;
    WbSliders *sliders;
    GtkWidget *sliders_scroller;

    bool starting; /* the run that is about to announce itself is ours */
    bool running;  /* ours is under way */
    bool again;    /* a slider has moved since it began */
};

G_DEFINE_FINAL_TYPE(WbLiveBar, wb_live_bar, WB_TYPE_PANEL)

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
    GpssModel *model = wb_document_get_model(self->panel.document);
    self->again = false;
    if (!wb_document_is_translated(self->panel.document))
        return;
    if (model->n_errors > 0 || model->n_blocks == 0) {
        show_status(self, model->n_errors ? _("Waiting until the model has no errors.") : NULL);
        return;
    }
    if (!gpss_model_starts_itself(model) && wb_run_get_start_count(self->panel.run) == 0) {
        show_status(self, _("Add a START command, or run the model once to give the count."));
        return;
    }
    g_autoptr(GpssRunOptions) options = wb_sliders_dup_options(self->sliders);
    options->timeout = QUICK_SECONDS;
    g_autoptr(GError) error = NULL;
    self->starting = true;
    self->running = wb_run_start(self->panel.run, model, options, WB_RUN_LIVE, &error);
    self->starting = false;
    show_status(self, error ? error->message : NULL);
}

/* A run that the user started, and may be debugging, is not ours to abandon for a keystroke. */
static bool user_has_the_run(WbLiveBar *self)
{
    WbRunState state = wb_run_get_state(self->panel.run);
    return !wb_run_is_live(self->panel.run) && (state == WB_RUN_RUNNING || state == WB_RUN_PAUSED);
}

static void translated_cb(WbLiveBar *self)
{
    if (!is_on(self))
        return;
    wb_sliders_set_model(self->sliders, wb_document_get_good_model(self->panel.document));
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
        wb_run_stop(self->panel.run);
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
    const GpssRecipe *recipe = wb_run_get_recipe(self->panel.run);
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
    const GpssStop *stop = wb_run_get_stop(self->panel.run);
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
    if (wb_document_translate(self->panel.document)->n_errors > 0)
        return;
    g_autoptr(GpssEdits) edits = wb_sliders_dup_edits(self->sliders);
    wb_document_apply_edits(self->panel.document, edits);
}

static void follow_mode(WbLiveBar *self)
{
    bool on = self->panel.run && g_settings_get_boolean(wb_get_preferences(), "live");
    gtk_widget_set_visible(GTK_WIDGET(self), on);
    if (!on) {
        give_way(self);
        wb_sliders_set_model(self->sliders, NULL);
        return;
    }
    wb_sliders_set_model(self->sliders, wb_document_get_good_model(self->panel.document));
    show_values_of_run(self);
    if (wb_run_get_state(self->panel.run) == WB_RUN_IDLE || wb_run_is_stale(self->panel.run))
        translated_cb(self);
}

static void follow_document(WbPanel *panel)
{
    WbLiveBar *self = WB_LIVE_BAR(panel);
    self->running = self->again = false;
    follow_mode(self);
}

static void attach(WbPanel *panel)
{
    static const WbCommand commands[] = {
        {{"live", .state = "false"}, N_("_Live Mode"), "<Control><Shift>l", WB_GROUP_RUN},
    };
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), panel);
    /* In place of the plain one, an action that keeps its state in the preferences. */
    g_autoptr(GAction) live = g_settings_create_action(wb_get_preferences(), "live");
    g_action_map_add_action(G_ACTION_MAP(panel->window), live);
    g_signal_connect_object(wb_get_preferences(), "changed::live", G_CALLBACK(follow_mode), panel,
                            G_CONNECT_SWAPPED);
}

static void wb_live_bar_class_init(WbLiveBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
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
    wb_panel_on_document(self, "translated", G_CALLBACK(translated_cb));
    wb_panel_on_document(self, "edited", G_CALLBACK(give_way));
    wb_panel_on_run(self, "started", G_CALLBACK(started_cb));
    wb_panel_on_run(self, "ended", G_CALLBACK(ended_cb));
}
