#include "lang/building/load.h"

#include "lang/building/stations.h"

#include <math.h>

enum {
    MOST_SWEEPS = 2000 /* enough for a loop that 99 in 100 take again */
};

static double find_share(const GpssRewrite *rewrite, const GpssStatement *block,
                         const GpssExit *exit)
{
    double copies;
    if (exit->kind == GPSS_EXIT_CHANCE)
        return exit->probability;
    if (block->verb == GPSS_VERB_SPLIT)
        return exit->kind != GPSS_EXIT_COPY                                       ? 1
               : gpss_names_evaluate(rewrite->names, block->operands[0], &copies) ? copies
                                                                                  : NAN;
    if (gpss_block_is_refusal(rewrite, block))
        return exit->kind == GPSS_EXIT_NEXT;
    bool gathers = block->verb == GPSS_VERB_ASSEMBLE || block->verb == GPSS_VERB_LINK;
    return gpss_flow_count_exits(rewrite->flow, block->block) == 1 && !gathers ? 1 : NAN;
}

/* One step towards the solution of the traffic equations. Returns whether any rate has changed. */
static bool sweep(const GpssRewrite *rewrite, double *rates, double *pending)
{
    bool has_changed = false;
    for (int32_t number = 1; number <= rewrite->model->n_blocks; number++) {
        double more = pending[number];
        pending[number] = 0;
        if (isnan(rates[number]) || more <= 1e-12 * rates[number])
            continue;
        has_changed = true;
        rates[number] += more;
        const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
        GPSS_FOR_EACH_EXIT (exit, rewrite->flow, number)
            pending[exit->to] += more * find_share(rewrite, block, exit);
    }
    return has_changed;
}

/* By block number; NULL if they do not settle. */
static double *find_rates(const GpssRewrite *rewrite)
{
    g_autofree double *rates = g_new0(double, rewrite->model->n_blocks + 2);
    g_autofree double *pending = g_new0(double, rewrite->model->n_blocks + 2);
    for (int32_t i = 0; i < rewrite->model->n_blocks; i++) {
        const GpssStatement *block = rewrite->model->blocks[i];
        if (block->verb == GPSS_VERB_GENERATE)
            pending[i + 1] =
                block->operands[3] ? NAN : 1 / gpss_block_get_mean_time(rewrite->names, block);
    }
    for (int i = 0; i < MOST_SWEEPS; i++)
        if (!sweep(rewrite, rates, pending))
            return g_steal_pointer(&rates);
    return NULL;
}

static double find_load(const GpssRewrite *rewrite, const GpssStatement *take, double rate)
{
    GpssServer server = gpss_server_read(rewrite, take);
    double channels = 1, units = 1;
    if (!server.service ||
        (take->operands[1] && !gpss_names_evaluate(rewrite->names, take->operands[1], &units)) ||
        (take->verb == GPSS_VERB_ENTER &&
         !(server.storage &&
           gpss_names_evaluate(rewrite->names, server.storage->operands[0], &channels))))
        return NAN;
    /* It may also be held while the customer waits for something else. */
    for (int32_t number = take->block + 1; number < server.give_back->block; number++) {
        GpssVerb verb = gpss_rewrite_get_block(rewrite, number)->verb;
        if (verb == GPSS_VERB_SEIZE || verb == GPSS_VERB_ENTER || verb == GPSS_VERB_GATE ||
            verb == GPSS_VERB_TEST)
            return NAN;
    }
    return rate * units * gpss_block_get_mean_time(rewrite->names, server.service) / channels;
}

GArray *gpss_loads_new(const GpssRewrite *rewrite)
{
    GArray *loads = g_array_new(FALSE, FALSE, sizeof(GpssLoad));
    g_autofree double *rates = find_rates(rewrite);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int32_t i = 0; i < rewrite->model->n_blocks; i++) {
        const GpssStatement *block = rewrite->model->blocks[i];
        GpssEntityKind kind = gpss_statement_describe_operand(block, 0).entity;
        g_autofree char *key = gpss_block_takes_server(block)
                                   ? gpss_names_dup_key(rewrite->names, kind, block->operands[0])
                                   : NULL;
        if (!key)
            continue;
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        if (place == 0) {
            place = g_array_append_vals(loads, &(GpssLoad){block}, 1)->len;
            g_hash_table_insert(places, g_steal_pointer(&key), GUINT_TO_POINTER(place));
        }
        g_array_index(loads, GpssLoad, place - 1).load +=
            find_load(rewrite, block, rates ? rates[i + 1] : NAN);
    }
    return loads;
}
