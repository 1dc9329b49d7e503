#include "figure/chart/run/build.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/progress.h"
#include "project/measures.h"
#include "project/other-models.h"
#include "project/runs.h"
#include "replay/entities.h"
#include "source/disk.h"
#include "study/seeds.h"
#include "study/trial.h"

GpssChartData *gpss_chart_data_new(GpssSnapshot *snapshot)
{
    GpssChartData *data = g_atomic_rc_box_new0(GpssChartData);
    data->snapshot = snapshot ? gpss_snapshot_ref(snapshot) : NULL;
    return data;
}

GpssChartData *gpss_chart_data_ref(GpssChartData *data)
{
    return g_atomic_rc_box_acquire(data);
}

static void data_clear(gpointer pointer)
{
    GpssChartData *data = pointer;
    g_free(data->name);
    g_free(data->own_name);
    g_clear_pointer(&data->files, gpss_files_unref);
    g_clear_pointer(&data->snapshot, gpss_snapshot_unref);
    g_clear_pointer(&data->sample, gpss_sample_unref);
    g_clear_pointer(&data->plot, gpss_plot_unref);
    g_clear_pointer(&data->fit, gpss_run_fit_free);
    g_clear_error(&data->fit_error);
    g_free(data->agreement);
}

void gpss_chart_data_unref(GpssChartData *data)
{
    g_atomic_rc_box_release_full(data, data_clear);
}

const GpssTableInfo *gpss_chart_find_table(const GpssSnapshot *snapshot, const char *label,
                                           GError **error)
{
    const GpssTableInfo *table = gpss_snapshot_find_labelled(snapshot, GPSS_ENTITY_TABLE, label);
    if (table)
        return table;
    return gpss_refuse(
        error, _("This run has no table “%s”. Check the label of the TABLE or QTABLE."), label);
}

/* The entity whose values a histogram counts. Returns its number, or 0. */
static int32_t find_sampled(const GpssChartSpec *spec, const GpssSnapshot *snapshot,
                            GpssEntityKind *kind, GError **error)
{
    *kind = GPSS_ENTITY_QUEUE;
    if (spec->kind == GPSS_CHART_TABLE) {
        const GpssTableInfo *table = gpss_chart_find_table(snapshot, spec->entity, error);
        if (!table || table->queue)
            return table ? table->queue : 0;
        *kind = GPSS_ENTITY_TABLE;
        return table->entity.number;
    }
    const GpssEntityInfo *queue = gpss_snapshot_find_labelled(snapshot, *kind, spec->entity);
    if (queue)
        return queue->number;
    gpss_refuse(error,
                _("No transaction joined a queue “%s” in this run. Check the name in the QUEUE "
                  "block."),
                spec->entity);
    return 0;
}

static GpssSample *collect_sample(const GpssChartSpec *spec, GpssRecipe *recipe,
                                  const GpssSnapshot *snapshot, const GpssSamples *kept,
                                  GCancellable *cancellable, GError **error)
{
    GpssEntityKind kind;
    int32_t number = find_sampled(spec, snapshot, &kind, error);
    if (!number)
        return NULL;
    GpssSample *sample = gpss_samples_find(kept, kind, number);
    return sample ? gpss_sample_ref(sample)
                  : gpss_probe_sample(recipe, snapshot->position, kind, number, cancellable, error);
}

/* Only making a run tells the streams whose numbers it computes. Whether it has any. */
static bool pin_computed_streams(const GpssStudyPlan *plan, int32_t run, GpssRunOptions *options,
                                 GCancellable *cancellable)
{
    g_autoptr(GpssTrial) trial = gpss_trial_new();
    trial->run = run;
    gpss_trial_run(trial, plan, cancellable);
    bool found = false;
    for (guint i = 0; trial->streams && i < trial->streams->len; i++)
        found |= gpss_seeds_pin(plan, run, g_array_index(trial->streams, GpssStreamUse, i).stream,
                                options);
    return found;
}

