/* Follows each facility, storage and queue along the paths on which a transaction holds it.
 *
 * The state at a block is the set of counts that an arriving transaction can hold. It is worked out
 * only in the region between taking and giving back, so all of them together cost linear time. */
#include "lang/lint/linter.h"

#include "base/i18n.h"

#include <math.h>

/* Bit n says that n can be held; UNKNOWN, that the text does not tell. */
typedef uint8_t State;
enum {
    NOTHING = 1 << 0,
    SOMETHING = 0x3E,
    MANY = 1 << 5,
    UNKNOWN = 1 << 7,
    /* Steps for each block, after which the remaining entities go unchecked. */
    EFFORT = 200,
};

typedef struct {
    GpssEntityKind kind;
    GPtrArray *takers, *givers; /* reachable blocks */
    const GpssExpr *units;      /* operand B of the first of them */
    bool units_vary;
} Resource;

typedef struct {
    const Resource *resource; /* that it takes or gives back */
    GpssEntityKind kind;      /* of that, even if only a run can tell which one */
    int change;               /* +1, -1 or 0 */
    int32_t n_entrances;
    bool after_handover; /* UNLINK or displacement can bring in a transaction holding anything */

    const Resource *region; /* the rest is valid for this one */
    int32_t entrances_from_region;
    State state;
    bool is_choice; /* it can tell those that hold from those that do not */
} Node;

typedef struct {
    GpssLinter *linter;
    Node *nodes; /* by block number */
    GHashTable *by_key;
    GPtrArray *resources;
    /* Whether some block takes, or gives back, one of the kind that only a run can name. */
    bool taken_unseen[GPSS_N_ENTITY_KINDS], given_unseen[GPSS_N_ENTITY_KINDS];
    bool jumps_unseen;
    const Resource *resource;
    GArray *region, *pending; /* block numbers */
    int64_t effort_left;
} Search;

static const GpssStatement *block_at(const Search *search, int32_t number)
{
    return search->linter->model->blocks[number - 1];
}

static int32_t number_at(const GArray *numbers, guint index)
{
    return g_array_index(numbers, int32_t, index);
}

static int change_by(GpssVerb verb)
{
    if (gpss_verb_takes_server(verb) || verb == GPSS_VERB_QUEUE)
        return 1;
    return gpss_verb_frees_server(verb) || verb == GPSS_VERB_DEPART ? -1 : 0;
}

static void free_resource(void *data)
{
    Resource *resource = data;

    g_ptr_array_unref(resource->takers);
    g_ptr_array_unref(resource->givers);
    g_free(resource);
}

static void note_block(Search *search, const GpssStatement *block)
{
    Node *node = &search->nodes[block->block];

    if (!(node->change = change_by(block->verb)))
        return;
    node->kind = gpss_verb_info(block->verb)->operands[0].entity;

    g_autofree char *key =
        gpss_names_dup_key(search->linter->names, node->kind, block->operands[0]);
    if (!key) {
        search->taken_unseen[node->kind] |= node->change > 0;
        search->given_unseen[node->kind] |= node->change < 0;
        return;
    }

    const GpssExpr *units = node->kind == GPSS_ENTITY_FACILITY ? NULL : block->operands[1];
    if (gpss_expr_is_literal(units, 1))
        units = NULL;

    Resource *resource = g_hash_table_lookup(search->by_key, key);
    if (!resource) {
        resource = g_new(Resource, 1);
        *resource = (Resource){node->kind, g_ptr_array_new(), g_ptr_array_new(), units};
        g_hash_table_insert(search->by_key, g_steal_pointer(&key), resource);
        g_ptr_array_add(search->resources, resource);
    }
    resource->units_vary |= !gpss_expr_equal(units, resource->units);
    g_ptr_array_add(node->change > 0 ? resource->takers : resource->givers, (void *)block);
    node->resource = resource;
}

static bool leads_to_block(const Search *search, const GpssExit *way)
{
    return way->to > 0 && way->to <= search->linter->model->n_blocks && way->probability != 0;
}

static void mark_handover(Search *search, int32_t number)
{
    if (!search->nodes[number].after_handover)
        g_array_append_val(search->pending, number);
    search->nodes[number].after_handover = true;
}

static void survey(Search *search)
{
    const GpssFlow *flow = search->linter->flow;

    for (int32_t number = 1; number <= search->linter->model->n_blocks; number++) {
        if (!gpss_flow_is_reachable(flow, number))
            continue;
        note_block(search, block_at(search, number));
        search->jumps_unseen |= block_at(search, number)->verb == GPSS_VERB_EXECUTE;

        GPSS_FOR_EACH_EXIT (way, flow, number) {
            search->jumps_unseen |= way->to == 0;
            if (!leads_to_block(search, way))
                continue;
            search->nodes[way->to].n_entrances++;
            if (way->kind == GPSS_EXIT_UNLINKED || way->kind == GPSS_EXIT_DISPLACED)
                mark_handover(search, way->to);
        }
    }
    for (guint i = 0; i < search->pending->len; i++) {
        GPSS_FOR_EACH_EXIT (way, flow, number_at(search->pending, i)) {
            if (leads_to_block(search, way))
                mark_handover(search, way->to);
        }
    }
}

