#include "language/coverage.h"

#include "language/cases.h"

/* The same names serve to note what a model uses and to list what the tables hold. */

static char *name_operator(GpssVerb verb, GpssKeyword keyword)
{
    return g_strdup_printf("%s %s", gpss_verb_name(verb), gpss_keyword_name(keyword));
}

static char *name_mode(GpssVerb verb, int32_t operand, GpssKeyword keyword)
{
    return g_strdup_printf("%s %c=%s", gpss_verb_name(verb), 'A' + operand,
                           gpss_keyword_name(keyword));
}

static char *name_function(char type)
{
    return g_strdup_printf("FUNCTION of type %c", type);
}

static char *name_sna(GpssSna sna)
{
    return g_strconcat("SNA ", gpss_sna_name(sna), NULL);
}

static char *name_builtin(GpssBuiltin builtin)
{
    return g_strconcat(gpss_builtin_name(builtin), "()", NULL);
}

static void note_expr(GHashTable *used, const GpssExpr *expr)
{
    if (!expr)
        return;
    if (expr->kind == GPSS_EXPR_SNA)
        g_hash_table_add(used, name_sna(expr->sna));
    if (expr->kind == GPSS_EXPR_CALL)
        g_hash_table_add(used, name_builtin(expr->builtin));
    for (int32_t i = 0; i < expr->n_args; i++)
        note_expr(used, expr->args[i]);
}

static void note_statement(GHashTable *used, const GpssStatement *statement)
{
    g_hash_table_add(used, g_strdup(gpss_verb_name(statement->verb)));
    g_hash_table_add(used, name_operator(statement->verb, statement->op));
    if (statement->function_type)
        g_hash_table_add(used, name_function(statement->function_type));
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        g_hash_table_add(used,
                         name_mode(statement->verb, i, gpss_statement_get_keyword(statement, i)));
        note_expr(used, statement->operands[i]);
    }
}

static void note_plus(GHashTable *used, const GpssPlus *plus)
{
    note_expr(used, plus->value);
    for (int32_t i = 0; i < plus->n_children; i++)
        note_plus(used, plus->children[i]);
}

static void note_model(GHashTable *used, GpssModel *owned)
{
    g_autoptr(GpssModel) model = owned;

    if (model->n_files > 1)
        g_hash_table_add(used, g_strdup(gpss_verb_name(GPSS_VERB_INCLUDE)));
    for (int32_t i = 0; i < model->n_blocks; i++)
        note_statement(used, model->blocks[i]);
    for (int32_t i = 0; i < model->n_commands; i++)
        note_statement(used, model->commands[i]);
    for (int32_t i = 0; i < model->n_procedures; i++)
        note_plus(used, model->procedures[i]->body);
}

static void note_stop(GHashTable *used, const char *line)
{
    static const char mark[] = "expect stop: ";
    const char *code = strstr(line, mark);

    if (code) {
        code += strlen(mark);
        g_hash_table_add(used, g_strndup(code, strcspn(code, " ")));
    }
}

static void note_case(GHashTable *used, const Case *source)
{
    g_autoptr(GpssFiles) files = gpss_files_new(source->folder, NULL);
    g_auto(GStrv) lines = g_strsplit(source->text, "\n", -1);

    note_model(used, gpss_model_new(source->text, "", &source->settings, files));
    for (int i = 0; lines[i]; i++) {
        g_autofree char *sent = line_dup_after(lines[i], "* send:");
        g_autofree char *claim = line_dup_after(lines[i], "* expect:");
        g_auto(GStrv) sides = claim ? g_strsplit(claim, " = ", 2) : NULL;
        g_autoptr(GpssModel) watched = claim ? gpss_model_new_expression(sides[0], NULL) : NULL;

        note_stop(used, lines[i]);
        if (sent)
            note_model(used, gpss_model_new_interactive(sent, NULL, NULL));
        if (watched && watched->n_commands > 0)
            note_expr(used, watched->commands[0]->operands[0]);
    }
}

static void require(GHashTable *used, GString *missing, char *name)
{
    if (!g_hash_table_contains(used, name))
        g_string_append_printf(missing, "\n  %s", name);
    g_free(name);
}

static void require_verb(GHashTable *used, GString *missing, GpssVerb verb)
{
    const GpssVerbInfo *info = gpss_verb_info(verb);

    require(used, missing, g_strdup(info->name));
    for (GpssKeyword keyword = 1; keyword < GPSS_N_KEYWORDS; keyword++) {
        if (info->operators & GPSS_KEYWORD_BIT(keyword))
            require(used, missing, name_operator(verb, keyword));
        for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
            if (info->operands[i].keywords & GPSS_KEYWORD_BIT(keyword))
                require(used, missing, name_mode(verb, i, keyword));
        }
    }
}

static void require_stops(GHashTable *used, GString *missing)
{
    static const char *const codes[] = {
#define FAULT(id, code, ...) code,
#include "engine/faults.def"
#undef FAULT
    };
    /* These depend on whoever runs the model, and are tested with the command line. */
    static const char *const of_the_host[] = {"block-limit", "time-limit", "out-of-memory",
                                              "watch-has-effect", NULL};

    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        if (!g_strv_contains(of_the_host, codes[i]))
            require(used, missing, g_strdup(codes[i]));
    }
}

char *coverage_list_missing(const GPtrArray *cases)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *missing = g_string_new(NULL);

    for (guint i = 0; i < cases->len; i++)
        note_case(used, cases->pdata[i]);
    for (GpssVerb verb = 0; verb < GPSS_N_VERBS; verb++)
        require_verb(used, missing, verb);
    for (const char *type = "CDELM"; *type; type++)
        require(used, missing, name_function(*type));
    for (GpssSna sna = 0; sna < GPSS_N_SNAS; sna++)
        require(used, missing, name_sna(sna));
    for (GpssBuiltin builtin = 1; builtin < GPSS_N_BUILTINS; builtin++)
        require(used, missing, name_builtin(builtin));
    require_stops(used, missing);
    return g_string_free(missing, FALSE);
}
