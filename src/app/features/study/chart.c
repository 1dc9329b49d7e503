#include "app/features/study/chart.h"

#include "app/features/study/results-common.h"
#include "app/support/job-queue.h"
#include "app/widgets/chart-view.h"
#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "base/i18n.h"
#include "figure/chart/study/study-chart.h"

enum {
    HEIGHT = 300
};

struct _WbStudyChart {
    GtkBox parent;
    GtkDropDown *measures;
    GtkDropDown *kinds;
    GArray *choices; /* GpssStudyChartChoice, for each of the kinds */
    WbChartView *view;
    GpssStudyResults *results;
    WbJobQueue drawing;
    GpssStudyChartChoice shown;
    bool is_listing, is_chosen; /* the kind, by the user */
};

typedef struct {
    GpssStudyResults *results;
    GpssStudyChartChoice choice;
} Job;

G_DEFINE_FINAL_TYPE(WbStudyChart, wb_study_chart, GTK_TYPE_BOX)

static bool is_same_kind(GpssStudyChartChoice a, GpssStudyChartChoice b)
{
    return a.kind == b.kind && (a.kind != GPSS_STUDY_CHART_CURVES || a.factor == b.factor);
}

static void offer(WbStudyChart *self, GPtrArray *names, GpssStudyChartKind kind, guint factor,
                  const char *name)
{
    g_array_append_vals(self->choices, &(GpssStudyChartChoice){kind, .factor = factor}, 1);
    g_ptr_array_add(names, g_strdup(name));
}

static GpssStudyChartChoice get_kind(WbStudyChart *self)
{
    guint index = gtk_drop_down_get_selected(self->kinds);
    return g_array_index(self->choices, GpssStudyChartChoice, MIN(index, self->choices->len - 1));
}

static void list_kinds(WbStudyChart *self, GpssStudyChartChoice usual)
{
    const GpssStudyPlan *plan = self->results->plan;
    GpssStudyChartChoice wanted = self->is_chosen ? get_kind(self) : usual;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_array_set_size(self->choices, 0);
    if (gpss_study_can_chart_frontier(self->results))
        offer(self, names, GPSS_STUDY_CHART_FRONTIER, 0, _("the frontier"));
    if (gpss_study_can_chart_slices(plan))
        offer(self, names, GPSS_STUDY_CHART_SLICES, 0, _("around the best point"));
    for (guint i = 0; i < plan->factors->len; i++) {
        const GpssStudyFactor *factor = gpss_study_plan_get_factor(plan, i);
        g_autofree char *name = g_strdup_printf(_("against %s"), factor->name);
        offer(self, names, GPSS_STUDY_CHART_CURVES, i,
              factor->column == GPSS_FACTOR_MODELS ? _("in each model") : name);
    }
    if (gpss_study_can_chart_heat_map(plan))
        offer(self, names, GPSS_STUDY_CHART_HEAT_MAP, 0, _("as a heat map"));
    else if (plan->n_models > 1 && gpss_study_can_chart_runs(plan))
        offer(self, names, GPSS_STUDY_CHART_RUNS, 0, _("run by run"));
    if (names->len == 0)
        offer(self, names, GPSS_STUDY_CHART_CURVES, 0, _("run by run"));
    guint index = names->len - 1;
    while (index > 0 &&
           !is_same_kind(g_array_index(self->choices, GpssStudyChartChoice, index), wanted))
        index--;
    wb_drop_down_set(self->kinds, (const char **)names->pdata, index);
    gtk_widget_set_visible(GTK_WIDGET(self->kinds), names->len > 1);
}

static void free_job(gpointer data)
{
    Job *job = data;
    gpss_study_results_unref(job->results);
    g_free(job);
}

static gpointer make_chart(gpointer data, GCancellable *cancellable, GError **error)
{
    Job *job = data;
    return gpss_study_chart_new(job->results, job->choice);
}

/* Also forgets the zoom and which series were hidden. */
static void clear_view(WbStudyChart *self)
{
    wb_chart_view_set_chart(self->view, NULL);
    wb_chart_view_reset_zoom(self->view);
    wb_widget_take_item_key(self, NULL);
}

static void show_chart(gpointer owner, gpointer data, gpointer result, const GError *error)
{
    WbStudyChart *self = owner;
    const Job *job = data;
    g_autoptr(GpssChart) chart = result;
    if (!is_same_kind(job->choice, self->shown) || job->choice.measure != self->shown.measure)
        clear_view(self);
    self->shown = job->choice;
    wb_chart_view_set_chart(self->view, chart);
    static const char *const parts[] = {[GPSS_STUDY_CHART_FRONTIER] = "frontier",
                                        [GPSS_STUDY_CHART_SLICES] = "slices",
                                        [GPSS_STUDY_CHART_CURVES] = "chart",
                                        [GPSS_STUDY_CHART_HEAT_MAP] = "heat-map",
                                        [GPSS_STUDY_CHART_RUNS] = "run-chart"};
    wb_mark_study_part(
        self, job->results->plan, parts[job->choice.kind],
        job->choice.kind == GPSS_STUDY_CHART_FRONTIER ? -1 : (int)job->choice.measure, 0);
    const GpssStudyPlan *plan = job->results->plan;
    if (job->choice.kind == GPSS_STUDY_CHART_CURVES && job->choice.factor < plan->factors->len &&
        job->choice.factor != gpss_study_chart_choose_factor(plan))
        wb_mark_study_choice(self, "by",
                             gpss_study_plan_get_factor(plan, job->choice.factor)->name);
}

