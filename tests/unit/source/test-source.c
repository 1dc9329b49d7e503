#include "support/support.h"

#include "base/error.h"
#include "source/source.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#define MODEL "GENERATE 18,6 ; клієнти їдуть до перукарні\nTERMINATE 1 ; ґанок і черга\n"

static GpssSource *decode(const char *data, gsize size, const char *encoding, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    return gpss_source_decode(bytes, "m.gps", encoding, error);
}

static void assert_reads(const char *data, const char *expected)
{
    g_autoptr(GpssSource) source = decode(data, strlen(data), NULL, NULL);
    assert_non_null(source);
    assert_string_equal(source->text, expected);
}

static void assert_refused(const char *data, gsize size, const char *cause)
{
    g_autoptr(GError) error = NULL;
    assert_null(decode(data, size, NULL, &error));
    assert_true(g_error_matches(error, GPSS_ERROR, GPSS_ERROR_FILE));
    assert_contains(error->message, "m.gps");
    assert_contains(error->message, cause);
}

static void assert_round_trip(const char *text, const char *encoding, const char *bom,
                              const char *line_end)
{
    g_autoptr(GString) saved = g_string_new(text);
    g_string_replace(saved, "\n", line_end, 0);
    g_string_prepend(saved, bom);
    gsize size = 0;
    g_autofree char *data = g_convert(saved->str, -1, encoding, "UTF-8", NULL, &size, NULL);

    g_autoptr(GError) error = NULL;
    g_autoptr(GpssSource) source = decode(data, size, NULL, &error);
    if (!source) {
        fail_msg("%s: %s: %s", encoding, text, error->message);
        return;
    }
    assert_string_equal(source->text, text);
    g_autoptr(GBytes) again = gpss_source_encode(&source->format, source->text, NULL);
    assert_int_equal(g_bytes_get_size(again), size);
    assert_memory_equal(g_bytes_get_data(again, NULL), data, size);
}

static void plain_text_returns_byte_for_byte(void **state)
{
    static const char *const forms[][2] = {
        {"UTF-8", ""},          {"UTF-8", "\uFEFF"},    {"CP1251", ""},
        {"UTF-16LE", "\uFEFF"}, {"UTF-16BE", "\uFEFF"},
    };
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(line_ends); j++) {
            assert_round_trip(MODEL, forms[i][0], forms[i][1], line_ends[j]);
            assert_round_trip("GENERATE 1\nTERMINATE 1", forms[i][0], forms[i][1], line_ends[j]);
        }
    }
}

static void utf8_needs_no_cyrillic(void **state)
{
    assert_round_trip("ADVANCE 5 ; 5±2\n", "UTF-8", "", "\n");
    assert_round_trip("ADVANCE\u00A05 ; “a” – 🙂\n", "UTF-8", "", "\n");
    assert_round_trip("GENERATE 3 ; llegada de camión, año\n", "UTF-8", "", "\n");
    assert_round_trip("SEIZ\u0415 A\n", "UTF-8", "", "\n");
    assert_reads("END\n\x1F", "END\n\x1F");
    assert_reads("", "");
    assert_reads("\uFEFF", "");
}

static void mixed_line_ends_become_lf(void **state)
{
    assert_reads("A\r\nB\nC\rD", "A\nB\nC\nD");
    assert_reads("A ; word\vB ; слово\u2028C\u2029D", "A ; word\nB ; слово\nC\nD");
    assert_reads("A ; page\fB ; next\xC2\x85"
                 "C…",
                 "A ; page\nB ; next\nC…");
}

static void what_is_not_unicode_is_in_the_code_page(void **state)
{
    assert_round_trip("GENERATE 5 ; ПРИХІД\n", "CP1251", "", "\n");
    assert_round_trip("; №1\n", "CP1251", "", "\n");

    assert_true(gpss_source_set_code_page("CP1252", NULL));
    assert_false(gpss_source_set_code_page("no-such", NULL));
    assert_reads("; a\xF1o", "; año");
    assert_reads("; черга", "; черга");
    assert_true(gpss_source_set_code_page(GPSS_DEFAULT_CODE_PAGE, NULL));
    assert_reads("; a\xF1o", "; aсo");
}

