#include "figure/diagram/phrase.h"

#include <string.h>

/* Characters below this, which take in Latin and Cyrillic, are looked up without hashing. */
enum {
    COMMON_CHARACTERS = 0x500
};

static const GpssFont fonts[GPSS_N_FACES] = {
    [GPSS_FACE_NAME] = {.size = 11, .bold = true},
    [GPSS_FACE_OPERAND] = {.size = 12},
    [GPSS_FACE_CAPTION] = {.size = 11},
    [GPSS_FACE_COMMENT] = {.size = 11.5, .italic = true},
};

/* In Pango units plus one, so that 0 means "not measured yet". */
static int common_widths[GPSS_N_FACES][COMMON_CHARACTERS];
static GHashTable *rare_widths[GPSS_N_FACES];
G_LOCK_DEFINE_STATIC(widths);

const GpssFont *gpss_face_get_font(GpssFace face)
{
    return &fonts[face];
}

static int measure(gunichar character, GpssFace face)
{
    char text[8] = {0};
    g_unichar_to_utf8(character, text);
    double width;
    gpss_text_measure(&fonts[face], text, &width, NULL);
    return pango_units_from_double(width) + 1;
}

static int rare_width(gunichar character, GpssFace face)
{
    if (!rare_widths[face])
        rare_widths[face] = g_hash_table_new(NULL, NULL);
    gpointer key = GUINT_TO_POINTER(character);
    if (!g_hash_table_contains(rare_widths[face], key))
        g_hash_table_insert(rare_widths[face], key, GINT_TO_POINTER(measure(character, face)));
    return GPOINTER_TO_INT(g_hash_table_lookup(rare_widths[face], key));
}

/* The caller holds the lock. Control characters, such as tabs, are shown as spaces. */
static double character_width(gunichar character, GpssFace face)
{
    if (character >= COMMON_CHARACTERS)
        return (double)(rare_width(character, face) - 1) / PANGO_SCALE;
    character = MAX(character, ' ');
    if (!common_widths[face][character])
        common_widths[face][character] = measure(character, face);
    return (double)(common_widths[face][character] - 1) / PANGO_SCALE;
}

double gpss_text_width(const char *text, GpssFace face)
{
    double width = 0;
    G_LOCK(widths);
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += character_width(g_utf8_get_char(at), face);
    G_UNLOCK(widths);
    return width;
}

/* As much of `text` as fits, up to a space or an operator where there is one. */
static GpssPhraseLine take_line(const char *text, GpssFace face, double max_width)
{
    GpssPhraseLine line = {text}, at_break = {text}, in_word = {text};
    for (const char *at = text; *at && *at != '\n'; at = g_utf8_next_char(at)) {
        if (g_ascii_isspace(*at))
            at_break = line;
        double width = line.width + character_width(g_utf8_get_char(at), face);
        if (width > max_width && line.length > 0)
            return at_break.length > 0 ? at_break : in_word.length > 0 ? in_word : line;
        line = (GpssPhraseLine){text, (int)(g_utf8_next_char(at) - text), width};
        bool may_be_decimal = face == GPSS_FACE_CAPTION && *at == ',' && g_ascii_isdigit(at[1]);
        if (*at == '_' || may_be_decimal)
            in_word = line;
        else if (face != GPSS_FACE_COMMENT && at > text && strchr(",+-#/&|", *at))
            at_break = line;
    }
    return line;
}

static const char *skip_spaces(const char *text)
{
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

GpssPhrase gpss_phrase(const char *text, GpssFace face, double max_width)
{
    GpssPhrase phrase = {.face = face};
    const char *rest = skip_spaces(text ? text : "");
    G_LOCK(widths);
    while (*rest && phrase.n_lines < GPSS_PHRASE_MAX_LINES) {
        GpssPhraseLine line = take_line(rest, face, max_width);
        rest = skip_spaces(rest + line.length);
        phrase.shortened = *rest && phrase.n_lines == GPSS_PHRASE_MAX_LINES - 1;
        if (phrase.shortened)
            line.width += character_width(0x2026, face);
        phrase.lines[phrase.n_lines++] = line;
        phrase.width = MAX(phrase.width, line.width);
    }
    G_UNLOCK(widths);
    phrase.height = phrase.n_lines * GPSS_LINE_HEIGHT;
    return phrase;
}
