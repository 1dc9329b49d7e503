#include "figure/diagram/ways.h"

#include "base/i18n.h"
#include "base/number.h"
#include "lang/flow.h"

#include <math.h>

enum {
    /* TRANSFER PICK or ALL can lead to every block of a model. */
    MOST_JUMPS = 24,
    LONGEST_OPERAND = 24,
};

char *gpss_block_dup_name(const GpssModel *model, int32_t block)
{
    const GpssStatement *statement = model->blocks[block - 1];
    return statement->label ? gpss_model_dup_text(model, statement->label_span)
                            : g_strdup_printf("%d", block);
}

static char *dup_short_text(const GpssModel *model, const GpssExpr *operand)
{
    GpssSpan span = operand->span;
    span.length = MIN(span.length, LONGEST_OPERAND);
    g_autofree char *text = gpss_model_dup_text(model, span);
    return g_strconcat(text, span.length < operand->span.length ? "…" : "", NULL);
}

static const char *word_next(const GpssStatement *block)
{
    switch (block->verb) {
    case GPSS_VERB_TEST:
    case GPSS_VERB_GATE:
    case GPSS_VERB_EXAMINE:
        return C_("exit", "true");
    case GPSS_VERB_SPLIT:
        return block->operands[1] ? C_("exit", "parent") : C_("exit", "parent and copies");
    case GPSS_VERB_LOOP:
        return block->operands[1] ? C_("exit", "done") : NULL;
    default:
        return NULL;
    }
}

static const char *word_otherwise(const GpssStatement *block)
{
    switch (block->verb) {
    case GPSS_VERB_TEST:
    case GPSS_VERB_GATE:
    case GPSS_VERB_EXAMINE:
        return C_("exit", "false");
    case GPSS_VERB_LINK:
        return C_("exit", "no waiting");
    case GPSS_VERB_OPEN:
    case GPSS_VERB_READ:
    case GPSS_VERB_WRITE:
    case GPSS_VERB_CLOSE:
        return C_("exit", "on failure");
    default:
        return C_("exit", "not found");
    }
}

static const char *word_displaced(const GpssStatement *block, const GpssExit *exit)
{
    if (block->verb != GPSS_VERB_FUNAVAIL)
        return C_("exit", "displaced");
    if (exit->operand == block->operands[2])
        return C_("exit", "owner");
    return exit->operand == block->operands[5] ? C_("exit", "preempted") : C_("exit", "waiting");
}

static char *dup_chance(const GpssModel *model, const GpssStatement *block, const GpssExit *exit)
{
    if (!isnan(exit->probability))
        return g_strdup(gpss_number_brief(exit->probability, 6).text);
    if (block->operands[0]->kind == GPSS_EXPR_KEYWORD)
        return g_strdup(C_("exit", "at random"));
    /* Operand A is the share that goes to C, which is the next block if it is left out. */
    g_autofree char *share = dup_short_text(model, block->operands[0]);
    return g_strconcat(exit->operand == block->operands[2] ? "" : "1 − ", share, NULL);
}

static char *dup_choice(const GpssStatement *block, int32_t index)
{
    if (block->operands[0]->keyword == GPSS_KEYWORD_SIM)
        return g_strdup(index == 0 ? C_("exit", "not delayed") : C_("exit", "delayed"));
    return g_strdup_printf(C_("exit", "try %d"), index + 1);
}

