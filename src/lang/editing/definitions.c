#include "lang/editing/definitions.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/editing/describe.h"
#include "lang/editing/fragments.h"
#include "lang/editing/remarks.h"

#include <string.h>

enum {
    COMMENT_COLUMN = 39
};

/* How much a statement tells about an element. One with a comment ranks one higher. */
enum {
    MENTIONS = 1,
    ACTS = 3,
    DEFINES = 5,
};

typedef struct {
    GpssEntityKind kind; /* NONE for a user variable */
    char *name, *spelling;
    double number;                  /* if it has no name */
    const GpssStatement *statement; /* NULL if only PLUS names it */
    int rank;
} Element;

typedef struct {
    const GpssModel *model;
    GpssNames *names;
    GpssRemarks *remarks;
    GPtrArray *elements;
    GHashTable *by_key;  /* Element */
    GHashTable *legends; /* GpssRemark, by the name in upper case */
    int32_t legend_line; /* of file 0, where a new one goes */
    GPtrArray *definitions;
} Census;

/* By which a legend tells apart entities that have one name, or only a number. */
static const char *const prefixes[GPSS_N_ENTITY_KINDS] = {
    [GPSS_ENTITY_FACILITY] = "F",       [GPSS_ENTITY_QUEUE] = "Q",
    [GPSS_ENTITY_STORAGE] = "S",        [GPSS_ENTITY_TABLE] = "TB",
    [GPSS_ENTITY_CHAIN] = "CH",         [GPSS_ENTITY_XACT_GROUP] = "GT",
    [GPSS_ENTITY_NUMERIC_GROUP] = "GN", [GPSS_ENTITY_SWITCH] = "LS",
    [GPSS_ENTITY_SAVEVALUE] = "X",      [GPSS_ENTITY_MATRIX] = "MX",
    [GPSS_ENTITY_FUNCTION] = "FN",      [GPSS_ENTITY_VARIABLE] = "V",
    [GPSS_ENTITY_RANDOM] = "RN",        [GPSS_ENTITY_DATA_STREAM] = "Stream",
    [GPSS_ENTITY_PARAMETER] = "P",
};

static void free_element(gpointer data)
{
    Element *element = data;
    g_free(element->name);
    g_free(element->spelling);
    g_free(element);
}

static Element *find_element(const Census *self, GpssEntityKind kind, const char *name)
{
    g_autofree char *key = g_strdup_printf("%d %s", kind, name);
    return g_hash_table_lookup(self->by_key, key);
}

static Element *note(Census *self, GpssEntityKind kind, const char *name, GpssSpan span,
                     const GpssStatement *statement, int rank)
{
    Element *element = find_element(self, kind, name);
    if (!element) {
        element = g_new(Element, 1);
        *element =
            (Element){kind, g_strdup(name), gpss_model_dup_text(self->model, span), .rank = -1};
        g_ptr_array_add(self->elements, element);
        g_hash_table_insert(self->by_key, g_strdup_printf("%d %s", kind, name), element);
    }
    rank = statement ? rank + (statement->comment != NULL) : 0;
    if (rank > element->rank) {
        element->statement = statement;
        element->rank = rank;
    }
    return element;
}

static bool is_initialised(const GpssStatement *statement, const GpssExpr *expr)
{
    return statement && statement->verb == GPSS_VERB_INITIAL && statement->operands[0] == expr;
}

static void note_name(const GpssNameUse *use, void *data)
{
    bool defines = use->kind == GPSS_USE_DEFINITION || is_initialised(use->statement, use->expr);
    if (use->entity == GPSS_ENTITY_BLOCK ||
        !(defines || use->kind == GPSS_USE_ENTITY || use->kind == GPSS_USE_ASSIGNMENT))
        return;
    bool acts = use->statement && (use->kind == GPSS_USE_ASSIGNMENT ||
                                   (use->statement->block && gpss_expr_is_name(use->expr)));
    note(data, use->entity, use->name, use->span, use->statement,
         defines ? DEFINES
         : acts  ? ACTS
                 : MENTIONS);
}

static void note_number(Census *self, GpssEntityKind kind, const GpssExpr *number,
                        const GpssStatement *statement, int rank)
{
    if (!gpss_expr_is_number(number) || kind <= GPSS_ENTITY_BLOCK)
        return;
    GpssNumberText name = gpss_number_exact(number->number);
    Element *element = note(self, kind, name.text, number->span, statement, rank);
    element->number = number->number;
    g_free(element->spelling);
    element->spelling = g_strdup(name.text);
}