/* The run itself, and then the first runs of a study of it. */
static GPtrArray *replicate(GpssRecipe *recipe, int32_t count, GCancellable *cancellable,
                            GError **error)
{
    if (recipe->sent->len > 0)
        return gpss_refuse(error,
                           _("A run with typed commands cannot be repeated with other seeds. "
                             "Write them in the model, or plot one run."));
    g_autoptr(GpssStudy) study = gpss_study_new("Plot");
    gpss_study_add_measure(study, "Clock", "AC1");
    g_autoptr(GpssStudyPlan) plan =
        gpss_study_plan_new(study, recipe->model, recipe->options, recipe->files, error);
    if (!plan)
        return NULL;
    GPtrArray *recipes = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_recipe_unref);
    g_ptr_array_add(recipes, gpss_recipe_ref(recipe));
    bool computes_streams = true;
    for (int32_t run = 0; run < count - 1; run++) {
        g_autoptr(GpssRunOptions) options = gpss_trial_dup_options(plan, 0, run);
        if (computes_streams)
            computes_streams = pin_computed_streams(plan, run, options, cancellable) || run > 0;
        g_ptr_array_add(recipes, gpss_recipe_new(recipe->model, options, recipe->files));
    }
    return recipes;
}

static GpssPlotRequest get_plot_request(const GpssChartSpec *spec)
{
    return (GpssPlotRequest){(const char *const *)spec->expressions, spec->detailed};
}

static GpssPlot *collect_plot(const GpssChartSpec *spec, GpssRecipe *recipe,
                              const GpssRunResults *kept, GCancellable *cancellable, GError **error)
{
    GpssPlotRequest request = get_plot_request(spec);
    if (spec->runs == 1) {
        GpssPlot *plot = kept ? gpss_run_results_find_plot(kept, &request) : NULL;
        return plot ? gpss_plot_ref(plot)
                    : gpss_probe_plot(recipe, request.expressions, request.detailed, cancellable,
                                      error);
    }
    g_autoptr(GPtrArray) recipes = replicate(recipe, spec->runs, cancellable, error);
    return recipes ? gpss_probe_average(recipes, request.expressions, cancellable, error) : NULL;
}

static GpssChartData *collect(const GpssChartSpec *spec, GpssRecipe *recipe, GpssSnapshot *snapshot,
                              const GpssRunResults *kept, GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssChartData) data = gpss_chart_data_new(snapshot);
    if (spec->kind == GPSS_CHART_PLOT) {
        data->plot = collect_plot(spec, recipe, kept, cancellable, error);
        if (!data->plot)
            return NULL;
    } else if (gpss_chart_spec_is_histogram(spec)) {
        data->sample =
            collect_sample(spec, recipe, snapshot, kept ? kept->samples : NULL, cancellable, error);
        if (!data->sample)
            return NULL;
    }
    return g_steal_pointer(&data);
}

void gpss_chart_spec_request_plot(const GpssChartSpec *spec, GpssRunRequest *request)
{
    if (spec->kind == GPSS_CHART_PLOT && spec->runs == 1 && request->n_plots < GPSS_RUN_MAX_PLOTS)
        request->plots[request->n_plots++] = get_plot_request(spec);
}

GpssRunRequest gpss_chart_spec_get_request(const GpssChartSpec *spec)
{
    GpssRunRequest request = {.sampled = gpss_chart_spec_is_histogram(spec) ? spec->entity : NULL};
    gpss_chart_spec_request_plot(spec, &request);
    return request;
}

GpssChartData *gpss_chart_data_collect(const GpssChartSpec *spec, GpssRecipe *recipe,
                                       GpssSnapshot *snapshot, GCancellable *cancellable,
                                       GError **error)
{
    if (snapshot || spec->kind == GPSS_CHART_PLOT)
        return collect(spec, recipe, snapshot, NULL, cancellable, error);
    GpssRunRequest request = gpss_chart_spec_get_request(spec);
    g_autoptr(GpssRunResults) results = gpss_run_results_new(recipe, &request, cancellable, error);
    return results ? collect(spec, recipe, results->snapshot, results, cancellable, error) : NULL;
}

