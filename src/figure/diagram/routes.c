#include "figure/diagram/routes.h"

#include "base/i18n.h"
#include "base/number.h"
#include "figure/diagram/operands.h"

#include <string.h>

static void hand_to_links(GpssRoutes *routes, int32_t unlink, GpssWay *way)
{
    for (int32_t block = 1; block <= routes->model->n_blocks; block++) {
        if (routes->model->blocks[block - 1]->verb == GPSS_VERB_LINK &&
            g_str_equal(routes->subjects[block], routes->subjects[unlink]))
            g_ptr_array_add(routes->exits[block], way);
    }
}

static void list_jumps(GpssRoutes *routes, const GpssStatement *block)
{
    GpssWays *ways = &routes->ways[block->block];
    for (GpssWay *way = ways->jumps; way < ways->jumps + ways->n_jumps; way++) {
        /* Entering a GENERATE is an error stop. */
        if (way->target == 0 || way->partner ||
            routes->model->blocks[way->target - 1]->verb == GPSS_VERB_GENERATE)
            continue;
        if (way->by_others && block->verb == GPSS_VERB_UNLINK)
            hand_to_links(routes, block->block, way);
        else if (!way->by_others || block->verb == GPSS_VERB_SPLIT ||
                 block->verb == GPSS_VERB_PREEMPT)
            g_ptr_array_add(routes->exits[block->block], way);
    }
}

GpssRoutes *gpss_routes_new(const GpssModel *model)
{
    GpssRoutes *routes = g_new0(GpssRoutes, 1);
    routes->model = model;
    routes->ways = gpss_ways_new(model);
    routes->exits = g_new0(GPtrArray *, model->n_blocks + 1);
    routes->subjects = g_new0(char *, model->n_blocks + 1);
    routes->seen = g_new0(guint, model->n_blocks + 1);
    for (int32_t block = 1; block <= model->n_blocks; block++) {
        g_autofree char *subject = gpss_block_dup_operands(model, model->blocks[block - 1], "A");
        routes->subjects[block] = g_utf8_strup(subject, -1);
        routes->exits[block] = g_ptr_array_new();
        if (routes->ways[block].onward.target > 0)
            g_ptr_array_add(routes->exits[block], &routes->ways[block].onward);
    }
    for (int32_t i = 0; i < model->n_blocks; i++)
        list_jumps(routes, model->blocks[i]);
    return routes;
}

void gpss_routes_free(GpssRoutes *routes)
{
    for (int32_t block = 1; block <= routes->model->n_blocks; block++) {
        g_ptr_array_unref(routes->exits[block]);
        g_free(routes->subjects[block]);
    }
    gpss_ways_free(routes->ways, routes->model);
    g_free(routes->exits);
    g_free(routes->subjects);
    g_free(routes->seen);
    g_free(routes);
}

void gpss_routes_search(GpssRoutes *routes, int32_t start, GpssPassFunc pass, gpointer data)
{
    g_autoptr(GArray) passed = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_array_append_val(passed, start);
    routes->visit++;
    for (guint i = 0; i < passed->len; i++) {
        const GPtrArray *exits = routes->exits[g_array_index(passed, int32_t, i)];
        for (guint k = 0; k < exits->len; k++) {
            int32_t target = ((const GpssWay *)exits->pdata[k])->target;
            if (routes->seen[target] == routes->visit)
                continue;
            routes->seen[target] = routes->visit;
            if (pass(routes->model->blocks[target - 1], data))
                g_array_append_val(passed, target);
        }
    }
}

bool gpss_routes_gives_back(const GpssRoutes *routes, const GpssStatement *taker,
                            const GpssStatement *block)
{
    bool paired = taker->verb == GPSS_VERB_QUEUE ? block->verb == GPSS_VERB_DEPART
                  : taker->verb == GPSS_VERB_ENTER
                      ? block->verb == GPSS_VERB_LEAVE
                      : block->verb == GPSS_VERB_RELEASE || block->verb == GPSS_VERB_RETURN;
    return paired && g_str_equal(routes->subjects[taker->block], routes->subjects[block->block]);
}

