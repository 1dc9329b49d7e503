/* That an open project loses nothing, whatever happens to its file. */
#include "support/support.h"

#include "project/project-file.h"

#include <glib/gstdio.h>

/* Projects are given as their members, with ' for " to spare the backslashes. */
static char *to_json(const char *members)
{
    return g_strdelimit(g_strdup_printf("{'version': 1%s%s}", *members ? ", " : "", members), "'",
                        '"');
}

static json_t *to_value(const char *members)
{
    g_autofree char *json = to_json(members);
    json_t *value = json_loads(json, 0, NULL);
    assert_non_null(value);
    return value;
}

static void assert_json(const char *json, const char *members)
{
    g_autoptr(json_t) actual = json_loads(json, 0, NULL), expected = to_value(members);
    if (!json_equal(actual, expected))
        fail_msg("expected %s, found %s", members, json);
}

static char *read_project(const char *model)
{
    g_autofree char *path = gpss_project_path_for(model);
    char *contents = NULL;
    g_file_get_contents(path, &contents, NULL, NULL);
    return contents;
}

static void assert_on_disk(const char *model, const char *members)
{
    g_autofree char *json = read_project(model);
    assert_json(json ? json : "{\"version\": 1}", members);
}

static void assert_in_memory(GpssProjectFile *file, const char *members)
{
    g_autofree char *json = gpss_project_to_json(gpss_project_file_get_project(file));
    assert_json(json, members);
}

static void write_project(const char *model, const char *members)
{
    g_autofree char *path = gpss_project_path_for(model), *json = to_json(members);
    assert_true(g_file_set_contents(path, json, -1, NULL));
}

static void change(GpssProjectFile *file, const char *members)
{
    g_autoptr(json_t) changes = to_value(members);
    const char *name;
    json_t *value;
    json_object_foreach (changes, name, value)
        gpss_project_set_member(gpss_project_file_get_project(file), name, json_incref(value));
}

static void synchronise(GpssProjectFile *file)
{
    g_autoptr(GError) error = NULL;
    if (!gpss_project_file_sync(file, &error))
        fail_msg("%s", error->message);
}

static GpssProjectFile *open_model(const char *model)
{
    GpssProjectFile *file = gpss_project_file_new_for_model(model);
    gpss_project_file_sync(file, NULL);
    return file;
}

static void save_as(GpssProjectFile *file, const char *model, const char *text, bool with_pinned)
{
    assert_true(g_file_set_contents(model, text, -1, NULL));
    gpss_project_file_follow(file, model, text, with_pinned);
    synchronise(file);
}

typedef struct {
    TestFolder *folder;
    char *lab, *other; /* only the first exists */
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = g_new(Fixture, 1);
    fixture->folder = test_folder_new();
    fixture->lab = test_folder_write(fixture->folder, "lab.gps", "");
    fixture->other = g_build_filename(fixture->folder->path, "other.gps", NULL);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    test_folder_free(fixture->folder);
    g_free(fixture->lab);
    g_free(fixture->other);
    g_free(fixture);
    return 0;
}

