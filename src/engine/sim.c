/* A simulation's life: making, copying, running and sending to it. */
#include "engine/sim.h"
#include "engine/cohort.h"

#include "base/error.h"
#include "base/i18n.h"
#include "engine/blocks/blocks.h"
#include "engine/commands.h"
#include "engine/data-stream.h"
#include "engine/string-pool.h"
#include "stats/quantile.h"

static GHashTable *new_file_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, (GDestroyNotify)g_ref_string_release,
                                 (GDestroyNotify)g_ref_string_release);
}

static bool can_override(const GpssModel *model, const char *name)
{
    for (int32_t i = 0; i < model->n_commands; i++) {
        const GpssStatement *command = model->commands[i];
        if ((command->verb == GPSS_VERB_EQU || command->verb == GPSS_VERB_STORAGE) &&
            g_str_equal(command->label, name))
            return true;
    }
    return false;
}

static bool check_overrides(const GpssSim *sim, GError **error)
{
    for (guint i = 0; i < sim->options->overrides->len; i++) {
        const char *name = g_array_index(sim->options->overrides, GpssOverride, i).name;
        if (!can_override(sim->model, name)) {
            g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                        _("%s cannot be set: the model has no EQU or STORAGE of that name. Check "
                          "the spelling, or make the number a constant with EQU."),
                        name);
            return false;
        }
    }
    return true;
}

static bool queue_options(GpssSim *sim, GError **error)
{
    if (sim->options->start_count > 0 && !gpss_model_starts_itself(sim->model)) {
        g_autofree char *start = g_strconcat("START ", AS_TEXT(sim->options->start_count), NULL);
        if (!commands_queue_text(sim, start, error))
            return false;
    }
    /* The others wait for their turn. Here they are checked, and their names become known to
     * watches, though not yet to reports. */
    Slot first_new = sim->n_names;
    for (guint i = 0; i < sim->options->commands->len; i++) {
        g_autoptr(Unit) unit = commands_translate(sim, sim->options->commands->pdata[i], error);
        if (!unit)
            return false;
    }
    for (Slot slot = first_new; slot < sim->n_names; slot++)
        sim->names[slot].listed = false;
    return true;
}

static Slot slot_of_stream(GpssSim *sim, int32_t number)
{
    return name_add_literal(sim, MAX(number, 1));
}

GpssSim *gpss_sim_new(GpssModel *model, const GpssRunOptions *options, GpssFiles *files,
                      GError **error)
{
    gpss_gsl_init();
    if (!gpss_model_check(model, error))
        return NULL;

    g_autoptr(GpssSim) sim = g_new(GpssSim, 1);
    *sim = (GpssSim){
        .model = gpss_model_ref(model),
        .settings = model->settings,
        .options = options ? gpss_run_options_copy(options) : gpss_run_options_new(),
        .files = files ? gpss_files_ref(files) : NULL,
        .written_files = new_file_table(),
        .units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_unref),
        .ticket = 1,
        .xacts = POOL_OF(Xact),
        .parameters = POOL_OF(Parameter),
        .memberships = POOL_OF(Membership),
        .stop_conditions = g_array_new(FALSE, FALSE, sizeof(StopCondition)),
        .integrals = g_array_new(FALSE, FALSE, sizeof(Integral)),
        .moves = g_array_new(FALSE, FALSE, sizeof(GpssMove)),
        .warmup = options && options->warmup > 0 ? options->warmup : INFINITY,
        .report_at_end = true,
        /* A study seeds every stream itself. */
        .seeds_are_settled = options && (options->seeds->len > 0 || options->old_rules),
    };
    pool_grow(&sim->xacts);
    future_init(&sim->future);
    strings_init(&sim->strings);
    names_init(sim);
    entities_init(sim);
    sim_fill_fuel(sim);

    const GpssSettings *settings = &sim->settings;
    sim->tie_stream = settings->tie_stream > 0 ? slot_of_stream(sim, settings->tie_stream) : 0;
    sim->generate_stream = slot_of_stream(sim, settings->generate_stream);
    sim->advance_stream = slot_of_stream(sim, settings->advance_stream);
    sim->transfer_stream = slot_of_stream(sim, settings->transfer_stream);

    Unit *unit = unit_compile(sim, model, UNIT_MODEL);
    g_ptr_array_add(sim->units, unit);
    blocks_init(sim, unit);
    commands_queue_model(sim, unit);
    return check_overrides(sim, error) && queue_options(sim, error) ? g_steal_pointer(&sim) : NULL;
}

