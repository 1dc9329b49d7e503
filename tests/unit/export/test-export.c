#include "source/output.h"
#include "support/support.h"

#include "export/coursework/choices.h"
#include "export/grid.h"

/* Each cell holds 1000 times its row, plus its column. */
static GpssSheet *new_sheet(guint n_rows, guint n_columns)
{
    GpssSheet *sheet = gpss_sheet_new("Numbers");
    for (guint column = 0; column < n_columns; column++)
        gpss_sheet_add_column(sheet, "key", "Utilisation", NULL);
    for (guint row = 0; row < n_rows; row++)
        for (guint column = 0; column < n_columns; column++)
            gpss_sheet_add_number(sheet, 1000 * row + column, 0);
    return sheet;
}

static int read_cell(const GpssGrid *grid, guint row, guint column)
{
    return (int)g_ascii_strtoll(gpss_grid_get_cell(grid, row, column)->text, NULL, 10);
}

static void a_wide_table_is_cut_without_losing_a_column(void **state)
{
    g_autoptr(GpssSheet) sheet = new_sheet(20, 40);
    g_autoptr(GPtrArray) grids = gpss_sheet_to_grids(sheet);
    assert_true(grids->len > 1);
    int next = 2001;
    for (guint i = 0; i < grids->len; i++) {
        const GpssGrid *grid = grids->pdata[i];
        double width = grid->widths[0];
        assert_int_equal(read_cell(grid, 3, 0), 2000);
        for (guint column = 1; column < grid->n_columns; column++) {
            assert_int_equal(read_cell(grid, 3, column), next++);
            width += grid->widths[column];
        }
        assert_near(width, 170 * 72 / 25.4, 1e-6);
    }
    assert_int_equal(next, 2040);
}

static void a_wide_table_with_few_rows_is_turned(void **state)
{
    g_autoptr(GpssSheet) sheet = new_sheet(2, 40);
    g_autoptr(GPtrArray) grids = gpss_sheet_to_grids(sheet);
    assert_int_equal(grids->len, 1);
    assert_int_equal(read_cell(grids->pdata[0], 39, 2), 1039);
}

static void a_turned_table_lines_up_its_figures(void **state)
{
    g_autoptr(GpssSheet) sheet = new_sheet(0, 40);
    gpss_sheet_add_text(sheet, "a.gps");
    gpss_sheet_add_number(sheet, 20, 0);
    for (int i = 2; i < 40; i++)
        gpss_sheet_add_text(sheet, "3.0 ± 0.1");
    g_autoptr(GPtrArray) grids = gpss_sheet_to_grids(sheet);
    for (guint row = 1; row < 40; row++)
        assert_int_equal(gpss_grid_get_cell(grids->pdata[0], row, 1)->role, GPSS_TEXT_CELL_NUMBER);
}

static void a_long_table_says_that_it_is_cut_short(void **state)
{
    g_autoptr(GpssSheet) sheet = new_sheet(2001, 1);
    g_autoptr(GPtrArray) grids = gpss_sheet_to_grids(sheet);
    g_autofree char *note = gpss_sheet_dup_overflow_note(sheet);
    assert_int_equal(((GpssGrid *)grids->pdata[0])->n_rows, 1 + 2000);
    assert_contains(note, "2000 of 2001");
}

static void the_exported_file_moves_with_the_models_folder(void **state)
{
    g_autoptr(GpssProject) project = gpss_project_new();
    GpssExportChoices made = {"/labs/one/out/lab.odt", .chapter = 4, .in_colour = true};
    gpss_project_set_export_choices(project, &made, "/labs/one");
    g_autoptr(GpssExportChoices) read = gpss_project_dup_export_choices(project, "/labs/two");
    assert_string_equal(g_strdelimit(read->path, G_DIR_SEPARATOR_S, '/'), "/labs/two/out/lab.odt");
    g_autofree char *json = gpss_project_to_json(project);
    assert_contains(json, "\"out/lab.odt\"");
    assert_int_equal(read->chapter, 4);
    assert_true(read->in_colour);
}