static GpssChartData *collect_other_model(const GpssChartSpec *spec, const GpssRecipe *own,
                                          GpssFiles *files, GCancellable *cancellable,
                                          GError **error)
{
    g_autoptr(GpssRecipe) recipe = gpss_other_model_load_recipe(own, files, spec->compare, error);
    if (!recipe)
        return NULL;
    GpssChartData *data = gpss_chart_data_collect(spec, recipe, NULL, cancellable, error);
    if (!data) {
        g_prefix_error(error, "%s: ", spec->compare);
        return NULL;
    }
    data->name = g_strdup(spec->compare);
    data->own_name = g_path_get_basename(own->model->files[0].name);
    data->files = gpss_files_ref(recipe->files);
    return data;
}

static bool names_file(GpssFiles *files, const char *name)
{
    g_autofree char *path = files ? gpss_files_resolve(files, name, NULL, NULL) : NULL;
    return gpss_path_has_suffix(name, ".gps") ||
           (path && g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

GpssChartData *gpss_chart_data_collect_compared(const GpssChartSpec *spec, const GPtrArray *runs,
                                                const GpssRecipe *own, GpssFiles *files,
                                                GCancellable *cancellable, GError **error)
{
    const GpssKeptRun *run = NULL;
    for (guint i = 0; runs && i < runs->len; i++) {
        const GpssKeptRun *each = g_ptr_array_index(runs, i);
        run = g_strcmp0(each->name, spec->compare) == 0 ? each : run;
    }
    if (!run && names_file(files, spec->compare))
        return collect_other_model(spec, own, files, cancellable, error);
    if (!run)
        return gpss_refuse(error,
                           _("The run “%s” is no longer kept. Choose another to compare with."),
                           spec->compare);
    g_autoptr(GpssRecipe) recipe = gpss_kept_run_to_recipe(run, run->name, files, error);
    GpssChartData *data =
        recipe ? gpss_chart_data_collect(spec, recipe, NULL, cancellable, error) : NULL;
    if (data)
        data->name = g_strdup(run->name);
    else
        g_prefix_error(error, "%s: ", run->name);
    return data;
}

char *gpss_chart_write_sna(const char *sna, const GpssEntityInfo *entity)
{
    return g_strconcat(sna, entity->name ? "$" : "", entity->title, NULL);
}

char *gpss_chart_spec_dup_title(const GpssChartSpec *spec, const GpssModel *model)
{
    const char *entity =
        model && spec->entity ? gpss_model_spell(model, spec->entity) : spec->entity;
    if (spec->title)
        return g_strdup(spec->title);
    switch (spec->kind) {
    case GPSS_CHART_TABLE:
        return g_strdup_printf(_("Histogram of %s"), entity);
    case GPSS_CHART_WAITS:
        return g_strdup_printf(_("Waits in queue %s"), entity);
    case GPSS_CHART_PLOT: {
        g_autofree char *list = g_strjoinv("; ", spec->expressions);
        return g_strdup_printf(_("%s over time"), list);
    }
    case GPSS_CHART_UTILISATION:
        return g_strdup(_("Utilisation of facilities and storages"));
    case GPSS_CHART_QUEUE_LENGTHS:
        return g_strdup(_("Lengths of the queues"));
    default:
        return g_strdup(_("Mean waits in the queues"));
    }
}

const GpssStatement *gpss_chart_find_declaration(const GpssModel *model, const char *label)
{
    for (int32_t i = model->n_commands - 1; i >= 0; i--) {
        const GpssStatement *command = model->commands[i];
        if ((command->verb == GPSS_VERB_TABLE || command->verb == GPSS_VERB_QTABLE) &&
            g_strcmp0(command->label, label) == 0)
            return command;
    }
    return NULL;
}

GpssSpan gpss_chart_spec_find_span(const GpssChartSpec *spec, const GpssModel *model)
{
    const GpssStatement *command =
        spec->kind == GPSS_CHART_TABLE ? gpss_chart_find_declaration(model, spec->entity) : NULL;
    return command ? command->span : (GpssSpan){0};
}

/* Its tables, the bars, and the waits in its queues. */
static GPtrArray *list_own_charts(const GpssSnapshot *snapshot)
{
    GPtrArray *specs = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_chart_spec_free);
    for (int32_t i = 0; i < snapshot->n_tables; i++)
        g_ptr_array_add(specs,
                        gpss_chart_spec_new(GPSS_CHART_TABLE, snapshot->tables[i].entity.label));
    if (snapshot->n_facilities + snapshot->n_storages > 0)
        g_ptr_array_add(specs, gpss_chart_spec_new(GPSS_CHART_UTILISATION, NULL));
    if (snapshot->n_queues > 0) {
        g_ptr_array_add(specs, gpss_chart_spec_new(GPSS_CHART_QUEUE_LENGTHS, NULL));
        g_ptr_array_add(specs, gpss_chart_spec_new(GPSS_CHART_QUEUE_TIMES, NULL));
    }
    for (int32_t i = 0; i < snapshot->n_queues; i++)
        g_ptr_array_add(specs,
                        gpss_chart_spec_new(GPSS_CHART_WAITS, snapshot->queues[i].entity.label));
    return specs;
}

GPtrArray *gpss_project_list_charts(const GpssProject *project, const GpssSnapshot *snapshot)
{
    g_autoptr(GPtrArray) stored = gpss_project_dup_charts(project);
    if (!snapshot)
        return g_steal_pointer(&stored);

    GPtrArray *charts = list_own_charts(snapshot);
    int after_tables = snapshot->n_tables;
    for (guint i = 0; i < stored->len; i++) {
        const GpssChartSpec *spec = g_ptr_array_index(stored, i);
        int index = gpss_chart_specs_find(charts, spec);
        if (index >= 0)
            g_ptr_array_remove_index(charts, index);
        else if (spec->kind == GPSS_CHART_PLOT)
            index = after_tables++;
        g_ptr_array_insert(charts, index, gpss_chart_spec_copy(spec));
    }
    return charts;
}

static char *name_axis(const char *title, const char *unit, GpssAxisName usual)
{
    title = title ? title : usual.title;
    unit = unit ? unit : usual.unit;
    return title && unit ? g_strdup_printf("%s, %s", title, unit) : g_strdup(title ? title : unit);
}

GpssChart *gpss_chart_build_begin(const GpssChartBuild *build, GpssAxisName x, GpssAxisName y)
{
    const GpssChartSpec *spec = build->spec;
    const GpssSnapshot *snapshot = build->runs[0]->snapshot;
    g_autofree char *title = gpss_chart_spec_dup_title(spec, snapshot ? snapshot->model : NULL);
    g_autofree char *x_title = name_axis(spec->x_title, spec->x_unit, x);
    g_autofree char *y_title = name_axis(spec->y_title, spec->y_unit, y);
    build->result->chart = gpss_chart_new(title, x_title, y_title);
    return build->result->chart;
}

const char *gpss_chart_build_get_run_name(const GpssChartBuild *build, int run)
{
    const char *name =
        run == 0 && build->n_runs > 1 ? build->runs[1]->own_name : build->runs[run]->name;
    return name ? name : _("This run");
}

char *gpss_chart_build_name_series(const GpssChartBuild *build, int run, const char *name)
{
    if (build->n_runs == 1)
        return g_strdup(name);
    return g_strdup_printf("%s (%s)", name, gpss_chart_build_get_run_name(build, run));
}

void gpss_chart_add_line(char **text, const char *format, ...)
{
    GString *lines = g_string_new(*text);
    if (*text)
        g_string_append_c(lines, '\n');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(lines, format, arguments);
    va_end(arguments);
    g_free(*text);
    *text = g_string_free(lines, FALSE);
}

GpssRunChart *gpss_run_chart_build(const GpssChartSpec *spec, const GpssChartData *data,
                                   const GpssChartData *compared, const char *time_unit,
                                   GError **error)
{
    g_autoptr(GpssRunChart) result = g_new0(GpssRunChart, 1);
    GpssChartBuild build = {spec, {data, compared}, compared ? 2 : 1, time_unit, result};
    bool built = gpss_chart_spec_is_histogram(spec) ? gpss_chart_build_histogram(&build, error)
                 : spec->kind == GPSS_CHART_PLOT    ? gpss_chart_build_plot(&build, error)
                                                    : gpss_chart_build_bars(&build, error);
    return built ? g_steal_pointer(&result) : NULL;
}

/* Takes `collected` over, which is NULL after a failure. */
static GpssRunChart *compare_and_build(const GpssChartSpec *spec, const GpssProject *project,
                                       const GpssRecipe *recipe, GpssChartData *collected,
                                       GpssChartData *observed, GCancellable *cancellable,
                                       GError **error)
{
    g_autoptr(GpssChartData) data = collected;
    g_autoptr(GpssChartData) compared = observed ? gpss_chart_data_ref(observed) : NULL;
    if (data && spec->compare && !observed) {
        g_autoptr(GPtrArray) runs = project ? gpss_project_dup_runs(project) : NULL;
        compared =
            gpss_chart_data_collect_compared(spec, runs, recipe, recipe->files, cancellable, error);
    }
    if (!data || (spec->compare && !compared))
        return NULL;
    g_autoptr(GpssChartData) tested = gpss_chart_spec_has_tests(spec, compared)
                                          ? gpss_chart_data_test(spec, data, compared)
                                          : NULL;
    g_autoptr(GpssRunChart) result =
        gpss_run_chart_build(spec, tested ? tested : data, compared,
                             project ? gpss_project_get_time_unit(project) : NULL, error);
    /* A fit that was cut short looks like one that found nothing. */
    return result && gpss_progress_check(error) ? g_steal_pointer(&result) : NULL;
}

GpssRunChart *gpss_run_chart_new(const GpssChartSpec *spec, const GpssProject *project,
                                 GpssRecipe *recipe, GpssSnapshot *snapshot,
                                 GCancellable *cancellable, GError **error)
{
    GpssChartData *data = gpss_chart_data_collect(spec, recipe, snapshot, cancellable, error);
    return compare_and_build(spec, project, recipe, data, NULL, cancellable, error);
}

GpssRunChart *gpss_run_chart_new_for_results(const GpssChartSpec *spec, const GpssProject *project,
                                             const GpssRunResults *results, GpssChartData *observed,
                                             GCancellable *cancellable, GError **error)
{
    GpssChartData *data =
        collect(spec, results->recipe, results->snapshot, results, cancellable, error);
    return compare_and_build(spec, project, results->recipe, data, observed, cancellable, error);
}

void gpss_run_chart_free(GpssRunChart *result)
{
    g_clear_pointer(&result->chart, gpss_chart_unref);
    g_clear_pointer(&result->table, gpss_sheet_unref);
    g_clear_pointer(&result->statistics, gpss_sheet_unref);
    g_clear_pointer(&result->test, gpss_sheet_unref);
    g_clear_pointer(&result->ranking, gpss_sheet_unref);
    g_free(result->verdict);
    g_free(result->agreement);
    g_free(result->warning);
    g_free(result->growth);
    g_free(result->statements);
    g_clear_pointer(&result->edit, gpss_edits_free);
    g_free(result);
}
