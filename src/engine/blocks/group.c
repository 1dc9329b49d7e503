/* JOIN, EXAMINE, REMOVE, SCAN and ALTER. */
#include "engine/blocks/blocks.h"
#include "engine/cohort.h"

static uint64_t member_key(GpssSim *sim, const Operand *value)
{
    /* Adding zero makes -0 and 0 one member. */
    return future_key(cell_number(sim, operand_stored(sim, value)) + 0.0);
}

static Entity *group_of(GpssSim *sim, const Statement *block, const Operand *value)
{
    return operand_entity(
        sim, &block->a, operand_given(value) ? GPSS_ENTITY_NUMERIC_GROUP : GPSS_ENTITY_XACT_GROUP);
}

void block_JOIN(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *group = group_of(sim, block, &block->b);
    uint64_t key = operand_given(&block->b) ? member_key(sim, &block->b) : 0;
    if (sim_failed(sim))
        return;
    if (operand_given(&block->b)) {
        sim->entity_bytes -= int_map_size(&group->numbers);
        int_map_set(&group->numbers, key, 1);
        entity_count_contents(sim, group);
    } else if (!member_chain_find(sim, &xact->memberships, group)) {
        member_chain_join(sim, &group->members, group, xact, &xact->memberships, false);
    }
    entity_changed(sim, group);
}

void block_EXAMINE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    const Entity *group = group_of(sim, block, &block->b);
    if (!group)
        return;
    bool is_member = operand_given(&block->b)
                         ? int_map_get(&group->numbers, member_key(sim, &block->b)) != 0
                         : member_chain_find(sim, &xact->memberships, group) != NULL;
    if (!is_member)
        go_to(sim, xact, &block->c);
}

/* An attribute is PR or a parameter, of the member. */
static Cell read_attribute(GpssSim *sim, const Xact *member, const Operand *attribute)
{
    if (operand_is_sna(attribute, GPSS_SNA_PR))
        return cell_whole(member->priority);
    return xact_get_parameter(sim, member, operand_parameter_for(sim, attribute, member));
}

/* Walks the members for which `attribute op reference` holds, in joining order. The one just
 * found may leave the group. */
typedef struct {
    const Operand *attribute;
    GpssKeyword op;
    double reference;
    Id next;
} Search;

static double find_extreme(GpssSim *sim, const Entity *group, const Operand *attribute,
                           bool greatest)
{
    double extreme = greatest ? -INFINITY : INFINITY;
    for (Id id = group->members.head; id && !sim_failed(sim); id = membership_at(sim, id)->after) {
        const Xact *member = xact_at(sim, membership_at(sim, id)->xact);
        double value = cell_number(sim, read_attribute(sim, member, attribute));
        extreme = greatest ? MAX(extreme, value) : MIN(extreme, value);
    }
    sim_spend(sim, group->members.length);
    return extreme;
}

static Search search_begin(GpssSim *sim, const Entity *group, const Statement *block,
                           const Operand *attribute, const Operand *reference)
{
    Search search = {attribute, block->source->op, 0, group->members.head};
    if (operand_given(attribute) &&
        (search.op == GPSS_KEYWORD_MIN || search.op == GPSS_KEYWORD_MAX)) {
        search.reference = find_extreme(sim, group, attribute, search.op == GPSS_KEYWORD_MAX);
        search.op = GPSS_KEYWORD_E;
    } else if (operand_given(reference)) {
        search.reference = cell_number(sim, operand_stored(sim, reference));
    }
    return search;
}

static Xact *search_next(GpssSim *sim, Search *search)
{
    while (search->next && sim_spend(sim, 1) && !sim_failed(sim)) {
        Xact *member = xact_at(sim, membership_at(sim, search->next)->xact);
        search->next = membership_at(sim, search->next)->after;
        if (!operand_given(search->attribute))
            return member;
        double value = cell_number(sim, read_attribute(sim, member, search->attribute));
        if (relation_holds(search->op, value, search->reference) && !sim_failed(sim))
            return member;
    }
    return NULL;
}

static bool leave_group(GpssSim *sim, Entity *group, Xact *xact)
{
    Id *link = member_chain_find(sim, &xact->memberships, group);
    if (link)
        member_chain_leave(sim, &group->members, link);
    return link;
}

static bool remove_members(GpssSim *sim, Xact *xact, Entity *group, const Statement *block)
{
    if (operand_given(&block->c)) {
        uint64_t key = member_key(sim, &block->c);
        bool was_member = int_map_get(&group->numbers, key) && !sim_failed(sim);
        if (was_member)
            int_map_remove(&group->numbers, key);
        return was_member;
    }
    if (!operand_given(&block->b) && !operand_given(&block->d))
        return leave_group(sim, group, xact);

    int32_t quota = operand_quota(sim, &block->b), taken = 0;
    Search search = search_begin(sim, group, block, &block->d, &block->e);
    for (Xact *member; taken < quota && (member = search_next(sim, &search)); taken++)
        leave_group(sim, group, member);
    return quota_is_met(quota, taken);
}

void block_REMOVE(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    Entity *group = group_of(sim, block, &block->c);
    if (!group)
        return;
    if (!remove_members(sim, xact, group, block))
        go_to(sim, xact, &block->f);
    entity_changed(sim, group);
}

void block_SCAN(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    const Entity *group = operand_entity(sim, &block->a, GPSS_ENTITY_XACT_GROUP);
    if (!group)
        return;
    Search search = search_begin(sim, group, block, &block->b, &block->c);
    const Xact *member = search_next(sim, &search);
    if (member)
        set_parameter(sim, xact, &block->e, read_attribute(sim, member, &block->d));
    else
        go_to(sim, xact, &block->f);
}

static void alter_priority(GpssSim *sim, Xact *member, int32_t priority)
{
    if (sim_failed(sim) || member->priority == priority)
        return;
    cohort_disband_of(sim, member);
    member->priority = priority;
    if (member->place == PLACE_CURRENT) {
        chain_remove(sim, &sim->current_chain, member);
        schedule_now(sim, member);
    }
    /* The active transaction may have lowered its own. */
    sim->pause_at = 0;
}

static void notice_alteration(GpssSim *sim, Xact *member)
{
    if (member->place == PLACE_USER)
        user_chain_forget_order(sim, member);
    if (!member_chain_find(sim, &member->retries, entity_at(sim, SYSTEM_ATTRIBUTES)))
        return;
    cohort_disband_of(sim, member);
    if (member->place == PLACE_RETRY)
        schedule_now(sim, member);
}

void block_ALTER(GpssSim *sim, Xact *xact, const Statement *block)
{
    block_enter(sim, xact);
    const Entity *group = operand_entity(sim, &block->a, GPSS_ENTITY_XACT_GROUP);
    int32_t quota = operand_quota(sim, &block->b), taken = 0;
    bool sets_priority = operand_is_sna(&block->c, GPSS_SNA_PR);
    int32_t parameter = sets_priority ? 0 : operand_parameter(sim, &block->c);
    Cell value = operand_stored(sim, &block->d);
    if (sim_failed(sim))
        return;

    Search search = search_begin(sim, group, block, &block->e, &block->f);
    for (Xact *member; taken < quota && (member = search_next(sim, &search)); taken++) {
        if (sets_priority)
            alter_priority(sim, member, number_to_integer(sim, cell_number(sim, value), INT32_MIN));
        else
            *xact_parameter(sim, member, parameter) = value;
        notice_alteration(sim, member);
    }
    if (!quota_is_met(quota, taken))
        go_to(sim, xact, &block->g);
}
