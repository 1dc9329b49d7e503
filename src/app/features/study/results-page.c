#include "app/features/study/results-page.h"

#include "app/document/run.h"
#include "app/features/study/analyses.h"
#include "app/features/study/chart.h"
#include "app/features/study/points-table.h"
#include "app/features/study/results-common.h"
#include "app/shell/other-models.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "figure/text.h"

struct _WbStudyResultsPage {
    GtkBox parent;
    GtkScrolledWindow *scroller;
    GtkBox *sections;
    GtkLabel *answer, *warnings, *selection;
    GtkWidget *apply;
    WbStudyChart *chart;
    WbAnalyses *analyses;
    WbPointsTable *table;
    WbSection *key, *failures, *theory, *working, *runs;

    WbStudies *studies;
    GpssStudyResults *results;
    int chosen_point; /* by the user, or -1 */
    int32_t run;      /* at that point, from its first; or GPSS_STUDY_OWN_SEEDS */
};

G_DEFINE_FINAL_TYPE(WbStudyResultsPage, wb_study_results_page, GTK_TYPE_BOX)

static guint get_point(WbStudyResultsPage *self)
{
    return self->chosen_point >= 0 ? (guint)self->chosen_point
                                   : gpss_study_results_get_focus(self->results);
}

static int32_t get_run(WbStudyResultsPage *self)
{
    return self->results->points[get_point(self)].first_run + self->run;
}

static char *describe_selection(WbStudyResultsPage *self)
{
    g_autofree char *point = gpss_study_plan_name_point(self->results->plan, get_point(self));
    g_autofree char *run = self->run == GPSS_STUDY_OWN_SEEDS
                               ? g_strdup(_("The run with the model’s own seeds"))
                               : g_strdup_printf(C_("of a study", "Run %d"), get_run(self) + 1);
    return g_strconcat(run, *point ? " · " : "", point, NULL);
}

static void show_runs(WbStudyResultsPage *self)
{
    if (!self->results)
        return;
    /* It may have a million rows. */
    if (!wb_section_is_expanded(self->runs)) {
        wb_section_set_contents(self->runs, _("Runs and their seeds"), NULL, NULL);
        return;
    }
    g_autoptr(GpssStudySection) runs = gpss_study_write_runs(self->results, get_point(self));
    wb_show_written(self->runs, runs);
}

static void show_selection(WbStudyResultsPage *self)
{
    g_autofree char *selection = describe_selection(self);
    gtk_label_set_text(self->selection, selection);
}

/* The working of each measure opens with its name, and gets an empty line above it. */
static void show_working(WbStudyResultsPage *self)
{
    const GpssStudyPlan *plan = self->results->plan;
    g_autoptr(GpssStudySection) working = gpss_study_write_working(self->results, get_point(self));
    for (guint i = 1, measure = 1;
         i < working->paragraphs->len && measure < plan->study->measures->len; i++) {
        g_autofree char *opening =
            g_strconcat(gpss_study_plan_get_measure(plan, measure)->name, " = ", NULL);
        if (g_str_has_prefix(working->paragraphs->pdata[i], opening)) {
            g_ptr_array_insert(working->paragraphs, (int)i++, g_strdup(""));
            measure++;
        }
    }
    wb_show_written(self->working, working);
    guint model = g_array_index(plan->point_models, guint, get_point(self));
    bool is_usual = get_point(self) == gpss_study_choose_point(self->results, model);
    if (is_usual && plan->study->measures->len == 1)
        wb_mark_study_part(self->working, plan, "working", 0, model);
    else
        wb_mark_study_part(self->working, plan, "all-working", -1, 0);
    wb_mark_study_part(self->runs, plan, "runs", -1, model);
    /* A search numbers its points anew each time. */
    g_autofree char *point = plan->levels ? gpss_study_plan_name_point(plan, get_point(self))
                                          : g_strdup_printf("%u", get_point(self) + 1);
    if (!is_usual || (model > 0 && plan->study->measures->len > 1))
        wb_mark_study_choice(self->working, "at", point);
    if (!is_usual)
        wb_mark_study_choice(self->runs, "at", point);
}

static void show_point(WbStudyResultsPage *self)
{
    show_working(self);
    show_runs(self);
    show_selection(self);
}

static void select_run(WbStudyResultsPage *self, guint point, int32_t run)
{
    self->chosen_point = (int)point;
    self->run = run;
    show_point(self);
    if (self->results->plan->n_points > 1)
        wb_points_table_select(self->table, (int)point);
    wb_sheet_view_select_row(wb_section_get_view(self->runs), -1);
}

static void select_point(WbStudyResultsPage *self, guint point)
{
    if ((int)point != self->chosen_point || self->run != 0)
        select_run(self, point, 0);
}

