#include "lang/editing/reference.h"

#include "base/i18n.h"

#include <string.h>

static void append_prose(GString *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("*_$|<\\", *text))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text);
    }
}

static void append_paragraph(GString *out, const char *text)
{
    if (!text)
        return;
    g_string_append_c(out, '\n');
    append_prose(out, text);
    g_string_append_c(out, '\n');
}

static void append_item(GString *out, const char *term, const char *name, const char *text)
{
    g_string_append_printf(out, "- `%s`%s%s: ", term, name ? " " : "", name ? name : "");
    append_prose(out, text);
    g_string_append_c(out, '\n');
}

static void append_page(GString *out, const GpssTopic *topic)
{
    g_string_append_printf(out, "\n### %s\n", topic->title);
    if (topic->signature)
        g_string_append_printf(out, "\n`%s`\n", topic->signature);
    append_paragraph(out, topic->summary);
    append_paragraph(out, topic->details);
    if (topic->rows->len > 0)
        g_string_append_c(out, '\n');
    for (guint i = 0; i < topic->rows->len; i++) {
        const GpssTopicRow *row = &g_array_index(topic->rows, GpssTopicRow, i);

        append_item(out, row->term, row->name, row->text);
    }
    if (topic->example)
        g_string_append_printf(out, "\n```\n%s\n```\n", topic->example);
}

char *gpss_reference_to_markdown(const GPtrArray *reference)
{
    GString *out = g_string_new(
        "<!-- Made from src/lang/editing/help-*.def by `ninja -C build update-reference`. -->\n");
    const char *chapter = NULL;

    g_string_append_printf(out, "\n# %s\n", _("Language Reference"));
    append_paragraph(out, _("Operands in [brackets] may be left out, and O is an operator word. In "
                            "the application, F1 opens these pages at the word under the cursor."));
    for (guint i = 0; i < reference->len; i++) {
        const GpssTopic *topic = reference->pdata[i];
        bool is_brief = topic->rows->len == 0 && !topic->details;

        if (topic->chapter != chapter)
            g_string_append_printf(out, "\n## %s\n%s", topic->chapter, is_brief ? "\n" : "");
        chapter = topic->chapter;
        if (is_brief)
            append_item(out, topic->signature ? topic->signature : topic->title, NULL,
                        topic->summary);
        else
            append_page(out, topic);
    }
    return g_string_free(out, FALSE);
}
