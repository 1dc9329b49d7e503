#include "language/cases.h"

char *line_dup_after(const char *line, const char *prefix)
{
    return g_str_has_prefix(line, prefix) ? g_strstrip(g_strdup(line + strlen(prefix))) : NULL;
}

static void case_free(void *data)
{
    Case *model = data;

    g_free(model->name);
    g_free(model->folder);
    g_free(model->text);
    g_free(model);
}

static void apply_setting(Case *model, const char *line)
{
    g_autofree char *setting = line_dup_after(line, "* setting:");
    g_auto(GStrv) parts = setting ? g_strsplit(setting, "=", 2) : NULL;

    if (parts && (!parts[1] || !gpss_settings_set(&model->settings, parts[0], parts[1], NULL)))
        g_error("%s: bad setting %s", model->name, setting);
}

static void load_file(GPtrArray *cases, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *contents = NULL;

    if (!g_file_get_contents(path, &contents, NULL, NULL))
        g_error("cannot read %s", path);

    g_auto(GStrv) lines = g_strsplit(contents, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        g_autofree char *title = line_dup_after(lines[i], "* case:");
        if (!title)
            continue;

        Case *model = g_new(Case, 1);
        GString *text = g_string_new(NULL);
        *model = (Case){g_strdup_printf("%s:%d: %s", name, i + 1, title), g_strdup(folder), NULL,
                        gpss_settings_default()};
        for (int j = 0; lines[j] && (j <= i || !g_str_has_prefix(lines[j], "* case:")); j++) {
            g_string_append_printf(text, "%s\n", j > i ? lines[j] : "");
            if (j > i)
                apply_setting(model, lines[j]);
        }
        model->text = g_string_free(text, FALSE);
        g_ptr_array_add(cases, model);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *cases_load(const char *folder)
{
    g_autofree char *root = test_source_path("tests/language");
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *cases = g_ptr_array_new_with_free_func(case_free);

    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (g_str_has_suffix(name, ".gps"))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++)
        load_file(cases, path, names->pdata[i]);
    if (cases->len == 0)
        g_error("no cases in %s", path);
    return cases;
}

int cases_run(const char *group, GPtrArray *cases, CMUnitTestFunction test)
{
    g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, cases->len);

    for (guint i = 0; i < cases->len; i++) {
        Case *model = cases->pdata[i];
        tests[i] = (struct CMUnitTest){model->name, test, .initial_state = model};
    }
    return _cmocka_run_group_tests(group, tests, cases->len, NULL, NULL);
}
