/* What the debugger shows of one moment of the run, as in "moment:120:chain:future". A moment is a
 * count of block entries, or "end". */
#include "export/coursework/assembly.h"

#include "base/error.h"
#include "base/i18n.h"
#include "debug/inspect/inspection.h"
#include "debug/inspect/naming.h"
#include "debug/inspect/xact-location.h"
#include "replay/watch-value.h"

typedef enum {
    PART_CHAIN,
    PART_WAITS,
    PART_PARAMETERS,
    PART_WATCHES,
    N_PARTS
} Part;

static const struct {
    const char *key, *title;
    guint n_words; /* that follow the key */
} parts[N_PARTS] = {
    [PART_CHAIN] = {"chain", N_("Chain"), 1},
    [PART_WAITS] = {"waits", N_("Who waits for whom"), 0},
    [PART_PARAMETERS] = {"parameters", N_("Parameters"), 1},
    [PART_WATCHES] = {"watches", N_("Watched values"), 2},
};

typedef struct {
    GStrv words;
    int64_t position;
    Part part;
    int64_t xact; /* of parameters and watches; 0 for the one that moved last */
} Moment;

static void clear_moment(Moment *moment)
{
    g_strfreev(moment->words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Moment, clear_moment)

static bool parse(const char *argument, Moment *moment)
{
    GStrv words = g_strsplit(argument, ":", 4);
    *moment = (Moment){words, GPSS_POSITION_END};
    guint count = g_strv_length(words);
    while (count >= 2 && moment->part < N_PARTS && !g_str_equal(words[1], parts[moment->part].key))
        moment->part++;
    return count >= 2 && moment->part < N_PARTS && count == 2 + parts[moment->part].n_words &&
           (g_str_equal(words[0], "end") ||
            gpss_number_parse_whole(words[0], 0, INT64_MAX, &moment->position)) &&
           (moment->part < PART_PARAMETERS ||
            gpss_number_parse_whole(words[2], 0, INT64_MAX, &moment->xact));
}

/* Any moment makes a key, so only the one that is asked for is listed. */
void gpss_list_moments(GpssAssembly *assembly, GPtrArray *entries)
{
    g_auto(Moment) moment = {0};
    if (!assembly->argument || !parse(assembly->argument, &moment))
        return;
    const char *subject = _(parts[moment.part].title);
    g_autofree char *title =
        moment.position == GPSS_POSITION_END
            ? g_strdup_printf(_("%s, at the end of the run"), subject)
            : g_strdup_printf(_("%s, after block entry %s"), subject, moment.words[0]);
    gpss_entries_add(entries, title, "%s", assembly->asked);
}

static GpssTimeline *run_to(GpssAssembly *assembly, int64_t position, GError **error)
{
    GpssReplay *start = gpss_replay_new(assembly->results->recipe, error);
    if (!start)
        return NULL;
    GpssSimHost host = {.cancellable = assembly->cancellable};
    g_autoptr(GpssTimeline) timeline = gpss_timeline_new(start, &host, GPSS_CHECKPOINT_BUDGET);
    int64_t until = MIN(position, assembly->results->recipe->end);
    while (gpss_timeline_get_position(timeline) < until &&
           gpss_timeline_advance(timeline, until, NULL, NULL) == GPSS_SIM_PAUSED)
        continue;
    if (g_cancellable_set_error_if_cancelled(assembly->cancellable, error))
        return NULL;
    if (position == GPSS_POSITION_END || gpss_timeline_get_position(timeline) >= position)
        return g_steal_pointer(&timeline);
    return gpss_refuse(
        error, _("The run now ends before that moment. Add the item again from the Debug panel."));
}

static GpssSheet *tabulate_watches(GpssSim *sim, const Moment *moment)
{
    GpssSheet *sheet = gpss_sheet_new(_("Watched values"));
    gpss_sheet_add_column(sheet, "expression", _("Expression"), NULL);
    gpss_sheet_add_column(sheet, "value", _("Value"), NULL);
    g_auto(GStrv) expressions = g_strsplit(moment->words[3], ";", -1);
    for (GStrv at = expressions; *at; at++) {
        g_autoptr(GpssWatchValue) value = gpss_watch_value_take(sim, *at, moment->xact);
        gpss_sheet_add_text(sheet, *at);
        gpss_sheet_add_text(sheet, value->text ? value->text : value->error);
    }
    return sheet;
}

/* NULL if there is no such chain or transaction at that moment. */
static GpssSheet *tabulate(const GpssInspection *inspection, GpssSim *sim, const Moment *moment)
{
    const GpssSnapshot *snapshot = inspection->snapshot;
    if (moment->part == PART_WAITS)
        return gpss_sheet_ref(inspection->waits);
    if (moment->part == PART_WATCHES)
        return tabulate_watches(sim, moment);
    if (moment->part == PART_PARAMETERS) {
        const GpssXactInfo *xact = gpss_find_xact(snapshot, inspection->xact).xact;
        return xact ? gpss_parameters_to_sheet(snapshot->model, xact) : NULL;
    }
    for (int32_t i = 0; i < snapshot->n_chains; i++) {
        g_autofree char *key = gpss_chain_dup_key(&snapshot->chains[i]);
        if (g_ascii_strcasecmp(key, moment->words[2]) == 0)
            return gpss_chain_to_sheet(snapshot->model, &snapshot->chains[i]);
    }
    return NULL;
}

bool gpss_write_moment(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_auto(Moment) moment = {0};
    parse(argument, &moment);
    g_autoptr(GpssTimeline) timeline = run_to(assembly, moment.position, error);
    if (!timeline)
        return false;
    g_autoptr(GpssInspection) inspection =
        gpss_inspect(timeline, moment.xact, assembly->cancellable);
    if (!inspection)
        return !g_cancellable_set_error_if_cancelled(assembly->cancellable, error);
    g_autoptr(GpssSheet) sheet = tabulate(inspection, gpss_timeline_get_sim(timeline), &moment);
    g_autofree char *subject = moment.part == PART_PARAMETERS
                                   ? g_strdup_printf(_("Parameters of transaction %s"),
                                                     gpss_name_xact(inspection->xact).text)
                                   : g_strdup(sheet ? sheet->title : _(parts[moment.part].title));
    g_autofree char *title = g_strdup_printf(_("%s at clock %s"), subject,
                                             gpss_name_time(inspection->snapshot->clock).text);
    g_autofree char *nothing = g_strdup_printf(_("%s: empty"), title);
    if (sheet && gpss_sheet_count_rows(sheet) > 0)
        gpss_paper_add_table(assembly->paper, title, sheet);
    else
        gpss_paper_add_text(assembly->paper, nothing);
    if (moment.part == PART_WAITS)
        gpss_paper_add_text(assembly->paper, inspection->standstill);
    return true;
}
