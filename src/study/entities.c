#include "study/entities.h"

#include "base/lists.h"
#include "base/number.h"
#include "replay/entities.h"

enum {
    MOST_OF_A_KIND = 200,
    /* A few milliseconds, since a form waits for it. */
    TRIAL_BLOCKS = 100000,
};

/* For the rare model whose every block is slow. */
#define TRIAL_SECONDS 0.25

typedef struct {
    GpssModel *model;
    GpssNames *names;
    GArray *entities;
    guint counts[GPSS_N_ENTITY_KINDS];
    bool is_computed[GPSS_N_ENTITY_KINDS]; /* by some block */
    const GpssSnapshot *trial;             /* NULL while the text is read */
} Search;

static void clear_entity(gpointer entity)
{
    g_free(((GpssStudyEntity *)entity)->name);
}

static bool is_listed(const Search *search, GpssEntityKind kind, const char *name)
{
    for (guint i = 0; i < search->entities->len; i++) {
        const GpssStudyEntity *entity = &g_array_index(search->entities, GpssStudyEntity, i);
        if (entity->kind == kind && g_ascii_strcasecmp(entity->name, name) == 0)
            return true;
    }
    return false;
}

/* `name` is in upper case, or a number. */
static void add(Search *search, GpssEntityKind kind, const char *name)
{
    if (search->counts[kind] == MOST_OF_A_KIND || is_listed(search, kind, name))
        return;
    GpssStudyEntity entity = {kind, g_strdup(gpss_model_spell(search->model, name)),
                              search->trial != NULL};
    g_array_append_val(search->entities, entity);
    search->counts[kind]++;
}

static bool is_measured(GpssEntityKind kind)
{
    return kind == GPSS_ENTITY_FACILITY || kind == GPSS_ENTITY_STORAGE ||
           kind == GPSS_ENTITY_QUEUE || kind == GPSS_ENTITY_TABLE || kind == GPSS_ENTITY_SAVEVALUE;
}

static void read_block(Search *search, const GpssStatement *block)
{
    if (block->label)
        add(search, GPSS_ENTITY_BLOCK, block->label);
    const GpssExpr *a = block->operands[0];
    GpssEntityKind kind = a ? gpss_statement_describe_operand(block, 0).entity : GPSS_ENTITY_NONE;
    if (!a || !is_measured(kind))
        return;
    if (!a->parenthesised && (gpss_expr_is_name(a) || a->kind == GPSS_EXPR_INTEGER))
        add(search, kind, gpss_expr_is_name(a) ? a->text : gpss_number_fixed(a->number, 0).text);
    else
        search->is_computed[kind] = true;
}

static void read_text(Search *search)
{
    const GpssModel *model = search->model;
    for (int32_t i = 0; i < model->n_blocks; i++)
        read_block(search, model->blocks[i]);
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if (command->verb == GPSS_VERB_QTABLE && command->label)
            add(search, GPSS_ENTITY_TABLE, command->label);
        if ((command->verb == GPSS_VERB_VARIABLE || command->verb == GPSS_VERB_FVARIABLE) &&
            command->label && !gpss_expr_find(command->operands[0], gpss_expr_reads_xact))
            add(search, GPSS_ENTITY_VARIABLE, command->label);
    }
}

/* What a run that fails has reached by then is as good as any. */
GpssSnapshot *gpss_study_glimpse(GpssModel *model, GpssFiles *files)
{
    if (model->n_errors > 0)
        return NULL;
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->start_count = options->max_blocks = TRIAL_BLOCKS;
    options->timeout = TRIAL_SECONDS;
    g_autoptr(GpssSim) sim = gpss_sim_new(model, options, files, NULL);
    if (!sim)
        return NULL;
    gpss_sim_finish(sim);
    return gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
}

/* An entity knows its name only if a block gave it outright. After ASSIGN Tool,Lathe it has just
 * the number that the run gave to Lathe, which another run may give to something else. */
static const GpssName *find_name(const Search *search, const GpssEntityInfo *entity)
{
    if (entity->name)
        return gpss_names_find(search->names, entity->name);
    for (int32_t i = 0; i < search->trial->n_names; i++) {
        const GpssNameInfo *info = &search->trial->names[i];
        const GpssName *name = info->value.number == entity->number
                                   ? gpss_names_find(search->names, info->name)
                                   : NULL;
        if (name && name->n_assignments == 0 && !name->definitions[GPSS_ENTITY_BLOCK])
            return name;
    }
    return NULL;
}

