/* Finds work that passes from one transaction to another. Customers are left in a stock: a
 * savevalue, a queue or a user chain. A carrier, one of a few transactions that wait for
 * work in a loop, takes them from it. Each job that a carrier does is a channel. */
#include "figure/diagram/scheme-reader.h"

#include "figure/diagram/operands.h"

typedef struct {
    GpssSchemeReader *reader;
    int32_t *carrier;        /* by block number: the GENERATE of the carriers that pass it, or 0 */
    bool *is_idle;           /* by block number: a carrier here is looking for a job */
    bool *is_shared;         /* by block number: carriers of several GENERATEs pass it */
    GHashTable *rest_chains; /* names */
    GHashTable *takers;      /* a stock's key -> GPtrArray of the blocks that begin its jobs */
} Finder;

static const GpssStatement *get_block(const Finder *self, int32_t number)
{
    return self->reader->model->blocks[number - 1];
}

static const char *get_subject(const Finder *self, const GpssStatement *block)
{
    return self->reader->routes->subjects[block->block];
}

static GPtrArray *get_exits(const Finder *self, const GpssStatement *block)
{
    return self->reader->routes->exits[block->block];
}

/* The key of the stock that a block adds to or, with `takes`, takes from; or NULL. */
static char *dup_stock(const Finder *self, const GpssStatement *block, bool takes)
{
    g_autofree char *entity = gpss_block_dup_entity(block);
    if (entity && block->verb == GPSS_VERB_SAVEVALUE && block->sign == (takes ? -1 : 1))
        return g_strconcat("stock:", entity, NULL);
    if (entity && block->verb == (takes ? GPSS_VERB_DEPART : GPSS_VERB_QUEUE) &&
        g_hash_table_contains(self->reader->left_queues, get_subject(self, block)))
        return g_strconcat("queue:", entity, NULL);
    if (entity && block->verb == (takes ? GPSS_VERB_UNLINK : GPSS_VERB_LINK) &&
        !g_hash_table_contains(self->rest_chains, get_subject(self, block)))
        return g_strconcat("chain:", entity, NULL);
    return NULL;
}

static bool takes_stock(const Finder *self, const GpssStatement *block)
{
    g_autofree char *stock = dup_stock(self, block, true);
    return stock != NULL;
}

/* The start and the blocks that the same transaction can go on to, up to those that `stops`. */
static GPtrArray *follow(Finder *self, const GpssStatement *start,
                         bool (*stops)(const Finder *, const GpssStatement *))
{
    GpssRoutes *routes = self->reader->routes;
    GPtrArray *passed = g_ptr_array_new();
    g_ptr_array_add(passed, (gpointer)start);
    routes->seen[start->block] = ++routes->visit;
    for (guint i = 0; i < passed->len; i++) {
        const GpssStatement *block = passed->pdata[i];
        const GPtrArray *exits = get_exits(self, block);
        for (guint k = 0; k < exits->len; k++) {
            const GpssWay *way = exits->pdata[k];
            const GpssStatement *next = get_block(self, way->target);
            if (routes->seen[way->target] == routes->visit ||
                (way->by_others && block->verb != GPSS_VERB_LINK) || (stops && stops(self, next)))
                continue;
            routes->seen[way->target] = routes->visit;
            g_ptr_array_add(passed, (gpointer)next);
        }
    }
    return passed;
}

/* A TEST with no other exit, of a stock that the next block takes from. */
static bool waits_for_stock(const Finder *self, const GpssStatement *block)
{
    return block->verb == GPSS_VERB_TEST && !block->operands[2] &&
           block->block < self->reader->model->n_blocks &&
           takes_stock(self, get_block(self, block->block + 1));
}

/* They are made all at once, never leave, and rest on a chain or wait for a load. */
static bool note_rest(Finder *self, const GpssStatement *source)
{
    if (source->verb != GPSS_VERB_GENERATE || !source->operands[3] ||
        (source->operands[0] && !gpss_expr_is_number(source->operands[0])))
        return false;
    g_autoptr(GPtrArray) loop = follow(self, source, NULL);
    const GpssStatement *rest = NULL;
    for (guint i = 0; i < loop->len; i++) {
        const GpssStatement *block = loop->pdata[i];
        if (block->verb == GPSS_VERB_TERMINATE)
            return false;
        if (block->verb == GPSS_VERB_LINK || waits_for_stock(self, block))
            rest = block;
    }
    for (guint i = 0; rest && i < loop->len; i++) {
        const GpssStatement *block = loop->pdata[i];
        self->is_shared[block->block] = self->carrier[block->block] != 0;
        self->carrier[block->block] =
            self->carrier[block->block] ? self->carrier[block->block] : source->block;
        if (block->verb == GPSS_VERB_LINK)
            g_hash_table_add(self->rest_chains, (gpointer)get_subject(self, block));
    }
    return rest != NULL;
}

