#include "source/plain.h"

#include "base/error.h"
#include "base/i18n.h"

#include <enca.h>
#include <string.h>

#define BOM "\xEF\xBB\xBF"

/* libenca's answer as g_convert() spells it. It has none for ASCII with a control character. */
static const char *detect_encoding(const char *data, gsize size)
{
    EncaAnalyser analyser = enca_analyser_alloc("uk");
    /* One short comment may be all the Cyrillic that a model has. */
    enca_set_significant(analyser, 1);
    enca_set_threshold(analyser, 1.0);
    enca_set_ambiguity(analyser, TRUE);
    enca_set_garbage_test(analyser, FALSE);
    enca_set_filtering(analyser, FALSE);
    EncaEncoding found = enca_analyse_const(analyser, (const guchar *)data, size);
    enca_analyser_free(analyser);

    if (!enca_charset_is_known(found.charset) || enca_charset_is_7bit(found.charset))
        return "UTF-8";
    /* It takes some such ASCII for UTF-16, in which a blank or a line end has a zero byte. */
    if (enca_charset_is_16bit(found.charset) && !memchr(data, 0, size))
        return "UTF-8";
    if (enca_charset_is_16bit(found.charset))
        return found.surface & ENCA_SURFACE_PERM_21 ? "UTF-16LE" : "UTF-16BE";
    return enca_charset_name(found.charset, ENCA_NAME_STYLE_ICONV);
}

static const char *find_line_end(const char *text)
{
    const char *end = text + strcspn(text, "\r\n");
    if (*end != '\r')
        return "\n";
    return end[strspn(end, "\r")] == '\n' ? "\r\n" : "\r";
}

/* Word's Shift+Enter gives a vertical tab, and other word processors a Unicode separator. */
static gsize measure_line_end(const char *at)
{
    if (at[0] == '\r' || at[0] == '\v')
        return at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    return strncmp(at, "\u2028", 3) == 0 || strncmp(at, "\u2029", 3) == 0 ? 3 : 0;
}

static void unify_line_ends(char *text)
{
    char *to = text;
    for (const char *from = text; *from;) {
        gsize size = measure_line_end(from);
        *to++ = size ? '\n' : *from;
        from += MAX(size, 1);
    }
    *to = '\0';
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
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                    _("There is no encoding called “%s”. Try UTF-8, UTF-16 or CP1251."), encoding);
    else if (text && strlen(text) < length)
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE,
                    _("“%s” is not text: it has a NUL byte on line %d. If it is a model, remove "
                      "that byte, or name its encoding, such as UTF-16LE."),
                    name, find_line(text, text + strlen(text), '\n'));
    else if (!text || !g_utf8_validate_len(text, length, NULL))
        g_set_error(error, GPSS_ERROR, GPSS_ERROR_FILE,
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
        encoding = detect_encoding(data, size);
    g_autofree char *text = convert(data, size, name, encoding, error);
    if (!text)
        return false;

    source->format.encoding = g_intern_string(encoding);
    source->format.has_bom = g_str_has_prefix(text, BOM);
    source->format.line_end = find_line_end(text);
    unify_line_ends(text);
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
    return g_bytes_new_take(data, size);
}
