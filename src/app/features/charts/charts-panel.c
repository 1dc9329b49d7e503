#include "app/features/charts/charts-panel.h"

#include "app/document/results.h"
#include "app/features/charts/chart-list.h"
#include "app/features/charts/details.h"
#include "app/features/charts/feed.h"
#include "app/features/charts/fields.h"
#include "app/features/charts/new-plot.h"
#include "app/features/charts/options.h"
#include "app/features/charts/overlay-dialog.h"
#include "app/features/charts/titles.h"
#include "app/support/resources.h"
#include "app/widgets/chart-command.h"
#include "app/widgets/chart-view.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "base/i18n.h"

enum {
    /* A live chart is redrawn this often, which leaves the processor to the run. */
    RUNNING_REFRESH_MS = 150,
    /* A replay that ends sooner shows no sign of waiting. */
    PATIENCE_MS = 250,
    /* After the last turn of the wheel, a plot waits this long to get finer detail. */
    SETTLE_MS = 200,
};

struct _WbChartsPanel {
    WbPanel panel;

    GtkDropDown *chooser;
    GtkWidget *toolbar, *titles_button, *spinner, *notice, *rebin_button, *run_button, *content;
    GtkLabel *notice_label;
    GtkStack *stack;
    AdwStatusPage *status;
    WbChartOptions *options;
    WbChartTitles *titles;
    WbChartView *view;
    WbChartDetails *details;
    WbNewPlot *new_plot;

    WbChartFeed *feed;
    GPtrArray *charts;
    GpssChartSpec *shown;
    GpssRunChart *result;           /* of `shown`, or NULL */
    char **run_names, **data_names; /* NULL when they have to be read again */
    guint refresh_source, patience_source, settle_source;
    bool refreshing, waited;
};

G_DEFINE_FINAL_TYPE(WbChartsPanel, wb_charts_panel, WB_TYPE_PANEL)

static void refresh(WbChartsPanel *self);

static WbRun *get_run(WbChartsPanel *self)
{
    return wb_document_get_run(self->panel.document);
}

static void set_chart(WbChartsPanel *self, GpssChart *chart)
{
    wb_chart_view_set_chart(self->view, chart);
    wb_widget_take_item_key(self,
                            chart && self->shown ? gpss_chart_spec_dup_key(self->shown) : NULL);
    gtk_widget_set_sensitive(self->titles_button, chart != NULL);
    if (self->panel.window)
        wb_window_enable_command(self->panel.window, "copy-chart", chart != NULL);
}

static void show_status(WbChartsPanel *self, const char *title, const char *description)
{
    g_autofree char *markup = g_markup_escape_text(description, -1);
    adw_status_page_set_title(self->status, title);
    adw_status_page_set_description(self->status, markup);
    gtk_widget_set_visible(self->run_button, self->panel.document &&
                                                 wb_run_get_state(get_run(self)) == WB_RUN_IDLE &&
                                                 !wb_document_is_report(self->panel.document));
    gtk_widget_set_visible(self->notice, FALSE);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->status));
    set_chart(self, NULL);
}

static void show_absence(WbChartsPanel *self, const GError *error)
{
    WbRunState state = self->panel.document ? wb_run_get_state(get_run(self)) : WB_RUN_IDLE;
    if (error)
        show_status(self, _("Nothing to Draw"), error->message);
    else if (state == WB_RUN_IDLE)
        show_status(self, _("No Charts Yet"),
                    _("Run a model to see histograms of its tables and queues, and to plot any "
                      "value over time."));
    else if (!self->shown)
        show_status(self, _("Nothing to Draw"),
                    _("This run has no tables, queues, facilities or storages. You can still plot "
                      "any expression over time."));
    else if (state == WB_RUN_RUNNING)
        show_status(self, _("Waiting for the Run"),
                    _("This chart is drawn when the run pauses or ends."));
    else
        show_status(self, _("Collecting the Data"),
                    _("The run is being repeated in the background. Its results do not change."));
}

static void show_result(WbChartsPanel *self, const GpssRunChart *result)
{
    WbRun *run = get_run(self);
    bool stale = wb_run_is_stale(run) && !wb_run_is_live(run);
    const char *notice =
        stale
            ? _("The model has changed since this run. Run it again to bring the chart up to date.")
            : result->warning;
    gtk_label_set_text(self->notice_label, notice);
    gtk_widget_set_visible(self->notice, notice != NULL);
    gtk_widget_set_visible(self->rebin_button, result->overflows && !stale);
    set_chart(self, result->chart);
    wb_chart_details_show(self->details, self->shown, result);
    gtk_stack_set_visible_child(self->stack, self->content);
}

