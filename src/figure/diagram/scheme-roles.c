/* Finds which blocks stand for sources, buffers, channels and valves. */
#include "figure/diagram/scheme-reader.h"

#include "base/progress.h"
#include "figure/diagram/operands.h"
#include "lang/building/run-length.h"
#include "lang/shifts.h"

static bool search(GpssSchemeReader *reader, const GpssStatement *start, GpssPassFunc pass)
{
    reader->start = start;
    reader->found = false;
    reader->n_visited = 0;
    gpss_routes_search(reader->routes, start->block, pass, reader);
    return reader->found;
}

static void cast(GpssSchemeReader *reader, const GpssStatement *block, GpssElementKind kind)
{
    if (reader->roles[block->block].is_left_out || reader->roles[block->block].is_element)
        return;
    reader->roles[block->block].is_element = true;
    reader->roles[block->block].kind = kind;
}

char *gpss_scheme_dup_entity_key(const GpssSchemeReader *reader, const GpssStatement *block)
{
    static const char *const prefixes[GPSS_N_ENTITY_KINDS] = {
        [GPSS_ENTITY_FACILITY] = "facility",
        [GPSS_ENTITY_STORAGE] = "storage",
        [GPSS_ENTITY_QUEUE] = "queue",
        [GPSS_ENTITY_CHAIN] = "chain",
    };
    const GpssSchemeRole *role = &reader->roles[block->block];
    if (role->carriers || role->kind == GPSS_ELEMENT_EXIT)
        return NULL;
    const char *prefix =
        block->verb == GPSS_VERB_SAVEVALUE ? "stock" : prefixes[gpss_block_reports_on(block->verb)];
    return prefix ? g_strjoin(":", prefix, reader->routes->subjects[block->block], NULL) : NULL;
}

static bool pass_holding(const GpssStatement *block, gpointer data)
{
    GpssSchemeReader *reader = data;
    GpssSchemeRole *role = &reader->roles[block->block];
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
    GpssSchemeReader *reader = data;
    bool leaves = gpss_routes_gives_back(reader->routes, reader->start, block);
    reader->found |= leaves;
    return !leaves && block->verb != GPSS_VERB_ADVANCE;
}

static bool pass_waiting(const GpssStatement *block, gpointer data)
{
    ((GpssSchemeReader *)data)->roles[block->block].waiting = true;
    return pass_timeless(block, data);
}

static void cast_resource(GpssSchemeReader *reader, const GpssStatement *block)
{
    GpssEntityKind kind = gpss_block_reports_on(block->verb);
    if (kind != GPSS_ENTITY_FACILITY && kind != GPSS_ENTITY_STORAGE)
        return;
    g_autofree char *key = gpss_scheme_dup_entity_key(reader, block);
    bool buffer =
        kind == GPSS_ENTITY_STORAGE && gpss_scheme_edits_get(reader->edits, key).is_buffer;
    cast(reader, block, buffer ? GPSS_ELEMENT_BUFFER : GPSS_ELEMENT_CHANNEL);
    search(reader, block, buffer ? pass_waiting : pass_holding);
}

static bool precedes_storage_buffer(const GpssSchemeReader *reader, const GpssStatement *queue)
{
    int32_t next = queue->block + 1;
    return next < reader->model->n_blocks && reader->roles[next].is_element &&
           reader->roles[next].kind == GPSS_ELEMENT_BUFFER &&
           !gpss_routes_gives_back(reader->routes, queue, reader->model->blocks[next]);
}

static bool pass_until_given_back(const GpssStatement *block, gpointer data)
{
    GpssSchemeReader *reader = data;
    reader->found |= gpss_routes_gives_back(reader->routes, reader->start, block);
    return !reader->found;
}

static void note_left_queue(GpssSchemeReader *reader, const GpssStatement *block)
{
    if (block->verb == GPSS_VERB_QUEUE && !search(reader, block, pass_until_given_back))
        g_hash_table_add(reader->left_queues, reader->routes->subjects[block->block]);
}

static bool precedes_channel(const GpssSchemeReader *reader, const GpssStatement *queue)
{
    const GpssSchemeRole *next =
        queue->block < reader->model->n_blocks ? &reader->roles[queue->block + 1] : NULL;
    return next && next->is_element && next->kind == GPSS_ELEMENT_CHANNEL;
}

/* A queue that spans a service only measures the time in the system, unless it is the server's only
 * one. One that shares its
 * stretch with another buffer only measures that buffer. */
static void cast_queue(GpssSchemeReader *reader, const GpssStatement *block)
{
    if (block->verb != GPSS_VERB_QUEUE || reader->roles[block->block].waiting ||
        precedes_storage_buffer(reader, block))
        return;
    if (search(reader, block, pass_timeless)) {
        cast(reader, block, GPSS_ELEMENT_BUFFER);
        search(reader, block, pass_waiting);
    } else if (precedes_channel(reader, block) ||
               g_hash_table_contains(reader->left_queues, reader->routes->subjects[block->block])) {
        cast(reader, block, GPSS_ELEMENT_BUFFER);
    }
}

static void cast_others(GpssSchemeReader *reader, const GpssStatement *block)
{
    const GpssSchemeRole *role = &reader->roles[block->block];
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
    GpssSchemeReader *reader = data;
    const GpssSchemeRole *role = &reader->roles[block->block];
    reader->found |=
        block->verb == GPSS_VERB_ADVANCE || (role->is_element && role->kind != GPSS_ELEMENT_EXIT);
    return !reader->found;
}

bool gpss_scheme_leads_to_service(GpssSchemeReader *reader, const GpssWay *way)
{
    const GpssStatement *first = reader->model->blocks[way->target - 1];
    reader->found = false;
    return !pass_unserved(first, reader) || search(reader, first, pass_unserved);
}

