/* SEIZE, RELEASE, PREEMPT, RETURN, FUNAVAIL and FAVAIL. The next owner is chosen inside the block
 * that frees the facility, so nobody can slip in ahead of a waiter. */
#include "engine/blocks/facility.h"

#include "base/i18n.h"
#include "engine/duty.h"

static Entity *facility_of(GpssSim *sim, const Statement *block)
{
    return operand_entity(sim, &block->a, GPSS_ENTITY_FACILITY);
}

static inline void facility_changed(GpssSim *sim, Entity *facility)
{
    Id owner = facility->facility.owner;
    duty_follow_owner(sim, facility, owner ? xact_at(sim, owner) : NULL);
    entity_changed(sim, facility);
}

static Id *find_interruption(const GpssSim *sim, Xact *xact, const Entity *facility)
{
    return xact->n_preemptions ? member_chain_find(sim, &xact->memberships, facility) : NULL;
}

/* Once no preemption holds the transaction back, it takes up what it was doing. */
static void resume_if_free(GpssSim *sim, Xact *xact)
{
    if (xact->n_preemptions)
        return;
    if (xact->place == PLACE_SUSPENDED && xact->time > 0)
        schedule_after(sim, xact, xact->time);
    else if (xact->place == PLACE_SUSPENDED || xact->place == PLACE_HELD)
        schedule_now(sim, xact);
}

static void end_interruption(GpssSim *sim, Entity *facility, Xact *xact)
{
    member_chain_leave(sim, &facility->members, find_interruption(sim, xact, facility));
    xact->n_preemptions--;
}

static Xact *first_eligible(GpssSim *sim, const Entity *facility, const Chain *chain)
{
    FOR_EACH_XACT (xact, sim, chain) {
        if (facility->available || xact->flags & XACT_CONTINUES)
            return xact;
    }
    return NULL;
}

static inline void grant(GpssSim *sim, Entity *facility, Chain *chain, Xact *waiter)
{
    chain_remove(sim, chain, waiter);
    facility_own_after_waiting(sim, facility, waiter);
    block_admit(sim, waiter);
}

static void warn_of_standstill(GpssSim *sim, const Entity *facility, const Xact *owner)
{
    if (sim->warned_of_standstill)
        return;
    sim->warned_of_standstill = true;
    sim_journal(sim,
                _("Warning: at clock %s facility %s went back to transaction %s, which is waiting "
                  "to seize it again, so it stands still. RELEASE it before the second SEIZE."),
                gpss_number_brief(sim->clock, 6).text, entity_label(sim, facility),
                AS_TEXT(owner->number));
}

static bool give_back_to_interrupted(GpssSim *sim, Entity *facility)
{
    for (Id id = facility->members.head; id; id = membership_at(sim, id)->after) {
        const Membership *claim = membership_at(sim, id);
        if (!facility->available && !claim->continues)
            continue;
        Xact *xact = xact_at(sim, claim->xact);
        facility_own(sim, facility, xact, claim->came_by_preempt);
        /* Regaining it is not a capture. */
        facility->level.entries--;
        end_interruption(sim, facility, xact);
        resume_if_free(sim, xact);
        if (xact->place == PLACE_DELAY && xact->holder == facility->id)
            warn_of_standstill(sim, facility, xact);
        return true;
    }
    return false;
}

static void hand_over_with_care(GpssSim *sim, Entity *facility)
{
    Xact *xact = first_eligible(sim, facility, &facility->facility.pending);
    if (xact) {
        grant(sim, facility, &facility->facility.pending, xact);
    } else if (!give_back_to_interrupted(sim, facility)) {
        xact = first_eligible(sim, facility, &facility->waiting);
        if (xact)
            grant(sim, facility, &facility->waiting, xact);
    }
}

static inline void hand_over(GpssSim *sim, Entity *facility)
{
    if (facility_is_contested(facility))
        hand_over_with_care(sim, facility);
    else if (facility->waiting.head)
        grant(sim, facility, &facility->waiting, xact_at(sim, facility->waiting.head));
}

