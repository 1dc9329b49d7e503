/* Changing, deleting and joining the parts that a model has. */
#include "lang/building/stations.h"

#include "base/i18n.h"

enum {
    BREAKDOWNS_BEFORE = 2, /* blocks of that segment before and after the failure */
    BREAKDOWNS_AFTER = 3,
};

static void change_time(GpssRewrite *rewrite, int32_t number, const GpssTime *old,
                        const GpssTime *time)
{
    const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
    if (!gpss_time_equal(old, time))
        gpss_time_write(rewrite, time, block, gpss_rewrite_change(rewrite, block));
}

static void set_count(GpssRewrite *rewrite, const GpssStatement *statement, int operand,
                      const char *value, const char *name, double least)
{
    g_autofree char *text =
        value || least > 0 ? gpss_value_to_operand(rewrite, value, name, least, true) : NULL;
    gpss_field_set(&gpss_rewrite_change(rewrite, statement)->operands[operand], text);
}

static void delete_refusal(GpssRewrite *rewrite, const GpssStatement *block)
{
    gpss_remove_own_exit(rewrite, block->operands[gpss_block_find_exit(block)]);
    gpss_delete_block(rewrite, block->block);
}

static void delete_breakdowns(GpssRewrite *rewrite, const GpssStatement *failure)
{
    for (int32_t by = BREAKDOWNS_AFTER; by >= -BREAKDOWNS_BEFORE; by--)
        gpss_delete_block(rewrite, failure->block + by);
}

static void change_limit(GpssRewrite *rewrite, const GpssStatement *queue, const char *limit)
{
    const GpssStatement *test = gpss_queue_find_limit(rewrite, queue);
    if (!test)
        gpss_add_refusal(rewrite, queue, limit);
    else if (!limit)
        delete_refusal(rewrite, test);
    else
        set_count(rewrite, test, 1, limit, _("At most waiting"), 1);
}

static void turn_into_storage(GpssRewrite *rewrite, const GpssServer *server,
                              const GpssPartForm *form)
{
    g_autofree char *channels =
        gpss_value_to_operand(rewrite, form->channels, _("Channels"), 1, true);
    gpss_add_storage(rewrite, form->name, channels);
    gpss_rewrite_change(rewrite, server->take)->verb = GPSS_VERB_ENTER;
    if (server->give_back)
        gpss_rewrite_change(rewrite, server->give_back)->verb = GPSS_VERB_LEAVE;
    if (server->gate)
        gpss_rewrite_change(rewrite, server->gate)->op = GPSS_KEYWORD_SNF;
    if (server->failure) {
        gpss_rewrite_change(rewrite, server->failure)->verb = GPSS_VERB_SUNAVAIL;
        gpss_rewrite_change(rewrite, gpss_rewrite_get_block(rewrite, server->failure->block + 2))
            ->verb = GPSS_VERB_SAVAIL;
    }
    gpss_check_entity_unused(rewrite, server->take);
}

static void change_server(GpssRewrite *rewrite, const GpssStatement *take, const GpssPartForm *old,
                          const GpssPartForm *form)
{
    GpssServer server = gpss_server_read(rewrite, take);
    bool is_storage = take->verb == GPSS_VERB_ENTER;
    if (server.service)
        change_time(rewrite, server.service->block, &old->time, &form->time);
    if (g_strcmp0(old->channels, form->channels) != 0 && server.storage) {
        set_count(rewrite, server.storage, 0, form->channels, _("Channels"), 1);
    } else if (g_strcmp0(old->channels, form->channels) != 0 && !is_storage) {
        turn_into_storage(rewrite, &server, form);
        is_storage = true;
    }
    if (server.failure && form->breaks) {
        change_time(rewrite, server.failure->block - 1, &old->working, &form->working);
        change_time(rewrite, server.failure->block + 1, &old->repair, &form->repair);
    } else if (server.failure) {
        delete_breakdowns(rewrite, server.failure);
    } else if (form->breaks && gpss_expr_is_plain(take->operands[0])) {
        gpss_add_breakdowns(rewrite, form, old->name, is_storage,
                            gpss_find_segment_end(rewrite, take));
    } else if (form->breaks) {
        gpss_rewrite_refuse(
            rewrite, take, "%s",
            _("This server is chosen during the run. Make the change in the text."));
    }
}

