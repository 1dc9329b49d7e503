/* The parser says where each statement's fields are; only the blanks between fields change. */
#include "lang/format.h"

#include "base/lists.h"
#include "lang/lexer.h"
#include "lang/model.h"

#include <string.h>

enum {
    NUMBER,
    LABEL,
    VERB,
    OPERANDS,
    COMMENT,
    N_FIELDS
};

/* The least width of each column, and the most: a longer field pushes only its own line aside. */
static const struct {
    glong least, most, gutter;
} widths[COMMENT] = {{0, 12, 2}, {8, 26, 2}, {10, 14, 1}, {12, 34, 2}};

typedef struct {
    const char *start, *end;
    const GpssStatement *statement; /* the first on this line, or NULL */
    bool is_data;                   /* of a FUNCTION */
    bool is_plus;
    bool has_error;
    char *fields[N_FIELDS]; /* all NULL if the line stays as it is */
} Line;

typedef struct {
    GArray *lines;
    bool swap_star_and_hash;
} Listing;

static void clear_line(void *data)
{
    Line *line = data;

    for (int i = 0; i < N_FIELDS; i++)
        g_free(line->fields[i]);
}

static Line *line_at(const Listing *listing, int32_t number)
{
    return &g_array_index(listing->lines, Line, number - 1);
}

static void split_lines(Listing *listing, const char *text)
{
    for (const char *at = text;;) {
        Line line = {.start = at, .end = at + strcspn(at, "\n")};
        g_array_append_val(listing->lines, line);
        if (!*line.end)
            return;
        at = line.end + 1;
    }
}

static void classify_lines(Listing *listing, const GpssModel *model)
{
    for (int32_t i = model->n_statements - 1; i >= 0; i--) {
        const GpssStatement *statement = model->statements[i];
        line_at(listing, statement->verb_span.line)->statement = statement;
        for (int32_t j = 0; j < statement->n_points; j++)
            line_at(listing, statement->points[j].x->span.line)->is_data = true;
    }
    for (int32_t i = 0; i < model->n_procedures; i++) {
        const GpssProcedure *procedure = model->procedures[i];
        for (int32_t number = procedure->first_line; number <= procedure->last_line; number++)
            line_at(listing, number)->is_plus = true;
    }
    for (int32_t i = 0; i < model->n_diagnostics; i++) {
        if (model->diagnostics[i].severity == GPSS_SEVERITY_ERROR)
            line_at(listing, model->diagnostics[i].span.line)->has_error = true;
    }
}

static char *trimmed(const char *start, const char *end)
{
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return g_strndup(start, (size_t)(end - start));
}

static int field_of(const GpssToken *token, const GpssStatement *statement)
{
    int32_t column = token->span.column;

    if (column < statement->verb_span.column)
        return token->kind == GPSS_TOKEN_NUMBER ? NUMBER : LABEL;
    if (column == statement->verb_span.column || column == statement->op_span.column)
        return VERB;
    if (token->kind == GPSS_TOKEN_COMMENT)
        return COMMENT;
    if (column < statement->span.column + statement->span.length)
        return OPERANDS;
    /* Past its end stands a comment with no semicolon, or the rest of a GPSS/H list. */
    return statement->comment && !gpss_token_is_operator(token, GPSS_OP_DIVIDE) ? COMMENT
                                                                                : OPERANDS;
}

static void split_fields(const Listing *listing, Line *line)
{
    g_autofree char *text = g_strndup(line->start, (size_t)(line->end - line->start));
    GpssLexer lexer = gpss_lexer_start(text, listing->swap_star_and_hash);
    GString *fields[COMMENT];
    GpssToken token;
    bool after_comma = false, after_loose_word = false;

    for (int i = 0; i < COMMENT; i++)
        fields[i] = g_string_new(NULL);
    for (int field; (token = gpss_lexer_next(&lexer)).kind != GPSS_TOKEN_END &&
                    (field = field_of(&token, line->statement)) != COMMENT;) {
        bool is_comma = token.kind == GPSS_TOKEN_COMMA;
        /* Between blanks and a comma, a word is an operand. Joined to it, it may begin a remark. */
        bool keeps_blank = fields[field]->len && token.after_blank && !after_comma &&
                           (!is_comma || after_loose_word);
        if (keeps_blank)
            g_string_append_c(fields[field], ' ');
        after_loose_word = keeps_blank && token.kind == GPSS_TOKEN_WORD;
        g_string_append_len(fields[field], token.start, token.size);
        after_comma = is_comma;
    }
    for (int i = 0; i < COMMENT; i++)
        line->fields[i] = g_string_free(fields[i], FALSE);
    line->fields[COMMENT] = trimmed(token.start, strchr(token.start, '\0'));
}

