/* The trial ignores the count of START, the host and the limit on blocks, so that a short run is
 * the beginning of a long one, however it is started. docs/random-streams.md has the measurements.
 */
#include "engine/random/related-streams.h"

#include "engine/commands.h"
#include "engine/entity.h"
#include "lang/streams.h"

enum {
    /* States of the faster stream: as many settle a pair, and under the fewest say nothing. */
    ENOUGH_STATES = 2000,
    FEWEST_STATES = 20,
    MOST_BLOCKS = LARGE(200000),
    BLOCKS_FOR_COMPUTED = LARGE(50000), /* the wait for streams that the text does not number */
    MOST_TURNS = LARGE(5000000),
    MOST_SLICES = 500, /* each ends after about a millisecond of work that enters no block */
    LEAST_SLICE = 64,
    MOST_STREAMS = 1000,
};

typedef struct {
    const Entity *entity;
    int64_t before, now; /* states used by the last two samples */
} Stream;

typedef struct {
    guint a, b;             /* among the streams */
    int32_t product;        /* of their ratio's terms */
    int64_t a_from, b_from; /* states used before both had begun */
} Pair;

typedef struct {
    GpssSim *sim;
    guint n_entities_seen;
    GArray *streams; /* Stream: those that began with their default seed */
    GArray *pairs;   /* Pair: those of them that are related, and not judged yet */
    GpssReseeding reseeding;
} Trial;

static bool may_draw(const GpssExpr *expr)
{
    if (expr->kind == GPSS_EXPR_CALL)
        return expr->builtin == GPSS_BUILTIN_NONE ||
               gpss_builtin_family(expr->builtin) == GPSS_FAMILY_DISTRIBUTION;
    return gpss_expr_is_sna(expr, GPSS_SNA_RN) || gpss_expr_is_sna(expr, GPSS_SNA_FN) ||
           gpss_expr_is_sna(expr, GPSS_SNA_V) || gpss_expr_is_sna(expr, GPSS_SNA_BV);
}

static bool command_may_draw(const GpssStatement *command)
{
    switch (command->verb) {
    case GPSS_VERB_START:
    case GPSS_VERB_STEP:
    case GPSS_VERB_CONTINUE:
    case GPSS_VERB_CONDUCT:
    case GPSS_VERB_CLEAR:
        return true;
    case GPSS_VERB_VARIABLE:
    case GPSS_VERB_FVARIABLE:
    case GPSS_VERB_BVARIABLE:
    case GPSS_VERB_FUNCTION:
    case GPSS_VERB_TABLE:
    case GPSS_VERB_INTEGRATE:
        return false;
    default:
        for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++) {
            if (gpss_expr_find(command->operands[i], may_draw))
                return true;
        }
        return command->block != 0;
    }
}

static bool has_default_seed(const GpssSim *sim, int32_t number)
{
    const Entity *entity = entity_find(sim, GPSS_ENTITY_RANDOM, number);
    return !entity || entity->random->has_default_seed;
}

static bool any_related(const GpssSim *sim, const GArray *numbers)
{
    for (guint i = 0; i < MIN(numbers->len, MOST_STREAMS); i++) {
        for (guint k = 0; k < i; k++) {
            int32_t a = g_array_index(numbers, int32_t, i), b = g_array_index(numbers, int32_t, k);
            if (gpss_seeds_relate(a, b) && has_default_seed(sim, a) && has_default_seed(sim, b))
                return true;
        }
    }
    return false;
}

static Stream *stream_at(const Trial *trial, guint index)
{
    return &g_array_index(trial->streams, Stream, index);
}

static void meet_new_streams(Trial *trial)
{
    while (trial->n_entities_seen < trial->sim->entities->len &&
           trial->streams->len < MOST_STREAMS) {
        const Entity *entity = entity_at(trial->sim, (Id)trial->n_entities_seen++);
        if (entity->kind != GPSS_ENTITY_RANDOM || !entity->random->has_default_seed)
            continue;
        for (guint i = 0; i < trial->streams->len; i++) {
            const Stream *other = stream_at(trial, i);
            Pair pair = {i, trial->streams->len,
                         gpss_seeds_relate(other->entity->number, entity->number), other->now};
            if (pair.product)
                g_array_append_val(trial->pairs, pair);
        }
        g_array_append_vals(trial->streams, &(Stream){entity}, 1);
    }
}

/* The bias fades as the rates part, and the closer the relation, the further they must. */
static bool keep_step(int64_t faster, int64_t slower, int32_t product)
{
    return faster >= FEWEST_STATES &&
           (double)(faster - slower) <= MAX(0.1, 0.6 / product) * (double)faster;
}

/* Rates count from when both streams have begun: a long delay between a transaction's two draws
 * puts one stream far ahead, and ties them no less. False while it is too early to tell. */
static bool judge(Trial *trial, Pair *pair, bool is_last)
{
    const Stream *a = stream_at(trial, pair->a), *b = stream_at(trial, pair->b);
    if (!a->entity->random->has_default_seed || !b->entity->random->has_default_seed)
        return true;
    if (!a->before || !b->before) {
        pair->a_from = a->before;
        pair->b_from = b->before;
    }
    int64_t of_a = a->now - pair->a_from, of_b = b->now - pair->b_from;
    if (!is_last && (!a->now || !b->now || MAX(of_a, of_b) < ENOUGH_STATES))
        return false;
    if (keep_step(MAX(of_a, of_b), MIN(of_a, of_b), pair->product))
        trial->reseeding |= gpss_reseeding_for_pair(a->entity->number, b->entity->number);
    return true;
}