static State state_after(const Search *search, int32_t number, const GpssExit *way)
{
    const Node *node = &search->nodes[number];
    GpssVerb verb = block_at(search, number)->verb;
    State state = node->state, unknown = state & UNKNOWN;
    bool is_facility = search->resource->kind == GPSS_ENTITY_FACILITY;

    if (way->kind == GPSS_EXIT_COPY ? is_facility : !gpss_exit_is_own(way->kind))
        return NOTHING;
    if (node->resource == search->resource && node->change > 0)
        return is_facility ? NOTHING << 1 : ((state << 1) & SOMETHING) | (state & MANY) | unknown;
    if (node->resource == search->resource)
        return is_facility ? NOTHING
                           : (state & SOMETHING) >> 1 | (state & (MANY | NOTHING)) | unknown;

    /* Any relative may give back what the parent took. */
    bool blurs = node->is_choice || verb == GPSS_VERB_EXECUTE ||
                 (verb == GPSS_VERB_SPLIT && !is_facility) ||
                 (node->change < 0 && !node->resource && node->kind == search->resource->kind);
    return blurs && (state & SOMETHING) ? UNKNOWN : state;
}

static void include(Search *search, int32_t number)
{
    Node *node = &search->nodes[number];

    if (node->region == search->resource)
        return;
    node->region = search->resource;
    node->entrances_from_region = 0;
    node->state = 0;
    node->is_choice = false;
    g_array_append_val(search->region, number);
}

static void arrive(Search *search, int32_t number, State state)
{
    Node *node = &search->nodes[number];

    if (node->region == search->resource && (state & ~node->state)) {
        node->state |= state;
        g_array_append_val(search->pending, number);
    }
}

static void spread(Search *search, bool may_grow)
{
    for (guint i = 0; i < search->pending->len; i++) {
        int32_t number = number_at(search->pending, i);
        search->effort_left -= 1 + gpss_flow_count_exits(search->linter->flow, number);
        GPSS_FOR_EACH_EXIT (way, search->linter->flow, number) {
            if (!leads_to_block(search, way) ||
                block_at(search, way->to)->verb == GPSS_VERB_GENERATE)
                continue;

            State state = state_after(search, number, way);
            if (may_grow && state != NOTHING)
                include(search, way->to);
            arrive(search, way->to, state);
        }
    }
    g_array_set_size(search->pending, 0);
}

static void find_region(Search *search)
{
    const Resource *resource = search->resource;

    g_array_set_size(search->region, 0);
    g_array_set_size(search->pending, 0);
    for (guint i = 0; i < resource->givers->len; i++)
        include(search, ((const GpssStatement *)resource->givers->pdata[i])->block);
    for (guint i = 0; i < resource->takers->len; i++) {
        int32_t number = ((const GpssStatement *)resource->takers->pdata[i])->block;
        include(search, number);
        arrive(search, number, NOTHING);
    }
    spread(search, true);

    for (guint i = 0; i < search->region->len; i++) {
        GPSS_FOR_EACH_EXIT (way, search->linter->flow, number_at(search->region, i)) {
            if (leads_to_block(search, way))
                search->nodes[way->to].entrances_from_region++;
        }
    }
}

static void find_states(Search *search)
{
    for (guint i = 0; i < search->region->len; i++) {
        int32_t number = number_at(search->region, i);
        Node *node = &search->nodes[number];

        node->state = 0;
        if (node->n_entrances > node->entrances_from_region)
            arrive(search, number, NOTHING);
    }
    spread(search, false);
}

/* Where transactions in different states meet a condition, it probably sorts them out again. */
static void mark_choices(Search *search)
{
    for (guint i = 0; i < search->region->len; i++) {
        int32_t number = number_at(search->region, i), conditional = 0;
        Node *node = &search->nodes[number];

        GPSS_FOR_EACH_EXIT (way, search->linter->flow, number)
            conditional += gpss_exit_is_own(way->kind) && isnan(way->probability);
        node->is_choice = (node->state & (node->state - 1)) &&
                          (conditional > 1 || block_at(search, number)->verb == GPSS_VERB_ASSEMBLE);
    }
}

static bool is_taken(const GpssName *name, GpssEntityKind kind)
{
    for (guint i = 0; i < name->uses->len; i++) {
        const GpssNameUse *use = &g_array_index(name->uses, GpssNameUse, i);
        if (use->entity == kind && use->operand == 0 && change_by(use->statement->verb) > 0)
            return true;
    }
    return false;
}

static const char *taking_verb(GpssEntityKind kind)
{
    return kind == GPSS_ENTITY_FACILITY ? "SEIZE" : kind == GPSS_ENTITY_QUEUE ? "QUEUE" : "ENTER";
}

static const char *giving_verb(GpssEntityKind kind)
{
    return kind == GPSS_ENTITY_FACILITY ? "RELEASE"
           : kind == GPSS_ENTITY_QUEUE  ? "DEPART"
                                        : "LEAVE";
}

