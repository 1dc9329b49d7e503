#include "app/features/watch/watch-panel.h"

#include "app/document/debugging.h"
#include "app/document/run.h"
#include "app/features/watch/stage.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "app/widgets/sliders.h"
#include "base/i18n.h"
#include "figure/chart/scale.h"

#include <math.h>

#define LONGEST_FRAME 0.1 /* seconds; a stall is not made up for */
#define SLIDER_RUN_SECONDS 5.0

enum {
    SLOWER_PACES = 4,
    N_PACES = 14,
    CLOCK_INTERVAL = 100000, /* microseconds between updates of the clock's label and slider */
};

struct _WbWatchPanel {
    WbPanel panel;
    GtkStack *stack; /* all that goes to the whole screen */
    AdwStatusPage *status;
    GtkBox *stage_row;
    GtkButton *play;
    GtkAdjustment *moment;
    GtkLabel *clock;
    GtkDropDown *pace;
    GtkWidget *stage, *run_button, *sliders_scroller, *add;
    WbSliders *sliders;
    GtkWindow *screen; /* while presenting */

    WbPlayer *player;
    bool is_behind, is_quiet, takes_run_along;
    double paces[N_PACES];
    guint tick;
    gint64 last_frame, last_clock;
};

G_DEFINE_FINAL_TYPE(WbWatchPanel, wb_watch_panel, WB_TYPE_PANEL)

static void show_play_button(WbWatchPanel *self)
{
    const char *name = self->tick ? C_("animation", "Pause") : C_("animation", "Play");
    gtk_button_set_icon_name(self->play, self->tick ? "media-playback-pause-symbolic"
                                                    : "media-playback-start-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->play), name);
    wb_name_widget(self->play, name);
}

static void stop_playing(WbWatchPanel *self)
{
    if (!self->tick)
        return;
    gtk_widget_remove_tick_callback(self->stage, self->tick);
    self->tick = 0;
    show_play_button(self);
    wb_player_seek(self->player, wb_player_get_time(self->player));
}

static gboolean tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    WbWatchPanel *self = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    double seconds = CLAMP((double)(now - self->last_frame) / G_USEC_PER_SEC, 0, LONGEST_FRAME);
    self->last_frame = now;
    if (!wb_player_advance(self->player, seconds,
                           self->paces[MIN(gtk_drop_down_get_selected(self->pace), N_PACES - 1)]))
        stop_playing(self);
    return G_SOURCE_CONTINUE;
}

static void start_playing(WbWatchPanel *self)
{
    const WbPlayback *playback = wb_player_get_playback(self->player);
    if (self->tick || !playback)
        return;
    if (wb_player_get_time(self->player) >= playback->end)
        wb_player_seek(self->player, 0);
    self->tick = gtk_widget_add_tick_callback(self->stage, tick_cb, self, NULL);
    show_play_button(self);
}

static void take_run_along(WbWatchPanel *self)
{
    int64_t position = wb_player_get_position(self->player);
    if (position < 0)
        return;
    self->takes_run_along = false;
    if (self->panel.run && wb_run_get_state(self->panel.run) != WB_RUN_RUNNING && !self->is_behind)
        wb_run_seek(self->panel.run, position);
}

static void changed_cb(WbWatchPanel *self)
{
    gint64 now = g_get_monotonic_time();
    if (self->tick && now - self->last_clock < CLOCK_INTERVAL)
        return;
    self->last_clock = now;
    const WbPlayback *playback = wb_player_get_playback(self->player);
    double time = wb_player_get_time(self->player);
    self->is_quiet = true;
    gtk_adjustment_configure(self->moment, time, 0, playback->end, playback->end / 500,
                             playback->end / 20, 0);
    self->is_quiet = false;
    g_autoptr(GpssScene) scene = wb_player_dup_scene(self->player);
    gtk_label_set_text(self->clock,
                       scene ? gpss_number_prose(time, playback->end < 1000 ? 2 : 0).text : "…");
    if (scene && !self->tick) {
        g_autofree char *description = gpss_scene_describe(scene, playback->scheme);
        wb_describe_widget(self->stage, description);
    }
    if (self->takes_run_along)
        take_run_along(self);
}

static void moment_chosen_cb(WbWatchPanel *self)
{
    stop_playing(self);
    self->takes_run_along = true;
    take_run_along(self);
}

static void dragged_cb(WbWatchPanel *self)
{
    if (!self->is_quiet)
        wb_player_seek(self->player, gtk_adjustment_get_value(self->moment));
}

/* Round numbers about the usual pace. One that the user has is kept, if it is still among them. */
static void offer_paces(WbWatchPanel *self, double usual)
{
    static const double steps[] = {1, 2, 5};
    double old = self->paces[MIN(gtk_drop_down_get_selected(self->pace), N_PACES - 1)];
    guint chosen = SLOWER_PACES;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; i < N_PACES; i++) {
        double rank = round(3 * log10(usual)) + i - SLOWER_PACES, power = floor(rank / 3);
        self->paces[i] = steps[(int)(rank - 3 * power)] * pow(10, power);
        chosen = self->paces[i] == old ? (guint)i : chosen;
        g_autofree char *name =
            g_strdup_printf(_("%s a second"), gpss_chart_number(self->paces[i]).text);
        g_strv_builder_add(names, name);
    }
    g_auto(GStrv) list = g_strv_builder_end(names);
    wb_drop_down_set(self->pace, (const char *const *)list, chosen);
}