/* Real reports show that one ousted from a facility may queue for it while it is unavailable. */
static inline bool may_claim(GpssSim *sim, Xact *xact, const Entity *facility)
{
    if (RARELY(facility_is_owned_by(sim, facility, xact) ||
               (find_interruption(sim, xact, facility) && facility->available))) {
        sim_fail(sim, FAULT_ALREADY_CLAIMED, entity_label(sim, facility));
        return false;
    }
    return true;
}

static bool is_priority_mode(const Statement *preempt)
{
    return operand_keyword(&preempt->b) == GPSS_KEYWORD_PR;
}

static bool can_preempt(const GpssSim *sim, const Xact *xact, const Entity *facility,
                        const Statement *preempt)
{
    if (!facility->available || !facility->facility.owner)
        return facility->available;
    if (is_priority_mode(preempt))
        return xact->priority > xact_at(sim, facility->facility.owner)->priority;
    /* A real report shows that an owner whose PREEMPT found the facility idle can be preempted. */
    return !facility->members.head;
}

bool facility_would_admit(GpssSim *sim, const Xact *xact, const Statement *block)
{
    const Entity *facility = facility_of(sim, block);
    if (!facility)
        return false;
    entity_consulted(sim, facility);
    return block->source->verb == GPSS_VERB_SEIZE ? facility_is_free(facility)
                                                  : can_preempt(sim, xact, facility, block);
}

void block_SEIZE(GpssSim *sim, Xact *xact, const Statement *block)
{
    Entity *facility = facility_of(sim, block);
    if (!facility || !may_claim(sim, xact, facility))
        return;
    duty_note_taker(xact, block);
    if (facility_is_free(facility)) {
        block_enter(sim, xact);
        facility_own(sim, facility, xact, false);
        facility_changed(sim, facility);
    } else {
        facility_refuse(sim, facility, xact);
    }
}

static void renounce(GpssSim *sim, Entity *facility, Xact *xact)
{
    if (find_interruption(sim, xact, facility)) {
        end_interruption(sim, facility, xact);
        resume_if_free(sim, xact);
    } else {
        sim_fail(sim, FAULT_NOT_OWNER, entity_label(sim, facility));
    }
}

void block_RELEASE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *facility = facility_of(sim, block);
    if (!facility)
        return;
    if (USUALLY(facility_is_owned_by(sim, facility, xact))) {
        facility_disown(sim, facility, xact);
        hand_over(sim, facility);
    } else {
        renounce(sim, facility, xact);
    }
    facility_changed(sim, facility);
}

void block_RETURN(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_RELEASE(sim, xact, block);
}

/* What happens to an owner. Zeros stand for operands that were not given. */
typedef struct {
    bool keeps_owning, loses_claim;
    int32_t destination, residual_parameter;
    void (*displace)(GpssSim *sim, Xact *xact, int32_t block);
} Ousting;

/* GPSS World forgets when one that FUNAVAIL takes off a user chain left it. */
static void displace_by_funavail(GpssSim *sim, Xact *xact, int32_t block)
{
    Level *level = xact->place == PLACE_USER ? &entity_at(sim, xact->holder)->level : NULL;
    double time_sum = level ? level->time_sum : 0;
    displace(sim, xact, block);
    if (level && sim->clock > 0 && sim_meet_world_fault(sim, GPSS_WORLD_FAULT_CHAIN_EXIT))
        level->time_sum = time_sum;
}

static Ousting read_ousting(GpssSim *sim, const Statement *block, const Operand *mode)
{
    Ousting ousting = {
        .keeps_owning = operand_keyword(mode) == GPSS_KEYWORD_CO,
        .loses_claim = operand_keyword(mode) == GPSS_KEYWORD_RE,
        .displace = block->source->verb == GPSS_VERB_FUNAVAIL ? displace_by_funavail : displace,
    };
    ousting.destination = operand_block(sim, &block->c, 0);
    ousting.residual_parameter = operand_given(&block->d) ? operand_parameter(sim, &block->d) : 0;
    return ousting;
}

