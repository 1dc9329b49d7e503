#include "report/line-changes.h"

#include "base/lists.h"

#include <math.h>
#include <string.h>

enum {
    /* A larger changed stretch is paired line by line, as its table would be too large. */
    MOST_TABLE_CELLS = 1 << 22,
};

typedef struct {
    char *text;
    double number; /* NAN leaves its cell empty */
} Line;

typedef struct {
    GArray *lines;
    /* For each line of the first text, the one that stands for it here, or -1. */
    int *partners;
    guint next; /* the first line that is not yet in the sheet */
} Version;

static void clear_line(gpointer line)
{
    g_free(((Line *)line)->text);
}

static GArray *split_lines(const char *text, bool numbered)
{
    GArray *lines = gpss_array_new(sizeof(Line), clear_line);
    for (guint number = 1; *text; number++) {
        GString *line = g_string_new(NULL);
        for (; *text && *text != '\n'; text++)
            if (!g_ascii_isspace(*text) || (line->len > 0 && line->str[line->len - 1] != ' '))
                g_string_append_c(line, g_ascii_isspace(*text) ? ' ' : *text);
        text += *text == '\n';
        Line entry = {g_strchomp(g_string_free(line, FALSE)), numbered ? (double)number : NAN};
        if (*entry.text)
            g_array_append_val(lines, entry);
        else
            g_free(entry.text);
    }
    return lines;
}

static const Line *line_at(const GArray *lines, guint index)
{
    return &g_array_index(lines, Line, index);
}

static bool same(const GArray *a, guint i, const GArray *b, guint j)
{
    return strcmp(line_at(a, i)->text, line_at(b, j)->text) == 0;
}

/* A longest common subsequence of the `n` and `m` lines from `start`. */
static void pair_equal_lines(const GArray *base, Version *version, guint start, guint n, guint m)
{
    if ((guint64)(n + 1) * (m + 1) > MOST_TABLE_CELLS)
        return;
    gsize stride = m + 1;
    g_autofree guint16 *longest = g_new0(guint16, (n + 1) * stride);
    for (gsize i = n; i-- > 0;)
        for (gsize j = m; j-- > 0;)
            longest[i * stride + j] =
                same(base, start + i, version->lines, start + j)
                    ? longest[(i + 1) * stride + j + 1] + 1
                    : MAX(longest[(i + 1) * stride + j], longest[i * stride + j + 1]);
    for (guint i = 0, j = 0; i < n && j < m;) {
        if (same(base, start + i, version->lines, start + j))
            version->partners[start + i++] = (int)(start + j++);
        else if (longest[(i + 1) * stride + j] >= longest[i * stride + j + 1])
            i++;
        else
            j++;
    }
}

/* Between two equal pairs, the lines left over are taken to be each other's edits. */
static void pair_edited_lines(guint base_length, Version *version)
{
    int next = 0;
    for (guint i = 0; i < base_length; i++) {
        guint end = i;
        while (end < base_length && version->partners[end] < 0)
            end++;
        int limit = end < base_length ? version->partners[end] : (int)version->lines->len;
        for (; i < end && next < limit; i++)
            version->partners[i] = next++;
        i = end;
        next = limit + 1;
    }
}

static void pair_lines(const GArray *base, Version *version)
{
    guint start = 0, n = base->len, m = version->lines->len;
    version->partners = g_new(int, n + 1);
    for (guint i = 0; i < n; i++)
        version->partners[i] = -1;
    version->partners[n] = (int)m;
    for (; start < n && start < m && same(base, start, version->lines, start); start++)
        version->partners[start] = (int)start;
    while (n > start && m > start && same(base, n - 1, version->lines, m - 1))
        version->partners[--n] = (int)--m;
    pair_equal_lines(base, version, start, n - start, m - start);
    pair_edited_lines(base->len, version);
}

/* One row of the lines that come before the partner of the first text's line `i`. */
static bool add_inserted_row(GpssSheet *sheet, Version *versions, guint count, guint i)
{
    guint first = 0;
    while (first < count && (int)versions[first].next >= versions[first].partners[i])
        first++;
    if (first == count)
        return false;
    gpss_sheet_add_number(sheet, line_at(versions[first].lines, versions[first].next)->number, 0);
    for (Version *version = versions; version < versions + count; version++)
        gpss_sheet_add_text(sheet, (int)version->next < version->partners[i]
                                       ? line_at(version->lines, version->next++)->text
                                       : NULL);
    return true;
}

static void add_paired_row(GpssSheet *sheet, Version *versions, guint count, guint i)
{
    bool changed = false;
    for (Version *version = versions; version < versions + count; version++) {
        int partner = version->partners[i];
        changed |= partner < 0 || !same(versions->lines, i, version->lines, (guint)partner);
        version->next += partner >= 0;
    }
    if (!changed)
        return;
    gpss_sheet_add_number(sheet, line_at(versions->lines, i)->number, 0);
    for (Version *version = versions; version < versions + count; version++) {
        int partner = version->partners[i];
        gpss_sheet_add_text(sheet,
                            partner < 0 ? NULL : line_at(version->lines, (guint)partner)->text);
    }
}

void gpss_sheet_add_line_changes(GpssSheet *sheet, const char *const *texts, guint count,
                                 bool numbered)
{
    if (count == 0)
        return;
    g_autofree Version *versions = g_new0(Version, count);
    for (guint k = 0; k < count; k++) {
        versions[k].lines = split_lines(texts[k], numbered);
        pair_lines(versions->lines, &versions[k]);
    }
    for (guint i = 0; i <= versions->lines->len; i++) {
        while (add_inserted_row(sheet, versions, count, i))
            continue;
        if (i < versions->lines->len)
            add_paired_row(sheet, versions, count, i);
    }
    for (guint k = 0; k < count; k++) {
        g_array_unref(versions[k].lines);
        g_free(versions[k].partners);
    }
}
