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
    GtkDropDown *axes; /* each factor, then the heat map or the runs, if they can be drawn */
    WbChartView *view;
    GpssStudyResults *results;
    WbJobQueue drawing;
    guint measure, axis; /* of the chart on show */
    bool is_listing;
};

typedef struct {
    GpssStudyResults *results;
    guint measure, axis;
} Job;

G_DEFINE_FINAL_TYPE(WbStudyChart, wb_study_chart, GTK_TYPE_BOX)

static void list_axes(WbStudyChart *self)
{
    const GpssStudyPlan *plan = self->results->plan;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < plan->factors->len; i++) {
        const GpssStudyFactor *factor = gpss_study_plan_get_factor(plan, i);
        g_ptr_array_add(names, factor->column == GPSS_FACTOR_MODELS
                                   ? g_strdup(_("in each model"))
                                   : g_strdup_printf(_("against %s"), factor->name));
    }
    if (gpss_study_can_chart_heat_map(plan))
        g_ptr_array_add(names, g_strdup(_("as a heat map")));
    else if (plan->n_models > 1 && gpss_study_can_chart_runs(plan))
        g_ptr_array_add(names, g_strdup(_("run by run")));
    bool is_same = names->len == g_list_model_get_n_items(gtk_drop_down_get_model(self->axes));
    wb_drop_down_set(
        self->axes, names->len > 0 ? (const char **)names->pdata : (const char *[]){NULL},
        is_same ? gtk_drop_down_get_selected(self->axes) : gpss_study_chart_choose_factor(plan));
    gtk_widget_set_visible(GTK_WIDGET(self->axes), names->len > 1);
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
    guint n_factors = job->results->plan->factors->len;
    if (n_factors == 0 || job->axis < n_factors)
        return gpss_study_chart_curves(job->results, job->measure, job->axis);
    return job->results->plan->n_models > 1 ? gpss_study_chart_runs(job->results, job->measure)
                                            : gpss_study_chart_heat_map(job->results, job->measure);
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
    if (job->measure != self->measure || job->axis != self->axis)
        clear_view(self);
    self->measure = job->measure;
    self->axis = job->axis;
    wb_chart_view_set_chart(self->view, chart);
    const GpssStudyPlan *plan = job->results->plan;
    const char *part = plan->factors->len == 0 || job->axis < plan->factors->len ? "chart"
                       : plan->n_models > 1                                      ? "run-chart"
                                                                                 : "heat-map";
    wb_mark_study_part(self, plan, part, (int)job->measure, 0);
}

static void draw(WbStudyChart *self)
{
    Job job = {gpss_study_results_ref(self->results), gtk_drop_down_get_selected(self->measures),
               self->results->plan->factors->len > 0 ? gtk_drop_down_get_selected(self->axes) : 0};
    wb_job_queue_send(&self->drawing, g_memdup2(&job, sizeof job));
}

static void chosen_cb(WbStudyChart *self)
{
    if (!self->is_listing && self->results)
        draw(self);
}

void wb_study_chart_show(WbStudyChart *self, GpssStudyResults *results)
{
    g_autoptr(GpssStudyResults) old = self->results;
    self->results = results ? gpss_study_results_ref(results) : NULL;
    if (!results) {
        wb_job_queue_cancel(&self->drawing);
        clear_view(self);
    }
    if (!results || results == old)
        return;
    self->is_listing = true;
    wb_list_measures(self->measures, results);
    list_axes(self);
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

static void add_tool(WbStudyChart *self, GtkBox *heading, const char *icon, const char *name,
                     GCallback use)
{
    GtkWidget *button = wb_icon_button_new(icon, name);
    g_signal_connect_swapped(button, "clicked", use, self->view);
    gtk_box_append(heading, button);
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
    self->axes = add_list(self, heading, _("Kind of chart"));
    gtk_box_append(heading, wb_item_button_new());
    add_tool(self, heading, "document-save-symbolic", _("Export the Chart"),
             G_CALLBACK(wb_chart_view_export));
    add_tool(self, heading, "edit-copy-symbolic", _("Copy the Chart"),
             G_CALLBACK(wb_chart_view_copy));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(heading));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->view));
}
