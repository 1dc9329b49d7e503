/* PROCEDURE and EXPERIMENT definitions. After a mistake, reading goes on at the next statement. */
#include "lang/parser.h"

#include "base/i18n.h"

typedef struct {
    GpssParser *p;
    GHashTable *arguments, *labels; /* sets of names */
    GPtrArray *gotos;               /* their NAMEs */
    int32_t depth;
    bool abandoned; /* the rest of the definition cannot be found */
} Definition;

static const GpssPlus *parse_statement(Definition *d);

static bool at_word(const GpssParser *p, GpssPlusWord word)
{
    return p->at.token.word->plus == word;
}

static bool accept_word(GpssParser *p, GpssPlusWord word)
{
    if (!at_word(p, word))
        return false;
    gpss_parser_advance(p);
    return true;
}

/* A missing word or semicolon is reported, and then taken as read. */
static void expect_word(GpssParser *p, GpssPlusWord word)
{
    if (accept_word(p, word))
        return;

    GpssSpan place = gpss_span_end(p->at.previous.span);
    gpss_notes_error(&p->notes, "missing-symbol", place, _("“%s” is missing after “%s”."),
                     gpss_plus_word_name(word), gpss_parser_show(p, &p->at.previous));
    gpss_notes_advise(&p->notes, _("Add it, or check what stands before it."));
    gpss_notes_fix(&p->notes, place, " %s", gpss_plus_word_name(word));
}

static GpssPlus *end_statement(GpssParser *p, GpssPlus *statement)
{
    bool ended = gpss_parser_expect(p, GPSS_TOKEN_SEMICOLON, ";");

    return ended || p->at.token.first_in_line ? statement : NULL;
}

/* Whether the line at the cursor is a block, a command or the heading of another definition. */
static bool has_left_definition(const GpssParser *p)
{
    const GpssToken *token = &p->at.token;

    if (token->kind == GPSS_TOKEN_END || at_word(p, GPSS_PLUS_WORD_PROCEDURE) ||
        at_word(p, GPSS_PLUS_WORD_EXPERIMENT))
        return true;
    return token->first_in_line && token->word->is_verb && token->word->verb == GPSS_VERB_GENERATE;
}

static void skip_statement(GpssParser *p)
{
    while (!has_left_definition(p) && !at_word(p, GPSS_PLUS_WORD_END) &&
           !at_word(p, GPSS_PLUS_WORD_BEGIN)) {
        bool last = p->at.token.kind == GPSS_TOKEN_SEMICOLON;
        p->at.previous = p->at.token;
        gpss_parser_seek(p, p->at.lexer);
        if (last)
            return;
    }
}

/* Outside PLUS a semicolon starts a comment, and users write whole lines of those here too. */
static void skip_empty_statements(GpssParser *p)
{
    while (p->at.token.kind == GPSS_TOKEN_SEMICOLON) {
        if (p->at.token.first_in_line)
            gpss_parser_skip_comment(p);
        else
            gpss_parser_advance(p);
    }
}

static GpssPlus *new_statement(GpssParser *p, GpssPlusKind kind)
{
    GpssPlus *statement = gpss_arena_new(p->arena, GpssPlus);

    statement->kind = kind;
    statement->span = p->at.token.span;
    return statement;
}

static GpssPlus *take_statement(GpssParser *p, GpssPlusKind kind)
{
    GpssPlus *statement = new_statement(p, kind);

    gpss_parser_advance(p);
    return statement;
}

static GpssPlus *set_children(GpssParser *p, GpssPlus *statement, const void *children, guint count)
{
    statement->children = gpss_arena_copy(p->arena, children, count * sizeof(GpssPlus *));
    statement->n_children = (int32_t)count;
    return statement;
}

static GpssPlus *parse_compound(Definition *d)
{
    GpssParser *p = d->p;
    GpssPlus *compound = take_statement(p, GPSS_PLUS_COMPOUND);
    g_autoptr(GPtrArray) children = g_ptr_array_new();

    for (skip_empty_statements(p); !accept_word(p, GPSS_PLUS_WORD_END); skip_empty_statements(p)) {
        if (has_left_definition(p)) {
            gpss_notes_error(&p->notes, "unclosed", compound->span, _("This BEGIN has no END."));
            gpss_notes_advise(&p->notes, _("Add %s at its end."), "END;");
            d->abandoned = true;
            return NULL;
        }

        const GpssPlus *child = parse_statement(d);
        if (d->abandoned || p->notes.n_errors >= GPSS_MAX_ERRORS)
            return NULL;
        if (child)
            g_ptr_array_add(children, (void *)child);
        else
            skip_statement(p);
    }
    if (!p->at.token.first_in_line)
        gpss_parser_accept(p, GPSS_TOKEN_SEMICOLON);
    return set_children(p, compound, children->pdata, children->len);
}