static void oust_owner(GpssSim *sim, Entity *facility, Ousting ousting)
{
    Xact *owner = xact_at(sim, facility->facility.owner);
    if (owner->place == PLACE_FUTURE && (!ousting.keeps_owning || ousting.destination)) {
        owner->time = unschedule(sim, owner);
        if (ousting.residual_parameter)
            *xact_parameter(sim, owner, ousting.residual_parameter) = cell_real(owner->time);
    }
    if (!ousting.keeps_owning)
        facility_disown(sim, facility, owner);
    if (!ousting.keeps_owning && !ousting.loses_claim) {
        member_chain_join(sim, &facility->members, facility, owner, &owner->memberships, true)
            ->came_by_preempt = facility->facility.came_by_preempt;
        owner->n_preemptions++;
    }
    if (ousting.destination)
        ousting.displace(sim, owner, ousting.destination);
}

void block_PREEMPT(GpssSim *sim, Xact *xact, const Statement *block)
{
    Entity *facility = facility_of(sim, block);
    if (!facility || !may_claim(sim, xact, facility))
        return;
    duty_note_taker(xact, block);
    if (!can_preempt(sim, xact, facility, block)) {
        xact->flags = (xact->flags & ~XACT_CONTINUES) | XACT_PREEMPTS | XACT_DELAYED;
        if (is_priority_mode(block) || !facility->available) {
            delay(sim, xact, facility);
        } else {
            xact->place = PLACE_PENDING;
            xact->holder = facility->id;
            chain_append(sim, &facility->facility.pending, xact);
        }
        return;
    }

    block_enter(sim, xact);
    if (facility->facility.owner) {
        Ousting ousting = read_ousting(sim, block, &block->e);
        if (sim_failed(sim))
            return;
        oust_owner(sim, facility, ousting);
    }
    facility_own(sim, facility, xact, true);
    facility_changed(sim, facility);
}

static void settle_interrupted(GpssSim *sim, Entity *facility, GpssKeyword mode,
                               int32_t destination)
{
    for (Id id = facility->members.head; id;) {
        Membership *claim = membership_at(sim, id);
        Xact *xact = xact_at(sim, claim->xact);
        id = claim->after;
        claim->continues = mode == GPSS_KEYWORD_CO;
        if (mode == GPSS_KEYWORD_RE)
            end_interruption(sim, facility, xact);
        if (destination)
            displace_by_funavail(sim, xact, destination);
        resume_if_free(sim, xact);
    }
}

static void settle_waiters(GpssSim *sim, const Chain *chain, GpssKeyword mode, int32_t destination)
{
    sim_spend(sim, chain->length);
    while (mode == GPSS_KEYWORD_RE && chain->head)
        displace(sim, chain_first(sim, chain), destination);
    FOR_EACH_XACT (xact, sim, chain)
        xact->flags =
            (xact->flags & ~XACT_CONTINUES) | (mode == GPSS_KEYWORD_CO ? XACT_CONTINUES : 0);
}

void block_FUNAVAIL(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *facility = facility_of(sim, block);
    if (!facility || !facility->available)
        return;
    Ousting ousting = read_ousting(sim, block, &block->b);
    int32_t for_interrupted = operand_block(sim, &block->f, 0);
    int32_t for_waiters = operand_block(sim, &block->h, 0);
    if (sim_failed(sim))
        return;

    if (ousting.loses_claim && facility->facility.owner &&
        sim_meet_world_fault(sim, GPSS_WORLD_FAULT_FUNAVAIL_REMOVE))
        ousting.loses_claim = false;

    duty_set_available(sim, facility, false);
    /* E and F are for those who were preempted already, so the owner comes after them. */
    settle_interrupted(sim, facility, operand_keyword(&block->e), for_interrupted);
    if (facility->facility.owner)
        oust_owner(sim, facility, ousting);
    settle_waiters(sim, &facility->facility.pending, operand_keyword(&block->g), for_waiters);
    settle_waiters(sim, &facility->waiting, operand_keyword(&block->g), for_waiters);
    if (!facility->facility.owner)
        hand_over(sim, facility);
    facility_changed(sim, facility);
}

void block_FAVAIL(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *facility = facility_of(sim, block);
    if (!facility || facility->available)
        return;
    duty_set_available(sim, facility, true);
    if (!facility->facility.owner)
        hand_over(sim, facility);
    facility_changed(sim, facility);
}