/* If nothing varies, the table has a row for each measure. */
static void result_selected_cb(WbStudyResultsPage *self, guint row)
{
    if (self->results->plan->n_points > 1)
        select_point(self, row);
    else
        wb_study_chart_choose_measure(self->chart, row);
}

static void run_selected_cb(WbStudyResultsPage *self, guint row)
{
    self->chosen_point = (int)get_point(self);
    self->run = (int32_t)row;
    show_selection(self);
}

static void key_selected_cb(WbStudyResultsPage *self, guint row)
{
    guint n_rows = gpss_sheet_count_rows(wb_sheet_view_get_sheet(wb_section_get_view(self->key)));
    select_run(self, row / (n_rows / self->results->plan->n_points), GPSS_STUDY_OWN_SEEDS);
}

static void failure_selected_cb(WbStudyResultsPage *self, guint row)
{
    const GpssStudyFailure *failure =
        &g_array_index(self->results->failures, GpssStudyFailure, row);
    select_run(self, failure->point,
               failure->run - self->results->points[failure->point].first_run);
    bool is_own = failure->point < gpss_study_plan_count_cases(self->results->plan);
    WbDocument *document = wb_studies_get_document(self->studies);
    if (is_own && failure->span.line > 0 && !wb_studies_is_stale(self->studies))
        wb_document_select_line(
            document, wb_line_of_span(wb_document_get_model(document), failure->span), self);
}

/* Another model's run belongs in its own tab. NULL, after a message, if that cannot be opened. */
static WbDocument *open_model(WbStudyResultsPage *self)
{
    const GpssStudyPlan *plan = self->results->plan;
    guint model = get_point(self) / gpss_study_plan_count_cases(plan);
    if (model == 0)
        return wb_studies_get_document(self->studies);
    g_autoptr(GpssStudyResults) held = gpss_study_results_ref(self->results);
    return wb_open_other_model(GTK_WIDGET(self), plan->models[0].files,
                               plan->study->models->pdata[model - 1]);
}

static void open_run(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbStudyResultsPage *self = WB_STUDY_RESULTS_PAGE(widget);
    if (!self->results)
        return;
    if (self->results->plan->is_outdated) {
        wb_toast(widget, _("The model has changed since these runs. Run the study again."));
        return;
    }
    g_autofree char *title = describe_selection(self);
    g_autoptr(GpssRecipe) recipe =
        gpss_study_results_dup_recipe(self->results, get_point(self), get_run(self));
    WbDocument *document = open_model(self);
    if (!document)
        return;
    WbRun *run = wb_document_get_run(document);
    g_autoptr(GError) error = NULL;
    if (!wb_run_start_titled(run, recipe, title, 0, &error))
        wb_show_message(widget, _("The Model Cannot Run"), error->message);
    else if (!g_str_equal(action, "point.report"))
        gtk_widget_activate_action(widget, "win.show-panel", "s", "debug");
    else
        gtk_widget_activate_action(widget, "win.report-page", "s", "report");
}

static void row_activated_cb(GtkWidget *self)
{
    gtk_widget_activate_action(self, "point.debug", NULL);
}

static GpssSheet *spell_out_theory(gpointer data)
{
    g_autoptr(GpssStudySection) written =
        gpss_study_write_theory(((WbStudyResultsPage *)data)->results, GPSS_REMARKS_IN_WORDS);
    return gpss_sheet_ref(written->sheet);
}

/* Its first sentence is in bold. Those on a best point run on, to leave room for the chart. */
static void show_answer(WbStudyResultsPage *self, const GpssStudySection *answer)
{
    g_autofree char *joined = gpss_texts_join(answer->paragraphs, "\n");
    g_autofree char *text = gpss_text_bind_intervals(joined);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    bold->end_index = (guint)strcspn(text, "\n");
    if (text[bold->end_index] && self->results->plan->n_models == 1 &&
        self->results->plan->study->goal != GPSS_GOAL_NONE)
        g_strdelimit(text + bold->end_index + 1, "\n", ' ');
    pango_attr_list_insert(attributes, bold);
    wb_label_show(self->answer, text);
    gtk_label_set_attributes(self->answer, attributes);
}

static gboolean show_working_cb(gpointer self)
{
    if (WB_STUDY_RESULTS_PAGE(self)->results)
        show_working(self);
    return G_SOURCE_REMOVE;
}

static gboolean show_working_after_frame(GtkWidget *self, GdkFrameClock *clock, gpointer unused)
{
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, show_working_cb, g_object_ref(self), g_object_unref);
    return G_SOURCE_REMOVE;
}