static void changes_on_both_sides_are_joined(void **state)
{
    /* What was read, our change, the file as it is now, and the outcome. */
    static const char *const cases[][4] = {
        {"", "'time_unit': 's'", "'later': 5", "'time_unit': 's', 'later': 5"},
        {"", "'studies': [{'name': 'A'}]", "'studies': [{'name': 'B'}]",
         "'studies': [{'name': 'B'}, {'name': 'A'}]"},
        {"", "'studies': [{'name': 'A'}, {'name': 'B'}]", "'studies': [{'name': 'A'}]",
         "'studies': [{'name': 'A'}, {'name': 'B'}]"},
        {"'studies': [{'name': 'A'}, {'name': 'B'}]",
         "'studies': [{'name': 'A', 'runs': 2}, {'name': 'B'}]",
         "'studies': [{'name': 'A'}, {'name': 'B', 'runs': 3}]",
         "'studies': [{'name': 'A', 'runs': 2}, {'name': 'B', 'runs': 3}]"},
        {"'studies': [{'name': 'A'}]", "'studies': [{'name': 'A', 'runs': 2}]",
         "'studies': [{'name': 'A', 'runs': 3}, {'name': 'A (2)'}]",
         "'studies': [{'name': 'A (3)', 'runs': 3}, {'name': 'A (2)'}, {'name': 'A', 'runs': 2}]"},
        {"'studies': [{'name': 'A'}]", "'studies': []", "'studies': [{'name': 'A'}, {'name': 'B'}]",
         "'studies': [{'name': 'B'}]"},
        {"'studies': [{'name': 'A'}]", "'studies': []", "'studies': [{'name': 'A', 'runs': 3}]",
         "'studies': [{'name': 'A', 'runs': 3}]"},
        {"'studies': [{'name': 'A'}]", "'studies': [{'name': 'A', 'runs': 2}]", "",
         "'studies': [{'name': 'A', 'runs': 2}]"},
        {"'studies': [{'name': 'A'}, {'name': 'B'}]", "'studies': [{'name': 'A'}]",
         "'studies': [{'name': 'B'}]", ""},
        {"'studies': [{'name': 'A', 'seed': 2}, {'name': 'A'}]",
         "'studies': [{'name': 'A', 'seed': 2}, {'name': 'A', 'runs': 2}]",
         "'studies': [{'name': 'A'}]", "'studies': [{'name': 'A', 'runs': 2}]"},
        {"", "'runs': [{'name': 'Run 1', 'text': 'a'}]", "'runs': [{'name': 'Run 1', 'text': 'b'}]",
         "'runs': [{'name': 'Run 1 (2)', 'text': 'b'}, {'name': 'Run 1', 'text': 'a'}]"},
        {"'settings': {'gpss-pc': true}", "'settings': {}",
         "'settings': {'gpss-pc': true, 'decimals': 6}", "'settings': {'decimals': 6}"},
        {"", "'settings': {'tie-stream': 2}", "'settings': {'tie-stream': 3}",
         "'settings': {'tie-stream': 2}"},
        {"", "'charts': [{'kind': 'table', 'name': 'T', 'limit': 1}]",
         "'charts': [{'kind': 'table', 'name': 'T', 'title': 'x'}, {'kind': 'waits', 'name': 'T'}]",
         "'charts': [{'kind': 'table', 'name': 'T', 'limit': 1, 'title': 'x'},"
         "{'kind': 'waits', 'name': 'T'}]"},
    };
    const char *lab = ((Fixture *)*state)->lab;
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_project(lab, cases[i][0]);
        g_autoptr(GpssProjectFile) file = open_model(lab);
        change(file, cases[i][1]);
        write_project(lab, cases[i][2]);
        synchronise(file);
        assert_in_memory(file, cases[i][3]);
        assert_on_disk(lab, cases[i][3]);
        assert_false(gpss_project_file_has_unsaved_work(file));
    }
}

static void two_models_share_a_project(void **state)
{
    Fixture *fixture = *state;
    g_autofree char *text_file = test_folder_write(fixture->folder, "lab.txt", "");
    g_autoptr(GpssProjectFile) first = open_model(fixture->lab), second = open_model(text_file);
    change(first, "'studies': [{'name': 'A'}]");
    synchronise(first);
    change(second, "'studies': [{'name': 'B'}]");
    synchronise(second);
    change(first, "'time_unit': 's'");
    synchronise(first);
    assert_on_disk(text_file, "'studies': [{'name': 'A'}, {'name': 'B'}], 'time_unit': 's'");
}