static void show_spec(WbChartsPanel *self, const GpssChartSpec *spec)
{
    if (!spec || !self->shown || !gpss_chart_specs_match(spec, self->shown)) {
        set_chart(self, NULL);
        wb_chart_view_reset_zoom(self->view);
        wb_chart_view_select_point(self->view, -1, -1);
        wb_chart_details_select_row(self->details, -1);
    }
    g_clear_pointer(&self->shown, gpss_chart_spec_free);
    self->shown = spec ? gpss_chart_spec_copy(spec) : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self->options), spec != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "charts.forget",
                                  spec && wb_chart_list_is_stored(self->panel.document, spec));
    if (spec) {
        g_autofree char *ending = g_strconcat("-", spec->entity ? spec->entity : "chart", NULL);
        g_autofree char *name = wb_document_suggest_name(self->panel.document, ending);
        wb_chart_view_set_file_name(self->view, name);
    }
}

static void list_charts(WbChartsPanel *self)
{
    GpssSnapshot *snapshot = wb_results_find_snapshot(get_run(self));
    g_clear_pointer(&self->charts, g_ptr_array_unref);
    self->charts =
        gpss_project_list_charts(wb_document_get_project(self->panel.document), snapshot);

    /* What the user chose may be of an entity that this run has not reached yet. */
    const GpssChartSpec *chosen = wb_chart_list_get_chosen(self->panel.document);
    int index = gpss_chart_specs_find(self->charts, chosen);
    if (index < 0 && chosen && wb_run_get_state(get_run(self)) == WB_RUN_RUNNING) {
        index = (int)self->charts->len;
        g_ptr_array_add(self->charts, gpss_chart_spec_copy(chosen));
    }
    index = MAX(index, 0);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < self->charts->len; i++) {
        g_autofree char *title = gpss_chart_spec_dup_title(g_ptr_array_index(self->charts, i),
                                                           snapshot ? snapshot->model : NULL);
        g_strv_builder_add(builder, title);
    }
    g_auto(GStrv) titles = g_strv_builder_end(builder);
    wb_drop_down_set(self->chooser, (const char *const *)titles, index);
    gtk_widget_set_sensitive(GTK_WIDGET(self->chooser), self->charts->len > 0);
    gtk_widget_set_visible(self->toolbar, snapshot || self->charts->len > 0);
    show_spec(self, self->charts->len > 0 ? g_ptr_array_index(self->charts, index) : NULL);
}

static void patience_cb(gpointer data)
{
    WbChartsPanel *self = data;
    self->patience_source = 0;
    self->waited = true;
    refresh(self);
}

/* Whether the wait for data has been long enough to show. */
static bool note_waiting(WbChartsPanel *self, bool waiting)
{
    if (!waiting) {
        g_clear_handle_id(&self->patience_source, g_source_remove);
        self->waited = false;
    } else if (!self->waited && !self->patience_source) {
        self->patience_source = g_timeout_add_once(PATIENCE_MS, patience_cb, self);
    }
    return self->waited;
}

static void set_result(WbChartsPanel *self, GpssRunChart *result)
{
    g_clear_pointer(&self->result, gpss_run_chart_free);
    self->result = result;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "charts.apply",
                                  result && result->edit && !wb_run_is_stale(get_run(self)));
}

static void build_chart(WbChartsPanel *self)
{
    g_autoptr(GError) error = NULL;
    GpssRunChart *result =
        wb_chart_feed_build(self->feed, self->panel.document, self->shown, &error);
    set_result(self, result);
    if (!self->settle_source)
        wb_chart_feed_look_at(self->feed, get_run(self), wb_chart_view_get_zoom(self->view));
    bool busy = wb_chart_feed_is_busy(self->feed);
    bool running = wb_run_get_state(get_run(self)) == WB_RUN_RUNNING;
    bool waiting = busy || (running && !result), long_wait = note_waiting(self, waiting);
    gtk_widget_set_visible(self->spinner, busy && long_wait);
    if (result)
        show_result(self, result);
    else if (!waiting || long_wait)
        show_absence(self, running ? NULL : error);

    if (!self->run_names)
        self->run_names = wb_chart_list_name_runs(self->panel.document);
    if (!self->data_names)
        self->data_names = wb_chart_list_name_data(self->panel.document);
    wb_chart_options_show(self->options, self->shown, result, (const char *const *)self->run_names,
                          (const char *const *)self->data_names);
    wb_chart_titles_show(self->titles, self->shown, result ? result->chart : NULL);
}

