#include "debug/inspect/recall.h"

#include "debug/inspect/naming.h"
#include "debug/inspect/operands.h"
#include "debug/skip-idle.h"

enum {
    MAX_LOOK_BACK = 2000000
};

/* A walk back through the run, a stretch at a time. */
typedef struct {
    const GpssTimeline *timeline;
    GCancellable *cancellable;
    int64_t end, clear, replayed;
} Walk;

static Walk begin_walk(const GpssTimeline *timeline, GCancellable *cancellable)
{
    return (Walk){timeline, cancellable, gpss_timeline_get_position(timeline),
                  gpss_timeline_get_last_clear(timeline)};
}

static bool can_go_on(const Walk *walk)
{
    return walk->end > walk->clear && walk->replayed < MAX_LOOK_BACK;
}

static void review_next(Walk *walk, GpssMoveFunc visit, gpointer data)
{
    int64_t start = gpss_timeline_review(walk->timeline, walk->end, visit, data, walk->cancellable);

    walk->replayed += walk->end - start;
    walk->end = start;
}

typedef struct {
    int64_t xact, clear;
    GArray *moves;
} Path;

static bool note_move(GpssSim *sim, const GpssMove *move, gpointer data)
{
    const Path *path = data;

    if (move->xact != path->xact || move->position <= path->clear)
        return false;
    if (path->moves->len == 2 * GPSS_PATH_MAX_MOVES)
        g_array_remove_range(path->moves, 0, GPSS_PATH_MAX_MOVES);
    g_array_append_vals(path->moves, move, 1);
    return false;
}

static bool is_enough(const GArray *moves)
{
    return moves->len >= GPSS_PATH_MAX_MOVES ||
           (moves->len > 0 && g_array_index(moves, GpssMove, 0).from == 0);
}

GArray *gpss_recall_path(const GpssTimeline *timeline, int64_t xact, GCancellable *cancellable)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(GpssMove));
    Walk walk = begin_walk(timeline, cancellable);

    while (can_go_on(&walk) && !is_enough(moves)) {
        g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(GpssMove));

        review_next(&walk, note_move, &(Path){xact, walk.clear, earlier});
        g_array_prepend_vals(moves, earlier->data, earlier->len);
        walk.end = gpss_skip_idle(timeline, walk.end, xact);
    }
    if (moves->len > GPSS_PATH_MAX_MOVES)
        g_array_remove_range(moves, 0, moves->len - GPSS_PATH_MAX_MOVES);
    return moves;
}

typedef struct {
    GpssOperands *operands;
    int64_t clear;
    GHashTable *holdings; /* a set of GpssHolding, none of zero units */
} Ledger;

static guint hash_holding(gconstpointer data)
{
    const GpssHolding *holding = data;

    return (guint)holding->xact * 31 + (guint)holding->storage;
}

static gboolean equal_holdings(gconstpointer a, gconstpointer b)
{
    const GpssHolding *x = a, *y = b;

    return x->xact == y->xact && x->storage == y->storage;
}

static bool note_units(GpssSim *sim, const GpssMove *move, gpointer data)
{
    const Ledger *ledger = data;
    const GpssStatement *block = gpss_find_block(gpss_sim_get_model(sim), move->to);

    if (!block || move->position <= ledger->clear ||
        (block->verb != GPSS_VERB_ENTER && block->verb != GPSS_VERB_LEAVE))
        return false;

    GpssHolding key = {gpss_operands_get(ledger->operands, sim, move->to, 0, move->xact, 0),
                       move->xact, 0};
    int32_t units = gpss_operands_get(ledger->operands, sim, move->to, 1, move->xact, 1);
    GpssHolding *holding = g_hash_table_lookup(ledger->holdings, &key);
    if (!holding) {
        holding = g_memdup2(&key, sizeof key);
        g_hash_table_add(ledger->holdings, holding);
    }
    holding->units += block->verb == GPSS_VERB_ENTER ? units : -units;
    if (holding->units == 0)
        g_hash_table_remove(ledger->holdings, holding);
    return false;
}

/* Appends the storage's holders if they account for all its content. */
static bool settle(const Ledger *ledger, const GpssStorageInfo *storage, GArray *holdings)
{
    guint before = holdings->len;
    int64_t units = 0;
    GHashTableIter iter;
    GpssHolding *holding;

    g_hash_table_iter_init(&iter, ledger->holdings);
    while (g_hash_table_iter_next(&iter, (gpointer *)&holding, NULL)) {
        if (holding->storage == storage->entity.number && holding->units > 0) {
            g_array_append_vals(holdings, holding, 1);
            units += holding->units;
        }
    }
    if (units != storage->content)
        g_array_set_size(holdings, before);
    return units == storage->content;
}

static bool settle_all(const Ledger *ledger, const GpssSnapshot *snapshot, GArray *holdings)
{
    bool settled = true;

    g_array_set_size(holdings, 0);
    for (int32_t i = 0; i < snapshot->n_storages; i++) {
        const GpssStorageInfo *storage = &snapshot->storages[i];

        if (storage->delayed > 0 || storage->entity.retry > 0)
            settled &= settle(ledger, storage, holdings);
    }
    return settled;
}

static int compare_holdings(gconstpointer a, gconstpointer b)
{
    const GpssHolding *x = a, *y = b;

    return (x->xact > y->xact) - (x->xact < y->xact);
}

GArray *gpss_recall_holdings(const GpssTimeline *timeline, const GpssSnapshot *snapshot,
                             GCancellable *cancellable)
{
    g_autoptr(GpssOperands) operands = gpss_operands_new();
    g_autoptr(GHashTable) all = g_hash_table_new_full(hash_holding, equal_holdings, g_free, NULL);
    Walk walk = begin_walk(timeline, cancellable);
    Ledger ledger = {operands, walk.clear, all};
    GArray *holdings = g_array_new(FALSE, FALSE, sizeof(GpssHolding));

    while (!settle_all(&ledger, snapshot, holdings) && can_go_on(&walk))
        review_next(&walk, note_units, &ledger);
    g_array_sort(holdings, compare_holdings);
    return holdings;
}
