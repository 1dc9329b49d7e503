#include "source/plain.h"

#include "base/error.h"
#include "base/i18n.h"

#include <string.h>

#define BOM "\xEF\xBB\xBF"

static const char *code_page = GPSS_DEFAULT_CODE_PAGE;

static bool refuse_unknown_encoding(const char *encoding, GError **error)
{
    return gpss_refuse(error, _("There is no encoding called “%s”. Try UTF-8, UTF-16 or CP1251."),
                       encoding);
}

bool gpss_source_set_code_page(const char *name, GError **error)
{
    g_autofree char *trial = g_convert("", 0, "UTF-8", name, NULL, NULL, NULL);
    if (!trial || !*name)
        return refuse_unknown_encoding(name, error);
    g_atomic_pointer_set(&code_page, g_intern_string(name));
    return true;
}

const char *gpss_source_get_code_page(void)
{
    return g_atomic_pointer_get(&code_page);
}

bool gpss_encoding_is_unicode(const char *encoding)
{
    return g_ascii_strncasecmp(encoding, "UTF", 3) == 0;
}

static const char *find_encoding(const char *data, gsize size)
{
    if (size >= 2 && memcmp(data, "\xFF\xFE", 2) == 0)
        return "UTF-16LE";
    if (size >= 2 && memcmp(data, "\xFE\xFF", 2) == 0)
        return "UTF-16BE";
    if ((size >= 3 && memcmp(data, BOM, 3) == 0) || g_utf8_validate_len(data, size, NULL))
        return "UTF-8";
    return gpss_source_get_code_page();
}

static const char *find_line_end(const char *text)
{
    const char *end = text + strcspn(text, "\r\n");
    if (*end != '\r')
        return "\n";
    return end[strspn(end, "\r")] == '\n' ? "\r\n" : "\r";
}

/* Word's Shift+Enter gives a vertical tab and its page break a form feed. */
static gsize measure_line_end(const char *at)
{
    if (at[0] == '\r' || at[0] == '\v' || at[0] == '\f')
        return at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    if ((guchar)at[0] < 0xC2)
        return 0;
    gunichar character = g_utf8_get_char(at);
    bool is_break = character == 0x85 || character == 0x2028 || character == 0x2029;
    return is_break ? (gsize)(g_utf8_next_char(at) - at) : 0;
}

bool gpss_unify_line_ends(char *text)
{
    bool changed = false;
    char *to = text;
    for (const char *from = text; *from;) {
        gsize size = measure_line_end(from);
        *to++ = size ? '\n' : *from;
        from += MAX(size, 1);
        changed |= size > 0;
    }
    *to = '\0';
    return changed;
}

static int find_line(const char *text, const char *place, char line_end)
{
    int line = 1;
    for (const char *at = text; at < place; at++)
        line += *at == line_end;
    return line;
}

static char *convert(const char *data, gsize size, const char *name, const char *encoding,
                     GError **error)
{
    g_autoptr(GError) failure = NULL;
    gsize length = 0;
    g_autofree char *text = g_convert(data, size, "UTF-8", encoding, NULL, &length, &failure);

    if (failure && failure->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE &&
        failure->code != G_CONVERT_ERROR_PARTIAL_INPUT)
        refuse_unknown_encoding(encoding, error);
    else if (text && strlen(text) < length)
        gpss_refuse_file(
            error,
            _("“%s” is not text: it has a NUL byte on line %d. If it is a model, remove "
              "that byte, or name its encoding, such as UTF-16LE."),
            name, find_line(text, text + strlen(text), '\n'));
    else if (!text || !g_utf8_validate_len(text, length, NULL))
        gpss_refuse_file(error,
                         _("“%s” is not text in the encoding %s. If it is a model, name another "
                           "encoding, or save it as plain text in UTF-8."),
                         name, encoding);
    else
        return g_steal_pointer(&text);
    return NULL;
}

bool gpss_plain_decode(GpssSource *source, const char *data, gsize size, const char *name,
                       const char *encoding, GError **error)
{
    if (size == 0)
        return true;
    if (!encoding)
        encoding = find_encoding(data, size);
    g_autofree char *text = convert(data, size, name, encoding, error);
    if (!text)
        return false;

    source->format.encoding = g_intern_string(encoding);
    source->format.has_bom = g_str_has_prefix(text, BOM);
    source->format.line_end = find_line_end(text);
    gpss_unify_line_ends(text);
    g_free(source->text);
    source->text = g_strdup(text + (source->format.has_bom ? strlen(BOM) : 0));
    return true;
}

static void set_missing_character_error(const GpssSourceFormat *format, const char *text,
                                        const char *character, GError **error)
{
    g_autofree char *shown = g_utf8_substring(character, 0, *character ? 1 : 0);
    g_set_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                _("The encoding %s has no character “%s”, which is on line %d. Remove it, or save "
                  "the file in UTF-8."),
                format->encoding, shown, find_line(text, character, format->line_end[0]));
}

GBytes *gpss_plain_encode(const GpssSourceFormat *format, const char *text, GError **error)
{
    g_autoptr(GString) whole = g_string_new(format->has_bom ? BOM : "");
    for (const char *at = text; *at; at++) {
        if (*at == '\n')
            g_string_append(whole, format->line_end);
        else
            g_string_append_c(whole, *at);
    }

    gsize read = 0, size = 0;
    char *data = g_convert(whole->str, whole->len, format->encoding, "UTF-8", &read, &size, NULL);
    if (!data) {
        set_missing_character_error(format, whole->str, whole->str + read, error);
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    /* “Ні” in CP1251 is also a Greek letter in UTF-8. */
    if (!gpss_encoding_is_unicode(format->encoding) && size < whole->len &&
        g_utf8_validate_len(data, size, NULL)) {
        g_set_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
                    _("In the encoding %s this text would open as other letters. Save the file in "
                      "UTF-8."),
                    format->encoding);
        return NULL;
    }
    return g_steal_pointer(&bytes);
}
