#include "support/support.h"

#include "project/charts.h"
#include "project/measures.h"
#include "project/project-file.h"
#include "project/runs.h"
#include "project/scheme-edits.h"
#include "project/studies.h"

#include <locale.h>
#include <math.h>

/* JSON with ' for ", to spare the backslashes. */
static GpssProject *parse(const char *members, GError **error)
{
    g_autofree char *json = g_strdup_printf("{'version': 1, %s}", members);
    return gpss_project_parse(g_strdelimit(json, "'", '"'), strlen(json), "m.workbench", error);
}

static void assert_holds(const GpssProject *project, const char *members)
{
    g_autoptr(GpssProject) expected = parse(members, NULL);
    g_autofree char *json = gpss_project_to_json(project), *wanted = gpss_project_to_json(expected);
    assert_string_equal(json, wanted);
}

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
    g_autoptr(GpssProjectFile) file = gpss_project_file_new_for_model(model);
    GpssProject *project = gpss_project_file_get_project(file);
    assert_true(gpss_project_file_sync(file, NULL));
    assert_null(read_project(model));

    GpssSettings settings = gpss_settings_default();
    settings.gpss_pc = true;
    settings.advance_stream = 7;
    settings.integration_tolerance = 1e-9;
    settings.sections[GPSS_SECTION_FEC] = false;
    gpss_project_set_settings_over(project, gpss_settings_default(), &settings);
    assert_true(gpss_project_file_sync(file, NULL));
    g_autoptr(GpssProject) again = gpss_project_load(model, NULL);
    GpssSettings read = gpss_project_get_settings(again);
    assert_true(gpss_settings_equal(&read, &settings));

    settings = gpss_settings_default();
    gpss_project_set_settings_over(project, gpss_settings_default(), &settings);
    assert_true(gpss_project_file_sync(file, NULL));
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
    const json_t *array = gpss_project_get_member(again, "a");
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        assert_true(json_number_value(json_array_get(array, i)) == numbers[i]);
    assert_string_equal(json_string_value(gpss_project_get_member(again, "b")), "1e+30.0,\n");
}

static void numbers_are_written_briefly_and_exactly(void **state)
{
    g_autoptr(GpssProject) brief = parse("'a': 0.1, 'b': 9223372036854775807", NULL);
    g_autoptr(GpssProject) exact = parse("'a': [{'b': 0.30000000000000004}]", NULL);
    g_autofree char *first = gpss_project_to_json(brief), *second = gpss_project_to_json(exact);
    assert_contains(first, "0.1,");
    assert_contains(first, "9223372036854775807");
    assert_contains(second, "0.30000000000000004");
}

static void a_decimal_comma_stays_out_of_the_file(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    char *make_locale[] = {"localedef", "-i", "uk_UA", "-f", "KOI8-U", "./comma", NULL};
    g_spawn_sync(folder->path, make_locale, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                 NULL);
    g_setenv("LOCPATH", folder->path, TRUE);
    if (!setlocale(LC_NUMERIC, "comma"))
        skip();
    g_autoptr(GpssProject) project = parse("'a': 0.5", NULL);
    g_autofree char *json = gpss_project_to_json(project);
    setlocale(LC_NUMERIC, "C");
    assert_true(json_number_value(gpss_project_get_member(project, "a")) == 0.5);
    assert_contains(json, "0.5");
}

static void what_json_cannot_hold_does_not_spoil_the_file(void **state)
{
    g_autoptr(GPtrArray) runs = gpss_history_new();
    GpssKeptRun *run = gpss_kept_run_new("bad \xFF byte", "\x01");
    g_ptr_array_add(runs, run);
    run->options->warmup = INFINITY;
    run->end = (INT64_C(1) << 60) + 1;
    g_autoptr(GpssProject) project = gpss_project_new();
    gpss_project_set_runs(project, runs);
    assert_holds(project, "'runs': [{'name': 'bad \uFFFD byte', 'text': '\\u0001', "
                          "'rules': 2, 'end': 1152921504606846977}]");
}

