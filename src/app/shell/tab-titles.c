#include "app/shell/tab-titles.h"

#include <stdbool.h>

enum {
    HEAD = 3, /* characters that a shortened title keeps of its start */
    LEAD = 3, /* and of a word, before the character that differs */
};

/* In characters. */
static glong count_common(const char *a, const char *b)
{
    glong count = 0;

    for (; *a && g_utf8_get_char(a) == g_utf8_get_char(b); count++) {
        a = g_utf8_next_char(a);
        b = g_utf8_next_char(b);
    }
    return count;
}

static const char *find_name(const char *path, const char *end)
{
    while (end > path && !G_IS_DIR_SEPARATOR(end[-1]))
        end--;
    return end;
}

/* The name, after as much of the path as sets it apart from other files of that name. */
static const char *qualify(const char *path, const char *const *paths)
{
    const char *name = find_name(path, strchr(path, '\0')), *start = name;

    for (; *paths; paths++) {
        if (*paths != path && g_str_equal(name, find_name(*paths, strchr(*paths, '\0')))) {
            const char *difference = g_utf8_offset_to_pointer(path, count_common(path, *paths));
            start = MIN(start, find_name(path, difference));
        }
    }
    return start;
}

static void keep_word(bool *kept, const gunichar *title, glong length, glong place)
{
    for (glong i = place; i < length && i <= place + LEAD; i++) {
        kept[i] = true;
        if (!g_unichar_isalnum(title[i + 1]))
            break;
    }
    for (glong i = place - 1; i >= MAX(place - LEAD, 0) && g_unichar_isalnum(title[i]); i--)
        kept[i] = true;
}

static char *shorten(const char *text, const char *const *all, int room)
{
    glong length, last = 0;
    g_autofree gunichar *title = g_utf8_to_ucs4_fast(text, -1, &length);
    g_autofree bool *kept = g_new0(bool, length + 1);
    GString *out = g_string_new(NULL);

    for (; *all; all++) {
        glong common = count_common(text, *all);
        if (common > 0 && !g_str_equal(text, *all)) {
            keep_word(kept, title, length, common);
            last = MAX(last, common);
        }
    }
    for (glong i = 0; i < length; i++)
        kept[i] |= last < room || i < HEAD || i >= last;
    for (glong i = 0; i < length; i++) {
        if (kept[i] || (kept[i - 1] && kept[i + 1]))
            g_string_append_unichar(out, title[i]);
        else if (kept[i - 1])
            g_string_append(out, "…");
    }
    return g_string_free(out, FALSE);
}

GStrv wb_make_tab_titles(const char *const *paths, int room)
{
    guint count = g_strv_length((GStrv)paths);
    g_autofree const char **whole = g_new0(const char *, count + 1);
    GStrv titles = g_new0(char *, count + 1);

    for (guint i = 0; i < count; i++)
        whole[i] = qualify(paths[i], paths);
    for (guint i = 0; i < count; i++)
        titles[i] = shorten(whole[i], whole, room);
    return titles;
}
