#include "figure/animation/stays.h"

#include "figure/diagram/operands.h"
#include "replay/watch-value.h"

#include <math.h>
#include <string.h>

typedef struct Customer Customer;

typedef struct {
    GpssElementStay stay;
    int64_t xact;
    GList link;         /* in its element's queue of open stays */
    Customer *customer; /* NULL if it has gone on, and is only counted here */
} Open;

/* A transaction that has been seen on the scheme. */
struct Customer {
    int64_t xact;
    Open *open; /* or NULL */
    GpssElementStay last;
};

/* What a block does to an element that its own transaction need not be in. */
typedef struct {
    int32_t element;
    bool is_queue_entry;
} Effect;

typedef struct {
    const GpssModel *model;
    const GpssScheme *scheme;
    GpssStays *stays;
    Effect *effects;       /* by block number */
    GQueue *open;          /* Open, by element number, oldest first */
    GHashTable *customers; /* by transaction */
    bool may_clear, is_full;
} Recorder;

static GpssEntityKind find_affected_kind(GpssVerb verb)
{
    GpssEntityKind kind = gpss_verb_info(verb)->operands[0].entity;
    bool is_drawn =
        kind == GPSS_ENTITY_QUEUE || kind == GPSS_ENTITY_FACILITY || kind == GPSS_ENTITY_STORAGE;
    return is_drawn && verb != GPSS_VERB_GATE ? kind : GPSS_ENTITY_NONE;
}

static Effect *list_effects(const GpssModel *model, const GpssScheme *scheme)
{
    g_autoptr(GHashTable) elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < scheme->elements->len; i++) {
        const GpssElement *element = gpss_scheme_get_element(scheme, i);
        if (element->entity)
            g_hash_table_insert(elements,
                                g_strdup_printf("%d %s", element->entity_kind, element->entity),
                                GUINT_TO_POINTER(i + 1));
    }
    Effect *effects = g_new0(Effect, model->n_blocks + 1);
    for (int32_t i = 0; i < model->n_blocks; i++) {
        const GpssStatement *block = model->blocks[i];
        GpssEntityKind kind = find_affected_kind(block->verb);
        g_autofree char *entity = kind ? gpss_block_dup_entity(block) : NULL;
        g_autofree char *key = entity ? g_strdup_printf("%d %s", kind, entity) : NULL;
        int32_t element = key ? GPOINTER_TO_INT(g_hash_table_lookup(elements, key)) : 0;
        effects[i + 1] = (Effect){element, element && block->verb == GPSS_VERB_QUEUE};
    }
    return effects;
}

static Open *begin_stay(Recorder *self, const GpssMove *move, int32_t element, GpssStayKind kind)
{
    Open *open = g_new0(Open, 1);
    open->stay = (GpssElementStay){move->clock, INFINITY, move->position, element, 1, .kind = kind};
    open->xact = move->xact;
    open->link.data = open;
    g_queue_push_tail_link(&self->open[element], &open->link);
    return open;
}

static void end_stay(Recorder *self, Open *open, double clock)
{
    open->stay.end = clock;
    if (clock >= self->stays->start && open->stay.start <= self->stays->end)
        g_array_append_val(self->stays->list, open->stay);
    g_queue_unlink(&self->open[open->stay.element], &open->link);
    if (open->customer)
        open->customer->open = NULL;
    g_free(open);
}

/* The transaction's own stay of that kind if it is among the oldest or the newest, or else the
 * oldest: it may be giving back what another took. */
static void end_stay_of_kind(Recorder *self, const GpssMove *move, int32_t element,
                             GpssStayKind kind)
{
    enum {
        LOOK = 64
    };
    Open *oldest = NULL;
    GList *front = self->open[element].head, *back = self->open[element].tail;
    for (int i = 0; front && i < LOOK; i++, front = front->next, back = back->prev) {
        Open *ends[] = {front->data, back->data};
        for (int k = 0; k < 2; k++) {
            if (ends[k]->stay.kind == kind && ends[k]->xact == move->xact) {
                end_stay(self, ends[k], move->clock);
                return;
            }
        }
        if (!oldest && ends[0]->stay.kind == kind && !ends[0]->customer)
            oldest = ends[0];
    }
    if (oldest)
        end_stay(self, oldest, move->clock);
}

