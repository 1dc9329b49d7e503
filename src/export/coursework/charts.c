/* The charts of the model's own run. The key of a chart's table extends that of the chart. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "data/observed.h"
#include "figure/chart/scale.h"

enum {
    MOST_CHARTS = 30, /* that the user has not saved */
};

/* One bar compares nothing. */
static bool is_lone_bar(const GpssChartSpec *spec, const GpssSnapshot *snapshot)
{
    if (spec->kind == GPSS_CHART_UTILISATION)
        return snapshot->n_facilities + snapshot->n_storages == 1;
    return snapshot->n_queues == 1 &&
           (spec->kind == GPSS_CHART_QUEUE_LENGTHS || spec->kind == GPSS_CHART_QUEUE_TIMES);
}

static void list_table(GPtrArray *entries, const GpssEntry *chart, const char *part,
                       const char *subject, bool is_saved)
{
    g_autofree char *title = g_strdup_printf("%s: %s", chart->title, subject);
    gpss_entries_add(entries, title, "%s:%s", chart->key, part)->is_extra = !is_saved;
}

/* With the plot that such an argument as "plot:Q$Line;S$Desks" names, even if it is not saved. */
static GPtrArray *list_specs(const GpssAssembly *assembly, const char *argument)
{
    GPtrArray *specs = gpss_project_list_charts(assembly->project, assembly->results->snapshot);
    g_auto(GStrv) words = g_strsplit(argument, ":", 3);
    if (g_strv_length(words) != 2 || !g_str_equal(words[0], "plot") || !*words[1])
        return specs;
    g_autoptr(GpssChartSpec) plot = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    plot->expressions = g_strsplit(words[1], ";", -1);
    if (gpss_chart_specs_find(specs, plot) < 0)
        g_ptr_array_add(specs, g_steal_pointer(&plot));
    return specs;
}

/* A chart that the user has saved comes with its numbers; any other is only a picture. */
void gpss_list_charts(GpssAssembly *assembly, GPtrArray *entries)
{
    const GpssSnapshot *snapshot = assembly->results->snapshot;
    g_autoptr(GPtrArray) saved = gpss_project_dup_charts(assembly->project);
    g_autoptr(GPtrArray) specs = list_specs(assembly, assembly->argument ? assembly->argument : "");
    guint n_unsaved = 0;
    for (guint i = 0; i < specs->len; i++) {
        const GpssChartSpec *spec = specs->pdata[i];
        bool is_saved = gpss_chart_specs_find(saved, spec) >= 0;
        g_autofree char *title = gpss_chart_spec_dup_title(spec, assembly->model);
        g_autofree char *key = gpss_chart_spec_dup_key(spec);
        GpssEntry *chart = gpss_entries_add(entries, title, "%s", key);
        chart->is_extra = !is_saved && (is_lone_bar(spec, snapshot) || ++n_unsaved > MOST_CHARTS);
        bool is_histogram = gpss_chart_spec_is_histogram(spec);
        if (spec->kind != GPSS_CHART_PLOT)
            list_table(entries, chart, "values", is_histogram ? _("frequencies") : _("values"),
                       is_saved && is_histogram);
        if (is_histogram || spec->kind == GPSS_CHART_PLOT)
            list_table(entries, chart, "statistics", _("statistics"), is_saved);
        if (is_histogram && spec->observed)
            list_table(entries, chart, "observed", _("agreement with the observed values"), true);
        if (is_histogram && spec->distribution) {
            bool seeks_best =
                g_str_equal(gpss_chart_list_laws()[spec->distribution], GPSS_FIT_BEST);
            list_table(entries, chart, "ranking", _("ranking of distributions"), seeks_best);
            list_table(entries, chart, "test", _("chi-square test"), is_saved);
        }
    }
    assembly->n_charts_left_out =
        g_str_equal(assembly->asked, "charts") ? MAX(n_unsaved, MOST_CHARTS) - MOST_CHARTS : 0;
}

static void add_table(GpssPaper *paper, const char *chart_title, const char *subject,
                      GpssSheet *sheet)
{
    g_autofree char *title = g_strdup_printf("%s: %s", chart_title, subject);
    gpss_paper_add_table(paper, title, sheet);
}

