#include "lang/editing/indent.h"

#include "lang/words.h"

#include <glib.h>
#include <string.h>

static bool starts_with_verb(const char *text)
{
    const GpssWord *word = gpss_word_find(text, strcspn(text, " \t\r\n;"));
    return word && word->is_verb;
}

char *gpss_indent_after(const char *line, const char *above)
{
    const char *first = line + strspn(line, " \t"), *second = first + strcspn(first, " \t;");
    second += strspn(second, " \t");
    bool has_label = g_unichar_isalnum(g_utf8_get_char(first)) && !starts_with_verb(first) &&
                     starts_with_verb(second);
    /* A long label pushes its verb aside, so the last statement with none shows the column. */
    g_auto(GStrv) lines = g_strsplit(has_label ? above : "", "\n", -1);
    for (guint i = g_strv_length(lines); i-- > 0;) {
        gsize margin = strspn(lines[i], " \t");
        if (margin > 0 && starts_with_verb(lines[i] + margin))
            return g_strndup(lines[i], margin);
    }
    GString *blanks = g_string_new(NULL);
    for (const char *at = line; at < (has_label ? second : first); at = g_utf8_next_char(at))
        g_string_append_c(blanks, *at == '\t' ? '\t' : ' ');
    return g_string_free(blanks, FALSE);
}
