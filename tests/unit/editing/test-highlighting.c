/* Holds the highlighting files to the tables of the language. */
#include "support/support.h"

#include "lang/words.h"

static char *read_data(const char *name)
{
    g_autofree char *relative = g_build_filename("data", "editor", name, NULL);
    g_autofree char *path = test_source_path(relative);
    char *text = NULL;

    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* The first group of each match, each followed by a blank. */
static char *gather(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *all = g_string_new(NULL);

    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);

        g_string_append_printf(all, "%s ", group);
    }
    return g_string_free(all, FALSE);
}

static void expect_words(const char *context, const char *expected)
{
    g_autofree char *language = read_data("gpss.lang");
    g_autofree char *pattern = g_strdup_printf("<context id=\"%s\"(.*?)</context>", context);
    g_autofree char *body = gather(pattern, language);
    g_autofree char *words = gather("<keyword>(\\w+)", body);

    assert_string_equal(words, expected);
}

static void test_verbs(void **state)
{
    g_autoptr(GString) blocks = g_string_new(NULL);
    g_autoptr(GString) commands = g_string_new(NULL);

    for (GpssVerb verb = 0; verb < GPSS_N_VERBS; verb++)
        g_string_append_printf(gpss_verb_is_block(verb) ? blocks : commands, "%s ",
                               gpss_verb_name(verb));
    expect_words("blocks", blocks->str);
    expect_words("commands", commands->str);
}

static void test_snas(void **state)
{
    g_autoptr(GString) atomic = g_string_new(NULL);
    g_autoptr(GString) classes = g_string_new(NULL);

    for (GpssSna sna = 0; sna < GPSS_N_SNAS; sna++)
        g_string_append_printf(gpss_sna_entity(sna) ? classes : atomic, "%s ", gpss_sna_name(sna));
    expect_words("atomic-snas", atomic->str);
    expect_words("entity-snas", classes->str);
}

static void test_other_words(void **state)
{
    g_autoptr(GString) keywords = g_string_new(NULL);
    g_autoptr(GString) builtins = g_string_new(NULL);
    g_autofree char *language = read_data("gpss.lang");

    for (GpssKeyword keyword = 1; keyword < GPSS_N_KEYWORDS; keyword++)
        g_string_append_printf(keywords, "%s ", gpss_keyword_name(keyword));
    for (GpssBuiltin builtin = 1; builtin < GPSS_N_BUILTINS; builtin++)
        g_string_append_printf(builtins, "%s ", gpss_builtin_name(builtin));
    expect_words("words", keywords->str);
    expect_words("procedures", builtins->str);
    for (GpssPlusWord word = 1; word < GPSS_N_PLUS_WORDS; word++)
        assert_contains(strstr(language, "\"plus-words\""), gpss_plus_word_name(word));
}

static void test_both_schemes_have_every_style(void **state)
{
    g_autofree char *language = read_data("gpss.lang");
    g_autofree char *styles = gather("<style id=\"(\\w+)\"", language);

    assert_contains(styles, "block");
    for (int dark = 0; dark <= 1; dark++) {
        g_autofree char *scheme = read_data(dark ? "gpss-dark.xml" : "gpss-light.xml");
        g_autofree char *coloured = gather("name=\"gpss:(\\w+)\"", scheme);

        assert_string_equal(coloured, styles);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_verbs),
        cmocka_unit_test(test_snas),
        cmocka_unit_test(test_other_words),
        cmocka_unit_test(test_both_schemes_have_every_style),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
