#include "source/rtf.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/platform.h"
#include "source/source.h"

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    REPLACEMENT = 0xFFFD,
    MAX_WORD = 32
};

/* What a closing brace restores. */
typedef struct {
    int32_t font;
    int32_t fallback_length; /* \ucN: how many characters after \uN stand in for it */
    bool skipped, in_font_table;
    bool hidden, deleted, moved_away; /* properties of characters, which \plain clears */
} Group;

typedef struct {
    const char *at, *end;
    Group group;
    GArray *outer_groups;
    int32_t code_page, default_font;
    GHashTable *font_code_pages;
    int32_t fallback_left;
    gunichar high_surrogate;
    /* Bytes wait here until their code page changes, since a character may take two. */
    GString *bytes;
    int32_t bytes_code_page;
    GString *text;
} Reader;

static const struct {
    int32_t charset, code_page;
} code_pages[] = {
    {0, 1252},   {128, 932},  {129, 949},  {134, 936},  {136, 950},  {161, 1253},
    {162, 1254}, {163, 1258}, {77, 10000}, {89, 10007}, {177, 1255}, {178, 1256},
    {186, 1257}, {204, 1251}, {222, 874},  {238, 1250},
};

static const struct {
    const char *word;
    gunichar character;
} characters[] = {
    {"par", '\n'},      {"line", '\n'},        {"row", '\n'},         {"page", '\n'},
    {"sect", '\n'},     {"column", '\n'},      {"nestcell", '\t'},    {"qmspace", ' '},
    {"tab", '\t'},      {"cell", '\t'},        {"emdash", 0x2014},    {"endash", 0x2013},
    {"emspace", ' '},   {"enspace", ' '},      {"bullet", 0x2022},    {"lquote", 0x2018},
    {"rquote", 0x2019}, {"ldblquote", 0x201C}, {"rdblquote", 0x201D},
};

/* Groups that are no part of the body's text, besides those that begin with \*. */
static const char *const skipped_groups[] = {
    "colortbl", "stylesheet", "filetbl",  "revtbl",  "listtable",  "info",    "pict",
    "object",   "shp",        "shpgrp",   "header",  "headerl",    "headerr", "headerf",
    "footer",   "footerl",    "footerr",  "footerf", "footnote",   "ftnsep",  "ftnsepc",
    "ftncn",    "aftnsep",    "aftnsepc", "aftncn",  "annotation", "pntext",  "listtext",
    "fldinst",  "xe",         "tc",       "tcn",     NULL,
};

/* A document that names no code page is in the reader's own. */
static char *name_encoding(int32_t code_page)
{
    switch (code_page) {
    case 0:
        return g_strdup(gpss_source_get_code_page());
    case 10000:
        return g_strdup("MACINTOSH");
    case 10007:
        return g_strdup(gpss_platform_get_mac_cyrillic_name());
    case 65001:
        return g_strdup("UTF-8");
    default:
        return g_strdup_printf("CP%d", code_page);
    }
}

/* A byte that stands for nothing becomes U+FFFD, and the rest is read on. */
static void flush_bytes(Reader *reader)
{
    if (reader->bytes->len == 0)
        return;
    g_autofree char *encoding = name_encoding(reader->bytes_code_page);
    GIConv converter = g_iconv_open("UTF-8", encoding);
    if ((gintptr)converter == -1)
        converter = g_iconv_open("UTF-8", "ASCII");
    char *in = reader->bytes->str;
    for (gsize left = reader->bytes->len; left > 0;) {
        char chunk[256], *out = chunk;
        gsize room = sizeof chunk;
        bool stuck = g_iconv(converter, &in, &left, &out, &room) == (gsize)-1 && errno != E2BIG;
        /* CP1255 and CP1258 hold a letter back, in case an accent follows. */
        g_iconv(converter, NULL, NULL, &out, &room);
        g_string_append_len(reader->text, chunk, out - chunk);
        if (stuck && left > 0) {
            g_string_append_unichar(reader->text, REPLACEMENT);
            in++;
            left--;
        }
    }
    g_iconv_close(converter);
    g_string_truncate(reader->bytes, 0);
}