static void refresh(WbChartsPanel *self)
{
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || self->refreshing)
        return;
    self->refreshing = true;
    WbRun *run = self->panel.document ? get_run(self) : NULL;
    bool starting = run && wb_run_get_state(run) == WB_RUN_RUNNING && !wb_run_get_snapshot(run);
    if (run && !starting)
        list_charts(self);
    if (self->shown)
        build_chart(self);
    else if (!starting)
        show_absence(self, NULL);
    self->refreshing = false;
}

static void refresh_cb(gpointer data)
{
    WB_CHARTS_PANEL(data)->refresh_source = 0;
    refresh(data);
}

static void refresh_soon(WbChartsPanel *self)
{
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    self->refresh_source = g_idle_add_once(refresh_cb, self);
    /* The refresh must come before the next frame is drawn. */
    g_source_set_priority(g_main_context_find_source_by_id(NULL, self->refresh_source),
                          G_PRIORITY_HIGH_IDLE);
}

static void updated_cb(WbChartsPanel *self)
{
    WbRun *run = get_run(self);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (wb_run_get_state(run) != WB_RUN_RUNNING)
        refresh_soon(self);
    else if (!self->refresh_source)
        self->refresh_source = g_timeout_add_once(RUNNING_REFRESH_MS, refresh_cb, self);
}

static void settled_cb(gpointer data)
{
    WB_CHARTS_PANEL(data)->settle_source = 0;
    refresh(data);
}

static void view_moved_cb(WbChartsPanel *self)
{
    g_clear_handle_id(&self->settle_source, g_source_remove);
    self->settle_source = g_timeout_add_once(SETTLE_MS, settled_cb, self);
}

static void outdated_cb(WbChartsPanel *self)
{
    bool in_sight = gtk_widget_get_mapped(GTK_WIDGET(self));
    wb_chart_feed_outdate(self->feed, in_sight && wb_run_is_live(get_run(self)));
    updated_cb(self);
}

static void project_changed_cb(WbChartsPanel *self)
{
    g_clear_pointer(&self->run_names, g_strfreev);
    g_clear_pointer(&self->data_names, g_strfreev);
    refresh_soon(self);
}

static void choose(WbChartsPanel *self, const GpssChartSpec *spec)
{
    wb_chart_list_choose(self->panel.document, spec);
    refresh_soon(self);
}

static WbLine find_line(const GpssChartSpec *spec, const GpssModel *model)
{
    return wb_line_of_span(model, gpss_chart_spec_find_span(spec, model));
}

static void chooser_cb(WbChartsPanel *self)
{
    guint index = gtk_drop_down_get_selected(self->chooser);
    if (self->refreshing || !self->charts || index >= self->charts->len)
        return;
    const GpssChartSpec *spec = g_ptr_array_index(self->charts, index);
    choose(self, spec);
    GpssModel *model = wb_document_get_good_model(self->panel.document);
    WbLine line = model ? find_line(spec, model) : (WbLine){0};
    if (line.number > 0)
        wb_document_select_line(self->panel.document, line, self);
}

static void line_selected_cb(WbChartsPanel *self)
{
    GpssModel *model = wb_document_get_good_model(self->panel.document);
    WbLine line = wb_document_get_selected_line(self->panel.document);
    if (!model || line.number == 0 ||
        wb_document_get_selection_origin(self->panel.document) == self)
        return;
    for (guint i = 0; self->charts && i < self->charts->len; i++) {
        if (wb_line_equal(find_line(g_ptr_array_index(self->charts, i), model), line))
            choose(self, g_ptr_array_index(self->charts, i));
    }
}

static void edited_cb(WbChartsPanel *self, const GpssChartSpec *spec)
{
    if (!self->shown)
        return;
    wb_chart_list_choose(self->panel.document, spec);
    wb_chart_list_store(self->panel.document, self->shown, spec);
}

static void mark_moved_cb(WbChartsPanel *self, guint mark, double x)
{
    if (!self->shown)
        return;
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_copy(self->shown);
    if (spec->kind != GPSS_CHART_PLOT)
        spec->limit = x;
    else if (mark == GPSS_MARK_FROM)
        spec->from = x;
    else
        spec->to = x;
    edited_cb(self, spec);
}

static void point_selected_cb(WbChartsPanel *self, guint series, guint point)
{
    const GpssChart *chart = wb_chart_view_get_chart(self->view);
    bool is_row = gpss_chart_get_series(chart, series)->kind != GPSS_SERIES_LINE;
    wb_chart_details_select_row(self->details, is_row ? (int)point : -1);
}

