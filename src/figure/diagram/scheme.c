#include "figure/diagram/scheme.h"

#include "base/i18n.h"
#include "base/number.h"
#include "figure/diagram/routes.h"
#include "figure/diagram/symbols.h"

#include <string.h>

enum {
    /* Beyond this many steps along the paths from one element, its links go uncaptioned. */
    PATH_BUDGET = 1000,
    LONGEST_LAW = 60,
};

/* What a block means to the queueing system. */
typedef struct {
    bool is_element;
    GpssElementKind kind;
    bool waiting; /* a request here is in a buffer */
    bool reached;
    int32_t holder;      /* the nearest block whose channel a request here holds, or 0 */
    int distance;        /* from that block */
    const GpssWay *pass; /* of a valve: the way through */
    guint element;
} Role;

typedef struct {
    const GpssModel *model;
    const GpssSchemeEdits *edits;
    GpssRoutes *routes;
    Role *roles; /* by block number */
    GpssScheme *scheme;
    GHashTable *by_key;
    /* Of the search in progress. */
    const GpssStatement *start;
    bool found;
    int n_visited;
} Reader;

static bool search(Reader *reader, const GpssStatement *start, GpssPassFunc pass)
{
    reader->start = start;
    reader->found = false;
    reader->n_visited = 0;
    gpss_routes_search(reader->routes, start->block, pass, reader);
    return reader->found;
}

static void cast(Reader *reader, const GpssStatement *block, GpssElementKind kind)
{
    reader->roles[block->block].is_element = true;
    reader->roles[block->block].kind = kind;
}

/* The key of a block that names an entity, or NULL. */
static char *dup_entity_key(const Reader *reader, const GpssStatement *block)
{
    static const char *const prefixes[GPSS_N_ENTITY_KINDS] = {
        [GPSS_ENTITY_FACILITY] = "facility",
        [GPSS_ENTITY_STORAGE] = "storage",
        [GPSS_ENTITY_QUEUE] = "queue",
        [GPSS_ENTITY_CHAIN] = "chain",
    };
    const char *prefix = prefixes[gpss_block_reports_on(block->verb)];
    return prefix ? g_strjoin(":", prefix, reader->routes->subjects[block->block], NULL) : NULL;
}

static bool pass_holding(const GpssStatement *block, gpointer data)
{
    Reader *reader = data;
    Role *role = &reader->roles[block->block];
    reader->n_visited++;
    if (role->holder == 0 || reader->n_visited < role->distance) {
        role->holder = reader->start->block;
        role->distance = reader->n_visited;
    }
    return !gpss_routes_gives_back(reader->routes, reader->start, block);
}

/* Finds whether a request can leave what it entered without any time passing in between. */
static bool pass_timeless(const GpssStatement *block, gpointer data)
{
    Reader *reader = data;
    bool leaves = gpss_routes_gives_back(reader->routes, reader->start, block);
    reader->found |= leaves;
    return !leaves && block->verb != GPSS_VERB_ADVANCE;
}

static bool pass_waiting(const GpssStatement *block, gpointer data)
{
    ((Reader *)data)->roles[block->block].waiting = true;
    return pass_timeless(block, data);
}

static void cast_resource(Reader *reader, const GpssStatement *block)
{
    GpssEntityKind kind = gpss_block_reports_on(block->verb);
    if (kind != GPSS_ENTITY_FACILITY && kind != GPSS_ENTITY_STORAGE)
        return;
    g_autofree char *key = dup_entity_key(reader, block);
    bool buffer = kind == GPSS_ENTITY_STORAGE && gpss_scheme_edits_is_buffer(reader->edits, key);
    cast(reader, block, buffer ? GPSS_ELEMENT_BUFFER : GPSS_ELEMENT_CHANNEL);
    search(reader, block, buffer ? pass_waiting : pass_holding);
}

static bool precedes_storage_buffer(const Reader *reader, const GpssStatement *queue)
{
    int32_t next = queue->block + 1;
    return next < reader->model->n_blocks && reader->roles[next].is_element &&
           reader->roles[next].kind == GPSS_ELEMENT_BUFFER &&
           !gpss_routes_gives_back(reader->routes, queue, reader->model->blocks[next]);
}

/* A queue that spans a service only measures the time in the system, and one that shares its
 * stretch with another buffer only measures that buffer. */
static void cast_queue(Reader *reader, const GpssStatement *block)
{
    if (block->verb == GPSS_VERB_QUEUE && !reader->roles[block->block].waiting &&
        !precedes_storage_buffer(reader, block) && search(reader, block, pass_timeless)) {
        cast(reader, block, GPSS_ELEMENT_BUFFER);
        search(reader, block, pass_waiting);
    }
}

