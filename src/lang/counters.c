#include "lang/counters.h"

#include "lang/names.h"

#include <math.h>

typedef struct {
    GpssStore public;
    const GpssExpr *added, *subtracted; /* the last amount of each kind, or NULL */
    bool is_set, steers;
    bool may_be_picked; /* by a number that the run computes */
} Store;

struct GpssCounters {
    GpssNames *names;
    GHashTable *locals; /* the GpssExpr of each use of a procedure's own names */
    GHashTable *by_key;
    GPtrArray *stores;
    Store *behaviour; /* it reads whatever decides the course of the run */
    Store *procedure; /* being read, or NULL */
};

static void free_store(gpointer data)
{
    Store *store = data;
    g_array_unref(store->public.initials);
    g_ptr_array_unref(store->public.reads);
    g_free(store);
}

static Store *add_store(GpssCounters *self, GpssEntityKind kind, const char *name, int32_t number)
{
    Store *store = g_new(Store, 1);
    *store = (Store){{kind, name, number, .initials = g_array_new(FALSE, FALSE, sizeof(int32_t)),
                      .reads = g_ptr_array_new()}};
    g_ptr_array_add(self->stores, store);
    return store;
}

static Store *get_store(GpssCounters *self, GpssEntityKind kind, const char *name, int32_t number)
{
    g_autofree char *key = g_strdup_printf("%d %d %s", kind, number, name ? name : "");
    Store *store = g_hash_table_lookup(self->by_key, key);
    if (!store) {
        store = add_store(self, kind, name, number);
        g_hash_table_insert(self->by_key, g_steal_pointer(&key), store);
    }
    return store;
}

/* The entity that a label or an operand names. `specifier` may be NULL for one that is computed. */
static Store *get_entity(GpssCounters *self, GpssEntityKind kind, const GpssExpr *specifier)
{
    double number;
    const GpssName *name =
        gpss_expr_is_name(specifier) ? gpss_names_find(self->names, specifier->text) : NULL;
    if (gpss_names_evaluate(self->names, specifier, &number) && number >= 1 &&
        number <= INT32_MAX) {
        Store *store = get_store(self, kind, NULL, (int32_t)number);
        store->may_be_picked = true;
        return store;
    }
    if (!name || name->n_assignments)
        return get_store(self, kind, NULL, 0);
    guint n_known = self->stores->len;
    Store *store = get_store(self, kind, name->name, 0);
    if (self->stores->len > n_known)
        store->may_be_picked = gpss_name_has_use(name, GPSS_USE_DATA);
    return store;
}

static Store *get_named(GpssCounters *self, GpssEntityKind kind, const char *name)
{
    return get_entity(self, kind, &(GpssExpr){GPSS_EXPR_NAME, .text = name});
}

/* The store that this node reads, or NULL. A procedure stands for its own names. */
static Store *find_store(GpssCounters *self, const GpssExpr *expr)
{
    if (g_hash_table_contains(self->locals, expr))
        return self->procedure;
    if (expr->kind == GPSS_EXPR_ELEMENT)
        return get_named(self, GPSS_ENTITY_MATRIX, expr->text);
    if (expr->kind == GPSS_EXPR_NAME || gpss_expr_is_call(expr, GPSS_BUILTIN_NONE)) {
        const GpssName *name = gpss_names_find(self->names, expr->text);
        return name ? get_store(self, GPSS_ENTITY_NONE, name->name, 0) : NULL;
    }
    GpssEntityKind kind = expr->kind == GPSS_EXPR_SNA || expr->kind == GPSS_EXPR_SNA_CLASS
                              ? gpss_sna_entity(expr->sna)
                              : GPSS_ENTITY_NONE;
    if (kind != GPSS_ENTITY_SAVEVALUE && kind != GPSS_ENTITY_MATRIX &&
        kind != GPSS_ENTITY_VARIABLE && kind != GPSS_ENTITY_FUNCTION)
        return NULL;
    return get_entity(self, kind, expr->n_args && !expr->indirect ? expr->args[0] : NULL);
}

static bool grows_from_reset(const GpssExpr *expr)
{
    static const GpssSna classes[] = {GPSS_SNA_C1, GPSS_SNA_N,  GPSS_SNA_FC, GPSS_SNA_SC,
                                      GPSS_SNA_QC, GPSS_SNA_QZ, GPSS_SNA_CC, GPSS_SNA_TC};
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++)
        found |= gpss_expr_is_sna(expr, classes[i]);
    return found;
}