/* The panel shows the markers and the number of runs beside the table; a page must say them. */
static void explain_statistics(GpssPaper *paper, const GpssChartSpec *spec, const GpssChart *plot)
{
    g_autoptr(GString) note = g_string_new(NULL);
    const GpssChartMark *marks = (const GpssChartMark *)plot->marks->data;
    if (plot->marks->len > GPSS_MARK_TO &&
        (marks[GPSS_MARK_FROM].label || marks[GPSS_MARK_TO].label))
        g_string_printf(note, _("The statistics cover the model time from %s to %s."),
                        gpss_chart_number(marks[GPSS_MARK_FROM].x).text,
                        gpss_chart_number(marks[GPSS_MARK_TO].x).text);
    if (spec->runs > 1)
        gpss_list_append(
            note, " ", "%s",
            _("The table describes the averaged curve, which varies less than a single run does."));
    gpss_paper_add_text(paper, note->len ? note->str : NULL);
}

/* One chart serves the picture and its tables. */
static const GpssRunChart *get_chart(GpssAssembly *assembly, const GpssChartSpec *spec,
                                     GError **error)
{
    g_autofree char *key = gpss_chart_spec_dup_key(spec);
    GpssRunChart *chart = g_hash_table_lookup(assembly->charts, key);
    if (chart)
        return chart;
    g_autoptr(GpssChartData) observed = NULL;
    if (spec->observed && gpss_chart_spec_is_histogram(spec)) {
        g_autoptr(GPtrArray) uses = gpss_project_dup_data(assembly->project);
        observed = gpss_chart_data_read_observed(spec, uses, assembly->recipe->files,
                                                 assembly->cancellable, error);
        if (!observed)
            return NULL;
    }
    g_auto(GpssProgress) progress = gpss_catalogue_get_progress(assembly->catalogue);
    progress.timeout *= spec->runs;
    gpss_progress_begin(&progress);
    chart = gpss_run_chart_new_for_results(spec, assembly->project, assembly->results, observed,
                                           assembly->cancellable, error);
    if (chart)
        g_hash_table_insert(assembly->charts, g_steal_pointer(&key), chart);
    return chart;
}

static bool write_part(GpssAssembly *assembly, const GpssChartSpec *spec, const char *part,
                       GError **error)
{
    GpssPaper *paper = assembly->paper;
    g_autoptr(GPtrArray) saved = gpss_project_dup_charts(assembly->project);
    bool is_wanted = spec->kind == GPSS_CHART_PLOT || gpss_chart_specs_find(saved, spec) >= 0;
    const GpssRunChart *result = get_chart(assembly, spec, is_wanted ? error : NULL);
    if (!result)
        return !is_wanted;
    g_autofree char *title = gpss_chart_spec_dup_title(spec, assembly->model);
    if (!*part) {
        gpss_paper_add_chart(paper, result->chart);
        gpss_paper_add_text(paper, result->growth);
        if (result->warning)
            gpss_paper_warn(paper, "%s: %s", title, result->warning);
    } else if (g_str_equal(part, ":values")) {
        add_table(paper, title, gpss_chart_spec_is_histogram(spec) ? _("frequencies") : _("values"),
                  result->table);
    } else if (g_str_equal(part, ":statistics")) {
        add_table(paper, title, _("statistics"), result->statistics);
        if (spec->kind == GPSS_CHART_PLOT)
            explain_statistics(paper, spec, result->chart);
    } else if (g_str_equal(part, ":observed")) {
        g_autofree char *text =
            g_strdup_printf(_("%s, against the observed “%s”. %s"), title, spec->observed,
                            result->agreement ? result->agreement : "");
        gpss_paper_add_text(paper, text);
    } else if (g_str_equal(part, ":ranking")) {
        add_table(paper, title, _("ranking of distributions"), result->ranking);
    } else if (result->test) {
        add_table(paper, title, _("chi-square test"), result->test);
        gpss_paper_add_text(paper, result->verdict);
        gpss_paper_add_text(paper, gpss_fits_explain_tests());
    }
    return true;
}

bool gpss_write_chart(GpssAssembly *assembly, const char *argument, GError **error)
{
    if (assembly->n_charts_left_out > 0)
        gpss_paper_warn(assembly->paper,
                        _("Charts left out, as there are too many: %u. To include one, give it a "
                          "title in the Charts panel."),
                        assembly->n_charts_left_out);
    g_autoptr(GPtrArray) specs = list_specs(assembly, argument);
    for (guint i = 0; i < specs->len; i++) {
        g_autofree char *key = gpss_chart_spec_dup_key(specs->pdata[i]);
        const char *name = strchr(key, ':') + 1;
        gsize length = strlen(name);
        if (g_str_has_prefix(argument, name) && (!argument[length] || argument[length] == ':'))
            return write_part(assembly, specs->pdata[i], argument + length, error);
    }
    return true;
}