void gpss_change_part(GpssRewrite *rewrite, int32_t number, const GpssPartForm *form)
{
    const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
    g_autoptr(GpssPartForm) old = gpss_part_form_read(rewrite, number);
    if (!old)
        return;
    if (old->kind == GPSS_PART_KIND_SERVER)
        change_server(rewrite, block, old, form);
    else if (old->has_time)
        change_time(rewrite, number, &old->time, &form->time);
    if (g_strcmp0(old->priority, form->priority) != 0)
        set_count(rewrite, block, 4, form->priority, _("Priority"), 0);
    if (old->kind == GPSS_PART_KIND_SOURCE)
        gpss_run_length_write(rewrite, &form->run, NULL);
    if (g_strcmp0(old->limit, form->limit) != 0)
        change_limit(
            rewrite,
            gpss_rewrite_get_block(rewrite, number + (old->kind == GPSS_PART_KIND_REFUSAL)),
            form->limit);
    if (g_strcmp0(old->percentage, form->percentage) != 0)
        gpss_write_percentage(rewrite, form->percentage, gpss_rewrite_change(rewrite, block));
}

/* From the last block up, so that each label passes to the first block that stays. */
static void delete_server(GpssRewrite *rewrite, const GpssStatement *take)
{
    GpssServer server = gpss_server_read(rewrite, take);
    if (!server.service) {
        gpss_rewrite_refuse(rewrite, take, "%s",
                            _("This server does more than one service. Delete its blocks in the "
                              "text or on the block diagram."));
        return;
    }
    gpss_delete_block(rewrite, server.give_back->block);
    gpss_delete_block(rewrite, server.service->block);
    gpss_delete_block(rewrite, take->block);
    if (server.gate)
        delete_refusal(rewrite, server.gate);
    if (server.failure)
        delete_breakdowns(rewrite, server.failure);
    if (server.storage)
        gpss_rewrite_remove(rewrite, server.storage);
    gpss_check_entity_unused(rewrite, take);
}

static void delete_queue(GpssRewrite *rewrite, const GpssStatement *queue)
{
    const GpssStatement *depart = gpss_queue_find_depart(rewrite, queue);
    if (depart)
        gpss_delete_block(rewrite, depart->block);
    gpss_delete_block(rewrite, queue->block);
    if (gpss_queue_find_limit(rewrite, queue))
        delete_refusal(rewrite, gpss_queue_find_limit(rewrite, queue));
    gpss_check_entity_unused(rewrite, queue);
}

/* Whether only the block above it leads there, and it merely ends or passes on the way. */
static bool is_loose_end(const GpssRewrite *rewrite, const GpssStatement *block)
{
    return block && rewrite->ways_in[block->block] == 1 &&
           (block->verb == GPSS_VERB_TERMINATE || gpss_block_is_jump(block));
}

static void delete_source(GpssRewrite *rewrite, const GpssStatement *source)
{
    const GpssStatement *next = gpss_rewrite_get_block(rewrite, source->block + 1);
    if (is_loose_end(rewrite, next))
        gpss_delete_block(rewrite, next->block);
    else if (next && next->verb != GPSS_VERB_GENERATE)
        gpss_rewrite_label(rewrite, next, "Next");
    gpss_delete_block(rewrite, source->block);
}

static void delete_branch(GpssRewrite *rewrite, const GpssStatement *transfer)
{
    gpss_remove_own_exit(rewrite, transfer->operands[2]);
    if (!transfer->operands[1]) {
        gpss_delete_block(rewrite, transfer->block);
        return;
    }
    GpssStatementText *jump = gpss_rewrite_change(rewrite, transfer);
    gpss_field_set(&jump->operands[0], NULL);
    gpss_field_set(&jump->operands[2], NULL);
}

/* An exit that only a branch leads to takes that with it. */
static void delete_exit(GpssRewrite *rewrite, const GpssStatement *exit)
{
    if (rewrite->ways_in[exit->block] == 0) {
        gpss_delete_block(rewrite, exit->block);
        return;
    }
    for (int32_t i = 0; i < rewrite->model->n_blocks && rewrite->ways_in[exit->block] == 1; i++) {
        const GpssStatement *block = rewrite->model->blocks[i];
        if (gpss_block_is_branch(block) && gpss_expr_is_name(block->operands[2]) &&
            g_strcmp0(block->operands[2]->text, exit->label) == 0) {
            delete_branch(rewrite, block);
            return;
        }
    }
    gpss_rewrite_refuse(rewrite, exit, "%s",
                        _("Customers leave here. Join this exit to another element instead."));
}