static void read_expression(GpssCounters *self, Store *reader, const GpssExpr *expr)
{
    if (!expr)
        return;
    bool reads_clock = reader->public.reads_clock;
    Store *store = find_store(self, expr);
    if (store)
        g_ptr_array_add(reader->public.reads, store);
    bool is_call = store && expr->kind == GPSS_EXPR_CALL;
    for (int32_t i = expr->kind == GPSS_EXPR_SNA ? 1 : 0; i < expr->n_args; i++)
        read_expression(self, is_call ? store : reader, expr->args[i]);
    reader->public.reads_statistics |= grows_from_reset(expr);
    reader->public.reads_clock |= gpss_expr_is_sna(expr, GPSS_SNA_AC1);
    /* The clock less some moment is a length of time that the user chose. */
    if (gpss_expr_is_operation(expr, GPSS_OP_SUBTRACT) &&
        gpss_expr_is_sna(expr->args[0], GPSS_SNA_AC1))
        reader->public.reads_clock = reads_clock;
}

static void note_change(Store *store, int32_t sign, const GpssExpr *amount)
{
    if (gpss_expr_is_number(amount) && amount->number < 0)
        sign = -sign;
    *(sign > 0 ? &store->added : &store->subtracted) = amount;
}

/* Notes it if the value is the store's own, plus or minus something. */
static bool note_update(GpssCounters *self, Store *store, const GpssExpr *value)
{
    bool adds = gpss_expr_is_operation(value, GPSS_OP_ADD);
    if (!adds && !gpss_expr_is_operation(value, GPSS_OP_SUBTRACT))
        return false;
    for (int32_t side = 0; side < (adds ? 2 : 1); side++) {
        if (find_store(self, value->args[side]) == store) {
            note_change(store, adds ? 1 : -1, value->args[1 - side]);
            return true;
        }
        if (note_update(self, store, value->args[side]))
            return true;
    }
    return false;
}

static void read_assignment(GpssCounters *self, Store *store, int32_t sign, const GpssExpr *value)
{
    const GpssStatement *variable = gpss_names_follow_sna(self->names, value, GPSS_SNA_V);
    if (sign)
        note_change(store, sign, value);
    else if (!note_update(self, store, variable ? variable->operands[0] : value))
        store->is_set = true;
    read_expression(self, store, value);
}

static void read_block(GpssCounters *self, const GpssStatement *block)
{
    int32_t value = block->verb == GPSS_VERB_SAVEVALUE    ? 1
                    : block->verb == GPSS_VERB_MSAVEVALUE ? 3
                                                          : -1;
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        if (i != value)
            read_expression(self, self->behaviour, block->operands[i]);
    }
    if (value > 0)
        read_assignment(self,
                        get_entity(self, value == 1 ? GPSS_ENTITY_SAVEVALUE : GPSS_ENTITY_MATRIX,
                                   block->operands[0]),
                        block->sign, block->operands[value]);
}

static void read_command(GpssCounters *self, const GpssStatement *command, int32_t index)
{
    const GpssExpr *first = command->operands[0];
    Store *store = NULL;
    switch (command->verb) {
    case GPSS_VERB_INITIAL:
        store = first->kind == GPSS_EXPR_SNA ? find_store(self, first)
                                             : get_entity(self, GPSS_ENTITY_MATRIX, first);
        if (store)
            g_array_append_val(store->public.initials, index);
        break;
    case GPSS_VERB_EQU:
        g_array_append_val(get_store(self, GPSS_ENTITY_NONE, command->label, 0)->public.initials,
                           index);
        break;
    case GPSS_VERB_INTEGRATE:
        get_store(self, GPSS_ENTITY_NONE, command->label, 0)->is_set = true;
        for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++)
            read_expression(self, self->behaviour, command->operands[i]);
        break;
    case GPSS_VERB_VARIABLE:
    case GPSS_VERB_FVARIABLE:
    case GPSS_VERB_BVARIABLE:
        read_expression(self, get_named(self, GPSS_ENTITY_VARIABLE, command->label), first);
        break;
    case GPSS_VERB_FUNCTION:
        store = get_named(self, GPSS_ENTITY_FUNCTION, command->label);
        read_expression(self, store, first);
        for (int32_t i = 0; i < command->n_points; i++)
            read_expression(self, store, command->points[i].y);
        break;
    default:
        break;
    }
}

static void read_plus(GpssCounters *self, const GpssPlus *plus)
{
    Store *target = plus->kind == GPSS_PLUS_ASSIGN ? find_store(self, plus->target) : NULL;
    if (target && target != self->procedure)
        read_assignment(self, target, 0, plus->value);
    else
        read_expression(self, self->procedure, plus->value);
    for (int32_t i = 0; target && i < plus->target->n_args; i++)
        read_expression(self, self->procedure, plus->target->args[i]);
    for (int32_t i = 0; i < plus->n_children; i++)
        read_plus(self, plus->children[i]);
}

