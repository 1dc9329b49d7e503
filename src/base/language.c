#include "base/language.h"

#include "base/i18n.h"

#include <locale.h>

/* That of the system's regional format; NUL if it has none. */
static char regional_decimal_mark;

/* A program in the build tree sits at most three folders below its top. */
static char *find_build_root(void)
{
    char *path = g_file_read_link("/proc/self/exe", NULL);
    for (int level = 0; path && level < 4; level++) {
        char *parent = g_path_get_dirname(path);
        g_free(path);
        path = parent;
        g_autofree char *mark = g_build_filename(path, "meson-info", NULL);
        if (g_file_test(mark, G_FILE_TEST_IS_DIR))
            return path;
    }
    g_free(path);
    return NULL;
}

char *gpss_data_path(const char *name)
{
    g_autofree char *build_root = find_build_root();
    return g_build_filename(build_root ? build_root : GPSS_DATA_DIR, name, NULL);
}

static bool environment_asks_for_ukrainian(void)
{
    return g_str_has_prefix(g_get_language_names()[0], "uk");
}

/* gettext translates nothing under the C locale, which is what a system without uk_UA falls back
 * to. We ship the one small file that makes a message locale. */
static void use_own_message_locale(void)
{
    g_autofree char *saved = g_strdup(g_getenv("LOCPATH"));
    g_autofree char *locales = gpss_data_path("locales");
    g_setenv("LOCPATH", locales, TRUE);
    setlocale(LC_MESSAGES, "uk_UA.UTF-8");
    if (saved)
        g_setenv("LOCPATH", saved, TRUE);
    else
        g_unsetenv("LOCPATH");
}

static bool is_c_locale(int category)
{
    const char *name = setlocale(category, NULL);
    return g_str_equal(name, "C") || g_str_has_prefix(name, "C.");
}

void gpss_language_init(const char *language)
{
    if (language)
        g_setenv("LANGUAGE", language, TRUE);
    setlocale(LC_ALL, "");
    if (!is_c_locale(LC_NUMERIC))
        regional_decimal_mark = *localeconv()->decimal_point;
    if (is_c_locale(LC_MESSAGES) && environment_asks_for_ukrainian())
        use_own_message_locale();
    /* GLib's own output turns Cyrillic into question marks under an ASCII locale. */
    if (g_str_equal(setlocale(LC_CTYPE, NULL), "C"))
        setlocale(LC_CTYPE, "C.UTF-8");
    setlocale(LC_NUMERIC, "C");

    g_autofree char *build_root = find_build_root();
    g_autofree char *catalogues = build_root ? g_build_filename(build_root, "po", NULL) : NULL;
    bindtextdomain(GETTEXT_PACKAGE, catalogues ? catalogues : GPSS_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

const char *gpss_language_get_code(void)
{
    /* Translators: the code of your language. */
    return C_("language code", "en");
}

bool gpss_language_is_ukrainian(void)
{
    return g_str_equal(gpss_language_get_code(), "uk");
}

bool gpss_spreadsheets_use_decimal_comma(void)
{
    return regional_decimal_mark ? regional_decimal_mark == ',' : gpss_language_is_ukrainian();
}
