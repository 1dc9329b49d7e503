#include "export/coursework/outcome.h"

#include "base/error.h"
#include "base/i18n.h"
#include "report/measure.h"

enum {
    MOST_SEEDS = 12, /* that are listed for one stream */
    MOST_STREAMS = 30,
};

typedef struct {
    GpssStreamUse use;
    int n_seeds;
    int32_t seeds[MOST_SEEDS];
} Stream;

typedef struct {
    GpssOutcome *outcome;
    GpssSim *sim;
    const GArray *measures;
    GArray *streams; /* by number */
} Listener;

static Stream *find_stream(GArray *streams, int32_t number)
{
    guint i = 0;
    while (i < streams->len && g_array_index(streams, Stream, i).use.stream < number)
        i++;
    if (i == streams->len || g_array_index(streams, Stream, i).use.stream != number)
        g_array_insert_vals(streams, i, &(Stream){{.stream = number}}, 1);
    return &g_array_index(streams, Stream, i);
}

/* A seed counts once something is drawn after it. */
static void note_seeds(Listener *self)
{
    g_autoptr(GArray) uses = gpss_sim_list_stream_use(self->sim);
    for (guint i = 0; i < MIN(uses->len, MOST_STREAMS + 1); i++) {
        GpssStreamUse use = g_array_index(uses, GpssStreamUse, i);
        Stream *stream = find_stream(self->streams, use.stream);
        if (use.states == stream->use.states)
            continue;
        bool is_new = stream->n_seeds == 0 || use.seed != stream->use.seed;
        if (is_new && stream->n_seeds < MOST_SEEDS)
            stream->seeds[stream->n_seeds] = use.seed;
        stream->n_seeds += is_new;
        stream->use = use;
    }
}

static char *describe_seeds(const GArray *streams)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < MIN(streams->len, MOST_STREAMS); i++) {
        const Stream *stream = &g_array_index(streams, Stream, i);
        g_string_append_printf(out, "%sRN%d =", i ? "; " : "", stream->use.stream);
        for (int k = 0; k < MIN(stream->n_seeds, MOST_SEEDS); k++)
            g_string_append_printf(out, "%s %d", k ? "," : "", stream->seeds[k]);
        g_string_append(out, stream->n_seeds > MOST_SEEDS ? ", …" : "");
    }
    g_string_append(out, streams->len > MOST_STREAMS ? "; …" : "");
    return g_string_free(out, FALSE);
}

/* The end of every START is announced here, even of one that writes no report. */
static void keep_line(const char *line, gpointer data)
{
    Listener *self = data;
    g_queue_push_tail(&self->outcome->journal, g_strdup(line));
    if (self->outcome->journal.length > GPSS_OUTCOME_MAX_JOURNAL) {
        g_free(g_queue_pop_head(&self->outcome->journal));
        self->outcome->journal_is_cut = true;
    }
    note_seeds(self);
}

static void keep_report(GpssSnapshot *snapshot, gpointer data)
{
    Listener *self = data;
    g_autoptr(GpssSheet) values = gpss_user_measures_evaluate(self->measures, self->sim);
    if (self->outcome->reports->len == GPSS_OUTCOME_MAX_REPORTS)
        g_ptr_array_remove_index(self->outcome->reports, 0);
    g_ptr_array_add(self->outcome->reports, gpss_run_report_new(snapshot, values));
}

static bool check_end(GpssSim *sim, GpssSimStatus status, GError **error)
{
    if (status != GPSS_SIM_ERROR_STOP && status != GPSS_SIM_LIMIT)
        return true;
    g_autofree char *message =
        gpss_model_format_diagnostic(gpss_sim_get_model(sim), &gpss_sim_get_stop(sim)->diagnostic);
    g_set_error_literal(error, GPSS_ERROR,
                        status == GPSS_SIM_LIMIT ? GPSS_ERROR_LIMIT : GPSS_ERROR_STOP, message);
    return false;
}

GpssOutcome *gpss_outcome_new(GpssRecipe *recipe, const GArray *measures, GCancellable *cancellable,
                              GError **error)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return NULL;
    g_autoptr(GpssOutcome) outcome = g_new0(GpssOutcome, 1);
    outcome->recipe = gpss_recipe_cut(recipe, recipe->sent->len, recipe->end);
    outcome->recipe->options->timeout = 0;
    outcome->reports = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_run_report_unref);

    g_autoptr(GArray) streams = g_array_new(FALSE, FALSE, sizeof(Stream));
    Listener self = {outcome, replay->sim, measures, streams};
    gpss_sim_set_host(replay->sim, &(GpssSimHost){.journal = keep_line,
                                                  .report = keep_report,
                                                  .cancellable = cancellable,
                                                  .data = &self});
    GpssSimStatus status = gpss_replay_finish(replay);
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !check_end(replay->sim, status, error))
        return NULL;
    if (outcome->reports->len == 0) {
        g_autoptr(GpssSnapshot) end = gpss_sim_snapshot(replay->sim, GPSS_SNAPSHOT_REPORT);
        keep_report(end, &self);
    }
    note_seeds(&self);
    outcome->seeds = describe_seeds(streams);
    return g_steal_pointer(&outcome);
}

char *gpss_outcome_name_report(const GpssRunReport *digest)
{
    return g_strdup_printf(_("Report %d"), digest->report->number);
}

void gpss_outcome_free(GpssOutcome *outcome)
{
    gpss_recipe_unref(outcome->recipe);
    g_ptr_array_unref(outcome->reports);
    g_queue_clear_full(&outcome->journal, g_free);
    g_free(outcome->seeds);
    g_free(outcome);
}