/* A bracketed comment can put the verb, or the next statement, on a line that starts within it. */
static bool can_be_aligned(const Line *line)
{
    size_t size = (size_t)(line->end - line->start);

    return line->statement && !line->has_error && !line->is_plus &&
           !g_strstr_len(line->start, (gssize)size, "*/") &&
           !g_strstr_len(line->start, (gssize)size, "/*");
}

static void measure(const Listing *listing, glong starts[N_FIELDS])
{
    starts[0] = 0;
    for (int field = 0; field < COMMENT; field++) {
        glong width = widths[field].least;

        for (guint i = 0; i < listing->lines->len; i++) {
            char *const *fields = g_array_index(listing->lines, Line, i).fields;
            if (!fields[field] || !*fields[field] || (field == OPERANDS && !*fields[COMMENT]))
                continue;

            glong needed = g_utf8_strlen(fields[field], -1) + widths[field].gutter;
            if (needed <= widths[field].most)
                width = MAX(width, needed);
        }
        starts[field + 1] = starts[field] + width;
    }
}

static void append_aligned(GString *out, const Line *line, const glong starts[N_FIELDS])
{
    glong column = 0;

    for (int field = 0; field < N_FIELDS; field++) {
        if (!*line->fields[field])
            continue;

        glong blanks = MAX(starts[field] - column, column > 0);
        g_string_append_printf(out, "%*s%s", (int)blanks, "", line->fields[field]);
        column += blanks + g_utf8_strlen(line->fields[field], -1);
    }
}

static void append_line(GString *out, const Line *line, const glong starts[N_FIELDS])
{
    if (line->fields[VERB]) {
        append_aligned(out, line, starts);
    } else {
        g_autofree char *text = trimmed(line->start, line->end);
        g_string_append(out, line->is_data ? text + strspn(text, " \t") : text);
    }
    if (*line->end)
        g_string_append_c(out, '\n');
}

static char *align(const GpssModel *model)
{
    g_autoptr(GArray) lines = gpss_array_new(sizeof(Line), clear_line);
    Listing listing = {lines, model->settings.swap_star_and_hash};
    GString *out = g_string_new(NULL);
    glong starts[N_FIELDS];
    split_lines(&listing, model->files[0].text);
    classify_lines(&listing, model);
    for (guint i = 0; i < lines->len; i++) {
        if (can_be_aligned(&g_array_index(lines, Line, i)))
            split_fields(&listing, &g_array_index(lines, Line, i));
    }
    measure(&listing, starts);
    for (guint i = 0; i < lines->len; i++)
        append_line(out, &g_array_index(lines, Line, i), starts);
    return g_string_free(out, FALSE);
}

/* Blanks the comments out, and drops the lines that held nothing else. */
static char *remove_comments(const GpssModel *model)
{
    const char *text = model->files[0].text;
    g_autofree char *blanked = g_strdup(text);
    GString *out = g_string_new(NULL);

    for (int32_t i = model->n_comments - 1; i >= 0; i--) {
        char *start = blanked + (model->comments[i].start - text);
        char *end = blanked + (model->comments[i].end - text);
        char next = end[strspn(end, " \t")];

        /* Left at the start of a line, either of these would begin a comment itself. */
        if (next == '*' || next == ';')
            continue;
        for (char *at = start; at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
    for (size_t start = 0, size; blanked[start]; start += size) {
        size = strcspn(blanked + start, "\n");

        bool emptied = strspn(blanked + start, " \t") == size &&
                       strncmp(blanked + start, text + start, size) != 0;
        size += blanked[start + size] == '\n';
        if (!emptied)
            g_string_append_len(out, blanked + start, (gssize)size);
    }
    return g_string_free(out, FALSE);
}

/* In text with errors, what looks like a comment may be part of a broken procedure. */
static bool can_drop_comments(const GpssModel *model)
{
    for (int32_t i = 0; i < model->n_diagnostics; i++) {
        const GpssDiagnostic *diagnostic = &model->diagnostics[i];
        if (diagnostic->severity == GPSS_SEVERITY_ERROR && diagnostic->span.file == 0 &&
            !g_str_equal(diagnostic->code, "bad-include"))
            return false;
    }
    return true;
}

char *gpss_format(const char *text, const GpssSettings *settings, GpssFormatFlags flags)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "", settings, NULL);

    /* It was too large to read, or not UTF-8. */
    if (!g_str_equal(model->files[0].text, text))
        return g_strdup(text);
    if (!(flags & GPSS_FORMAT_NO_COMMENTS) || !can_drop_comments(model))
        return align(model);

    g_autofree char *bare = remove_comments(model);
    return gpss_format(bare, settings, GPSS_FORMAT_DEFAULT);
}
