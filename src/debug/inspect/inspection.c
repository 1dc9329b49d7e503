#include "debug/inspect/inspection.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "debug/inspect/naming.h"
#include "debug/inspect/why.h"
#include "replay/watch-value.h"

enum {
    MAX_WAITERS = 300,
    MAX_WAITERS_OF_CHAIN = 50,
};

typedef struct {
    int64_t xact;
    GpssWhy *why;
    bool stuck;
} Waiter;

static void clear_waiter(gpointer waiter)
{
    gpss_why_free(((Waiter *)waiter)->why);
}

static Waiter *find_waiter(GArray *waiters, int64_t xact)
{
    for (guint i = 0; i < waiters->len; i++) {
        if (g_array_index(waiters, Waiter, i).xact == xact)
            return &g_array_index(waiters, Waiter, i);
    }
    return NULL;
}

static void add_waiter(GArray *waiters, const GpssScene *scene, int64_t xact)
{
    if (waiters->len >= MAX_WAITERS || find_waiter(waiters, xact))
        return;

    Waiter waiter = {xact, gpss_why_new(scene, xact)};
    waiter.stuck = waiter.why->awaited->len > 0;
    if (waiter.why->cause)
        g_array_append_val(waiters, waiter);
    else
        gpss_why_free(waiter.why);
}

/* Those who hold something come first, since only they can close a circle. */
static GArray *list_waiters(const GpssScene *scene)
{
    const GpssSnapshot *snapshot = scene->snapshot;
    GArray *waiters = gpss_array_new(sizeof(Waiter), clear_waiter);
    for (int32_t i = 0; i < MIN(snapshot->n_facilities, MAX_WAITERS); i++) {
        if (snapshot->facilities[i].owner != 0)
            add_waiter(waiters, scene, snapshot->facilities[i].owner);
    }
    for (guint i = 0; i < MIN(scene->holdings->len, MAX_WAITERS_OF_CHAIN); i++)
        add_waiter(waiters, scene, g_array_index(scene->holdings, GpssHolding, i).xact);
    for (int32_t c = 0; c < snapshot->n_chains; c++) {
        const GpssChainInfo *chain = &snapshot->chains[c];

        for (int32_t i = 0;
             gpss_chain_holds_waiters(chain) && i < MIN(chain->n_members, MAX_WAITERS_OF_CHAIN);
             i++)
            add_waiter(waiters, scene, chain->members[i].number);
    }
    return waiters;
}

static bool awaits_only_the_stuck(GArray *waiters, const Waiter *waiter)
{
    for (guint i = 0; i < waiter->why->awaited->len; i++) {
        const Waiter *other = find_waiter(waiters, g_array_index(waiter->why->awaited, int64_t, i));

        if (!other || !other->stuck)
            return false;
    }
    return true;
}

/* One that is on a circle of transactions that wait only for one another, or NULL. */
static const Waiter *find_circle(GArray *waiters)
{
    const Waiter *stuck = NULL;

    for (bool freed = true; freed;) {
        freed = false;
        stuck = NULL;
        for (guint i = 0; i < waiters->len; i++) {
            Waiter *waiter = &g_array_index(waiters, Waiter, i);

            if (waiter->stuck && !awaits_only_the_stuck(waiters, waiter)) {
                waiter->stuck = false;
                freed = true;
            }
            if (waiter->stuck && !stuck)
                stuck = waiter;
        }
    }
    /* So many hops are sure to get past those that only lead into the circle. */
    for (guint i = 0; stuck && i < waiters->len; i++)
        stuck = find_waiter(waiters, g_array_index(stuck->why->awaited, int64_t, 0));
    return stuck;
}

static char *describe_standstill(const GpssSnapshot *snapshot, GArray *waiters)
{
    const Waiter *first = find_circle(waiters);

    if (first) {
        g_autoptr(GString) circle = g_string_new(gpss_name_xact(first->xact).text);
        const Waiter *waiter = first;

        do {
            waiter = find_waiter(waiters, g_array_index(waiter->why->awaited, int64_t, 0));
            g_string_append_printf(circle, " → %s", gpss_name_xact(waiter->xact).text);
        } while (waiter != first);
        return g_strdup_printf(_("Deadlock: each of these transactions waits for the next: %s."),
                               circle->str);
    }
    if (waiters->len > 0 && snapshot->chains[0].length == 0 && snapshot->chains[1].length == 0)
        return g_strdup(_("Nothing can move any more: every transaction is waiting, and no event "
                          "is to come."));
    return NULL;
}

static GpssSheet *tabulate_waits(const GArray *waiters)
{
    GpssSheet *sheet = gpss_sheet_new(_("Who waits for whom"));

    gpss_sheet_add_column(sheet, "xact", _("Transaction"), NULL);
    gpss_sheet_add_column(sheet, "waits_for", _("Waits for"), NULL);
    gpss_sheet_add_column(sheet, "cause", _("Cause"), NULL);
    for (guint i = 0; i < waiters->len; i++) {
        const Waiter *waiter = &g_array_index(waiters, Waiter, i);
        const GArray *awaited = waiter->why->awaited;
        g_autofree char *names = gpss_name_xacts((const int64_t *)awaited->data, awaited->len);

        gpss_sheet_add_number(sheet, (double)waiter->xact, 0);
        gpss_sheet_add_text(sheet, names);
        gpss_sheet_add_text(sheet, waiter->why->cause);
    }
    return sheet;
}

