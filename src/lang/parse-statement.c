/* A file, line by line: line numbers, labels, verbs and INCLUDE. */
#include "lang/parser.h"

#include "base/i18n.h"
#include "base/number.h"
#include "base/progress.h"
#include "lang/dialect.h"
#include "lang/range.h"

#include <string.h>

static bool starts_definition(const GpssToken *token)
{
    return token->word->plus == GPSS_PLUS_WORD_PROCEDURE ||
           token->word->plus == GPSS_PLUS_WORD_EXPERIMENT;
}

static bool refuse_include(GpssParser *p, const GpssExpr *name, const char *cause,
                           const char *remedy)
{
    gpss_notes_error(&p->notes, "bad-include", name->span, _("“%s” cannot be included. %s"),
                     name->text, cause);
    gpss_notes_advise(&p->notes, "%s", remedy);
    return false;
}

static bool may_include(GpssParser *p, const GpssExpr *name)
{
    if (!p->disk)
        return refuse_include(p, name, _("The model has no folder to look in."),
                              _("Save the model beside that file."));
    if (p->include_depth >= GPSS_MAX_INCLUDE_DEPTH)
        return refuse_include(p, name, _("Included files nest more than five deep."),
                              _("Check that no file includes itself."));
    if (p->files->len > GPSS_MAX_INCLUDES)
        return refuse_include(p, name, _("The model has more than 1000 inclusions."),
                              _("Check that no file includes itself."));
    return true;
}

static void include(GpssParser *p, const GpssStatement *statement)
{
    const GpssExpr *name = statement->operands[0];
    if (!may_include(p, name))
        return;

    g_autoptr(GError) error = NULL;
    g_autofree char *path = gpss_files_resolve(p->disk, name->text, p->path, &error);
    const char *text = path ? gpss_files_read(p->disk, path, &error) : NULL;
    if (!text) {
        refuse_include(p, name, error->message,
                       _("Check the name, and keep the file in the model's folder."));
        return;
    }

    GpssCursor at = p->at;
    const char *outer_path = p->path;
    guint file = p->files->len;
    p->path = path;
    p->include_depth++;
    gpss_parse_file(p, text, name->text);
    if (file < p->files->len)
        g_array_index(p->files, GpssModelFile, file).included_at = statement->span;
    p->include_depth--;
    p->path = outer_path;
    p->at = at;
}

static void add_block(GpssParser *p, GpssStatement *block)
{
    const GpssStatement *other = block->label ? g_hash_table_lookup(p->labels, block->label) : NULL;

    if (other) {
        gpss_notes_error(&p->notes, "duplicate-label", block->label_span,
                         _("The label %s is already on line %d."),
                         gpss_parser_spell(p, block->label, block->label_span), other->span.line);
        gpss_notes_advise(&p->notes, _("Rename or remove one of the two."));
        return;
    }
    if (block->label)
        g_hash_table_insert(p->labels, (void *)block->label, block);
    g_ptr_array_add(p->blocks, block);
    g_ptr_array_add(p->statements, block);
    block->block = (int32_t)p->blocks->len;
}

static void add_statement(GpssParser *p, GpssStatement *statement)
{
    statement->n_commands_above = (int32_t)p->commands->len;
    if (gpss_verb_is_block(statement->verb)) {
        add_block(p, statement);
    } else if (statement->verb == GPSS_VERB_INCLUDE) {
        include(p, statement);
    } else {
        g_ptr_array_add(p->commands, statement);
        g_ptr_array_add(p->statements, statement);
    }
}

/* Whether a first word that is a verb was meant as a label, as in "Start SEIZE Desk". */
static bool verb_is_label(const GpssParser *p, const GpssToken *second)
{
    if (!second->word->is_verb || !second->after_blank)
        return false;

    GpssToken third = gpss_parser_peek(p, 2);
    const GpssVerbInfo *verb = gpss_verb_info(second->word->verb);
    if (third.kind == GPSS_TOKEN_OPEN && second->word->builtin)
        return false;
    if (gpss_token_ends_line(&third))
        return !verb->operands[0].required && second->word != p->at.token.word;
    /* "RESET Reset all statistics" is a command and its comment. */
    return third.after_blank &&
           !(second->word == p->at.token.word && verb->operands[0].role == GPSS_ROLE_NONE);
}