static void add_reached(Search *search, GpssEntityKind kind, const GpssEntityInfo *entity)
{
    g_autofree char *number = g_strdup_printf("%d", entity->number);
    if (!search->is_computed[kind] || search->counts[kind] == MOST_OF_A_KIND ||
        is_listed(search, kind, number))
        return;
    const GpssName *name = find_name(search, entity);
    add(search, kind, name ? name->name : entity->label);
}

static void read_trial(Search *search)
{
    const GpssEntityKind kinds[] = {GPSS_ENTITY_FACILITY, GPSS_ENTITY_STORAGE, GPSS_ENTITY_QUEUE,
                                    GPSS_ENTITY_TABLE, GPSS_ENTITY_SAVEVALUE};
    const GpssEntityInfo *entity;
    for (gsize k = 0; k < G_N_ELEMENTS(kinds); k++)
        for (int32_t i = 0; (entity = gpss_snapshot_get_entity(search->trial, kinds[k], i)); i++)
            add_reached(search, kinds[k], entity);
}

GArray *gpss_study_list_entities(GpssModel *model, GpssFiles *files)
{
    Search search = {model, .entities = gpss_array_new(sizeof(GpssStudyEntity), clear_entity)};
    read_text(&search);
    bool needs_trial = false;
    for (GpssEntityKind kind = 0; kind < GPSS_N_ENTITY_KINDS; kind++)
        needs_trial |= search.is_computed[kind];
    g_autoptr(GpssSnapshot) trial = needs_trial ? gpss_study_glimpse(model, files) : NULL;
    if (trial) {
        g_autoptr(GpssNames) names = gpss_names_new(model);
        search.names = names;
        search.trial = trial;
        read_trial(&search);
    }
    return search.entities;
}

/* `if_computed` is the answer for an operand whose entity only a run can tell. */
static bool reaches(const GpssNames *names, const GpssStatement *statement, GpssEntityKind kind,
                    const char *key, bool if_computed)
{
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        const GpssExpr *operand = statement->operands[i];
        if (!operand || gpss_statement_describe_operand(statement, i).entity != kind)
            continue;
        g_autofree char *own = gpss_names_dup_key(names, kind, operand);
        if (own ? g_str_equal(own, key) : if_computed)
            return true;
    }
    return false;
}

bool gpss_study_lacks_entity(const GpssModel *model, const GpssNames *names, const GpssExpr *expr)
{
    if (expr->kind != GPSS_EXPR_SNA || !expr->n_args || expr->indirect)
        return false;
    GpssEntityKind kind = gpss_sna_entity(expr->sna);
    const GpssExpr *specifier = expr->args[0];
    if (gpss_expr_is_name(specifier)) {
        const GpssName *name = gpss_names_find(names, specifier->text);
        if (!name)
            return true;
        /* A savevalue may be set by INITIAL or by a procedure alone. */
        if (name->definitions[kind] ||
            (kind == GPSS_ENTITY_SAVEVALUE && name->entities >> kind & 1))
            return false;
    }
    if (!is_measured(kind) && kind != GPSS_ENTITY_CHAIN)
        return false;
    g_autofree char *key = gpss_names_dup_key(names, kind, specifier);
    bool is_reached = !key;
    for (int32_t i = 0; !is_reached && i < model->n_blocks; i++)
        is_reached = reaches(names, model->blocks[i], kind, key, true);
    return !is_reached && !gpss_names_find_definition(names, kind, specifier);
}

bool gpss_study_knows_entities(const GpssModel *model, const GpssNames *names, const GpssExpr *expr)
{
    if (expr->kind != GPSS_EXPR_SNA || !expr->n_args) {
        bool knows = true;
        for (int32_t i = 0; knows && i < expr->n_args; i++)
            knows = gpss_study_knows_entities(model, names, expr->args[i]);
        return knows;
    }
    GpssEntityKind kind = gpss_sna_entity(expr->sna);
    const GpssExpr *specifier = expr->args[0];
    if (expr->indirect || kind == GPSS_ENTITY_VARIABLE)
        return false;
    if (kind == GPSS_ENTITY_BLOCK)
        return !gpss_expr_is_name(specifier) || gpss_model_find_label(model, specifier->text);
    g_autofree char *key = gpss_names_dup_key(names, kind, specifier);
    bool is_named = false;
    for (int32_t i = 0; key && !is_named && i < model->n_blocks; i++)
        is_named = reaches(names, model->blocks[i], kind, key, false);
    return is_named;
}
