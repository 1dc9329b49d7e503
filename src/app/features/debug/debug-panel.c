#include "app/features/debug/debug-panel.h"

#include "app/features/debug/page.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "debug/inspect/naming.h"

#include <math.h>

enum {
    /* For so long after the user moved the timeline, the run does not move it. */
    DRAG_TIME = G_TIME_SPAN_SECOND / 4,
};

static const WbDebugPage *const pages[] = {
    &wb_chains_page,  &wb_xact_page,        &wb_waits_page,
    &wb_watches_page, &wb_breakpoints_page, &wb_events_page,
};

struct _WbDebugPanel {
    WbPanel panel;
    GtkRange *timeline;
    GtkLabel *headline, *position, *problem, *hint;
    GtkWidget *failure;
    GtkStack *stack;

    WbDebugState state;
    int64_t drag_time;

    bool asking;     /* for an inspection */
    bool outdated;   /* the one at hand, or on its way */
    bool irrelevant; /* the one on its way is of another run */
    bool has_failed; /* and the next inspection chooses the page to open */
};

G_DEFINE_FINAL_TYPE(WbDebugPanel, wb_debug_panel, WB_TYPE_PANEL)

static bool is_in_sight(WbDebugPanel *self)
{
    return self->state.run && gtk_widget_get_mapped(GTK_WIDGET(self));
}

static const WbDebugPage *current_page(WbDebugPanel *self)
{
    gsize i = 0;

    while (!g_str_equal(pages[i]->name, gtk_stack_get_visible_child_name(self->stack)))
        i++;
    return pages[i];
}

static bool can_be_inspected(WbRun *run)
{
    double speed = wb_run_get_speed(run);

    if (wb_run_get_state(run) == WB_RUN_RUNNING)
        return speed > 0 && speed <= WB_RUN_ANIMATED_SPEED && !wb_run_is_live(run);
    return wb_run_get_state(run) != WB_RUN_IDLE;
}

static void refresh_page(WbDebugPanel *self)
{
    if (!is_in_sight(self))
        return;

    GtkWidget *widget = gtk_stack_get_visible_child(self->stack);
    bool blank = current_page(self)->needs_inspection && !self->state.inspection;
    const char *hint = NULL;

    if (blank && wb_run_get_state(self->state.run) == WB_RUN_IDLE)
        hint = _("Take a step, or run to a breakpoint, to see where every transaction is and what "
                 "it is waiting for. After a run, drag the timeline to any moment of it.");
    else if (blank && !can_be_inspected(self->state.run))
        hint = _("Pause the run, or slow it down, to see its transactions.");
    wb_label_show(self->hint, hint);
    gtk_widget_set_opacity(widget, blank ? 0 : 1);
    gtk_widget_set_sensitive(widget, !blank);
    if (!blank)
        current_page(self)->refresh(widget);
}

static char *describe_moment(WbRun *run)
{
    const GpssSnapshot *snapshot = wb_run_get_snapshot(run);

    if (wb_run_get_state(run) == WB_RUN_IDLE)
        return g_strdup(_("The model has not run yet."));
    if (!snapshot || !can_be_inspected(run))
        return g_strdup(_("The model is running."));
    if (snapshot->position == 0 || !snapshot->active)
        return g_strdup(_("No transaction has moved yet."));

    GpssNumberText clock = gpss_name_time(snapshot->clock);
    GpssNumberText xact = gpss_name_xact(snapshot->active->number);
    if (snapshot->active->current == 0)
        return g_strdup_printf(_("Clock %s: transaction %s is about to arrive."), clock.text,
                               xact.text);

    g_autofree char *block = gpss_name_block(snapshot->model, snapshot->active->current);
    return g_strdup_printf(_("Clock %s: transaction %s entered %s."), clock.text, xact.text, block);
}

