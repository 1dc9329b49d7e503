#include "lang/names.h"

#include <math.h>

typedef struct {
    GpssNameVisitor *visit;
    void *data;
    GpssNameUse use;    /* its statement, procedure and operand say where the walk is */
    GHashTable *locals; /* of the procedure, or NULL */
} Walk;

static void emit(Walk *walk, const GpssExpr *name, const GpssExpr *holder, GpssUseKind kind,
                 GpssEntityKind entity)
{
    GpssNameUse use = walk->use;
    bool may_be_local = kind != GPSS_USE_CALL && kind != GPSS_USE_LOCAL_DEFINITION;
    bool local = may_be_local && walk->locals && g_hash_table_contains(walk->locals, name->text);

    use.name = name->text;
    use.span = name->name_span;
    use.kind = local ? GPSS_USE_LOCAL : kind;
    use.entity = local ? GPSS_ENTITY_NONE : entity;
    use.expr = holder;
    walk->visit(&use, walk->data);
}

/* `kind` and `entity` say what the expression is if it is just a name. */
static void walk_expr(Walk *walk, const GpssExpr *expr, GpssUseKind kind, GpssEntityKind entity)
{
    int32_t first = 0;

    if (!expr)
        return;
    if (expr->kind == GPSS_EXPR_NAME) {
        emit(walk, expr, expr, kind, entity);
    } else if (expr->kind == GPSS_EXPR_ELEMENT) {
        emit(walk, expr, expr, GPSS_USE_ENTITY, GPSS_ENTITY_MATRIX);
    } else if (expr->kind == GPSS_EXPR_CALL && !expr->builtin) {
        emit(walk, expr, expr, GPSS_USE_CALL, GPSS_ENTITY_NONE);
    } else if (expr->kind == GPSS_EXPR_SNA && expr->n_args > 0) {
        first = 1;
        if (gpss_expr_is_name(expr->args[0]))
            emit(walk, expr->args[0], expr, GPSS_USE_ENTITY,
                 expr->indirect ? GPSS_ENTITY_PARAMETER : gpss_sna_entity(expr->sna));
    }
    for (int32_t i = first; i < expr->n_args; i++) {
        bool is_call = expr->kind == GPSS_EXPR_CALL;
        GpssBuiltinFamily family = gpss_builtin_family(is_call ? expr->builtin : GPSS_BUILTIN_ABS);

        if (is_call && expr->builtin == GPSS_BUILTIN_QUERYXNPARAMETER && i == 1)
            walk_expr(walk, expr->args[i], GPSS_USE_ENTITY, GPSS_ENTITY_PARAMETER);
        else if (family == GPSS_FAMILY_MATHEMATICS || family == GPSS_FAMILY_DISTRIBUTION)
            walk_expr(walk, expr->args[i], GPSS_USE_VALUE, GPSS_ENTITY_NONE);
        else
            walk_expr(walk, expr->args[i], GPSS_USE_DATA, GPSS_ENTITY_NONE);
    }
}

static GpssUseKind use_in(GpssOperandInfo operand)
{
    if (operand.entity != GPSS_ENTITY_NONE)
        return GPSS_USE_ENTITY;
    return operand.role == GPSS_ROLE_VALUE ? GPSS_USE_DATA : GPSS_USE_VALUE;
}

static void walk_statement(Walk *walk, const GpssStatement *statement)
{
    const GpssVerbInfo *verb = gpss_verb_info(statement->verb);

    walk->use = (GpssNameUse){.statement = statement, .operand = -1};
    if (statement->label) {
        GpssExpr label = {.text = statement->label, .name_span = statement->label_span};
        emit(walk, &label, NULL,
             statement->verb == GPSS_VERB_INTEGRATE ? GPSS_USE_ASSIGNMENT : GPSS_USE_DEFINITION,
             verb->is_block ? GPSS_ENTITY_BLOCK : verb->defines);
    }
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        if (!statement->operands[i])
            continue;

        GpssOperandInfo operand = gpss_statement_describe_operand(statement, i);
        walk->use.operand = i;
        walk_expr(walk, statement->operands[i], use_in(operand), operand.entity);
    }
    walk->use.operand = -1;
    for (int32_t i = 0; i < statement->n_points; i++) {
        walk_expr(walk, statement->points[i].x, GPSS_USE_DATA, GPSS_ENTITY_NONE);
        walk_expr(walk, statement->points[i].y, GPSS_USE_DATA, GPSS_ENTITY_NONE);
    }
}

static void collect_temporaries(GHashTable *locals, const GpssPlus *plus)
{
    if (plus->kind == GPSS_PLUS_TEMPORARY)
        g_hash_table_add(locals, (void *)plus->target->text);
    for (int32_t i = 0; i < plus->n_children; i++)
        collect_temporaries(locals, plus->children[i]);
}

