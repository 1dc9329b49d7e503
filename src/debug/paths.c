#include "debug/paths.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "debug/inspect/naming.h"

#include <math.h>

enum {
    SEARCH_MOVES = 2000000 /* a block not entered by then is too rare to stand for its fragment */
};

/* Begins the structures of both searches. */
typedef struct {
    bool has_moved, is_over;
} Progress;

static void reset_cb(GpssSim *sim, bool cleared, gpointer data)
{
    Progress *progress = data;
    /* After CLEAR the same numbers are other transactions. */
    progress->is_over |= cleared && progress->has_moved;
}

static bool follow(GpssRecipe *recipe, GpssSimHost host, int64_t until, GError **error)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return false;
    const Progress *progress = host.data;
    host.reset = reset_cb;
    gpss_sim_set_host(replay->sim, &host);
    until = MIN(until, recipe->end);
    while (!progress->is_over && gpss_sim_get_position(replay->sim) < until &&
           gpss_replay_run(replay, until) == GPSS_SIM_PAUSED)
        continue;
    return !g_cancellable_set_error_if_cancelled(host.cancellable, error);
}

typedef struct {
    Progress progress;
    GHashTable *awaited;
    GArray *xacts;
} Search;

static bool search_cb(GpssSim *sim, const GpssMove *move, gpointer data)
{
    Search *search = data;
    search->progress.has_moved = true;
    if (!search->progress.is_over &&
        g_hash_table_remove(search->awaited, GINT_TO_POINTER(move->to))) {
        guint place = 0;
        while (place < search->xacts->len &&
               g_array_index(search->xacts, int64_t, place) < move->xact)
            place++;
        if (place == search->xacts->len ||
            g_array_index(search->xacts, int64_t, place) != move->xact)
            g_array_insert_val(search->xacts, place, move->xact);
        search->progress.is_over = g_hash_table_size(search->awaited) == 0;
    }
    return search->progress.is_over;
}

GArray *gpss_paths_find_first(GpssRecipe *recipe, const GArray *blocks, GCancellable *cancellable,
                              GError **error)
{
    g_autoptr(GHashTable) awaited = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < blocks->len; i++)
        g_hash_table_add(awaited, GINT_TO_POINTER(g_array_index(blocks, int32_t, i)));
    g_autoptr(GArray) xacts = g_array_new(FALSE, FALSE, sizeof(int64_t));
    Search search = {{.is_over = blocks->len == 0}, awaited, xacts};
    GpssSimHost host = {.moved = search_cb, .cancellable = cancellable, .data = &search};
    return follow(recipe, host, SEARCH_MOVES, error) ? g_steal_pointer(&xacts) : NULL;
}

typedef struct {
    int32_t block;
    double clock, stay;
    int64_t index; /* in the whole path */
    bool is_new;   /* the transaction has not come here from the same block before */
} Step;

typedef struct {
    int64_t xact, n_moves;
    GArray *steps; /* the first moves, and later ones that are new */
    GHashTable *edges;
} Path;

typedef struct {
    Progress progress;
    const GpssModel *model;
    GArray *paths;
    guint n_gone;
} Tracer;

static void clear_path(gpointer data)
{
    Path *path = data;
    g_array_unref(path->steps);
    g_hash_table_unref(path->edges);
}

static void add_move(Path *path, const GpssMove *move)
{
    Step *last = path->n_moves ? &g_array_index(path->steps, Step, path->steps->len - 1) : NULL;
    if (last && last->index + 1 == path->n_moves)
        last->stay = move->clock - last->clock;
    gint64 edge = (gint64)move->from << 32 | move->to;
    Step step = {move->to, move->clock, NAN, path->n_moves++,
                 !g_hash_table_contains(path->edges, &edge)};
    if (step.is_new)
        g_hash_table_add(path->edges, g_memdup2(&edge, sizeof edge));
    if (step.is_new || step.index < GPSS_PATH_WHOLE_MOVES)
        g_array_append_val(path->steps, step);
}

static bool trace_cb(GpssSim *sim, const GpssMove *move, gpointer data)
{
    Tracer *tracer = data;
    tracer->progress.has_moved = true;
    for (guint i = 0; i < tracer->paths->len && !tracer->progress.is_over; i++) {
        Path *path = &g_array_index(tracer->paths, Path, i);
        const GpssStatement *block =
            path->xact == move->xact ? gpss_find_block(tracer->model, move->to) : NULL;
        if (!block)
            continue;
        add_move(path, move);
        if (block->verb == GPSS_VERB_TERMINATE)
            tracer->progress.is_over = ++tracer->n_gone == tracer->paths->len;
    }
    return tracer->progress.is_over;
}

static void add_gap(GpssSheet *sheet, const Path *path, int64_t count)
{
    if (count == 0)
        return;
    g_autofree char *text = g_strdup_printf(
        P_("%s more move along the same ways", "%s more moves along the same ways", count),
        gpss_number_count(count).text);
    gpss_sheet_add_number(sheet, (double)path->xact, 0);
    gpss_sheet_add_text(sheet, "…");
    gpss_sheet_add_empty(sheet);
    gpss_sheet_add_text(sheet, text);
    gpss_sheet_add_empty(sheet);
}

static void add_rows(GpssSheet *sheet, const GpssModel *model, const Path *path)
{
    int64_t next = 0;
    for (guint i = 0; i < path->steps->len; i++) {
        const Step *step = &g_array_index(path->steps, Step, i);
        if (!step->is_new && path->n_moves > GPSS_PATH_WHOLE_MOVES)
            continue;
        add_gap(sheet, path, step->index - next);
        next = step->index + 1;
        g_autofree char *statement = gpss_name_statement(model, step->block);
        gpss_sheet_add_number(sheet, (double)path->xact, 0);
        gpss_sheet_add_number(sheet, step->clock, 3);
        gpss_sheet_add_number(sheet, step->block, 0);
        gpss_sheet_add_text(sheet, statement);
        gpss_sheet_add_number(sheet, step->stay > 0 ? step->stay : NAN, 3);
    }
    add_gap(sheet, path, path->n_moves - next);
}

GpssSheet *gpss_paths_trace(GpssRecipe *recipe, const GArray *xacts, GCancellable *cancellable,
                            GError **error)
{
    g_autoptr(GArray) paths = gpss_array_new(sizeof(Path), clear_path);
    for (guint i = 0; i < xacts->len; i++) {
        Path path = {g_array_index(xacts, int64_t, i), 0, g_array_new(FALSE, FALSE, sizeof(Step)),
                     g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
        g_array_append_val(paths, path);
    }
    Tracer tracer = {{.is_over = xacts->len == 0}, recipe->model, paths};
    GpssSimHost host = {.moved = trace_cb, .cancellable = cancellable, .data = &tracer};
    if (!follow(recipe, host, GPSS_POSITION_END, error))
        return NULL;

    GpssSheet *sheet = gpss_sheet_new(_("Path"));
    gpss_sheet_add_column(sheet, "transaction", _("Transaction"), NULL);
    gpss_sheet_add_column(sheet, "clock", _("Clock"), NULL);
    gpss_sheet_add_column(sheet, "block", _("Block"), NULL);
    gpss_sheet_add_column(sheet, "statement", _("Statement"), NULL);
    gpss_sheet_add_column(sheet, "stay", _("Stayed for"), NULL);
    for (guint i = 0; i < paths->len; i++)
        add_rows(sheet, recipe->model, &g_array_index(paths, Path, i));
    return sheet;
}
