/* The table of definitions: what each element of the model stands for, as its comments tell. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/editing/describe.h"
#include "project/measures.h"

typedef struct {
    GpssEntityKind kind; /* NONE for a user variable */
    char *name;
    const GpssStatement *statement; /* that tells most about it; NULL if only PLUS names it */
    int rank;
} Element;

typedef struct {
    GPtrArray *elements;
    GHashTable *by_key;
} Census;

static void free_element(gpointer element)
{
    g_free(((Element *)element)->name);
    g_free(element);
}

/* A definition tells more than a block that acts on the element, and that more than a mention. */
static int rank_statement(const GpssStatement *statement, bool defines, bool acts)
{
    return !statement ? 0 : defines ? 4 : !acts ? 1 : statement->comment ? 3 : 2;
}

static void note(Census *self, GpssEntityKind kind, const char *name,
                 const GpssStatement *statement, int rank)
{
    g_autofree char *key = g_strdup_printf("%d %s", kind, name);
    Element *element = g_hash_table_lookup(self->by_key, key);
    if (!element) {
        element = g_new(Element, 1);
        *element = (Element){kind, g_strdup(name), .rank = -1};
        g_ptr_array_add(self->elements, element);
        g_hash_table_insert(self->by_key, g_steal_pointer(&key), element);
    }
    if (rank > element->rank) {
        element->statement = statement;
        element->rank = rank;
    }
}

static void note_name(const GpssNameUse *use, void *data)
{
    bool defines = use->kind == GPSS_USE_DEFINITION;
    if (use->entity == GPSS_ENTITY_BLOCK ||
        !(defines || use->kind == GPSS_USE_ENTITY || use->kind == GPSS_USE_ASSIGNMENT))
        return;
    bool acts = use->statement && use->statement->block && gpss_expr_is_name(use->expr);
    note(data, use->entity, use->name, use->statement,
         rank_statement(use->statement, defines, acts));
}

static void note_numbers(Census *self, const GpssStatement *block)
{
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        GpssEntityKind kind = gpss_statement_describe_operand(block, i).entity;
        if (gpss_expr_is_number(block->operands[i]) && kind > GPSS_ENTITY_BLOCK)
            note(self, kind, gpss_number_exact(block->operands[i]->number).text, block,
                 rank_statement(block, false, true));
    }
}

static void add_row(GpssSheet *sheet, const char *name, const char *kind, const char *statement,
                    const char *meaning)
{
    gpss_sheet_add_text(sheet, name);
    gpss_sheet_add_text(sheet, kind);
    gpss_sheet_add_text(sheet, statement);
    gpss_sheet_add_text(sheet, meaning);
}

/* Without its label, and with its columns closed up. */
static char *quote(const GpssModel *model, const GpssStatement *statement)
{
    GpssSpan span = statement->verb_span;
    span.length = statement->span.column + statement->span.length - span.column;
    g_autofree char *text = gpss_model_dup_text(model, span);
    GString *out = g_string_new(NULL);
    for (const char *at = g_strdelimit(text, "\t", ' '); *at; at++)
        if (*at != ' ' || at[1] != ' ')
            g_string_append_c(out, *at);
    return g_string_free(out, FALSE);
}

static void add_transactions(GpssSheet *sheet, const GpssModel *model)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);
    for (int32_t i = 0, segment = 0; i < model->n_blocks; i++) {
        const GpssStatement *block = model->blocks[i];
        if (block->verb != GPSS_VERB_GENERATE)
            continue;
        g_autofree char *name = g_strdup_printf(_("Segment %d"), ++segment);
        g_autofree char *text = quote(model, block);
        g_autofree char *meaning = block->comment ? g_strdup(block->comment)
                                                  : gpss_describe_statement(model, names, block);
        add_row(sheet, name, _("transactions"), text, meaning);
    }
}

static void add_element(GpssSheet *sheet, const GpssModel *model, const Element *element)
{
    const GpssStatement *statement = element->statement;
    g_autofree char *text = statement ? quote(model, statement) : NULL;
    const char *kind = element->kind ? gpss_entity_kind_noun(element->kind) : _("user variable");
    add_row(sheet, element->name, kind, text,
            statement && element->rank > 1 ? statement->comment : NULL);
}

void gpss_list_definitions(GpssAssembly *assembly, GPtrArray *entries)
{
    gpss_entries_add(entries, _("Table of definitions"), "definitions");
}

bool gpss_write_definitions(GpssAssembly *assembly, const char *argument, GError **error)
{
    const GpssModel *model = assembly->model;
    g_autoptr(GPtrArray) elements = g_ptr_array_new_with_free_func(free_element);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Census census = {elements, by_key};
    gpss_model_walk_names(model, note_name, &census);
    for (int32_t i = 0; i < model->n_blocks; i++)
        note_numbers(&census, model->blocks[i]);

    g_autoptr(GpssSheet) sheet = gpss_sheet_new(_("Elements of the model and their meaning"));
    gpss_sheet_add_column(sheet, "element", _("Element"), NULL);
    gpss_sheet_add_column(sheet, "kind", _("Kind"), NULL);
    gpss_sheet_add_column(sheet, "statement", _("Statement"), NULL);
    gpss_sheet_add_column(sheet, "meaning", _("Meaning"), NULL);
    add_transactions(sheet, model);
    /* User variables, of kind 0, come last. */
    for (GpssEntityKind kind = 1; kind <= GPSS_N_ENTITY_KINDS; kind++)
        for (guint i = 0; i < elements->len; i++)
            if (((Element *)elements->pdata[i])->kind == kind % GPSS_N_ENTITY_KINDS)
                add_element(sheet, model, elements->pdata[i]);
    for (int32_t i = 0; i < model->n_procedures; i++)
        add_row(sheet, model->procedures[i]->name, _("PLUS procedure"),
                model->procedures[i]->is_experiment ? "EXPERIMENT" : "PROCEDURE", NULL);
    const char *unit = gpss_project_get_time_unit(assembly->project);
    if (unit)
        add_row(sheet, "AC1", _("unit of model time"), NULL, unit);
    gpss_paper_add_table(assembly->paper, NULL, sheet);
    return true;
}
