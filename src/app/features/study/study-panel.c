#include "app/features/study/study-panel-private.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"

G_DEFINE_FINAL_TYPE(WbStudyPanel, wb_study_panel, WB_TYPE_PANEL)

static bool shows_results(WbStudyPanel *self)
{
    return g_strcmp0(gtk_stack_get_visible_child_name(self->pages), "results") == 0;
}

static char *count_runs(int64_t count)
{
    return g_strdup_printf(ngettext("%s run", "%s runs", (gulong)count),
                           gpss_number_count(count).text);
}

static char *describe_plan(const GpssStudyPlan *plan)
{
    const GpssStudy *study = plan->study;
    if (study->searches)
        return g_strdup_printf(ngettext("Planned: a search of at most %s run",
                                        "Planned: a search of at most %s runs",
                                        (gulong)study->budget),
                               gpss_number_count(study->budget).text);
    /* The answer key takes one more at each point, with the model's own seeds. */
    g_autofree char *runs = count_runs(((int64_t)study->runs + study->wants_key) * plan->n_points);
    g_autofree char *points = g_strdup_printf(ngettext("%s point", "%s points", plan->n_points),
                                              gpss_number_count(plan->n_points).text);
    return g_strdup_printf(
        study->precision > 0 ? _("Planned: %s, %s or more") : _("Planned: %s, %s"), points, runs);
}

static char *describe_results(const GpssStudyResults *results)
{
    g_autofree char *runs = count_runs(gpss_study_results_count(results).n_runs);
    return g_strdup_printf(results->is_complete ? _("Finished: %s") : _("Cancelled, keeping %s"),
                           runs);
}

/* Describes a study that is not running. */
static char *describe_state(WbStudyPanel *self, const char **css_class)
{
    const GpssStudyResults *results = wb_studies_get_results(self->studies);
    const char *problem = wb_studies_get_problem(self->studies);
    if (problem) {
        *css_class = "error";
        return g_strdup(problem);
    }
    if (!results || !shows_results(self))
        return describe_plan(wb_studies_get_plan(self->studies));
    if (!wb_studies_is_stale(self->studies))
        return describe_results(results);
    *css_class = "warning";
    return g_strdup(_("Out of date: the model or the plan has changed since these runs"));
}

static void swap_buttons(GtkWidget *going, GtkWidget *coming)
{
    gtk_widget_set_visible(coming, TRUE);
    if (gtk_widget_is_focus(going))
        gtk_widget_grab_focus(coming);
    gtk_widget_set_visible(going, FALSE);
}

static void show_status(WbStudyPanel *self)
{
    GpssStudyProgress progress;
    bool is_running = self->studies && wb_studies_get_progress(self->studies, &progress);
    const char *css_class = "dim-label";
    g_autofree char *status = is_running      ? gpss_study_progress_to_prose(&progress)
                              : self->studies ? describe_state(self, &css_class)
                                              : g_strdup("");
    gtk_label_set_text(self->status, status);
    gtk_widget_set_css_classes(GTK_WIDGET(self->status),
                               (const char *[]){"numeric", css_class, NULL});
    if (self->panel.window)
        wb_window_enable_command(self->panel.window, "study-cancel", is_running);
    swap_buttons(is_running ? self->run : self->cancel, is_running ? self->cancel : self->run);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), is_running);
    if (is_running)
        gtk_progress_bar_set_fraction(self->progress,
                                      (double)progress.done / (double)MAX(progress.total, 1));
}

static void show_results(WbStudyPanel *self)
{
    if (!self->panel.window)
        return;
    if (shows_results(self))
        self->owes_results = false;
    bool has_results = self->studies && wb_studies_get_results(self->studies);
    bool is_running = self->studies && wb_studies_get_progress(self->studies, NULL);
    /* For the moment before the first figures come, there is nothing to say. */
    gtk_widget_set_opacity(GTK_WIDGET(self->results_or_empty), has_results || !is_running ? 1 : 0);
    gtk_stack_set_visible_child_name(self->results_or_empty, has_results ? "results" : "empty");
    gtk_widget_set_opacity(GTK_WIDGET(self->results),
                           has_results && wb_studies_is_stale(self->studies) ? 0.65 : 1);
    if (!has_results || (shows_results(self) && gtk_widget_get_mapped(GTK_WIDGET(self))))
        wb_study_results_page_show(self->results, has_results ? self->studies : NULL);
    show_status(self);
}

static void checked_cb(WbStudyPanel *self)
{
    guint current = 0;
    g_auto(GStrv) names = wb_studies_list_names(self->studies, &current);
    self->is_listing = true;
    wb_drop_down_set(self->list, (const char *const *)names, current);
    self->is_listing = false;
    gtk_button_set_label(GTK_BUTTON(self->run), wb_studies_get_current(self->studies)->searches
                                                    ? _("Search for the Best")
                                                    : _("Run the Study"));
    wb_study_form_update(self->form);
    show_status(self);
}