static bool is_counted_queue(const Recorder *self, int32_t element)
{
    const GpssElement *queue =
        element ? gpss_scheme_get_element(self->scheme, (guint)element - 1) : NULL;
    return queue && queue->entity_kind == GPSS_ENTITY_QUEUE && queue->entity;
}

/* A customer stays in a queue until a DEPART, which may be another's, even if it has itself gone.
 */
static void leave_element(Recorder *self, Customer *customer, double clock, bool goes_on)
{
    Open *open = g_steal_pointer(&customer->open);
    if (!open)
        return;
    open->customer = NULL;
    open->stay.goes_on = goes_on && open->stay.start == clock;
    if (!is_counted_queue(self, open->stay.element))
        end_stay(self, open, clock);
}

static void enter_element(Recorder *self, Customer *customer, const GpssMove *move, int32_t element,
                          GpssStayKind kind)
{
    leave_element(self, customer, move->clock, true);
    Open *open = customer->open = begin_stay(self, move, element, kind);
    open->customer = customer;
    open->stay.route[0] = customer->last.element;
    if (customer->last.start == move->clock)
        memcpy(&open->stay.route[1], customer->last.route, (GPSS_STAY_ROUTE - 1) * sizeof(int32_t));
    customer->last = open->stay;
}

/* 0 between elements. */
static int32_t find_element(const Recorder *self, const GpssStatement *block)
{
    int32_t element = self->scheme->element_at[block->block];
    if (self->effects[block->block].is_queue_entry)
        return self->effects[block->block].element;
    /* ASSEMBLE destroys transactions without a further move. */
    return block->verb == GPSS_VERB_ASSEMBLE || is_counted_queue(self, element) ? 0 : element;
}

static void move_customer(Recorder *self, const GpssMove *move, const GpssStatement *block)
{
    Customer *customer = g_hash_table_lookup(self->customers, &move->xact);
    int32_t to = find_element(self, block);
    if (!customer && !to)
        return;
    if (!customer) {
        customer = g_new0(Customer, 1);
        customer->xact = move->xact;
        g_hash_table_insert(self->customers, &customer->xact, customer);
    }
    int32_t from = customer->last.element;
    bool is_gone = block->verb == GPSS_VERB_TERMINATE;
    if (is_gone && from && (!to || to == from) &&
        gpss_scheme_get_element(self->scheme, (guint)from - 1)->kind == GPSS_ELEMENT_VALVE)
        enter_element(self, customer, move, from, GPSS_STAY_REFUSED);
    else if (to && (to != from || !customer->open))
        enter_element(self, customer, move, to, GPSS_STAY_CUSTOMER);
    if (!to || is_gone)
        leave_element(self, customer, move->clock, !is_gone && !is_counted_queue(self, from));
    if (is_gone || block->verb == GPSS_VERB_ASSEMBLE)
        g_hash_table_remove(self->customers, &move->xact);
}

static int32_t count_units(const Recorder *self, GpssSim *sim, const GpssMove *move,
                           const GpssStatement *block)
{
    if (block->verb != GPSS_VERB_ENTER || !block->operands[1])
        return 1;
    g_autofree char *operand = gpss_model_dup_text(self->model, block->operands[1]->span);
    g_autoptr(GpssWatchValue) units = gpss_watch_value_take(sim, operand, move->xact);
    return units->error ? 1 : (int32_t)CLAMP(units->number, 0, INT32_MAX);
}

static void apply_effect(Recorder *self, GpssSim *sim, const GpssMove *move,
                         const GpssStatement *block)
{
    int32_t element = self->effects[move->to].element;
    GpssVerb verb = block->verb;
    if (verb == GPSS_VERB_DEPART) {
        end_stay_of_kind(self, move, element, GPSS_STAY_CUSTOMER);
    } else if (verb == GPSS_VERB_FUNAVAIL || verb == GPSS_VERB_SUNAVAIL ||
               verb == GPSS_VERB_FAVAIL || verb == GPSS_VERB_SAVAIL) {
        end_stay_of_kind(self, move, element, GPSS_STAY_OUTAGE);
        if (verb == GPSS_VERB_FUNAVAIL || verb == GPSS_VERB_SUNAVAIL)
            begin_stay(self, move, element, GPSS_STAY_OUTAGE);
    } else if (!g_hash_table_contains(self->customers, &move->xact) &&
               gpss_block_reports_on(verb) != GPSS_ENTITY_QUEUE) {
        if (gpss_block_reports_on(verb) != GPSS_ENTITY_NONE)
            begin_stay(self, move, element, GPSS_STAY_OFF_DUTY)->stay.units =
                count_units(self, sim, move, block);
        else
            end_stay_of_kind(self, move, element, GPSS_STAY_OFF_DUTY);
    }
}

