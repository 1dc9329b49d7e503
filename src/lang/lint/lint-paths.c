/* Blocks that nothing reaches, and paths that lead nowhere. */
#include "lang/lint/linter.h"

#include "base/i18n.h"

static const GpssStatement *block_at(const GpssLinter *linter, int32_t number)
{
    return linter->model->blocks[number - 1];
}

static void check_exits(GpssLinter *linter, const GpssStatement *block)
{
    int32_t count = gpss_flow_count_exits(linter->flow, block->block);

    GPSS_FOR_EACH_EXIT (way, linter->flow, block->block) {
        GpssSpan span = way->operand ? way->operand->span : block->span;
        bool is_guess = count > 1 && way->operand && way->operand->kind == GPSS_EXPR_SNA;

        if (way->to == 0 || way->probability == 0 || is_guess)
            continue;
        if (way->to > linter->model->n_blocks) {
            gpss_notes_warn(linter->notes, "runs-off-end", span,
                            _("A transaction that goes on from this last block stops the run."));
        } else if (block_at(linter, way->to)->verb == GPSS_VERB_GENERATE) {
            gpss_notes_warn(linter->notes, "enters-generate", span,
                            _("From here a transaction goes into the GENERATE on line %d, which "
                              "stops the run."),
                            block_at(linter, way->to)->span.line);
        } else {
            continue;
        }
        gpss_notes_advise(linter->notes, way->operand
                                             ? _("Move the label to the block after GENERATE.")
                                             : _("End the segment with TERMINATE or a TRANSFER."));
        return;
    }
}

static void check_reached(GpssLinter *linter)
{
    int32_t n_blocks = linter->model->n_blocks;

    for (int32_t first = 1, end; first <= n_blocks; first = end + 1) {
        for (end = first; end <= n_blocks && !gpss_flow_is_reachable(linter->flow, end);)
            end++;
        if (end == first)
            continue;

        const GpssStatement *block = block_at(linter, first);
        if (end == first + 1)
            gpss_notes_warn(linter->notes, "unreachable", block->span,
                            _("No transaction can reach this block."));
        else
            gpss_notes_warn(linter->notes, "unreachable", block->span,
                            _("No transaction can reach the blocks from here to line %d."),
                            block_at(linter, end - 1)->span.line);
        gpss_notes_advise(linter->notes, _("Put a GENERATE before it, send transactions here with "
                                           "a label, or remove it."));
    }
}

static bool is_instant(GpssVerb verb)
{
    switch (verb) {
    case GPSS_VERB_ASSIGN:
    case GPSS_VERB_DEPART:
    case GPSS_VERB_LOGIC:
    case GPSS_VERB_MARK:
    case GPSS_VERB_MSAVEVALUE:
    case GPSS_VERB_QUEUE:
    case GPSS_VERB_SAVEVALUE:
    case GPSS_VERB_TABULATE:
    case GPSS_VERB_TRANSFER:
        return true;
    default:
        return false;
    }
}

/* The block that surely follows at the same moment, or 0. */
static int32_t next_at_once(const GpssLinter *linter, int32_t number)
{
    if (gpss_flow_count_exits(linter->flow, number) != 1 ||
        !is_instant(block_at(linter, number)->verb))
        return 0;
    int32_t next = gpss_flow_get_exits(linter->flow, number)->to;
    return next <= linter->model->n_blocks ? next : 0;
}

static void check_loops(GpssLinter *linter)
{
    g_autofree int32_t *walked_from = g_new0(int32_t, linter->model->n_blocks + 1);

    for (int32_t start = 1; start <= linter->model->n_blocks; start++) {
        int32_t at = gpss_flow_is_reachable(linter->flow, start) ? start : 0, last = 0;

        for (; at && !walked_from[at]; last = at, at = next_at_once(linter, at))
            walked_from[at] = start;
        if (!at || walked_from[at] != start)
            continue;
        gpss_notes_warn(
            linter->notes, "endless-loop", block_at(linter, last)->span,
            _("This loop takes no time and has no way out, so the clock stands still."));
        gpss_notes_advise(linter->notes, _("Put an ADVANCE or an exit into it."));
    }
}

static void check_termination(GpssLinter *linter)
{
    const GpssModel *model = linter->model;
    const GpssStatement *last = NULL;

    for (int32_t i = 0; i < model->n_blocks; i++) {
        const GpssStatement *block = model->blocks[i];
        double amount;

        if (block->verb != GPSS_VERB_TERMINATE)
            continue;
        if (block->operands[0] &&
            !(gpss_names_evaluate(linter->names, block->operands[0], &amount) && amount < 1))
            return;
        last = block;
    }
    if (gpss_model_has_command(model, GPSS_VERB_STEP) &&
        !gpss_model_has_command(model, GPSS_VERB_START))
        return;
    gpss_notes_warn(linter->notes, "never-ends",
                    (last ? last : block_at(linter, model->n_blocks))->span,
                    _("No TERMINATE lowers the termination count, so the run never ends."));
    gpss_notes_advise(linter->notes, _("Write TERMINATE 1 where transactions are counted, or add a "
                                       "timer: GENERATE 480, then TERMINATE 1."));
    if (last && !last->operands[0])
        gpss_notes_fix(linter->notes, gpss_span_end(last->verb_span), " 1");
}

void gpss_lint_paths(GpssLinter *linter)
{
    if (linter->model->n_blocks == 0)
        return;
    for (int32_t number = 1; number <= linter->model->n_blocks; number++) {
        if (gpss_flow_is_reachable(linter->flow, number))
            check_exits(linter, block_at(linter, number));
    }
    /* What a misspelt label or a command file leaves unreached is the same mistake. */
    if (!linter->has_undefined_label && !linter->includes_command_file)
        check_reached(linter);
    check_loops(linter);
    check_termination(linter);
}