static void refresh_summary(WbDebugPanel *self)
{
    WbRun *run = self->state.run;
    const GpssStop *stop = wb_run_get_stop(run);
    g_autofree char *moment = stop ? NULL : describe_moment(run);
    g_autofree char *problem =
        stop ? g_strjoin(" ", stop->diagnostic.message, stop->diagnostic.remedy, NULL) : NULL;

    wb_label_show(self->headline, wb_run_get_remark(run) ? wb_run_get_remark(run) : moment);
    wb_label_show(self->problem, problem);
    gtk_widget_set_visible(self->failure, stop != NULL);
}

static void timeline_moved_cb(WbDebugPanel *self)
{
    self->drag_time = g_get_monotonic_time();
    wb_run_seek(self->state.run, llround(gtk_range_get_value(self->timeline)));
}

static void refresh_timeline(WbDebugPanel *self)
{
    WbRun *run = self->state.run;
    int64_t position = wb_run_get_position(run), extent = wb_run_get_extent(run);
    GpssNumberText whole = gpss_number_count(extent);
    g_autofree char *text = g_strdup_printf(C_("block entries", "%s of %s"),
                                            gpss_number_count(position).text, whole.text);

    /* A steady width, or the slider would shift under the pointer. */
    gtk_label_set_width_chars(self->position, (int)(g_utf8_strlen(whole.text, -1) * 2 + 3));
    gtk_label_set_text(self->position, text);
    gtk_widget_set_sensitive(GTK_WIDGET(self->timeline), extent > 0);
    if (g_get_monotonic_time() - self->drag_time > DRAG_TIME) {
        g_signal_handlers_block_by_func(self->timeline, timeline_moved_cb, self);
        gtk_range_set_range(self->timeline, 0, (double)MAX(extent, 1));
        gtk_range_set_increments(self->timeline, 1, ceil((double)extent / 20));
        gtk_range_set_value(self->timeline, (double)position);
        g_signal_handlers_unblock_by_func(self->timeline, timeline_moved_cb, self);
    }
}

static gpointer inspect(const GpssTimeline *timeline, int64_t xact, GCancellable *cancellable)
{
    return gpss_inspect(timeline, xact, cancellable);
}

static void ask_for_inspection(WbDebugPanel *self);

static void inspected_cb(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(WbDebugPanel) self = data;
    g_autoptr(GpssInspection) inspection = g_task_propagate_pointer(G_TASK(result), NULL);

    self->asking = false;
    if (inspection && !self->irrelevant && can_be_inspected(self->state.run)) {
        g_clear_pointer(&self->state.inspection, gpss_inspection_free);
        self->state.inspection = g_steal_pointer(&inspection);
        if (self->has_failed && !self->outdated) {
            self->has_failed = false;
            gtk_stack_set_visible_child_name(self->stack, self->state.inspection->standstill
                                                              ? wb_waits_page.name
                                                              : wb_xact_page.name);
        }
        refresh_page(self);
    }
    ask_for_inspection(self);
}

static void ask_for_inspection(WbDebugPanel *self)
{
    if (self->asking || !self->outdated || !is_in_sight(self) || !can_be_inspected(self->state.run))
        return;
    self->asking = true;
    self->outdated = self->irrelevant = false;
    wb_run_ask(self->state.run, inspect, wb_run_get_followed(self->state.run),
               (GDestroyNotify)gpss_inspection_free, inspected_cb, g_object_ref(self));
}

static void refresh(WbDebugPanel *self)
{
    self->outdated = true;
    if (!is_in_sight(self) || !can_be_inspected(self->state.run))
        g_clear_pointer(&self->state.inspection, gpss_inspection_free);
    if (!is_in_sight(self))
        return;

    refresh_summary(self);
    refresh_timeline(self);
    /* A page of the old inspection stays as it is until the new one comes. */
    if (!self->state.inspection || !current_page(self)->needs_inspection)
        refresh_page(self);
    ask_for_inspection(self);
}

static void start_afresh(WbDebugPanel *self)
{
    self->irrelevant = true;
    self->has_failed = false;
    self->drag_time = 0;
    g_clear_pointer(&self->state.inspection, gpss_inspection_free);
    refresh(self);
}

