/* The order in which commands act: the model's, the options', typed ones and an experiment's. */
#include "base/i18n.h"
#include "engine/commands.h"
#include "engine/fault.h"
#include "engine/machine.h"
#include "engine/names.h"
#include "engine/string-pool.h"
#include "lang/counters.h"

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
    int32_t count = sim->options->skips_own_runs ? gpss_model_find_first_start(unit->model)
                                                 : unit->model->n_commands;
    for (int32_t i = 0; i < count; i++) {
        if (unit->commands[i].source->verb == GPSS_VERB_SHOW)
            enqueue(&sim->commands, unit, &unit->commands[i], NULL);
    }
    for (int32_t i = 0; i < count; i++) {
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
        commands_resume_experiment(sim);
    } else {
        return queue_next_option(sim);
    }
    return true;
}