static const GpssKeyword opposites[GPSS_N_KEYWORDS] = {
    [GPSS_KEYWORD_E] = GPSS_KEYWORD_NE, [GPSS_KEYWORD_NE] = GPSS_KEYWORD_E,
    [GPSS_KEYWORD_L] = GPSS_KEYWORD_GE, [GPSS_KEYWORD_GE] = GPSS_KEYWORD_L,
    [GPSS_KEYWORD_G] = GPSS_KEYWORD_LE, [GPSS_KEYWORD_LE] = GPSS_KEYWORD_G,
};

static bool is_when_true(const GpssRoutes *routes, const GpssStatement *block, const GpssWay *way)
{
    return way == &routes->ways[block->block].onward;
}

GpssKeyword gpss_routes_relation(const GpssRoutes *routes, const GpssStatement *test,
                                 const GpssWay *way)
{
    return is_when_true(routes, test, way) ? test->op : opposites[test->op];
}

char *gpss_routes_dup_condition(const GpssRoutes *routes, const GpssStatement *block,
                                const GpssWay *way)
{
    g_autofree char *a = gpss_block_dup_operands(routes->model, block, "A");
    g_autofree char *b = gpss_block_dup_operands(routes->model, block, "B");
    if (block->verb == GPSS_VERB_TEST)
        return g_strjoin(" ", a, gpss_keyword_sign(gpss_routes_relation(routes, block, way)), b,
                         NULL);
    if (block->verb != GPSS_VERB_GATE)
        return block->verb == GPSS_VERB_LINK ? NULL : g_strdup(way->caption);
    if (is_when_true(routes, block, way))
        return g_strjoin(" ", gpss_keyword_name(block->op), a, NULL);
    return g_strdup(_("otherwise"));
}

/* A number is written as in prose, like the probabilities beside it. */
static char *dup_quantity(const GpssRoutes *routes, const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_REAL)
        return g_strdup(gpss_number_brief(expr->number, 9).text);
    return gpss_model_dup_text(routes->model, expr->span);
}

static char *dup_bare_operand(const GpssRoutes *routes, const GpssExpr *operand)
{
    g_autofree char *text = dup_quantity(routes, operand);
    if (operand->parenthesised && text[0] == '(' && g_str_has_suffix(text, ")"))
        return g_strndup(text + 1, strlen(text) - 2);
    return g_steal_pointer(&text);
}

/* The commonest distributions in words, since a Q-scheme shows no program; else NULL. */
static char *dup_distribution(const GpssRoutes *routes, const GpssExpr *call)
{
    if (call->kind != GPSS_EXPR_CALL || call->n_args != 3)
        return NULL;
    g_autofree char *a = dup_quantity(routes, call->args[1]);
    g_autofree char *b = dup_quantity(routes, call->args[2]);
    if (call->builtin == GPSS_BUILTIN_EXPONENTIAL && g_str_equal(a, "0"))
        return g_strdup_printf(_("exponential, mean %s"), b);
    if (call->builtin == GPSS_BUILTIN_UNIFORM)
        return g_strdup_printf(_("uniform, %s…%s"), a, b);
    if (call->builtin == GPSS_BUILTIN_NORMAL)
        return g_strdup_printf(_("normal, mean %s, σ %s"), a, b);
    return NULL;
}

char *gpss_routes_dup_distribution(const GpssRoutes *routes, const GpssStatement *block)
{
    const GpssExpr *mean = block->operands[0], *spread = block->operands[1];
    if (!mean) {
        g_autofree char *limit = gpss_block_dup_operands(routes->model, block, "D");
        return g_strconcat("N = ", limit, NULL);
    }
    if (!spread) {
        char *distribution = dup_distribution(routes, mean);
        return distribution ? distribution : dup_bare_operand(routes, mean);
    }
    g_autofree char *a = dup_quantity(routes, mean), *b = dup_quantity(routes, spread);
    bool modifies = gpss_expr_is_sna(spread, GPSS_SNA_FN) && !spread->parenthesised;
    return g_strjoin(modifies ? " × " : " ± ", a, b, NULL);
}
