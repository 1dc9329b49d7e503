/* The commands that control a run. */
#include "engine/commands.h"
#include "engine/cohort.h"

#include "base/i18n.h"
#include "engine/blocks/blocks.h"
#include "engine/random/related-streams.h"
#include "engine/string-pool.h"

enum {
    SEEDED_STREAMS = 7
};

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
    sim->earlier_terminations = gpss_sim_count_terminations(sim);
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
        sim_journal(sim, _("Experiment %s has begun."),
                    gpss_model_spell(sim->model, experiment->procedure->name));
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
    sim->plans_are_stale = true;
    cohorts_disband(sim);
    note_change(sim, GPSS_CHANGES_ALL);
    if (command->source->block) {
        block_try_typed(sim, command);
    } else {
        choose_subject(sim);
        execute_command(sim, command);
        forget_subject(sim);
    }
}

void commands_resume_experiment(GpssSim *sim)
{
    cohorts_disband(sim);
    note_change(sim, GPSS_CHANGES_ALL);
    choose_subject(sim);
    machine_resume_experiment(sim);
    forget_subject(sim);
}
