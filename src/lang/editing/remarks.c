#include "lang/editing/remarks.h"

#include <string.h>

#define RULE_MARKS "-=*#_~;"

struct GpssRemarks {
    GPtrArray *lines;   /* for each file, a GStrv */
    GPtrArray *by_line; /* for each file, a GHashTable of GpssRemark */
    GPtrArray *list;
};

static void free_remark(gpointer data)
{
    GpssRemark *remark = data;
    g_free(remark->text);
    g_free(remark->name);
    g_free(remark);
}

static bool is_comment(const char *line)
{
    char first = line[strspn(line, " \t")];
    return first == ';' || first == '*';
}

static bool has_rule(const char *line)
{
    for (const char *at = line; is_comment(line) && *at; at++)
        if (strchr(RULE_MARKS, *at) && at[1] == *at && at[2] == *at)
            return true;
    return false;
}

static bool is_only_rule(const char *line)
{
    return line && has_rule(line) && !line[strspn(line, RULE_MARKS " \t")];
}

/* Prose has "Generate" or "generate"; a statement has the capitals, perhaps after a label. */
static bool begins_statement(const char *text)
{
    for (int i = 0; i < 2; i++) {
        size_t size = strcspn(text, " \t");
        const GpssWord *word = gpss_word_find(text, size);
        if (word->is_verb && strncmp(text, gpss_verb_name(word->verb), size) == 0)
            return true;
        text += size + strspn(text + size, " \t");
    }
    return false;
}

static void read_legend(GpssRemark *remark, const GRegex *legend)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end;
    if (g_regex_match(legend, remark->text, 0, &match) &&
        g_match_info_fetch_pos(match, 0, NULL, &end)) {
        remark->name = g_match_info_fetch(match, 1);
        remark->meaning = remark->text + end;
    }
}

static GpssRemark *read_remark(char **lines, GpssSpan place, const GRegex *legend)
{
    const char *line = lines[place.line - 1];
    if (!is_comment(line))
        return NULL;
    const char *start = line + strspn(line, RULE_MARKS " \t"), *end = strchr(start, '\0');
    while (end > start && strchr(RULE_MARKS " \t", end[-1]))
        end--;
    /* Brackets round the whole are part of the rule, as in "====[Arrivals]====". */
    if (*start == '[' && strchr(start, ']') == end - 1) {
        start += 1 + strspn(start + 1, " \t");
        for (end--; end > start && g_ascii_isspace(end[-1]);)
            end--;
    }
    if (start == end)
        return NULL;
    GpssRemark *remark = g_new0(GpssRemark, 1);
    remark->text = g_strndup(start, (gsize)(end - start));
    remark->span = (GpssSpan){place.file, place.line, (int32_t)(start - line) + 1,
                              (int32_t)g_utf8_strlen(remark->text, -1)};
    remark->is_ruled = has_rule(line) || is_only_rule(lines[place.line]) ||
                       (place.line > 1 && is_only_rule(lines[place.line - 2]));
    read_legend(remark, legend);
    if (!remark->name && begins_statement(remark->text))
        g_clear_pointer(&remark, free_remark);
    return remark;
}

GpssRemarks *gpss_remarks_new(const GpssModel *model)
{
    g_autoptr(GRegex) legend =
        g_regex_new("^([A-Za-z][A-Za-z0-9_$]*)(?:\\s+[-–—]+|\\s*:)\\s+", 0, 0, NULL);
    GpssRemarks *remarks = g_new(GpssRemarks, 1);
    *remarks = (GpssRemarks){g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
                             g_ptr_array_new_with_free_func(free_remark)};
    for (int32_t file = 0; file < model->n_files; file++) {
        char **lines = g_strsplit_set(model->files[file].text, "\n", -1);
        GHashTable *by_line = g_hash_table_new(NULL, NULL);
        g_ptr_array_add(remarks->lines, lines);
        g_ptr_array_add(remarks->by_line, by_line);
        for (int32_t line = 1; lines[line - 1]; line++) {
            GpssRemark *remark = read_remark(lines, (GpssSpan){file, line}, legend);
            if (remark) {
                g_ptr_array_add(remarks->list, remark);
                g_hash_table_insert(by_line, GINT_TO_POINTER(line), remark);
            }
        }
    }
    return remarks;
}

void gpss_remarks_free(GpssRemarks *remarks)
{
    g_ptr_array_unref(remarks->lines);
    g_ptr_array_unref(remarks->by_line);
    g_ptr_array_unref(remarks->list);
    g_free(remarks);
}

const GPtrArray *gpss_remarks_list(const GpssRemarks *remarks)
{
    return remarks->list;
}

const GpssRemark *gpss_remarks_get(const GpssRemarks *remarks, int32_t file, int32_t line)
{
    return g_hash_table_lookup(remarks->by_line->pdata[file], GINT_TO_POINTER(line));
}

const char *gpss_remarks_get_line(const GpssRemarks *remarks, int32_t file, int32_t line)
{
    return ((char **)remarks->lines->pdata[file])[line - 1];
}
