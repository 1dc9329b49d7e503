#include "lang/flow.h"

#include <math.h>

enum {
    /* A destination with more choices than this counts as undecided, which keeps work linear. */
    MOST_CHOICES = 64,
    /* A parameter may be given a function's value; a longer chain is not followed. */
    LONGEST_CHAIN = 2,
};

/* What the model ever stores in one parameter or savevalue. */
typedef struct {
    GPtrArray *statements; /* plain ASSIGN, SAVEVALUE and INITIAL, and TRANSFER SBR */
    bool is_opaque;        /* something else sets it too */
    bool holds_return;
} Store;

struct GpssFlow {
    const GpssModel *model;
    GpssNames *names;
    GHashTable *stores;                   /* by gpss_names_dup_key() */
    bool all_opaque[GPSS_N_ENTITY_KINDS]; /* one of the kind is set through a computed number */
    GArray *exits;                        /* GpssExit, block after block */
    guint *first;                         /* where those of block n start; n_blocks + 2 of them */
    bool *reachable;
};

/* The blocks that a destination can mean; 0 among them stands for any that the text hides. */
typedef struct {
    int32_t blocks[MOST_CHOICES + 1];
    int32_t count;
    int32_t offset;
    bool is_return;
} Targets;

bool gpss_exit_is_own(GpssExitKind kind)
{
    return kind < GPSS_EXIT_COPY;
}

static void free_store(void *data)
{
    Store *store = data;

    g_ptr_array_unref(store->statements);
    g_free(store);
}

static void note_store(GpssFlow *flow, GpssEntityKind kind, const GpssExpr *place,
                       const GpssStatement *statement, bool plain)
{
    g_autofree char *key = gpss_names_dup_key(flow->names, kind, place);

    if (!key) {
        flow->all_opaque[kind] = true;
        return;
    }

    Store *store = g_hash_table_lookup(flow->stores, key);
    if (!store) {
        store = g_new0(Store, 1);
        store->statements = g_ptr_array_new();
        g_hash_table_insert(flow->stores, g_steal_pointer(&key), store);
    }
    g_ptr_array_add(store->statements, (void *)statement);
    store->is_opaque |= !plain || store->statements->len > MOST_CHOICES;
    store->holds_return |= statement->verb == GPSS_VERB_TRANSFER;
}

static void note_stores(GpssFlow *flow, const GpssStatement *s)
{
    const GpssExpr *const *operands = s->operands;

    if (s->verb == GPSS_VERB_ASSIGN) {
        note_store(flow, GPSS_ENTITY_PARAMETER, operands[0], s, !s->sign && !operands[2]);
    } else if (s->verb == GPSS_VERB_SAVEVALUE) {
        note_store(flow, GPSS_ENTITY_SAVEVALUE, operands[0], s, !s->sign);
    } else if (s->verb == GPSS_VERB_INITIAL && gpss_expr_is_sna(operands[0], GPSS_SNA_X)) {
        note_store(flow, GPSS_ENTITY_SAVEVALUE, operands[0]->args[0], s, operands[1]);
    } else if (s->verb == GPSS_VERB_TRANSFER) {
        if (gpss_statement_get_keyword(s, 0) == GPSS_KEYWORD_SBR)
            note_store(flow, GPSS_ENTITY_PARAMETER, operands[2], s, true);
    } else {
        for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
            if (operands[i] && operands[i]->kind != GPSS_EXPR_KEYWORD &&
                gpss_verb_info(s->verb)->operands[i].entity == GPSS_ENTITY_PARAMETER)
                note_store(flow, GPSS_ENTITY_PARAMETER, operands[i], s, false);
        }
    }
}

static void add_target(Targets *targets, int32_t block)
{
    if (targets->count >= MOST_CHOICES)
        block = 0;
    for (int32_t i = 0; i < targets->count; i++) {
        if (targets->blocks[i] == block)
            return;
    }
    if (targets->count <= MOST_CHOICES)
        targets->blocks[targets->count++] = block;
}

static void add_number(const GpssFlow *flow, Targets *targets, double number)
{
    number += targets->offset;
    add_target(targets, number >= 1 && number < flow->model->n_blocks + 1 ? (int32_t)number : 0);
}

static void resolve(const GpssFlow *flow, Targets *targets, const GpssExpr *expr, int32_t depth);