static void parse_label(GpssParser *p, GpssStatement *statement)
{
    const GpssExpr *label = gpss_parse_name(p);

    if (label) {
        statement->label = label->text;
        statement->label_span = label->span;
    } else {
        gpss_parser_seek(p, p->at.lexer);
    }
    if (gpss_parser_accept(p, GPSS_TOKEN_COLON)) {
        gpss_notes_warn(&p->notes, "label-colon", p->at.previous.span,
                        _("GPSS World refuses a colon after the label of a statement."));
        gpss_notes_advise(&p->notes, _("Remove it."));
        gpss_notes_fix(&p->notes, p->at.previous.span, " ");
    }
}

/* STORAGE S(Name),5 and STORAGE S$Name,5, as older dialects write it. */
static void parse_storage_name(GpssParser *p, GpssStatement *statement)
{
    const GpssExpr *sna = gpss_parse_simple(p);

    if (!gpss_expr_is_sna(sna, GPSS_SNA_S) || sna->indirect || !gpss_expr_is_name(sna->args[0]) ||
        !gpss_parser_expect(p, GPSS_TOKEN_COMMA, ","))
        return;
    statement->label = sna->args[0]->text;
    statement->label_span = sna->args[0]->span;
    gpss_notes_warn(&p->notes, "other-dialect", sna->span,
                    _("This is how GPSS/H defines a storage; GPSS World refuses it."));
    gpss_notes_advise(&p->notes, _("Write the name as a label: %s STORAGE, then the capacity."),
                      gpss_parser_spell(p, statement->label, sna->args[0]->name_span));
}

static void check_label(GpssParser *p, GpssStatement *statement, const GpssToken *line_number)
{
    const GpssVerbInfo *verb = gpss_verb_info(statement->verb);

    if (verb->needs_label && !statement->label) {
        gpss_notes_error(&p->notes, "missing-label", statement->verb_span,
                         _("%s needs a name before it."), verb->name);
        if (line_number)
            gpss_notes_advise(&p->notes,
                              _("A number there is only a line number. Write Name EQU %s, and "
                                "under it Name %s."),
                              gpss_parser_show(p, line_number), verb->name);
        else
            gpss_notes_advise(&p->notes, _("Write Name %s, then the operands."), verb->name);
    } else if (statement->label && !verb->needs_label && !verb->is_block) {
        gpss_notes_warn(&p->notes, "label-ignored", statement->label_span,
                        _("%s takes no label, so this one is ignored."), verb->name);
        gpss_notes_advise(&p->notes, _("Remove it."));
        gpss_notes_fix(&p->notes, statement->label_span, "%*s", statement->label_span.length, "");
        statement->label = NULL;
    }
}

static const char *comment_text(GpssParser *p, const GpssToken *token)
{
    bool bracketed = *token->start == '/';
    int32_t size = token->size - (!bracketed ? 1 : token->malformed ? 2 : 4);
    char *text =
        g_strstrip(gpss_arena_strndup(p->arena, token->start + 1 + bracketed, (size_t)size));

    return *text ? text : NULL;
}

/* A time copied from the task as 10…30 or 20±10 draws some complaint or other about its spelling;
 * this puts the real cause in place of those made since `start`. */
static bool refuse_range(GpssParser *p, const GpssStatement *statement, const GpssMark *start)
{
    if ((statement->verb != GPSS_VERB_GENERATE && statement->verb != GPSS_VERB_ADVANCE) ||
        p->notes.diagnostics->len == start->n_diagnostics)
        return false;

    const GpssToken *verb = &start->at.previous;
    g_autofree char *line = g_strndup(verb->start, strcspn(verb->start, "\n"));
    g_autoptr(GpssRange) range = gpss_range_find(line);
    if (!range)
        return false;

    GpssSpan span = verb->span;
    span.column += range->column - 1;
    span.length = range->length;
    gpss_parser_rewind(p, start);
    gpss_notes_error(&p->notes, "time-range", span,
                     _("A range of times is written as its mean, a comma, and half its width."));
    gpss_notes_replace(&p->notes, span, range->operands);
    return true;
}

