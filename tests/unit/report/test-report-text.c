/* Reading reports, writing them again, and holding one against another. */
#include "report/verify.h"
#include "support/support.h"

/* Typed from the printf formats of GPSS World's report, with every kind of row. */
static const char sample[] =
    "\n\n              GPSS Workbench Simulation Report - shop.gps\n\n\n"
    "           START TIME           END TIME  BLOCKS  FACILITIES  STORAGES\n"
    "                0.000            480.500     3        1          1\n\n\n"
    "              NAME                       VALUE  \n"
    "          GREETING                    \"good day\"\n"
    "          LATER                       UNSPECIFIED\n"
    "          ЧЕРГА                       10000.000\n\n\n"
    " LABEL              LOC  BLOCK TYPE     ENTRY COUNT CURRENT COUNT RETRY\n"
    "                    1    GENERATE           460             0       0\n"
    "WAIT                2    QUEUE              460             2       0\n"
    "                    3    TERMINATE          458             0       0\n\n\n"
    "FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY\n"
    " CLERK              458    0.750       0.787  1      459    0    0     0      2\n\n\n"
    "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME   AVE.(-0) RETRY\n"
    " ЧЕРГА               5    2    460    320     0.420      0.439      1.442   0\n\n\n"
    "TABLE              MEAN    STD.DEV.       RANGE           RETRY FREQUENCY CUM.%\n"
    " EMPTY             0.000    0.000                           0\n"
    " WAITS            -1.500    2.000                           0\n"
    "                                       _  -       -1.000             2    50.00\n"
    "                                  -1.000  -        0.000             0    50.00\n"
    "                                   0.000  -  _                       2   100.00\n\n\n"
    "SAVEVALUE               RETRY       VALUE\n"
    " 1                        0              0                            \n"
    " COST                     0         12.500                            \n\n\n"
    "MATRIX             RETRY     INDICES            NUMERIC VALUE\n"
    " GRID                0\n"
    "                          (3,1)                  7.000\n"
    "                                     Elements not listed are 0.\n\n\n"
    "FEC XN   PRI         BDT      ASSEM  CURRENT  NEXT  PARAMETER    VALUE\n"
    "   461    0         481.000    461      0      1       2          2.000\n"
    "                                                       3          4.000\n"
    "                                                    SIZE          9.000\n"
    "   462   -1         490.000    462      2      3\n"
    "                                                    SIZE          1.000\n\n";

static GpssReport *parse_one(const char *text)
{
    g_autoptr(GPtrArray) reports = gpss_report_parse(text);
    assert_int_equal(reports->len, 1);
    return gpss_report_ref(reports->pdata[0]);
}

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    char *result = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    assert_string_not_equal(result, text);
    return result;
}

static GpssVerdict *judge_sample_with(const char *pattern, const char *replacement)
{
    g_autofree char *text = replace(sample, pattern, replacement);
    g_autoptr(GpssReport) claimed = parse_one(text);
    g_autoptr(GpssReport) actual = parse_one(sample);
    return gpss_verdict_new(claimed, actual);
}

static void a_report_is_written_as_it_was_read(void **state)
{
    g_autoptr(GpssReport) report = parse_one(sample);
    g_autofree char *text = gpss_report_to_text(report);
    assert_string_equal(text, sample);
}

static void an_abridged_report_cuts_each_long_section(void **state)
{
    g_autoptr(GpssReport) report = parse_one(sample);
    g_autofree char *text = gpss_report_to_abridged_text(report, 1);
    assert_contains(text, "2    50.00\n...\n\n\nSAVEVALUE");
    assert_contains(text, "Elements not listed are 0.\n\n\nFEC");
    assert_true(g_str_has_suffix(text, "2          2.000\n...\n\n"));
}

static void json_nests_lists_and_has_null_for_open_ends(void **state)
{
    g_autoptr(GpssReport) report = parse_one(sample);
    g_autofree char *json = gpss_report_to_json(report);
    assert_contains(json, "{\"model\":\"shop.gps\",\"report\":0,\"general\":{\"start_time\":0,");
    assert_contains(json, "{\"name\":\"LATER\",\"value\":null}");
    assert_contains(json, "\"retry\":0,\"classes\":[]},{\"name\":\"WAITS\"");
    assert_contains(json, "\"classes\":[{\"lower\":null,\"upper\":-1,\"frequency\":2,");
    assert_contains(json, "\"storages\":[]");
    assert_contains(json, "\"next\":3,\"parameters\":[{\"parameter\":\"SIZE\",\"value\":1}]}],");
}

static void csv_has_a_line_for_each_figure(void **state)
{
    g_autoptr(GpssReport) report = parse_one(sample);
    g_autofree char *csv = gpss_report_to_csv(report);
    assert_contains(csv, "shop.gps,0,general,,,end_time,480.5\n");
    assert_contains(csv, "shop.gps,0,blocks,2,,label,WAIT\n");
    assert_contains(csv, "shop.gps,0,queues,ЧЕРГА,,zero_entries,320\n");
    assert_contains(csv, "shop.gps,0,tables,WAITS,3,upper,\n");
    assert_contains(csv, "shop.gps,0,matrices,GRID,\"(3,1)\",value,7\n");
    assert_contains(csv, "shop.gps,0,fec,461,SIZE,value,9\n");
}