static void resolve_function(const GpssFlow *flow, Targets *targets, const GpssExpr *specifier,
                             int32_t depth)
{
    const GpssStatement *function =
        gpss_names_find_definition(flow->names, GPSS_ENTITY_FUNCTION, specifier);

    if (!function || function->function_type == 'C' || function->n_points > MOST_CHOICES) {
        add_target(targets, 0);
        return;
    }
    for (int32_t i = 0; i < function->n_points; i++)
        resolve(flow, targets, function->points[i].y, depth + 1);
}

static void resolve_store(const GpssFlow *flow, Targets *targets, GpssEntityKind kind,
                          const GpssExpr *place, int32_t depth)
{
    g_autofree char *key = gpss_names_dup_key(flow->names, kind, place);
    const Store *store = key ? g_hash_table_lookup(flow->stores, key) : NULL;

    targets->is_return |= store && store->holds_return;
    if (!store || store->is_opaque || flow->all_opaque[kind])
        add_target(targets, 0);
    for (guint i = 0; store && !store->is_opaque && i < store->statements->len; i++) {
        const GpssStatement *statement = store->statements->pdata[i];
        if (statement->verb == GPSS_VERB_TRANSFER)
            add_number(flow, targets, statement->block);
        else
            resolve(flow, targets, statement->operands[1], depth + 1);
    }
}

static void resolve(const GpssFlow *flow, Targets *targets, const GpssExpr *expr, int32_t depth)
{
    bool followed = expr->kind == GPSS_EXPR_SNA && !expr->indirect && depth < LONGEST_CHAIN;
    double number;

    if (gpss_names_evaluate(flow->names, expr, &number))
        add_number(flow, targets, number);
    else if (followed && expr->sna == GPSS_SNA_FN)
        resolve_function(flow, targets, expr->args[0], depth);
    else if (followed && (expr->sna == GPSS_SNA_P || expr->sna == GPSS_SNA_X))
        resolve_store(flow, targets, gpss_sna_entity(expr->sna), expr->args[0], depth);
    else
        add_target(targets, 0);
}

static void add_exit(GpssFlow *flow, GpssExitKind kind, int32_t to, const GpssExpr *operand,
                     double probability)
{
    GpssExit way = {kind, to, operand, probability};

    g_array_append_val(flow->exits, way);
}

/* An empty operand means the next block. */
static void add_exits(GpssFlow *flow, const GpssStatement *s, GpssExitKind kind, int32_t index,
                      double probability)
{
    const GpssExpr *operand = s->operands[index];
    Targets targets = {.count = 0};

    if (operand)
        resolve(flow, &targets, operand, 0);
    else
        add_target(&targets, s->block + 1);
    for (int32_t i = 0; i < targets.count; i++)
        add_exit(flow, kind, targets.blocks[i], operand, targets.count == 1 ? probability : NAN);
}

static void add_computed(GpssFlow *flow, const GpssStatement *s, GpssKeyword mode)
{
    Targets targets = {.count = 0};
    double offset = 0;

    if (s->operands[2] &&
        (!gpss_names_evaluate(flow->names, s->operands[2], &offset) || fabs(offset) > INT32_MAX)) {
        add_exit(flow, GPSS_EXIT_COMPUTED, 0, s->operands[1], NAN);
        return;
    }
    targets.offset = (int32_t)offset;
    if (mode == GPSS_KEYWORD_FN)
        resolve_function(flow, &targets, s->operands[1], 0);
    else
        resolve_store(flow, &targets, GPSS_ENTITY_PARAMETER, s->operands[1], 0);
    for (int32_t i = 0; i < targets.count; i++)
        add_exit(flow, targets.is_return ? GPSS_EXIT_RETURN : GPSS_EXIT_COMPUTED, targets.blocks[i],
                 s->operands[1], NAN);
}

