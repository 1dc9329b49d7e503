/* Columns of measurements, as spreadsheets and people write them. */
#include "base/progress.h"
#include "data/column.h"
#include "data/moment.h"
#include "data/package.h"
#include "data/variants.h"
#include "source/disk.h"
#include "support/support.h"

/* 1 January 1970 is day 719,163, and 1 November 2026 is 20,758 days later. */
static const double NOVEMBER_1 = (719163.0 + 20758) * GPSS_DAY;

static GpssDataColumn *read_from(GpssDataFile *taken, const char *wanted,
                                 const GpssDataReading *reading, GError **error)
{
    g_autoptr(GpssDataFile) file = taken;
    int index = file ? gpss_data_file_find(file, NULL, wanted, error) : -1;
    return index < 0 ? NULL : gpss_data_file_read(file, index, reading, error);
}

static GpssDataColumn *read_text(const char *text, const GpssDataReading *reading, GError **error)
{
    return read_from(gpss_data_file_parse(text, "a.csv", error), "t", reading, error);
}

static void assert_values(GpssDataColumn *taken, GError **error, double offset,
                          const double expected[3])
{
    g_autoptr(GpssDataColumn) column = taken;
    assert_string_equal(*error ? (*error)->message : "", "");
    assert_int_equal(column->values->len, 3);
    for (guint i = 0; i < 3; i++)
        assert_near(g_array_index(column->values, double, i) - offset, expected[i], 1e-4);
}

static void test_numbers(void **state)
{
    static const char *const forms[] = {
        "T\n1.5\n2\n1200",
        "Survey\r\n\r\nT, min\r\n1,5\r\n2\r\n1 200\r\n",
        "Clinic;;\nDate:;01.11.2026;\nYear;2026;\nNo;Kind;T\n1;a;1,5\n2;b;н/д\n3;a;2\n4;a;1200\n",
        "No\tT\n\tmin\n1\t1.5\n2\t2\n3\t1.2E+03\nMean\t401",
        ",Times,\nNo,T,U\n1,1.5,1\nNo,T,U\n2,2,1\n3,\"1,200\",1\n",
        "T;U\n1,5;1\n2;1\n1200;1\nSource: the desk's log",
        "No   T\n1    1.5\n2    2\n3    1200\n",
        "T\n0:01:30\n20:00:00\n0:02:00\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GError) error = NULL;
        bool is_last = i + 1 == G_N_ELEMENTS(forms);
        assert_values(read_text(forms[i], NULL, &error), &error, 0,
                      (double[]){1.5, is_last ? 1200 : 2, is_last ? 2 : 1200});
    }
}

static void test_short_durations(void **state)
{
    const char *text = "T\n1:30\n2:00\n0:45";
    g_autoptr(GError) error = NULL, doubt = NULL;
    assert_null(read_text(text, NULL, &doubt));
    assert_true(g_error_matches(doubt, GPSS_DATA_DOUBT, GPSS_DATA_DOUBT_TIMES));
    assert_values(read_text(text, &(GpssDataReading){.times = GPSS_TIMES_HOURS}, &error), &error, 0,
                  (double[]){90, 120, 45});
    assert_values(read_text("T (хв:с)\n1:30\n2:00\n0:45", NULL, &error), &error, 0,
                  (double[]){1.5, 2, 0.75});
    assert_values(read_text("T\n1:30.5\n2:00,0\n0:00:45", &(GpssDataReading){.unit = 1}, &error),
                  &error, 0, (double[]){90.5, 120, 45});
}

static const double TIMES[] = {30 * 60, 13.5 * 3600, 12 * 86400 + 12 * 3600};

static void test_timestamps(void **state)
{
    static const char *const forms[] = {
        "T\n2026-11-01 00:30\n2026-11-01T13:30:00Z\n2026/11/13 12:00:00.000+02:00",
        "T\n01.11.2026 0:30:00\n1.11.26 13:30\n12:00 13.11.2026",
        "T\n11/1/2026 12:30 AM\n11/1/2026 1:30:00\u202fPM\n11/13/2026 12:00 p.m.",
        "T\n01/11/2026 00:30\n01/11/2026 13:30\n13/11/2026 12:00",
        "T\nSunday, November 1, 2026 0:30\n01-Nov-26 13:30\nп’ятниця, 13 листопада 2026 р. 12:00",
        "Дата;T\n01.11.2026;00:30\n;13:30\n13.11.2026;12:00",
        "T,Date\n0:30:00,46327\n13:30:00,46327\n12:00:00,46339",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GError) error = NULL;
        GpssDataReading reading = {.times = i < 5 ? GPSS_TIMES_GUESSED : GPSS_TIMES_CLOCK};
        assert_values(read_text(forms[i], &reading, &error), &error, NOVEMBER_1, TIMES);
    }
}

