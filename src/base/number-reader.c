/* The one reader of the numbers in options, fields and cells. */
#include "base/i18n.h"
#include "base/number.h"

#include <glib.h>
#include <math.h>
#include <string.h>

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

static bool may_be_grouped(const char *whole, size_t n_whole, size_t n_decimals)
{
    return *whole > '0' && n_whole <= 3 && n_decimals == 3;
}

/* Digits and a decimal mark, as nearly every cell of a large file is, need no pattern. */
static bool read_plain(const char *text, GpssNumberReading *number)
{
    static const char digits[] = "0123456789";
    char copy[32];
    size_t n_whole = strspn(text, digits);
    char mark = text[n_whole];
    size_t n_decimals = mark == '.' || mark == ',' ? strspn(text + n_whole + 1, digits) : 0;
    size_t length = n_decimals ? n_whole + 1 + n_decimals : n_whole;
    if (!n_whole || text[length] || g_strlcpy(copy, text, sizeof copy) >= sizeof copy)
        return false;
    *number = (GpssNumberReading){true, g_ascii_strtod(g_strdelimit(copy, ",", '.'), NULL), mark,
                                  may_be_grouped(text, n_whole, n_decimals)};
    return true;
}

GpssNumberReading gpss_number_read(const char *typed)
{
    GpssNumberReading number = {0};
    if (read_plain(typed, &number) || !*typed)
        return number;
    g_autofree char *text = g_strstrip(g_utf8_make_valid(typed, -1));
    static GOnce form = G_ONCE_INIT;
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(g_once(&form, compile_form, NULL), text, 0, &match))
        return (GpssNumberReading){0};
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
    number.value = g_ascii_strtod(plain->str, &end);
    number.is_valid = !*end && isfinite(number.value);
    if (mark)
        number.mark = *mark;
    number.is_ambiguous = number.mark && fraction && !(exponent && *exponent) &&
                          may_be_grouped(whole, strlen(whole), strlen(fraction));
    return number;
}

bool gpss_number_parse(const char *text, double *number)
{
    GpssNumberReading reading = gpss_number_read(text);
    if (!reading.is_valid || (reading.is_ambiguous && reading.mark == ','))
        return false;
    *number = reading.value;
    return true;
}

bool gpss_number_parse_whole(const char *text, int64_t least, int64_t most, int64_t *number)
{
    GpssNumberReading reading = gpss_number_read(text);
    double value = reading.value;
    if (!reading.is_valid || reading.is_ambiguous || value != trunc(value) || fabs(value) > 1e18 ||
        (int64_t)value < least || (int64_t)value > most)
        return false;
    *number = (int64_t)value;
    return true;
}

char *gpss_number_explain_refusal(const char *text, const char *otherwise)
{
    GpssNumberReading reading = gpss_number_read(text);
    if (!reading.is_ambiguous || reading.mark != ',')
        return g_strdup(otherwise);
    return g_strdup_printf(_("“%s” is ambiguous. Write %s if the comma parts thousands, or %s if "
                             "it is the decimal mark."),
                           text, gpss_number_fixed(reading.value * 1000, 0).text,
                           gpss_number_exact(reading.value).text);
}
