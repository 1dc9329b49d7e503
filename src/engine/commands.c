#include "engine/commands.h"

#include "base/i18n.h"
#include "engine/blocks/blocks.h"
#include "engine/random/related-streams.h"
#include "engine/string-pool.h"

enum {
    SEEDED_STREAMS = 7
};

static void free_queued(gpointer data)
{
    QueuedCommand *queued = data;
    unit_unref(queued->unit);
    g_free(queued);
}

static QueuedCommand *new_queued(Unit *unit, const Statement *statement, const GpssSpan *site)
{
    return g_memdup2(&(QueuedCommand){unit_ref(unit), statement, site}, sizeof(QueuedCommand));
}

void commands_truncate(GQueue *queue, guint length)
{
    while (queue->length > length)
        free_queued(g_queue_pop_tail(queue));
}

void commands_clear(GQueue *queue)
{
    commands_truncate(queue, 0);
}

void commands_detach(GQueue *queue)
{
    const GList *original = queue->head;
    g_queue_init(queue);
    for (; original; original = original->next) {
        const QueuedCommand *queued = original->data;
        g_queue_push_tail(queue, new_queued(queued->unit, queued->statement, queued->site));
    }
}

static bool leaves_code_behind(const Unit *unit)
{
    for (int32_t i = 0; i < unit->model->n_commands; i++) {
        switch (unit->commands[i].source->verb) {
        case GPSS_VERB_VARIABLE:
        case GPSS_VERB_FVARIABLE:
        case GPSS_VERB_BVARIABLE:
        case GPSS_VERB_FUNCTION:
        case GPSS_VERB_TABLE:
        case GPSS_VERB_QTABLE:
        case GPSS_VERB_INTEGRATE:
            return true;
        default:
            break;
        }
    }
    return unit->model->n_procedures > 0;
}

static bool is_immediate(const Statement *command)
{
    return command->source->verb == GPSS_VERB_SHOW || command->source->verb == GPSS_VERB_HALT;
}

static void enqueue(GQueue *queue, Unit *unit, const Statement *statement, const GpssSpan *site)
{
    g_queue_push_tail(queue, new_queued(unit, statement, statement->span ? statement->span : site));
}

/* Defines the unit's procedures, and keeps it if any of it may run later. */
static void adopt(GpssSim *sim, Unit *unit)
{
    const GpssModel *model = unit->model;
    if (leaves_code_behind(unit)) {
        g_ptr_array_add(sim->units, unit_ref(unit));
        /* Roughly what the translation holds, so that an endless loop of them meets the limit. */
        sim->entity_bytes += model == sim->model ? 0 : 16384;
    }
    for (int32_t i = 0; i < model->n_procedures; i++) {
        Slot slot = name_find(sim, model->procedures[i]->name);
        sim->names[slot].procedure = unit->procedures[i];
        /* Real reports show that it takes a system number before any command runs. */
        if (!sim->options->old_rules)
            name_number(sim, slot);
    }
}

/* Goes through a unit's blocks and commands in the order of its text. */
typedef struct {
    const Unit *unit;
    int32_t n_blocks, n_commands; /* read so far */
} Reader;

static const Statement *read_next(Reader *reader)
{
    const Unit *unit = reader->unit;
    if (reader->n_blocks < unit->model->n_blocks &&
        unit->blocks[reader->n_blocks].source->n_commands_above == reader->n_commands)
        return &unit->blocks[reader->n_blocks++];
    return reader->n_commands < unit->model->n_commands ? &unit->commands[reader->n_commands++]
                                                        : NULL;
}

/* `site` is where failures are told. */
static void queue_unit(GpssSim *sim, Unit *unit, GQueue *queue, const GpssSpan *site)
{
    adopt(sim, unit);
    Reader reader = {unit};
    for (const Statement *statement; (statement = read_next(&reader));)
        enqueue(queue, unit, statement, site);
}

Unit *commands_translate(GpssSim *sim, const char *text, GError **error)
{
    g_autoptr(GpssModel) model = gpss_model_new_interactive(text, &sim->settings, sim->files);
    return gpss_model_check(model, error) ? unit_compile(sim, model, UNIT_INTERACTIVE) : NULL;
}