static void a_file_or_part_of_an_unknown_kind_is_passed_over(void **state)
{
    const char *json = "{\"version\": 1, \"export\": {\"file\": \"model.gps\", "
                       "\"parts\": [\"graphs\"]}}";
    g_autoptr(GpssProject) project = gpss_project_parse(json, strlen(json), "model", NULL);
    assert_non_null(project);
    g_autoptr(GpssExportChoices) read = gpss_project_dup_export_choices(project, "/labs");
    assert_null(read->path);
    g_autoptr(GpssOutline) outline = gpss_project_choose_outline(project);
    assert_false(outline->is_arranged);
    assert_int_equal(read->chapter, 0);
}

static void a_copy_of_a_model_has_no_document(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssExportChoices) choices = g_new0(GpssExportChoices, 1);
    choices->path = g_build_filename(folder->path, "lab.md", NULL);
    g_autofree char *model = g_build_filename(folder->path, "lab1.gps", NULL);
    assert_int_equal(gpss_export_choices_check(choices, model), GPSS_REFRESH_READY);
    choices->model = g_strdup("lab2.gps");
    assert_int_equal(gpss_export_choices_check(choices, model), GPSS_REFRESH_NO_DOCUMENT);
}

static void a_pdf_does_not_displace_the_document_that_is_written_in(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssExportChoices) choices = g_new0(GpssExportChoices, 1);
    choices->path = g_build_filename(folder->path, "lab.odt", NULL);
    g_autofree char *model = g_build_filename(folder->path, "lab.gps", NULL);
    assert_false(gpss_export_choices_retain(choices, "summary.pdf", model));
    assert_true(gpss_write_output(choices->path, "lab", strlen("lab"), NULL));
    assert_true(gpss_export_choices_retain(choices, "summary.pdf", model));
    assert_int_equal(gpss_output_get_state(choices->path), GPSS_OUTPUT_EDITED);
    assert_true(gpss_export_choices_retain(choices, "tables.xlsx", model));
    assert_false(gpss_export_choices_retain(choices, "paper.docx", model));
}

static void a_project_alone_cannot_send_an_export_out_of_its_folder(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssExportChoices) choices = g_new0(GpssExportChoices, 1);
    choices->path = g_build_filename(folder->path, "lab.md", NULL);
    g_autofree char *model = g_build_filename(folder->path, "student", "lab.gps", NULL);
    assert_int_equal(gpss_export_choices_check(choices, model), GPSS_REFRESH_OUTSIDE);
    g_autofree char *other = g_build_filename(folder->path, "lab.gps", NULL);
    assert_true(gpss_write_output(choices->path, "exported", strlen("exported"), NULL));
    gpss_output_note_chosen_for(choices->path, other);
    assert_int_equal(gpss_export_choices_check(choices, model), GPSS_REFRESH_OUTSIDE);
    gpss_output_note_chosen_for(choices->path, model);
    assert_int_equal(gpss_export_choices_check(choices, model), GPSS_REFRESH_READY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_table_is_cut_without_losing_a_column),
        cmocka_unit_test(a_wide_table_with_few_rows_is_turned),
        cmocka_unit_test(a_turned_table_lines_up_its_figures),
        cmocka_unit_test(a_long_table_says_that_it_is_cut_short),
        cmocka_unit_test(the_exported_file_moves_with_the_models_folder),
        cmocka_unit_test(a_file_or_part_of_an_unknown_kind_is_passed_over),
        cmocka_unit_test(a_project_alone_cannot_send_an_export_out_of_its_folder),
        cmocka_unit_test(a_pdf_does_not_displace_the_document_that_is_written_in),
        cmocka_unit_test(a_copy_of_a_model_has_no_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