static gpointer share_unit(gconstpointer unit, gpointer data)
{
    return unit_ref((Unit *)unit);
}

static void share_file(gpointer path, gpointer text, gpointer table)
{
    g_hash_table_insert(table, g_ref_string_acquire(path), g_ref_string_acquire(text));
}

static void detach_failure(Failure *failure)
{
    failure->cause = g_strdup(failure->cause);
    failure->told.diagnostic.message = failure->message = g_strdup(failure->message);
}

GpssSim *gpss_sim_copy(const GpssSim *sim)
{
    GpssSim *copy = g_memdup2(sim, sizeof *sim);
    gpss_model_ref(copy->model);
    if (copy->files)
        gpss_files_ref(copy->files);
    copy->options = gpss_run_options_copy(sim->options);
    copy->written_files = new_file_table();
    copy->opened = (OpenedFiles){0};
    g_hash_table_foreach(sim->written_files, share_file, copy->written_files);
    copy->units = g_ptr_array_copy(sim->units, share_unit, NULL);
    copy->blocks = g_memdup2(sim->blocks, (sim->n_blocks + 2) * sizeof(Block));
    copy->xacts = pool_copy(&sim->xacts);
    copy->parameters = pool_copy(&sim->parameters);
    copy->memberships = pool_copy(&sim->memberships);
    copy->current_chain.last_of_rank = NULL;
    copy->xact_ids = int_map_copy(&sim->xact_ids);
    copy->families = int_map_copy(&sim->families);
    copy->jumps = int_map_copy(&sim->jumps);
    copy->stop_conditions = g_array_copy(sim->stop_conditions);
    copy->integrals = g_array_copy(sim->integrals);
    copy->moves = g_array_new(FALSE, FALSE, sizeof(GpssMove));
    copy->consulted = (Consulted){0};
    future_detach(&copy->future);
    strings_detach(&copy->strings);
    names_detach(copy);
    entities_detach(copy);
    cohorts_detach(copy);
    machine_detach(&copy->machine);
    commands_detach(&copy->commands);
    commands_detach(&copy->experiment_commands);
    detach_failure(&copy->failure);
    gpss_sim_set_host(copy, NULL);
    return copy;
}

void gpss_sim_free(GpssSim *sim)
{
    sim_forget_failure(sim);
    commands_clear(&sim->commands);
    commands_clear(&sim->experiment_commands);
    machine_clear(&sim->machine);
    cohorts_disband(sim);
    entities_clear(sim);
    names_clear(sim);
    strings_clear(&sim->strings);
    future_clear(&sim->future);
    g_free(sim->consulted.ids);
    g_array_unref(sim->moves);
    g_array_unref(sim->integrals);
    g_array_unref(sim->stop_conditions);
    int_map_clear(&sim->jumps);
    int_map_clear(&sim->families);
    int_map_clear(&sim->xact_ids);
    chain_drop_index(&sim->current_chain);
    pool_clear(&sim->memberships);
    pool_clear(&sim->parameters);
    pool_clear(&sim->xacts);
    g_free(sim->blocks);
    g_ptr_array_unref(sim->units);
    g_hash_table_unref(sim->written_files);
    opened_files_clear(&sim->opened);
    gpss_run_options_free(sim->options);
    g_clear_pointer(&sim->files, gpss_files_unref);
    gpss_model_unref(sim->model);
    g_free(sim);
}

size_t gpss_sim_get_size(const GpssSim *sim)
{
    return sizeof *sim + sim->n_blocks * sizeof(Block) + sim->n_names * sizeof(Name) +
           sim->entities->len * sizeof(Entity) + sim->entity_bytes + pool_size(&sim->xacts) +
           pool_size(&sim->parameters) + pool_size(&sim->memberships) + future_size(&sim->future) +
           int_map_size(&sim->entity_ids) + int_map_size(&sim->xact_ids) +
           int_map_size(&sim->families) + int_map_size(&sim->jumps) + sim->strings.n_bytes +
           sim->machine.capacity * sizeof(Cell);
}

void gpss_sim_set_host(GpssSim *sim, const GpssSimHost *host)
{
    sim->host = host ? *host : (GpssSimHost){0};
    sim->follows_moves = sim->host.moved || sim->follows_counts;
    sim->changes = GPSS_CHANGES_ALL;
}

static void begin_call(GpssSim *sim)
{
    sim_forget_failure(sim);
    sim_fill_fuel(sim);
    sim->pause_wanted = false;
    sim->began_at = g_get_monotonic_time();
}