static void draw(WbStudyChart *self)
{
    Job job = {gpss_study_results_ref(self->results), get_kind(self)};
    job.choice.measure = gtk_drop_down_get_selected(self->measures);
    gtk_widget_set_visible(GTK_WIDGET(self->measures),
                           job.choice.kind != GPSS_STUDY_CHART_FRONTIER);
    wb_job_queue_send(&self->drawing, g_memdup2(&job, sizeof job));
}

static void chosen_cb(WbStudyChart *self, GParamSpec *property, GtkDropDown *list)
{
    if (self->is_listing || !self->results)
        return;
    self->is_chosen |= list == self->kinds;
    draw(self);
}

void wb_study_chart_show(WbStudyChart *self, GpssStudyResults *results)
{
    g_autoptr(GpssStudyResults) old = self->results;
    self->results = results ? gpss_study_results_ref(results) : NULL;
    if (!results) {
        wb_job_queue_cancel(&self->drawing);
        self->is_chosen = false;
        clear_view(self);
    }
    if (!results || results == old)
        return;
    self->is_listing = true;
    GpssStudyChartChoice usual = gpss_study_chart_choose(results);
    wb_list_measures(self->measures, results, usual.measure);
    list_kinds(self, usual);
    self->is_listing = false;
    wb_chart_view_set_file_name(self->view, results->plan->study->name);
    draw(self);
}

void wb_study_chart_choose_measure(WbStudyChart *self, guint measure)
{
    gtk_drop_down_set_selected(self->measures, measure);
}

/* A marker's note is the name of its point. */
static void point_selected_cb(WbStudyChart *self, guint series, guint index)
{
    const GpssChart *chart = wb_chart_view_get_chart(self->view);
    const char *note = gpss_series_get_point(gpss_chart_get_series(chart, series), index)->note;
    for (guint point = 0; note && self->results && point < self->results->plan->n_points; point++) {
        g_autofree char *name = gpss_study_plan_name_point(self->results->plan, point);
        if (g_str_equal(name, note)) {
            g_signal_emit_by_name(self, "point-selected", point);
            return;
        }
    }
}

static void wb_study_chart_dispose(GObject *object)
{
    wb_job_queue_cancel(&WB_STUDY_CHART(object)->drawing);
    G_OBJECT_CLASS(wb_study_chart_parent_class)->dispose(object);
}

static void wb_study_chart_finalize(GObject *object)
{
    g_clear_pointer(&WB_STUDY_CHART(object)->results, gpss_study_results_unref);
    g_array_unref(WB_STUDY_CHART(object)->choices);
    G_OBJECT_CLASS(wb_study_chart_parent_class)->finalize(object);
}

static void wb_study_chart_class_init(WbStudyChartClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_study_chart_dispose;
    G_OBJECT_CLASS(class)->finalize = wb_study_chart_finalize;
    g_signal_new("point-selected", WB_TYPE_STUDY_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static GtkDropDown *add_list(WbStudyChart *self, GtkBox *heading, const char *name)
{
    GtkDropDown *list = wb_drop_down_new(name);
    g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(chosen_cb), self);
    gtk_box_append(heading, GTK_WIDGET(list));
    return list;
}

static void wb_study_chart_init(WbStudyChart *self)
{
    wb_widget_take_item_key(self, NULL);
    static const WbJobKind kind = {make_chart, show_chart, free_job,
                                   (GDestroyNotify)gpss_chart_unref};
    self->drawing = (WbJobQueue){&kind, self};
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "panel-section");
    self->view = WB_CHART_VIEW(wb_chart_view_new());
    wb_chart_view_share_wheel(self->view);
    gtk_widget_set_size_request(GTK_WIDGET(self->view), -1, HEIGHT);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "frame");
    g_signal_connect_swapped(self->view, "point-selected", G_CALLBACK(point_selected_cb), self);

    GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_box_append(heading,
                   g_object_new(GTK_TYPE_LABEL, "label", _("Chart"), "xalign", 0.0, "hexpand", TRUE,
                                "css-classes", (const char *[]){"heading", NULL}, NULL));
    self->measures = add_list(self, heading, _("Measure to draw"));
    self->choices = g_array_new(FALSE, FALSE, sizeof(GpssStudyChartChoice));
    self->kinds = add_list(self, heading, _("Kind of chart"));
    gtk_box_append(heading, wb_item_button_new());
    wb_box_add_tool(heading, "document-save-symbolic", _("Export the Chart"),
                    G_CALLBACK(wb_chart_view_export), self->view);
    wb_box_add_tool(heading, "edit-copy-symbolic", _("Copy the Chart"),
                    G_CALLBACK(wb_chart_view_copy), self->view);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(heading));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->view));
}