void wb_study_results_page_show(WbStudyResultsPage *self, WbStudies *studies)
{
    g_autoptr(GpssStudyResults) old = self->results;
    GpssStudyResults *results = studies ? wb_studies_get_results(studies) : NULL;
    self->results = results ? gpss_study_results_ref(results) : NULL;
    self->studies = studies;
    wb_study_chart_show(self->chart, results);
    wb_analyses_show(self->analyses, studies);
    if (!results || self->chosen_point >= (int)results->plan->n_points) {
        self->chosen_point = -1;
        self->run = 0;
        wb_points_table_select(self->table, -1);
        WbSection *selectable[] = {self->key, self->failures, self->runs};
        for (gsize i = 0; i < G_N_ELEMENTS(selectable); i++)
            wb_sheet_view_select_row(wb_section_get_view(selectable[i]), -1);
    }
    if (!results) {
        wb_points_table_show(self->table, NULL);
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    }
    gtk_widget_set_visible(self->apply,
                           results && results->is_complete && results->best >= 0 &&
                               results->plan->n_models == 1 &&
                               (results->plan->n_points > 1 || results->plan->levels) &&
                               !wb_studies_is_stale(studies));
    if (!results || results == old)
        return;

    g_autofree char *warnings = gpss_texts_join(results->warnings, "\n");
    wb_label_show(self->warnings, warnings);
    const WbStudyTables *study_tables = wb_studies_get_tables(studies);
    show_answer(self, study_tables->answer);
    wb_points_table_show(self->table, study_tables);
    wb_show_written(self->key, study_tables->key);
    wb_show_written(self->failures, study_tables->failures);
    wb_show_written(self->theory, study_tables->theory);
    wb_mark_study_part(self->key, results->plan, "key", -1, 0);
    wb_mark_study_part(self->failures, results->plan, "failures", -1, 0);
    wb_mark_study_part(self->theory, results->plan, "theory", -1, 0);
    if (old) {
        show_point(self);
    } else {
        /* The working of many measures is as slow to lay out as all the rest of a new page. */
        wb_show_written(self->working, NULL);
        show_runs(self);
        show_selection(self);
        gtk_widget_add_tick_callback(GTK_WIDGET(self), show_working_after_frame, NULL, NULL);
    }
}

/* `selected_cb` gets the page and a row, and may be NULL. */
static WbSection *add_section(WbStudyResultsPage *self, gpointer after, bool expanded,
                              GCallback selected_cb)
{
    WbSection *section = wb_section_new(expanded);
    gtk_box_insert_child_after(self->sections, GTK_WIDGET(section), after);
    if (selected_cb) {
        WbSheetView *view = wb_section_get_view(section);
        g_signal_connect_swapped(view, "cell-selected", selected_cb, self);
        g_signal_connect_swapped(view, "row-activated", G_CALLBACK(row_activated_cb), self);
    }
    return section;
}

static void wb_study_results_page_dispose(GObject *object)
{
    g_clear_pointer(&WB_STUDY_RESULTS_PAGE(object)->results, gpss_study_results_unref);
    G_OBJECT_CLASS(wb_study_results_page_parent_class)->dispose(object);
}

static void wb_study_results_page_class_init(WbStudyResultsPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = wb_study_results_page_dispose;
    g_type_ensure(WB_TYPE_STUDY_CHART);
    g_type_ensure(WB_TYPE_ANALYSES);
    g_type_ensure(WB_TYPE_POINTS_TABLE);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/study/results-page.ui"));
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, scroller);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, sections);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, answer);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, apply);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, warnings);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, selection);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, chart);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, analyses);
    gtk_widget_class_bind_template_child(widget, WbStudyResultsPage, table);
    gtk_widget_class_bind_template_callback(widget, select_point);
    gtk_widget_class_bind_template_callback(widget, result_selected_cb);
    gtk_widget_class_bind_template_callback(widget, row_activated_cb);
    gtk_widget_class_install_action(widget, "point.report", NULL, open_run);
    gtk_widget_class_install_action(widget, "point.debug", NULL, open_run);
}

static void wb_study_results_page_init(WbStudyResultsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->chosen_point = -1;
    self->key = add_section(self, self->warnings, true, G_CALLBACK(key_selected_cb));
    self->failures = add_section(self, self->table, true, G_CALLBACK(failure_selected_cb));
    self->theory = add_section(self, self->failures, true, NULL);
    self->working = add_section(self, self->analyses, true, NULL);
    self->runs = add_section(self, self->working, false, G_CALLBACK(run_selected_cb));
    g_signal_connect_swapped(self->runs, "toggled", G_CALLBACK(show_runs), self);
    wb_sheet_view_set_hooks(wb_section_get_view(self->theory),
                            &(WbSheetHooks){.data = self, .spell_out = spell_out_theory});
}
