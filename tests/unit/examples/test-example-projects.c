/* Whatever an example's project file brings must work on that example. The Ukrainian files differ
 * in words alone, which tests/cli/test_examples.py checks along with the results. */
#include "support/support.h"

#include "figure/chart/run/run-chart.h"
#include "figure/diagram/scheme.h"
#include "project/measures.h"
#include "report/run-results.h"

typedef struct {
    GpssModel *model;
    GpssProject *project;
    GpssRecipe *recipe;
} Example;

static void check_each_example(void (*check)(const Example *))
{
    g_autofree char *folder = test_source_path("examples/en");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, ".gps"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        assert_true(g_file_get_contents(path, &text, NULL, NULL));
        g_autoptr(GpssModel) model = gpss_model_new(text, name, NULL, NULL);
        g_autoptr(GpssProject) project = gpss_project_load(path, NULL);
        assert_non_null(project);
        g_autoptr(GpssRecipe) recipe = gpss_recipe_new(model, NULL, NULL);
        check(&(Example){model, project, recipe});
        count++;
    }
    assert_true(count >= 14);
}

static guint count_entries(const Example *example, const char *member)
{
    const json_t *node = gpss_project_get_member(example->project, member);
    return (guint)(json_array_size(node) + json_object_size(node));
}

static void check_charts(const Example *example)
{
    g_autoptr(GPtrArray) specs = gpss_project_dup_charts(example->project);
    assert_int_equal(specs->len, count_entries(example, "charts"));
    for (guint i = 0; i < specs->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GpssRunChart) chart = gpss_run_chart_new(specs->pdata[i], example->project,
                                                           example->recipe, NULL, NULL, &error);
        if (!chart || chart->warning)
            fail_msg("%s, chart %u: %s", example->model->files[0].name, i + 1,
                     chart ? chart->warning : error->message);
    }
}

static void check_measures(const Example *example)
{
    g_autoptr(GArray) measures = gpss_project_dup_measures(example->project);
    assert_int_equal(measures->len, count_entries(example, "measures"));
    if (measures->len == 0)
        return;
    g_autoptr(GpssRunReport) run_report =
        gpss_run_results_make_report(example->recipe, 0, measures, NULL, NULL);
    for (guint i = 0; i < measures->len; i++) {
        const GpssCell *value = gpss_sheet_get_cell(run_report->measures, i, GPSS_MEASURE_VALUE);
        assert_true(value->kind == GPSS_CELL_NUMBER && value->number > 0);
    }
}

static void check_scheme_names(const Example *example)
{
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(example->project);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(example->model, edits);
    guint named = 0;
    for (guint i = 0; i < scheme->elements->len; i++)
        named += gpss_element_get_edit(gpss_scheme_get_element(scheme, i), edits).name != NULL;
    assert_int_equal(named, count_entries(example, "diagram"));
}

static void test_every_chart_is_drawn_without_a_warning(void **state)
{
    check_each_example(check_charts);
}

static void test_every_measure_has_a_value(void **state)
{
    check_each_example(check_measures);
}

static void test_every_name_finds_its_element(void **state)
{
    check_each_example(check_scheme_names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_chart_is_drawn_without_a_warning),
        cmocka_unit_test(test_every_measure_has_a_value),
        cmocka_unit_test(test_every_name_finds_its_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
