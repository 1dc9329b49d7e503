#include "lang/editing/comment.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static size_t indent_of(const char *line)
{
    return strspn(line, " \t");
}

static bool all_are_comments(char **lines)
{
    for (; *lines; lines++) {
        char first = (*lines)[indent_of(*lines)];

        if (first && first != '*' && first != ';')
            return false;
    }
    return true;
}

static char *uncomment(const char *line)
{
    size_t indent = indent_of(line);
    const char *rest = line + indent + 1;

    return g_strdup_printf("%.*s%s", (int)indent, line, rest + (*rest == ' '));
}

char *gpss_toggle_comment(const char *lines)
{
    g_auto(GStrv) split = g_strsplit(lines, "\n", -1);
    bool remove = all_are_comments(split);

    for (char **line = split; *line; line++) {
        if (!(*line)[indent_of(*line)])
            continue;
        g_autofree char *old = *line;
        /* An asterisk, because a semicolon starts no comment in PLUS. */
        *line = remove ? uncomment(old) : g_strconcat("* ", old, NULL);
    }
    return g_strjoinv("\n", split);
}