static void warn_nothing_held(Search *search, const GpssStatement *giver)
{
    GpssLinter *linter = search->linter;
    const Resource *resource = search->resource;
    const GpssExpr *a = giver->operands[0];
    const char *name = gpss_linter_quote(linter, a->span), *take = taking_verb(resource->kind);

    gpss_notes_warn(linter->notes, "nothing-to-give-back", giver->span,
                    _("A transaction can come to this %s with no %s %s before it."),
                    gpss_verb_name(giver->verb), take, name);
    if (resource->takers->len > 0 || !gpss_expr_is_name(a) ||
        !gpss_linter_suggest(linter, a->text, a->name_span, resource->kind, is_taken))
        gpss_notes_advise(linter->notes,
                          _("Put %s %s on every path that leads here, or remove "
                            "this block."),
                          take, name);
}

/* Only on a side path by which all come holding it: the block that the main path has is missing. It
 * takes over the label of the TERMINATE. */
static void offer_giver(Search *search, const GpssStatement *end)
{
    const Resource *resource = search->resource;
    const Node *node = &search->nodes[end->block];

    if (end->verb != GPSS_VERB_TERMINATE || node->state != NOTHING << 1 || node->after_handover ||
        resource->givers->len == 0 || resource->units || resource->units_vary)
        return;

    const GpssStatement *giver = resource->givers->pdata[0];
    const GpssExpr *a = giver->operands[0];
    g_autofree char *name = gpss_model_dup_text(search->linter->model, a->span);
    if (gpss_expr_is_plain(a))
        gpss_notes_fix(search->linter->notes, gpss_span_start(end->verb_span), "%-*s %s\n%*s",
                       MAX(a->span.column - giver->verb_span.column - 1, 0),
                       gpss_verb_name(giver->verb), name, end->verb_span.column - 1, "");
}

static void warn_still_held(Search *search, const GpssStatement *block)
{
    GpssLinter *linter = search->linter;
    GpssEntityKind kind = search->resource->kind;
    const GpssStatement *taker = search->resource->takers->pdata[0];
    const char *name = gpss_linter_quote(linter, taker->operands[0]->span);

    if (block->verb != GPSS_VERB_TERMINATE)
        gpss_notes_warn(linter->notes, "already-held", block->span,
                        _("A transaction can come here while it already owns the facility %s, "
                          "which stops the run."),
                        name);
    else
        gpss_notes_warn(
            linter->notes, "ends-holding", block->span,
            kind == GPSS_ENTITY_FACILITY ? _("A transaction can end here while it owns the "
                                             "facility %s, which stops the run.")
            : kind == GPSS_ENTITY_STORAGE
                ? _("A transaction can end here still holding the storage %s, whose units are then "
                    "lost.")
                : _("A transaction can end here still in the queue %s, which goes on counting it."),
            name);
    gpss_notes_advise(linter->notes, _("Put %s %s on every path that leads here."),
                      giving_verb(kind), name);
    offer_giver(search, block);
}

static const GpssStatement *earlier(const GpssStatement *found, const GpssStatement *block)
{
    return found && found->block < block->block ? found : block;
}

static void report(Search *search)
{
    const Resource *resource = search->resource;
    bool is_facility = resource->kind == GPSS_ENTITY_FACILITY;
    const GpssStatement *holder = NULL, *empty_handed = NULL;
    bool given_by_others = false;

    for (guint i = 0; i < search->region->len; i++) {
        const GpssStatement *block = block_at(search, number_at(search->region, i));
        const Node *node = &search->nodes[block->block];
        int change = node->resource == resource ? node->change : 0;

        if ((node->state & SOMETHING) &&
            (block->verb == GPSS_VERB_TERMINATE || (is_facility && change > 0)))
            holder = earlier(holder, block);
        if (change < 0 && (node->state & NOTHING)) {
            given_by_others = true;
            if (resource->takers->len == 0 || (!node->after_handover && !search->jumps_unseen))
                empty_handed = earlier(empty_handed, block);
        }
    }
    /* Units have no owner, so one transaction may bring stock in and another take it out. */
    if (!is_facility && resource->takers->len > 0 && resource->givers->len > 0 &&
        (resource->units_vary || (holder && given_by_others)))
        return;
    if (holder && (is_facility || !search->given_unseen[resource->kind]))
        warn_still_held(search, holder);
    if (empty_handed && !search->taken_unseen[resource->kind])
        warn_nothing_held(search, empty_handed);
}

void gpss_lint_holding(GpssLinter *linter)
{
    g_autofree Node *nodes = g_new0(Node, linter->model->n_blocks + 1);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) resources = g_ptr_array_new_with_free_func(free_resource);
    g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int32_t));
    Search search = {linter,
                     nodes,
                     by_key,
                     resources,
                     .region = region,
                     .pending = pending,
                     .effort_left = (int64_t)EFFORT * linter->model->n_blocks};

    survey(&search);
    for (guint i = 0; i < resources->len && search.effort_left > 0; i++) {
        search.resource = resources->pdata[i];
        find_region(&search);
        find_states(&search);
        mark_choices(&search);
        find_states(&search);
        report(&search);
    }
}