static bool moved_cb(GpssSim *sim, const GpssMove *move, gpointer data)
{
    Recorder *self = data;
    if (self->is_full || move->to < 1 || move->to > self->model->n_blocks)
        return self->is_full && !self->may_clear;
    GArray *list = self->stays->list;
    /* A stretch ends between two instants, unless one instant is endless. */
    if (list->len >= GPSS_STAYS_LENGTH &&
        (move->clock > g_array_index(list, GpssElementStay, list->len - 1).end ||
         list->len >= 8 * GPSS_STAYS_LENGTH)) {
        self->is_full = true;
        self->stays->end = nextafter(move->clock, move->clock > self->stays->start ? 0 : INFINITY);
        return !self->may_clear;
    }
    const GpssStatement *block = self->model->blocks[move->to - 1];
    move_customer(self, move, block);
    if (self->effects[move->to].element)
        apply_effect(self, sim, move, block);
    return false;
}

static void end_all(Recorder *self)
{
    for (guint element = 1; element <= self->scheme->elements->len; element++)
        while (self->open[element].head)
            end_stay(self, self->open[element].head->data, INFINITY);
}

static void reset_cb(GpssSim *sim, bool cleared, gpointer data)
{
    Recorder *self = data;
    if (!cleared)
        return;
    end_all(self);
    g_hash_table_remove_all(self->customers);
    g_array_set_size(self->stays->list, 0);
    self->stays->end = INFINITY;
    self->is_full = false;
}

static bool may_clear(const GpssRecipe *recipe)
{
    return gpss_model_has_command(recipe->model, GPSS_VERB_CLEAR) ||
           gpss_model_has_command(recipe->model, GPSS_VERB_CONDUCT) || recipe->sent->len > 0 ||
           recipe->options->commands->len > 0;
}

static int compare_stays(gconstpointer first, gconstpointer second)
{
    const GpssElementStay *a = first, *b = second;
    return (a->position > b->position) - (a->position < b->position);
}

GpssStays *gpss_stays_record(GpssRecipe *recipe, const GpssScheme *scheme, double from,
                             GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return NULL;
    g_autoptr(GpssStays) stays = g_new(GpssStays, 1);
    *stays = (GpssStays){g_array_new(FALSE, FALSE, sizeof(GpssElementStay)), from, INFINITY};
    g_autofree Effect *effects = list_effects(recipe->model, scheme);
    g_autofree GQueue *open = g_new0(GQueue, scheme->elements->len + 1);
    g_autoptr(GHashTable) customers =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    Recorder recorder = {recipe->model, scheme, stays, effects, open, customers, may_clear(recipe)};
    gpss_sim_set_host(replay->sim, &(GpssSimHost){.moved = moved_cb,
                                                  .reset = reset_cb,
                                                  .cancellable = cancellable,
                                                  .data = &recorder});
    while ((!recorder.is_full || recorder.may_clear) &&
           gpss_sim_get_position(replay->sim) < recipe->end &&
           gpss_replay_run(replay, recipe->end) == GPSS_SIM_PAUSED)
        continue;
    end_all(&recorder);
    stays->is_last = !recorder.is_full;
    if (stays->is_last)
        stays->end = gpss_sim_get_clock(replay->sim);
    g_array_sort(stays->list, compare_stays);
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL
                                                                    : g_steal_pointer(&stays);
}

void gpss_stays_free(GpssStays *stays)
{
    g_array_unref(stays->list);
    g_free(stays);
}

bool gpss_stays_cover(const GpssStays *stays, double time)
{
    return time >= stays->start && (time <= stays->end || stays->is_last);
}

guint gpss_stays_count_begun(const GpssStays *stays, double time)
{
    guint low = 0, high = stays->list->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (gpss_stays_get(stays, middle)->start <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