static void a_mended_file_is_read_and_not_rewritten(void **state)
{
    const char *lab = ((Fixture *)*state)->lab;
    write_project(lab, "'studies': [{'name': 'A'}],");
    g_autoptr(GpssProjectFile) file = open_model(lab);
    assert_false(gpss_project_file_sync(file, NULL));
    assert_false(gpss_project_file_has_unsaved_work(file));
    write_project(lab, "'studies': [{'name': 'A'}]");
    g_autofree char *mended = read_project(lab);
    synchronise(file);
    assert_in_memory(file, "'studies': [{'name': 'A'}]");
    g_autofree char *after = read_project(lab);
    assert_string_equal(after, mended);
}

static void work_waits_while_the_file_cannot_be_read(void **state)
{
    const char *lab = ((Fixture *)*state)->lab;
    write_project(lab, "'studies': [{'name': 'A'}]");
    g_autoptr(GpssProjectFile) file = open_model(lab);
    write_project(lab, "'studies': [{'name': 'A', 'runs': '30'}]");
    change(file, "'studies': [{'name': 'A'}, {'name': 'B'}]");
    assert_false(gpss_project_file_sync(file, NULL));
    assert_on_disk(lab, "'studies': [{'name': 'A', 'runs': '30'}]");
    assert_true(gpss_project_file_has_unsaved_work(file));
    write_project(lab, "'studies': [{'name': 'A', 'runs': 30}]");
    synchronise(file);
    assert_on_disk(lab, "'studies': [{'name': 'A', 'runs': 30}, {'name': 'B'}]");
}

static void work_waits_while_the_file_cannot_be_written(void **state)
{
    const char *lab = ((Fixture *)*state)->lab;
    g_autofree char *path = gpss_project_path_for(lab);
    write_project(lab, "'time_unit': 's'");
    g_chmod(path, 0444);
    g_autoptr(GpssProjectFile) file = open_model(lab);
    change(file, "'runs': [{'name': 'Run 1', 'text': ''}]");
    assert_false(gpss_project_file_sync(file, NULL));
    assert_false(gpss_project_file_has_unsaved_work(file));
    change(file, "'runs': [], 'time_unit': 'h'");
    assert_false(gpss_project_file_sync(file, NULL));
    assert_true(gpss_project_file_has_unsaved_work(file));
    g_chmod(path, 0644);
    synchronise(file);
    assert_on_disk(lab, "'time_unit': 'h'");
}

static void a_read_only_file_is_not_removed(void **state)
{
    const char *lab = ((Fixture *)*state)->lab;
    g_autofree char *path = gpss_project_path_for(lab);
    write_project(lab, "'studies': [{'name': 'A'}]");
    g_chmod(path, 0444);
    g_autoptr(GpssProjectFile) file = open_model(lab);
    change(file, "'studies': []");
    assert_false(gpss_project_file_sync(file, NULL));
    assert_on_disk(lab, "'studies': [{'name': 'A'}]");
}

static void a_project_that_vanishes_with_its_model_returns_with_it(void **state)
{
    const char *lab = ((Fixture *)*state)->lab;
    g_autofree char *path = gpss_project_path_for(lab);
    write_project(lab, "'studies': [{'name': 'A'}]");
    g_autoptr(GpssProjectFile) file = open_model(lab);
    g_remove(lab);
    g_remove(path);
    synchronise(file);
    assert_null(read_project(lab));
    assert_true(gpss_project_file_has_unsaved_work(file));
    save_as(file, lab, "", false);
    assert_on_disk(lab, "'studies': [{'name': 'A'}]");
}

