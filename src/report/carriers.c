#include "report/carriers.h"

#include <math.h>

/* Of a number or a name; 0 for no operand, and NAN for any other. */
static double read_constant(const GpssSnapshot *snapshot, const GpssExpr *operand)
{
    if (!operand || gpss_expr_is_number(operand))
        return operand ? operand->number : 0;
    for (int32_t i = 0; gpss_expr_is_name(operand) && i < snapshot->n_names; i++)
        if (g_str_equal(snapshot->names[i].name, operand->text))
            return snapshot->names[i].value.number;
    return NAN;
}

/* NAN unless they are all there from the start of a run that has taken some time. */
static double count_carriers(const GpssSnapshot *snapshot, int32_t source)
{
    const GpssExpr *const *operands = snapshot->model->blocks[source - 1]->operands;
    double count = trunc(read_constant(snapshot, operands[3]));
    return count >= 1 && read_constant(snapshot, operands[0]) == 0 &&
                   read_constant(snapshot, operands[2]) == 0 &&
                   snapshot->clock > snapshot->start_time
               ? count
               : NAN;
}

double gpss_snapshot_measure_carriers(const GpssSnapshot *snapshot, int32_t source, int32_t rest)
{
    const GpssExpr *name = snapshot->model->blocks[rest - 1]->operands[0];
    double chain = read_constant(snapshot, name), resting = 0;
    for (int32_t i = 0; i < snapshot->n_user_chains; i++)
        if (snapshot->user_chains[i].entity.number == chain)
            resting = snapshot->user_chains[i].average_content;
    return isnan(chain) && !gpss_expr_is_name(name)
               ? NAN
               : 1 - resting / count_carriers(snapshot, source);
}

/* The time that their ADVANCE blocks gave them, as a share of all that they had. */
static double estimate_utilisation(const GpssSnapshot *snapshot, const GpssCarriers *carriers)
{
    double worked = 0;
    for (int32_t i = carriers->first; i < carriers->last; i++) {
        const GpssStatement *block = snapshot->model->blocks[i];
        if (block->verb == GPSS_VERB_ADVANCE && snapshot->blocks[i].entries > 0)
            worked += isnan(read_constant(snapshot, block->operands[1]))
                          ? NAN
                          : read_constant(snapshot, block->operands[0]) *
                                (double)snapshot->blocks[i].entries;
    }
    double share = worked / count_carriers(snapshot, carriers->first) /
                   (snapshot->clock - snapshot->start_time);
    return share > 1 ? 1 : share;
}

static bool takes_work(const GpssStatement *block)
{
    return block->verb == GPSS_VERB_DEPART || block->verb == GPSS_VERB_UNLINK ||
           (block->verb == GPSS_VERB_SAVEVALUE && block->sign < 0);
}

/* Fills in the rest, and says whether the segment is one of carriers. */
static bool read_segment(const GpssSnapshot *snapshot, GpssCarriers *carriers)
{
    const GpssStatement *const *blocks = snapshot->model->blocks;
    const GpssStatement *source = blocks[carriers->first - 1];
    if (source->operands[0] || !source->operands[3])
        return false;
    int32_t rest = 0, n_rests = 0, n_tests = 0, n_working = 0;
    bool takes = false;
    for (int32_t i = carriers->first; i < carriers->last; i++) {
        GpssVerb verb = blocks[i]->verb;
        if (verb == GPSS_VERB_TERMINATE || verb == GPSS_VERB_SEIZE || verb == GPSS_VERB_ENTER)
            return false;
        rest = verb == GPSS_VERB_LINK ? i + 1 : rest;
        n_rests += verb == GPSS_VERB_LINK;
        n_tests += verb == GPSS_VERB_TEST && !blocks[i]->operands[2] && i + 1 < carriers->last &&
                   takes_work(blocks[i + 1]);
        n_working += verb == GPSS_VERB_ADVANCE ? snapshot->blocks[i].current : 0;
        takes |= takes_work(blocks[i]);
    }
    carriers->is_rough = n_rests != 1 || n_tests > 0;
    carriers->utilisation = !takes ? NAN
                            : carriers->is_rough
                                ? estimate_utilisation(snapshot, carriers)
                                : gpss_snapshot_measure_carriers(snapshot, carriers->first, rest);
    carriers->all_work = n_working >= count_carriers(snapshot, carriers->first);
    return n_rests + n_tests > 0;
}

GArray *gpss_snapshot_list_carriers(const GpssSnapshot *snapshot)
{
    const GpssModel *model = snapshot->model;
    GArray *list = g_array_new(FALSE, FALSE, sizeof(GpssCarriers));
    for (int32_t block = model->n_blocks, last = block; block >= 1; block--) {
        if (model->blocks[block - 1]->verb != GPSS_VERB_GENERATE)
            continue;
        GpssCarriers carriers = {block, last};
        if (read_segment(snapshot, &carriers))
            g_array_prepend_val(list, carriers);
        last = block - 1;
    }
    return list;
}

bool gpss_carriers_serve(const GpssCarriers *carriers, const GpssSnapshot *snapshot,
                         const GpssQueueInfo *line, bool is_chain)
{
    for (int32_t i = carriers->first; i < carriers->last; i++) {
        const GpssStatement *block = snapshot->model->blocks[i];
        if (block->verb == (is_chain ? GPSS_VERB_UNLINK : GPSS_VERB_DEPART) &&
            read_constant(snapshot, block->operands[0]) == line->entity.number)
            return true;
    }
    return false;
}
