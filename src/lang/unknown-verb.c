/* A first word that is no verb is read as a label, so either of the first two may be at fault. */
#include "lang/parser.h"

#include "base/i18n.h"
#include "lang/dialect.h"
#include "lang/spelling.h"

#include <string.h>

typedef struct {
    GpssToken token;
    const char *verb; /* NULL if it resembles none */
    const char *rest; /* what is glued to the verb, or NULL */
    int32_t distance;
} Reading;

static bool is_operator_of(GpssVerb verb, const char *text)
{
    GpssKeyword keyword = gpss_word_find(text, strlen(text))->keyword;

    const GpssVerbInfo *info = gpss_verb_info(verb);

    return (info->operators | info->operands[0].keywords) & GPSS_KEYWORD_BIT(keyword);
}

static bool starts_field(const GpssToken *token)
{
    return token->after_blank && !gpss_token_ends_line(token) && token->kind != GPSS_TOKEN_COMMA;
}

static Reading read_as_verb(GpssParser *p, GpssToken token, const GpssToken *next)
{
    Reading reading = {token};

    if (token.kind != GPSS_TOKEN_WORD)
        return reading;

    const char *word = gpss_parser_text(p, &token, &token);
    GpssGuess guess = {.word = word};
    for (GpssVerb verb = 0; verb < GPSS_N_VERBS; verb++) {
        const GpssVerbInfo *info = gpss_verb_info(verb);
        size_t size = strlen(info->name);

        gpss_guess_offer(&guess, info->name);
        if (g_ascii_strncasecmp(word, info->name, size) != 0)
            continue;

        const char *rest = word + size + (word[size] == '_');
        bool is_operand = !starts_field(next) && !info->needs_operator &&
                          gpss_verb_count_operands(verb) > 0 &&
                          (g_ascii_isdigit(*rest) ||
                           (info->operands[0].required && (info->is_block || info->needs_label)));
        if (*rest && (is_operand || is_operator_of(verb, rest)))
            reading = (Reading){token, info->name, rest, 1};
    }
    gpss_guess_offer(&guess, "SIMULATE");
    gpss_guess_offer(&guess, "PROCEDURE");
    gpss_guess_offer(&guess, "EXPERIMENT");
    return reading.verb ? reading : (Reading){token, guess.nearest, NULL, guess.distance};
}

static void report_reading(GpssParser *p, const Reading *reading)
{
    GpssSpan span = reading->token.span;
    const char *word = gpss_parser_show(p, &reading->token);

    if (reading->rest) {
        g_autofree char *apart = g_strdup_printf("%s %s", reading->verb, reading->rest);
        gpss_notes_error(&p->notes, "glued-verb", span, _("In %s the blank after %s is missing."),
                         word, reading->verb);
        gpss_notes_replace(&p->notes, span, apart);
        g_ptr_array_add(p->unread_words,
                        gpss_arena_take(p->arena, g_ascii_strup(reading->rest, -1)));
        return;
    }
    gpss_notes_error(&p->notes, "unknown-verb", span, _("There is no block or command %s."), word);
    if (reading->verb)
        gpss_notes_suggest(&p->notes, span, reading->verb);
    else
        gpss_notes_advise(&p->notes, _("Check its spelling. If the line is a comment, start it "
                                       "with a semicolon."));
}

static bool explain_dialect(GpssParser *p, const GpssToken *token)
{
    const char *word = gpss_parser_show(p, token);
    const GpssDialectWord *entry =
        token->kind == GPSS_TOKEN_WORD ? gpss_dialect_find(GPSS_DIALECT_VERB, word) : NULL;

    if (entry)
        gpss_dialect_explain(&p->notes, GPSS_SEVERITY_ERROR, token->span, word, entry);
    return entry != NULL;
}

/* Taking a token reports what is wrong with it. It is the present one or the next. */
static void refuse_spelling_of(GpssParser *p, const GpssToken *token)
{
    if (token->start != p->at.token.start)
        gpss_parser_seek(p, p->at.lexer);
    gpss_parser_advance(p);
}

static bool explain_lookalike(GpssParser *p, const GpssToken *token)
{
    if (!gpss_token_is_foreign_word(token))
        return false;

    g_autofree char *latin = gpss_spelling_replace_lookalikes(gpss_parser_text(p, token, token));
    if (!latin || strlen(latin) < 3)
        return false;
    const GpssDialectWord *entry = gpss_dialect_find(GPSS_DIALECT_VERB, latin);
    if (entry) {
        gpss_dialect_explain(&p->notes, GPSS_SEVERITY_ERROR, token->span, latin, entry);
        return true;
    }
    refuse_spelling_of(p, token);
    return true;
}

