#include "support/support.h"

#include "project/project.h"

static char *read_project(const char *model)
{
    g_autofree char *path = gpss_project_path_for(model);
    char *contents = NULL;
    g_file_get_contents(path, &contents, NULL, NULL);
    return contents;
}

static void it_is_named_after_the_model(void **state)
{
    static const char *const cases[][2] = {
        {"a/barber.gps", "a/barber.workbench"},
        {"a.b/barber", "a.b/barber.workbench"},
        {"lab 1.2", "lab 1.2.workbench"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = gpss_project_path_for(cases[i][0]);
        assert_string_equal(path, cases[i][1]);
    }
}

static void it_exists_only_while_there_is_something_to_keep(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *model = test_folder_write(folder, "m.gps", "");
    g_autoptr(GpssProject) project = gpss_project_load(model, NULL);
    assert_true(gpss_project_save(project, model, NULL));
    assert_null(read_project(model));

    GpssSettings settings = gpss_settings_default();
    settings.gpss_pc = true;
    settings.advance_stream = 7;
    settings.integration_tolerance = 1e-9;
    settings.sections[GPSS_SECTION_FEC] = false;
    gpss_project_set_settings(project, &settings);
    assert_true(gpss_project_save(project, model, NULL));
    g_autoptr(GpssProject) again = gpss_project_load(model, NULL);
    GpssSettings read = gpss_project_get_settings(again);
    assert_true(gpss_settings_equal(&read, &settings));

    settings = gpss_settings_default();
    gpss_project_set_settings(project, &settings);
    assert_true(gpss_project_save(project, model, NULL));
    assert_null(read_project(model));
}

static void huge_and_tiny_numbers_read_back(void **state)
{
    const char *json = "{\"version\": 1, \"a\": [1e30, -1e17, 1e-300, 5e-324, 1e22], "
                       "\"b\": \"1e+30.0,\\n\"}";
    const double numbers[] = {1e30, -1e17, 1e-300, 5e-324, 1e22};
    g_autoptr(GpssProject) project = gpss_project_parse(json, strlen(json), "m", NULL);
    assert_non_null(project);
    g_autofree char *written = gpss_project_to_json(project);
    g_autoptr(GpssProject) again = gpss_project_parse(written, strlen(written), "m", NULL);
    JsonArray *array = json_node_get_array(gpss_project_get_member(again, "a"));
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        assert_true(json_array_get_double_element(array, i) == numbers[i]);
    assert_string_equal(json_node_get_string(gpss_project_get_member(again, "b")), "1e+30.0,\n");
}

static void unknown_members_survive(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *model = test_folder_write(folder, "m.gps", "");
    g_free(test_folder_write(folder, "m.workbench",
                             "\uFEFF{\"later\": [\"ґ\"], \"version\": 1,\r\n"
                             "\"settings\": {\"newer\": 2, \"decimals\": 6}}"));
    g_autoptr(GpssProject) project = gpss_project_load(model, NULL);
    assert_int_equal(gpss_project_get_settings(project).decimals, 6);
    GpssSettings settings = gpss_settings_default();
    gpss_project_set_settings(project, &settings);
    assert_true(gpss_project_save(project, model, NULL));

    g_autofree char *saved = read_project(model);
    assert_contains(saved, "\"ґ\"");
    assert_contains(saved, "\"newer\"");
    assert_null(strstr(saved, "decimals"));
}

static void assert_left_alone(const char *contents, const char *cause)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *model = test_folder_write(folder, "m.gps", "");
    g_free(test_folder_write(folder, "m.workbench", contents));
    g_autoptr(GError) error = NULL;
    assert_null(gpss_project_load(model, &error));
    assert_contains(error->message, "m.workbench");
    assert_contains(error->message, cause);

    g_autoptr(GpssProject) empty = gpss_project_new();
    assert_false(gpss_project_save(empty, model, NULL));
    g_autofree char *after = read_project(model);
    assert_string_equal(after, contents);
}

static void a_damaged_or_newer_file_is_left_alone(void **state)
{
    assert_left_alone("{\"version\": 2}", "newer");
    assert_left_alone("{\"version\": 1, \"runs\": [", "damaged");
    assert_left_alone("", "damaged");
    assert_left_alone("[1]", "no version");
    assert_left_alone("{\"version\": \"1\"}", "no version");
    assert_left_alone("\xFF\xFE{", "UTF-8");
    assert_left_alone("{\"version\": 1, \"settings\": {\"decimals\": 40}}", "decimals");
    assert_left_alone("{\"version\": 1, \"settings\": {\"gpss-pc\": null}}", "gpss-pc");
    assert_left_alone("{\"version\": 1} {\"version\": 1}", "damaged");
    assert_left_alone("{\"version\": 1, \"a\": \"\\ud83d(\"}", "not standard JSON");
    assert_left_alone("1 {\"version\": 1}", "not standard JSON");
    assert_left_alone("{\"version\": 1, \"a\": 1e999}", "not standard JSON");

    g_autofree char *brackets = g_strnfill(100000, '[');
    g_autofree char *disguised = g_strconcat("['\"',", brackets, NULL);
    assert_left_alone(brackets, "nested");
    assert_left_alone(disguised, "not standard JSON");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_named_after_the_model),
        cmocka_unit_test(it_exists_only_while_there_is_something_to_keep),
        cmocka_unit_test(huge_and_tiny_numbers_read_back),
        cmocka_unit_test(unknown_members_survive),
        cmocka_unit_test(a_damaged_or_newer_file_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