/* From just after the verb to the end of the line, or to the slash of a GPSS/H list. */
static bool parse_after_verb(GpssParser *p, GpssStatement *statement, const GpssToken *line_number,
                             int32_t n_errors)
{
    if (statement->verb == GPSS_VERB_STORAGE && !statement->label && p->at.token.word->is_sna)
        parse_storage_name(p, statement);
    if (p->notes.n_errors == n_errors)
        check_label(p, statement, line_number);

    GpssMark start = gpss_parser_mark(p);
    bool parsed = gpss_parse_operands(p, statement);
    if (refuse_range(p, statement, &start) || !parsed)
        return false;
    if (p->at.token.kind == GPSS_TOKEN_COMMENT)
        statement->comment = comment_text(p, &p->at.token);
    if (statement->verb == GPSS_VERB_FUNCTION)
        gpss_parse_function_data(p, statement);
    if (p->notes.n_errors > n_errors)
        return false;
    add_statement(p, statement);
    return true;
}

static bool parse_statement(GpssParser *p, bool labelled, const GpssToken *line_number)
{
    GpssStatement *statement = gpss_arena_new(p->arena, GpssStatement);
    int32_t n_errors = p->notes.n_errors;

    statement->span = p->at.token.span;
    if (labelled)
        parse_label(p, statement);
    statement->verb = p->at.token.word->verb;
    statement->verb_span = p->at.token.span;
    gpss_parser_advance(p);

    while (parse_after_verb(p, statement, line_number, n_errors)) {
        if (gpss_token_ends_line(&p->at.token))
            return true;
        gpss_notes_warn(&p->notes, "other-dialect", p->at.token.span,
                        _("A list parted by / is GPSS/H; GPSS World refuses it."));
        gpss_notes_advise(&p->notes, _("Give each its own %s line."),
                          gpss_verb_name(statement->verb));
        gpss_parser_advance(p);

        GpssStatement next = {
            .verb = statement->verb, .verb_span = statement->verb_span, .span = p->at.token.span};
        statement = gpss_arena_copy(p->arena, &next, sizeof next);
    }
    return false;
}

static bool only_comments_follow(GpssLexer lexer)
{
    gpss_lexer_skip_line(&lexer);
    return gpss_lexer_peek_code(lexer).kind == GPSS_TOKEN_END;
}

static void parse_end(GpssParser *p)
{
    GpssSpan span = p->at.token.span;

    if (only_comments_follow(p->at.lexer))
        gpss_notes_warn(&p->notes, "other-dialect", span,
                        _("A final END belongs to GPSS/PC and GPSS/H; GPSS World refuses it."));
    else
        gpss_notes_error(&p->notes, "stray-end", span,
                         _("This END closes no BEGIN, and more statements follow it."));
    gpss_notes_advise(&p->notes, _("Remove it."));
    gpss_notes_fix(&p->notes, span, "%s", "");
    gpss_parser_advance(p);
    gpss_parser_skip_comment(p);
}

static bool parse_fields(GpssParser *p, const GpssToken *line_number)
{
    const GpssToken *first = &p->at.token;
    GpssToken second = gpss_parser_peek(p, 1);

    if (first->word->is_verb)
        return parse_statement(p, verb_is_label(p, &second), line_number);
    if (first->kind == GPSS_TOKEN_WORD &&
        (second.word->is_verb ||
         (second.kind == GPSS_TOKEN_COLON && gpss_parser_peek(p, 2).word->is_verb)))
        return parse_statement(p, true, line_number);

    if (first->word->plus == GPSS_PLUS_WORD_END) {
        parse_end(p);
    } else if (gpss_token_is(first, "SIMULATE")) {
        gpss_parser_advance(p);
        gpss_parser_skip_comment(p);
    } else if (gpss_token_is(first, "REALLOCATE")) {
        gpss_dialect_explain(&p->notes, GPSS_SEVERITY_WARNING, first->span, "REALLOCATE",
                             gpss_dialect_find(GPSS_DIALECT_VERB, "REALLOCATE"));
        gpss_parser_skip_comment(p);
    } else if (line_number && *first->start == '*') {
        gpss_parser_skip_comment(p);
    } else {
        gpss_explain_missing_verb(p);
        return false;
    }
    return true;
}

