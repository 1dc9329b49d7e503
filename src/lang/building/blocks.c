#include "lang/building/blocks.h"

#include "base/i18n.h"

bool gpss_block_goes_on(const GpssRewrite *rewrite, const GpssStatement *block)
{
    GPSS_FOR_EACH_EXIT (exit, rewrite->flow, block->block)
        if (!exit->operand || exit->kind == GPSS_EXIT_CALL)
            return true;
    return false;
}

bool gpss_block_is_jump(const GpssStatement *block)
{
    return block && block->verb == GPSS_VERB_TRANSFER && !block->operands[0];
}

GpssStatementText *gpss_add_jump(GpssRewrite *rewrite, int32_t line, const char *label)
{
    GpssStatementText *jump = gpss_rewrite_add(rewrite, line, GPSS_VERB_TRANSFER, NULL, NULL);
    gpss_field_set(&jump->operands[1], label);
    return jump;
}

int32_t gpss_find_room_for_blocks(GpssRewrite *rewrite)
{
    for (int32_t i = 0; i < rewrite->model->n_commands; i++)
        if (rewrite->model->commands[i]->verb == GPSS_VERB_START)
            return gpss_rewrite_above(rewrite, rewrite->model->commands[i]);
    return INT32_MAX;
}

static int32_t find_line_after(GpssRewrite *rewrite, int32_t after)
{
    if (rewrite->model->n_blocks == 0)
        return gpss_find_room_for_blocks(rewrite);
    return after > 0 ? gpss_rewrite_below(rewrite, gpss_rewrite_get_block(rewrite, after))
                     : gpss_rewrite_above(rewrite, gpss_rewrite_get_block(rewrite, 1));
}

static bool is_one_field(const char *field)
{
    int depth = 0;
    bool is_quoted = false;
    for (const char *at = field; at && *at; at++) {
        is_quoted ^= *at == '"';
        depth += is_quoted ? 0 : (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (!is_quoted && (*at == ';' || (depth <= 0 && (*at == ',' || g_ascii_isspace(*at)))))
            return false;
    }
    return true;
}

void gpss_check_fields(GpssRewrite *rewrite, const GpssStatementText *text)
{
    if (!is_one_field(text->label))
        gpss_rewrite_refuse(
            rewrite, NULL, "%s",
            _("A name is Latin letters, digits and “_”, and begins with a letter."));
    for (int i = 0; i < GPSS_MAX_OPERANDS; i++)
        if (!is_one_field(text->operands[i]))
            gpss_rewrite_refuse(rewrite, NULL,
                                _("“%s” is more than one operand. Write a fraction with a point, "
                                  "and an expression in brackets."),
                                text->operands[i]);
}

void gpss_insert_block(GpssRewrite *rewrite, int32_t after, const GpssStatementText *text)
{
    gpss_statement_text_assign(
        gpss_rewrite_add(rewrite, find_line_after(rewrite, after), text->verb, NULL, NULL), text);
}

/* Writes the new label, which may be NULL, in each exit that names the block. Refuses if anything
 * else does, and counts on the old label. */
static void relabel_exits(GpssRewrite *rewrite, const GpssStatement *block, const char *label)
{
    const GArray *uses = gpss_names_find(rewrite->names, block->label)->uses;
    for (guint i = 0; i < uses->len; i++) {
        const GpssNameUse *use = &g_array_index(uses, GpssNameUse, i);
        if (use->kind == GPSS_USE_DEFINITION ||
            (use->statement && gpss_rewrite_is_removed(rewrite, use->statement)) ||
            (use->kind == GPSS_USE_ENTITY && use->entity != GPSS_ENTITY_BLOCK))
            continue;
        if (label && use->statement && use->operand >= 0 && use->kind == GPSS_USE_ENTITY &&
            gpss_expr_is_name(use->statement->operands[use->operand]))
            gpss_field_set(&gpss_rewrite_change(rewrite, use->statement)->operands[use->operand],
                           label);
        else
            gpss_rewrite_refuse(rewrite, use->statement,
                                _("This line needs the label %s. Change it in the text first."),
                                gpss_model_spell(rewrite->model, block->label));
    }
}

void gpss_change_block(GpssRewrite *rewrite, int32_t number, const GpssStatementText *text)
{
    const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
    GpssStatementText *changed = gpss_rewrite_change(rewrite, block);
    gpss_statement_text_assign(changed, text);
    if (block->label && (!changed->label || g_ascii_strcasecmp(changed->label, block->label) != 0))
        relabel_exits(rewrite, block, changed->label);
}

void gpss_move_block(GpssRewrite *rewrite, int32_t number, int32_t after)
{
    if (after != number && after != number - 1)
        gpss_rewrite_move(rewrite, gpss_rewrite_get_block(rewrite, number),
                          find_line_after(rewrite, after));
}

void gpss_delete_block(GpssRewrite *rewrite, int32_t number)
{
    const GpssStatement *block = gpss_rewrite_get_block(rewrite, number), *next;
    gpss_rewrite_remove(rewrite, block);
    if (!block->label || gpss_names_find(rewrite->names, block->label)->uses->len == 1)
        return;
    while ((next = gpss_rewrite_get_block(rewrite, ++number)) &&
           gpss_rewrite_is_removed(rewrite, next))
        continue;
    if (!next || next->verb == GPSS_VERB_GENERATE || block->verb == GPSS_VERB_GENERATE ||
        !gpss_block_goes_on(rewrite, block)) {
        relabel_exits(rewrite, block, NULL);
        return;
    }
    GpssStatementText *heir = gpss_rewrite_change(rewrite, next);
    if (heir->label)
        relabel_exits(rewrite, block, heir->label);
    else
        gpss_field_set(&heir->label, gpss_rewrite_change(rewrite, block)->label);
}

int32_t gpss_block_find_exit(const GpssStatement *block)
{
    if (gpss_block_is_jump(block))
        return 1;
    /* The last that is written, or else the first that could be. */
    int32_t found = -1;
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++)
        if (gpss_statement_describe_operand(block, i).role == GPSS_ROLE_DESTINATION &&
            (found < 0 || block->operands[i]))
            found = i;
    return found;
}

void gpss_lead_exit(GpssRewrite *rewrite, int32_t number, int32_t target)
{
    const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
    const GpssStatement *goal = gpss_rewrite_get_block(rewrite, target);
    int32_t operand = gpss_block_find_exit(block);
    if (goal->verb == GPSS_VERB_GENERATE)
        gpss_rewrite_refuse(rewrite, goal, "%s", _("No transaction may enter a GENERATE."));
    else if (operand >= 0)
        gpss_field_set(&gpss_rewrite_change(rewrite, block)->operands[operand],
                       gpss_rewrite_label(rewrite, goal, "Next"));
    else if (!gpss_block_goes_on(rewrite, block))
        gpss_rewrite_refuse(rewrite, block, "%s", _("No transaction leaves this block."));
    else if (target != number + 1)
        gpss_add_jump(rewrite, gpss_rewrite_below(rewrite, block),
                      gpss_rewrite_label(rewrite, goal, "Next"));
}
