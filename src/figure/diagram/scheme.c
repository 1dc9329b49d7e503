#include "figure/diagram/scheme.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "base/progress.h"
#include "figure/diagram/operands.h"
#include "figure/diagram/scheme-reader.h"
#include "lang/editing/fragments.h"

enum {
    TEST_REACH = 200, /* in blocks */
    FURTHEST_DRAG = 2000,
};

static const GpssExpr *find_capacity(const GpssModel *model, const char *storage)
{
    for (int32_t i = 0; storage && i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if (command->verb == GPSS_VERB_STORAGE && g_strcmp0(command->label, storage) == 0)
            return command->operands[0];
    }
    return NULL;
}

typedef struct {
    const GpssRoutes *routes;
    const GpssStatement *queue, *test;
    bool found;
} Stay;

static bool pass_while_queued(const GpssStatement *block, gpointer data)
{
    Stay *stay = data;
    stay->found |= block == stay->test;
    return !stay->found && !gpss_routes_gives_back(stay->routes, stay->queue, block);
}

/* Whether requests join the queue before the TEST, and so count themselves in its length. */
static bool is_tested_from_within(const GpssSchemeReader *reader, const GpssStatement *test,
                                  const GpssElement *queue)
{
    Stay stay = {reader->routes, reader->model->blocks[queue->block - 1], test};
    gpss_routes_search(reader->routes, queue->block, pass_while_queued, &stay);
    return stay.found;
}

/* From a TEST that lets requests on towards a queue only while it is short enough. */
static char *dup_limit(const GpssSchemeReader *reader, const GpssStatement *test,
                       const GpssElement *queue)
{
    const GpssExpr *length = test->operands[0], *limit = test->operands[1];
    if (!gpss_expr_is_sna(length, GPSS_SNA_Q) || length->indirect)
        return NULL;
    const GpssExpr *subject = length->args[0];
    GpssNumberText number = gpss_number_fixed(subject->number, 0);
    const GpssSchemeRole *role = &reader->roles[test->block];
    if (g_strcmp0(subject->kind == GPSS_EXPR_NAME ? subject->text : number.text, queue->entity) !=
            0 ||
        (!role->pass && reader->routes->ways[test->block].n_jumps > 0))
        return NULL;
    GpssKeyword relation =
        role->pass ? gpss_routes_relation(reader->routes, test, role->pass) : test->op;
    if (relation != GPSS_KEYWORD_L && relation != GPSS_KEYWORD_NE && relation != GPSS_KEYWORD_LE)
        return NULL;
    bool is_within = is_tested_from_within(reader, test, queue);
    if (is_within && !role->pass)
        return NULL; /* those whom it stops stay in the queue */
    int extra = (relation == GPSS_KEYWORD_LE) - is_within;
    if (extra && limit->kind == GPSS_EXPR_INTEGER)
        return g_strconcat("L = ", gpss_number_fixed(MAX(limit->number + extra, 0), 0).text, NULL);
    g_autofree char *text = gpss_model_dup_text(reader->model, limit->span);
    return g_strconcat("L = ", text, extra > 0 ? " + 1" : extra < 0 ? " − 1" : "", NULL);
}

/* The limit is in a TEST within reach. A queue is called endless only if the block before it is
 * no test of any kind. */
static char *dup_queue_capacity(const GpssSchemeReader *reader, const GpssElement *queue)
{
    bool guarded = false;
    for (int32_t i = MAX(0, queue->block - TEST_REACH);
         i < MIN(reader->model->n_blocks, queue->block + TEST_REACH); i++) {
        const GpssStatement *block = reader->model->blocks[i];
        const GpssWay *pass = reader->roles[block->block].pass;
        char *limit = block->verb == GPSS_VERB_TEST ? dup_limit(reader, block, queue) : NULL;
        if (limit)
            return limit;
        guarded |= (pass ? pass->target : block->block + 1) == queue->block &&
                   gpss_block_can_turn_away(block);
    }
    return guarded ? NULL : g_strdup("L = ∞");
}

