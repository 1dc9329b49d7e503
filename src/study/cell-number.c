#include "study/cell-number.h"

#include <glib.h>
#include <math.h>

enum {
    SIGN = 1,
    WHOLE,
    GROUPER,
    MARK,
    FRACTION,
    EXPONENT
};

static gpointer compile_form(gpointer data)
{
    return g_regex_new("^'?(?:\\+|([-−–]))?"
                       "([0-9]*|[1-9][0-9]{0,2}(?:([.,'’\\s])[0-9]{3})(?:\\3[0-9]{3})*)"
                       "(?:(?!\\3)([.,])([0-9]*))?([eE][-+]?[0-9]+)?$",
                       0, 0, NULL);
}

static void append_digits(GString *out, const char *text)
{
    for (; text && *text; text++) {
        if (g_ascii_isdigit(*text))
            g_string_append_c(out, *text);
    }
}

GpssCellNumber gpss_cell_number_parse(const char *text)
{
    static GOnce form = G_ONCE_INIT;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(g_once(&form, compile_form, NULL), text, 0, &match))
        return (GpssCellNumber){0};
    g_autofree char *sign = g_match_info_fetch(match, SIGN);
    g_autofree char *whole = g_match_info_fetch(match, WHOLE);
    g_autofree char *mark = g_match_info_fetch(match, MARK);
    g_autofree char *fraction = g_match_info_fetch(match, FRACTION);
    g_autofree char *exponent = g_match_info_fetch(match, EXPONENT);

    g_autoptr(GString) plain = g_string_new(*sign ? "-" : "");
    append_digits(plain, whole);
    append_digits(g_string_append_c(plain, '.'), fraction);
    g_string_append(plain, exponent ? exponent : "");
    char *end;
    GpssCellNumber number = {.value = g_ascii_strtod(plain->str, &end)};
    number.is_valid = !*end && isfinite(number.value);
    if (mark)
        number.mark = *mark;
    number.is_ambiguous =
        number.mark && g_regex_match_simple("^\\D?[1-9]\\d{0,2}[.,]\\d{3}$", text, 0, 0);
    return number;
}