bool commands_queue_text(GpssSim *sim, const char *text, GError **error)
{
    g_autoptr(Unit) unit = commands_translate(sim, text, error);
    if (unit)
        queue_unit(sim, unit, &sim->commands, NULL);
    return unit;
}

/* The options' commands come one at a time, as if typed, so a halt does not discard the rest. */
static bool queue_next_option(GpssSim *sim)
{
    const GPtrArray *texts = sim->options->commands;
    if (sim->n_options_queued == texts->len)
        return false;
    g_autoptr(GError) error = NULL;
    const char *text = texts->pdata[sim->n_options_queued++];
    if (!commands_queue_text(sim, text, &error))
        sim_fail(sim, FAULT_BAD_COMMAND, text, error->message);
    return true;
}

void commands_queue_model(GpssSim *sim, Unit *unit)
{
    adopt(sim, unit);
    for (int32_t i = 0; i < unit->model->n_commands; i++) {
        if (unit->commands[i].source->verb == GPSS_VERB_SHOW)
            enqueue(&sim->commands, unit, &unit->commands[i], NULL);
    }
    for (int32_t i = 0; i < unit->model->n_commands; i++) {
        if (!is_immediate(&unit->commands[i]))
            enqueue(&sim->commands, unit, &unit->commands[i], NULL);
    }
}

void commands_do(GpssSim *sim, Cell text, const GpssSpan *site)
{
    TextBuffer buffer;
    const char *statements = cell_text(sim, text, &buffer);
    if (sim_failed(sim) || !sim_spend(sim, 1000))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = commands_translate(sim, statements, &error);
    if (!unit) {
        g_autofree char *start =
            g_utf8_substring(statements, 0, MIN(80, g_utf8_strlen(statements, -1)));
        sim_fail(sim, FAULT_BAD_COMMAND, start, error->message);
        return;
    }
    queue_unit(sim, unit, &sim->experiment_commands, site);
}

void commands_halt(GpssSim *sim)
{
    sim->motion = MOTION_NONE;
    sim->halted = true;
    sim->pause_at = 0;
    commands_clear(&sim->commands);
    commands_clear(&sim->experiment_commands);
    machine_abandon_experiment(sim);
}

void commands_discard_all(GpssSim *sim)
{
    commands_halt(sim);
    sim->n_options_queued = sim->options->commands->len;
}

static void write_report(GpssSim *sim)
{
    sim->n_reports++;
    sim_spend(sim, 10000);
    if (!sim->host.report)
        return;
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_REPORT);
    snapshot->report_number = sim->n_reports;
    sim->host.report(snapshot, sim->host.data);
}

void commands_end_motion(GpssSim *sim)
{
    Motion motion = sim->motion;
    sim->motion = MOTION_NONE;
    if (motion == MOTION_BY_STEPS) {
        sim->halted = true;
        scheduler_journal_halt(sim, xact_at(sim, sim->active));
        return;
    }
    sim_journal(sim, _("The simulation has ended. Clock is %s."),
                gpss_number_prose(sim->clock, 6).text);
    if (sim->report_at_end && sim->settings.automatic_reports)
        write_report(sim);
}

static void begin_motion(GpssSim *sim, Motion motion)
{
    if (!sim->n_blocks)
        sim_fail(sim, FAULT_NO_BLOCKS);
    sim->motion = motion;
    sim->motion_site = sim->site;
    sim->halted = false;
    generate_prime(sim);
    sim_spend(sim, sim->n_blocks);
}

/* Counts of terminations and steps may pass 32 bits. */
static int64_t operand_count(GpssSim *sim, const Operand *operand)
{
    double count = operand_number(sim, operand);
    if (!(count >= 1))
        sim_fail(sim, FAULT_TOO_SMALL, AS_TEXT(count), "1");
    return sim_failed(sim) ? 0 : (int64_t)MIN(count, 1e18);
}