static void show_status(WbWatchPanel *self, const char *text, bool offers_run)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_status_page_set_description(self->status, markup);
    gtk_widget_set_visible(self->run_button, offers_run);
    gtk_stack_set_visible_child_name(self->stack, "status");
}

static void loaded_cb(WbWatchPanel *self)
{
    const WbPlayback *playback = wb_player_get_playback(self->player);
    if (!playback) {
        stop_playing(self);
        show_status(self, wb_player_get_problem(self->player), false);
        return;
    }
    offer_paces(self, playback->usual_pace);
    wb_widget_take_item_key(self->add,
                            g_strdup(playback->chart_key ? playback->chart_key : "q-scheme"));
    gtk_stack_set_visible_child_name(self->stack, "stage");
    if (wb_player_get_time(self->player) == 0 && gtk_widget_get_mapped(GTK_WIDGET(self)))
        start_playing(self);
}

static void catch_up(WbWatchPanel *self)
{
    WbRun *run = self->panel.run;
    if (!self->is_behind || !(gtk_widget_get_mapped(GTK_WIDGET(self)) || self->screen))
        return;
    bool is_ready = run && wb_run_get_snapshot(run) && wb_run_get_state(run) != WB_RUN_RUNNING;
    bool is_idle = !run || wb_run_get_state(run) == WB_RUN_IDLE;
    if (!wb_player_get_playback(self->player))
        show_status(self,
                    is_idle ? _("Run the model, then watch its customers move through the scheme.")
                            : _("It will begin in a moment."),
                    is_idle);
    if (!is_ready)
        return;
    self->is_behind = false;
    wb_player_load(self->player, wb_run_get_recipe(run), wb_run_get_snapshot(run),
                   wb_document_get_project(self->panel.document));
}

static void outdate(WbWatchPanel *self)
{
    self->is_behind = true;
    catch_up(self);
}

/* A run that pauses further on than before has more to show. */
static void state_cb(WbWatchPanel *self)
{
    const WbPlayback *playback = wb_player_get_playback(self->player);
    const GpssRecipe *recipe = wb_run_get_recipe(self->panel.run);
    self->is_behind |= playback && recipe && recipe->end != playback->recipe->end;
    catch_up(self);
}

static void project_changed_cb(WbWatchPanel *self)
{
    /* The scheme and the plot are edited in other panels, while this one is hidden. */
    self->is_behind |= !gtk_widget_get_mapped(GTK_WIDGET(self)) && !self->screen;
}

static void sliders_moved_cb(WbWatchPanel *self)
{
    GpssModel *model =
        self->panel.document ? wb_document_get_good_model(self->panel.document) : NULL;
    g_autoptr(GpssRunOptions) options = wb_sliders_dup_options(self->sliders);
    options->timeout = SLIDER_RUN_SECONDS;
    g_autoptr(GError) error = NULL;
    if (model && !wb_run_start(self->panel.run, model, options, WB_RUN_LIVE, &error))
        wb_show_message(self->stage, _("The Model Cannot Be Run"), error->message);
}

static void stop_presenting(WbWatchPanel *self)
{
    GtkWindow *screen = g_steal_pointer(&self->screen);
    if (!screen)
        return;
    stop_playing(self);
    g_autoptr(GtkStack) stack = g_object_ref(self->stack);
    gtk_window_set_focus(screen, NULL);
    gtk_window_set_child(screen, NULL);
    gtk_widget_set_visible(self->add, TRUE);
    gtk_widget_set_visible(self->sliders_scroller, FALSE);
    wb_sliders_set_model(self->sliders, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(stack));
    gtk_window_destroy(screen);
}

static gboolean screen_closed_cb(WbWatchPanel *self)
{
    stop_presenting(self);
    return TRUE;
}

static void present(WbWatchPanel *self)
{
    if (wb_run_get_state(self->panel.run) == WB_RUN_IDLE || wb_run_is_stale(self->panel.run))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.run", NULL);
    if (wb_run_get_state(self->panel.run) == WB_RUN_IDLE)
        return;
    stop_playing(self);
    wb_sliders_set_model(self->sliders, wb_document_get_good_model(self->panel.document));
    wb_sliders_set_values(self->sliders, wb_run_get_recipe(self->panel.run)->options);
    gtk_widget_set_visible(self->add, FALSE);
    gtk_widget_set_visible(self->sliders_scroller, wb_sliders_count(self->sliders) > 0);
    g_autoptr(GtkStack) stack = g_object_ref(self->stack);
    gtk_window_set_focus(GTK_WINDOW(self->panel.window), NULL);
    adw_bin_set_child(ADW_BIN(self), NULL);
    self->screen =
        g_object_new(GTK_TYPE_WINDOW, "title", _("Presentation"), "child", stack, "transient-for",
                     self->panel.window, "modal", TRUE, "decorated", FALSE, "default-width",
                     gtk_widget_get_width(GTK_WIDGET(self->panel.window)), "default-height",
                     gtk_widget_get_height(GTK_WIDGET(self->panel.window)), NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->screen), "presentation");
    g_signal_connect_swapped(self->screen, "close-request", G_CALLBACK(screen_closed_cb), self);
    gtk_window_fullscreen(self->screen);
    gtk_window_present(self->screen);
    gtk_widget_grab_focus(self->stage);
    catch_up(self);
    start_playing(self);
}