static void parse_line(GpssParser *p)
{
    GpssLexer start = p->at.before;
    GpssToken number = p->at.token;
    bool numbered = false;

    if (number.kind == GPSS_TOKEN_NUMBER && !number.malformed) {
        GpssToken next = gpss_parser_peek(p, 1);
        numbered =
            gpss_token_ends_line(&next) || (next.after_blank && next.kind != GPSS_TOKEN_COMMA);
    }
    if (numbered)
        gpss_parser_advance(p);
    if (gpss_token_ends_line(&p->at.token))
        return;

    if (starts_definition(&p->at.token)) {
        gpss_parse_definition(p);
        /* The semicolon that ends a definition also starts a comment, to users' eyes. */
        if (!gpss_token_ends_line(&p->at.token) && !starts_definition(&p->at.token))
            gpss_parser_skip_comment(p);
    } else if (!parse_fields(p, numbered ? &number : NULL)) {
        if (!gpss_token_ends_line(&p->at.token))
            gpss_parser_skip_line(p);
        gpss_skip_function_data(p);
        gpss_parser_leave_out(p, start);
    }
}

static void refuse_size(GpssParser *p)
{
    gpss_notes_error(&p->notes, "too-large", p->at.previous.span,
                     _("The model is too large. With what it includes, it may have %s MiB, %s "
                       "lines, and %s words and signs."),
                     gpss_number_count(GPSS_MAX_TEXT_MIB).text,
                     gpss_number_count(GPSS_MAX_LINES).text,
                     gpss_number_count(GPSS_MAX_TOKENS).text);
    gpss_notes_advise(&p->notes, _("Check that this is the right file."));
}

static bool open_file(GpssParser *p, const char *text, const char *name)
{
    size_t size = strlen(text);

    p->text_size += size;
    for (const char *at = text; p->n_lines <= GPSS_MAX_LINES && (at = strchr(at, '\n')); at++)
        p->n_lines++;

    bool fits = p->text_size <= (size_t)GPSS_MAX_TEXT_MIB << 20 && p->n_lines <= GPSS_MAX_LINES;
    GpssModelFile file = {
        .name = gpss_arena_take(p->arena, g_strdup(name)),
        .base_name = gpss_arena_take(p->arena, g_path_get_basename(name)),
        .path = p->path ? gpss_arena_take(p->arena, g_strdup(p->path)) : NULL,
        .text = fits ? gpss_arena_take(p->arena, g_utf8_make_valid(text, (gssize)size)) : "",
    };
    GpssLexer lexer = gpss_lexer_start(file.text, p->settings.swap_star_and_hash);

    lexer.file = (int32_t)p->files->len;
    g_array_append_val(p->files, file);
    p->at.previous = (GpssToken){.span = {lexer.file, 1, 1, 0}, .start = file.text};
    gpss_parser_seek(p, lexer);
    if (!fits)
        refuse_size(p);
    return fits;
}

void gpss_parse_file(GpssParser *p, const char *text, const char *name)
{
    if (!open_file(p, text, name))
        return;
    while (p->at.token.kind != GPSS_TOKEN_END && p->notes.n_errors < GPSS_MAX_ERRORS &&
           gpss_progress_check(NULL)) {
        if (gpss_token_ends_line(&p->at.token))
            gpss_parser_advance(p);
        else
            parse_line(p);
    }
    if (p->include_depth > 0)
        return;
    if (p->n_tokens > GPSS_MAX_TOKENS) {
        refuse_size(p);
    } else if (p->at.token.kind != GPSS_TOKEN_END) {
        gpss_notes_error(&p->notes, "too-many-errors", gpss_span_start(p->at.token.span),
                         _("There are too many errors to read further."));
        gpss_notes_advise(&p->notes, _("Check that this is the right file."));
    }
}

void gpss_parse_lone_expression(GpssParser *p, const char *text)
{
    if (!open_file(p, text, ""))
        return;

    /* A star at the start is indirection here, not a comment. */
    GpssLexer lexer = p->at.before;
    lexer.line_has_token = true;
    gpss_parser_seek(p, lexer);

    const GpssExpr *expr = gpss_parse_expression(p);
    if (!expr)
        return;
    while (p->at.token.kind != GPSS_TOKEN_END && gpss_token_ends_line(&p->at.token))
        gpss_parser_advance(p);
    if (p->at.token.kind != GPSS_TOKEN_END)
        gpss_parser_unexpected(p,
                               _("Give one expression, and check its operators and parentheses."));
    if (p->n_tokens > GPSS_MAX_TOKENS)
        refuse_size(p);
    if (p->notes.n_errors > 0)
        return;

    GpssStatement show = {.verb = GPSS_VERB_SHOW,
                          .operands = {expr},
                          .span = expr->span,
                          .verb_span = gpss_span_start(expr->span)};
    add_statement(p, gpss_arena_copy(p->arena, &show, sizeof show));
}