static void saving_over_a_model_keeps_our_settings_and_its_work(void **state)
{
    Fixture *fixture = *state;
    write_project(fixture->other, "'settings': {'gpss-pc': true}, 'studies': [{'name': 'Old'}],"
                                  "'runs': [{'name': 'R', 'text': 'old'}]");
    write_project(
        fixture->lab,
        "'studies': [{'name': 'New'}], 'runs': [{'name': 'S', 'text': 't', 'pinned': true}],"
        "'export': {'file': 'lab.md', 'checksum': '0', 'chapter': 2}");
    g_autofree char *before = read_project(fixture->lab);
    g_autoptr(GpssProjectFile) file = open_model(fixture->lab);
    assert_true(gpss_project_file_would_displace(file, fixture->other));
    g_free(test_folder_write(fixture->folder, "other.gps", "old"));
    assert_false(gpss_project_file_would_displace(file, fixture->other));

    save_as(file, fixture->other, "t", false);
    assert_on_disk(fixture->other,
                   "'studies': [{'name': 'Old'}, {'name': 'New'}], 'export': {'chapter': 2},"
                   "'runs': [{'name': 'R', 'text': 'old', 'pinned': true},"
                   "{'name': 'S', 'text': 't', 'pinned': true}]");
    g_autofree char *after = read_project(fixture->lab);
    assert_string_equal(after, before);
}

static void old_settings_do_not_apply_when_their_file_is_mended_later(void **state)
{
    Fixture *fixture = *state;
    g_free(test_folder_write(fixture->folder, "other.gps", ""));
    write_project(fixture->other, ",");
    g_autoptr(GpssProjectFile) file = gpss_project_file_new(NULL);
    gpss_project_file_follow(file, fixture->other, "", false);
    assert_false(gpss_project_file_sync(file, NULL));
    write_project(fixture->other, "'settings': {'gpss-pc': true}, 'time_unit': 's'");
    synchronise(file);
    assert_in_memory(file, "'time_unit': 's'");
}

#define SOLUTIONS "'runs': [{'name': 'A', 'text': 'a'}, {'name': 'B', 'text': 'b', 'pinned': true}]"

static void no_old_text_travels_unasked(void **state)
{
    Fixture *fixture = *state;
    write_project(fixture->lab, SOLUTIONS);
    g_autoptr(GpssProjectFile) file = open_model(fixture->lab);
    assert_int_equal(gpss_project_file_count_old_texts(file, fixture->other, ""), 1);
    assert_int_equal(gpss_project_file_count_old_texts(file, fixture->other, "b"), 0);
    assert_int_equal(gpss_project_file_count_old_texts(file, fixture->lab, ""), 0);
    save_as(file, fixture->other, "", false);
    assert_null(read_project(fixture->other));
    assert_on_disk(fixture->lab, SOLUTIONS);
    assert_in_memory(file, "'runs': [{'name': 'A', 'text': 'a'}, {'name': 'B', 'text': 'b'}]");
    assert_false(gpss_project_file_has_unsaved_work(file));

    change(file, "'time_unit': 's'");
    g_autofree char *draft = gpss_project_file_to_draft(file);
    assert_null(strstr(draft, "runs"));
    synchronise(file);
    assert_on_disk(fixture->other, "'time_unit': 's'");
    gpss_project_file_set_withheld(file, "a", false);
    synchronise(file);
    assert_on_disk(fixture->other, "'time_unit': 's', 'runs': [{'name': 'A', 'text': 'a'}]");
}

#define RUN_WITH(name, text)                                                                       \
    "{'name': '" name "', 'text': 'a', 'files': [{'name': 'in.gps', 'text': '" text "'}]"

static void an_old_text_of_an_included_file_stays_behind(void **state)
{
    Fixture *fixture = *state;
    g_autofree char *folder = g_path_get_dirname(fixture->lab);
    g_autofree char *included = g_build_filename(folder, "in.gps", NULL);
    assert_true(g_file_set_contents(included, "blank", -1, NULL));
    write_project(fixture->lab,
                  "'runs': [" RUN_WITH("A", "solution") ", 'pinned': true}, " RUN_WITH(
                      "B", "hint") "}, " RUN_WITH("C", "blank") "}]");
    g_autoptr(GpssProjectFile) file = open_model(fixture->lab);
    assert_int_equal(gpss_project_file_count_old_texts(file, fixture->other, "a"), 1);
    save_as(file, fixture->other, "a", false);
    assert_null(read_project(fixture->other));

    gpss_project_file_set_withheld(file, "a", false);
    synchronise(file);
    assert_on_disk(fixture->other, "'runs': [" RUN_WITH("C", "blank") "}]");
}