static void declare(GpssParser *p, GHashTable *names, const GpssExpr *name, bool add)
{
    if (g_hash_table_contains(names, name->text)) {
        gpss_notes_error(&p->notes, "duplicate-name", name->name_span,
                         _("%s is declared twice in this procedure."),
                         gpss_parser_spell(p, name->text, name->name_span));
        gpss_notes_advise(&p->notes, _("Rename or remove one of the two."));
    } else if (add) {
        g_hash_table_add(names, (void *)name->text);
    }
}

static GpssExpr *parse_matrix_declaration(GpssParser *p, GpssExpr *name)
{
    if (p->at.token.kind != GPSS_TOKEN_OPEN_SQUARE) {
        gpss_parser_expect(p, GPSS_TOKEN_OPEN_SQUARE, "[");
        return NULL;
    }
    if (!gpss_parse_indices(p, name))
        return NULL;
    for (int32_t i = 0; i < name->n_args; i++) {
        if (gpss_expr_is_number(name->args[i]) && name->args[i]->number < 1) {
            gpss_notes_error(&p->notes, "bad-operand", name->args[i]->span,
                             _("A matrix cannot have a size below 1."));
            gpss_notes_advise(&p->notes, _("Give a whole number from 1 up."));
        }
    }
    return name;
}

static GpssPlus *parse_temporary(Definition *d)
{
    GpssParser *p = d->p;
    GpssPlus *all = take_statement(p, GPSS_PLUS_COMPOUND);
    g_autoptr(GPtrArray) each = g_ptr_array_new();
    bool matrix = p->at.token.word->is_verb && p->at.token.word->verb == GPSS_VERB_MATRIX;

    if (matrix)
        gpss_parser_advance(p);
    do {
        GpssPlus *one = new_statement(p, GPSS_PLUS_TEMPORARY);
        GpssExpr *name = gpss_parse_name(p);
        if (!name || (matrix && !parse_matrix_declaration(p, name)))
            return NULL;
        declare(p, d->arguments, name, false);
        one->span = all->span;
        one->target = name;
        g_ptr_array_add(each, one);
    } while (gpss_parser_accept(p, GPSS_TOKEN_COMMA));
    return end_statement(p, each->len == 1 ? each->pdata[0]
                                           : set_children(p, all, each->pdata, each->len));
}

static GpssPlus *parse_conditional(Definition *d, GpssPlusKind kind)
{
    GpssParser *p = d->p;
    GpssPlus *statement = take_statement(p, kind);
    const GpssPlus *branches[2];
    guint count = 1;

    if (p->at.token.kind != GPSS_TOKEN_OPEN) {
        gpss_parser_unexpected(p, _("Put the condition in parentheses."));
        return NULL;
    }
    if (!(statement->value = gpss_parse_expression(p)))
        return NULL;
    expect_word(p, kind == GPSS_PLUS_IF ? GPSS_PLUS_WORD_THEN : GPSS_PLUS_WORD_DO);
    if (!(branches[0] = parse_statement(d)))
        return NULL;
    if (kind == GPSS_PLUS_IF && accept_word(p, GPSS_PLUS_WORD_ELSE) &&
        !(branches[count++] = parse_statement(d)))
        return NULL;
    return set_children(p, statement, branches, count);
}

static GpssPlus *parse_goto(Definition *d)
{
    GpssPlus *statement = take_statement(d->p, GPSS_PLUS_GOTO);

    if (!(statement->target = gpss_parse_name(d->p)))
        return NULL;
    g_ptr_array_add(d->gotos, (void *)statement->target);
    return end_statement(d->p, statement);
}

