#include "lang/shifts.h"

#include "lang/flow.h"

enum {
    LONGEST_SHIFT = 1000 /* in blocks */
};

typedef struct {
    const GpssModel *model;
    const GpssFlow *flow;
    GArray *reached; /* int32_t: the blocks of the last search */
    guint *seen, search;
    GHashTable *used; /* the keys of the servers that customers take */
} Finder;

static bool disables(GpssVerb verb)
{
    return verb == GPSS_VERB_FUNAVAIL || verb == GPSS_VERB_SUNAVAIL;
}

GpssEntityKind gpss_verb_get_server_kind(GpssVerb verb)
{
    bool acts = gpss_verb_takes_server(verb) || gpss_verb_frees_server(verb) || disables(verb);
    return acts ? gpss_verb_info(verb)->operands[0].entity : GPSS_ENTITY_NONE;
}

static bool is_fixed(const GpssStatement *block)
{
    const GpssExpr *time = block->operands[0];
    return !block->operands[1] && (!time || gpss_expr_is_plain(time));
}

/* On a timetable, or a single transaction that goes round. */
static bool is_scheduled(const GpssStatement *block)
{
    return block->verb == GPSS_VERB_GENERATE && is_fixed(block) &&
           (block->operands[2] || block->operands[4] ||
            gpss_expr_is_literal(block->operands[3], 1));
}

static char *dup_key(const Finder *finder, const GpssStatement *block)
{
    GpssEntityKind kind = gpss_verb_get_server_kind(block->verb);
    g_autofree char *key =
        gpss_names_dup_key(gpss_flow_get_names(finder->flow), kind, block->operands[0]);
    g_autofree char *text =
        key ? NULL : gpss_model_dup_text(finder->model, block->operands[0]->span);
    g_autofree char *both = g_strdup_printf("%d %s", kind, key ? key : text);
    return g_ascii_strup(both, -1);
}

static const GpssStatement *get_reached(const Finder *finder, guint index)
{
    return finder->model->blocks[g_array_index(finder->reached, int32_t, index) - 1];
}

static void begin_search(Finder *finder)
{
    finder->search++;
    g_array_set_size(finder->reached, 0);
}

static void reach(Finder *finder, int32_t block)
{
    if (block < 1 || block > finder->model->n_blocks || finder->seen[block] == finder->search)
        return;
    finder->seen[block] = finder->search;
    g_array_append_val(finder->reached, block);
}

static bool moves_others(const GpssExit *exit)
{
    return exit->kind == GPSS_EXIT_UNLINKED || exit->kind == GPSS_EXIT_DISPLACED;
}

/* False if there are more than `most` blocks. */
static bool spread(Finder *finder, guint most)
{
    for (guint i = 0; i < finder->reached->len && i < most; i++) {
        GPSS_FOR_EACH_EXIT (exit, finder->flow, get_reached(finder, i)->block) {
            if (!moves_others(exit) && exit->to > 0 && exit->to <= finder->model->n_blocks &&
                finder->model->blocks[exit->to - 1]->verb != GPSS_VERB_GENERATE)
                reach(finder, exit->to);
        }
    }
    return finder->reached->len <= most;
}

/* From the sources that `is_left_out` does not name, and from where the unlinked are sent. */
static void follow_customers(Finder *finder, const bool *is_left_out)
{
    begin_search(finder);
    for (int32_t number = 1; number <= finder->model->n_blocks; number++) {
        if (finder->model->blocks[number - 1]->verb == GPSS_VERB_GENERATE && !is_left_out[number])
            reach(finder, number);
        GPSS_FOR_EACH_EXIT (exit, finder->flow, number) {
            if (moves_others(exit))
                reach(finder, exit->to);
        }
    }
    spread(finder, G_MAXUINT);
}

/* A shift stands in no queue, and either disables a server or, on a timetable, holds only those
 * that customers use. Regular arrivals with random service are customers too. */
