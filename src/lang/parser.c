#include "lang/parser.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/spelling.h"

#include <string.h>

enum {
    LONGEST_SHOWN = 40
};

static GpssToken next_token(GpssLexer *lexer)
{
    GpssToken token;

    do
        token = gpss_lexer_next(lexer);
    while (lexer->plus && !token.malformed &&
           (token.kind == GPSS_TOKEN_NEWLINE || token.kind == GPSS_TOKEN_COMMENT));
    return token;
}

void gpss_parser_seek(GpssParser *p, GpssLexer lexer)
{
    p->at.before = p->at.lexer = lexer;
    p->at.token = next_token(&p->at.lexer);
}

GpssToken gpss_parser_peek(const GpssParser *p, int32_t ahead)
{
    GpssLexer lexer = p->at.lexer;
    GpssToken token = p->at.token;

    while (ahead-- > 0 && (lexer.plus || !gpss_token_ends_line(&token)))
        token = next_token(&lexer);
    return token;
}

bool gpss_token_ends_line(const GpssToken *token)
{
    return token->kind == GPSS_TOKEN_END || token->kind == GPSS_TOKEN_NEWLINE ||
           token->kind == GPSS_TOKEN_COMMENT;
}

bool gpss_token_is_foreign_word(const GpssToken *token)
{
    if (token->kind != GPSS_TOKEN_WORD || !token->foreign)
        return false;
    for (int32_t i = 0; i < token->size; i++) {
        if ((guchar)token->start[i] >= 0x80)
            return true;
    }
    return false;
}

const char *gpss_parser_text(GpssParser *p, const GpssToken *first, const GpssToken *last)
{
    return gpss_arena_strndup(p->arena, first->start,
                              (size_t)(last->start + last->size - first->start));
}

const char *gpss_parser_spell(GpssParser *p, const char *name, GpssSpan span)
{
    enum {
        FURTHEST = 10000 /* bytes; a file full of errors must not be read over for each */
    };
    const GpssToken *last = &p->at.previous;
    if (span.file != last->span.file)
        return name;
    const char *text = g_array_index(p->files, GpssModelFile, span.file).text, *at = last->start;
    for (int32_t line = last->span.line; at > text && (at[-1] != '\n' || line-- > span.line); at--)
        if (last->start - at > FURTHEST)
            return name;
    for (int32_t column = 1; column < span.column && *at; column++)
        at = g_utf8_next_char(at);
    size_t size = strlen(name);
    return g_ascii_strncasecmp(at, name, size) == 0 ? gpss_arena_strndup(p->arena, at, size) : name;
}

const char *gpss_parser_show(GpssParser *p, const GpssToken *token)
{
    if (token->span.length <= LONGEST_SHOWN)
        return gpss_parser_text(p, token, token);

    int size = (int)(g_utf8_offset_to_pointer(token->start, LONGEST_SHOWN) - token->start);
    return gpss_arena_take(p->arena, g_strdup_printf("%.*s…", size, token->start));
}

char *gpss_parser_upper(GpssParser *p, const GpssToken *token)
{
    char *text = gpss_arena_alloc(p->arena, (size_t)token->size + 1);

    for (int32_t i = 0; i < token->size; i++)
        text[i] = g_ascii_toupper(token->start[i]);
    return text;
}

static void warn_of_pasted_blanks(GpssParser *p)
{
    const GpssToken *token = &p->at.token;
    const char *start = token->start;
    int32_t length = 0;
    bool odd = false;

    for (; start > p->at.before.at; length++) {
        start = g_utf8_prev_char(start);
        if (*start != ' ' && *start != '\t' &&
            gpss_typographic_to_plain(g_utf8_get_char(start)) != ' ')
            break;
        odd |= (guchar)*start >= 0x80;
    }
    if (!odd)
        return;

    GpssSpan span = {token->span.file, token->span.line, token->span.column - length, length};
    gpss_notes_warn(&p->notes, "pasted-character", span,
                    _("Here is a no-break or invisible space, as pasted from Word or a PDF; GPSS "
                      "World refuses it."));
    gpss_notes_advise(&p->notes, _("Replace it with an ordinary space."));
    gpss_notes_fix(&p->notes, span, "%*s", length, "");
}

