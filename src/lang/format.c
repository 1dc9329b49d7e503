/* The parser says where each statement's fields are; only the blanks between fields change. */
#include "lang/format.h"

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

enum {
    GUTTER = 2
};

/* The least width of each column, and the most: a longer field pushes only its own line aside. */
static const struct {
    glong least, most;
} widths[COMMENT] = {{0, 12}, {8, 26}, {10, 14}, {12, 34}};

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
    GpssLexer lexer;
    bool drop_comments;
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

static void place_statements(Listing *listing, const GpssStatement *const *statements,
                             int32_t count)
{
    for (int32_t i = count - 1; i >= 0; i--) {
        const GpssStatement *statement = statements[i];

        line_at(listing, statement->verb_span.line)->statement = statement;
        for (int32_t j = 0; j < statement->n_points; j++)
            line_at(listing, statement->points[j].x->span.line)->is_data = true;
    }
}

static void classify_lines(Listing *listing, const GpssModel *model)
{
    place_statements(listing, model->blocks, model->n_blocks);
    place_statements(listing, model->commands, model->n_commands);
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
    GpssLexer lexer = gpss_lexer_start(text, listing->lexer.swap_star_and_hash);
    GString *fields[COMMENT];
    GpssToken token;
    bool after_comma = false;

    for (int i = 0; i < COMMENT; i++)
        fields[i] = g_string_new(NULL);
    for (int field; (token = gpss_lexer_next(&lexer)).kind != GPSS_TOKEN_END &&
                    (field = field_of(&token, line->statement)) != COMMENT;) {
        bool is_comma = token.kind == GPSS_TOKEN_COMMA;
        if (fields[field]->len && token.after_blank && !after_comma && !is_comma)
            g_string_append_c(fields[field], ' ');
        g_string_append_len(fields[field], token.start, token.size);
        after_comma = is_comma;
    }
    for (int i = 0; i < COMMENT; i++)
        line->fields[i] = g_string_free(fields[i], FALSE);
    line->fields[COMMENT] =
        listing->drop_comments ? g_strdup("") : trimmed(token.start, strchr(token.start, '\0'));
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

            glong needed = g_utf8_strlen(fields[field], -1) + GUTTER;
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

/* Copies the line without its comments, which the lexer follows from line to line. Returns
 * whether it had any. */
static bool append_uncommented(Listing *listing, GString *out, const Line *line)
{
    GpssLexer *lexer = &listing->lexer;
    bool had_comment = lexer->at > line->start;

    while (lexer->at <= line->end) {
        const char *from = lexer->at;
        GpssLexer ahead = *lexer;

        ahead.plus = line->is_plus;
        GpssToken token = gpss_lexer_next(&ahead);
        if (token.kind == GPSS_TOKEN_SEMICOLON && token.first_in_line) {
            token.kind = GPSS_TOKEN_COMMENT;
            gpss_lexer_skip_line(&ahead);
        }
        *lexer = ahead;
        if (token.kind == GPSS_TOKEN_END || token.kind == GPSS_TOKEN_NEWLINE)
            break;
        if (token.kind == GPSS_TOKEN_COMMENT && !token.malformed) {
            had_comment = true;
            g_string_append_c(out, ' ');
        } else {
            g_string_append_len(out, from, MIN(lexer->at, line->end) - from);
        }
    }
    return had_comment;
}

/* False if nothing but a comment was on the line. */
static bool append_line(Listing *listing, GString *out, const Line *line,
                        const glong starts[N_FIELDS])
{
    g_autoptr(GString) kept = g_string_new(NULL);
    bool had_comment = listing->drop_comments && append_uncommented(listing, kept, line);

    if (line->fields[VERB]) {
        append_aligned(out, line, starts);
        return true;
    }
    if (!listing->drop_comments)
        g_string_append_len(kept, line->start, line->end - line->start);

    g_autofree char *text = trimmed(kept->str, kept->str + kept->len);
    g_string_append(out, line->is_data ? text + strspn(text, " \t") : text);
    return *text || !had_comment;
}

bool gpss_format_can_drop_comments(const GpssModel *model)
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
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    const char *valid = model->files[0].text;
    Listing listing = {lines, gpss_lexer_start(valid, model->settings.swap_star_and_hash),
                       (flags & GPSS_FORMAT_NO_COMMENTS) && gpss_format_can_drop_comments(model)};
    glong starts[N_FIELDS];

    if (!g_str_equal(valid, text))
        return g_strdup(text);
    g_array_set_clear_func(lines, clear_line);
    split_lines(&listing, valid);
    classify_lines(&listing, model);
    for (guint i = 0; i < lines->len; i++) {
        if (can_be_aligned(&g_array_index(lines, Line, i)))
            split_fields(&listing, &g_array_index(lines, Line, i));
    }
    measure(&listing, starts);

    GString *out = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        if (append_line(&listing, out, line, starts) && *line->end)
            g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}