static bool takes_character(Reader *reader)
{
    if (reader->fallback_left > 0) {
        reader->fallback_left--;
        return false;
    }
    const Group *group = &reader->group;
    return !group->skipped && !group->hidden && !group->deleted && !group->moved_away;
}

static void add_character(Reader *reader, gunichar character)
{
    if (!takes_character(reader) || character == 0)
        return;
    flush_bytes(reader);
    g_string_append_unichar(reader->text, character == '\r' ? '\n' : character);
}

static void add_byte(Reader *reader, guchar byte)
{
    if (byte == '\r' || byte == 0 || (byte < 0x80 && reader->bytes->len == 0)) {
        add_character(reader, byte);
        return;
    }
    if (!takes_character(reader))
        return;
    int32_t code_page = GPOINTER_TO_INT(
        g_hash_table_lookup(reader->font_code_pages, GINT_TO_POINTER(reader->group.font)));
    if (code_page == 0)
        code_page = reader->code_page;
    if (code_page != reader->bytes_code_page)
        flush_bytes(reader);
    reader->bytes_code_page = code_page;
    g_string_append_c(reader->bytes, (char)byte);
}

static void add_utf16(Reader *reader, gunichar unit)
{
    gunichar high = reader->high_surrogate;
    reader->high_surrogate = 0;
    reader->fallback_left = 0;
    if (unit >= 0xD800 && unit < 0xDC00)
        reader->high_surrogate = unit;
    else if (unit >= 0xDC00 && unit < 0xE000)
        add_character(reader,
                      high ? 0x10000 + ((high & 0x3FF) << 10) + (unit & 0x3FF) : REPLACEMENT);
    else
        add_character(reader, unit);
    reader->fallback_left = reader->group.fallback_length;
}

static void set_font_code_page(Reader *reader, int32_t code_page)
{
    g_hash_table_insert(reader->font_code_pages, GINT_TO_POINTER(reader->group.font),
                        GINT_TO_POINTER(code_page));
}

static void set_font_charset(Reader *reader, int32_t charset)
{
    for (gsize i = 0; i < G_N_ELEMENTS(code_pages); i++)
        if (code_pages[i].charset == charset)
            set_font_code_page(reader, code_pages[i].code_page);
}

static void reset_character_properties(Reader *reader)
{
    Group *group = &reader->group;
    group->font = reader->default_font;
    group->hidden = group->deleted = group->moved_away = false;
}

static void obey_word(Reader *reader, const char *word, int32_t number)
{
    Group *group = &reader->group;
    if (g_str_equal(word, "u"))
        add_utf16(reader, (guint16)number);
    else if (g_str_equal(word, "uc"))
        group->fallback_length = number;
    else if (g_str_equal(word, "f"))
        group->font = number;
    else if (g_str_equal(word, "plain"))
        reset_character_properties(reader);
    else if (g_str_equal(word, "v"))
        group->hidden = number != 0;
    else if (g_str_equal(word, "deleted"))
        group->deleted = number != 0;
    else if (g_str_equal(word, "mvf"))
        group->moved_away = number != 0;
    else if (g_str_equal(word, "deff"))
        group->font = reader->default_font = number;
    else if (g_str_equal(word, "ansicpg"))
        reader->code_page = number;
    else if (g_str_equal(word, "fonttbl"))
        group->skipped = group->in_font_table = true;
    else if (g_str_equal(word, "fcharset") && group->in_font_table)
        set_font_charset(reader, number);
    else if (g_str_equal(word, "cpg") && group->in_font_table)
        set_font_code_page(reader, number);
    else if (g_str_equal(word, "bin"))
        reader->at += CLAMP(number, 0, reader->end - reader->at);
    else if (g_strv_contains(skipped_groups, word))
        group->skipped = true;

    for (gsize i = 0; i < G_N_ELEMENTS(characters); i++)
        if (g_str_equal(word, characters[i].word))
            add_character(reader, characters[i].character);
}