/* As opposed to the request's own attributes, which sort requests rather than turn them away. */
static bool reads_system_state(const GpssExpr *expr)
{
    GpssEntityKind kind =
        expr->kind == GPSS_EXPR_SNA ? gpss_sna_entity(expr->sna) : GPSS_ENTITY_NONE;
    return kind != GPSS_ENTITY_NONE && kind != GPSS_ENTITY_PARAMETER &&
           kind != GPSS_ENTITY_RANDOM && kind != GPSS_ENTITY_FUNCTION;
}

bool gpss_block_can_turn_away(const GpssStatement *block)
{
    if (block->verb == GPSS_VERB_TEST)
        return gpss_expr_find(block->operands[0], reads_system_state) ||
               gpss_expr_find(block->operands[1], reads_system_state);
    return block->verb == GPSS_VERB_GATE ||
           gpss_statement_get_keyword(block, 0) == GPSS_KEYWORD_BOTH;
}

static void cast_valve(GpssSchemeReader *reader, const GpssStatement *block)
{
    GPtrArray *exits = reader->routes->exits[block->block];
    if (exits->len != 2 || !gpss_block_can_turn_away(block) || reader->roles[block->block].job ||
        reader->roles[block->block].is_left_out)
        return;
    bool first_serves = gpss_scheme_leads_to_service(reader, exits->pdata[0]);
    if (first_serves == gpss_scheme_leads_to_service(reader, exits->pdata[1]))
        return;
    cast(reader, block, GPSS_ELEMENT_VALVE);
    g_ptr_array_remove_index(exits, first_serves ? 1 : 0);
    reader->roles[block->block].pass = exits->pdata[0];
}

static bool pass_until_system(const GpssStatement *block, gpointer data)
{
    GpssSchemeReader *reader = data;
    const GpssSchemeRole *role = &reader->roles[block->block];
    reader->found |= role->is_element &&
                     (role->kind == GPSS_ELEMENT_BUFFER || role->kind == GPSS_ELEMENT_CHANNEL);
    return !reader->found;
}

static bool pass_reaching(const GpssStatement *block, gpointer data)
{
    GpssSchemeRole *role = &((GpssSchemeReader *)data)->roles[block->block];
    bool first_time = !role->reached;
    role->reached = true;
    return first_time;
}

static void leave_out_shifts(GpssSchemeReader *reader)
{
    const GpssModel *model = reader->model;
    g_autofree bool *shifts = gpss_model_mark_shifts(model);
    for (int32_t i = 0; shifts && i < model->n_blocks; i++)
        reader->roles[i + 1].is_left_out |=
            shifts[i + 1] && model->blocks[i]->verb == GPSS_VERB_GENERATE;
}

/* Timers and other controlling segments are those that never meet a buffer or a channel. */
static bool reach_from_sources(GpssSchemeReader *reader, GpssPassFunc qualifies)
{
    bool any = false;
    for (int32_t i = 0; i < reader->model->n_blocks; i++) {
        const GpssStatement *block = reader->model->blocks[i];
        if (block->verb == GPSS_VERB_GENERATE && !reader->roles[block->block].is_left_out &&
            search(reader, block, qualifies)) {
            any = reader->roles[block->block].reached = true;
            search(reader, block, pass_reaching);
        }
    }
    return any;
}

static bool pass_plain(const GpssStatement *block, gpointer data)
{
    GpssSchemeReader *reader = data;
    reader->found |= block->verb != GPSS_VERB_ADVANCE && block->verb != GPSS_VERB_TRANSFER &&
                     block->verb != GPSS_VERB_TERMINATE;
    return !reader->found;
}

/* What is still being drawn has a label: a source that leads to no station yet, and blocks that
 * nothing leads to. With nothing else to show, any such source is shown. */
static void reach_unfinished(GpssSchemeReader *reader, bool has_system)
{
    g_autoptr(GpssFlow) flow = gpss_flow_new(reader->model);
    for (int32_t number = 1; number <= reader->model->n_blocks; number++) {
        const GpssStatement *block = reader->model->blocks[number - 1];
        bool is_shown = block->verb == GPSS_VERB_GENERATE
                            ? (block->label || !has_system || block->operands[1]) &&
                                  !gpss_block_is_timer(reader->model, number, has_system) &&
                                  !search(reader, block, pass_plain)
                            : block->label && !gpss_flow_is_reachable(flow, number);
        if (is_shown && !reader->roles[number].reached && !reader->roles[number].is_left_out) {
            reader->roles[number].reached = true;
            search(reader, block, pass_reaching);
        }
    }
}

void gpss_scheme_for_each_block(GpssSchemeReader *reader,
                                void (*visit)(GpssSchemeReader *, const GpssStatement *))
{
    for (int32_t i = 0; i < reader->model->n_blocks && gpss_progress_check(NULL); i++)
        visit(reader, reader->model->blocks[i]);
}

void gpss_scheme_cast_roles(GpssSchemeReader *reader)
{
    gpss_scheme_for_each_block(reader, cast_resource);
    gpss_scheme_for_each_block(reader, note_left_queue);
    gpss_scheme_for_each_block(reader, cast_queue);
    if (!gpss_progress_check(NULL))
        return;
    leave_out_shifts(reader);
    gpss_scheme_cast_carriers(reader);
    gpss_scheme_for_each_block(reader, cast_others);
    gpss_scheme_for_each_block(reader, cast_valve);
    bool has_system = gpss_progress_check(NULL) && (reach_from_sources(reader, pass_until_system) ||
                                                    reach_from_sources(reader, pass_unserved));
    if (gpss_progress_check(NULL))
        reach_unfinished(reader, has_system);
}