static void pasting_loses_no_figure(void **state)
{
    static const char *const damage[][2] = {
        {"(?<!good) +", " "},
        {"(?<!good) +", "\t"},
        {"(?<!good) ", "\u00a0"},
        {"(?<!good) +", " | "},
        {"(\\d)\\.(\\d)", "\\1,\\2"},
        {"\\.000\\b", ""},
        {"-", "\u2013"},
        {"\n+", "\n"},
        {"\n", "\n\n"},
        {" (DELAY|2)$", "\n\\1"},
        {"^QUEUE", "Рисунок 2\n7\nSee table 1\nQUEUE"},
        {"\\A", "Lab 1\n  QUEUE Line\n  START 1\n```\n"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(damage); i++) {
        g_autoptr(GpssVerdict) verdict = judge_sample_with(damage[i][0], damage[i][1]);
        if (verdict->differing > 0 || verdict->agreed != verdict->total)
            fail_msg("%s: %u of %u agree; %s", damage[i][0], verdict->agreed, verdict->total,
                     verdict->first_difference);
    }
}

static void the_first_difference_is_named_with_its_line(void **state)
{
    g_autoptr(GpssVerdict) verdict = judge_sample_with("0\\.439|12\\.500", "0.440");
    assert_int_equal(verdict->differing, 2);
    assert_int_equal(verdict->line, 27);
    assert_string_equal(verdict->first_difference,
                        "QUEUE ЧЕРГА, AVE.TIME: the report has 0.440, but the model gives 0.439.");
}

static void a_rounded_figure_is_not_the_figure(void **state)
{
    g_autoptr(GpssVerdict) verdict = judge_sample_with("0\\.787", "0.8");
    assert_int_equal(verdict->differing, 1);
}

static void rows_may_be_left_out_only_at_the_end_or_with_dots(void **state)
{
    g_autoptr(GpssVerdict) cut = judge_sample_with("(?s) +-1\\.000  - .*", "");
    assert_int_equal(cut->differing, 0);
    assert_true(cut->results >= cut->results_needed);
    g_autoptr(GpssVerdict) dotted = judge_sample_with("^WAIT .*", "...");
    assert_int_equal(dotted->differing, 0);
    g_autoptr(GpssVerdict) dropped = judge_sample_with("^WAIT .*", "");
    assert_contains(dropped->first_difference, "LOC 2 (QUEUE): the model gives this row");
    g_autoptr(GpssVerdict) added = judge_sample_with("^ COST .*", "\\0\n GAIN 0 1.000");
    assert_contains(added->first_difference, "SAVEVALUE GAIN: the report has this row");
}

static void a_nearly_empty_report_vouches_for_nothing(void **state)
{
    g_autoptr(GpssVerdict) verdict = judge_sample_with("(?s)^WAIT .*", "");
    assert_int_equal(verdict->differing, 0);
    assert_true(verdict->results < verdict->results_needed);
    g_autoptr(GPtrArray) none = gpss_report_parse("Simulation Report\nQUEUE MAX CONT.\n\"\n1 2");
    assert_int_equal(none->len, 0);
}

static void several_reports_are_told_apart(void **state)
{
    g_autofree char *twice = g_strconcat(sample, "and then\n", sample, NULL);
    g_autoptr(GPtrArray) reports = gpss_report_parse(twice);
    assert_int_equal(reports->len, 2);
}

/* From the general heading to the last figure, without empty lines or trailing blanks. */
static char *dup_body(const char *text)
{
    g_autofree char *body = g_strconcat(strstr(text, "START TIME"), " ", NULL);
    return g_strchomp(replace(body, " +$|\n(?=\n)", ""));
}

static bool has_kept_its_layout(const GpssReport *report, const char *text)
{
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        if (report->parts[section] && !strstr(text, gpss_part_get_layout(section)->classic_heading))
            return false;
    return true;
}

static void real_reports_keep_every_character(void **state)
{
    g_autofree char *pairs = test_source_path("../shared/conformance/pairs");
    g_autoptr(GDir) folder = g_dir_open(pairs, 0, NULL);
    if (!folder) {
        g_clear_pointer(&pairs, g_free);
        skip();
    }
    guint compared = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(pairs, name, "report.txt", NULL), *text = NULL;
        assert_true(g_file_get_contents(path, &text, NULL, NULL));
        g_autoptr(GpssReport) report = parse_one(text);
        if (!has_kept_its_layout(report, text))
            continue;
        g_autofree char *written = gpss_report_to_text(report);
        g_autofree char *expected = dup_body(text), *got = dup_body(written);
        assert_string_equal(got, expected);
        compared++;
    }
    assert_true(compared > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_is_written_as_it_was_read),
        cmocka_unit_test(an_abridged_report_cuts_each_long_section),
        cmocka_unit_test(json_nests_lists_and_has_null_for_open_ends),
        cmocka_unit_test(csv_has_a_line_for_each_figure),
        cmocka_unit_test(pasting_loses_no_figure),
        cmocka_unit_test(the_first_difference_is_named_with_its_line),
        cmocka_unit_test(a_rounded_figure_is_not_the_figure),
        cmocka_unit_test(rows_may_be_left_out_only_at_the_end_or_with_dots),
        cmocka_unit_test(a_nearly_empty_report_vouches_for_nothing),
        cmocka_unit_test(several_reports_are_told_apart),
        cmocka_unit_test(real_reports_keep_every_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