static void sample(Trial *trial, bool is_last)
{
    meet_new_streams(trial);
    for (guint i = 0; i < trial->streams->len; i++) {
        Stream *stream = stream_at(trial, i);
        stream->before = stream->now;
        stream->now = random_count_states(stream->entity->random);
    }
    for (guint i = trial->pairs->len; i-- > 0;) {
        if (judge(trial, &g_array_index(trial->pairs, Pair, i), is_last))
            g_array_remove_index_fast(trial->pairs, i);
    }
}

static bool unit_holds(const Unit *unit, const Statement *command)
{
    const GpssModel *model = unit->model;
    if (command->source->block)
        return command->source->block <= model->n_blocks &&
               model->blocks[command->source->block - 1] == command->source;
    for (int32_t i = 0; i < model->n_commands; i++) {
        if (model->commands[i] == command->source)
            return true;
    }
    return false;
}

/* Later texts are known already on the command line, but not yet typed in the window. */
static void drop_later_texts(GpssSim *sim, const Statement *command)
{
    const QueuedCommand *next = g_queue_peek_head(&sim->commands);
    const Unit *own = next && next->unit && unit_holds(next->unit, command) ? next->unit : NULL;
    guint length = 0;
    for (GList *link = sim->commands.head;
         own && link && ((QueuedCommand *)link->data)->unit == own; link = link->next)
        length++;
    commands_truncate(&sim->commands, length);
    sim->n_options_queued = sim->options->commands->len;
}

static GpssSim *copy_for_trial(const GpssSim *sim, const Statement *command)
{
    GpssSim *copy = gpss_sim_copy(sim);
    gpss_sim_set_host(copy, &(GpssSimHost){.cancellable = sim->host.cancellable});
    copy->seeds_are_settled = true;
    copy->options->max_blocks = sim->position + MOST_TURNS;
    copy->turns = 0;
    drop_later_texts(copy, command);
    return copy;
}

/* The first motion never ends, and if the commands begin none, the trial does. */
static GpssSimStatus run_slice(GpssSim *sim, int64_t entered)
{
    g_array_set_size(sim->stop_conditions, 0);
    if (entered > 0) {
        sim->motion = MOTION_TO_COUNT;
        sim->termination_count = INT64_MAX / 2;
    }
    int64_t until = sim->position + (entered > 0 ? MAX(LEAST_SLICE, entered / 16) : 1);
    GpssSimStatus status = gpss_sim_run(sim, until);
    bool is_idle = status == GPSS_SIM_FINISHED || status == GPSS_SIM_HALTED;
    return is_idle && sim->n_blocks && gpss_sim_send(sim, "START 1", NULL) ? GPSS_SIM_PAUSED
                                                                           : status;
}

static GpssSimStatus run_trial(Trial *trial, const Statement *command, bool any_computed)
{
    GpssSim *sim = trial->sim;
    int64_t origin = sim->position;
    commands_execute(sim, command);
    GpssSimStatus status = sim->failure.status;
    for (int slice = 0; slice < MOST_SLICES && status == GPSS_SIM_PAUSED; slice++) {
        sample(trial, false);
        int64_t entered = sim->position - origin;
        if (entered >= (trial->pairs->len ? MOST_BLOCKS : any_computed ? BLOCKS_FOR_COMPUTED : 0))
            break;
        status = run_slice(sim, entered);
    }
    sample(trial, true);
    return status;
}

static void adopt(GpssSim *sim, GpssReseeding reseeding)
{
    if (!reseeding || sim_meet_world_fault(sim, GPSS_WORLD_FAULT_RELATED_STREAMS))
        return;
    sim->reseeding = reseeding;
    for (guint id = 1; id < sim->entities->len; id++) {
        const Entity *entity = entity_at(sim, (Id)id);
        if (entity->kind == GPSS_ENTITY_RANDOM && entity->random->has_default_seed)
            random_seed(entity->random, gpss_reseeding_get_seed(reseeding, entity->number));
    }
    g_autofree char *advice = gpss_reseeding_dup_advice(reseeding);
    sim_journal(sim, "%s", advice);
}

void related_streams_settle(GpssSim *sim, const Statement *command)
{
    if (!command_may_draw(command->source))
        return;
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int32_t));
    /* An experiment may define anything, through DoCommand. */
    GpssStreamSearch search = {&sim->settings, NULL, numbers,
                               .any_computed = command->source->verb == GPSS_VERB_CONDUCT};
    gpss_streams_search_statement(&search, command->source);
    for (guint i = 0; i < sim->units->len; i++)
        gpss_streams_search_model(&search, ((const Unit *)sim->units->pdata[i])->model);
    if (!search.any_computed && !any_related(sim, numbers)) {
        sim->seeds_are_settled = true;
        return;
    }

    g_autoptr(GpssSim) copy = copy_for_trial(sim, command);
    g_autoptr(GArray) streams = g_array_new(FALSE, FALSE, sizeof(Stream));
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    Trial trial = {copy, 1, streams, pairs};
    for (guint i = 0; i < MIN(numbers->len, MOST_STREAMS); i++)
        entity_get(copy, GPSS_ENTITY_RANDOM, g_array_index(numbers, int32_t, i));
    GpssSimStatus status = run_trial(&trial, command, search.any_computed);
    if (!sim_look_outside(sim))
        return;

    /* A slip that stops the run before any draw may be mended by typing, and then the trial is due.
     */
    g_autoptr(GArray) drawn = gpss_sim_list_stream_use(copy);
    sim->seeds_are_settled = status != GPSS_SIM_ERROR_STOP || drawn->len > 0;
    adopt(sim, trial.reseeding);
}