static void cast_others(Reader *reader, const GpssStatement *block)
{
    const Role *role = &reader->roles[block->block];
    if (block->verb == GPSS_VERB_LINK && !role->waiting)
        cast(reader, block, GPSS_ELEMENT_BUFFER);
    else if (block->verb == GPSS_VERB_ADVANCE && role->holder == 0)
        cast(reader, block, GPSS_ELEMENT_DELAY);
    else if (block->verb == GPSS_VERB_GENERATE)
        cast(reader, block, GPSS_ELEMENT_SOURCE);
    else if (block->verb == GPSS_VERB_TERMINATE)
        cast(reader, block, GPSS_ELEMENT_EXIT);
}

static bool pass_unserved(const GpssStatement *block, gpointer data)
{
    Reader *reader = data;
    const Role *role = &reader->roles[block->block];
    reader->found |=
        block->verb == GPSS_VERB_ADVANCE || (role->is_element && role->kind != GPSS_ELEMENT_EXIT);
    return !reader->found;
}

static bool leads_to_service(Reader *reader, const GpssWay *way)
{
    const GpssStatement *first = reader->model->blocks[way->target - 1];
    reader->found = false;
    return !pass_unserved(first, reader) || search(reader, first, pass_unserved);
}

/* As opposed to the request's own attributes, which sort requests rather than turn them away. */
static bool reads_system_state(const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_SNA) {
        GpssEntityKind kind = gpss_sna_entity(expr->sna);
        return kind != GPSS_ENTITY_NONE && kind != GPSS_ENTITY_PARAMETER &&
               kind != GPSS_ENTITY_RANDOM && kind != GPSS_ENTITY_FUNCTION;
    }
    for (int32_t i = 0; i < expr->n_args; i++) {
        if (reads_system_state(expr->args[i]))
            return true;
    }
    return false;
}

static bool can_turn_away(const GpssStatement *block)
{
    const GpssExpr *a = block->operands[0];
    if (block->verb == GPSS_VERB_TEST)
        return reads_system_state(a) || reads_system_state(block->operands[1]);
    return block->verb == GPSS_VERB_GATE ||
           (block->verb == GPSS_VERB_TRANSFER && a && a->kind == GPSS_EXPR_KEYWORD &&
            a->keyword == GPSS_KEYWORD_BOTH);
}

static void cast_valve(Reader *reader, const GpssStatement *block)
{
    GPtrArray *exits = reader->routes->exits[block->block];
    if (exits->len != 2 || !can_turn_away(block))
        return;
    bool first_serves = leads_to_service(reader, exits->pdata[0]);
    if (first_serves == leads_to_service(reader, exits->pdata[1]))
        return;
    cast(reader, block, GPSS_ELEMENT_VALVE);
    g_ptr_array_remove_index(exits, first_serves ? 1 : 0);
    reader->roles[block->block].pass = exits->pdata[0];
}

static bool pass_until_system(const GpssStatement *block, gpointer data)
{
    Reader *reader = data;
    const Role *role = &reader->roles[block->block];
    reader->found |= role->is_element &&
                     (role->kind == GPSS_ELEMENT_BUFFER || role->kind == GPSS_ELEMENT_CHANNEL);
    return !reader->found;
}

static bool pass_reaching(const GpssStatement *block, gpointer data)
{
    Role *role = &((Reader *)data)->roles[block->block];
    bool first_time = !role->reached;
    role->reached = true;
    return first_time;
}

/* Timers and other controlling segments are those that never meet a buffer or a channel. */
static bool reach_from_sources(Reader *reader, GpssPassFunc qualifies)
{
    bool any = false;
    for (int32_t i = 0; i < reader->model->n_blocks; i++) {
        const GpssStatement *block = reader->model->blocks[i];
        if (block->verb == GPSS_VERB_GENERATE && search(reader, block, qualifies)) {
            any = reader->roles[block->block].reached = true;
            search(reader, block, pass_reaching);
        }
    }
    return any;
}

static void for_each_block(Reader *reader, void (*visit)(Reader *, const GpssStatement *))
{
    for (int32_t i = 0; i < reader->model->n_blocks; i++)
        visit(reader, reader->model->blocks[i]);
}

static const GpssExpr *find_capacity(const GpssModel *model, const char *storage)
{
    for (int32_t i = 0; storage && i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if (command->verb == GPSS_VERB_STORAGE && g_strcmp0(command->label, storage) == 0)
            return command->operands[0];
    }
    return NULL;
}

