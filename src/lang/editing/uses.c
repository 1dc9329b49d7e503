#include "lang/editing/uses.h"

#include "base/error.h"
#include "base/i18n.h"
#include "lang/lexer.h"

#include <string.h>

static const GpssNameUse *find_at(const GArray *uses, GpssSpan at)
{
    for (guint i = 0; i < uses->len; i++) {
        if (gpss_span_touches(g_array_index(uses, GpssNameUse, i).span, at))
            return &g_array_index(uses, GpssNameUse, i);
    }
    return NULL;
}

static const GpssProcedure *scope_of(const GpssNameUse *use)
{
    return use->kind == GPSS_USE_LOCAL || use->kind == GPSS_USE_LOCAL_DEFINITION ? use->procedure
                                                                                 : NULL;
}

static void collect(const GpssNameUse *use, void *uses)
{
    g_array_append_vals(uses, use, 1);
}

static GArray *collect_all(const GpssModel *model)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(GpssNameUse));

    gpss_model_walk_names(model, collect, all);
    return all;
}

static int compare_uses(gconstpointer a, gconstpointer b)
{
    return gpss_span_compare(((const GpssNameUse *)a)->span, ((const GpssNameUse *)b)->span);
}

static GArray *select_same(const GpssModel *model, const GArray *all, const GpssNameUse *here)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(GpssNameUse));

    for (guint i = 0; i < all->len; i++) {
        const GpssNameUse *use = &g_array_index(all, GpssNameUse, i);

        if (g_str_equal(use->name, here->name) && scope_of(use) == scope_of(here) &&
            model->files[use->span.file].first == use->span.file)
            collect(use, uses);
    }
    g_array_sort(uses, compare_uses);
    return uses;
}

GArray *gpss_uses_find(const GpssModel *model, GpssSpan at)
{
    g_autoptr(GArray) all = collect_all(model);
    const GpssNameUse *here = find_at(all, at);

    return here ? select_same(model, all, here) : NULL;
}

bool gpss_uses_are_global(const GArray *uses)
{
    return !scope_of(&g_array_index(uses, GpssNameUse, 0));
}

/* Higher is better; 0 will not do. */
static int rank_as_definition(const GpssNameUse *use, const GpssNameUse *here)
{
    bool same_kind = use->entity == here->entity;

    switch (use->kind) {
    case GPSS_USE_DEFINITION:
        return same_kind ? 4 : use->entity == GPSS_ENTITY_NONE || !here->entity ? 3 : 1;
    case GPSS_USE_PROCEDURE:
    case GPSS_USE_LOCAL_DEFINITION:
        return 4;
    case GPSS_USE_ASSIGNMENT:
        return 2;
    case GPSS_USE_ENTITY:
        return same_kind && use->entity != GPSS_ENTITY_BLOCK &&
                       !gpss_entity_kind_needs_definition(use->entity)
                   ? 2
                   : 0;
    default:
        return 0;
    }
}

const GpssNameUse *gpss_uses_find_definition(const GArray *uses, GpssSpan at)
{
    const GpssNameUse *here = find_at(uses, at), *best = NULL;
    int best_rank = 0;

    for (guint i = 0; here && i < uses->len; i++) {
        const GpssNameUse *use = &g_array_index(uses, GpssNameUse, i);
        int rank = rank_as_definition(use, here);

        if (rank > best_rank) {
            best = use;
            best_rank = rank;
        }
    }
    return best;
}

static bool check_spelling(const char *name, GError **error)
{
    const GpssWord *word = gpss_word_find(name, strlen(name));

    if (!g_regex_match_simple("^[A-Za-z][A-Za-z0-9_]*\\z", name, 0, 0))
        return gpss_refuse(
            error, _("A name is a Latin letter followed by letters, digits and underscores."));
    if (gpss_word_is_reserved(name, strlen(name)) || word->keyword || word->builtin)
        return gpss_refuse(
            error, _("%s already means something in GPSS. Any name with an underscore is safe."),
            name);
    return true;
}

/* A local name hides a global one, so those two clash as well. */
static bool check_free(const GpssModel *model, const GpssNameUse *old, const char *name,
                       GError **error)
{
    g_autoptr(GArray) all = collect_all(model);

    for (guint i = 0; i < all->len; i++) {
        const GpssNameUse *use = &g_array_index(all, GpssNameUse, i);

        if (g_ascii_strcasecmp(use->name, name) != 0 || g_str_equal(use->name, old->name) ||
            (scope_of(old) && use->procedure != scope_of(old)))
            continue;
        if (model->n_files > 1)
            return gpss_refuse(error, _("The model already has the name %s, on line %d of %s."),
                               name, use->span.line, model->files[use->span.file].name);
        return gpss_refuse(error, _("The model already has the name %s, on line %d."), name,
                           use->span.line);
    }
    return true;
}

bool gpss_check_new_name(const GpssModel *model, const char *name, GError **error)
{
    return check_spelling(name, error) &&
           check_free(model, &(GpssNameUse){.name = ""}, name, error);
}

static bool check_complete(const GpssModel *model, const char *old, GError **error)
{
    for (int32_t i = 0; i < model->n_diagnostics; i++) {
        if (g_str_equal(model->diagnostics[i].code, "bad-include"))
            return gpss_refuse(error,
                               _("An included file cannot be read, and the name may stand in it. "
                                 "Mend that first."));
    }
    for (int32_t i = 0; i < model->n_unread_words; i++) {
        if (g_str_equal(model->unread_words[i], old) || model->n_errors >= GPSS_MAX_ERRORS)
            return gpss_refuse(error,
                               _("The name stands on a line with an error. Mend that first."));
    }
    return true;
}

