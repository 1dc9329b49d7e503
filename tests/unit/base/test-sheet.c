#include "base/sheet.h"
#include "support/support.h"

static GpssSheet *sheet_with(const char *name)
{
    GpssSheet *sheet = gpss_sheet_new("Queues");
    gpss_sheet_add_column(sheet, "name", "Name", NULL);
    gpss_sheet_add_column(sheet, "mean", "Mean", NULL);
    gpss_sheet_add_text(sheet, name);
    gpss_sheet_add_number(sheet, -0.125, 1);
    return sheet;
}

static void assert_written(char *(*write)(const GpssSheet *), const char *name, const char *part)
{
    g_autoptr(GpssSheet) sheet = sheet_with(name);
    g_autofree char *text = write(sheet);
    if (!strstr(text, part))
        fail_msg("no %s in %s", part, text);
}

static void csv_has_keys_and_whole_numbers(void **state)
{
    assert_written(gpss_sheet_to_csv, "Line", "name,mean\nLine,-0.125\n");
    assert_written(gpss_sheet_to_csv, "a,\"b\"", "\n\"a,\"\"b\"\"\",-0.125\n");
}

static char *to_semicolon_csv(const GpssSheet *sheet)
{
    return gpss_sheet_to_csv_in(sheet, GPSS_CSV_SEMICOLON);
}

static void cells_stay_whole_in_a_spreadsheet(void **state)
{
    assert_written(to_semicolon_csv, "v1.5", "name;mean\nv1.5;\"-0,125\"\n");
    assert_written(to_semicolon_csv, "(3,1)", "\n\"'(3,1)\";");
    assert_written(gpss_sheet_to_csv, "(3,1)", "\n\"(3,1)\",");
    assert_written(gpss_sheet_to_html, "п'ять", "<td>п&#039;ять</td>");
    assert_written(to_semicolon_csv, "a;b", "\n\"a;b\";");
    assert_written(gpss_sheet_to_tsv, "\"a", "\n\"\"\"a\"\t");
}

static void text_never_becomes_a_formula_or_markup(void **state)
{
    assert_written(gpss_sheet_to_csv, "=1+1", "\n'=1+1,");
    assert_written(gpss_sheet_to_csv, "@SUM(A1)", "\n'@SUM(A1),");
    assert_written(gpss_sheet_to_tsv, "=1+1", "\n'=1+1\t-0.1\n");
    assert_written(gpss_sheet_to_html, "<b>&", "<td>&lt;b&gt;&amp;</td>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_has_keys_and_whole_numbers),
        cmocka_unit_test(cells_stay_whole_in_a_spreadsheet),
        cmocka_unit_test(text_never_becomes_a_formula_or_markup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