static void add_distribution(GpssSchemeReader *reader, GpssElement *element, int32_t block)
{
    g_autofree char *distribution =
        gpss_routes_dup_distribution(reader->routes, reader->model->blocks[block - 1]);
    g_auto(GStrv) known = g_strsplit(element->detail ? element->detail : "", "; ", -1);
    if (!g_strv_contains((const char *const *)known, distribution))
        gpss_detail_append(&element->detail, "; ", distribution);
}

/* Named after the author's heading for the carriers, if there is one. */
static void describe_job(GpssSchemeReader *reader, GpssElement *element, int32_t source)
{
    element->carriers = source;
    element->rest = reader->roles[source].rest;
    const GpssExpr *count = reader->model->blocks[source - 1]->operands[3];
    element->count = count->kind == GPSS_EXPR_INTEGER ? (int64_t)count->number : 0;
    g_autoptr(GArray) fragments = gpss_fragments_new(reader->model);
    for (guint i = 0; i < fragments->len; i++)
        if (g_array_index(fragments, GpssFragment, i).first == source)
            element->name = g_strdup(g_array_index(fragments, GpssFragment, i).title);
}

static void describe(GpssSchemeReader *reader, GpssElement *element, const GpssStatement *block)
{
    if (reader->roles[block->block].carriers) {
        describe_job(reader, element, reader->roles[block->block].carriers);
        return;
    }
    if (block->verb == GPSS_VERB_SAVEVALUE) {
        element->name = gpss_model_dup_text(reader->model, block->operands[0]->span);
        if (element->kind == GPSS_ELEMENT_BUFFER) {
            element->entity_kind = GPSS_ENTITY_SAVEVALUE;
            element->entity = gpss_block_dup_entity(block);
        }
        return;
    }
    element->entity_kind = gpss_block_reports_on(block->verb);
    if (element->entity_kind != GPSS_ENTITY_NONE) {
        element->entity = gpss_block_dup_entity(block);
        element->name = gpss_block_dup_operands(reader->model, block, "A");
    }
    const GpssExpr *capacity =
        block->verb == GPSS_VERB_ENTER ? find_capacity(reader->model, element->entity) : NULL;
    if (block->verb != GPSS_VERB_ENTER)
        element->count = 1;
    else if (capacity && capacity->kind == GPSS_EXPR_INTEGER)
        element->count = (int64_t)capacity->number;

    if (element->kind == GPSS_ELEMENT_BUFFER && capacity) {
        g_autofree char *places = gpss_model_dup_text(reader->model, capacity->span);
        element->detail = g_strconcat("L = ", places, NULL);
    } else if (block->verb == GPSS_VERB_QUEUE) {
        element->detail = dup_queue_capacity(reader, element);
    } else if (element->kind == GPSS_ELEMENT_VALVE && block->verb != GPSS_VERB_TRANSFER) {
        const GpssWay *pass = reader->roles[block->block].pass;
        if (block->verb == GPSS_VERB_TEST || pass->target == block->block + 1)
            element->detail = gpss_routes_dup_condition(reader->routes, block, pass);
    } else if (element->kind == GPSS_ELEMENT_SOURCE || element->kind == GPSS_ELEMENT_DELAY) {
        add_distribution(reader, element, block->block);
    }
}

static const struct {
    const char *key, *letter;
} kinds[GPSS_N_ELEMENT_KINDS] = {
    [GPSS_ELEMENT_SOURCE] = {"source", NC_("mark: source", "S")},
    [GPSS_ELEMENT_BUFFER] = {"buffer", NC_("mark: buffer", "B")},
    [GPSS_ELEMENT_CHANNEL] = {"channel", NC_("mark: channel", "C")},
    [GPSS_ELEMENT_DELAY] = {"delay", NC_("mark: delay", "D")},
    [GPSS_ELEMENT_VALVE] = {"valve", NC_("mark: valve", "V")},
    [GPSS_ELEMENT_EXIT] = {"exit", NC_("mark: exit", "Y")},
    [GPSS_ELEMENT_GROUP] = {"group", NC_("mark: group", "G")},
};

/* Indices of the elements in the order of the text, but each after one that leads to it, since a
 * job may be written far below the place in the flow where it is done. */
