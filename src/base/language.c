#include "base/language.h"

#include "base/i18n.h"
#include "base/platform.h"

#include <locale.h>

/* That of the system's regional format; NUL if it has none. */
static char regional_decimal_mark;

/* A program in the build tree sits at most three folders below its top. */
static char *find_build_root(void)
{
    char *path = gpss_platform_dup_program_path();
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
    g_autofree char *installed = gpss_platform_relocate(GPSS_DATA_DIR);
    return g_build_filename(build_root ? build_root : installed, name, NULL);
}

void gpss_language_init(const char *language)
{
    if (language)
        g_setenv("LANGUAGE", language, TRUE);
    g_autofree char *locales = gpss_data_path("locales");
    gpss_platform_set_locale(locales);
    const char *region = setlocale(LC_NUMERIC, NULL);
    if (!g_str_equal(region, "C") && !g_str_has_prefix(region, "C."))
        regional_decimal_mark = *localeconv()->decimal_point;
    setlocale(LC_NUMERIC, "C");

    g_autofree char *build_root = find_build_root();
    g_autofree char *catalogues = build_root ? g_build_filename(build_root, "po", NULL)
                                             : gpss_platform_relocate(GPSS_LOCALE_DIR);
    /* Not wbindtextdomain(): gettext 0.21 loses catalogues when both kinds of path are in use. */
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

/* At its first message GLib decides for good whether to translate, and it refuses if the program's
 * own domain has no catalogue for the locale. Before there is such a domain, it agrees. */
void gpss_language_allow_change(void)
{
    g_dgettext(GETTEXT_PACKAGE, "");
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
