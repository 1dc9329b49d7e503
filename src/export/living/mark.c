#include "export/living/mark.h"

#include "base/language.h"

enum {
    LONGEST_PLACEHOLDER = 1000 /* in bytes */
};

GpssMark gpss_mark_new(const char *key, const char *kinds, guint index, GpssStyle style)
{
    return (GpssMark){g_strdup(key),
                      g_strdup(kinds),
                      index,
                      .size = 1,
                      .is_ukrainian = gpss_language_is_ukrainian(),
                      .in_colour = style != GPSS_STYLE_MONO};
}

void gpss_mark_copy(GpssMark *to, const GpssMark *from)
{
    g_auto(GpssMark) old = *to;
    *to = *from;
    to->key = g_strdup(from->key);
    to->kinds = g_strdup(from->kinds);
}

void gpss_mark_clear(GpssMark *mark)
{
    g_clear_pointer(&mark->key, g_free);
    g_clear_pointer(&mark->kinds, g_free);
}

char *gpss_mark_to_text(const GpssMark *mark)
{
    g_autofree char *key = g_uri_escape_string(mark->key, "$:/()+,", TRUE);
    return g_strdup_printf("GPSS %s %s:%u:%u:%08x:%s:%s", key, mark->kinds, mark->index, mark->size,
                           mark->checksum, mark->is_ukrainian ? "uk" : "en",
                           mark->in_colour ? "light" : "bw");
}

bool gpss_mark_parse(const char *text, GpssMark *mark)
{
    static GRegex *form;
    if (!text || !strstr(text, "GPSS "))
        return false;
    if (g_once_init_enter(&form))
        g_once_init_leave(&form, g_regex_new("GPSS ([^ ]++) ([nhplctife]++):([0-9]{1,6}):"
                                             "([0-9]{1,7}):([0-9a-f]{8}):(uk|en):(bw|light)",
                                             G_REGEX_RAW, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match))
        return false;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autofree char *key = g_uri_unescape_string(parts[1], NULL);
    guint index = (guint)g_ascii_strtoull(parts[3], NULL, 10);
    if (!key || !g_utf8_validate(key, -1, NULL) || index >= strlen(parts[2]))
        return false;
    *mark = (GpssMark){g_steal_pointer(&key),
                       g_strdup(parts[2]),
                       index,
                       (guint)g_ascii_strtoull(parts[4], NULL, 10),
                       (guint32)g_ascii_strtoull(parts[5], NULL, 16),
                       g_str_equal(parts[6], "uk"),
                       g_str_equal(parts[7], "light")};
    return true;
}

char *gpss_describe_with_mark(const char *description, const char *mark)
{
    const char *text = description ? description : "";
    const char *start = strstr(text, "[GPSS "), *end = start ? strchr(start, ']') : NULL;
    return end ? g_strdup_printf("%.*s[%s%s", (int)(start - text), text, mark, end)
               : g_strdup_printf("%s%s[%s]", text, *text ? " " : "", mark);
}

guint32 gpss_checksum_of_bytes(GBytes *bytes)
{
    g_autofree char *digits = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
    digits[8] = '\0';
    return (guint32)g_ascii_strtoull(digits, NULL, 16);
}

/* A soft hyphen, a direction mark and the like are unseen too. */
static bool is_unseen(gunichar c)
{
    return g_unichar_type(c) == G_UNICODE_FORMAT;
}

guint32 gpss_checksum_of_text(const char *text)
{
    GString *seen = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isspace(c) && !is_unseen(c))
            g_string_append_unichar(seen, c);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(seen);
    return gpss_checksum_of_bytes(bytes);
}

char *gpss_find_placeholder(const char *text, gsize *start, gsize *end)
{
    const char *open = NULL;
    for (const char *at = text + *end; *at; at++) {
        if (at[0] == '{' && at[1] == '{')
            open = at;
        else if (*at == '\n')
            open = NULL;
        else if (open && at[0] == '}' && at[1] == '}' && at - open <= LONGEST_PLACEHOLDER) {
            *start = (gsize)(open - text);
            *end = (gsize)(at + 2 - text);
            g_autofree char *key = g_strndup(open + 2, (gsize)(at - open - 2));
            return g_strstrip(gpss_text_clean(key));
        }
    }
    return NULL;
}

char *gpss_undo_autocorrection(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_utf8_strchr("“”„«»", -1, c))
            c = '"';
        else if (g_utf8_strchr("‘’", -1, c))
            c = '\'';
        else if (g_utf8_strchr("–—−‑", -1, c))
            c = '-';
        else if (g_unichar_isspace(c))
            c = ' ';
        if (!is_unseen(c))
            g_string_append_unichar(plain, c);
    }
    return g_strstrip(g_string_free(plain, FALSE));
}

GpssPieceKind gpss_item_get_text_kind(const GpssItem *item)
{
    return item->kind == GPSS_ITEM_HEADING ? GPSS_PIECE_HEADING
           : item->kind == GPSS_ITEM_CODE  ? GPSS_PIECE_LISTING
                                           : GPSS_PIECE_PARAGRAPH;
}

GpssPieceKind gpss_item_get_caption_kind(const GpssItem *item)
{
    return item->kind == GPSS_ITEM_TABLE ? GPSS_PIECE_TABLE_CAPTION : GPSS_PIECE_FIGURE_CAPTION;
}