static void note_local(const GpssNameUse *use, void *locals)
{
    if (use->kind == GPSS_USE_LOCAL && use->expr->kind != GPSS_EXPR_SNA)
        g_hash_table_add(locals, (gpointer)use->expr);
}

/* What is done to an entity that the run picks may be done to any that it can pick. */
static void join_picked(GpssCounters *self)
{
    for (guint i = 0; i < self->stores->len; i++) {
        Store *store = self->stores->pdata[i];
        if (!store->may_be_picked)
            continue;
        Store *any = get_store(self, store->public.kind, NULL, 0);
        g_ptr_array_add(any->public.reads, store);
        store->added = store->added ? store->added : any->added;
        store->subtracted = store->subtracted ? store->subtracted : any->subtracted;
        store->is_set |= any->is_set;
    }
}

static void mark_steering(Store *behaviour)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, behaviour);
    for (guint i = 0; i < found->len; i++) {
        const GPtrArray *reads = ((Store *)found->pdata[i])->public.reads;
        for (guint j = 0; j < reads->len; j++) {
            Store *store = reads->pdata[j];
            if (!store->steers)
                g_ptr_array_add(found, store);
            store->steers = true;
        }
    }
}

static bool are_same_amount(const GpssExpr *a, const GpssExpr *b)
{
    return gpss_expr_is_number(a) && gpss_expr_is_number(b) ? fabs(a->number) == fabs(b->number)
                                                            : gpss_expr_equal(a, b);
}

static GpssStoreRole choose_role(const Store *store)
{
    if (!store->added && !store->subtracted)
        return GPSS_STORE_PLAIN;
    if (store->added && store->subtracted)
        return store->steers || are_same_amount(store->added, store->subtracted) ? GPSS_STORE_PLAIN
                                                                                 : GPSS_STORE_MIXED;
    if (store->is_set)
        return store->public.kind == GPSS_ENTITY_MATRIX ? GPSS_STORE_MIXED : GPSS_STORE_CLEARED;
    return store->steers ? GPSS_STORE_STEERING : GPSS_STORE_COUNTER;
}

GpssCounters *gpss_counters_new(const GpssModel *model)
{
    GpssCounters *self = g_new(GpssCounters, 1);
    *self = (GpssCounters){gpss_names_new(model), g_hash_table_new(NULL, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_ptr_array_new_with_free_func(free_store)};
    self->behaviour = add_store(self, GPSS_ENTITY_NONE, NULL, 0);
    if (model->n_procedures)
        gpss_model_walk_names(model, note_local, self->locals);
    for (int32_t i = 0; i < model->n_commands; i++)
        read_command(self, model->commands[i], i);
    for (int32_t i = 0; i < model->n_blocks; i++)
        read_block(self, model->blocks[i]);
    for (int32_t i = 0; i < model->n_procedures; i++) {
        self->procedure = get_store(self, GPSS_ENTITY_NONE, model->procedures[i]->name, 0);
        read_plus(self, model->procedures[i]->body);
    }
    self->procedure = NULL;
    join_picked(self);
    mark_steering(self->behaviour);
    for (guint i = 0; i < self->stores->len; i++)
        ((Store *)self->stores->pdata[i])->public.role = choose_role(self->stores->pdata[i]);
    return self;
}

void gpss_counters_free(GpssCounters *self)
{
    g_ptr_array_unref(self->stores);
    g_hash_table_unref(self->by_key);
    g_hash_table_unref(self->locals);
    gpss_names_free(self->names);
    g_free(self);
}

const GPtrArray *gpss_counters_list(const GpssCounters *self)
{
    return self->stores;
}

const GpssStore *gpss_counters_add_expression(GpssCounters *self, const GpssExpr *expr)
{
    Store *reader = add_store(self, GPSS_ENTITY_NONE, NULL, 0);
    guint n_known = self->stores->len;
    read_expression(self, reader, expr);
    /* One that the model never mentions is changed, if at all, as those that the run picks. */
    for (guint i = n_known, count = self->stores->len; i < count; i++) {
        Store *store = self->stores->pdata[i];
        if (store->may_be_picked)
            store->public.role = get_store(self, store->public.kind, NULL, 0)->public.role;
    }
    return &reader->public;
}

int32_t gpss_model_find_first_start(const GpssModel *model)
{
    for (int32_t i = 0; i < model->n_commands; i++) {
        GpssVerb verb = model->commands[i]->verb;
        if (verb == GPSS_VERB_START || verb == GPSS_VERB_STEP || verb == GPSS_VERB_CONDUCT)
            return i;
    }
    return model->n_commands;
}