static void a_copy_that_is_cleared_afterwards_holds_no_old_text(void **state)
{
    Fixture *fixture = *state;
    write_project(fixture->lab, "'runs': [{'name': 'A', 'text': 'a'}]");
    g_autoptr(GpssProjectFile) file = open_model(fixture->lab);
    save_as(file, fixture->other, "a", false);
    save_as(file, fixture->other, "", false);
    assert_null(read_project(fixture->other));
}

static void the_first_save_keeps_the_runs_of_its_text(void **state)
{
    Fixture *fixture = *state;
    g_autoptr(GpssProjectFile) file = gpss_project_file_new(NULL);
    change(file, SOLUTIONS);
    save_as(file, fixture->other, "a", false);
    assert_on_disk(fixture->other, "'runs': [{'name': 'A', 'text': 'a'}]");
}

static void pinned_runs_travel_when_the_user_agrees(void **state)
{
    Fixture *fixture = *state;
    g_autoptr(GpssProjectFile) file = gpss_project_file_new(NULL);
    change(file, SOLUTIONS);
    assert_true(gpss_project_file_has_unsaved_work(file));
    save_as(file, fixture->other, "", true);
    assert_on_disk(fixture->other, "'runs': [{'name': 'B', 'text': 'b', 'pinned': true}]");
}

static void a_draft_brings_back_only_what_was_not_saved(void **state)
{
    const char *lab = ((Fixture *)*state)->lab;
    write_project(lab, "'studies': [{'name': 'A'}]");
    g_autoptr(GpssProjectFile) crashed = open_model(lab);
    g_autofree char *unchanged = gpss_project_file_to_draft(crashed);
    change(crashed, "'studies': [{'name': 'A'}, {'name': 'B'}]");
    g_autofree char *draft = gpss_project_file_to_draft(crashed);
    write_project(lab, "'studies': [{'name': 'C'}]");

    g_autoptr(GpssProjectFile) file = open_model(lab), untitled = gpss_project_file_new(NULL);
    gpss_project_file_recover(file, unchanged);
    assert_in_memory(file, "'studies': [{'name': 'C'}]");
    gpss_project_file_recover(file, draft);
    assert_in_memory(file, "'studies': [{'name': 'C'}, {'name': 'B'}]");
    gpss_project_file_recover(untitled, draft);
    assert_in_memory(untitled, "'studies': [{'name': 'A'}, {'name': 'B'}]");
}

static void a_draft_of_the_first_release_is_recovered(void **state)
{
    g_autofree char *draft = to_json("'studies': [{'name': 'A'}]");
    g_autoptr(GpssProjectFile) file = open_model(((Fixture *)*state)->lab);
    gpss_project_file_recover(file, draft);
    assert_in_memory(file, "'studies': [{'name': 'A'}]");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(changes_on_both_sides_are_joined),
        TEST(two_models_share_a_project),
        TEST(a_mended_file_is_read_and_not_rewritten),
        TEST(work_waits_while_the_file_cannot_be_read),
        TEST(work_waits_while_the_file_cannot_be_written),
        TEST(a_read_only_file_is_not_removed),
        TEST(a_project_that_vanishes_with_its_model_returns_with_it),
        TEST(saving_over_a_model_keeps_our_settings_and_its_work),
        TEST(old_settings_do_not_apply_when_their_file_is_mended_later),
        TEST(no_old_text_travels_unasked),
        TEST(an_old_text_of_an_included_file_stays_behind),
        TEST(a_copy_that_is_cleared_afterwards_holds_no_old_text),
        TEST(the_first_save_keeps_the_runs_of_its_text),
        TEST(pinned_runs_travel_when_the_user_agrees),
        TEST(a_draft_brings_back_only_what_was_not_saved),
        TEST(a_draft_of_the_first_release_is_recovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
