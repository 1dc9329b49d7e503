#include "lang/editing/listing.h"

enum {
    TAB_WIDTH = 8,
    NARROWEST_COMMENT = 24,
    STATEMENT_INDENT = 18,
};

typedef struct {
    GArray *characters; /* gunichar */
    guint comment;      /* the column where the one that ends the line begins; else its length */
} Line;

static gunichar char_at(const Line *line, guint column)
{
    return g_array_index(line->characters, gunichar, column);
}

/* Returns the start of the next line. */
static const char *read_line(Line *line, const char *at, const GpssModel *model, int32_t *next)
{
    g_array_set_size(line->characters, 0);
    line->comment = G_MAXUINT;
    for (; *at && *at != '\n'; at = g_utf8_next_char(at)) {
        while (*next < model->n_comments && model->comments[*next].end <= at)
            ++*next;
        if (*next < model->n_comments && model->comments[*next].start <= at)
            line->comment = MIN(line->comment, line->characters->len);
        else if (!g_ascii_isspace(*at))
            line->comment = G_MAXUINT;
        gunichar c = *at == '\t' ? ' ' : g_utf8_get_char(at);
        do
            g_array_append_val(line->characters, c);
        while (*at == '\t' && line->characters->len % TAB_WIDTH);
    }
    while (line->characters->len > 0 && char_at(line, line->characters->len - 1) == ' ')
        g_array_set_size(line->characters, line->characters->len - 1);
    line->comment = MIN(line->comment, line->characters->len);
    return at + (*at == '\n');
}

/* The end of the longest piece from `start` that fits: at a blank or after a separator if it can
 * be, and never with only a stub of the comment. */
static guint find_break(const Line *line, guint start, guint room)
{
    guint limit = start + room;
    if (line->characters->len <= limit)
        return line->characters->len;
    if (start < line->comment && line->comment <= limit &&
        limit - line->comment < NARROWEST_COMMENT / 2)
        return line->comment;
    for (guint end = limit; end > start + room / 2; end--) {
        gunichar last = char_at(line, end - 1);
        if (char_at(line, end) == ' ' || (end <= line->comment && last == '/'))
            return end;
    }
    for (guint end = MIN(limit, line->comment); end > start + room / 2; end--)
        if (char_at(line, end - 1) == ',')
            return end;
    return limit;
}

static void append_line(GString *out, const Line *line, guint columns)
{
    guint length = line->characters->len, indent = 0;
    for (guint start = 0; start < length;) {
        guint end = find_break(line, start, columns - indent), last = end;
        while (last > start && char_at(line, last - 1) == ' ')
            last--;
        for (; start < last; start++)
            g_string_append_unichar(out, char_at(line, start));
        for (start = end;
             start < length && (char_at(line, start) == ' ' ||
                                (start == line->comment && char_at(line, start) == ';'));)
            start++;
        if (start == length)
            break;
        bool in_comment = start >= line->comment;
        indent =
            2 + (in_comment ? MIN(line->comment, columns - NARROWEST_COMMENT) : STATEMENT_INDENT);
        const char *mark = !in_comment                                     ? "→"
                           : line->comment == 0 && char_at(line, 0) == '*' ? "*"
                                                                           : ";";
        g_string_append_printf(out, "\n%*s%s ", (int)indent - 2, "", mark);
    }
    g_string_append_c(out, '\n');
}

char *gpss_listing_new(const GpssModel *model, int32_t file, int columns)
{
    g_assert(columns >= 2 * NARROWEST_COMMENT);
    /* A model knows the comments of its own file only. */
    g_autoptr(GpssModel) own =
        file ? gpss_model_new(model->files[file].text, "", &model->settings, NULL) : NULL;
    const GpssModel *source = own ? own : model;
    g_autoptr(GArray) characters = g_array_new(FALSE, FALSE, sizeof(gunichar));
    Line line = {characters};
    GString *out = g_string_new(NULL);
    int32_t next = 0;
    for (const char *at = source->files[0].text; *at;) {
        at = read_line(&line, at, source, &next);
        append_line(out, &line, (guint)columns);
    }
    return g_string_free(out, FALSE);
}
