#include "lang/range.h"

#define NUMBER "([0-9]+(?:\\.[0-9]+)?|\\.[0-9]+)"

static const GRegex *get_pattern(void)
{
    static GRegex *pattern;

    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern, g_regex_new("^[\\w\\s]*\\b(?:GENERATE|ADVANCE)\\s+(" NUMBER
                                                "\\s*(\\.{2,3}|[-…–—÷]|(±|\\+/?-))\\s*" NUMBER
                                                ")\\s*(?:[,;]|$)",
                                                G_REGEX_CASELESS, 0, NULL));
    return pattern;
}

enum {
    GROUP_RANGE = 1,
    GROUP_FIRST,
    GROUP_SIGN,
    GROUP_PLUS_MINUS,
    GROUP_SECOND
};

static double fetch_number(const GMatchInfo *match, int group)
{
    g_autofree char *text = g_match_info_fetch(match, group);

    return g_ascii_strtod(text, NULL);
}

/* Twelve digits hide the rounding of sums such as 0.1 + 0.2. */
static char *format_operands(double mean, double spread)
{
    char a[G_ASCII_DTOSTR_BUF_SIZE], b[G_ASCII_DTOSTR_BUF_SIZE];

    return g_strconcat(g_ascii_formatd(a, sizeof a, "%.12g", mean), ",",
                       g_ascii_formatd(b, sizeof b, "%.12g", spread), NULL);
}

GpssRange *gpss_range_find(const char *line)
{
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(get_pattern(), line, 0, &match))
        return NULL;

    double first = fetch_number(match, GROUP_FIRST), second = fetch_number(match, GROUP_SECOND);
    g_autofree char *plus_minus = g_match_info_fetch(match, GROUP_PLUS_MINUS);
    if (!*plus_minus && second < first)
        return NULL;

    int start, end;
    g_match_info_fetch_pos(match, GROUP_RANGE, &start, &end);
    GpssRange *range = g_new(GpssRange, 1);
    range->column = (int)g_utf8_strlen(line, start) + 1;
    range->length = (int)g_utf8_strlen(line + start, end - start);
    range->operands = *plus_minus ? format_operands(first, second)
                                  : format_operands((first + second) / 2, (second - first) / 2);
    return range;
}

void gpss_range_free(GpssRange *range)
{
    g_free(range->operands);
    g_free(range);
}