static bool is_idle(const Finder *self, const GpssStatement *block)
{
    return self->is_idle[block->block];
}

static void add_way(Finder *self, const GpssStatement *from, const GpssStatement *to)
{
    GpssWay *way = g_new(GpssWay, 1);
    *way = (GpssWay){to->block, .share = -1};
    g_ptr_array_add(self->reader->new_ways, way);
    g_ptr_array_add(get_exits(self, from), way);
}

static void note_taker(Finder *self, const GpssStatement *block, const GpssStatement *head)
{
    char *stock = dup_stock(self, block, true);
    if (!stock)
        return;
    GPtrArray *heads = g_hash_table_lookup(self->takers, stock);
    if (!heads)
        g_hash_table_insert(self->takers, g_strdup(stock), heads = g_ptr_array_new());
    g_free(stock);
    if (!g_ptr_array_find(heads, head, NULL))
        g_ptr_array_add(heads, (gpointer)head);
    /* Those that it unlinks go on from the job. */
    const GpssWays *ways = &self->reader->routes->ways[block->block];
    if (block->verb == GPSS_VERB_UNLINK && ways->n_jumps > 0 && ways->jumps[0].target > 0 &&
        get_block(self, ways->jumps[0].target)->verb != GPSS_VERB_GENERATE)
        add_way(self, head, get_block(self, ways->jumps[0].target));
}

static void cast_job(Finder *self, const GpssStatement *head, const GPtrArray *job)
{
    GpssSchemeRole *roles = self->reader->roles;
    for (guint i = 0; i < job->len; i++) {
        const GpssStatement *block = job->pdata[i];
        GpssSchemeRole *role = &roles[block->block];
        role->holder = role->holder ? role->holder : head->block;
        role->job = head->block;
        GPtrArray *exits = get_exits(self, block);
        for (guint k = exits->len; k-- > 0;)
            if (self->is_idle[((const GpssWay *)exits->pdata[k])->target])
                g_ptr_array_remove_index(exits, k);
    }
    for (guint i = 0; i < job->len; i++)
        note_taker(self, job->pdata[i], head);
    roles[head->block].is_element = true;
    roles[head->block].kind = GPSS_ELEMENT_CHANNEL;
    roles[head->block].carriers = self->carrier[head->block];
}

/* The LINK among the blocks of their search for work, if they wait nowhere else in it, and nobody
 * else joins its chain. Otherwise 0. */
static int32_t find_only_rest(const Finder *self, const GPtrArray *looking)
{
    const GpssStatement *source = looking->pdata[0], *rest = NULL;
    for (guint i = 0; i < looking->len; i++) {
        const GpssStatement *block = looking->pdata[i];
        bool refuses = (block->verb == GPSS_VERB_TEST && !block->operands[2]) ||
                       (block->verb == GPSS_VERB_GATE && !block->operands[1]);
        if (refuses || block->verb == GPSS_VERB_ADVANCE || (block->verb == GPSS_VERB_LINK && rest))
            return 0;
        rest = block->verb == GPSS_VERB_LINK ? block : rest;
    }
    for (int32_t number = 1; rest && number <= self->reader->model->n_blocks; number++) {
        const GpssStatement *block = get_block(self, number);
        if (block->verb == GPSS_VERB_LINK && self->carrier[number] != source->block &&
            g_strcmp0(get_subject(self, block), get_subject(self, rest)) == 0)
            return 0;
    }
    return rest && !self->is_shared[rest->block] ? rest->block : 0;
}

static void cast_carriers(Finder *self, const GpssStatement *source)
{
    g_autoptr(GPtrArray) looking = follow(self, source, takes_stock), heads = g_ptr_array_new();
    for (guint i = 0; i < looking->len; i++) {
        const GPtrArray *exits = get_exits(self, looking->pdata[i]);
        for (guint k = 0; k < exits->len; k++) {
            const GpssStatement *next = get_block(self, ((const GpssWay *)exits->pdata[k])->target);
            if (takes_stock(self, next) && !g_ptr_array_find(heads, next, NULL))
                g_ptr_array_add(heads, (gpointer)next);
        }
    }
    for (guint i = 0; heads->len > 0 && i < looking->len; i++) {
        int32_t number = ((const GpssStatement *)looking->pdata[i])->block;
        self->is_idle[number] = self->reader->roles[number].is_left_out = true;
    }
    self->reader->roles[source->block].rest = find_only_rest(self, looking);
    for (guint i = 0; i < heads->len; i++) {
        g_autoptr(GPtrArray) job = follow(self, heads->pdata[i], is_idle);
        cast_job(self, heads->pdata[i], job);
    }
}

