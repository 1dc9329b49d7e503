#include "support/support.h"

#include "export/coursework/coursework.h"
#include "project/kept-results.h"
#include "project/model-file.h"
#include "project/studies.h"
#include "study/runner.h"

/* A capital letter is a chapter, a digit a section, and any other letter an item. */
static GpssOutline *spell_outline(const char *letters)
{
    GpssOutline *outline = gpss_outline_new_for_start(GPSS_OUTLINE_LAB);
    for (const char *at = letters; *at; at++)
        gpss_outline_append(outline,
                            g_ascii_isupper(*at)   ? GPSS_LINE_CHAPTER
                            : g_ascii_isdigit(*at) ? GPSS_LINE_SECTION
                                                   : GPSS_LINE_ITEM,
                            (char[]){*at, '\0'});
    return outline;
}

static void a_heading_moves_with_what_is_under_it(void **state)
{
    static const struct {
        char moved;
        bool down;
        const char *result;
    } moves[] = {
        {'A', true, "BdAa1b2c"},  {'B', false, "BdAa1b2c"}, {'1', true, "Aa2c1bBd"},
        {'2', false, "Aa2c1bBd"}, {'c', true, "Aa1b2Bcd"},  {'a', false, "aA1b2cBd"},
        {'A', false, "Aa1b2cBd"}, {'B', true, "Aa1b2cBd"},  {'2', true, "Aa1bBd2c"},
    };
    const char *start = "Aa1b2cBd";
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_autoptr(GpssOutline) outline = spell_outline(start);
        guint place = gpss_outline_move(outline, (guint)(strchr(start, moves[i].moved) - start),
                                        moves[i].down);
        g_autoptr(GString) letters = g_string_new(NULL);
        for (guint line = 0; line < outline->lines->len; line++)
            g_string_append(letters, gpss_outline_get_line(outline, line)->text);
        assert_string_equal(letters->str, moves[i].result);
        assert_int_equal(letters->str[place], moves[i].moved);
    }
}

static void count_news(const char *text, double fraction, gpointer count)
{
    *(int *)count += g_str_has_prefix(text, "Pace:");
}

/* The mean of the study's one measure, from a document of its results. */
static double export_study(const char *path, const GPtrArray *held, bool *was_run)
{
    g_autoptr(GpssLoadedModel) loaded = gpss_loaded_model_new(path, &(GpssLoadOptions){0}, NULL);
    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(loaded->model, NULL, loaded->files);
    int count = 0;
    GpssCatalogueInputs inputs = {recipe, loaded->project, held, .progress = count_news,
                                  .data = &count};
    g_autoptr(GpssCatalogue) catalogue = gpss_catalogue_new(&inputs, NULL);
    g_autoptr(GpssPaper) paper = gpss_paper_new("");
    assert_true(gpss_catalogue_write(catalogue, "study:Pace:runs", paper, NULL));
    *was_run = count > 0;
    count = 0;
    assert_true(gpss_catalogue_write(catalogue, "study:Pace", paper, NULL));
    assert_int_equal(count, 0);
    const GpssSheet *runs = gpss_paper_get_item(paper, 0)->sheet;
    return gpss_sheet_get_cell(runs, 0, runs->columns->len - 2)->number;
}

static void a_study_at_hand_is_not_run_again_unless_its_data_have_changed(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_free(test_folder_write(folder, "in.txt", "6\n"));
    g_free(test_folder_write(folder, "desk.workbench",
                             "{\"version\": 1, \"studies\": [{\"name\": \"Pace\", \"runs\": 2, "
                             "\"measures\": [{\"name\": \"End\", \"expression\": \"AC1\"}]}]}"));
    g_autofree char *path = test_folder_write(
        folder, "desk.gps",
        "GENERATE ,,,1\nOPEN (\"in.txt\"),1\nREAD Line,1\nADVANCE (Value(P$Line))\nTERMINATE 1\n"
        "START 1\n");
    g_autoptr(GpssLoadedModel) loaded = gpss_loaded_model_new(path, &(GpssLoadOptions){0}, NULL);
    g_autoptr(GPtrArray) studies = gpss_project_dup_studies(loaded->project);
    g_autoptr(GpssStudyPlan) plan =
        gpss_study_plan_new(studies->pdata[0], loaded->model, NULL, loaded->files, NULL);
    g_autoptr(GPtrArray) held =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_results_unref);
    g_ptr_array_add(held, gpss_study_run(plan, 1));

    bool was_run;
    assert_near(export_study(path, held, &was_run), 6, 0);
    assert_false(was_run);

    /* A runner is waited for, and so its results need no keeping by the export. */
    g_autoptr(GPtrArray) runners =
        g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_runner_unref);
    g_ptr_array_add(runners, gpss_study_runner_new(plan, 1));
    g_autoptr(GpssRecipe) recipe = gpss_recipe_new(loaded->model, NULL, loaded->files);
    g_autoptr(GpssCatalogue) catalogue = gpss_catalogue_new(
        &(GpssCatalogueInputs){recipe, loaded->project, .model_path = path, .runners = runners},
        NULL);
    g_autoptr(GpssPaper) paper = gpss_paper_new("");
    assert_true(gpss_catalogue_write(catalogue, "study:Pace:runs", paper, NULL));
    g_autofree char *kept = gpss_kept_results_path_for(path, "Pace");
    assert_false(g_file_test(kept, G_FILE_TEST_EXISTS));

    /* The files of a revised plan have read nothing. */
    g_autoptr(GpssFiles) unread = gpss_files_new_like(loaded->files);
    g_autoptr(GpssStudyPlan) revised =
        gpss_study_plan_new(studies->pdata[0], loaded->model, NULL, unread, NULL);
    g_ptr_array_add(held, gpss_study_results_revise(held->pdata[0], revised));
    g_free(test_folder_write(folder, "in.txt", "8\n"));
    assert_near(export_study(path, held, &was_run), 8, 0);
    assert_true(was_run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heading_moves_with_what_is_under_it),
        cmocka_unit_test(a_study_at_hand_is_not_run_again_unless_its_data_have_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
