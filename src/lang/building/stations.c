#include "lang/building/stations.h"

#include "base/i18n.h"

static bool is(const GpssStatement *block, GpssVerb verb)
{
    return block && block->verb == verb;
}

static const GpssStatement *step(const GpssRewrite *rewrite, const GpssStatement *block, int32_t by)
{
    return gpss_rewrite_get_block(rewrite, block->block + by);
}

static bool share_entity(const GpssStatement *a, const GpssStatement *b)
{
    return a->operands[0] && b->operands[0] && gpss_expr_equal(a->operands[0], b->operands[0]);
}

bool gpss_block_takes_server(const GpssStatement *block)
{
    return is(block, GPSS_VERB_SEIZE) || is(block, GPSS_VERB_ENTER);
}

static bool is_gate_of(const GpssStatement *gate, const GpssStatement *take)
{
    return is(gate, GPSS_VERB_GATE) && gpss_block_takes_server(take) && gate->operands[1] &&
           share_entity(gate, take) &&
           gate->op == (take->verb == GPSS_VERB_SEIZE ? GPSS_KEYWORD_NU : GPSS_KEYWORD_SNF);
}

static bool is_failure_of(const GpssRewrite *rewrite, const GpssStatement *block,
                          const GpssStatement *take)
{
    bool is_storage = take->verb == GPSS_VERB_ENTER;
    if (!is(block, is_storage ? GPSS_VERB_SUNAVAIL : GPSS_VERB_FUNAVAIL) ||
        !share_entity(block, take) || block->operands[1])
        return false;
    const GpssStatement *working = step(rewrite, block, -1), *mended = step(rewrite, block, 2),
                        *again = step(rewrite, block, 3);
    return is(step(rewrite, block, -2), GPSS_VERB_GENERATE) && is(working, GPSS_VERB_ADVANCE) &&
           is(step(rewrite, block, 1), GPSS_VERB_ADVANCE) &&
           is(mended, is_storage ? GPSS_VERB_SAVAIL : GPSS_VERB_FAVAIL) &&
           share_entity(mended, take) && gpss_block_is_jump(again) &&
           gpss_expr_is_name(again->operands[1]) &&
           g_strcmp0(again->operands[1]->text, working->label) == 0;
}

/* Only where every transaction goes straight from taking the server to giving it back. */
static void read_service(const GpssRewrite *rewrite, GpssServer *server)
{
    GpssVerb ending = server->take->verb == GPSS_VERB_ENTER ? GPSS_VERB_LEAVE : GPSS_VERB_RELEASE;
    const GpssStatement *service = NULL;
    int n_delays = 0;
    for (const GpssStatement *block = server->take; (block = step(rewrite, block, 1));) {
        int32_t n_exits = gpss_flow_count_exits(rewrite->flow, block->block);
        if (rewrite->ways_in[block->block] != 1 || n_exits != 1 ||
            !gpss_block_goes_on(rewrite, block))
            return;
        if (block->verb == GPSS_VERB_ADVANCE && n_delays++ == 0)
            service = block;
        if (block->verb == ending && share_entity(block, server->take)) {
            server->give_back = block;
            server->service = n_delays == 1 ? service : NULL;
            return;
        }
    }
}

GpssServer gpss_server_read(const GpssRewrite *rewrite, const GpssStatement *take)
{
    GpssServer server = {take};
    read_service(rewrite, &server);
    if (take->verb == GPSS_VERB_ENTER)
        server.storage =
            gpss_names_find_definition(rewrite->names, GPSS_ENTITY_STORAGE, take->operands[0]);
    if (is_gate_of(step(rewrite, take, -1), take))
        server.gate = step(rewrite, take, -1);
    for (int32_t i = 0; i < rewrite->model->n_blocks && !server.failure; i++)
        if (is_failure_of(rewrite, rewrite->model->blocks[i], take))
            server.failure = rewrite->model->blocks[i];
    return server;
}

const GpssStatement *gpss_queue_find_depart(const GpssRewrite *rewrite, const GpssStatement *queue)
{
    const GpssStatement *depart = NULL;
    for (int32_t i = 0; i < rewrite->model->n_blocks; i++) {
        const GpssStatement *block = rewrite->model->blocks[i];
        if (block == queue || !(is(block, GPSS_VERB_QUEUE) || is(block, GPSS_VERB_DEPART)) ||
            !share_entity(block, queue))
            continue;
        if (depart || is(block, GPSS_VERB_QUEUE))
            return NULL;
        depart = block;
    }
    return depart;
}

const GpssStatement *gpss_queue_find_limit(const GpssRewrite *rewrite, const GpssStatement *queue)
{
    const GpssStatement *test = is(queue, GPSS_VERB_QUEUE) ? step(rewrite, queue, -1) : NULL;
    if (!test || test->verb != GPSS_VERB_TEST || test->op != GPSS_KEYWORD_L || !test->operands[2])
        return NULL;
    const GpssExpr *length = test->operands[0];
    return gpss_expr_is_sna(length, GPSS_SNA_Q) && !length->indirect &&
                   gpss_expr_equal(length->args[0], queue->operands[0])
               ? test
               : NULL;
}