static void walk_plus(Walk *walk, const GpssPlus *plus)
{
    const GpssExpr *target = plus->target;

    if (plus->kind == GPSS_PLUS_ASSIGN) {
        walk_expr(walk, target, GPSS_USE_ASSIGNMENT, GPSS_ENTITY_NONE);
    } else if (target) {
        emit(walk, target, target,
             plus->kind == GPSS_PLUS_GOTO ? GPSS_USE_LOCAL : GPSS_USE_LOCAL_DEFINITION,
             GPSS_ENTITY_NONE);
        for (int32_t i = 0; i < target->n_args; i++)
            walk_expr(walk, target->args[i], GPSS_USE_VALUE, GPSS_ENTITY_NONE);
    }
    bool copied = plus->kind == GPSS_PLUS_ASSIGN || plus->kind == GPSS_PLUS_RETURN;
    walk_expr(walk, plus->value, copied ? GPSS_USE_DATA : GPSS_USE_VALUE, GPSS_ENTITY_NONE);
    for (int32_t i = 0; i < plus->n_children; i++)
        walk_plus(walk, plus->children[i]);
}

static void walk_procedure(Walk *walk, const GpssProcedure *procedure)
{
    g_autoptr(GHashTable) locals = g_hash_table_new(g_str_hash, g_str_equal);
    GpssExpr heading = {.text = procedure->name, .name_span = procedure->span};

    walk->use = (GpssNameUse){.procedure = procedure, .operand = -1};
    emit(walk, &heading, NULL, GPSS_USE_PROCEDURE, GPSS_ENTITY_NONE);
    for (int32_t i = 0; i < procedure->n_arguments; i++) {
        const GpssExpr *argument = procedure->arguments[i];
        g_hash_table_add(locals, (void *)argument->text);
        emit(walk, argument, argument, GPSS_USE_LOCAL_DEFINITION, GPSS_ENTITY_NONE);
    }
    collect_temporaries(locals, procedure->body);
    walk->locals = locals;
    walk_plus(walk, procedure->body);
    walk->locals = NULL;
}

void gpss_model_walk_names(const GpssModel *model, GpssNameVisitor *visit, void *data)
{
    Walk walk = {visit, data};

    for (int32_t i = 0; i < model->n_commands; i++)
        walk_statement(&walk, model->commands[i]);
    for (int32_t i = 0; i < model->n_blocks; i++)
        walk_statement(&walk, model->blocks[i]);
    for (int32_t i = 0; i < model->n_procedures; i++)
        walk_procedure(&walk, model->procedures[i]);
}

typedef struct {
    GpssName public;
    bool is_constant;
    double value;
} Name;

struct GpssNames {
    const GpssModel *model;
    GPtrArray *list; /* owns each Name */
    GHashTable *by_name;
    GHashTable *by_number[GPSS_N_ENTITY_KINDS]; /* to the defining command; made when needed */
};

static void free_name(void *data)
{
    Name *name = data;

    g_array_unref(name->public.uses);
    g_free(name);
}

static void record(const GpssNameUse *use, void *data)
{
    GpssNames *names = data;

    if (use->kind == GPSS_USE_LOCAL || use->kind == GPSS_USE_LOCAL_DEFINITION)
        return;

    GpssName *name = g_hash_table_lookup(names->by_name, use->name);
    if (!name) {
        name = &((Name *)g_new0(Name, 1))->public;
        name->name = use->name;
        name->uses = g_array_new(FALSE, FALSE, sizeof(GpssNameUse));
        g_hash_table_insert(names->by_name, (void *)use->name, name);
        g_ptr_array_add(names->list, name);
    }
    g_array_append_vals(name->uses, use, 1);
    if (use->entity != GPSS_ENTITY_NONE)
        name->entities |= 1U << use->entity;
    if (use->kind == GPSS_USE_DEFINITION)
        name->definitions[use->entity] = use->statement;
    if (use->kind == GPSS_USE_PROCEDURE)
        name->procedure = use->procedure;
    name->n_assignments += use->kind == GPSS_USE_ASSIGNMENT ||
                           (use->kind == GPSS_USE_DEFINITION && use->entity == GPSS_ENTITY_NONE);
}

static void *as_key(double number)
{
    return GINT_TO_POINTER(number >= 1 && number <= INT32_MAX ? (int32_t)number : 0);
}