static GArray *list_in_flow_order(const GpssScheme *scheme)
{
    guint count = scheme->elements->len;
    g_autofree bool *is_met = g_new(bool, count), *is_listed = g_new0(bool, count);
    g_autoptr(GPtrArray) next = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < count; i++) {
        is_met[i] = true;
        g_ptr_array_add(next, g_array_new(FALSE, FALSE, sizeof(guint)));
    }
    for (guint i = 0; i < scheme->links->len; i++) {
        const GpssLink *link = &g_array_index(scheme->links, GpssLink, i);
        is_met[link->to] = false;
        g_array_append_vals(next->pdata[link->from], &link->to, 1);
    }
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint first = 0; order->len < count;) {
        while (is_listed[first])
            first++;
        guint chosen = first;
        while (chosen < count && (is_listed[chosen] || !is_met[chosen]))
            chosen++;
        chosen = chosen < count ? chosen : first;
        is_listed[chosen] = true;
        g_array_append_val(order, chosen);
        const GArray *targets = next->pdata[chosen];
        for (guint i = 0; i < targets->len; i++)
            is_met[g_array_index(targets, guint, i)] = true;
    }
    return order;
}

void gpss_scheme_mark_elements(GpssScheme *scheme)
{
    int counts[GPSS_N_ELEMENT_KINDS] = {0};
    g_autoptr(GArray) order = list_in_flow_order(scheme);
    /* The same carriers keep their number in every job, lest they be counted twice. */
    g_autoptr(GHashTable) fleets = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < order->len; i++) {
        GpssElement *element = gpss_scheme_get_element(scheme, g_array_index(order, guint, i));
        gpointer fleet =
            GINT_TO_POINTER(element->kind == GPSS_ELEMENT_CHANNEL ? element->carriers : 0);
        int number = GPOINTER_TO_INT(g_hash_table_lookup(fleets, fleet));
        number = number ? number : ++counts[element->kind];
        if (fleet)
            g_hash_table_insert(fleets, fleet, GINT_TO_POINTER(number));
        g_autofree char *context = g_strconcat("mark: ", kinds[element->kind].key, NULL);
        g_free(element->mark);
        element->mark = g_strdup_printf(
            "%s%d", g_dpgettext2(GETTEXT_PACKAGE, context, kinds[element->kind].letter), number);
    }
}

GpssElementEdit gpss_element_get_edit(const GpssElement *element, const GpssSchemeEdits *edits)
{
    return gpss_scheme_edits_get(edits, element->keys->pdata[0]);
}

/* For an element that is no entity: its label, or else the nearest entity in the text, so that the
 * key outlives edits elsewhere. An exit looks back for it, and the rest look ahead. */
static char *dup_own_key(const GpssSchemeReader *reader, const GpssStatement *block, int ordinal)
{
    const char *kind = kinds[reader->roles[block->block].kind].key;
    /* Project files of release 0.1 count the elements of each kind. */
    g_autofree char *counted = g_strdup_printf("%s:%d", kind, ordinal);
    if (gpss_scheme_edits_have(reader->edits, counted))
        return g_steal_pointer(&counted);
    if (block->label)
        return g_strjoin(":", kind, block->label, NULL);
    int step = reader->roles[block->block].kind == GPSS_ELEMENT_EXIT ? -1 : 1;
    const char *neighbour = "";
    for (int32_t number = block->block + step, i = 0;
         !*neighbour && i < TEST_REACH && number >= 1 && number <= reader->model->n_blocks;
         number += step, i++)
        if (gpss_block_reports_on(reader->model->blocks[number - 1]->verb) != GPSS_ENTITY_NONE)
            neighbour = reader->routes->subjects[number];
    g_autofree char *stem = g_strdup_printf("%s-at:%s", kind, neighbour);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(reader->by_key, stem)) + 1;
    g_hash_table_insert(reader->by_key, g_steal_pointer(&stem), GUINT_TO_POINTER(count));
    return g_strdup_printf("%s-%u:%s", kind, count, neighbour);
}