void gpss_delete_part(GpssRewrite *rewrite, int32_t number)
{
    static void (*const deleters[GPSS_N_PART_KINDS])(GpssRewrite *, const GpssStatement *) = {
        [GPSS_PART_KIND_SOURCE] = delete_source,   [GPSS_PART_KIND_QUEUE] = delete_queue,
        [GPSS_PART_KIND_SERVER] = delete_server,   [GPSS_PART_KIND_BRANCH] = delete_branch,
        [GPSS_PART_KIND_REFUSAL] = delete_refusal, [GPSS_PART_KIND_EXIT] = delete_exit,
    };
    g_autoptr(GpssPartForm) form = gpss_part_form_read(rewrite, number);
    if (form && deleters[form->kind])
        deleters[form->kind](rewrite, gpss_rewrite_get_block(rewrite, number));
    else if (form)
        gpss_delete_block(rewrite, number);
}

/* A TERMINATE or a plain TRANSFER comes to lead to the target, or goes if that is the next block.
 */
static void redirect(GpssRewrite *rewrite, const GpssStatement *block, const GpssStatement *target)
{
    if (target->block == block->block + 1 && !block->label) {
        gpss_rewrite_remove(rewrite, block);
        return;
    }
    const char *label = gpss_rewrite_label(rewrite, target, "Next");
    GpssStatementText *jump = gpss_rewrite_change(rewrite, block);
    if (block->verb == GPSS_VERB_TERMINATE)
        gpss_field_set(&jump->comment, NULL);
    jump->verb = GPSS_VERB_TRANSFER;
    gpss_field_set(&jump->operands[0], NULL);
    gpss_field_set(&jump->operands[1], label);
}

static void lead_on(GpssRewrite *rewrite, const GpssStatement *last, const GpssStatement *target)
{
    const GpssStatement *next = gpss_rewrite_get_block(rewrite, last->block + 1);
    if (next == target)
        return;
    if (is_loose_end(rewrite, next)) {
        redirect(rewrite, next, target);
        return;
    }
    gpss_add_jump(rewrite, gpss_rewrite_below(rewrite, last),
                  gpss_rewrite_label(rewrite, target, "Next"));
    if (next && next->verb != GPSS_VERB_GENERATE)
        gpss_rewrite_label(rewrite, next, "Next");
}

static void join_queue(GpssRewrite *rewrite, const GpssStatement *queue,
                       const GpssStatement *target)
{
    const GpssStatement *depart = gpss_queue_find_depart(rewrite, queue);
    if (!depart || depart->block != queue->block + 1) {
        gpss_rewrite_refuse(rewrite, queue, "%s",
                            _("This queue already leads to what it waits for. Join that instead."));
        return;
    }
    if (gpss_block_takes_server(target) && rewrite->ways_in[target->block] > 0)
        gpss_rewrite_refuse(rewrite, target, "%s",
                            _("Others come to this server without the queue. Put the queue on "
                              "their arrow instead."));
    if (gpss_block_takes_server(target))
        gpss_rewrite_move(rewrite, depart, gpss_rewrite_below(rewrite, target));
    lead_on(rewrite, depart, target);
}

void gpss_join_parts(GpssRewrite *rewrite, GpssArrowPlace place)
{
    const GpssStatement *from = gpss_rewrite_get_block(rewrite, place.from);
    const GpssStatement *target =
        gpss_part_find_entrance(rewrite, gpss_rewrite_get_block(rewrite, place.to));
    const GpssStatement *last =
        gpss_block_takes_server(from) ? gpss_server_read(rewrite, from).give_back : from;
    if (target->verb == GPSS_VERB_GENERATE) {
        gpss_rewrite_refuse(rewrite, target, "%s", _("No customer can go into a source."));
    } else if (target == from && !gpss_block_takes_server(from) &&
               from->verb != GPSS_VERB_ADVANCE) {
        gpss_rewrite_refuse(rewrite, from, "%s",
                            _("That would be a loop in which no time passes."));
    } else if (from->verb == GPSS_VERB_TERMINATE) {
        redirect(rewrite, from, target);
    } else if (from->verb == GPSS_VERB_QUEUE) {
        join_queue(rewrite, from, target);
    } else if (gpss_block_is_branch(from) || gpss_block_is_refusal(rewrite, from)) {
        const GpssExpr *old = from->operands[gpss_block_find_exit(from)];
        if (!gpss_expr_is_name(old) || g_strcmp0(old->text, target->label) != 0)
            gpss_remove_own_exit(rewrite, old);
        gpss_lead_exit(rewrite, from->block, target->block);
    } else if (last && (last != from || from->verb == GPSS_VERB_GENERATE ||
                        from->verb == GPSS_VERB_ADVANCE)) {
        lead_on(rewrite, last, target);
    } else {
        gpss_rewrite_refuse(
            rewrite, from, "%s",
            _("This element has several ways out. Join them on the block diagram."));
    }
}