/* In the order of the commands, since an EQU can read only those above it. */
static void learn_from_command(GpssNames *names, const GpssStatement *command)
{
    Name *name = command->label ? g_hash_table_lookup(names->by_name, command->label) : NULL;
    GpssEntityKind kind = gpss_verb_info(command->verb)->defines;

    if (!name)
        return;
    if (command->verb == GPSS_VERB_EQU && name->public.n_assignments == 1) {
        name->is_constant = gpss_names_evaluate(names, command->operands[0], &name->value);
    } else if (kind != GPSS_ENTITY_NONE && name->is_constant && as_key(name->value)) {
        if (!names->by_number[kind])
            names->by_number[kind] = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(names->by_number[kind], as_key(name->value), (void *)command);
    }
}

GpssNames *gpss_names_new(const GpssModel *model)
{
    GpssNames *names = g_new0(GpssNames, 1);

    names->model = model;
    names->list = g_ptr_array_new_with_free_func(free_name);
    names->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    gpss_model_walk_names(model, record, names);
    for (int32_t i = 0; i < model->n_commands; i++)
        learn_from_command(names, model->commands[i]);
    return names;
}

void gpss_names_free(GpssNames *names)
{
    for (int kind = 0; kind < GPSS_N_ENTITY_KINDS; kind++)
        g_clear_pointer(&names->by_number[kind], g_hash_table_unref);
    g_hash_table_unref(names->by_name);
    g_ptr_array_unref(names->list);
    g_free(names);
}

bool gpss_name_has_use(const GpssName *name, GpssUseKind kind)
{
    for (guint i = 0; i < name->uses->len; i++)
        if (g_array_index(name->uses, GpssNameUse, i).kind == kind)
            return true;
    return false;
}

const GPtrArray *gpss_names_list(const GpssNames *names)
{
    return names->list;
}

const GpssName *gpss_names_find(const GpssNames *names, const char *name)
{
    return g_hash_table_lookup(names->by_name, name);
}

char *gpss_names_spell(const GpssNames *names, const char *name)
{
    const GpssName *found = gpss_names_find(names, name);
    return found
               ? gpss_model_dup_text(names->model, g_array_index(found->uses, GpssNameUse, 0).span)
               : g_strdup(name);
}

const GpssStatement *gpss_names_find_definition(const GpssNames *names, GpssEntityKind kind,
                                                const GpssExpr *specifier)
{
    const GpssName *name =
        gpss_expr_is_name(specifier) ? gpss_names_find(names, specifier->text) : NULL;
    double number;

    if (name && name->definitions[kind])
        return name->definitions[kind];
    if (!names->by_number[kind] || !gpss_names_evaluate(names, specifier, &number))
        return NULL;
    return g_hash_table_lookup(names->by_number[kind], as_key(number));
}

const GpssStatement *gpss_names_follow_sna(const GpssNames *names, const GpssExpr *expr,
                                           GpssSna sna)
{
    if (!gpss_expr_is_sna(expr, sna) || expr->indirect)
        return NULL;
    return gpss_names_find_definition(names, gpss_sna_entity(sna), expr->args[0]);
}

char *gpss_names_dup_key(const GpssNames *names, GpssEntityKind kind, const GpssExpr *specifier)
{
    double number;

    if (gpss_names_evaluate(names, specifier, &number))
        return g_strdup_printf("%d %d", kind, GPOINTER_TO_INT(as_key(number)));

    const GpssName *name =
        gpss_expr_is_name(specifier) ? gpss_names_find(names, specifier->text) : NULL;
    return name && name->n_assignments == 0 ? g_strdup_printf("%d %s", kind, name->name) : NULL;
}

static double value_of_name(const Name *name)
{
    if (!name)
        return NAN;

    const GpssStatement *block = name->public.definitions[GPSS_ENTITY_BLOCK];
    return block ? block->block : name->is_constant ? name->value : NAN;
}

static double value_of(const GpssNames *names, const GpssExpr *expr)
{
    if (gpss_expr_is_number(expr))
        return expr->number;
    if (gpss_expr_is_name(expr))
        return value_of_name(g_hash_table_lookup(names->by_name, expr->text));
    if (!expr || expr->kind != GPSS_EXPR_OPERATION)
        return NAN;

    double left = value_of(names, expr->args[0]);
    double right = expr->n_args > 1 ? value_of(names, expr->args[1]) : 0;
    switch (expr->op) {
    case GPSS_OP_NEGATE:
        return -left;
    case GPSS_OP_ADD:
        return left + right;
    case GPSS_OP_SUBTRACT:
        return left - right;
    case GPSS_OP_MULTIPLY:
        return left * right;
    case GPSS_OP_DIVIDE:
        return right != 0 ? left / right : NAN;
    case GPSS_OP_POWER:
        return isnan(left) || isnan(right) ? NAN : pow(left, right);
    default:
        return NAN;
    }
}

bool gpss_names_evaluate(const GpssNames *names, const GpssExpr *expr, double *value)
{
    double result = value_of(names, expr);

    if (isfinite(result))
        *value = result;
    return isfinite(result);
}