/* A dash, or the quotes round a string or an operator. */
static void warn_of_pasted_marks(GpssParser *p)
{
    const GpssToken *token = &p->at.token;
    const char *end = token->start + token->size;
    g_autoptr(GString) plain = g_string_new(NULL);
    bool odd = false;

    for (const char *at = token->start, *next; at < end; at = next) {
        next = g_utf8_next_char(at);
        char mark = gpss_typographic_to_plain(g_utf8_get_char(at));
        if (mark && (at == token->start || next == end)) {
            g_string_append_c(plain, mark);
            odd = true;
        } else {
            g_string_append_len(plain, at, next - at);
        }
    }
    if (!odd)
        return;
    gpss_notes_warn(&p->notes, "pasted-character", token->span,
                    _("Here is a typographic dash or quote, as pasted from Word or a PDF; GPSS "
                      "World refuses it."));
    gpss_notes_replace(&p->notes, token->span, plain->str);
}

static void refuse_foreign_word(GpssParser *p, const GpssToken *token)
{
    const char *word = gpss_parser_text(p, token, token);
    g_autofree char *latin = gpss_spelling_replace_lookalikes(word);

    if (latin) {
        const char *letter = word;
        while ((guchar)*letter < 0x80)
            letter++;
        GpssSpan span = token->span;
        span.column += (int32_t)(letter - word);
        span.length = 1;
        gpss_notes_error(&p->notes, "cyrillic-letter", span,
                         _("The letter “%.2s” in %s is Cyrillic, though it looks Latin."), letter,
                         gpss_parser_show(p, token));
        gpss_notes_advise(&p->notes, _("Type %s again with the English keyboard layout."), latin);
    } else {
        latin = gpss_spelling_transliterate(word);
        gpss_notes_error(&p->notes, "non-latin-name", token->span,
                         _("%s has letters that are not Latin."), gpss_parser_show(p, token));
        gpss_notes_advise(&p->notes, _("Write names in Latin letters, and start a comment with a "
                                       "semicolon."));
    }
    if (latin && *latin)
        gpss_notes_fix(&p->notes, token->span, "%s", latin);
}

static void refuse_malformed(GpssParser *p, const GpssToken *token)
{
    GpssNotes *notes = &p->notes;

    if (token->kind == GPSS_TOKEN_NUMBER) {
        gpss_notes_error(notes, "bad-number", token->span, _("%s is neither a number nor a name."),
                         gpss_parser_show(p, token));
        gpss_notes_advise(notes,
                          _("Write a number as 12, 0.5 or 1E6. A name starts with a letter."));
    } else if (token->kind == GPSS_TOKEN_OPERATOR) {
        gpss_notes_error(notes, "unknown-operator", token->span, _("There is no operator %s."),
                         gpss_parser_show(p, token));
        gpss_notes_advise(notes, _("Use one of these: %s."),
                          "'E', 'NE', 'G', 'GE', 'L', 'LE', 'AND', 'OR', 'NOT'");
    } else {
        const char *closer = token->kind == GPSS_TOKEN_STRING ? "\"" : "*/";
        gpss_notes_error(notes, "unclosed", token->span,
                         token->kind == GPSS_TOKEN_STRING ? _("This string is not closed.")
                                                          : _("This comment is not closed."));
        gpss_notes_advise(notes, _("Add %s at its end."), closer);
        gpss_notes_fix(notes, gpss_span_end(token->span), "%s", closer);
    }
}

/* The operator that a mathematical sign stands for, or NULL. */
static const char *spell_sign(const GpssParser *p, gunichar sign)
{
    const char *times = p->settings.swap_star_and_hash ? "*" : "#";
    const struct {
        gunichar sign;
        const char *spelling;
    } signs[] = {
        {U'×', times}, {U'·', times}, {U'∙', times}, {U'⋅', times},
        {U'÷', "/"},   {U'≤', "<="},  {U'≥', ">="},  {U'≠', "!="},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (signs[i].sign == sign)
            return signs[i].spelling;
    }
    return NULL;
}