static void what_is_saved_opens_as_itself(void **state)
{
    GpssSourceFormat format = {.encoding = "CP1251", .line_end = "\n"};
    static const char *const texts[] = {"{\\rtf1 черга}", "%PDF-1.4", "PK\3\4"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GBytes) bytes = gpss_source_encode(&format, texts[i], NULL);
        g_autoptr(GpssSource) source = gpss_source_decode(bytes, "m.gps", NULL, NULL);
        assert_string_equal(source->text, texts[i]);
    }

    g_autoptr(GError) error = NULL;
    assert_null(gpss_source_encode(&format, "; Ні", &error));
    assert_true(g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE));
    g_clear_error(&error);

    g_autofree char *huge = g_strnfill((GPSS_SOURCE_MAX_MIB << 20) / 5, '\n');
    format.kind = GPSS_SOURCE_RTF;
    assert_false(gpss_source_save(&format, huge, "missing/m.rtf", &error));
    assert_contains(error->message, "could not be opened again");
}

static void the_user_can_name_the_encoding(void **state)
{
    g_autoptr(GpssSource) source = decode("; a\xF1o", 5, "CP1252", NULL);
    assert_string_equal(source->text, "; año");

    g_autoptr(GError) error = NULL;
    assert_null(decode("A", 1, "no-such", &error));
    assert_true(g_error_matches(error, GPSS_ERROR, GPSS_ERROR_USAGE));
    g_clear_error(&error);
    assert_null(decode("; a\xF1o", 5, "UTF-8", &error));
    assert_contains(error->message, "not text in the encoding UTF-8");
}

static void a_missing_character_is_named_with_its_line(void **state)
{
    GpssSourceFormat format = {.encoding = "CP1251", .line_end = "\r\n"};
    g_autoptr(GError) error = NULL;
    assert_null(gpss_source_encode(&format, "; черга\n\n; x ≥ 1\n", &error));
    assert_contains(error->message, "“≥”, which is on line 3");
}

static void other_files_are_refused_by_name(void **state)
{
    assert_refused("\x66\x1B\0\0\0\0", 6, "simulation saved by GPSS World");
    assert_refused("PK\3\4abc", 7, "document or an archive");
    assert_refused("\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>", 19, "not text");
    assert_refused("GENERATE 1\nSEIZE Desk\0\nRELEASE Desk\n", 36, "NUL byte on line 2");
    assert_refused("\xD3\7\0\0\0\0", 6, "cut short");
}

static void rtf_is_decoded_by_the_font(void **state)
{
    assert_reads("{\\rtf1\\ansicpg1252\\deff0{\\fonttbl{\\f0\\fcharset0 A;}{\\f1\\fcharset204"
                 "{\\*\\fname B;}B;}}\r\n\\'e9{\\f1 \\'e9}\\'e9\\f1\\'bf\\plain\\'bf}",
                 "éйéї¿");
    assert_reads("{\\rtf1\\ansicpg1251{\\fonttbl{\\f0 A;}}\\f0\\'e9}", "й");
    assert_reads("{\\rtf1{\\fonttbl{\\f0\\fcharset134 A;}}\\'d6\\'d0}", "中");
}

static void rtf_controls_become_text(void **state)
{
    assert_reads(
        "{\\rtf1{\\colortbl;\\red1;}{\\*\\generator X;}A\\tab B\\par\r\nC\\line\\{\\\\\\}}",
        "A\tB\nC\n{\\}");
    assert_reads("{\\rtf1\\u8805?a{\\uc2\\u1111\\'3f?b}\\uc0\\u1169 c\\u-10179\\u-8638}",
                 "≥aїbґc🙂");
    assert_reads("{\\rtf1 a\\bin3 }}}b\\u0?\\'00\\u-8638?}ignored", "ab\uFFFD");
}

