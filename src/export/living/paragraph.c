#include "export/living/office.h"

static void free_field(gpointer data)
{
    GpssField *field = data;
    g_string_free(field->code, TRUE);
    g_free(field);
}

GpssParagraph *gpss_paragraph_read(const GpssDialect *dialect, xmlNode *node)
{
    GpssParagraph *paragraph = g_new(GpssParagraph, 1);
    *paragraph =
        (GpssParagraph){node, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(GpssStretch)),
                        g_ptr_array_new_with_free_func(free_field), g_ptr_array_new()};
    for (xmlNode *child = node->children; child; child = child->next)
        dialect->read_node(paragraph, child);
    return paragraph;
}

void gpss_paragraph_free(GpssParagraph *paragraph)
{
    g_string_free(paragraph->text, TRUE);
    g_array_unref(paragraph->spans);
    g_ptr_array_unref(paragraph->fields);
    g_ptr_array_unref(paragraph->open_fields);
    g_free(paragraph);
}

void gpss_paragraph_add_span(GpssParagraph *paragraph, xmlNode *node, const char *text)
{
    GpssStretch span = {node, paragraph->text->len, paragraph->text->len + strlen(text)};
    g_string_append(paragraph->text, text);
    g_array_append_val(paragraph->spans, span);
}

GpssField *gpss_paragraph_add_field(GpssParagraph *paragraph, xmlNode *node, const char *code)
{
    GpssField *field = g_new(GpssField, 1);
    *field = (GpssField){node, g_string_new(code), paragraph->text->len, paragraph->text->len};
    g_ptr_array_add(paragraph->fields, field);
    return field;
}

void gpss_paragraph_close_field(const GpssParagraph *paragraph, GpssField *field)
{
    field->to = paragraph->text->len;
    field->is_closed = true;
}

GStrv gpss_field_split(const GpssField *field)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) words = g_strsplit(field->code->str, " ", -1);
    for (GStrv word = words; *word; word++)
        if (**word)
            g_strv_builder_add(builder, *word);
    GStrv result = g_strv_builder_end(builder);
    for (char *at = result[0]; at && *at; at++)
        *at = g_ascii_toupper(*at);
    return result;
}

GpssField *gpss_paragraph_find_field(const GpssParagraph *paragraph, const char *word)
{
    for (guint i = 0; i < paragraph->fields->len; i++) {
        g_auto(GStrv) words = gpss_field_split(paragraph->fields->pdata[i]);
        if (g_strcmp0(words[0], word) == 0 && words[1])
            return paragraph->fields->pdata[i];
    }
    return NULL;
}

char *gpss_paragraph_dup_field_text(const GpssParagraph *paragraph, const GpssField *field)
{
    return g_strndup(paragraph->text->str + field->from, field->to - field->from);
}

void gpss_paragraph_splice(const GpssDialect *dialect, const GpssParagraph *paragraph, gsize from,
                           gsize to, const char *text, const char *mark)
{
    const char *old = paragraph->text->str;
    if (from == to && from == paragraph->text->len)
        dialect->append_text(paragraph->node, text);
    for (guint i = 0; from < to && i < paragraph->spans->len; i++) {
        const GpssStretch *span = &g_array_index(paragraph->spans, GpssStretch, i);
        if (span->to <= from || span->from >= to)
            continue;
        g_autofree char *head = g_strndup(old + span->from, MAX(from, span->from) - span->from);
        g_autofree char *tail = g_strndup(old + MIN(to, span->to), span->to - MIN(to, span->to));
        dialect->replace_span(span->node, head, text, tail, mark);
        text = "";
        mark = NULL;
    }
}

/* Whether a change may begin or end here. Not beside a blank, which ODT might then collapse. */
static bool is_word_bound(const char *text, gsize at)
{
    return (text[at] & 0xC0) != 0x80 && text[at] != ' ' && text[at - 1] != ' ';
}

bool gpss_paragraph_revise(const GpssDialect *dialect, const GpssParagraph *paragraph, gsize from,
                           const char *text)
{
    const char *old = paragraph->text->str + from;
    if (g_str_equal(old, text))
        return false;
    /* At least one old character is replaced, to give the new ones their formatting. */
    gsize old_length = strlen(old), length = strlen(text), head = 0, tail = 0;
    while (head + 1 < old_length && head < length && old[head] == text[head])
        head++;
    while (head > 0 && !(is_word_bound(old, head) && is_word_bound(text, head)))
        head--;
    while (head + tail + 1 < old_length && head + tail + 1 < length &&
           old[old_length - tail - 1] == text[length - tail - 1])
        tail++;
    while (tail > 0 &&
           !(is_word_bound(old, old_length - tail) && is_word_bound(text, length - tail)))
        tail--;
    g_autofree char *middle = g_strndup(text + head, length - head - tail);
    gpss_paragraph_splice(dialect, paragraph, from + head, from + old_length - tail, middle, NULL);
    return true;
}