static void start(GpssSim *sim, const Statement *command)
{
    int64_t count = operand_count(sim, &command->a);
    if (sim_failed(sim))
        return;
    sim->start_count = sim->termination_count = count;
    sim->report_at_end = operand_keyword(&command->b) != GPSS_KEYWORD_NP;
    if (sim->clock == 0)
        statistics_reset(sim);
    begin_motion(sim, MOTION_TO_COUNT);
}

static void step(GpssSim *sim, const Statement *command)
{
    sim->steps_end = sim->position + operand_count(sim, &command->a);
    begin_motion(sim, MOTION_BY_STEPS);
}

static void set_stop_condition(GpssSim *sim, const Statement *command)
{
    StopCondition stop = {operand_given(&command->a) ? operand_count(sim, &command->a) : 0,
                          operand_block(sim, &command->b, 0)};
    if (sim_failed(sim))
        return;
    bool removes = operand_keyword(&command->c) == GPSS_KEYWORD_OFF;
    for (guint i = sim->stop_conditions->len; i-- > 0;) {
        const StopCondition *old = &g_array_index(sim->stop_conditions, StopCondition, i);
        if ((old->xact == stop.xact || (removes && !stop.xact)) &&
            (old->block == stop.block || (removes && !stop.block)))
            g_array_remove_index(sim->stop_conditions, i);
    }
    if (!removes)
        g_array_append_val(sim->stop_conditions, stop);
}

static void show(GpssSim *sim, const Statement *command)
{
    Cell value = operand_value(sim, &command->a);
    g_autofree char *text = sim_failed(sim) ? NULL : cell_show(sim, value);
    if (text)
        sim_journal(sim, "%s", text);
}

static bool is_pinned(const GpssSim *sim, int32_t stream)
{
    for (guint i = 0; i < sim->options->seeds->len; i++) {
        if (g_array_index(sim->options->seeds, GpssSeed, i).stream == stream)
            return true;
    }
    return false;
}

/* Real reports show that an empty operand takes the next system number as its seed, and that an
 * RMULT which reads a transaction's parameter gives up there, and takes any later one like it
 * along. */
static void reseed(GpssSim *sim, const Statement *command)
{
    const Operand *seeds[SEEDED_STREAMS] = {&command->a, &command->b, &command->c, &command->d,
                                            &command->e, &command->f, &command->g};
    int32_t n_usable = 0;
    while (n_usable < SEEDED_STREAMS && !operand_is_sna(seeds[n_usable], GPSS_SNA_P))
        n_usable++;
    if (n_usable < SEEDED_STREAMS && sim->skips_rmult)
        return;
    sim->skips_rmult |= n_usable < SEEDED_STREAMS;
    /* The same seeds must give the same numbers. */
    if (n_usable > 0)
        sim->spare_normal.is_held = false;

    for (int32_t i = 0; i < n_usable; i++) {
        int32_t seed = operand_given(seeds[i])
                           ? (int32_t)(operand_count(sim, seeds[i]) % RANDOM_MODULUS)
                           : sim->next_system_number++;
        const Entity *stream = entity_get(sim, GPSS_ENTITY_RANDOM, i + 1);
        if (stream && !is_pinned(sim, i + 1))
            random_seed(stream->random, MAX(1, seed));
    }
}

static const Code *find_only_experiment(const GpssSim *sim)
{
    const Code *found = NULL;
    for (Slot slot = 0; slot < sim->n_names; slot++) {
        const Code *code = sim->names[slot].procedure;
        if (code && code->procedure->is_experiment && found)
            return NULL;
        if (code && code->procedure->is_experiment)
            found = code;
    }
    return found;
}

static void conduct(GpssSim *sim, const Statement *command)
{
    const GpssExpr *call = command->source->operands[0];
    const Code *experiment =
        call ? sim->names[command->label].procedure : find_only_experiment(sim);
    if (sim->conducting) {
        sim_fail(sim, FAULT_NOT_IN_EXPERIMENT);
    } else if (!experiment || !experiment->procedure->is_experiment) {
        sim_fail(sim, FAULT_NO_EXPERIMENT);
    } else {
        sim_journal(sim, _("Experiment %s has begun."), experiment->procedure->name);
        machine_begin_experiment(sim, experiment, command->xs, call ? call->n_args : 0);
    }
}