static void test_day_or_month_first(void **state)
{
    const char *text = "T\n11/1/2026 8:00\n11/2/2026 8:00\n11/3/2026 8:00";
    g_autoptr(GError) error = NULL, doubt = NULL;
    assert_null(read_text(text, NULL, &doubt));
    assert_true(g_error_matches(doubt, GPSS_DATA_DOUBT, GPSS_DATA_DOUBT_DATES));
    assert_contains(doubt->message, "a.csv:2: The date “11/1/2026 8:00” may have the day or");
    assert_values(read_text(text, &(GpssDataReading){GPSS_DATES_MONTH_FIRST}, &error), &error,
                  NOVEMBER_1 + 8 * GPSS_HOUR, (double[]){0, GPSS_DAY, 2 * GPSS_DAY});
}

static void test_mistakes_name_their_cell(void **state)
{
    static const char *const cases[][2] = {
        {"T\n3 min\n1\n2", "a.csv:2: T is “3 min”, which is not a number"},
        {"T\n1\nbreak\n2\n3", "a.csv:3: T is “break”"},
        {"T\n1\n2\n01.трав", "a.csv:4: T is “01.трав”"},
        {"No;T\n1;5%\n2;6%", "a.csv:2: T is “5%”"},
        {"T\n1\n2\n0:03:00", "a.csv:4: T is “0:03:00”"},
        {"T\n0:03:00\n0:01:00\n0:04:00\n2", "a.csv:5: T is “2”, which is not a duration"},
        {"T\n8:00\n9:00\n10:00\n10:61", "a.csv:5: T is “10:61”, which is not a time of day"},
        {"T\n1.11.2026 8:00\n31.11.2026 8:00", "a.csv:3: T is “31.11.2026 8:00”"},
        {"T\n13/1/2026 8:00\n1/13/2026 8:00", "a.csv:3: “1/13/2026 8:00” is not a date like"},
        {"D;T\n1.11.2026;8:00\n1.11.2026;9:00\nsoon;9:30", "a.csv:4: “soon” is not a date"},
        {"T\n8:00\n15:00\n9:00\n16:00\n8:30", "in no order"},
        {"T;T\n1;2", "Choose one"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(read_text(cases[i][0], NULL, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

/* Its second sheet has the heading T over three cells of one style. */
static GBytes *pack(const char *properties, int style, const char *const cells[3])
{
    g_autoptr(GpssPackage) package = gpss_package_new();
    g_autofree char *contents = g_strdup_printf(
        "<w xmlns:r='r:'>%s<sheet name='Notes' r:id='a'/><sheet name='A &amp; B' r:id='b'/></w>",
        properties);
    g_autoptr(GString) rows = g_string_new("<w><row><c r='B1' t='s'><v>0</v></c></row>");
    for (int i = 0; i < 3; i++)
        g_string_append_printf(rows, "<row r='%d'><c r='B%d' s='%d'>%s</c></row>", i + 3, i + 3,
                               style, cells[i]);
    const char *const parts[][2] = {
        {"xl/workbook.xml", contents},
        {"xl/_rels/workbook.xml.rels",
         "<w><Relationship Id='a' Target='a.xml'/><Relationship Id='b' Target='/xl/b.xml'/></w>"},
        {"xl/styles.xml",
         "<w><numFmt numFmtId='164' formatCode='[Red]0.0&quot; h&quot;'/>"
         "<numFmt numFmtId='165' formatCode='[h]:mm'/><cellXfs>"
         "<xf numFmtId='164'/><xf numFmtId='22'/><xf numFmtId='165'/></cellXfs></w>"},
        {"xl/sharedStrings.xml", "<w><si><r><t>T</t></r><rPh><t>x</t></rPh></si></w>"},
        {"xl/a.xml", "<w><row><c t='inlineStr'><is><t>Read on</t></is></c></row></w>"},
        {"xl/b.xml", g_string_append(rows, "</w>")->str},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gpss_package_add(package, parts[i][0], parts[i][1], true);
    return gpss_package_pack(package, NULL);
}

static GpssDataColumn *read_workbook(GBytes *taken, GError **error)
{
    g_autoptr(GBytes) bytes = taken;
    GPtrArray *sheets = gpss_spreadsheet_decode(bytes, "a", &(GpssSpreadsheetOptions){0}, error);
    return read_from(gpss_data_file_new(sheets, error), "T", NULL, error);
}

static void test_workbooks(void **state)
{
    g_autoptr(GError) error = NULL;
    const char *plain[] = {"<v>1.125</v>", "<f>1+1</f><v>2</v>", "<v>0.0625</v>"};
    const char *from_1900[] = {"<v>46327.020833333</v>", "<v>46327.5625</v>", "<v>46339.5</v>"};
    const char *from_1904[] = {"<v>44865.020833333</v>", "<v>44865.5625</v>", "<v>44877.5</v>"};
    assert_values(read_workbook(pack("", 0, plain), &error), &error, 0,
                  (double[]){1.125, 2, 0.0625});
    assert_values(read_workbook(pack("", 2, plain), &error), &error, 0, (double[]){1620, 2880, 90});
    assert_values(read_workbook(pack("", 1, from_1900), &error), &error, NOVEMBER_1, TIMES);
    assert_values(read_workbook(pack("<workbookPr date1904='true'/>", 1, from_1904), &error),
                  &error, NOVEMBER_1, TIMES);

    const char *uncomputed[] = {"<v>1</v>", "<f>1+1</f>", "<v>3</v>"};
    assert_null(read_workbook(pack("", 0, uncomputed), &error));
    assert_contains(error->message, "a[A & B]:4: T is “=1+1”");
    g_clear_error(&error);
    const char *broken[] = {"<v>1</v>", "<v>&x;</v>", "<v>3</v>"};
    assert_null(read_workbook(pack("", 0, broken), &error));
    assert_contains(error->message, "damaged");
}

static void test_variants_from_a_workbook(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *path = g_build_filename(folder->path, "v.xlsx", NULL);
    g_autoptr(GBytes) bytes = pack("", 0, (const char *[]){"<v>4</v>", "<v>1.125</v>", "<v>6</v>"});
    assert_true(
        gpss_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL));
    g_autoptr(GpssModel) model = gpss_model_new("T EQU 1\n", "a.gps", NULL, NULL);
    g_autoptr(GpssVariants) variants = gpss_variants_load(path, NULL, model, NULL);
    assert_int_equal(variants->values->len, 3);
    assert_near(g_array_index(variants->values, double, 1), 1.125, 0);
}

static void cancel_when_told(const char *text, double fraction, gpointer cancellable)
{
    assert_contains(text, "Reading the file");
    assert_near(fraction, 0.25, 0.01);
    g_cancellable_cancel(cancellable);
}

static void test_reading_tells_its_progress_and_stops(void **state)
{
    g_autoptr(GString) text = g_string_new("t\n");
    /* Wide enough that the sample for the separator is less than one step. */
    for (int i = 0; i < 4 * GPSS_CSV_ROWS_IN_STEP; i++)
        g_string_append(text, "1.2345678901234567890\n");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_auto(GpssProgress) progress = {cancellable, .tell = cancel_when_told, .data = cancellable};
    gpss_progress_begin(&progress);
    progress.told_at -= G_USEC_PER_SEC;
    g_autoptr(GError) error = NULL;
    assert_null(read_text(text->str, NULL, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_numbers),
        cmocka_unit_test(test_short_durations),
        cmocka_unit_test(test_timestamps),
        cmocka_unit_test(test_day_or_month_first),
        cmocka_unit_test(test_mistakes_name_their_cell),
        cmocka_unit_test(test_workbooks),
        cmocka_unit_test(test_reading_tells_its_progress_and_stops),
        cmocka_unit_test(test_variants_from_a_workbook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