static char *dup_caption(const GpssModel *model, const GpssStatement *block, const GpssExit *exits,
                         int32_t index)
{
    switch (exits[index].kind) {
    case GPSS_EXIT_NEXT:
        return g_strdup(word_next(block));
    case GPSS_EXIT_CHANCE:
        return dup_chance(model, block, &exits[index]);
    case GPSS_EXIT_CHOICE:
        return dup_choice(block, index);
    case GPSS_EXIT_CALL:
        return g_strdup(C_("exit", "call"));
    case GPSS_EXIT_RETURN:
        return g_strdup(C_("exit", "return"));
    case GPSS_EXIT_REPEAT:
        return g_strdup(C_("exit", "again"));
    case GPSS_EXIT_OTHERWISE:
        return g_strdup(word_otherwise(block));
    case GPSS_EXIT_COPY:
        return g_strdup(C_("exit", "copies"));
    case GPSS_EXIT_UNLINKED:
        return g_strdup(C_("exit", "unlinked"));
    case GPSS_EXIT_DISPLACED:
        return g_strdup(word_displaced(block, &exits[index]));
    default:
        return NULL;
    }
}

static GpssWay word_exit(const GpssModel *model, const GpssStatement *block, const GpssExit *exits,
                         int32_t index)
{
    const GpssExit *exit = &exits[index];
    GpssWay way = {
        .target = exit->to <= model->n_blocks ? exit->to : 0,
        .caption = dup_caption(model, block, exits, index),
        .share =
            exit->kind == GPSS_EXIT_CHANCE && !isnan(exit->probability) ? exit->probability : -1,
        .by_others = !gpss_exit_is_own(exit->kind),
    };
    way.name = way.target > 0  ? gpss_block_dup_name(model, way.target)
               : exit->operand ? dup_short_text(model, exit->operand)
                               : g_strdup("?");
    return way;
}

static GpssWay find_partner(const GpssModel *model, const GpssStatement *match)
{
    const GpssExpr *a = match->operands[0];
    return (GpssWay){
        .target = a->kind == GPSS_EXPR_NAME ? gpss_model_find_label(model, a->text) : 0,
        .name = dup_short_text(model, a),
        .share = -1,
        .partner = true,
    };
}

static GpssWays list_ways(const GpssModel *model, const GpssFlow *flow, const GpssStatement *block)
{
    int32_t count = gpss_flow_count_exits(flow, block->block), next = block->block + 1;
    const GpssExit *exits = gpss_flow_get_exits(flow, block->block);
    bool can_go_on = next <= model->n_blocks && model->blocks[next - 1]->verb != GPSS_VERB_GENERATE;
    GpssWays ways = {.jumps = g_new(GpssWay, MIN(count, MOST_JUMPS) + 1)};
    for (int32_t i = 0; i < count; i++) {
        bool own = gpss_exit_is_own(exits[i].kind);
        if (exits[i].to == next && own && can_go_on && ways.onward.target == 0)
            ways.onward = word_exit(model, block, exits, i);
        else if (exits[i].to == next && !exits[i].operand && (!can_go_on || !own))
            continue; /* the segment is unfinished, or copies follow their parent */
        else if (ways.n_jumps < MOST_JUMPS)
            ways.jumps[ways.n_jumps++] = word_exit(model, block, exits, i);
        else if (ways.n_jumps == MOST_JUMPS)
            ways.jumps[ways.n_jumps++] = (GpssWay){.name = g_strdup("…"), .share = -1};
    }
    if (block->verb == GPSS_VERB_MATCH)
        ways.jumps[ways.n_jumps++] = find_partner(model, block);
    return ways;
}

GpssWays *gpss_ways_new(const GpssModel *model)
{
    g_autoptr(GpssFlow) flow = gpss_flow_new(model);
    GpssWays *ways = g_new0(GpssWays, model->n_blocks + 1);
    for (int32_t i = 0; i < model->n_blocks; i++)
        ways[i + 1] = list_ways(model, flow, model->blocks[i]);
    return ways;
}

static void clear_way(GpssWay *way)
{
    g_free(way->name);
    g_free(way->caption);
}

void gpss_ways_free(GpssWays *ways, const GpssModel *model)
{
    for (int32_t block = 1; block <= model->n_blocks; block++) {
        clear_way(&ways[block].onward);
        for (int i = 0; i < ways[block].n_jumps; i++)
            clear_way(&ways[block].jumps[i]);
        g_free(ways[block].jumps);
    }
    g_free(ways);
}