/* That release tells 2.0 from 2. */
static void assert_same_value(json_t *a, json_t *b)
{
    assert_int_equal(json_array_size(a), json_array_size(b));
    assert_int_equal(json_object_size(a), json_object_size(b));
    for (size_t i = 0; i < json_array_size(a); i++)
        assert_same_value(json_array_get(a, i), json_array_get(b, i));
    const char *name;
    json_t *member;
    json_object_foreach (a, name, member)
        assert_same_value(member, json_object_get(b, name));
    if (json_is_real(a))
        assert_true(json_is_number(b) && json_number_value(a) == json_number_value(b));
    else if (!json_is_array(a) && !json_is_object(a))
        assert_true(json_equal(a, b));
}

/* The file has every member that the first release could write, and was written by it. */
static void the_first_releases_file_opens_whole(void **state)
{
    g_autofree char *model = test_source_path("tests/unit/project/first-release.gps");
    g_autoptr(GpssProject) old = gpss_project_load(model, NULL);
    assert_non_null(old);
    GpssSettings settings = gpss_project_get_settings(old);
    g_autoptr(GArray) measures = gpss_project_dup_measures(old);
    g_autoptr(GPtrArray) charts = gpss_project_dup_charts(old), runs = gpss_project_dup_runs(old);
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(old);
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(old);
    assert_int_equal(studies->len, 2);
    assert_contains(((GpssKeptRun *)runs->pdata[0])->text, "Пере\x1Fрукарня \"№1\" \\ 😀");
    assert_string_equal(gpss_project_get_time_unit(old), "хв");
    assert_string_equal(gpss_scheme_edits_get(edits, "source:1").name, "Clients");
    assert_true(gpss_scheme_edits_get(edits, "storage:HALL").is_buffer);

    g_autoptr(GpssProject) fresh = gpss_project_new();
    gpss_project_set_settings_over(fresh, gpss_settings_default(), &settings);
    gpss_project_set_measures(fresh, measures);
    gpss_project_set_charts(fresh, charts);
    gpss_project_set_runs(fresh, runs);
    gpss_project_set_studies(fresh, studies);
    static const char *const members[] = {"settings", "measures", "charts", "runs", "studies"};
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
        assert_same_value(gpss_project_get_member(old, members[i]),
                          gpss_project_get_member(fresh, members[i]));
}

static void unknown_members_of_an_entry_survive_its_change(void **state)
{
    g_autoptr(GpssProject) project =
        parse("'studies': [{'name': 'A', 'note': 1, 'inputs': [{'name': 'X', 'unit': 'm'}]},"
              "{'name': 'B', 'note': 2}, {'name': 'C', 'note': 3}]",
              NULL);
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(project);
    GpssStudy *first = studies->pdata[0];
    gpss_study_set_text(&first->name, "Renamed");
    gpss_study_set_text(&((GpssStudyInput *)first->inputs->pdata[0])->values, "1:3");
    gpss_project_set_studies(project, studies);
    g_ptr_array_remove_index(studies, 1);
    gpss_project_set_studies(project, studies);
    assert_holds(project, "'studies': [{'name': 'Renamed', 'note': 1, 'inputs': [{'name': 'X', "
                          "'unit': 'm', 'values': '1:3'}]}, {'name': 'C', 'note': 3}]");
}