static void ended_cb(WbDebugPanel *self)
{
    const GpssStop *stop = wb_run_get_stop(self->state.run);

    if (stop && !wb_run_is_live(self->state.run)) {
        self->has_failed = true;
        wb_run_set_followed(self->state.run, stop->xact);
        wb_window_show_panel(self->panel.window, "debug");
    }
}

/* The diagram shows the place of a breakpoint well enough to be left in sight. */
static void breakpoint_hit_cb(WbDebugPanel *self)
{
    if (!gtk_widget_get_mapped(wb_window_get_panel(self->panel.window, "diagram")))
        wb_window_show_panel(self->panel.window, "debug");
}

static void show_page_cb(GSimpleAction *action, GVariant *name, gpointer data)
{
    WbDebugPanel *self = data;
    GtkWidget *page = gtk_stack_get_child_by_name(self->stack, g_variant_get_string(name, NULL));

    wb_window_show_panel(self->panel.window, "debug");
    if (page)
        gtk_stack_set_visible_child(self->stack, page);
}

static void follow_cb(GSimpleAction *action, GVariant *xact, gpointer data)
{
    WbRun *run = WB_DEBUG_PANEL(data)->state.run;

    if (run)
        wb_run_set_followed(run, MAX(g_variant_get_int64(xact), 0));
}

static const WbCommand commands[] = {
    {{"debug-page", show_page_cb, "s"}},
    {{"follow", follow_cb, "x"}},
};

static void attach(WbPanel *panel)
{
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), panel);
}

static void follow_document(WbPanel *panel)
{
    WbDebugPanel *self = WB_DEBUG_PANEL(panel);

    self->state.document = panel->run ? panel->document : NULL;
    self->state.run = panel->run;
    gtk_widget_set_visible(adw_bin_get_child(ADW_BIN(self)), self->state.run != NULL);
    start_afresh(self);
}

static void wb_debug_panel_dispose(GObject *object)
{
    WbDebugPanel *self = WB_DEBUG_PANEL(object);

    g_clear_pointer(&self->state.inspection, gpss_inspection_free);
    self->state = (WbDebugState){0};
    self->irrelevant = true;
    G_OBJECT_CLASS(wb_debug_panel_parent_class)->dispose(object);
}

static void wb_debug_panel_class_init(WbDebugPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_debug_panel_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                WB_RESOURCE("ui/features/debug/debug-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbDebugPanel, timeline);
    gtk_widget_class_bind_template_child(widget_class, WbDebugPanel, headline);
    gtk_widget_class_bind_template_child(widget_class, WbDebugPanel, position);
    gtk_widget_class_bind_template_child(widget_class, WbDebugPanel, problem);
    gtk_widget_class_bind_template_child(widget_class, WbDebugPanel, failure);
    gtk_widget_class_bind_template_child(widget_class, WbDebugPanel, hint);
    gtk_widget_class_bind_template_child(widget_class, WbDebugPanel, stack);
}

static void wb_debug_panel_init(WbDebugPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++)
        gtk_stack_add_titled(self->stack, pages[i]->build(&self->state), pages[i]->name,
                             g_dpgettext2(GETTEXT_PACKAGE, "debug page", pages[i]->title));
    g_signal_connect_swapped(self->stack, "notify::visible-child", G_CALLBACK(refresh_page), self);
    g_signal_connect_swapped(self->timeline, "value-changed", G_CALLBACK(timeline_moved_cb), self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);

    wb_panel_on_run(self, "started", G_CALLBACK(start_afresh));
    wb_panel_on_run(self, "updated", G_CALLBACK(refresh));
    wb_panel_on_run(self, "followed", G_CALLBACK(refresh));
    wb_panel_on_run(self, "breakpoints-changed", G_CALLBACK(refresh_page));
    wb_panel_on_run(self, "ended", G_CALLBACK(ended_cb));
    wb_panel_on_run(self, "breakpoint-hit", G_CALLBACK(breakpoint_hit_cb));

    wb_panel_on_document(self, "translated", G_CALLBACK(refresh_page));
}
