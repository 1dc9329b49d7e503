#include "lang/streams.h"

#include "base/generator.h"

void gpss_streams_add(GArray *numbers, double number)
{
    int32_t stream = (int32_t)CLAMP(number, 1, INT32_MAX);
    guint i = 0;
    while (i < numbers->len && g_array_index(numbers, int32_t, i) < stream)
        i++;
    if (i == numbers->len || g_array_index(numbers, int32_t, i) != stream)
        g_array_insert_val(numbers, i, stream);
}

static void search_nodes(GpssStreamSearch *search, const GPtrArray *nodes)
{
    for (guint i = 0; i < nodes->len; i++) {
        const GpssExpr *expr = nodes->pdata[i];
        bool draws = gpss_expr_is_sna(expr, GPSS_SNA_RN) ||
                     (expr->kind == GPSS_EXPR_CALL &&
                      gpss_builtin_family(expr->builtin) == GPSS_FAMILY_DISTRIBUTION);
        if (!draws || !expr->n_args)
            continue;
        double number = expr->args[0]->number;
        if (!expr->indirect &&
            (gpss_expr_is_number(expr->args[0]) ||
             (search->names && gpss_names_evaluate(search->names, expr->args[0], &number))))
            gpss_streams_add(search->numbers, number);
        else
            search->any_computed = true;
    }
}

/* The stream of the settings that the block itself may draw from, or 0. */
static int32_t find_own_stream(const GpssSettings *settings, const GpssStatement *block)
{
    const GpssExpr *a = block->operands[0], *b = block->operands[1];
    bool has_spread = b && (!gpss_expr_is_sna(b, GPSS_SNA_FN) || b->parenthesised);
    switch (block->verb) {
    case GPSS_VERB_GENERATE:
        return has_spread ? settings->generate_stream : 0;
    case GPSS_VERB_ADVANCE:
        return has_spread ? settings->advance_stream : 0;
    case GPSS_VERB_TRANSFER:
        return a && (a->kind != GPSS_EXPR_KEYWORD || a->keyword == GPSS_KEYWORD_PICK)
                   ? settings->transfer_stream
                   : 0;
    default:
        return 0;
    }
}

void gpss_streams_search_statement(GpssStreamSearch *search, const GpssStatement *statement)
{
    int32_t own = find_own_stream(search->settings, statement);
    if (own)
        gpss_streams_add(search->numbers, own);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    gpss_statement_list_nodes(statement, nodes);
    search_nodes(search, nodes);
}

void gpss_streams_search_model(GpssStreamSearch *search, const GpssModel *model)
{
    for (int32_t i = 0; i < model->n_statements; i++)
        gpss_streams_search_statement(search, model->statements[i]);
    gpss_streams_search_procedures(search, model);
}

void gpss_streams_search_procedures(GpssStreamSearch *search, const GpssModel *model)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (int32_t i = 0; i < model->n_procedures; i++)
        gpss_plus_list_nodes(model->procedures[i]->body, nodes);
    search_nodes(search, nodes);
}

int32_t gpss_seeds_relate(int32_t a, int32_t b)
{
    int32_t divisor = a;
    for (int32_t rest = b; rest;) {
        int32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    int64_t product = (int64_t)(a / divisor) * (b / divisor);
    return product <= GPSS_STREAMS_MOST_RATIO_PRODUCT ? (int32_t)product : 0;
}

/* The first state of six digits from the stream's own place on the cycle: short enough to type,
 * and far from where any other begins. */
int32_t gpss_seeds_get_unrelated(int32_t stream)
{
    uint32_t state = generator_state_at((int64_t)stream * RANDOM_GOLDEN_STEP % RANDOM_HALF_CYCLE);
    while (state < 100000 || state > 999999)
        state = generator_step(state);
    return (int32_t)state;
}