/* From a TEST that lets requests on towards a queue only while it is short enough. */
static char *dup_limit(const Reader *reader, const GpssStatement *test, const GpssElement *queue)
{
    const GpssExpr *length = test->operands[0], *limit = test->operands[1];
    if (length->kind != GPSS_EXPR_SNA || length->sna != GPSS_SNA_Q || length->indirect)
        return NULL;
    const GpssExpr *subject = length->args[0];
    GpssNumberText number = gpss_number_fixed(subject->number, 0);
    const Role *role = &reader->roles[test->block];
    if (g_strcmp0(subject->kind == GPSS_EXPR_NAME ? subject->text : number.text, queue->entity) !=
            0 ||
        (!role->pass && reader->routes->ways[test->block].n_jumps > 0))
        return NULL;
    GpssKeyword relation =
        role->pass ? gpss_routes_relation(reader->routes, test, role->pass) : test->op;
    g_autofree char *text = gpss_model_dup_text(reader->model, limit->span);
    if (relation == GPSS_KEYWORD_L || relation == GPSS_KEYWORD_NE)
        return g_strconcat("L = ", text, NULL);
    if (relation == GPSS_KEYWORD_LE && limit->kind == GPSS_EXPR_INTEGER)
        return g_strconcat("L = ", gpss_number_fixed(limit->number + 1, 0).text, NULL);
    return relation == GPSS_KEYWORD_LE ? g_strconcat("L = ", text, " + 1", NULL) : NULL;
}

/* A queue is called endless only if the block before it is no test of any kind. */
static char *dup_queue_capacity(const Reader *reader, const GpssElement *queue)
{
    bool guarded = false;
    for (int32_t i = 0; i < reader->model->n_blocks; i++) {
        const GpssStatement *block = reader->model->blocks[i];
        const GpssWay *pass = reader->roles[block->block].pass;
        char *limit = block->verb == GPSS_VERB_TEST ? dup_limit(reader, block, queue) : NULL;
        if (limit)
            return limit;
        guarded |= (pass ? pass->target : block->block + 1) == queue->block && can_turn_away(block);
    }
    return guarded ? NULL : g_strdup("L = ∞");
}

static void add_law(Reader *reader, GpssElement *element, int32_t block)
{
    g_autofree char *law = gpss_routes_dup_law(reader->routes, reader->model->blocks[block - 1]);
    g_autofree char *known = element->detail;
    g_auto(GStrv) laws = g_strsplit(known ? known : "", "; ", -1);
    if (!known || g_strv_contains((const char *const *)laws, law) || g_str_has_suffix(known, "…"))
        element->detail = g_strdup(known ? known : law);
    else
        element->detail = g_strjoin("; ", known, strlen(known) < LONGEST_LAW ? law : "…", NULL);
}

static void describe(Reader *reader, GpssElement *element, const GpssStatement *block)
{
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
        add_law(reader, element, block->block);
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
};

static guint add_element(Reader *reader, const GpssStatement *block, char *key, int ordinal)
{
    GpssElementKind kind = reader->roles[block->block].kind;
    g_autofree char *context = g_strconcat("mark: ", kinds[kind].key, NULL);
    GpssElement element = {
        .kind = kind,
        .block = block->block,
        .key = key ? g_strdup(key) : g_strdup_printf("%s:%d", kinds[kind].key, ordinal),
        .mark = g_strdup_printf("%s%d", g_dpgettext2(GETTEXT_PACKAGE, context, kinds[kind].letter),
                                ordinal),
    };
    describe(reader, &element, block);
    const char *name = gpss_scheme_edits_get_name(reader->edits, element.key);
    if (name) {
        g_free(element.name);
        element.name = g_strdup(name);
    }
    guint index = reader->scheme->elements->len;
    g_array_append_val(reader->scheme->elements, element);
    g_hash_table_insert(reader->by_key, element.key, GUINT_TO_POINTER(index));
    return index;
}

static void add_elements(Reader *reader)
{
    int counts[GPSS_N_ELEMENT_KINDS] = {0};
    for (int32_t i = 0; i < reader->model->n_blocks; i++) {
        const GpssStatement *block = reader->model->blocks[i];
        Role *role = &reader->roles[block->block];
        role->is_element &= role->reached;
        if (!role->is_element)
            continue;
        g_autofree char *key = dup_entity_key(reader, block);
        gpointer known;
        if (key && g_hash_table_lookup_extended(reader->by_key, key, NULL, &known))
            role->element = GPOINTER_TO_UINT(known);
        else
            role->element = add_element(reader, block, key, ++counts[role->kind]);
    }
}

static void add_service_time(Reader *reader, const GpssStatement *block)
{
    const Role *holder = &reader->roles[reader->roles[block->block].holder];
    if (block->verb == GPSS_VERB_ADVANCE && holder->is_element)
        add_law(reader, gpss_scheme_get_element(reader->scheme, holder->element), block->block);
}

/* The paths from one block to the block of one element. */
typedef struct {
    guint element;
    int n_paths;
    double share; /* negative unless chance alone decides */
    const GpssStatement *fork;
    const GpssWay *way; /* from the last fork */
} Arrival;

typedef struct {
    Reader *reader;
    GArray *arrivals;
    int budget;
} Walk;