/* A queue's bar leads to the histogram of its waits. */
static void point_activated_cb(WbChartsPanel *self, guint series, guint point)
{
    if (self->shown->kind != GPSS_CHART_QUEUE_LENGTHS &&
        self->shown->kind != GPSS_CHART_QUEUE_TIMES)
        return;
    const GpssChart *chart = wb_chart_view_get_chart(self->view);
    g_autoptr(GpssChartSpec) spec =
        gpss_chart_spec_new(GPSS_CHART_WAITS, g_ptr_array_index(chart->x.categories, point));
    choose(self, spec);
}

static void row_selected_cb(WbChartsPanel *self, guint row)
{
    wb_chart_view_select_point(self->view, 0, (int)row);
}

static void new_plot_shown_cb(WbChartsPanel *self)
{
    wb_new_plot_prepare(self->new_plot,
                        self->panel.document ? wb_results_find_snapshot(get_run(self)) : NULL);
}

static void rebin_cb(WbChartsPanel *self)
{
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_copy(self->shown);
    spec->binning = GPSS_BINNING_AUTOMATIC;
    edited_cb(self, spec);
}

static void forget_cb(GtkWidget *widget, const char *name, GVariant *parameter)
{
    WbChartsPanel *self = WB_CHARTS_PANEL(widget);
    g_autoptr(GpssChartSpec) plain = gpss_chart_spec_new(self->shown->kind, self->shown->entity);
    wb_chart_list_choose(self->panel.document, plain->kind == GPSS_CHART_PLOT ? NULL : plain);
    wb_chart_list_store(self->panel.document, self->shown, NULL);
}

static void apply_cb(GtkWidget *widget, const char *name, GVariant *parameter)
{
    WbChartsPanel *self = WB_CHARTS_PANEL(widget);
    WbLine line = wb_line_of_edits(self->result->edit);
    if (!wb_document_apply_edits(self->panel.document, self->result->edit))
        return;
    wb_document_select_line(self->panel.document, line, self);
    wb_toast_with_action(widget, _("The model was changed"), _("Run Again"), "win.run");
}

static void plot_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbChartsPanel *self = data;
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    spec->expressions = wb_chart_field_split_expressions(g_variant_get_string(parameter, NULL));
    if (!spec->expressions[0])
        return;
    if (!wb_chart_list_is_stored(self->panel.document, spec))
        wb_chart_list_store(self->panel.document, NULL, spec);
    choose(self, spec);
    wb_window_show_panel(self->panel.window, "charts");
}

static void overlay_answered_cb(gpointer data, const char *answer, GtkWidget *chooser)
{
    WbChartsPanel *self = data;
    GpssChartSpec *spec = wb_overlay_get_chosen(chooser);
    if (!self->panel.document || !spec)
        return;
    wb_chart_list_store(self->panel.document, spec, spec);
    choose(self, spec);
    wb_window_show_panel(self->panel.window, "charts");
}

static void overlay_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_ask_for_overlay(data, g_variant_get_string(parameter, NULL), overlay_answered_cb);
}

static void copy_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_chart_view_copy(WB_CHARTS_PANEL(data)->view);
}

static void attach(WbPanel *panel)
{
    static const WbCommand commands[] = {
        {{"plot", plot_cb, "s"}, .flags = WB_COMMAND_NO_MENU | WB_COMMAND_NEEDS_DOCUMENT},
        {{"overlay-observed", overlay_cb, "s"},
         .flags = WB_COMMAND_NO_MENU | WB_COMMAND_NEEDS_DOCUMENT},
        {{"copy-chart", copy_cb}, .flags = WB_COMMAND_NO_MENU},
    };
    WbChartsPanel *self = WB_CHARTS_PANEL(panel);
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), self);
    static const WbCommand export = {
        {"export-chart", wb_chart_command_cb}, N_("C_hart…"), NULL, WB_GROUP_EXPORT};
    wb_window_add_commands(panel->window, &export, 1, panel->window);
    wb_window_enable_command(panel->window, "export-chart", false);
    g_autoptr(GPropertyAction) monochrome =
        g_property_action_new("monochrome-chart", self->view, "monochrome");
    g_action_map_add_action(G_ACTION_MAP(panel->window), G_ACTION(monochrome));
    set_chart(self, NULL);
}

