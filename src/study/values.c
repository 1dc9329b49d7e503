/* The values of an input: lists and ranges, in which a comma may part values or be a decimal mark.
 */
#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "stats/fit/round.h"
#include "study/study.h"

#include <math.h>
#include <string.h>

#define BLANKS "\\s*,\\s+|\\s+,?"
#define COMMAS_AND_BLANKS "[,\\s]+"

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

static bool read_value(const char *text, double *value, GError **error)
{
    if (gpss_number_parse(text, value))
        return true;
    g_autofree char *usage = g_strdup_printf(
        _("“%s” is not a number. Give a list such as 1,2,5 or a range such as 10:50:5."), text);
    g_autofree char *message = gpss_number_explain_refusal(text, usage);
    return gpss_refuse(error, "%s", message);
}

static bool check_count(double count, GError **error)
{
    if (count <= GPSS_STUDY_MAX_POINTS)
        return true;
    return gpss_refuse(error, _("An input takes at most %s values. Use a longer step."),
                       gpss_number_count(GPSS_STUDY_MAX_POINTS).text);
}

/* So that three steps of 0.1 give 0.3, as if it had been typed. */
static double step_from(double from, double step, int count)
{
    double value = from + step * count;
    if (count == 0 || fabs(value) < fabs(step) * 1e-9)
        return count ? 0 : from;
    return gpss_round_digits(value, 13);
}

static bool add_range(GArray *values, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 3);
    double from, to, step = 1;
    if (!read_value(parts[0], &from, error))
        return false;
    to = from;
    if (parts[1] &&
        (!read_value(parts[1], &to, error) || (parts[2] && !read_value(parts[2], &step, error))))
        return false;
    double count = floor((to - from) / step + 1e-9) + 1;
    if (step == 0 || count < (to == from ? 1 : 2))
        return gpss_refuse(
            error, _("The range %s never reaches its end. Write it as FROM:TO:STEP."), text);
    if (!check_count(values->len + count, error))
        return false;
    for (int i = 0; i < (int)count; i++)
        g_array_append_vals(values, &(double){step_from(from, step, i)}, 1);
    return true;
}

static bool check_distinct(const GArray *values, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
    for (guint i = 0; i < values->len; i++) {
        double *value = &g_array_index(values, double, i);
        if (!g_hash_table_add(seen, value))
            return gpss_refuse(
                error,
                _("The value %s comes twice. With decimal commas, put semicolons between "
                  "the values: 0,5; 0,7."),
                gpss_number_exact(*value).text);
    }
    return true;
}

static GArray *read_list(const char *text, const char *separators, GError **error)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    g_auto(GStrv) items = g_regex_split_simple(separators, text, 0, 0);
    for (GStrv item = items; *item; item++) {
        if (*g_strstrip(*item) && !add_range(values, *item, error))
            return NULL;
    }
    if (!values->len)
        return gpss_refuse(error,
                           _("There are no values. Give a list such as 1,2,5 or a range such as "
                             "10:50:5."));
    return check_distinct(values, error) ? g_steal_pointer(&values) : NULL;
}

/* Whether the text is one range, and the last of its values is the end that it names. */
static bool lands_on_end(const char *text, const GArray *values)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 3);
    double end;
    return parts[1] && gpss_number_parse(parts[1], &end) &&
           g_array_index(values, double, values->len - 1) == end;
}

/* A comma between digits is read both ways, and the text is refused if both make sense. */
static GArray *read_either_way(const char *text, GError **error)
{
    g_autoptr(GArray) fractions = read_list(text, BLANKS, NULL);
    bool has_blanks = matches("\\s", text);
    if (fractions && has_blanks && !matches(",\\s|\\s,", text))
        return g_steal_pointer(&fractions);
    g_autoptr(GArray) list = read_list(text, COMMAS_AND_BLANKS, fractions ? NULL : error);
    if (!list)
        return g_steal_pointer(&fractions);
    if (!fractions || !(has_blanks || lands_on_end(text, fractions)))
        return g_steal_pointer(&list);
    return gpss_refuse(
        error,
        _("“%s” is ambiguous: a comma may part values or be a decimal mark. Put semicolons "
          "between the values, or use decimal points."),
        text);
}

GArray *gpss_study_parse_values(const char *typed, GError **error)
{
    g_auto(GStrv) pieces = g_regex_split_simple("\\s*:\\s*", typed ? typed : "", 0, 0);
    g_autofree char *text = g_strstrip(g_strjoinv(":", pieces));
    if (strchr(text, ';'))
        return read_list(text, ";", error);
    /* No value in a list begins as the ends of 0,05 and 10 000 do. */
    if (matches("^(?!0\\d).*\\d[,\\s]0\\d", text))
        return read_list(text, matches("\\d\\s0\\d", text) ? ",\\s+" : BLANKS, error);
    if (strchr(text, '.') || !matches("\\d,\\d", text))
        return read_list(text, COMMAS_AND_BLANKS, error);
    return read_either_way(text, error);
}
