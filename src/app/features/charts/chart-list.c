#include "app/features/charts/chart-list.h"

#include "project/data.h"
#include "project/other-models.h"
#include "project/runs.h"

#define CHOSEN_KEY "wb-chosen-chart"

static void replace(GPtrArray *charts, int index, const GpssChartSpec *spec)
{
    gpss_chart_spec_free(charts->pdata[index]);
    charts->pdata[index] = gpss_chart_spec_copy(spec);
}

void wb_chart_list_store(WbDocument *document, const GpssChartSpec *old, const GpssChartSpec *spec)
{
    GpssProject *project = wb_document_get_project(document);
    g_autoptr(GPtrArray) stored = gpss_project_dup_charts(project);
    int index = gpss_chart_specs_find(stored, old), twin = gpss_chart_specs_find(stored, spec);
    if (spec && (twin >= 0 || index >= 0))
        replace(stored, twin >= 0 ? twin : index, spec);
    else if (spec)
        g_ptr_array_add(stored, gpss_chart_spec_copy(spec));
    if (index >= 0 && (!spec || (twin >= 0 && twin != index)))
        g_ptr_array_remove_index(stored, index);
    gpss_project_set_charts(project, stored);
    wb_document_project_changed(document);
}

bool wb_chart_list_is_stored(WbDocument *document, const GpssChartSpec *spec)
{
    g_autoptr(GPtrArray) stored = gpss_project_dup_charts(wb_document_get_project(document));
    return gpss_chart_specs_find(stored, spec) >= 0;
}

const GpssChartSpec *wb_chart_list_get_chosen(WbDocument *document)
{
    return g_object_get_data(G_OBJECT(document), CHOSEN_KEY);
}

void wb_chart_list_choose(WbDocument *document, const GpssChartSpec *spec)
{
    g_object_set_data_full(G_OBJECT(document), CHOSEN_KEY, spec ? gpss_chart_spec_copy(spec) : NULL,
                           (GDestroyNotify)gpss_chart_spec_free);
}

char **wb_chart_list_name_runs(WbDocument *document)
{
    g_autoptr(GPtrArray) runs = gpss_project_dup_runs(wb_document_get_project(document));
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < runs->len; i++)
        g_strv_builder_add(names, ((const GpssKeptRun *)g_ptr_array_index(runs, i))->name);
    g_auto(GStrv) models = gpss_project_list_models(wb_document_get_project(document));
    g_strv_builder_addv(names, (const char **)models);
    return g_strv_builder_end(names);
}

char **wb_chart_list_name_data(WbDocument *document)
{
    g_autoptr(GPtrArray) uses = gpss_project_dup_data(wb_document_get_project(document));
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < uses->len; i++) {
        const GpssDataUse *use = uses->pdata[i];
        if (!use->is_timestamps)
            g_strv_builder_add(names, use->name);
    }
    return g_strv_builder_end(names);
}