static void add_range(GpssFlow *flow, const GpssStatement *s, GpssExitKind kind)
{
    const GpssExpr *b = s->operands[1], *c = s->operands[2], *d = s->operands[3];
    double first = s->block + 1, last = first, step = 1;
    bool known = (!b || gpss_names_evaluate(flow->names, b, &first)) &&
                 (!c || gpss_names_evaluate(flow->names, c, &last)) &&
                 (!d || gpss_names_evaluate(flow->names, d, &step));

    if (!c && kind == GPSS_EXIT_CHOICE)
        last = first;
    if (!known || step < 1 || first < 1 || last < first || last > flow->model->n_blocks + 1 ||
        (last - first) / step > MOST_CHOICES) {
        add_exit(flow, kind, 0, b ? b : c, NAN);
        return;
    }

    int32_t count = (int32_t)((trunc(last) - trunc(first)) / trunc(step)) + 1;
    for (int32_t i = 0; i < count; i++)
        add_exit(flow, kind, (int32_t)(trunc(first) + i * trunc(step)),
                 c && (!b || (i > 0 && i == count - 1)) ? c : b,
                 kind == GPSS_EXIT_CHANCE ? 1.0 / count : NAN);
}

static double probability_of_c(const GpssFlow *flow, const GpssExpr *a)
{
    double value;

    /* A computed 1 means certainty or one in a thousand, according to its type. */
    if (!gpss_names_evaluate(flow->names, a, &value) || value < 0 || value > 1000 ||
        (value == 1 && !gpss_expr_is_number(a)))
        return NAN;
    return a->kind == GPSS_EXPR_INTEGER || value > 1 ? value / 1000 : value;
}

static void add_transfer(GpssFlow *flow, const GpssStatement *s)
{
    GpssKeyword mode = gpss_statement_get_keyword(s, 0);

    if (!s->operands[0] || mode == GPSS_KEYWORD_SBR) {
        add_exits(flow, s, mode ? GPSS_EXIT_CALL : GPSS_EXIT_JUMP, 1, NAN);
    } else if (mode == GPSS_KEYWORD_FN || mode == GPSS_KEYWORD_P) {
        add_computed(flow, s, mode);
    } else if (mode == GPSS_KEYWORD_ALL || mode == GPSS_KEYWORD_PICK) {
        add_range(flow, s, mode == GPSS_KEYWORD_ALL ? GPSS_EXIT_CHOICE : GPSS_EXIT_CHANCE);
    } else {
        double to_c = probability_of_c(flow, s->operands[0]);
        add_exits(flow, s, mode ? GPSS_EXIT_CHOICE : GPSS_EXIT_CHANCE, 1, 1 - to_c);
        add_exits(flow, s, mode ? GPSS_EXIT_CHOICE : GPSS_EXIT_CHANCE, 2, to_c);
    }
}

static GpssExitKind kind_of_destination(GpssVerb verb, int32_t index)
{
    switch (verb) {
    case GPSS_VERB_LOOP:
        return GPSS_EXIT_REPEAT;
    case GPSS_VERB_SPLIT:
        return GPSS_EXIT_COPY;
    case GPSS_VERB_PREEMPT:
    case GPSS_VERB_FUNAVAIL:
        return GPSS_EXIT_DISPLACED;
    case GPSS_VERB_DISPLACE:
        return index == 1 ? GPSS_EXIT_DISPLACED : GPSS_EXIT_OTHERWISE;
    case GPSS_VERB_UNLINK:
        return index == 1 ? GPSS_EXIT_UNLINKED : GPSS_EXIT_OTHERWISE;
    default:
        return GPSS_EXIT_OTHERWISE;
    }
}

static const GpssStatement *find_executed(const GpssFlow *flow, const GpssStatement *execute)
{
    double number;

    if (!gpss_names_evaluate(flow->names, execute->operands[0], &number) || number < 1 ||
        number > flow->model->n_blocks)
        return NULL;
    return flow->model->blocks[(int32_t)number - 1];
}

static void add_block(GpssFlow *flow, const GpssStatement *s)
{
    if (s->verb == GPSS_VERB_TRANSFER) {
        add_transfer(flow, s);
        return;
    }

    const GpssStatement *executed = s->verb == GPSS_VERB_EXECUTE ? find_executed(flow, s) : NULL;
    if (executed && executed->verb != GPSS_VERB_EXECUTE) {
        GpssStatement here = *executed;
        here.block = s->block;
        add_block(flow, &here);
        return;
    }
    if (s->verb != GPSS_VERB_TERMINATE && s->verb != GPSS_VERB_LINK)
        add_exit(flow, GPSS_EXIT_NEXT, s->block + 1, NULL, NAN);
    if (s->verb == GPSS_VERB_EXECUTE)
        add_exit(flow, GPSS_EXIT_COMPUTED, 0, s->operands[0], NAN);
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
        if (gpss_verb_info(s->verb)->operands[i].role == GPSS_ROLE_DESTINATION &&
            (s->operands[i] || s->verb == GPSS_VERB_SPLIT))
            add_exits(flow, s, kind_of_destination(s->verb, i), i, NAN);
    }
}