static Arrival *find_arrival(GArray *arrivals, guint element)
{
    for (guint i = 0; i < arrivals->len; i++) {
        if (g_array_index(arrivals, Arrival, i).element == element)
            return &g_array_index(arrivals, Arrival, i);
    }
    g_array_append_vals(arrivals, &(Arrival){element}, 1);
    return &g_array_index(arrivals, Arrival, arrivals->len - 1);
}

static bool pass_to_elements(const GpssStatement *block, gpointer data)
{
    Walk *walk = data;
    const Role *role = &walk->reader->roles[block->block];
    if (role->is_element)
        find_arrival(walk->arrivals, role->element);
    return !role->is_element;
}

static void walk_paths(Walk *walk, const GpssStatement *block, Arrival path)
{
    const GPtrArray *exits = walk->reader->routes->exits[block->block];
    for (guint i = 0; i < exits->len && --walk->budget > 0; i++) {
        const GpssWay *way = exits->pdata[i];
        Arrival next = path;
        if (exits->len > 1) {
            next.share = path.share < 0 || way->share < 0 ? -1 : path.share * way->share;
            next.fork = block;
            next.way = way;
        }
        const Role *role = &walk->reader->roles[way->target];
        if (!role->is_element) {
            walk_paths(walk, walk->reader->model->blocks[way->target - 1], next);
            continue;
        }
        Arrival *arrival = find_arrival(walk->arrivals, role->element);
        next.element = role->element;
        next.n_paths = arrival->n_paths + 1;
        next.share = arrival->share < 0 || next.share < 0 ? -1 : arrival->share + next.share;
        *arrival = next;
    }
}

static char *dup_caption(const Walk *walk, const Arrival *arrival)
{
    if (walk->arrivals->len < 2 || walk->budget <= 0)
        return NULL;
    if (arrival->share >= 0)
        return g_strdup(gpss_number_brief(arrival->share, 4).text);
    if (arrival->n_paths > 1)
        return NULL;
    return gpss_routes_dup_condition(walk->reader->routes, arrival->fork, arrival->way);
}

static void add_link(GpssScheme *scheme, GpssLink link)
{
    for (guint i = 0; i < scheme->links->len; i++) {
        GpssLink *known = &g_array_index(scheme->links, GpssLink, i);
        if (known->from != link.from || known->to != link.to)
            continue;
        if (g_strcmp0(known->caption, link.caption) != 0)
            g_clear_pointer(&known->caption, g_free);
        g_free(link.caption);
        return;
    }
    g_array_append_val(scheme->links, link);
}

static void add_links(Reader *reader, const GpssStatement *block)
{
    const Role *role = &reader->roles[block->block];
    if (!role->is_element)
        return;
    g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
    Walk walk = {reader, arrivals, PATH_BUDGET};
    /* The walk puts the straight way first; the search finds what its budget did not reach. */
    walk_paths(&walk, block, (Arrival){.share = 1});
    gpss_routes_search(reader->routes, block->block, pass_to_elements, &walk);
    for (guint i = 0; i < arrivals->len; i++) {
        const Arrival *arrival = &g_array_index(arrivals, Arrival, i);
        add_link(reader->scheme,
                 (GpssLink){role->element, arrival->element, dup_caption(&walk, arrival)});
    }
}

static void clear_element(gpointer data)
{
    GpssElement *element = data;
    g_free(element->key);
    g_free(element->mark);
    g_free(element->name);
    g_free(element->detail);
    g_free(element->entity);
}

static void clear_link(gpointer link)
{
    g_free(((GpssLink *)link)->caption);
}

GpssScheme *gpss_scheme_new(const GpssModel *model, const GpssSchemeEdits *edits)
{
    GpssScheme *scheme = g_new(GpssScheme, 1);
    scheme->elements = g_array_new(FALSE, FALSE, sizeof(GpssElement));
    scheme->links = g_array_new(FALSE, FALSE, sizeof(GpssLink));
    g_array_set_clear_func(scheme->elements, clear_element);
    g_array_set_clear_func(scheme->links, clear_link);

    g_autoptr(GpssRoutes) routes = gpss_routes_new(model);
    g_autofree Role *roles = g_new0(Role, model->n_blocks + 1);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {model, edits, routes, roles, scheme, by_key};
    for_each_block(&reader, cast_resource);
    for_each_block(&reader, cast_queue);
    for_each_block(&reader, cast_others);
    for_each_block(&reader, cast_valve);
    if (!reach_from_sources(&reader, pass_until_system))
        reach_from_sources(&reader, pass_unserved);
    add_elements(&reader);
    for_each_block(&reader, add_service_time);
    for_each_block(&reader, add_links);
    return scheme;
}

void gpss_scheme_free(GpssScheme *scheme)
{
    g_array_unref(scheme->elements);
    g_array_unref(scheme->links);
    g_free(scheme);
}