static GpssPlus *parse_return(GpssParser *p)
{
    GpssPlus *statement = take_statement(p, GPSS_PLUS_RETURN);

    if (p->at.token.kind != GPSS_TOKEN_SEMICOLON && !(statement->value = gpss_parse_expression(p)))
        return NULL;
    return end_statement(p, statement);
}

static GpssPlus *parse_labelled(Definition *d)
{
    GpssParser *p = d->p;
    GpssPlus *statement = new_statement(p, GPSS_PLUS_LABEL);

    if (!(statement->target = gpss_parse_name(p)))
        return NULL;
    declare(p, d->labels, statement->target, true);
    gpss_parser_advance(p);

    const GpssPlus *child =
        at_word(p, GPSS_PLUS_WORD_END) ? new_statement(p, GPSS_PLUS_COMPOUND) : parse_statement(d);
    return child ? set_children(p, statement, &child, 1) : NULL;
}

static GpssPlus *parse_assignment_or_call(GpssParser *p)
{
    GpssPlus *statement = new_statement(p, GPSS_PLUS_ASSIGN);
    GpssToken first = p->at.token;
    GpssExpr *target = gpss_parse_simple(p);

    if (!target)
        return NULL;
    if (target->kind == GPSS_EXPR_CALL) {
        statement->kind = GPSS_PLUS_CALL;
        statement->value = target;
        return end_statement(p, statement);
    }
    if (target->kind == GPSS_EXPR_SNA) {
        gpss_notes_error(&p->notes, "assignment-to-sna", target->span,
                         _("%s is an SNA, which PLUS can read but not set."),
                         gpss_parser_text(p, &first, &p->at.previous));
        gpss_notes_advise(&p->notes, _("Use another name, or RETURN the value to an ASSIGN or "
                                       "SAVEVALUE block."));
        return NULL;
    }
    if (!gpss_token_is_operator(&p->at.token, GPSS_OP_EQUAL)) {
        gpss_parser_unexpected(p, _("An assignment is written Name = expression;"));
        return NULL;
    }
    gpss_parser_advance(p);
    statement->target = target;
    return (statement->value = gpss_parse_expression(p)) ? end_statement(p, statement) : NULL;
}

static GpssPlus *parse_other(Definition *d)
{
    GpssParser *p = d->p;
    const GpssToken *token = &p->at.token;
    GpssToken next = gpss_parser_peek(p, 1);

    if (token->kind != GPSS_TOKEN_WORD || token->word->plus) {
        gpss_parser_unexpected(p, _("A PLUS statement is needed. Comments here are written "
                                    "/* like this */."));
        return NULL;
    }
    if (next.kind == GPSS_TOKEN_COLON)
        return parse_labelled(d);
    if (token->word->is_verb && !(token->word->builtin && next.kind == GPSS_TOKEN_OPEN) &&
        !gpss_token_is_operator(&next, GPSS_OP_EQUAL)) {
        GpssLexer lexer = p->at.lexer;
        gpss_notes_error(&p->notes, "statement-in-procedure", token->span,
                         _("%s cannot stand inside a PLUS definition."),
                         gpss_parser_show(p, token));
        gpss_notes_advise(&p->notes, _("Close the definition with END; first. An experiment can "
                                       "pass a command to DoCommand."));
        gpss_lexer_skip_line(&lexer);
        gpss_parser_seek(p, lexer);
        return new_statement(p, GPSS_PLUS_COMPOUND);
    }
    return parse_assignment_or_call(p);
}

static GpssPlus *parse_by_first_word(Definition *d)
{
    switch (d->p->at.token.word->plus) {
    case GPSS_PLUS_WORD_BEGIN:
        return parse_compound(d);
    case GPSS_PLUS_WORD_TEMPORARY:
        return parse_temporary(d);
    case GPSS_PLUS_WORD_IF:
        return parse_conditional(d, GPSS_PLUS_IF);
    case GPSS_PLUS_WORD_WHILE:
        return parse_conditional(d, GPSS_PLUS_WHILE);
    case GPSS_PLUS_WORD_GOTO:
        return parse_goto(d);
    case GPSS_PLUS_WORD_RETURN:
        return parse_return(d->p);
    default:
        return parse_other(d);
    }
}