static void choose_subject(GpssSim *sim)
{
    sim->subject = scheduler_find_subject(sim);
    bool is_upcoming =
        sim->subject != sim->active && xact_at(sim, sim->subject)->place == PLACE_FUTURE;
    sim->upcoming = is_upcoming ? sim->subject : 0;
}

static void forget_subject(GpssSim *sim)
{
    sim->subject = sim->active;
    sim->upcoming = 0;
}

static void execute_command(GpssSim *sim, const Statement *command)
{
    switch (command->source->verb) {
    case GPSS_VERB_START:
        start(sim, command);
        break;
    case GPSS_VERB_CONTINUE:
        begin_motion(sim, MOTION_TO_COUNT);
        break;
    case GPSS_VERB_STEP:
        step(sim, command);
        break;
    case GPSS_VERB_HALT:
        commands_halt(sim);
        break;
    case GPSS_VERB_EXIT:
        sim->exit_wanted = true;
        break;
    case GPSS_VERB_STOP:
        set_stop_condition(sim, command);
        break;
    case GPSS_VERB_SHOW:
        show(sim, command);
        break;
    case GPSS_VERB_REPORT:
        write_report(sim);
        break;
    case GPSS_VERB_RESET:
        statistics_reset(sim);
        break;
    case GPSS_VERB_CLEAR:
        model_clear(sim, operand_keyword(&command->a) != GPSS_KEYWORD_OFF &&
                             operand_keyword(&command->b) != GPSS_KEYWORD_OFF);
        break;
    case GPSS_VERB_RMULT:
        reseed(sim, command);
        break;
    case GPSS_VERB_CONDUCT:
        conduct(sim, command);
        break;
    default:
        definition_execute(sim, command);
    }
}

void commands_execute(GpssSim *sim, const Statement *command)
{
    if (!sim->seeds_are_settled) {
        related_streams_settle(sim, command);
        if (sim_failed(sim))
            return;
    }
    if (command->source->block) {
        block_try_typed(sim, command);
    } else {
        choose_subject(sim);
        execute_command(sim, command);
        forget_subject(sim);
    }
}

/* A file that a typed INCLUDE read is not among the model's, so no span can point into it. */
static void name_included_line(GpssSim *sim, const Unit *unit, GpssSpan span)
{
    Failure *failure = &sim->failure;
    if (!failure->cause || unit->model == sim->model || span.file == 0)
        return;
    g_autofree char *cause = failure->cause;
    g_autofree char *place =
        g_strdup_printf(_("In “%s”, line %d."), unit->model->files[span.file].name, span.line);
    failure->cause = g_strjoin(" ", cause, place, NULL);
}

static void execute(GpssSim *sim, const Unit *unit, const Statement *statement)
{
    commands_execute(sim, statement);
    name_included_line(sim, unit, statement->source->span);
}

static bool acts_at_once(const Statement *statement)
{
    return statement->source->block || is_immediate(statement);
}

void commands_send(GpssSim *sim, Unit *unit)
{
    for (int32_t i = 0; i < unit->model->n_commands; i++) {
        if (unit->commands[i].source->verb == GPSS_VERB_HALT)
            commands_discard_all(sim);
    }
    adopt(sim, unit);
    bool waits = false;
    Reader reader = {unit};
    for (const Statement *statement; !sim_failed(sim) && (statement = read_next(&reader));) {
        if (statement->source->verb == GPSS_VERB_HALT)
            continue;
        waits |= !acts_at_once(statement);
        if (!waits) {
            execute(sim, unit, statement);
            continue;
        }
        while (queue_next_option(sim))
            continue;
        enqueue(&sim->commands, unit, statement, NULL);
    }
}

bool commands_run_next(GpssSim *sim)
{
    QueuedCommand *queued =
        g_queue_pop_head(sim->conducting ? &sim->experiment_commands : &sim->commands);
    if (queued) {
        sim->site = queued->site;
        execute(sim, queued->unit, queued->statement);
        free_queued(queued);
    } else if (sim->conducting) {
        choose_subject(sim);
        machine_resume_experiment(sim);
        forget_subject(sim);
    } else {
        return queue_next_option(sim);
    }
    return true;
}
