/* Seeds that tie one random stream to another. Default ones are a run's business, since only it
 * can part them. */
#include "lang/lint/linter.h"

#include "base/i18n.h"
#include "lang/streams.h"

/* 0 if the text does not tell. Beyond RMULT's reach, a stream's seed is its number. */
static int32_t find_seed(const GpssLinter *linter, const GpssStatement *rmult, int32_t stream)
{
    double seed = stream;
    if (stream <= GPSS_RMULT_STREAMS &&
        !gpss_names_evaluate(linter->names, rmult->operands[stream - 1], &seed))
        return 0;
    return seed >= 1 && seed <= INT32_MAX ? (int32_t)seed : 0;
}

/* One with an earlier or a default seed that is related to this stream's, or 0. */
static int32_t find_relative(const GpssLinter *linter, const GpssStatement *rmult,
                             const GArray *streams, int32_t stream)
{
    int32_t seed = find_seed(linter, rmult, stream);
    for (guint i = 0; seed && i < streams->len; i++) {
        int32_t other = g_array_index(streams, int32_t, i);
        int32_t other_seed =
            other < stream || other > GPSS_RMULT_STREAMS ? find_seed(linter, rmult, other) : 0;
        if (other_seed && gpss_seeds_relate(seed, other_seed))
            return other;
    }
    return 0;
}

/* Each RMULT is offered seeds of its own, or replications would come out alike. */
static void check_rmult(GpssLinter *linter, const GpssStatement *rmult, const GArray *streams,
                        int32_t n_before)
{
    for (guint i = 0; i < streams->len; i++) {
        int32_t stream = g_array_index(streams, int32_t, i);
        if (stream > GPSS_RMULT_STREAMS)
            return;
        int32_t other = find_relative(linter, rmult, streams, stream);
        if (!other)
            continue;
        GpssSpan span = rmult->operands[stream - 1]->span;
        int32_t seed = find_seed(linter, rmult, stream),
                other_seed = find_seed(linter, rmult, other);
        if (seed == other_seed)
            gpss_notes_warn(linter->notes, "related-seeds", span,
                            _("Streams %d and %d have the same seed, so they give the same "
                              "numbers, which can bias the results."),
                            other, stream);
        else
            gpss_notes_warn(linter->notes, "related-seeds", span,
                            _("The seeds %d and %d are in a simple ratio, so the numbers of "
                              "streams %d and %d are correlated, which can bias the results."),
                            other_seed, seed, other, stream);
        int32_t better = gpss_seeds_get_unrelated(stream + n_before * GPSS_RMULT_STREAMS);
        gpss_notes_advise(linter->notes, _("Give an unrelated seed, such as %d."), better);
        gpss_notes_fix(linter->notes, span, "%d", better);
    }
}

void gpss_lint_seeds(GpssLinter *linter)
{
    const GpssModel *model = linter->model;
    g_autoptr(GArray) streams = g_array_new(FALSE, FALSE, sizeof(int32_t));
    int32_t n_before = 0;

    for (int32_t i = 0; i < model->n_commands && !gpss_notes_are_full(linter->notes); i++) {
        if (model->commands[i]->verb != GPSS_VERB_RMULT)
            continue;
        if (n_before == 0)
            gpss_streams_search_model(&(GpssStreamSearch){&model->settings, linter->names, streams},
                                      model);
        check_rmult(linter, model->commands[i], streams, n_before++);
    }
}