/* An error stop or EXIT empties the queue, as HALT does. */
static void end_call(GpssSim *sim)
{
    sim->elapsed += g_get_monotonic_time() - sim->began_at;
    sim_tell_failure(sim, NULL, 0);
    if (sim_failed(sim) || sim->exit_wanted) {
        commands_discard_all(sim);
        sim->halted = !sim->exit_wanted;
    }
    sim->exit_wanted = false;
    g_array_set_size(sim->moves, 0);
}

/* Whether anything is left to do. */
static bool work(GpssSim *sim, int64_t until)
{
    while (!sim_failed(sim) && !sim->exit_wanted) {
        if (sim->pause_wanted || sim->position >= until)
            return true;
        if (strings_want_sweeping(sim))
            strings_sweep(sim, 0);
        if (sim->motion == MOTION_NONE) {
            if (!commands_run_next(sim))
                break;
        } else if (scheduler_is_done(sim)) {
            commands_end_motion(sim);
        } else {
            scheduler_run(sim, until);
        }
    }
    return false;
}

GpssSimStatus gpss_sim_run(GpssSim *sim, int64_t until)
{
    begin_call(sim);
    bool paused = sim_look_outside(sim) && work(sim, until);
    end_call(sim);
    if (sim_failed(sim))
        return sim->failure.status;
    if (paused)
        return GPSS_SIM_PAUSED;
    data_streams_warn_unsaved(sim);
    return sim->halted ? GPSS_SIM_HALTED : GPSS_SIM_FINISHED;
}

GpssSimStatus gpss_sim_finish(GpssSim *sim)
{
    GpssSimStatus status;
    do
        status = gpss_sim_run(sim, INT64_MAX);
    while (status == GPSS_SIM_PAUSED);
    return status;
}

bool gpss_sim_send(GpssSim *sim, const char *text, GError **error)
{
    g_autoptr(Unit) unit = commands_translate(sim, text, error);
    if (!unit)
        return false;
    begin_call(sim);
    sim->site = NULL;
    commands_send(sim, unit);
    if (!sim_failed(sim)) {
        end_call(sim);
        return true;
    }

    /* A slip in a typed line costs that line, not the run that it interrupted. */
    sim_failure_to_error(sim, error);
    sim_forget_failure(sim);
    end_call(sim);
    return false;
}

GpssModel *gpss_sim_get_model(const GpssSim *sim)
{
    return sim->model;
}

int64_t gpss_sim_get_position(const GpssSim *sim)
{
    return sim->position;
}

double gpss_sim_get_clock(const GpssSim *sim)
{
    return sim->clock;
}

int64_t gpss_sim_count_terminations(const GpssSim *sim)
{
    return sim->earlier_terminations + (sim->start_count - sim->termination_count);
}

bool gpss_sim_is_qtable(const GpssSim *sim, int32_t number)
{
    const Entity *table = entity_find(sim, GPSS_ENTITY_TABLE, number);
    return table && table->table.queue;
}

static bool is_labelled(const GpssSim *sim, const Entity *entity, const char *label)
{
    return g_str_equal(label,
                       entity->name ? name_text(sim, entity->name) : AS_TEXT(entity->number));
}

bool gpss_sim_has_label(const GpssSim *sim, GpssEntityKind kind, int32_t number, const char *label)
{
    const Entity *entity = entity_find(sim, kind, number);
    Id table = entity && kind == GPSS_ENTITY_QUEUE ? entity->queue.first_table : 0;
    while (table && !is_labelled(sim, entity_at(sim, table), label))
        table = entity_at(sim, table)->table.next_of_queue;
    return table || (entity && is_labelled(sim, entity, label));
}

GpssWorldFaults gpss_sim_get_world_faults(const GpssSim *sim)
{
    return sim->world_faults;
}

const GpssStop *gpss_sim_get_stop(const GpssSim *sim)
{
    return sim->failure.message ? &sim->failure.told : NULL;
}

GArray *gpss_sim_list_stream_use(const GpssSim *sim)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(GpssStreamUse));
    for (guint id = 1; id < sim->entities->len; id++) {
        const Entity *entity = entity_at(sim, (Id)id);
        if (entity->kind != GPSS_ENTITY_RANDOM)
            continue;
        GpssStreamUse use = {entity->number, random_count_states(entity->random),
                             entity->random->seed};
        if (use.states)
            g_array_append_val(uses, use);
    }
    return uses;
}