/* Whether a left queue is entered at the same instant, and so stands for the same stock. */
static bool has_queue_beside(const Finder *self, const GpssStatement *put)
{
    for (int step = -1; step <= 1; step += 2) {
        for (int32_t number = put->block + step;
             number >= 1 && number <= self->reader->model->n_blocks; number += step) {
            const GpssStatement *block = get_block(self, number);
            if (block->verb == GPSS_VERB_QUEUE &&
                g_hash_table_contains(self->reader->left_queues, get_subject(self, block)))
                return true;
            if (block->verb != GPSS_VERB_SAVEVALUE && block->verb != GPSS_VERB_UNLINK &&
                block->verb != GPSS_VERB_ASSIGN)
                break;
        }
    }
    return false;
}

static void cast_stock(Finder *self, const GpssStatement *put)
{
    g_autofree char *stock = dup_stock(self, put, false);
    const GPtrArray *heads = stock ? g_hash_table_lookup(self->takers, stock) : NULL;
    if (!heads || (put->verb == GPSS_VERB_SAVEVALUE && has_queue_beside(self, put)))
        return;
    GpssSchemeRole *role = &self->reader->roles[put->block];
    role->is_element = true;
    role->kind = GPSS_ELEMENT_BUFFER;
    /* The transaction that brought it is usually just disposed of. */
    GPtrArray *exits = get_exits(self, put);
    for (guint k = exits->len; k-- > 0;)
        if (put->verb == GPSS_VERB_LINK || role->job ||
            !gpss_scheme_leads_to_service(self->reader, exits->pdata[k]))
            g_ptr_array_remove_index(exits, k);
    for (guint i = 0; i < heads->len; i++)
        add_way(self, put, heads->pdata[i]);
}

/* A job that hands its work to nobody ends where it counts it, or else at its last block. */
static void cast_end(Finder *self, const GpssStatement *head)
{
    GpssSchemeRole *roles = self->reader->roles;
    g_autoptr(GPtrArray) job = follow(self, head, NULL);
    const GpssStatement *end = NULL;
    for (guint i = 0; i < job->len; i++) {
        const GpssStatement *block = job->pdata[i];
        if (block->verb == GPSS_VERB_SPLIT || !roles[block->block].job ||
            (roles[block->block].is_element && roles[block->block].kind == GPSS_ELEMENT_BUFFER))
            return;
        if (!end && block->verb == GPSS_VERB_SAVEVALUE && block->sign > 0 &&
            gpss_expr_is_number(block->operands[1]))
            end = block;
    }
    end = end ? end : job->pdata[job->len - 1];
    if (roles[end->block].is_element)
        return;
    roles[end->block].is_element = true;
    roles[end->block].kind = GPSS_ELEMENT_EXIT;
    g_ptr_array_set_size(get_exits(self, end), 0);
}

void gpss_scheme_cast_carriers(GpssSchemeReader *reader)
{
    const GpssModel *model = reader->model;
    g_autofree int32_t *carrier = g_new0(int32_t, model->n_blocks + 1);
    g_autofree bool *idle = g_new0(bool, model->n_blocks + 1);
    g_autofree bool *shared = g_new0(bool, model->n_blocks + 1);
    g_autoptr(GHashTable) rest_chains = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) takers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Finder finder = {reader, carrier, idle, shared, rest_chains, takers};
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (int32_t i = 0; i < model->n_blocks; i++)
        if (note_rest(&finder, model->blocks[i]))
            g_ptr_array_add(sources, (gpointer)model->blocks[i]);
    for (guint i = 0; i < sources->len; i++)
        cast_carriers(&finder, sources->pdata[i]);
    for (int32_t i = 0; g_hash_table_size(takers) > 0 && i < model->n_blocks; i++)
        cast_stock(&finder, model->blocks[i]);
    for (int32_t i = 0; i < model->n_blocks; i++)
        if (reader->roles[i + 1].carriers)
            cast_end(&finder, model->blocks[i]);
}