/* The text in a string that DoCommand is given is model text, too. */
static void replace_in_string(GpssEdits *edits, const GpssToken *string, const char *old,
                              const char *name)
{
    g_autofree char *inside = g_strndup(string->start + 1, string->size - 1);
    GpssLexer lexer = gpss_lexer_start(inside, false);

    for (GpssToken token = gpss_lexer_next(&lexer); token.kind != GPSS_TOKEN_END;
         token = gpss_lexer_next(&lexer)) {
        if (token.kind == GPSS_TOKEN_WORD && gpss_token_is(&token, old)) {
            GpssSpan span = string->span;
            span.column += 1 + (int32_t)g_utf8_pointer_to_offset(inside, token.start);
            span.length = token.span.length;
            gpss_edits_replace(edits, span, name);
        }
    }
}

static bool is_in_procedure(const GpssModel *model, int32_t file, int line)
{
    for (int32_t i = 0; i < model->n_procedures; i++) {
        const GpssProcedure *procedure = model->procedures[i];

        if (procedure->span.file == file && procedure->first_line <= line &&
            line <= procedure->last_line)
            return true;
    }
    return false;
}

/* Two or more spaces after the token put what follows in a column. They take up as much as they
 * can of the characters that the line has gained; the rest is returned. */
static int keep_column(GpssEdits *edits, const GpssToken *token, int gained)
{
    const char *gap = token->start + token->size;
    int width = (int)strspn(gap, " ");

    if (gained == 0 || width < 2 || gap[width] == '\n' || gap[width] == '\0')
        return gained;
    g_autofree char *spaces = g_strnfill(MAX(1, width - gained), ' ');
    GpssSpan span = token->span;
    span.column += span.length;
    span.length = width;
    gpss_edits_replace(edits, span, spaces);
    return gained - width + (int)strlen(spaces);
}

static void rewrite(GpssEdits *edits, int32_t file, const GArray *uses, const GpssNameUse *old,
                    const char *name)
{
    const GpssModel *model = edits->model;
    const char *text = model->files[file].text;
    const GpssNameUse *use = (const GpssNameUse *)uses->data;
    guint next = 0;
    int gained = 0;
    bool in_command = false;
    GpssLexer lexer = gpss_lexer_start(text, model->settings.swap_star_and_hash);

    lexer.file = file;
    lexer.plus = is_in_procedure(model, file, 1);
    for (GpssToken token = gpss_lexer_next(&lexer); token.kind != GPSS_TOKEN_END;
         token = gpss_lexer_next(&lexer)) {
        while (next < uses->len && gpss_span_compare(use[next].span, token.span) < 0)
            next++;
        if (next < uses->len && gpss_span_compare(use[next].span, token.span) == 0) {
            gpss_edits_replace(edits, token.span, name);
            gained += (int)strlen(name) - token.span.length;
        } else if (token.kind == GPSS_TOKEN_STRING && in_command && !scope_of(old)) {
            replace_in_string(edits, &token, old->name, name);
        } else if (token.kind == GPSS_TOKEN_NEWLINE) {
            lexer.plus = is_in_procedure(model, file, token.span.line + 1);
            gained = 0;
        }
        gained = keep_column(edits, &token, gained);
        in_command = lexer.plus && token.kind != GPSS_TOKEN_SEMICOLON &&
                     (in_command || token.word->builtin == GPSS_BUILTIN_DOCOMMAND);
    }
}

static GpssEdits *rename_uses(const GpssModel *model, const GArray *all, const GpssNameUse *old,
                              const char *name, GError **error)
{
    if (!check_complete(model, old->name, error) || !check_spelling(name, error) ||
        !check_free(model, old, name, error))
        return NULL;

    g_autoptr(GArray) uses = select_same(model, all, old);
    GpssEdits *edits = gpss_edits_new(model);
    for (int32_t file = 0; file < model->n_files; file++) {
        if (model->files[file].first == file)
            rewrite(edits, file, uses, old, name);
    }
    return edits;
}

GpssEdits *gpss_rename(const GpssModel *model, GpssSpan at, const char *name, GError **error)
{
    g_autoptr(GArray) all = collect_all(model);
    const GpssNameUse *here = find_at(all, at);

    if (!here)
        return gpss_refuse(error, _("Put the cursor on a name, in a line that has no errors."));
    return rename_uses(model, all, here, name, error);
}

GpssEdits *gpss_rename_global(const GpssModel *model, const char *old, const char *name,
                              GError **error)
{
    g_autoptr(GArray) all = collect_all(model);
    g_autofree char *upper = g_ascii_strup(old, -1);

    return rename_uses(model, all, &(GpssNameUse){.name = upper}, name, error);
}

char *gpss_rename_in_expression(const char *expression, const char *old, const char *name,
                                bool only_in_snas)
{
    GString *renamed = g_string_new(NULL);
    GpssLexer lexer = gpss_lexer_start(expression, false);
    const char *rest = expression;
    bool in_sna = false;

    for (GpssToken token = gpss_lexer_next(&lexer); token.kind != GPSS_TOKEN_END;
         token = gpss_lexer_next(&lexer)) {
        if (token.kind == GPSS_TOKEN_WORD && gpss_token_is(&token, old) &&
            (in_sna || !only_in_snas)) {
            g_string_append(g_string_append_len(renamed, rest, token.start - rest), name);
            rest = token.start + token.size;
        }
        in_sna = token.kind == GPSS_TOKEN_DOLLAR;
    }
    return g_string_free(g_string_append(renamed, rest), FALSE);
}