static void inspect_xact(GpssInspection *inspection, const GpssScene *scene,
                         const GpssTimeline *timeline, GCancellable *cancellable)
{
    const GpssXactInfo *xact = gpss_find_xact(scene->snapshot, inspection->xact).xact;
    const GpssStop *stop = gpss_sim_get_stop(scene->sim);

    if (stop && stop->xact == inspection->xact && stop->block != 0) {
        g_autofree char *block = gpss_name_block(scene->snapshot->model, stop->block);
        inspection->why =
            g_strdup_printf(_("It goes no further: the run stopped as it came to %s."), block);
    } else if (inspection->xact != 0) {
        g_autoptr(GpssWhy) why = gpss_why_new(scene, inspection->xact);
        inspection->why = g_strdup(why->text->str);
        inspection->is_waiting = why->cause != NULL;
    }
    if (inspection->xact == 0 || (xact && xact->current == 0))
        inspection->path = g_array_new(FALSE, FALSE, sizeof(GpssMove));
    else
        inspection->path = gpss_recall_path(timeline, inspection->xact, cancellable);
}

GpssInspection *gpss_inspect(const GpssTimeline *timeline, int64_t xact, GCancellable *cancellable)
{
    g_autoptr(GpssInspection) inspection = g_new0(GpssInspection, 1);
    GpssSim *sim = gpss_timeline_get_sim(timeline);
    GpssSnapshot *snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_CHAINS);
    g_autoptr(GArray) holdings = gpss_recall_holdings(timeline, snapshot, cancellable);
    GpssScene scene = {sim, snapshot, holdings};
    g_autoptr(GArray) waiters = list_waiters(&scene);

    inspection->snapshot = snapshot;
    inspection->xact = xact == 0 && snapshot->active ? snapshot->active->number : xact;
    inspection->waits = tabulate_waits(waiters);
    inspection->standstill = describe_standstill(snapshot, waiters);
    inspect_xact(inspection, &scene, timeline, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&inspection);
}

void gpss_inspection_free(GpssInspection *inspection)
{
    gpss_snapshot_unref(inspection->snapshot);
    gpss_sheet_unref(inspection->waits);
    g_array_unref(inspection->path);
    g_free(inspection->why);
    g_free(inspection->standstill);
    g_free(inspection);
}

static void add_block_cell(GpssSheet *sheet, const GpssModel *model, int32_t block)
{
    const GpssStatement *statement = gpss_find_block(model, block);
    g_autofree char *text =
        statement ? g_strdup_printf("%d %s", block, gpss_verb_name(statement->verb)) : NULL;

    gpss_sheet_add_text(sheet, text);
}

GpssSheet *gpss_chain_to_sheet(const GpssModel *model, const GpssChainInfo *chain)
{
    g_autofree char *title = gpss_name_chain(chain);
    GpssSheet *sheet = gpss_sheet_new(title);
    bool future = chain->kind == GPSS_CHAIN_FUTURE;

    gpss_sheet_add_column(sheet, "xact", _("Transaction"), NULL);
    if (future)
        gpss_sheet_add_column(sheet, "departure_time", _("Moves at"), NULL);
    else
        gpss_sheet_add_column(sheet, "mark_time", _("Mark time"), NULL);
    gpss_sheet_add_column(sheet, "current", _("In block"), NULL);
    gpss_sheet_add_column(sheet, "next", _("Next block"), NULL);
    gpss_sheet_add_column(sheet, "priority", _("Priority"), NULL);
    gpss_sheet_add_column(sheet, "parameters", _("Parameters"), NULL);

    for (const GpssXactInfo *xact = chain->members; xact < chain->members + chain->n_members;
         xact++) {
        g_autofree char *parameters = gpss_name_parameters(model, xact);

        gpss_sheet_add_number(sheet, (double)xact->number, 0);
        gpss_sheet_add_number(sheet, future ? xact->departure_time : xact->mark_time, 3);
        add_block_cell(sheet, model, xact->current);
        add_block_cell(sheet, model, xact->next);
        gpss_sheet_add_number(sheet, xact->priority, 0);
        gpss_sheet_add_text(sheet, parameters);
    }
    return sheet;
}

GpssSheet *gpss_parameters_to_sheet(const GpssModel *model, const GpssXactInfo *xact)
{
    GpssSheet *sheet = gpss_sheet_new(_("Parameters"));

    gpss_sheet_add_column(sheet, "parameter", _("Parameter"), NULL);
    gpss_sheet_add_column(sheet, "value", _("Value"), NULL);
    for (int32_t i = 0; i < xact->n_parameters; i++) {
        const GpssParameterInfo *parameter = &xact->parameters[i];
        g_autofree char *name = gpss_name_parameter(model, parameter);
        g_autofree char *value = gpss_value_to_prose(&parameter->value);

        gpss_sheet_add_text(sheet, name);
        gpss_sheet_add_text(sheet, value);
    }
    return sheet;
}

GpssSheet *gpss_path_to_sheet(const GpssInspection *inspection)
{
    const GpssSnapshot *snapshot = inspection->snapshot;
    const GpssMove *moves = (const GpssMove *)inspection->path->data;
    guint count = inspection->path->len;
    GpssSheet *sheet = gpss_sheet_new(_("Path"));
    bool gone = gpss_xact_is_gone(snapshot, inspection->xact);

    gpss_sheet_add_column(sheet, "clock", _("Clock"), NULL);
    gpss_sheet_add_column(sheet, "stay", _("Stayed for"), NULL);
    gpss_sheet_add_column(sheet, "block", _("Block"), NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *block = gpss_name_block(snapshot->model, moves[i].to);
        double left = i + 1 < count ? moves[i + 1].clock : gone ? moves[i].clock : snapshot->clock;

        gpss_sheet_add_number(sheet, moves[i].clock, 3);
        if (left > moves[i].clock)
            gpss_sheet_add_number(sheet, left - moves[i].clock, 3);
        else
            gpss_sheet_add_empty(sheet);
        gpss_sheet_add_text(sheet, block);
    }
    return sheet;
}
