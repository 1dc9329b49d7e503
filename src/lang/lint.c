#include "lang/lint.h"

#include "base/progress.h"
#include "lang/lexer.h"
#include "lang/lint/linter.h"
#include "lang/spelling.h"

enum {
    MOST_GUESSES = 100000
};

typedef struct {
    GpssLint public;
    GpssModel *model;
    GpssArena arena;
} Lint;

const char *gpss_linter_quote(GpssLinter *linter, GpssSpan span)
{
    if (gpss_notes_are_full(linter->notes))
        return "";
    return gpss_arena_take(linter->notes->arena, gpss_model_dup_text(linter->model, span));
}

bool gpss_linter_suggest(GpssLinter *linter, const char *name, GpssSpan span, GpssEntityKind kind,
                         GpssNameFilter *fits)
{
    const GPtrArray *all = gpss_names_list(linter->names);
    GpssGuess guess = {.word = name};

    for (guint i = 0; i < all->len && linter->guesses_left > 0; i++, linter->guesses_left--) {
        const GpssName *candidate = all->pdata[i];
        if (!g_str_equal(candidate->name, name) && fits(candidate, kind))
            gpss_guess_offer(&guess, candidate->name);
    }
    if (!guess.nearest)
        return false;

    const GArray *uses = gpss_names_find(linter->names, guess.nearest)->uses;
    gpss_notes_suggest(linter->notes, span,
                       gpss_linter_quote(linter, g_array_index(uses, GpssNameUse, 0).span));
    return true;
}

void gpss_linter_visit_expressions(GpssLinter *linter, GpssExprCheck *check)
{
    for (guint i = 0; i < linter->nodes->len; i++)
        check(linter, linter->nodes->pdata[i]);
}

/* DoCommand can run any string as a statement. */
static void note_words_of_string(GpssLinter *linter, const GpssExpr *expr)
{
    if (expr->kind != GPSS_EXPR_STRING)
        return;

    GpssLexer lexer = gpss_lexer_start(expr->text, false);
    for (GpssToken token; (token = gpss_lexer_next(&lexer)).kind != GPSS_TOKEN_END;) {
        if (token.kind == GPSS_TOKEN_WORD)
            g_hash_table_add(
                linter->unseen,
                gpss_arena_take(linter->notes->arena, g_ascii_strup(token.start, token.size)));
    }
}

/* Past an INCLUDE that failed, or the point where reading stopped, anything may be defined. */
static bool was_read_through(const GpssModel *model)
{
    for (int32_t i = 0; i < model->n_diagnostics; i++) {
        const char *code = model->diagnostics[i].code;
        if (g_str_equal(code, "bad-include") || g_str_equal(code, "too-large"))
            return false;
    }
    return model->n_errors < GPSS_MAX_ERRORS;
}

static void run_passes(const GpssModel *model, GpssNotes *notes)
{
    g_autoptr(GpssFlow) flow = gpss_flow_new(model);
    g_autoptr(GHashTable) unseen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    GpssLinter linter = {model,        flow, gpss_flow_get_names(flow), notes, unseen,
                         MOST_GUESSES, nodes};

    for (int32_t i = 0; i < model->n_unread_words; i++)
        g_hash_table_add(unseen, (void *)model->unread_words[i]);
    for (int32_t i = 0; i < model->n_statements; i++)
        gpss_statement_list_nodes(model->statements[i], nodes);
    guint first_of_plus = nodes->len;
    for (int32_t i = 0; i < model->n_procedures; i++)
        gpss_plus_list_nodes(model->procedures[i]->body, nodes);
    for (guint i = first_of_plus; i < nodes->len; i++)
        note_words_of_string(&linter, nodes->pdata[i]);

    if (was_read_through(model))
        gpss_lint_names(&linter);
    gpss_lint_operands(&linter);
    gpss_lint_commands(&linter);
    gpss_lint_seeds(&linter);
    gpss_lint_thousandths(&linter);
    if (model->n_errors == 0 && gpss_progress_check(NULL)) {
        gpss_lint_parameters(&linter);
        gpss_lint_paths(&linter);
        gpss_lint_holding(&linter);
    }
}

GpssLint *gpss_lint_new(GpssModel *model)
{
    Lint *lint = g_new0(Lint, 1);
    GpssNotes notes = gpss_notes_start(&lint->arena);

    lint->model = gpss_model_ref(model);
    g_array_append_vals(notes.diagnostics, model->diagnostics, (guint)model->n_diagnostics);
    lint->public.n_errors = notes.n_errors = model->n_errors;
    run_passes(model, &notes);
    lint->public.diagnostics = gpss_notes_finish(&notes, &lint->public.n_diagnostics);
    return &lint->public;
}

void gpss_lint_free(GpssLint *lint)
{
    Lint *whole = (Lint *)lint;

    gpss_arena_clear(&whole->arena);
    gpss_model_unref(whole->model);
    g_free(whole);
}