static char peek(const Reader *reader, int ahead)
{
    return reader->end - reader->at > ahead ? reader->at[ahead] : '\0';
}

/* A word without a number switches its property on. */
static int32_t read_number(Reader *reader)
{
    bool negative = peek(reader, 0) == '-' && g_ascii_isdigit(peek(reader, 1));
    if (!negative && !g_ascii_isdigit(peek(reader, 0)))
        return 1;
    reader->at += negative;
    int64_t number = 0;
    for (; g_ascii_isdigit(peek(reader, 0)); reader->at++)
        number = MIN(number * 10 + (*reader->at - '0'), INT32_MAX);
    return (int32_t)(negative ? -number : number);
}

static void read_word(Reader *reader)
{
    char word[MAX_WORD + 1] = {0};
    for (gsize length = 0; g_ascii_isalpha(peek(reader, 0)); reader->at++)
        if (length < MAX_WORD)
            word[length++] = *reader->at;
    int32_t number = read_number(reader);
    reader->at += peek(reader, 0) == ' ';
    obey_word(reader, word, number);
}

static void read_hex_byte(Reader *reader)
{
    int high = g_ascii_xdigit_value(peek(reader, 0)), low = g_ascii_xdigit_value(peek(reader, 1));
    if (high < 0 || low < 0)
        return;
    reader->at += 2;
    add_byte(reader, (guchar)(high * 16 + low));
}

static void read_control(Reader *reader)
{
    char symbol = peek(reader, 0);
    if (g_ascii_isalpha(symbol)) {
        read_word(reader);
        return;
    }
    reader->at += reader->at < reader->end;
    if (symbol == '\'')
        read_hex_byte(reader);
    else if (symbol == '*')
        reader->group.skipped = true;
    else if (symbol == '~')
        add_character(reader, 0xA0);
    else if (symbol == '_')
        add_character(reader, '-');
    else if (symbol == '\n' || symbol == '\r')
        add_character(reader, '\n');
    else if (symbol == '\\' || symbol == '{' || symbol == '}')
        add_byte(reader, symbol);
}

/* Whether the outermost group has ended. */
static bool close_group(Reader *reader)
{
    GArray *outer = reader->outer_groups;
    if (outer->len <= 1)
        return true;
    reader->group = g_array_index(outer, Group, outer->len - 1);
    reader->fallback_left = 0;
    g_array_set_size(outer, outer->len - 1);
    return false;
}

static bool read_groups(Reader *reader, const char *name, GError **error)
{
    while (reader->at < reader->end) {
        char next = *reader->at++;
        if (next == '{') {
            g_array_append_val(reader->outer_groups, reader->group);
        } else if (next == '}') {
            if (close_group(reader))
                return true;
        } else if (next == '\\') {
            read_control(reader);
        } else if (next != '\r' && next != '\n') {
            add_byte(reader, next);
        }
        if (reader->outer_groups->len > GPSS_RTF_MAX_DEPTH)
            return gpss_refuse_file(
                error,
                _("“%s” is damaged: its formatting is nested more than %d deep. Save it "
                  "again as plain text."),
                name, GPSS_RTF_MAX_DEPTH);
    }
    /* Half a model may well translate, and give wrong numbers. */
    return gpss_refuse_file(error, _("“%s” is cut short. Copy or download it again."), name);
}

char *gpss_rtf_read(const char *rtf, gsize size, const char *name, GError **error)
{
    g_autoptr(GArray) outer_groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_autoptr(GHashTable) font_code_pages = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {
        .at = rtf,
        .end = rtf + size,
        .group = {.fallback_length = 1},
        .outer_groups = outer_groups,
        .font_code_pages = font_code_pages,
        .bytes = bytes,
        .text = text,
    };
    if (!read_groups(&reader, name, error))
        return NULL;
    flush_bytes(&reader);
    gpss_unify_line_ends(text->str);
    /* iconv lets UTF-8 through that lies beyond Unicode. */
    return g_utf8_make_valid(text->str, -1);
}