static bool is_shift(Finder *finder, const GpssStatement *source)
{
    begin_search(finder);
    reach(finder, source->block);
    if (!spread(finder, LONGEST_SHIFT))
        return false;
    bool closes = false, holds = false, handles = false, has_its_own = false;
    bool is_timeless = true, is_random = false;
    for (guint i = 0; i < finder->reached->len; i++) {
        const GpssStatement *block = get_reached(finder, i);
        GpssVerb verb = block->verb;
        if (verb == GPSS_VERB_QUEUE || verb == GPSS_VERB_LINK)
            return false;
        closes |= disables(verb);
        holds |= gpss_verb_takes_server(verb);
        is_timeless &= verb != GPSS_VERB_ADVANCE && verb != GPSS_VERB_TERMINATE;
        is_random |= verb == GPSS_VERB_ADVANCE && block->operands[1];
        if (gpss_verb_get_server_kind(verb) && !disables(verb)) {
            g_autofree char *key = dup_key(finder, block);
            handles = true;
            has_its_own |= !g_hash_table_contains(finder->used, key);
        }
    }
    if (closes && !holds)
        return true;
    return is_scheduled(source) && handles && (!has_its_own || is_timeless) &&
           (!is_random || source->operands[2] || gpss_expr_is_literal(source->operands[3], 1));
}

/* What no shift ever gives back is an initial stock, which is there to be used. */
static void mark_reached(const Finder *finder, GHashTable *returned, bool *marks)
{
    for (guint i = 0; i < finder->reached->len; i++) {
        const GpssStatement *block = get_reached(finder, i);
        g_autofree char *key = gpss_verb_takes_server(block->verb) ? dup_key(finder, block) : NULL;
        marks[block->block] = !key || g_hash_table_contains(returned, key);
    }
}

bool *gpss_model_mark_shifts(const GpssModel *model)
{
    g_autofree bool *scheduled = g_new0(bool, model->n_blocks + 1);
    bool may_have = false;
    for (int32_t i = 0; i < model->n_blocks; i++) {
        scheduled[i + 1] = is_scheduled(model->blocks[i]);
        may_have |= scheduled[i + 1] || disables(model->blocks[i]->verb);
    }
    if (!may_have)
        return NULL;
    g_autoptr(GpssFlow) flow = gpss_flow_new(model);
    g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_autofree guint *seen = g_new0(guint, model->n_blocks + 1);
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Finder finder = {model, flow, reached, seen, 0, used};
    follow_customers(&finder, scheduled);
    for (guint i = 0; i < reached->len; i++) {
        if (gpss_verb_takes_server(get_reached(&finder, i)->verb))
            g_hash_table_add(used, dup_key(&finder, get_reached(&finder, i)));
    }

    g_autoptr(GHashTable) returned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int32_t i = 0; i < model->n_blocks; i++) {
        if (gpss_verb_frees_server(model->blocks[i]->verb) && seen[i + 1] != finder.search)
            g_hash_table_add(returned, dup_key(&finder, model->blocks[i]));
    }

    g_autofree bool *marks = g_new0(bool, model->n_blocks + 1);
    bool has_any = false;
    for (int32_t i = 0; i < model->n_blocks; i++) {
        if (model->blocks[i]->verb != GPSS_VERB_GENERATE || !is_shift(&finder, model->blocks[i]))
            continue;
        has_any = true;
        mark_reached(&finder, returned, marks);
    }
    if (!has_any)
        return NULL;
    follow_customers(&finder, marks);
    for (guint i = 0; i < reached->len; i++)
        marks[get_reached(&finder, i)->block] = false;
    return g_steal_pointer(&marks);
}

bool gpss_expr_is_busy_on_duty(const GpssModel *model, const GpssExpr *expr)
{
    return gpss_model_calls_own_function(model, expr, GPSS_BUSY_ON_DUTY) && expr->n_args == 1;
}
