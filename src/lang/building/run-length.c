#include "lang/building/run-length.h"

#include "base/i18n.h"
#include "lang/building/blocks.h"
#include "lang/building/times.h"

static bool is_nothing(const GpssExpr *operand)
{
    return !operand || gpss_expr_is_literal(operand, 0);
}

bool gpss_block_is_timer(const GpssModel *model, int32_t number, bool may_have_label)
{
    const GpssStatement *block = model->blocks[number - 1];
    const GpssStatement *next = gpss_find_block(model, number + 1);
    return block->verb == GPSS_VERB_GENERATE && (may_have_label || !block->label) &&
           !block->operands[1] && !block->operands[2] && gpss_expr_is_plain(block->operands[0]) &&
           next && next->verb == GPSS_VERB_TERMINATE && !is_nothing(next->operands[0]);
}

typedef struct {
    const GpssStatement *start, *timer;
    int n_starts, n_counting, n_unusual;
} Ending;

static Ending read_ending(const GpssModel *model)
{
    Ending ending = {0};
    for (int32_t i = 0; i < model->n_commands; i++) {
        ending.n_unusual += model->commands[i]->verb == GPSS_VERB_CONDUCT;
        if (model->commands[i]->verb == GPSS_VERB_START) {
            ending.start = model->commands[i];
            ending.n_starts++;
        }
    }
    for (int32_t number = 1; number <= model->n_blocks; number++) {
        const GpssStatement *block = model->blocks[number - 1];
        if (gpss_block_is_timer(model, number, false)) {
            ending.timer = block;
        } else if (block->verb == GPSS_VERB_TERMINATE && !is_nothing(block->operands[0])) {
            ending.n_counting++;
            ending.n_unusual += !gpss_expr_is_literal(block->operands[0], 1);
        }
    }
    return ending;
}

GpssRunLength gpss_run_length_read(const GpssRewrite *rewrite)
{
    Ending ending = read_ending(rewrite->model);
    const GpssExpr *count = ending.start ? ending.start->operands[0] : NULL;
    if (ending.n_unusual > 0 || ending.n_starts > 1 ||
        (ending.timer && (ending.n_counting > 1 || (count && !gpss_expr_is_literal(count, 1)))))
        return (GpssRunLength){GPSS_RUN_OWN_WAY};
    if (!ending.timer && ending.n_counting > 0)
        return (GpssRunLength){GPSS_RUN_FOR_CUSTOMERS,
                               gpss_operand_to_value(rewrite->model, count)};
    return (GpssRunLength){
        GPSS_RUN_FOR_TIME,
        ending.timer ? gpss_operand_to_value(rewrite->model, ending.timer->operands[0]) : NULL};
}

static void set_counting(GpssRewrite *rewrite, const Ending *ending, bool counts)
{
    for (int32_t number = 1; number <= rewrite->model->n_blocks; number++) {
        const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
        if (block->verb == GPSS_VERB_TERMINATE && counts == is_nothing(block->operands[0]) &&
            !(ending->timer && number == ending->timer->block + 1))
            gpss_field_set(&gpss_rewrite_change(rewrite, block)->operands[0], counts ? "1" : NULL);
    }
}

static void add_timer(GpssRewrite *rewrite, const char *time)
{
    const GpssStatement *last = gpss_rewrite_get_block(rewrite, rewrite->model->n_blocks);
    int32_t line = last ? gpss_rewrite_below(rewrite, last) : gpss_find_room_for_blocks(rewrite);
    gpss_rewrite_add_blank(rewrite, line);
    gpss_rewrite_add(rewrite, line, GPSS_VERB_GENERATE, time, C_("comment", "the timer"));
    gpss_rewrite_add(rewrite, line, GPSS_VERB_TERMINATE, "1", C_("comment", "ends the run"));
}

void gpss_run_length_write(GpssRewrite *rewrite, const GpssRunLength *length,
                           GpssStatementText *exit)
{
    GpssRunLength old = gpss_run_length_read(rewrite);
    g_autofree char *old_amount = old.amount;
    bool counts = length->kind == GPSS_RUN_FOR_CUSTOMERS;
    if (exit)
        gpss_field_set(&exit->operands[0], counts ? "1" : NULL);
    if (old.kind == GPSS_RUN_OWN_WAY ||
        (old.kind == length->kind && g_strcmp0(old_amount, length->amount) == 0))
        return;
    g_autofree char *amount =
        gpss_value_to_operand(rewrite, length->amount, _("Run for"), counts ? 1 : 1e-9, counts);
    Ending ending = read_ending(rewrite->model);
    if (old.kind != length->kind)
        set_counting(rewrite, &ending, counts);
    if (ending.timer && counts) {
        gpss_rewrite_remove(rewrite, ending.timer);
        gpss_delete_block(rewrite, ending.timer->block + 1);
    } else if (ending.timer) {
        gpss_field_set(&gpss_rewrite_change(rewrite, ending.timer)->operands[0], amount);
    } else if (!counts) {
        add_timer(rewrite, amount);
    }
    if (ending.start) {
        gpss_field_set(&gpss_rewrite_change(rewrite, ending.start)->operands[0],
                       counts ? amount : "1");
    } else {
        gpss_rewrite_add_blank(rewrite, INT32_MAX);
        gpss_rewrite_add(rewrite, INT32_MAX, GPSS_VERB_START, counts ? amount : "1", NULL);
    }
}