/* Takes the key over. */
static guint add_element(GpssSchemeReader *reader, const GpssStatement *block, char *key)
{
    GpssElement element = {reader->roles[block->block].kind, block->block,
                           g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(element.keys, key);
    if (element.kind == GPSS_ELEMENT_VALVE)
        element.passes_to = reader->roles[block->block].pass->target;
    describe(reader, &element, block);
    GpssElementEdit edit = gpss_element_get_edit(&element, reader->edits);
    element.shift = (GpssXY){CLAMP(edit.dx, -FURTHEST_DRAG, FURTHEST_DRAG),
                             CLAMP(edit.dy, -FURTHEST_DRAG, FURTHEST_DRAG)};
    if (edit.name) {
        g_free(element.name);
        element.name = g_strdup(edit.name);
    }
    guint index = reader->scheme->elements->len;
    g_array_append_val(reader->scheme->elements, element);
    g_hash_table_insert(reader->by_key, g_strdup(key), GUINT_TO_POINTER(index));
    return index;
}

static void add_elements(GpssSchemeReader *reader)
{
    int counts[GPSS_N_ELEMENT_KINDS] = {0};
    for (int32_t i = 0; i < reader->model->n_blocks; i++) {
        const GpssStatement *block = reader->model->blocks[i];
        GpssSchemeRole *role = &reader->roles[block->block];
        role->is_element &= role->reached;
        if (!role->is_element)
            continue;
        g_autofree char *key = gpss_scheme_dup_entity_key(reader, block);
        gpointer known;
        if (key && g_hash_table_lookup_extended(reader->by_key, key, NULL, &known))
            role->element = GPOINTER_TO_UINT(known);
        else
            role->element = add_element(reader, block,
                                        key ? g_steal_pointer(&key)
                                            : dup_own_key(reader, block, ++counts[role->kind]));
    }
}

static void add_service_time(GpssSchemeReader *reader, const GpssStatement *block)
{
    const GpssSchemeRole *holder = &reader->roles[reader->roles[block->block].holder];
    if (block->verb == GPSS_VERB_ADVANCE && holder->is_element)
        add_distribution(reader, gpss_scheme_get_element(reader->scheme, holder->element),
                         block->block);
}

static void place_block(GpssSchemeReader *reader, const GpssStatement *block)
{
    const GpssSchemeRole *role = &reader->roles[block->block];
    const GpssSchemeRole *host = role->is_element ? role : &reader->roles[role->holder];
    if ((role->reached || role->job) && host->is_element)
        reader->scheme->element_at[block->block] = (int32_t)host->element + 1;
}

static void clear_element(gpointer data)
{
    GpssElement *element = data;
    g_clear_pointer(&element->keys, g_ptr_array_unref);
    g_free(element->mark);
    g_free(element->name);
    g_free(element->detail);
    g_free(element->entity);
    g_free(element->server);
    g_clear_pointer(&element->later_tests, g_array_unref);
}

GArray *gpss_elements_new(void)
{
    return gpss_array_new(sizeof(GpssElement), clear_element);
}

GpssScheme *gpss_scheme_new(const GpssModel *model, const GpssSchemeEdits *edits)
{
    GpssScheme *scheme = g_new(GpssScheme, 1);
    *scheme = (GpssScheme){gpss_elements_new(), .element_at = g_new0(int32_t, model->n_blocks + 1)};
    g_autoptr(GpssRoutes) routes = gpss_routes_new(model);
    g_autofree GpssSchemeRole *roles = g_new0(GpssSchemeRole, model->n_blocks + 1);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) left_queues = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) new_ways = g_ptr_array_new_with_free_func(g_free);
    GpssSchemeReader reader = {model,  edits,       routes,   roles,           scheme,
                               by_key, left_queues, new_ways, gpss_links_new()};
    gpss_scheme_cast_roles(&reader);
    if (gpss_progress_check(NULL))
        add_elements(&reader);
    gpss_scheme_for_each_block(&reader, add_service_time);
    gpss_scheme_for_each_block(&reader, gpss_scheme_add_links);
    gpss_scheme_for_each_block(&reader, place_block);
    scheme->links = gpss_links_finish(&reader.links);
    gpss_scheme_shorten(&reader);
    return scheme;
}

char *gpss_element_dup_title(const GpssElement *element)
{
    return g_strjoin(" ", element->mark, element->name, NULL);
}

void gpss_scheme_free(GpssScheme *scheme)
{
    g_array_unref(scheme->elements);
    g_array_unref(scheme->links);
    g_free(scheme->element_at);
    g_free(scheme);
}