static void reach(GpssFlow *flow, GArray *pending, int32_t block)
{
    if (block > flow->model->n_blocks || flow->reachable[block])
        return;
    flow->reachable[block] = true;
    g_array_append_val(pending, block);
}

static void reach_sources(GpssFlow *flow, GArray *pending)
{
    const GpssModel *model = flow->model;

    for (int32_t i = 0; i < model->n_blocks; i++) {
        if (model->blocks[i]->verb == GPSS_VERB_GENERATE)
            reach(flow, pending, i + 1);
    }
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        Targets targets = {.count = 0};

        for (int32_t index = 2; command->verb == GPSS_VERB_INTEGRATE && index <= 4; index += 2) {
            if (command->operands[index])
                resolve(flow, &targets, command->operands[index], 0);
        }
        for (int32_t j = 0; j < targets.count; j++)
            reach(flow, pending, targets.blocks[j]);
    }
}

/* Block 0 stands for anywhere. */
static void find_reachable(GpssFlow *flow)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int32_t));

    reach_sources(flow, pending);
    for (guint next = 0; next < pending->len && !flow->reachable[0]; next++) {
        GPSS_FOR_EACH_EXIT (way, flow, g_array_index(pending, int32_t, next)) {
            const GpssName *name = way->to == 0 && gpss_expr_is_name(way->operand)
                                       ? gpss_names_find(flow->names, way->operand->text)
                                       : NULL;
            bool undefined = name && name->entities == 1U << GPSS_ENTITY_BLOCK &&
                             !name->n_assignments && !name->definitions[GPSS_ENTITY_BLOCK];
            if (!undefined)
                reach(flow, pending, way->to);
        }
    }
    for (guint i = 0; i < pending->len && !flow->reachable[0]; i++) {
        const GpssStatement *block = flow->model->blocks[g_array_index(pending, int32_t, i) - 1];
        const GpssStatement *executed =
            block->verb == GPSS_VERB_EXECUTE ? find_executed(flow, block) : NULL;
        if (executed)
            flow->reachable[executed->block] = true;
    }
}

GpssFlow *gpss_flow_new(const GpssModel *model)
{
    GpssFlow *flow = g_new0(GpssFlow, 1);

    flow->model = model;
    flow->names = gpss_names_new(model);
    flow->stores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_store);
    flow->exits = g_array_sized_new(FALSE, FALSE, sizeof(GpssExit), (guint)model->n_blocks + 1);
    flow->first = g_new0(guint, model->n_blocks + 2);
    flow->reachable = g_new0(bool, model->n_blocks + 1);

    for (int32_t i = 0; i < model->n_commands; i++)
        note_stores(flow, model->commands[i]);
    for (int32_t i = 0; i < model->n_blocks; i++)
        note_stores(flow, model->blocks[i]);
    for (int32_t block = 1; block <= model->n_blocks; block++) {
        add_block(flow, model->blocks[block - 1]);
        flow->first[block + 1] = flow->exits->len;
    }
    find_reachable(flow);
    return flow;
}

void gpss_flow_free(GpssFlow *flow)
{
    gpss_names_free(flow->names);
    g_hash_table_unref(flow->stores);
    g_array_unref(flow->exits);
    g_free(flow->first);
    g_free(flow->reachable);
    g_free(flow);
}

const GpssNames *gpss_flow_get_names(const GpssFlow *flow)
{
    return flow->names;
}

int32_t gpss_flow_count_exits(const GpssFlow *flow, int32_t block)
{
    return (int32_t)(flow->first[block + 1] - flow->first[block]);
}

const GpssExit *gpss_flow_get_exits(const GpssFlow *flow, int32_t block)
{
    return &g_array_index(flow->exits, GpssExit, flow->first[block]);
}

bool gpss_flow_is_reachable(const GpssFlow *flow, int32_t block)
{
    return flow->reachable[0] || flow->reachable[block];
}