static void note_numbers(Census *self)
{
    for (int32_t i = 0; i < self->model->n_commands; i++) {
        const GpssStatement *command = self->model->commands[i];
        const GpssExpr *target = command->operands[0];
        if (is_initialised(command, target) && target->kind == GPSS_EXPR_SNA && target->n_args > 0)
            note_number(self, gpss_sna_entity(target->sna), target->args[0], command, DEFINES);
    }
    for (int32_t i = 0; i < self->model->n_blocks; i++) {
        const GpssStatement *block = self->model->blocks[i];
        for (int32_t k = 0; k < GPSS_MAX_OPERANDS; k++)
            note_number(self, gpss_statement_describe_operand(block, k).entity, block->operands[k],
                        block, ACTS);
    }
}

/* User variables, of kind 0, come last; numbers come before names. */
static int compare_elements(gconstpointer first, gconstpointer second)
{
    const Element *a = *(Element *const *)first, *b = *(Element *const *)second;
    if (a->kind != b->kind)
        return (a->kind ? (int)a->kind : GPSS_N_ENTITY_KINDS) -
               (b->kind ? (int)b->kind : GPSS_N_ENTITY_KINDS);
    size_t stem_a = strcspn(a->name, "0123456789"), stem_b = strcspn(b->name, "0123456789");
    if (stem_a == stem_b && strncmp(a->name, b->name, stem_a) == 0) {
        guint64 x = g_ascii_strtoull(a->name + stem_a, NULL, 10);
        guint64 y = g_ascii_strtoull(b->name + stem_b, NULL, 10);
        if (x != y)
            return x < y ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

static void index_legends(Census *self)
{
    const GpssRemark *title = gpss_remarks_get(self->remarks, 0, 1);
    self->legend_line = title && !title->is_ruled ? 2 : 1;
    const GPtrArray *remarks = gpss_remarks_list(self->remarks);
    for (guint i = 0; i < remarks->len; i++) {
        GpssRemark *remark = remarks->pdata[i];
        if (!remark->name)
            continue;
        g_hash_table_insert(self->legends, g_ascii_strup(remark->name, -1), remark);
        if (remark->span.file == 0 && remark->span.line <= self->legend_line)
            self->legend_line = remark->span.line + 1;
    }
}

static GpssDefinition *add_definition(Census *self, const char *name, const char *kind,
                                      const GpssStatement *statement)
{
    GpssDefinition *definition = g_new(GpssDefinition, 1);
    *definition = (GpssDefinition){g_strdup(name), kind, .suffix = ""};
    if (statement) {
        definition->statement = gpss_statement_dup_brief(self->model, statement);
        definition->reading = gpss_describe_statement(self->model, self->names, statement);
    }
    g_ptr_array_add(self->definitions, definition);
    return definition;
}

static void offer_meaning(GpssDefinition *definition, const char *meaning)
{
    if (!definition->meaning && meaning)
        definition->meaning = g_strdup(meaning + strspn(meaning, "*; "));
}

static bool take_legend(const Census *self, GpssDefinition *definition, const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    const GpssRemark *legend = g_hash_table_lookup(self->legends, upper);
    if (!legend)
        return false;
    int32_t length = (int32_t)g_utf8_strlen(legend->meaning, -1);
    offer_meaning(definition, legend->meaning);
    definition->place = legend->span;
    definition->place.column += legend->span.length - length;
    definition->place.length = length;
    definition->prefix = g_strdup("");
    return true;
}

static void plan_legend(const Census *self, GpssDefinition *definition, const char *name)
{
    definition->place = (GpssSpan){0, self->legend_line, 1, 0};
    definition->prefix = g_strdup_printf("; %s - ", name);
    definition->suffix = "\n";
}

/* All that follows the statement gives way, but a comment keeps its column. False if a bracketed
 * comment is there, which may go on to other lines. */
static bool plan_comment(const Census *self, GpssDefinition *definition,
                         const GpssStatement *statement)
{
    GpssSpan span = statement->span;
    const char *line = gpss_remarks_get_line(self->remarks, span.file, span.line);
    int32_t end = span.column + span.length;
    const char *rest = g_utf8_offset_to_pointer(line, end - 1);
    int blanks = (int)strspn(rest, " \t");
    if (g_str_has_prefix(rest + blanks, "/*"))
        return false;
    definition->place = (GpssSpan){span.file, span.line, end, (int32_t)g_utf8_strlen(rest, -1)};
    definition->prefix = rest[blanks] ? g_strdup_printf("%.*s; ", blanks, rest)
                                      : g_strdup_printf("%*s; ", MAX(1, COMMENT_COLUMN - end), "");
    return true;
}

/* A comment on the line above that is neither the model's title nor the heading of a list. */
static const char *find_note_above(const Census *self, GpssSpan span)
{
    const GpssRemark *above = gpss_remarks_get(self->remarks, span.file, span.line - 1);
    return above && span.line > 2 && !above->is_ruled && !above->name ? above->text : NULL;
}

static void add_segments(Census *self)
{
    g_autoptr(GArray) fragments = gpss_fragments_new(self->model);
    for (guint i = 0, count = 0; i < fragments->len; i++) {
        const GpssFragment *fragment = &g_array_index(fragments, GpssFragment, i);
        for (int32_t number = fragment->first; number <= fragment->last; number++) {
            const GpssStatement *block = self->model->blocks[number - 1];
            if (block->verb != GPSS_VERB_GENERATE)
                continue;
            g_autofree char *name = g_strdup_printf(_("Segment %d"), (int)++count);
            g_autofree char *legend = g_strdup_printf("Segment%u", count);
            GpssDefinition *definition = add_definition(self, name, _("transactions"), block);
            if (!take_legend(self, definition, legend) && !plan_comment(self, definition, block))
                plan_legend(self, definition, legend);
            offer_meaning(definition, block->comment);
            offer_meaning(definition, number == fragment->first ? fragment->title : NULL);
        }
    }
}

static bool shares_name(const Census *self, const Element *element)
{
    for (GpssEntityKind kind = 1; kind < GPSS_N_ENTITY_KINDS; kind++)
        if (kind != element->kind && find_element(self, kind, element->name))
            return true;
    return false;
}

static void add_element(Census *self, const Element *element)
{
    const GpssStatement *statement = element->statement;
    GpssDefinition *definition = add_definition(
        self, element->spelling,
        element->kind ? gpss_entity_kind_noun(element->kind) : _("user variable"), statement);
    bool is_numbered = element->number > 0;
    g_autofree char *full =
        element->kind
            ? g_strconcat(prefixes[element->kind], is_numbered ? "" : "$", element->spelling, NULL)
            : g_strdup(element->spelling);
    bool needs_prefix = is_numbered || shares_name(self, element);
    if (take_legend(self, definition, full) ||
        (!needs_prefix && take_legend(self, definition, element->name)))
        return;

    bool is_defined = element->rank >= DEFINES;
    if (!is_defined || !plan_comment(self, definition, statement))
        plan_legend(self, definition, needs_prefix ? full : element->spelling);
    offer_meaning(definition, is_defined ? statement->comment : NULL);
    g_autofree char *upper = g_ascii_strup(element->name, -1);
    const GpssRemark *shared = g_hash_table_lookup(self->legends, upper);
    offer_meaning(definition, shared ? shared->meaning : NULL);
    const Element *numbering = find_element(self, GPSS_ENTITY_NONE, element->name);
    offer_meaning(definition,
                  numbering && numbering->statement ? numbering->statement->comment : NULL);
    offer_meaning(definition, is_defined ? find_note_above(self, statement->span) : NULL);
    offer_meaning(definition, element->rank >= ACTS ? statement->comment : NULL);
}

static void add_procedure(Census *self, const GpssProcedure *procedure)
{
    g_autofree char *name = gpss_model_dup_text(self->model, procedure->span);
    GpssDefinition *definition = add_definition(self, name, _("PLUS procedure"), NULL);
    definition->statement = g_strdup(procedure->is_experiment ? "EXPERIMENT" : "PROCEDURE");
    if (!take_legend(self, definition, name))
        plan_legend(self, definition, name);
    offer_meaning(definition, find_note_above(self, procedure->span));
}

static void free_definition(gpointer data)
{
    GpssDefinition *definition = data;
    g_free(definition->name);
    g_free(definition->statement);
    g_free(definition->meaning);
    g_free(definition->reading);
    g_free(definition->prefix);
    g_free(definition);
}

GPtrArray *gpss_definitions_new(const GpssModel *model)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);
    g_autoptr(GpssRemarks) remarks = gpss_remarks_new(model);
    g_autoptr(GPtrArray) elements = g_ptr_array_new_with_free_func(free_element);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) legends = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Census census = {model,
                     names,
                     remarks,
                     elements,
                     by_key,
                     legends,
                     .definitions = g_ptr_array_new_with_free_func(free_definition)};
    index_legends(&census);
    gpss_model_walk_names(model, note_name, &census);
    note_numbers(&census);
    g_ptr_array_sort(elements, compare_elements);

    add_segments(&census);
    for (guint i = 0; i < elements->len; i++)
        add_element(&census, elements->pdata[i]);
    for (int32_t i = 0; i < model->n_procedures; i++)
        add_procedure(&census, model->procedures[i]);
    return census.definitions;
}

void gpss_definition_set_meaning(const GpssDefinition *definition, const char *meaning,
                                 GpssEdits *edits)
{
    g_autofree char *words = g_strstrip(g_strdelimit(g_strdup(meaning), "\r\n", ' '));
    GpssSpan place = definition->place;
    bool is_legend = !*definition->prefix;
    if (is_legend && !*words) {
        gpss_edits_add(edits, place.file, (GpssTextPoint){place.line, 1},
                       (GpssTextPoint){place.line + 1, 1}, "");
        return;
    }
    g_autofree char *text =
        *words ? g_strconcat(definition->prefix, words, definition->suffix, NULL) : g_strdup("");
    gpss_edits_replace(edits, place, text);
}