/* A study with no results shows its plan, which is not the user's leaving the results. */
static void choose_page(WbStudyPanel *self)
{
    bool wanted = shows_results(self) || self->owes_results;
    bool has_results = wb_studies_get_results(self->studies) != NULL;
    gtk_stack_set_visible_child_name(self->pages, wanted && has_results ? "results" : "plan");
    self->owes_results = wanted && !has_results;
}

static void replaced_cb(WbStudyPanel *self)
{
    wb_study_results_page_show(self->results, NULL);
    wb_study_form_fill(self->form, self->studies);
    if (self->studies)
        choose_page(self);
}

/* A study opens on its answer, unless the user is at work on its plan. */
static void restored_cb(WbStudyPanel *self)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (!(focus && GTK_IS_EDITABLE(focus) && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->form))))
        gtk_stack_set_visible_child_name(self->pages, "results");
}

static void study_chosen_cb(WbStudyPanel *self)
{
    if (!self->is_listing && self->studies)
        wb_studies_choose(self->studies, gtk_drop_down_get_selected(self->list));
}

static void set_studies(WbStudyPanel *self, WbStudies *studies)
{
    if (studies == self->studies)
        return;
    if (self->studies) {
        wb_studies_set_watched(self->studies, self, false);
        wb_studies_forget_typos(self->studies);
    }
    self->studies = studies;
    g_signal_group_set_target(self->signals, studies);
    replaced_cb(self);
    if (studies)
        checked_cb(self);
}

static void catch_up(WbStudyPanel *self)
{
    bool is_mapped = gtk_widget_get_mapped(GTK_WIDGET(self));
    if (is_mapped && self->panel.document)
        set_studies(self, wb_document_get_studies(self->panel.document));
    if (self->studies)
        wb_studies_set_watched(self->studies, self, is_mapped);
    show_results(self);
}

static gboolean catch_up_cb(gpointer self)
{
    if (WB_PANEL(self)->window)
        catch_up(self);
    return G_SOURCE_REMOVE;
}

/* Reading a large model's studies and making their form each take a turn. */
static void follow_mapping(WbStudyPanel *self)
{
    if (self->studies || !self->panel.document || !gtk_widget_get_mapped(GTK_WIDGET(self))) {
        catch_up(self);
    } else {
        wb_document_get_studies(self->panel.document);
        g_idle_add_full(G_PRIORITY_HIGH_IDLE, catch_up_cb, g_object_ref(self), g_object_unref);
    }
}

WbStudies *wb_study_panel_reveal(WbStudyPanel *self, const char *page)
{
    wb_window_show_panel(self->panel.window, "study");
    set_studies(self, wb_document_get_studies(self->panel.document));
    wb_studies_set_watched(self->studies, self, true);
    gtk_stack_set_visible_child_name(self->pages, page);
    return self->studies;
}

static void follow_document(WbPanel *panel)
{
    WbStudyPanel *self = WB_STUDY_PANEL(panel);
    /* On show, the form turns straight to the new studies, and keeps its fields. */
    if (!panel->document || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        set_studies(self, NULL);
    follow_mapping(self);
}

static void attach(WbPanel *panel)
{
    WbStudyPanel *self = WB_STUDY_PANEL(panel);
    wb_study_panel_add_commands(self);
    show_status(self);
}

static void wb_study_panel_dispose(GObject *object)
{
    WbStudyPanel *self = WB_STUDY_PANEL(object);
    g_clear_object(&self->signals);
    G_OBJECT_CLASS(wb_study_panel_parent_class)->dispose(object);
}

static void wb_study_panel_class_init(WbStudyPanelClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_study_panel_dispose;
    g_type_ensure(WB_TYPE_STUDY_FORM);
    g_type_ensure(WB_TYPE_STUDY_RESULTS_PAGE);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/study/study-panel.ui"));
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, pages);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, results_or_empty);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, form);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, results);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, list_place);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, run);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, cancel);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, status);
    gtk_widget_class_bind_template_child(widget, WbStudyPanel, progress);
    gtk_widget_class_bind_template_callback(widget, follow_mapping);
    gtk_widget_class_bind_template_callback(widget, show_results);
}

static void wb_study_panel_init(WbStudyPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->list = wb_box_add(self->list_place, wb_drop_down_new(_("Study on show")));
    g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(study_chosen_cb), self);
    self->signals = g_signal_group_new(WB_TYPE_STUDIES);
    g_signal_group_connect_swapped(self->signals, "replaced", G_CALLBACK(replaced_cb), self);
    g_signal_group_connect_swapped(self->signals, "checked", G_CALLBACK(checked_cb), self);
    g_signal_group_connect_swapped(self->signals, "progress", G_CALLBACK(show_status), self);
    g_signal_group_connect_swapped(self->signals, "restored", G_CALLBACK(restored_cb), self);
    g_signal_group_connect_swapped(self->signals, "results", G_CALLBACK(show_results), self);
}