bool gpss_block_is_refusal(const GpssRewrite *rewrite, const GpssStatement *block)
{
    const GpssStatement *next = step(rewrite, block, 1);
    return is_gate_of(block, next) || gpss_queue_find_limit(rewrite, next) == block;
}

bool gpss_block_is_branch(const GpssStatement *block)
{
    const GpssExpr *share = block->operands[0];
    return is(block, GPSS_VERB_TRANSFER) && share && share->kind == GPSS_EXPR_REAL &&
           share->number < 1 && block->operands[2];
}

const GpssStatement *gpss_part_find_entrance(const GpssRewrite *rewrite, const GpssStatement *block)
{
    const GpssStatement *above = step(rewrite, block, -1);
    if (gpss_block_takes_server(block) && is(above, GPSS_VERB_QUEUE))
        return gpss_part_find_entrance(rewrite, above);
    return above && gpss_block_is_refusal(rewrite, above) ? above : block;
}

void gpss_check_entity_unused(GpssRewrite *rewrite, const GpssStatement *block)
{
    GpssEntityKind kind = gpss_statement_describe_operand(block, 0).entity;
    if (!gpss_expr_is_name(block->operands[0])) {
        gpss_rewrite_refuse(
            rewrite, block, "%s",
            _("Other lines may rely on an entity that has no name. Make the change in the text."));
        return;
    }
    const GArray *uses = gpss_names_find(rewrite->names, block->operands[0]->text)->uses;
    for (guint i = 0; i < uses->len; i++) {
        const GpssNameUse *use = &g_array_index(uses, GpssNameUse, i);
        bool is_handled = use->span.file == 0 &&
                          g_hash_table_contains(rewrite->changes, GINT_TO_POINTER(use->span.line));
        if (!is_handled &&
            (use->entity == kind || use->kind == GPSS_USE_DATA ||
             use->kind == GPSS_USE_DEFINITION) &&
            (use->entity == kind || use->entity == GPSS_ENTITY_NONE)) {
            gpss_rewrite_refuse(rewrite, use->statement,
                                _("This line also uses %s. Change it in the text first."),
                                use->name);
            return;
        }
    }
}

/* By breadth, and past no other server. */
GArray *gpss_arrow_trace(const GpssRewrite *rewrite, GpssArrowPlace place)
{
    g_autofree int32_t *came_from = g_new0(int32_t, rewrite->model->n_blocks + 2);
    g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_array_append_val(reached, place.from);
    for (guint i = 0; i < reached->len && !came_from[place.to]; i++) {
        int32_t from = g_array_index(reached, int32_t, i);
        GPSS_FOR_EACH_EXIT (exit, rewrite->flow, from) {
            const GpssStatement *next = gpss_rewrite_get_block(rewrite, exit->to);
            if (!next || came_from[exit->to] ||
                !(gpss_exit_is_own(exit->kind) || exit->kind == GPSS_EXIT_COPY))
                continue;
            came_from[exit->to] = from;
            if (!gpss_block_takes_server(next))
                g_array_append_val(reached, exit->to);
        }
    }
    if (!came_from[place.to])
        return NULL;
    GArray *path = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (int32_t block = place.to; path->len == 0 || block != place.from; block = came_from[block])
        g_array_prepend_val(path, block);
    return g_array_prepend_val(path, place.from);
}

int32_t gpss_find_branch(const GpssRewrite *rewrite, GpssArrowPlace place)
{
    g_autoptr(GArray) path = place.from && place.to ? gpss_arrow_trace(rewrite, place) : NULL;
    for (guint i = path ? path->len - 1 : 0; i-- > 0;)
        if (gpss_block_is_branch(gpss_rewrite_get_block(rewrite, g_array_index(path, int32_t, i))))
            return g_array_index(path, int32_t, i);
    return 0;
}

int32_t gpss_find_segment_end(GpssRewrite *rewrite, const GpssStatement *block)
{
    for (const GpssStatement *next;
         (next = step(rewrite, block, 1)) && !is(next, GPSS_VERB_GENERATE);)
        block = next;
    if (gpss_block_goes_on(rewrite, block))
        gpss_rewrite_refuse(rewrite, block, "%s",
                            _("This segment has no end. Give it a TERMINATE first."));
    return gpss_rewrite_below(rewrite, block);
}

void gpss_remove_own_exit(GpssRewrite *rewrite, const GpssExpr *destination)
{
    const GpssStatement *exit =
        gpss_expr_is_name(destination)
            ? gpss_rewrite_get_block(rewrite,
                                     gpss_model_find_label(rewrite->model, destination->text))
            : NULL;
    if (exit && exit->verb == GPSS_VERB_TERMINATE && rewrite->ways_in[exit->block] == 1 &&
        gpss_names_find(rewrite->names, exit->label)->uses->len == 2)
        gpss_rewrite_remove(rewrite, exit);
}
