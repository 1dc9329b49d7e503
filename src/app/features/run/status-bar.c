#include "app/features/run/status-bar.h"

#include "app/document/debugging.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>

enum {
    RATE_PERIOD = G_TIME_SPAN_SECOND / 2,
    /* Nobody reads figures that change faster, and each change lays the window out again. */
    FIGURES_PERIOD = G_TIME_SPAN_SECOND / 12,
};

struct _WbStatusBar {
    WbPanel panel;
    GtkLabel *state, *title, *clock, *percent, *blocks, *rate;
    GtkWidget *stale;
    GtkProgressBar *progress;

    int64_t shown_time;
    int64_t rate_time, rate_position; /* when the rate was last measured; 0 if it was not */
};

G_DEFINE_FINAL_TYPE(WbStatusBar, wb_status_bar, WB_TYPE_PANEL)

/* Takes `text` over; NULL hides the label. */
static void show_text(GtkLabel *label, char *text)
{
    wb_label_show(label, text);
    g_free(text);
}

static char *describe_rate(double rate)
{
    if (rate >= 1e6)
        return g_strdup_printf(_("%s M blocks/s"), gpss_number_prose(rate / 1e6, 1).text);
    return g_strdup_printf(P_("%s block/s", "%s blocks/s", llround(rate)),
                           gpss_number_count(llround(rate)).text);
}

static void measure_rate(WbStatusBar *self, const GpssSnapshot *snapshot, int64_t now)
{
    int64_t period = now - self->rate_time;

    if (!snapshot || wb_run_get_state(self->panel.run) != WB_RUN_RUNNING) {
        self->rate_time = 0;
        show_text(self->rate, NULL);
    } else if (self->rate_time == 0 || period >= RATE_PERIOD) {
        if (self->rate_time > 0)
            show_text(self->rate, describe_rate((double)(snapshot->position - self->rate_position) *
                                                G_TIME_SPAN_SECOND / (double)period));
        self->rate_time = now;
        self->rate_position = snapshot->position;
    }
}

static void show_progress(WbStatusBar *self, const GpssSnapshot *snapshot)
{
    bool counts = snapshot && snapshot->start_count > 0;
    double done = counts ? 1 - (double)snapshot->termination_count / snapshot->start_count : 0;

    done = CLAMP(done, 0, 1);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), counts);
    /* A timer segment counts only once, at the very end. */
    if (counts && done == 0 && wb_run_get_state(self->panel.run) == WB_RUN_RUNNING) {
        gtk_progress_bar_pulse(self->progress);
        show_text(self->percent, NULL);
        return;
    }
    gtk_progress_bar_set_fraction(self->progress, done);
    show_text(self->percent, counts ? g_strdup_printf("%d%%", (int)(done * 100 + 1e-9)) : NULL);
}

static void refresh(WbStatusBar *self)
{
    static const char *const names[] = {
        [WB_RUN_IDLE] = NC_("run", "Not run yet"), [WB_RUN_RUNNING] = NC_("run", "Running"),
        [WB_RUN_PAUSED] = NC_("run", "Paused"),    [WB_RUN_FINISHED] = NC_("run", "Finished"),
        [WB_RUN_STOPPED] = NC_("run", "Stopped"),  [WB_RUN_FAILED] = NC_("run", "Error stop"),
    };
    const GpssSnapshot *snapshot = self->panel.run ? wb_run_get_snapshot(self->panel.run) : NULL;
    WbRunState state = self->panel.run ? wb_run_get_state(self->panel.run) : WB_RUN_IDLE;

    self->shown_time = g_get_monotonic_time();
    gtk_label_set_text(self->state, self->panel.run && wb_run_is_busy(self->panel.run)
                                        ? C_("run", "Working…")
                                        : g_dpgettext2(GETTEXT_PACKAGE, "run", names[state]));
    wb_widget_set_class(self->state, "error", state == WB_RUN_FAILED);
    gtk_widget_set_visible(self->stale, self->panel.run && wb_run_is_stale(self->panel.run));

    show_text(self->title, self->panel.run ? g_strdup(wb_run_get_title(self->panel.run)) : NULL);
    show_text(self->clock,
              snapshot ? g_strdup_printf(_("Clock: %s"), gpss_number_prose(snapshot->clock, 3).text)
                       : NULL);
    show_text(self->blocks, snapshot ? g_strdup_printf(_("Block entries: %s"),
                                                       gpss_number_count(snapshot->position).text)
                                     : NULL);
    show_progress(self, snapshot);
    measure_rate(self, snapshot, self->shown_time);
}

static void updated_cb(WbStatusBar *self)
{
    if (wb_run_get_state(self->panel.run) != WB_RUN_RUNNING ||
        g_get_monotonic_time() - self->shown_time >= FIGURES_PERIOD)
        refresh(self);
}

static void follow_document(WbPanel *panel)
{
    WbStatusBar *self = WB_STATUS_BAR(panel);

    self->rate_time = 0;
    gtk_widget_set_visible(GTK_WIDGET(self), panel->run != NULL);
    refresh(self);
}

static void wb_status_bar_class_init(WbStatusBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    WB_PANEL_CLASS(class)->follow_document = follow_document;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                WB_RESOURCE("ui/features/run/status-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, state);
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, title);
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, clock);
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, progress);
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, percent);
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, blocks);
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, rate);
    gtk_widget_class_bind_template_child(widget_class, WbStatusBar, stale);
}

static void wb_status_bar_init(WbStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    wb_panel_on_run(self, "updated", G_CALLBACK(updated_cb));
    wb_panel_on_run(self, "started", G_CALLBACK(refresh));
    wb_panel_on_run(self, "notify::state", G_CALLBACK(refresh));
    wb_panel_on_run(self, "notify::stale", G_CALLBACK(refresh));
    wb_panel_on_run(self, "notify::busy", G_CALLBACK(refresh));
}