static void rtf_gives_only_what_is_shown(void **state)
{
    assert_reads("{\\rtf1 GENERATE {\\deleted\\revauthdel1 18}{\\revised 12},6}", "GENERATE 12,6");
    assert_reads("{\\rtf1 1{\\v 0}2\\v 0\\v0 3\\deleted 0\\plain 4{\\mvf 0}{\\mvt 5}}", "12345");
    assert_reads("{\\rtf1{\\deleted a\\v\\v0 b}{\\headerr\\plain c\\par}{\\footerf d}e}", "e");
    assert_reads("{\\rtf1 5{\\super\\chftn}{\\footnote\\pard\\plain\\chftn mean}\\par}", "5\n");
    assert_reads("{\\rtf1{\\listtext 1.\\tab}A{\\xe B}{\\field{\\fldinst REF x}{\\fldrslt 7}}}",
                 "A7");
    assert_reads("{\\rtf1 A\\sect B\\column C\\u8232?D\\'0bE}", "A\nB\nC\nD\nE");
}

static void a_bad_byte_in_rtf_spoils_only_itself(void **state)
{
    /* CP1251 has no such byte, though Windows reads it as a control character. */
    static const char gap[] = "{\\rtf1\\ansicpg1251 \\'ef\\'f0\\'98\\'f5\\'b3}";
    g_autoptr(GpssSource) source = decode(gap, strlen(gap), NULL, NULL);
    assert_true(g_regex_match_simple("^пр[\\x{FFFD}\\x{98}]хі$", source->text, 0, 0));
    assert_reads("{\\rtf1\\ansicpg65001 я\xF7\xBF\xBF\xBF}", "я\uFFFD\uFFFD\uFFFD\uFFFD");
    assert_reads("{\\rtf1\\ansicpg7 \\'efA}", "\uFFFDA");
    assert_reads("{\\rtf1\\ansicpg1252{\\fonttbl{\\f0\\cpg1251 A;}{\\f1\\fcharset89 B;}}"
                 "\\f0\\'df\\f1\\'df}",
                 "Яя");
}

static void broken_rtf_is_refused(void **state)
{
    g_autofree char *braces = g_strnfill(100000, '{');
    g_autofree char *deep = g_strconcat("{\\rtf1", braces, NULL);
    assert_refused(deep, strlen(deep), "nested");
    assert_refused("{\\rtf1 GENERATE\\", 16, "cut short");
}

static GByteArray *native_model(const char *text)
{
    GpssSourceFormat format = {.kind = GPSS_SOURCE_NATIVE_MODEL};
    return g_bytes_unref_to_array(gpss_source_encode(&format, text, NULL));
}

static void a_container_keeps_its_header(void **state)
{
    g_autoptr(GByteArray) file = native_model(MODEL "\t{\\} ≥ 🙂");
    assert_memory_equal(file->data, "\xD3\7\0\0", 4);
    assert_memory_equal(file->data + 9620, "{\\rtf1", 6);
    assert_int_equal(file->data[file->len - 1], 0);
    memcpy(file->data + 100, "{\\rtf1 decoy}", 14);

    g_autoptr(GpssSource) source = decode((char *)file->data, file->len, NULL, NULL);
    assert_string_equal(source->text, MODEL "\t{\\} ≥ 🙂");
    g_autoptr(GBytes) again = gpss_source_encode(&source->format, "START 1", NULL);
    assert_memory_equal(g_bytes_get_data(again, NULL), file->data, 9620);
}

static void stored_errors_are_stepped_over(void **state)
{
    g_autoptr(GByteArray) file = native_model("");
    g_byte_array_set_size(file, 9620);
    file->data[9616] = 1;
    static const char rest[] = "\1\0\0\0\2\0\x09{\\rtf1 x}{\\rtf1 START 1}";
    g_byte_array_append(file, (const guint8 *)rest, sizeof rest);
    g_autoptr(GpssSource) source = decode((char *)file->data, file->len, NULL, NULL);
    assert_string_equal(source->text, "START 1");
    assert_int_equal(g_bytes_get_size(source->format.header), 9620 + 7 + 9);
}

static void a_spoiled_header_is_dropped(void **state)
{
    g_autoptr(GByteArray) file = native_model(MODEL);
    g_byte_array_remove_index(file, 0);
    g_byte_array_prepend(file, (const guint8 *)"\uFFFD", 3);
    g_autoptr(GpssSource) source = decode((char *)file->data, file->len, NULL, NULL);
    assert_string_equal(source->text, MODEL);
    assert_int_equal(source->format.kind, GPSS_SOURCE_NATIVE_MODEL);
    assert_null(source->format.header);
}