static void toggle_presenting(WbWatchPanel *self)
{
    if (self->screen) {
        stop_presenting(self);
    } else if (self->panel.run) {
        wb_window_show_panel(self->panel.window, "watch");
        present(self);
    }
}

static void present_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    toggle_presenting(data);
}

/* These are no actions, which GTK 4.8 loses when their buttons move to another window. */
static void play_cb(WbWatchPanel *self)
{
    (self->tick ? stop_playing : start_playing)(self);
}

static void back_cb(WbWatchPanel *self)
{
    stop_playing(self);
    wb_player_step(self->player, false);
}

static void forward_cb(WbWatchPanel *self)
{
    stop_playing(self);
    wb_player_step(self->player, true);
}

static gboolean key_cb(WbWatchPanel *self, guint key, guint code, GdkModifierType state)
{
    bool on_stage = gtk_widget_is_focus(self->stage);
    if (self->screen && (key == GDK_KEY_Escape || key == GDK_KEY_F11))
        stop_presenting(self);
    else if (on_stage && key == GDK_KEY_space)
        play_cb(self);
    else if (on_stage && (key == GDK_KEY_Left || key == GDK_KEY_Right))
        (key == GDK_KEY_Left ? back_cb : forward_cb)(self);
    else if (on_stage && key == GDK_KEY_Return)
        moment_chosen_cb(self);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static void attach(WbPanel *panel)
{
    static const WbCommand commands[] = {
        {{"present", present_cb}, N_("_Present"), "F11", WB_GROUP_VIEW, WB_COMMAND_NEEDS_DOCUMENT},
    };
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), panel);
}

static void follow_document(WbPanel *panel)
{
    WbWatchPanel *self = WB_WATCH_PANEL(panel);
    self->takes_run_along = false;
    stop_presenting(self);
    stop_playing(self);
    wb_player_unload(self->player);
    outdate(self);
}

static void unmap_cb(WbWatchPanel *self)
{
    if (!self->screen)
        stop_playing(self);
}

static void wb_watch_panel_dispose(GObject *object)
{
    WbWatchPanel *self = WB_WATCH_PANEL(object);
    g_clear_object(&self->player);
    G_OBJECT_CLASS(wb_watch_panel_parent_class)->dispose(object);
}

static void wb_watch_panel_class_init(WbWatchPanelClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_watch_panel_dispose;
    g_type_ensure(WB_TYPE_SLIDERS);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/watch/watch-panel.ui"));
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, stack);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, status);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, stage_row);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, play);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, moment);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, clock);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, pace);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, run_button);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, sliders_scroller);
    gtk_widget_class_bind_template_child(widget, WbWatchPanel, sliders);
    gtk_widget_class_bind_template_callback(widget, dragged_cb);
    gtk_widget_class_bind_template_callback(widget, sliders_moved_cb);
    gtk_widget_class_bind_template_callback(widget, key_cb);
    gtk_widget_class_bind_template_callback(widget, back_cb);
    gtk_widget_class_bind_template_callback(widget, play_cb);
    gtk_widget_class_bind_template_callback(widget, forward_cb);
    gtk_widget_class_bind_template_callback(widget, toggle_presenting);
}

static void wb_watch_panel_init(WbWatchPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->player = g_object_new(WB_TYPE_PLAYER, NULL);
    self->stage = wb_stage_new(self->player);
    wb_name_widget(self->stage, _("The moving scheme"));
    gtk_box_prepend(self->stage_row, self->stage);
    self->add = wb_item_menu_button_new();
    wb_widget_take_item_key(self->add, NULL);
    gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->pace))), self->add,
                               GTK_WIDGET(self->pace));
    show_play_button(self);
    g_signal_connect_object(self->player, "loaded", G_CALLBACK(loaded_cb), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->player, "changed", G_CALLBACK(changed_cb), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->stage, "moment-chosen", G_CALLBACK(moment_chosen_cb), self);
    g_signal_connect(self, "map", G_CALLBACK(catch_up), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(unmap_cb), NULL);

    wb_panel_on_run(self, "started", G_CALLBACK(outdate));
    wb_panel_on_run(self, "ended", G_CALLBACK(outdate));
    wb_panel_on_run(self, "notify::state", G_CALLBACK(state_cb));
    wb_panel_on_document(self, "project-changed", G_CALLBACK(project_changed_cb));
}