static bool explain_invisible(GpssParser *p, const GpssToken *token)
{
    if (token->kind != GPSS_TOKEN_OTHER || g_unichar_isprint(g_utf8_get_char(token->start)))
        return false;
    refuse_spelling_of(p, token);
    return true;
}

static void refuse_stray_text(GpssParser *p)
{
    GpssSpan span = p->at.token.span;
    gunichar first = g_utf8_get_char(p->at.token.start);

    gpss_notes_error(&p->notes, "not-a-statement", span,
                     _("This line is neither a block nor a command."));
    if (first >= 0x80 && g_unichar_get_script(first) != G_UNICODE_SCRIPT_CYRILLIC)
        gpss_notes_advise(&p->notes,
                          _("If it is a comment, start it with a semicolon. If it looks garbled, "
                            "the file holds a NUL byte, or its encoding must be named."));
    else
        gpss_notes_advise(&p->notes, _("If it is a comment, start it with a semicolon."));
    gpss_notes_fix(&p->notes, (GpssSpan){span.file, span.line, 1, 0}, "; ");
}

static void explain_symbol(GpssParser *p, const GpssToken *second)
{
    const GpssToken *first = &p->at.token;

    if (gpss_token_is_operator(first, GPSS_OP_REMAINDER)) {
        gpss_notes_error(&p->notes, "other-dialect", first->span,
                         _("@file is how GPSS/PC includes a file."));
        gpss_notes_advise(&p->notes, _("Write %s instead."), "INCLUDE \"file.txt\"");
    } else if (first->kind == GPSS_TOKEN_NUMBER && second->kind == GPSS_TOKEN_COMMA) {
        gpss_notes_error(&p->notes, "not-a-statement", first->span,
                         _("These look like the points of a function, but no FUNCTION stands "
                           "above them."));
        gpss_notes_advise(&p->notes, _("Put them directly under their FUNCTION line."));
    } else if (first->malformed && second->word->is_verb) {
        gpss_parser_advance(p);
    } else {
        refuse_stray_text(p);
    }
}

void gpss_explain_missing_verb(GpssParser *p)
{
    GpssToken first = p->at.token, second = gpss_parser_peek(p, 1), third = gpss_parser_peek(p, 2);
    GpssToken none = {.kind = GPSS_TOKEN_END, .word = gpss_word_find("", 0), .start = ""};

    if (explain_invisible(p, &first) || explain_invisible(p, &second))
        return;
    if (first.kind != GPSS_TOKEN_WORD) {
        explain_symbol(p, &second);
        return;
    }

    bool labelled = starts_field(&third) && second.kind == GPSS_TOKEN_WORD;
    Reading early = read_as_verb(p, first, &second);
    Reading late = read_as_verb(p, second.after_blank ? second : none, &third);
    /* "Window SEZE Desk" has a label, not a command of GPSS/PC. */
    if (explain_lookalike(p, &first) || explain_lookalike(p, &second) ||
        (!(labelled && late.verb) && explain_dialect(p, &first)) ||
        (second.after_blank && explain_dialect(p, &second)))
        return;
    if (first.word->plus || gpss_token_is_operator(&second, GPSS_OP_EQUAL)) {
        gpss_notes_error(&p->notes, "plus-outside-procedure", first.span,
                         _("A PLUS statement can stand only inside a PROCEDURE or EXPERIMENT."));
        gpss_notes_advise(&p->notes, _("Move it into one, or check its BEGIN and END. Outside, a "
                                       "name gets its value from EQU."));
        return;
    }
    if (late.verb && (!early.verb || late.distance < early.distance + labelled)) {
        report_reading(p, &late);
    } else if (early.verb) {
        report_reading(p, &early);
    } else if (gpss_token_is_foreign_word(&first)) {
        refuse_stray_text(p);
    } else if (gpss_token_ends_line(&second)) {
        gpss_notes_error(&p->notes, "unknown-verb", first.span,
                         _("%s is not a block or command, and none follows it."),
                         gpss_parser_show(p, &first));
        gpss_notes_advise(&p->notes, _("A label stands on the same line as its block."));
    } else {
        report_reading(p, labelled ? &late : &early);
    }
}