static void a_wrong_member_is_named_with_its_place(void **state)
{
    static const char *const cases[][2] = {
        {"'studies': [{'name': 'A', 'runs': '30'}]",
         "studies: \"A\": runs: found \"30\", expected a whole number"},
        {"'studies': [{'name': 'A', 'runs': 2.5}]", "runs: found 2.5"},
        {"'studies': [{'name': 'A', 'warmup': -1}]", "warmup: found -1, expected a number from 0"},
        {"'studies': [{'name': 'A', 'anova': 'yes'}]", "expected true or false"},
        {"'studies': [{'name': 'A', 'regression': 3}]", "from 0 to 2"},
        {"'studies': [{'name': 'A', 'compare': [1]}]", "compare: found [1]"},
        {"'studies': [{'name': 'A', 'minimise': 'X', 'maximise': 'Y'}]", "cannot both"},
        {"'studies': [{'name': 'A', 'theory': {'system': 'Q'}}]", "M/G/1"},
        {"'studies': [{'name': 'A', 'theory': {'system': 'M/M/n', 'servers': 2}}]", "servers"},
        {"'studies': [{'name': 'A', 'inputs': [{'name': 'X', 'values': [1]}]}]", "\"X\": values"},
        {"'studies': [{'name': 'A', 'variants': {'names': ['X'], 'rows': [['a']]}}]", "rows"},
        {"'studies': [{'name': 'A', 'variants': {'names': ['X'], 'rows': [['a', '1']]}}]", "rows"},
        {"'studies': [{'name': 'A'}, {}]", "entry 2: “name” is missing"},
        {"'studies': {}", "studies: found {}, expected a list"},
        {"'runs': '30'", "runs: found \"30\""},
        {"'runs': [null]", "entry 1: found null"},
        {"'runs': [{'name': 'R', 'text': '', 'end': 1e99}]", "end"},
        {"'runs': [{'name': 'R', 'text': '', 'time': 'noon'}]", "time"},
        {"'runs': [{'name': 'R', 'text': '', 'set': {'X': '1'}}]", "set: \"X\""},
        {"'runs': [{'name': 'R', 'text': '', 'seeds': [{'stream': 1, 'seed': 0}]}]", "seed: "},
        {"'runs': [{'name': 'R', 'text': '', 'settings': {'decimals': '4'}}]", "decimals"},
        {"'measures': [{'name': 'M'}]", "“expression” is missing"},
        {"'time_unit': 5", "time_unit"},
        {"'settings': []", "settings"},
        {"'diagram': {'a\\u001b': {'buffer': 1}}", "\"a\\u001B\": buffer"},
        {"'charts': [{'kind': 'table'}]", "“name” is missing"},
        {"'charts': [{'kind': 'plot', 'expressions': []}]", "“expressions” is missing"},
        {"'charts': [{'kind': 'waits', 'name': 'Q', 'show': 'all'}]", "cumulative"},
        {"'charts': [{'kind': 'waits', 'name': 'Q', 'classes': {'first': 0, 'width': 0, "
         "'count': 5}}]",
         "classes: width"},
        {"'export': {'chapter': 1000}", "export: chapter"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(parse(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void unknown_members_survive(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *model = test_folder_write(folder, "m.gps", "");
    g_free(test_folder_write(folder, "m.workbench",
                             "\uFEFF{\"later\": [\"ґ\"], \"version\": 1,\r\n"
                             "\"settings\": {\"newer\": 2, \"decimals\": 6}}"));
    g_autoptr(GpssProjectFile) file = gpss_project_file_new_for_model(model);
    GpssProject *project = gpss_project_file_get_project(file);
    assert_true(gpss_project_file_sync(file, NULL));
    assert_int_equal(gpss_project_get_settings(project).decimals, 6);
    GpssSettings settings = gpss_settings_default();
    gpss_project_set_settings_over(project, gpss_settings_default(), &settings);
    assert_true(gpss_project_file_sync(file, NULL));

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

    g_autoptr(GpssProjectFile) file = gpss_project_file_new_for_model(model);
    gpss_project_set_time_unit(gpss_project_file_get_project(file), "s");
    assert_false(gpss_project_file_sync(file, NULL));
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
    assert_left_alone("{\"version\": 1,\n\"a\": 1, \"a\": 2}", "line 2, column 11");
    assert_left_alone("{\"version\": 1, \"a\": \"\\u0000\"}", "U+0000");
    assert_left_alone("{\"version\": 1, \"studies\": [{\"name\": \"A\", \"runs\": \"30\"}]}",
                      "runs");
    assert_left_alone("1 {\"version\": 1}", "not standard JSON");
    assert_left_alone("{\"version\": 1, \"a\": 1e999}", "too large");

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
        cmocka_unit_test(numbers_are_written_briefly_and_exactly),
        cmocka_unit_test(a_decimal_comma_stays_out_of_the_file),
        cmocka_unit_test(what_json_cannot_hold_does_not_spoil_the_file),
        cmocka_unit_test(the_first_releases_file_opens_whole),
        cmocka_unit_test(unknown_members_survive),
        cmocka_unit_test(unknown_members_of_an_entry_survive_its_change),
        cmocka_unit_test(a_wrong_member_is_named_with_its_place),
        cmocka_unit_test(a_damaged_or_newer_file_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