static void follow_document(WbPanel *panel)
{
    WbChartsPanel *self = WB_CHARTS_PANEL(panel);
    wb_chart_feed_clear(self->feed);
    note_waiting(self, false);
    set_result(self, NULL);
    g_clear_pointer(&self->run_names, g_strfreev);
    g_clear_pointer(&self->data_names, g_strfreev);
    g_clear_pointer(&self->charts, g_ptr_array_unref);
    show_spec(self, NULL);
    gtk_widget_set_visible(self->toolbar, FALSE);
    gtk_widget_set_visible(self->spinner, FALSE);
    show_absence(self, NULL);
    refresh(self);
}

/* Out of sight the chart is not kept up to date, so it must not be exported either. */
static void unmap_cb(WbChartsPanel *self)
{
    if (self->feed && wb_chart_feed_is_busy(self->feed))
        wb_chart_feed_clear(self->feed);
    if (self->panel.document)
        set_chart(self, NULL);
    g_clear_pointer(&self->data_names, g_strfreev);
}

static void reset_zoom_cb(GtkWidget *widget, const char *name, GVariant *parameter)
{
    wb_chart_view_reset_zoom(WB_CHARTS_PANEL(widget)->view);
}

static void wb_charts_panel_dispose(GObject *object)
{
    WbChartsPanel *self = WB_CHARTS_PANEL(object);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    g_clear_handle_id(&self->patience_source, g_source_remove);
    g_clear_handle_id(&self->settle_source, g_source_remove);
    if (self->feed)
        wb_chart_feed_clear(self->feed);
    g_clear_object(&self->feed);
    g_clear_pointer(&self->charts, g_ptr_array_unref);
    g_clear_pointer(&self->shown, gpss_chart_spec_free);
    g_clear_pointer(&self->result, gpss_run_chart_free);
    g_clear_pointer(&self->run_names, g_strfreev);
    g_clear_pointer(&self->data_names, g_strfreev);
    G_OBJECT_CLASS(wb_charts_panel_parent_class)->dispose(object);
}

static void wb_charts_panel_class_init(WbChartsPanelClass *class)
{
    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_charts_panel_dispose;
    g_type_ensure(WB_TYPE_CHART_DETAILS);
    g_type_ensure(WB_TYPE_CHART_OPTIONS);
    g_type_ensure(WB_TYPE_CHART_TITLES);
    g_type_ensure(WB_TYPE_CHART_VIEW);
    g_type_ensure(WB_TYPE_NEW_PLOT);

    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget, "charts.apply", NULL, apply_cb);
    gtk_widget_class_install_action(widget, "charts.forget", NULL, forget_cb);
    gtk_widget_class_install_action(widget, "charts.reset-zoom", NULL, reset_zoom_cb);
    gtk_widget_class_set_template_from_resource(widget, WB_RESOURCE("ui/features/charts/panel.ui"));
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, chooser);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, toolbar);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, titles_button);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, spinner);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, notice);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, rebin_button);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, run_button);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, content);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, notice_label);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, stack);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, status);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, options);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, titles);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, view);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, details);
    gtk_widget_class_bind_template_child(widget, WbChartsPanel, new_plot);
    gtk_widget_class_bind_template_callback(widget, chooser_cb);
    gtk_widget_class_bind_template_callback(widget, edited_cb);
    gtk_widget_class_bind_template_callback(widget, mark_moved_cb);
    gtk_widget_class_bind_template_callback(widget, point_selected_cb);
    gtk_widget_class_bind_template_callback(widget, point_activated_cb);
    gtk_widget_class_bind_template_callback(widget, row_selected_cb);
    gtk_widget_class_bind_template_callback(widget, new_plot_shown_cb);
    gtk_widget_class_bind_template_callback(widget, rebin_cb);
    gtk_widget_class_bind_template_callback(widget, view_moved_cb);
}

static void wb_charts_panel_init(WbChartsPanel *self)
{
    wb_widget_take_item_key(self, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    wb_drop_down_make_shrinkable(self->chooser);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(unmap_cb), NULL);
    self->feed = wb_chart_feed_new();
    g_signal_connect_object(self->feed, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);

    wb_panel_on_document(self, "project-changed", G_CALLBACK(project_changed_cb));
    wb_panel_on_document(self, "line-selected", G_CALLBACK(line_selected_cb));

    wb_panel_on_run(self, "started", G_CALLBACK(outdated_cb));
    wb_panel_on_run(self, "ended", G_CALLBACK(outdated_cb));
    wb_panel_on_run(self, "updated", G_CALLBACK(updated_cb));
    wb_panel_on_run(self, "notify::state", G_CALLBACK(updated_cb));
    wb_panel_on_run(self, "notify::stale", G_CALLBACK(updated_cb));
}