static const GpssPlus *parse_statement(Definition *d)
{
    GpssPlus *statement = NULL;

    while (d->p->at.token.first_in_line && d->p->at.token.kind == GPSS_TOKEN_SEMICOLON)
        skip_empty_statements(d->p);
    /* One level is kept for the COMPOUND that a declaration or a last label may add. */
    if (gpss_parser_check_depth(d->p, ++d->depth + 1))
        statement = parse_by_first_word(d);
    else
        d->abandoned = true;
    d->depth--;
    return statement;
}

static bool parse_heading(Definition *d, GpssProcedure *procedure)
{
    GpssParser *p = d->p;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();

    if (p->at.token.word->builtin) {
        gpss_notes_error(&p->notes, "reserved-name", p->at.token.span,
                         _("The library already has a procedure %s."),
                         gpss_builtin_name(p->at.token.word->builtin));
        gpss_notes_advise(&p->notes, _("Rename it everywhere, for example to %s_."),
                          gpss_parser_show(p, &p->at.token));
        return false;
    }

    const GpssExpr *name = gpss_parse_name(p);
    if (!name || !gpss_parser_expect(p, GPSS_TOKEN_OPEN, "("))
        return false;
    procedure->name = name->text;
    procedure->span = name->span;
    for (bool more = p->at.token.kind != GPSS_TOKEN_CLOSE; more;
         more = gpss_parser_accept(p, GPSS_TOKEN_COMMA)) {
        GpssExpr *argument = gpss_parse_name(p);
        if (!argument)
            return false;
        declare(p, d->arguments, argument, true);
        g_ptr_array_add(arguments, argument);
    }
    procedure->arguments = gpss_arena_copy_pointers(p->arena, arguments);
    procedure->n_arguments = (int32_t)arguments->len;
    return gpss_parser_expect(p, GPSS_TOKEN_CLOSE, ")");
}

static void check_gotos(Definition *d)
{
    for (guint i = 0; i < d->gotos->len && d->p->notes.n_errors < GPSS_MAX_ERRORS; i++) {
        const GpssExpr *label = d->gotos->pdata[i];
        if (g_hash_table_contains(d->labels, label->text))
            continue;
        gpss_notes_error(&d->p->notes, "undefined-label", label->span,
                         _("This procedure has no label %s."),
                         gpss_parser_spell(d->p, label->text, label->span));
        gpss_notes_advise(&d->p->notes, _("Put %s: before the statement to go to."),
                          gpss_parser_spell(d->p, label->text, label->span));
    }
}

static void add_procedure(GpssParser *p, GpssProcedure *procedure)
{
    if (!g_hash_table_insert(p->procedure_names, (void *)procedure->name, procedure)) {
        gpss_notes_warn(&p->notes, "procedure-redefined", procedure->span,
                        _("%s is defined again; this definition replaces the earlier one."),
                        gpss_parser_spell(p, procedure->name, procedure->span));
        gpss_notes_advise(&p->notes, _("Rename or remove one of the two."));
    }
    g_ptr_array_add(p->procedures, procedure);
}

static void switch_language(GpssParser *p, bool plus)
{
    GpssLexer lexer = p->at.before;

    lexer.plus = plus;
    gpss_parser_seek(p, lexer);
}

void gpss_parse_definition(GpssParser *p)
{
    g_autoptr(GHashTable) arguments = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) gotos = g_ptr_array_new();
    Definition d = {p, arguments, labels, gotos};
    GpssProcedure *procedure = gpss_arena_new(p->arena, GpssProcedure);
    int32_t n_errors = p->notes.n_errors;

    procedure->is_experiment = at_word(p, GPSS_PLUS_WORD_EXPERIMENT);
    procedure->first_line = p->at.token.span.line;
    switch_language(p, true);

    GpssLexer start = p->at.before;
    gpss_parser_advance(p);

    bool has_heading = parse_heading(&d, procedure);
    if (!has_heading)
        skip_statement(p);
    if ((has_heading || at_word(p, GPSS_PLUS_WORD_BEGIN)) &&
        !(procedure->body = parse_statement(&d)) && !d.abandoned)
        skip_statement(p);
    procedure->last_line = p->at.previous.span.line;

    if (p->notes.n_errors == n_errors)
        check_gotos(&d);
    if (p->notes.n_errors == n_errors)
        add_procedure(p, procedure);
    else
        gpss_parser_leave_out(p, start);
    switch_language(p, false);
    if (d.abandoned)
        gpss_parser_skip_line(p);
}