static void refuse_character(GpssParser *p, const GpssToken *token)
{
    gunichar character = g_utf8_get_char(token->start);
    const char *spelling = spell_sign(p, character);

    if (!g_unichar_isprint(character)) {
        gpss_notes_error(&p->notes, "illegal-character", token->span,
                         _("An invisible character (U+%04X) stands here."), character);
        gpss_notes_advise(&p->notes, _("Remove it, or type the line again."));
        gpss_notes_fix(&p->notes, token->span, "%s", "");
        return;
    }
    gpss_notes_error(&p->notes, "illegal-character", token->span,
                     _("The character “%s” (U+%04X) cannot stand here."),
                     gpss_parser_show(p, token), character);
    if (spelling)
        gpss_notes_replace(&p->notes, token->span, spelling);
    else
        gpss_notes_advise(&p->notes,
                          _("Remove it. If a comment starts here, put a semicolon first."));
}

/* True if the token is wrong wherever it may stand. */
static bool refuse_spelling(GpssParser *p, const GpssToken *token)
{
    if (token->malformed) {
        refuse_malformed(p, token);
    } else if (gpss_token_is_foreign_word(token)) {
        refuse_foreign_word(p, token);
    } else if (token->kind == GPSS_TOKEN_OTHER) {
        refuse_character(p, token);
    } else {
        return false;
    }
    return true;
}

/* Notes whatever is not blank between the last token taken and `end`. */
static void note_comment(GpssParser *p, const char *end)
{
    GpssComment comment = {p->at.before.at, end};

    while (comment.start < comment.end && g_ascii_isspace(*comment.start))
        comment.start++;
    while (comment.start < comment.end && g_ascii_isspace(comment.end[-1]))
        comment.end--;
    if (p->at.lexer.file == 0 && comment.start < comment.end)
        g_array_append_val(p->comments, comment);
}

void gpss_parser_advance(GpssParser *p)
{
    const GpssToken *token = &p->at.token;

    if (token->kind == GPSS_TOKEN_COMMENT)
        note_comment(p, token->start + token->size);
    else if (p->at.lexer.plus)
        note_comment(p, token->start);

    if (token->foreign && !gpss_token_ends_line(token))
        warn_of_pasted_blanks(p);
    if (!refuse_spelling(p, token) && token->foreign && !gpss_token_ends_line(token))
        warn_of_pasted_marks(p);
    p->at.previous = *token;
    if (++p->n_tokens > GPSS_MAX_TOKENS)
        p->at.lexer.at += strlen(p->at.lexer.at);
    gpss_parser_seek(p, p->at.lexer);
}

bool gpss_parser_accept(GpssParser *p, GpssTokenKind kind)
{
    if (p->at.token.kind != kind)
        return false;
    gpss_parser_advance(p);
    return true;
}

void gpss_parser_skip_line(GpssParser *p)
{
    GpssLexer lexer = p->at.before;

    gpss_lexer_skip_line(&lexer);
    gpss_parser_seek(p, lexer);
}

void gpss_parser_skip_comment(GpssParser *p)
{
    GpssLexer lexer = p->at.lexer;

    if (p->at.token.kind == GPSS_TOKEN_NEWLINE)
        return;
    gpss_lexer_skip_line(&lexer);
    note_comment(p, lexer.at);
    gpss_parser_seek(p, lexer);
}

void gpss_parser_leave_out(GpssParser *p, GpssLexer from)
{
    while (++p->n_tokens <= GPSS_MAX_TOKENS) {
        GpssToken token = gpss_lexer_next(&from);
        if (token.start >= p->at.token.start)
            return;
        if (token.kind != GPSS_TOKEN_WORD)
            continue;

        char *word = gpss_parser_upper(p, &token);
        char *latin = token.foreign ? gpss_spelling_replace_lookalikes(word) : NULL;
        if (latin)
            word = gpss_arena_take(p->arena, g_ascii_strup(latin, -1));
        g_free(latin);
        g_ptr_array_add(p->unread_words, word);
    }
}

GpssMark gpss_parser_mark(const GpssParser *p)
{
    return (GpssMark){p->at, p->notes.diagnostics->len, p->comments->len, p->notes.n_errors};
}