static void formatting_is_backed_up_before_it_is_dropped(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    GpssSourceFormat format = {.kind = GPSS_SOURCE_RTF};
    static const char *const originals[] = {"{\\rtf1\\b first}", "{\\rtf1\\i second}"};
    static const char *const backups[] = {"m.rtf.bak", "m.rtf.2.bak"};
    for (gsize i = 0; i < G_N_ELEMENTS(originals); i++) {
        g_autofree char *path = test_folder_write(folder, "m.rtf", originals[i]);
        assert_true(gpss_source_save(&format, "edited", path, NULL));
        assert_true(gpss_source_save(&format, "edited again", path, NULL));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(originals); i++) {
        g_autofree char *path = g_build_filename(folder->path, backups[i], NULL);
        g_autofree char *kept = NULL;
        assert_true(g_file_get_contents(path, &kept, NULL, NULL));
        assert_string_equal(kept, originals[i]);
    }
}

/* Real files, which cannot be distributed, are used if they lie beside the project. */
static char *find_real_file(const char *name)
{
    g_autofree char *folder = test_source_path("../shared/conformance/files");
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_build_filename(folder, name, NULL) : NULL;
}

static char *without_trailing_blanks(const char *text)
{
    g_autofree char *whole = g_strstrip(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    return g_strjoinv("\n", lines);
}

static void assert_reads_as_expected(const char *expected_path)
{
    g_autofree char *path =
        g_strndup(expected_path, strlen(expected_path) - strlen(".expected.txt"));
    g_autoptr(GpssSource) source = gpss_source_load(path, NULL, NULL);
    g_autoptr(GpssSource) expected = gpss_source_load(expected_path, "UTF-8", NULL);
    assert_non_null(source);
    g_autofree char *got = without_trailing_blanks(source->text);
    g_autofree char *wanted = without_trailing_blanks(expected->text);
    assert_string_equal(got, wanted);

    g_autoptr(GBytes) saved = gpss_source_encode(&source->format, source->text, NULL);
    g_autoptr(GpssSource) again = gpss_source_decode(saved, path, NULL, NULL);
    assert_string_equal(again->text, source->text);
}

static void real_files_are_read(void **state)
{
    g_autofree char *path = find_real_file("");
    if (!path)
        skip();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *expected_path = find_real_file(name);
        if (g_str_has_suffix(name, ".expected.txt")) {
            assert_reads_as_expected(expected_path);
            count++;
        }
    }
    assert_true(count > 0);
}

static void the_default_header_is_a_real_one(void **state)
{
    g_autofree char *path = find_real_file("native-riched10.gps");
    if (!path)
        skip();
    g_autoptr(GBytes) real = gpss_read_file(path, NULL);
    g_autoptr(GByteArray) ours = native_model("");
    assert_memory_equal(ours->data, g_bytes_get_data(real, NULL), 9620);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_text_returns_byte_for_byte),
        cmocka_unit_test(utf8_needs_no_cyrillic),
        cmocka_unit_test(mixed_line_ends_become_lf),
        cmocka_unit_test(the_user_can_name_the_encoding),
        cmocka_unit_test(a_missing_character_is_named_with_its_line),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(rtf_is_decoded_by_the_font),
        cmocka_unit_test(rtf_controls_become_text),
        cmocka_unit_test(broken_rtf_is_refused),
        cmocka_unit_test(a_container_keeps_its_header),
        cmocka_unit_test(stored_errors_are_stepped_over),
        cmocka_unit_test(a_spoiled_header_is_dropped),
        cmocka_unit_test(formatting_is_backed_up_before_it_is_dropped),
        cmocka_unit_test(what_is_not_unicode_is_in_the_code_page),
        cmocka_unit_test(what_is_saved_opens_as_itself),
        cmocka_unit_test(rtf_gives_only_what_is_shown),
        cmocka_unit_test(a_bad_byte_in_rtf_spoils_only_itself),
        cmocka_unit_test(real_files_are_read),
        cmocka_unit_test(the_default_header_is_a_real_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
