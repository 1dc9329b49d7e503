#include "export/coursework/choices.h"
#include "fuzz/targets.h"
#include "project/charts.h"
#include "project/data.h"
#include "project/measures.h"
#include "project/outline.h"
#include "project/runs.h"
#include "project/scheme-edits.h"
#include "project/studies.h"

#include <string.h>

static void read_and_write_members(GpssProject *project)
{
    GpssSettings settings = gpss_project_get_settings(project);
    g_autoptr(GPtrArray) charts = gpss_project_dup_charts(project);
    g_autoptr(GArray) measures = gpss_project_dup_measures(project);
    g_autoptr(GPtrArray) runs = gpss_project_dup_runs(project);
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(project);
    g_autoptr(GPtrArray) data = gpss_project_dup_data(project);
    g_autoptr(GpssOutline) outline = gpss_project_dup_outline(project);

    gpss_export_choices_free(gpss_project_dup_export_choices(project, "/none"));
    gpss_scheme_edits_free(gpss_project_dup_scheme_edits(project));
    gpss_project_get_time_unit(project);
    gpss_project_set_settings_over(project, gpss_settings_default(), &settings);
    gpss_project_set_charts(project, charts);
    gpss_project_set_data(project, data);
    gpss_project_set_outline(project, outline);
    gpss_project_set_measures(project, measures);
    gpss_project_set_runs(project, runs);
    gpss_project_set_studies(project, studies);
    gpss_project_edit_scheme(project, "storage:HALL",
                             &(GpssElementEdit){"Hall", .is_buffer = true});
}

/* Whatever is accepted can be changed, written and read again. */
void fuzz_project(const char *data, gsize size)
{
    g_autofree char *text = g_utf8_make_valid(data, -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssProject) project = gpss_project_parse(text, strlen(text), "input", &error);

    g_assert_true(!project != !error);
    if (!project)
        return;
    read_and_write_members(project);

    g_autofree char *json = gpss_project_to_json(project);
    gpss_project_free(gpss_project_parse(json, strlen(json), "saved", &error));
    g_assert_no_error(error);
}