void gpss_parser_rewind(GpssParser *p, const GpssMark *mark)
{
    p->at = mark->at;
    g_array_set_size(p->notes.diagnostics, mark->n_diagnostics);
    g_array_set_size(p->comments, mark->n_comments);
    p->notes.n_errors = mark->n_errors;
}

void gpss_parser_unexpected(GpssParser *p, const char *remedy)
{
    const GpssToken *token = &p->at.token;

    if (refuse_spelling(p, token))
        return;
    if (gpss_token_ends_line(token))
        gpss_notes_error(&p->notes, "unfinished", gpss_span_end(p->at.previous.span),
                         _("The statement ends too early."));
    else
        gpss_notes_error(&p->notes, "unexpected", token->span, _("“%s” cannot stand here."),
                         gpss_parser_show(p, token));
    gpss_notes_advise(&p->notes, "%s", remedy);
}

bool gpss_parser_expect(GpssParser *p, GpssTokenKind kind, const char *symbol)
{
    if (gpss_parser_accept(p, kind))
        return true;
    if (refuse_spelling(p, &p->at.token))
        return false;

    GpssSpan place = gpss_span_end(p->at.previous.span);
    gpss_notes_error(&p->notes, "missing-symbol", place, _("“%s” is missing after “%s”."), symbol,
                     gpss_parser_show(p, &p->at.previous));
    gpss_notes_advise(&p->notes, _("Add it, or check what stands before it."));
    if (gpss_token_ends_line(&p->at.token) || p->at.token.first_in_line ||
        p->at.token.kind == GPSS_TOKEN_SEMICOLON)
        gpss_notes_fix(&p->notes, place, "%s", symbol);
    return false;
}

void gpss_parser_refuse_reserved(GpssParser *p, const GpssToken *token)
{
    const char *word = gpss_parser_show(p, token);

    gpss_notes_error(&p->notes, "reserved-name", token->span,
                     token->word->is_verb || token->word->plus
                         ? _("%s is a keyword, so it cannot be a name.")
                         : _("%s is a system numerical attribute (SNA), so it cannot be a name."),
                     word);
    gpss_notes_advise(&p->notes, _("Rename it everywhere, for example to %s_."), word);
    gpss_notes_fix(&p->notes, token->span, "%s_", word);
}

const char *gpss_parser_take_remark(GpssParser *p)
{
    GpssToken first = p->at.token;

    gpss_parser_skip_comment(p);

    char *text = g_strchomp(
        gpss_arena_strndup(p->arena, first.start, (size_t)(p->at.token.start - first.start)));
    GpssSpan span = first.span;
    span.length = (int32_t)g_utf8_strlen(text, -1);
    gpss_notes_warn(
        &p->notes, "comment-without-semicolon", span,
        _("This text is taken as a comment, but GPSS World needs a semicolon before it."));
    gpss_notes_advise(&p->notes, _("Put a semicolon before the comment."));
    gpss_notes_fix(&p->notes, gpss_span_start(span), "; ");
    return text;
}

/* Strings and comments count too: DoCommand can run a string, and too many words do no harm. */
static GHashTable *find_assigned_words(const char *text)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *upper = g_ascii_strup(text, -1);
    g_autoptr(GRegex) regex = g_regex_new(
        "\\bINCLUDE\\b|\\b\\w++(?=[^\\w=]*+=|\\W++(?:EQU|INTEGRATE)\\b)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(regex, upper, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(words, g_match_info_fetch(match, 0));
    return words;
}

bool gpss_parser_may_have_value(GpssParser *p, const char *name)
{
    if (!p->assigned_words)
        p->assigned_words = find_assigned_words(g_array_index(p->files, GpssModelFile, 0).text);
    return p->interactive || g_hash_table_contains(p->assigned_words, "INCLUDE") ||
           g_hash_table_contains(p->assigned_words, name);
}

bool gpss_parser_check_depth(GpssParser *p, int32_t depth)
{
    if (depth <= GPSS_MAX_NESTING)
        return true;
    gpss_notes_error(&p->notes, "too-deep", p->at.previous.span,
                     _("This is nested more than %s levels deep."),
                     gpss_number_count(GPSS_MAX_NESTING).text);
    gpss_notes_advise(&p->notes, _("Split it into variables or procedures."));
    return false;
}
