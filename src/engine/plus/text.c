/* The string procedures. Positions count characters, from 1. */
#include "engine/operand.h"
#include "engine/plus/library.h"
#include "engine/string-pool.h"

#include <string.h>

#define BLANKS " \t"

/* Clamped, so that sums of positions and lengths cannot overflow. */
static glong whole(GpssSim *sim, Cell cell)
{
    double number = cell_number(sim, cell);
    return (glong)CLAMP(number, -4 * LIMIT_STRING_BYTES, 4 * LIMIT_STRING_BYTES);
}

static glong length_of(const char *text)
{
    return g_utf8_strlen(text, -1);
}

/* Characters `from` up to `to`, counted from 0, as far as the text has them. */
static char *slice(const char *text, glong from, glong to)
{
    glong length = length_of(text);
    from = CLAMP(from, 0, length);
    return g_utf8_substring(text, from, CLAMP(to, from, length));
}

/* These two stop just past the limit on length, which cell_string() then reports. */
static char *join(GpssSim *sim, const Cell *arguments, int32_t count)
{
    GString *joined = g_string_new(NULL);
    TextBuffer buffer;
    for (int32_t i = 0; i < count && joined->len <= LIMIT_STRING_BYTES; i++)
        g_string_append(joined, cell_text(sim, arguments[i], &buffer));
    return g_string_free(joined, FALSE);
}

static char *repeat(const char *text, glong times)
{
    GString *repeated = g_string_new(NULL);
    for (glong i = 0; *text && i < times && repeated->len <= LIMIT_STRING_BYTES; i++)
        g_string_append(repeated, text);
    return g_string_free(repeated, FALSE);
}

static char *nth_word(const char *text, glong nth)
{
    for (text += strspn(text, BLANKS); *text && nth > 1; nth--) {
        text += strcspn(text, BLANKS);
        text += strspn(text, BLANKS);
    }
    return g_strndup(text, nth == 1 ? strcspn(text, BLANKS) : 0);
}

static char *trim(const char *text)
{
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1]))
        length--;
    return g_strndup(text, length);
}

/* The text with `insert` written over it from offset `start`, which may be negative. */
static char *overwrite(const char *text, const char *insert, glong start)
{
    glong end = start + length_of(insert);
    if (end <= 0)
        return g_strdup(text);
    g_autofree char *head = slice(text, 0, start), *tail = slice(text, end, G_MAXINT32);
    g_autofree char *padding = repeat(" ", start - length_of(text));
    g_autofree char *visible = slice(insert, -start, G_MAXINT32);
    return g_strconcat(head, padding, visible, tail, NULL);
}

static Cell find(const char *needle, const char *text)
{
    const char *found = *needle ? strstr(text, needle) : NULL;
    return cell_whole(found ? (double)g_utf8_pointer_to_offset(text, found) + 1 : 0);
}

static char *edit(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count)
{
    TextBuffer buffers[2];
    const char *text = count ? cell_text(sim, arguments[0], &buffers[0]) : "";
    glong start;
    switch (builtin) {
    case GPSS_BUILTIN_COPIES:
        return repeat(text, whole(sim, arguments[1]));
    case GPSS_BUILTIN_LEFT:
        return slice(text, 0, whole(sim, arguments[1]));
    case GPSS_BUILTIN_RIGHT:
        return slice(text, length_of(text) - whole(sim, arguments[1]), G_MAXINT32);
    case GPSS_BUILTIN_SUBSTRING:
        start = whole(sim, arguments[1]);
        start = MAX(start, 1) - 1;
        return slice(text, start, start + whole(sim, arguments[2]));
    case GPSS_BUILTIN_WORD:
        return nth_word(text, whole(sim, arguments[1]));
    case GPSS_BUILTIN_TRIM:
        return trim(text);
    case GPSS_BUILTIN_UPPERCASE:
        return g_utf8_strup(text, -1);
    case GPSS_BUILTIN_LOWERCASE:
        return g_utf8_strdown(text, -1);
    case GPSS_BUILTIN_PLACE:
    case GPSS_BUILTIN_ALIGN:
        start = whole(sim, arguments[2]) - (builtin == GPSS_BUILTIN_PLACE ? 1 : length_of(text));
        return overwrite(cell_text(sim, arguments[1], &buffers[1]), text, start);
    default:
        return join(sim, arguments, count);
    }
}

static Cell compare(const char *a, const char *b)
{
    int order = strcmp(a, b);
    return cell_whole((order > 0) - (order < 0));
}

Cell library_call_text(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count)
{
    static const char *const type_names[] = {
        [GPSS_VALUE_UNSPECIFIED] = "UNSPECIFIED",
        [GPSS_VALUE_INTEGER] = "INTEGER",
        [GPSS_VALUE_REAL] = "REAL",
        [GPSS_VALUE_STRING] = "STRING",
    };
    for (int32_t i = 0; i < count; i++) {
        if (arguments[i].kind == GPSS_VALUE_STRING)
            sim_spend(sim, (int32_t)(strlen(string_text(sim, arguments[i].string)) / 8));
    }
    TextBuffer first, second;
    switch (builtin) {
    case GPSS_BUILTIN_DATATYPE:
        return cell_string(sim, type_names[arguments[0].kind]);
    case GPSS_BUILTIN_LENGTH:
        return cell_whole((double)length_of(cell_text(sim, arguments[0], &first)));
    case GPSS_BUILTIN_FIND:
        return find(cell_text(sim, arguments[0], &first), cell_text(sim, arguments[1], &second));
    case GPSS_BUILTIN_STRINGCOMPARE:
        return compare(cell_text(sim, arguments[0], &first), cell_text(sim, arguments[1], &second));
    default: {
        g_autofree char *text = edit(sim, builtin, arguments, count);
        return cell_string(sim, text);
    }
    }
}
