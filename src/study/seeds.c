#include "study/seeds.h"

#include "engine/random/stream.h"
#include "lang/names.h"

enum {
    /* The circle times 0.618..., to the nearest number that has no factor in common with it. */
    GOLDEN_STEP = 663608942,
};

typedef struct {
    const GpssNames *names;
    GArray *streams;
} Search;

void gpss_seeds_add_stream(GArray *streams, double number)
{
    int32_t stream = (int32_t)CLAMP(number, 1, INT32_MAX);
    guint i = 0;
    while (i < streams->len && g_array_index(streams, int32_t, i) < stream)
        i++;
    if (i == streams->len || g_array_index(streams, int32_t, i) != stream)
        g_array_insert_val(streams, i, stream);
}

static void search_expression(const Search *search, const GpssExpr *expr)
{
    if (!expr)
        return;
    bool draws = (gpss_expr_is_sna(expr, GPSS_SNA_RN) && !expr->indirect) ||
                 (expr->kind == GPSS_EXPR_CALL && expr->builtin != GPSS_BUILTIN_NONE &&
                  gpss_builtin_family(expr->builtin) == GPSS_FAMILY_DISTRIBUTION);
    double number;
    if (draws && expr->n_args && gpss_names_evaluate(search->names, expr->args[0], &number))
        gpss_seeds_add_stream(search->streams, number);
    for (int32_t i = 0; i < expr->n_args; i++)
        search_expression(search, expr->args[i]);
}

static void search_statement(const Search *search, const GpssStatement *statement)
{
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++)
        search_expression(search, statement->operands[i]);
    for (int32_t i = 0; i < statement->n_points; i++)
        search_expression(search, statement->points[i].y);
}

static void search_plus(const Search *search, const GpssPlus *plus)
{
    if (!plus)
        return;
    search_expression(search, plus->target);
    search_expression(search, plus->value);
    for (int32_t i = 0; i < plus->n_children; i++)
        search_plus(search, plus->children[i]);
}

GArray *gpss_seeds_list_streams(const GpssModel *model)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);
    Search search = {names, g_array_new(FALSE, FALSE, sizeof(int32_t))};
    gpss_seeds_add_stream(search.streams, model->settings.generate_stream);
    gpss_seeds_add_stream(search.streams, model->settings.advance_stream);
    gpss_seeds_add_stream(search.streams, model->settings.transfer_stream);
    gpss_seeds_add_stream(search.streams, model->settings.tie_stream);
    for (int32_t i = 0; i < model->n_blocks; i++)
        search_statement(&search, model->blocks[i]);
    for (int32_t i = 0; i < model->n_commands; i++)
        search_statement(&search, model->commands[i]);
    for (int32_t i = 0; i < model->n_procedures; i++)
        search_plus(&search, model->procedures[i]->body);
    return search.streams;
}

/* A hash: near keys get unrelated places. */
static uint64_t scatter(uint64_t key)
{
    for (int round = 0; round < 3; round++)
        key = (key ^ key >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return (key >> 16) % GPSS_SEEDS_CIRCLE;
}

int64_t gpss_seeds_get_place(const GpssStudyPlan *plan, int32_t run, int32_t stream)
{
    guint slot = 0;
    while (slot < plan->streams->len && g_array_index(plan->streams, int32_t, slot) != stream)
        slot++;
    uint64_t steps = ((uint64_t)run * plan->streams->len + slot) % GPSS_SEEDS_CIRCLE;
    uint64_t offset = slot < plan->streams->len ? steps * GOLDEN_STEP
                                                : scatter((uint64_t)stream << 32 | (uint32_t)run);
    return (int64_t)((scatter((uint64_t)plan->study->seed) + offset) % GPSS_SEEDS_CIRCLE);
}

int32_t gpss_seeds_get_seed(const GpssStudyPlan *plan, int32_t run, int32_t stream)
{
    uint64_t state = 1, power = RANDOM_MULTIPLIER;
    for (int64_t place = gpss_seeds_get_place(plan, run, stream); place; place >>= 1) {
        if (place & 1)
            state = state * power % RANDOM_MODULUS;
        power = power * power % RANDOM_MODULUS;
    }
    return (int32_t)state;
}

bool gpss_seeds_pin(const GpssStudyPlan *plan, int32_t run, int32_t stream, GpssRunOptions *options)
{
    for (guint i = 0; i < options->seeds->len; i++) {
        if (g_array_index(options->seeds, GpssSeed, i).stream == stream)
            return false;
    }
    GpssSeed seed = {stream, gpss_seeds_get_seed(plan, run, stream)};
    g_array_append_val(options->seeds, seed);
    return true;
}

typedef struct {
    int64_t from, to;
} Stretch;

static gint compare_stretches(gconstpointer a, gconstpointer b)
{
    int64_t from_a = ((const Stretch *)a)->from, from_b = ((const Stretch *)b)->from;
    return (from_a > from_b) - (from_a < from_b);
}

int64_t gpss_seeds_count_shared(const GpssStudyPlan *plan, const GArray *draws)
{
    g_autoptr(GArray) stretches = g_array_sized_new(FALSE, FALSE, sizeof(Stretch), draws->len);
    int64_t shared = 0, reach = 0;
    for (guint i = 0; i < draws->len; i++) {
        const GpssStudyDraw *draw = &g_array_index(draws, GpssStudyDraw, i);
        int64_t from = gpss_seeds_get_place(plan, draw->run, draw->stream),
                to = from + draw->states;
        g_array_append_vals(stretches, &(Stretch){from, MIN(to, GPSS_SEEDS_CIRCLE)}, 1);
        if (to > GPSS_SEEDS_CIRCLE)
            g_array_append_vals(stretches,
                                &(Stretch){0, MIN(to - GPSS_SEEDS_CIRCLE, GPSS_SEEDS_CIRCLE)}, 1);
        shared += MAX(0, to - 2 * (int64_t)GPSS_SEEDS_CIRCLE);
    }
    g_array_sort(stretches, compare_stretches);
    for (guint i = 0; i < stretches->len; i++) {
        const Stretch *stretch = &g_array_index(stretches, Stretch, i);
        shared += MAX(0, MIN(reach, stretch->to) - stretch->from);
        reach = MAX(reach, stretch->to);
    }
    return shared;
}
