#include "lang/editing/fragments.h"

#include "base/lists.h"
#include "lang/editing/remarks.h"

enum {
    LONGEST_TITLE = 80 /* in characters; more is an explanation */
};

/* The line of the nearest command above the block in its file, or 0. */
static int32_t find_command_line(const GpssModel *model, int32_t index)
{
    int32_t n_commands = model->blocks[index]->n_commands_above;
    GpssSpan command = n_commands > 0 ? model->commands[n_commands - 1]->span : (GpssSpan){0};
    return command.file == model->blocks[index]->span.file ? command.line : 0;
}

/* The last line of the nearest procedure above the block in its file, or 0. */
static int32_t find_procedure_end(const GpssModel *model, GpssSpan block)
{
    int32_t line = 0;
    for (int32_t i = 0; i < model->n_procedures; i++) {
        const GpssProcedure *procedure = model->procedures[i];
        if (procedure->span.file == block.file && procedure->last_line < block.line)
            line = MAX(line, procedure->last_line);
    }
    return line;
}

static bool has_letter(const char *text)
{
    while (*text && !g_unichar_isalpha(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return *text;
}

/* The heading nearest above the block, or NULL. Of adjacent lines, it is the first with words. */
static const GpssRemark *find_heading(const GpssRemarks *remarks, const GpssModel *model,
                                      int32_t index, bool ruled, bool past_definitions)
{
    GpssSpan span = model->blocks[index]->span;
    GpssSpan previous = index > 0 ? model->blocks[index - 1]->span : (GpssSpan){0};
    int32_t top = previous.file == span.file ? previous.line : 0;
    /* A section may open with its own definitions, but what heads the first ones is a title. */
    if (!past_definitions && (top == 0 || !ruled))
        top = MAX(top, find_command_line(model, index));
    /* Comments above a procedure, or in it, are about the procedure. */
    top = MAX(top, find_procedure_end(model, span));

    const GpssRemark *heading = NULL;
    for (int32_t line = span.line - 1; line > top; line--) {
        const GpssRemark *remark = gpss_remarks_get(remarks, span.file, line);
        if (remark && remark->span.length <= LONGEST_TITLE &&
            (ruled ? remark->is_ruled : !remark->name))
            heading = !heading || has_letter(remark->text) ? remark : heading;
        else if (heading && !remark)
            break;
    }
    return heading;
}

static void clear_fragment(gpointer fragment)
{
    g_free(((GpssFragment *)fragment)->title);
}

static char *dup_distinct_title(GHashTable *counts, const char *title)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, title)) + 1;
    g_hash_table_insert(counts, (gpointer)title, GINT_TO_POINTER(count));
    return count > 1 ? g_strdup_printf("%s (%d)", title, count) : g_strdup(title);
}

static GArray *divide(const GpssModel *model, const GpssRemarks *remarks, bool ruled)
{
    GArray *fragments = gpss_array_new(sizeof(GpssFragment), clear_fragment);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    bool heads_definitions = false;
    for (int32_t i = 0; i < model->n_blocks; i++) {
        const GpssRemark *heading = ruled || model->blocks[i]->verb == GPSS_VERB_GENERATE
                                        ? find_heading(remarks, model, i, ruled, false)
                                        : NULL;
        heads_definitions |= heading && heading->span.line < find_command_line(model, i);
        if (heading || i == 0) {
            GpssFragment fragment = {heading ? dup_distinct_title(counts, heading->text) : NULL,
                                     i + 1};
            g_array_append_val(fragments, fragment);
        }
        g_array_index(fragments, GpssFragment, fragments->len - 1).last = i + 1;
    }
    /* Where later sections open with their definitions, so does the first. */
    GpssFragment *first = (GpssFragment *)fragments->data;
    const GpssRemark *heading =
        heads_definitions && !first->title ? find_heading(remarks, model, 0, ruled, true) : NULL;
    if (heading)
        first->title = dup_distinct_title(counts, heading->text);
    return fragments;
}

GArray *gpss_fragments_new(const GpssModel *model)
{
    g_autoptr(GpssRemarks) remarks = gpss_remarks_new(model);
    g_autoptr(GArray) ruled = divide(model, remarks, true);
    return ruled->len > 1 ? g_steal_pointer(&ruled) : divide(model, remarks, false);
}

const GpssFragment *gpss_fragments_find(const GArray *fragments, int32_t block)
{
    for (guint i = fragments->len; i-- > 0;) {
        const GpssFragment *fragment = &g_array_index(fragments, GpssFragment, i);
        if (fragment->first <= block || i == 0)
            return fragment;
    }
    return NULL;
}
