/* GENERATE, ADVANCE and TERMINATE. */
#include "engine/blocks/time.h"

static double apply_spread(GpssSim *sim, double mean, const Operand *b, Slot stream_slot)
{
    double spread = operand_number(sim, b);
    if (operand_is_sna(b, GPSS_SNA_FN))
        return mean * spread;
    /* A spread of 0 draws too, as it does in GPSS World. */
    RandomStream *stream = stream_named(sim, stream_slot);
    if (!stream)
        return 0;
    if (sim->settings.gpss_pc)
        return (mean - spread) + floor((2 * spread + 1) * random_unit(stream));
    Spread range = spread_about(mean, spread);
    return distribution_uniform(stream, range.least, range.width);
}

static inline double settle_time(GpssSim *sim, double time)
{
    if (sim->settings.gpss_pc)
        time = trunc(time);
    if (time < 0)
        sim_fail(sim, FAULT_NEGATIVE_TIME, gpss_number_brief(time, 6).text);
    else if (!isfinite(sim->clock + time))
        sim_fail(sim, FAULT_NO_RESULT);
    return time;
}

static double compute_interval(GpssSim *sim, const Statement *block, Slot stream)
{
    double time = operand_given(&block->a) ? operand_number(sim, &block->a) : 0;
    if (operand_given(&block->b))
        time = apply_spread(sim, time, &block->b, stream);
    return settle_time(sim, time);
}

static inline double interval(GpssSim *sim, const Statement *block, Slot stream)
{
    /* Translation made sure that this one is neither negative nor huge. */
    if (block->a.form == OPERAND_EXPONENTIAL && !operand_given(&block->b))
        return operand_draw_exponential(sim, &block->a);
    return compute_interval(sim, block, stream);
}

static inline Xact *create_arrival(GpssSim *sim, const Statement *block)
{
    int32_t number = block->source->block;
    if (operand_given(&block->d) &&
        (double)sim->blocks[number].generated >= trunc(operand_number(sim, &block->d)))
        return NULL;
    int32_t priority = operand_integer(sim, &block->e, INT32_MIN, 0);
    Xact *xact = sim_failed(sim) ? NULL : xact_new(sim, number, priority);
    if (xact) {
        sim->blocks[number].generated++;
        xact->place = PLACE_HELD;
    }
    return xact;
}

static inline void schedule_arrival(GpssSim *sim, Xact *xact, double time)
{
    arrival_expect(sim, xact, time);
    if (USUALLY(time > 0 && !sim_failed(sim)))
        schedule_at(sim, xact, xact->mark_time);
    else if (!sim_failed(sim))
        schedule_now(sim, xact);
}

static void prime(GpssSim *sim, const Statement *block)
{
    Xact *xact = create_arrival(sim, block);
    if (!xact)
        return;
    /* C replaces the first interval, and then nothing is drawn; a C of 0 counts as none. */
    double first = operand_given(&block->c) ? settle_time(sim, operand_number(sim, &block->c)) : 0;
    schedule_arrival(sim, xact, first != 0 ? first : interval(sim, block, sim->generate_stream));
}

void generate_prime(GpssSim *sim)
{
    for (int32_t number = 1; number <= sim->n_blocks && !sim_failed(sim); number++) {
        Block *block = &sim->blocks[number];
        if (block->action != block_GENERATE || block->primed)
            continue;
        block->primed = true;
        prime(sim, block->code);
        if (sim_failed(sim) && !sim->failure.span)
            sim->failure.span = block->code->span;
    }
}

void block_GENERATE(GpssSim *sim, Xact *xact, const Statement *block)
{
    if (RARELY(!(xact->flags & XACT_UNBORN))) {
        sim_fail(sim, FAULT_ENTERS_GENERATE);
        return;
    }
    arrival_enter_model(xact);
    block_enter(sim, xact);
    Xact *successor = create_arrival(sim, block);
    if (successor)
        schedule_arrival(sim, successor, interval(sim, block, sim->generate_stream));
}

bool advance_would_admit(GpssSim *sim, const Xact *xact, const Statement *block)
{
    return !xact->n_preemptions || interval(sim, block, sim->advance_stream) == 0;
}

/* A preempted transaction may pass only in no time. */
static void advance_preempted(GpssSim *sim, Xact *xact, const Statement *block)
{
    if (advance_would_admit(sim, xact, block)) {
        block_enter(sim, xact);
    } else if (!sim_failed(sim)) {
        xact->flags |= XACT_DELAYED;
        xact->place = PLACE_HELD;
    }
}

void block_ADVANCE(GpssSim *sim, Xact *xact, const Statement *block)
{
    if (RARELY(xact->n_preemptions)) {
        advance_preempted(sim, xact, block);
        return;
    }
    block_enter(sim, xact);
    double time = interval(sim, block, sim->advance_stream);
    if (USUALLY(time > 0 && !sim_failed(sim)))
        schedule_after(sim, xact, time);
}

void block_TERMINATE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    int32_t count = operand_integer(sim, &block->a, 0, 0);
    if (sim_failed(sim) || !xact_destroy(sim, xact))
        return;
    if (RARELY(termination_ends_run(sim, count)))
        sim->pause_at = 0;
    count_termination(sim, count);
}
