/* The GPSS of a new part, and where it goes. */
#include "lang/building/stations.h"

#include "base/i18n.h"

/* Room for new blocks on a customer's way. */
typedef struct {
    int32_t line;
    char *label;        /* for the first of them, or NULL */
    const char *rejoin; /* the label to which they must lead back, or NULL */
    bool ends;          /* nothing follows them, so they need an exit */
    int32_t aside;      /* the line for exits to the side */
} Gap;

static void clear_gap(Gap *gap)
{
    g_free(gap->label);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gap, clear_gap)

static GpssStatementText *add(GpssRewrite *rewrite, Gap *gap, GpssVerb verb, const char *operand,
                              const char *comment)
{
    GpssStatementText *text = gpss_rewrite_add(rewrite, gap->line, verb, operand, comment);
    text->label = g_steal_pointer(&gap->label);
    return text;
}

GpssStatementText *gpss_add_exit(GpssRewrite *rewrite, int32_t line, const char *label,
                                 const char *comment)
{
    GpssRunLength length = gpss_run_length_read(rewrite);
    g_free(length.amount);
    GpssStatementText *exit =
        gpss_rewrite_add(rewrite, line, GPSS_VERB_TERMINATE,
                         length.kind == GPSS_RUN_FOR_CUSTOMERS ? "1" : NULL, comment);
    gpss_field_set(&exit->label, label);
    return exit;
}

/* New blocks there take over the block's label, and so get all who came to it. */
static Gap open_above(GpssRewrite *rewrite, const GpssStatement *block)
{
    return (Gap){gpss_rewrite_above(rewrite, block),
                 block->label ? g_steal_pointer(&gpss_rewrite_change(rewrite, block)->label) : NULL,
                 .aside = gpss_find_segment_end(rewrite, block)};
}

/* After the customers' segments, and before a timer. */
static Gap open_at_end(GpssRewrite *rewrite, const char *stem)
{
    int32_t last = rewrite->model->n_blocks;
    if (last > 2 && gpss_block_is_timer(rewrite->model, last - 1, false))
        last -= 2;
    int32_t line = last ? gpss_find_segment_end(rewrite, gpss_rewrite_get_block(rewrite, last))
                        : gpss_find_room_for_blocks(rewrite);
    gpss_rewrite_add_blank(rewrite, line);
    return (Gap){line, g_strdup(gpss_rewrite_new_name(rewrite, stem)), .ends = true, .aside = line};
}

/* Whether what follows it on an arrow's way has left the part at the arrow's start. */
static bool ends_part(const GpssRewrite *rewrite, const GpssStatement *block,
                      const GpssStatement *start)
{
    int32_t n_exits = gpss_flow_count_exits(rewrite->flow, block->block);
    return block == start || n_exits > 1 || block->verb == GPSS_VERB_ADVANCE ||
           gpss_verb_frees_server(block->verb) ||
           (block->verb == GPSS_VERB_DEPART && start->verb == GPSS_VERB_QUEUE);
}

static Gap open_jump(GpssRewrite *rewrite, const GpssStatement *from, const GpssStatement *to,
                     const GpssExpr *operand)
{
    if (rewrite->ways_in[to->block] == 1)
        return open_above(rewrite, to);
    Gap gap = {gpss_find_segment_end(rewrite, from),
               g_strdup(gpss_rewrite_new_name(rewrite, "Aside")),
               gpss_rewrite_label(rewrite, to, "Next")};
    gap.aside = gap.line;
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++)
        if (from->operands[i] == operand)
            gpss_field_set(&gpss_rewrite_change(rewrite, from)->operands[i], gap.label);
    return gap;
}

static Gap open_arrow(GpssRewrite *rewrite, GpssArrowPlace place)
{
    const GpssStatement *start = gpss_rewrite_get_block(rewrite, place.from);
    g_autoptr(GArray) path = gpss_arrow_trace(rewrite, place);
    guint last = path ? path->len - 2 : 0;
    while (path &&
           !ends_part(rewrite, gpss_rewrite_get_block(rewrite, g_array_index(path, int32_t, last)),
                      start))
        last--;
    const GpssStatement *from =
        path ? gpss_rewrite_get_block(rewrite, g_array_index(path, int32_t, last)) : start;
    if (path && from->verb == GPSS_VERB_QUEUE)
        gpss_rewrite_refuse(
            rewrite, from, "%s",
            _("Nothing can stand between a queue and what it waits for. Put it before the queue."));
    GPSS_FOR_EACH_EXIT (exit, rewrite->flow, from->block) {
        if (!path || exit->to != g_array_index(path, int32_t, last + 1))
            continue;
        if (!exit->operand)
            return (Gap){gpss_rewrite_below(rewrite, from),
                         .aside = gpss_find_segment_end(rewrite, from)};
        if (gpss_expr_is_name(exit->operand) &&
            gpss_model_find_label(rewrite->model, exit->operand->text) == exit->to)
            return open_jump(rewrite, from, gpss_rewrite_get_block(rewrite, exit->to),
                             exit->operand);
    }
    gpss_rewrite_refuse(rewrite, from, "%s",
                        _("This way is chosen during the run. Make the change in the text."));
    return (Gap){1, .aside = 1};
}

static void close_gap(GpssRewrite *rewrite, const Gap *gap)
{
    if (gap->rejoin)
        gpss_add_jump(rewrite, gap->line, gap->rejoin);
    else if (gap->ends)
        gpss_add_exit(rewrite, gap->line, NULL, C_("comment", "leaves"));
}

static const char *check_name(GpssRewrite *rewrite, const char *name)
{
    g_autofree char *upper = g_ascii_strup(name ? name : "", -1);
    if (!g_regex_match_simple("^[A-Z][A-Z0-9_]*$", upper, 0, 0))
        gpss_rewrite_refuse(
            rewrite, NULL, "%s",
            _("A name is Latin letters, digits and “_”, and begins with a letter."));
    else if (gpss_names_find(rewrite->names, upper))
        gpss_rewrite_refuse(rewrite, NULL, _("The model already has the name %s. Choose another."),
                            name);
    return name ? name : "";
}

static void insert_source(GpssRewrite *rewrite, const GpssPartForm *form, GpssArrowPlace place)
{
    const GpssStatement *target = gpss_rewrite_get_block(rewrite, place.to);
    g_auto(Gap) gap = open_at_end(rewrite, "Arrive");
    GpssStatementText *source =
        add(rewrite, &gap, GPSS_VERB_GENERATE, NULL, C_("comment", "a customer comes"));
    gpss_time_write(rewrite, &form->time, NULL, source);
    if (form->priority)
        source->operands[4] =
            gpss_value_to_operand(rewrite, form->priority, _("Priority"), 0, true);
    if (target)
        gpss_add_jump(
            rewrite, gap.line,
            gpss_rewrite_label(rewrite, gpss_part_find_entrance(rewrite, target), "Next"));
    gpss_run_length_write(rewrite, &form->run,
                          target ? NULL
                                 : gpss_add_exit(rewrite, gap.line, NULL, C_("comment", "leaves")));
}

/* Returns the label of the exit that it needs. */
static const char *add_limit(GpssRewrite *rewrite, Gap *gap, const char *queue, const char *limit)
{
    g_autofree char *length = g_strconcat(g_ascii_isdigit(*queue) ? "Q" : "Q$", queue, NULL);
    GpssStatementText *test =
        add(rewrite, gap, GPSS_VERB_TEST, length, C_("comment", "is there room to wait?"));
    test->op = GPSS_KEYWORD_L;
    test->operands[1] = gpss_value_to_operand(rewrite, limit, _("At most waiting"), 1, true);
    gpss_field_set(&test->operands[2], gpss_rewrite_new_name(rewrite, "Refuse"));
    return test->operands[2];
}

void gpss_add_refusal(GpssRewrite *rewrite, const GpssStatement *guarded, const char *limit)
{
    const GpssExpr *entity = guarded->operands[0];
    if (guarded->verb == GPSS_VERB_QUEUE && !gpss_expr_is_plain(entity))
        gpss_rewrite_refuse(rewrite, guarded, "%s",
                            _("This queue is chosen during the run. Make the change in the text."));
    g_autofree char *name = gpss_model_dup_text(rewrite->model, entity->span);
    g_auto(Gap) gap = open_above(rewrite, guarded);
    const char *label;
    if (guarded->verb == GPSS_VERB_QUEUE) {
        label = add_limit(rewrite, &gap, name, limit);
    } else {
        GpssStatementText *gate =
            add(rewrite, &gap, GPSS_VERB_GATE, name, C_("comment", "is the server free?"));
        gate->op = guarded->verb == GPSS_VERB_SEIZE ? GPSS_KEYWORD_NU : GPSS_KEYWORD_SNF;
        label = gpss_rewrite_new_name(rewrite, "Refuse");
        gpss_field_set(&gate->operands[1], label);
    }
    gpss_add_exit(rewrite, gap.aside, label, C_("comment", "is turned away"));
}

static void insert_refusal(GpssRewrite *rewrite, const GpssPartForm *form, GpssArrowPlace place)
{
    const GpssStatement *target = gpss_rewrite_get_block(rewrite, place.to);
    const GpssStatement *entrance = target ? gpss_part_find_entrance(rewrite, target) : NULL;
    if (entrance && gpss_block_is_refusal(rewrite, entrance))
        gpss_rewrite_refuse(rewrite, entrance, "%s", _("Customers are already turned away here."));
    else if (entrance && (entrance->verb == GPSS_VERB_QUEUE || gpss_block_takes_server(entrance)))
        gpss_add_refusal(rewrite, entrance, form->limit);
    else
        gpss_rewrite_refuse(rewrite, NULL, "%s",
                            _("Put a refusal on an arrow that leads to a queue or a server."));
}

static Gap open_place(GpssRewrite *rewrite, GpssArrowPlace place)
{
    return place.from ? open_arrow(rewrite, place) : open_at_end(rewrite, "Next");
}

static void insert_queue(GpssRewrite *rewrite, const GpssPartForm *form, GpssArrowPlace place)
{
    const char *name = check_name(rewrite, form->name);
    const GpssStatement *server = gpss_rewrite_get_block(rewrite, place.to);
    bool has_server = gpss_block_takes_server(server);
    if (has_server && gpss_part_find_entrance(rewrite, server) != server)
        gpss_rewrite_refuse(rewrite, gpss_part_find_entrance(rewrite, server), "%s",
                            _("This server already has a queue or a refusal."));
    g_auto(Gap) gap = has_server ? open_above(rewrite, server) : open_place(rewrite, place);
    const char *refused = form->limit ? add_limit(rewrite, &gap, name, form->limit) : NULL;
    add(rewrite, &gap, GPSS_VERB_QUEUE, name, C_("comment", "joins the queue"));
    gpss_rewrite_add(rewrite, has_server ? gpss_rewrite_below(rewrite, server) : gap.line,
                     GPSS_VERB_DEPART, name, C_("comment", "leaves the queue"));
    close_gap(rewrite, &gap);
    if (refused)
        gpss_add_exit(rewrite, gap.aside, refused, C_("comment", "is turned away"));
}

void gpss_add_storage(GpssRewrite *rewrite, const char *name, const char *channels)
{
    /* Below any constant that it may name, and above the blocks. */
    const GpssStatement *first = gpss_rewrite_get_block(rewrite, 1);
    const GpssStatement *last = first && first->n_commands_above > 0
                                    ? rewrite->model->commands[first->n_commands_above - 1]
                                    : NULL;
    bool follows = last && last->span.file == 0 &&
                   (last->verb == GPSS_VERB_STORAGE || last->verb == GPSS_VERB_EQU);
    int32_t line = follows ? gpss_rewrite_below(rewrite, last)
                   : first ? gpss_rewrite_above(rewrite, first)
                           : gpss_find_room_for_blocks(rewrite);
    gpss_field_set(
        &gpss_rewrite_add(rewrite, line, GPSS_VERB_STORAGE, channels, C_("comment", "channels"))
             ->label,
        name);
    if (!follows)
        gpss_rewrite_add_blank(rewrite, line);
}

void gpss_add_breakdowns(GpssRewrite *rewrite, const GpssPartForm *form, const char *name,
                         bool is_storage, int32_t line)
{
    gpss_rewrite_add_blank(rewrite, line);
    GpssStatementText *source =
        gpss_rewrite_add(rewrite, line, GPSS_VERB_GENERATE, NULL, C_("comment", "breakdowns"));
    gpss_field_set(&source->operands[3], "1");
    GpssStatementText *working = gpss_rewrite_add(rewrite, line, GPSS_VERB_ADVANCE, NULL,
                                                  C_("comment", "time until a breakdown"));
    gpss_field_set(&working->label, gpss_rewrite_new_name(rewrite, "Work"));
    gpss_time_write(rewrite, &form->working, NULL, working);
    gpss_rewrite_add(rewrite, line, is_storage ? GPSS_VERB_SUNAVAIL : GPSS_VERB_FUNAVAIL, name,
                     C_("comment", "out of service"));
    gpss_time_write(
        rewrite, &form->repair, NULL,
        gpss_rewrite_add(rewrite, line, GPSS_VERB_ADVANCE, NULL, C_("comment", "the repair")));
    gpss_rewrite_add(rewrite, line, is_storage ? GPSS_VERB_SAVAIL : GPSS_VERB_FAVAIL, name,
                     C_("comment", "in service again"));
    gpss_add_jump(rewrite, line, working->label);
}

static void insert_server(GpssRewrite *rewrite, const GpssPartForm *form, GpssArrowPlace place)
{
    const char *name = check_name(rewrite, form->name);
    g_autofree char *channels =
        gpss_value_to_operand(rewrite, form->channels, _("Channels"), 1, true);
    bool is_storage = g_strcmp0(channels, "1") != 0;
    if (is_storage)
        gpss_add_storage(rewrite, name, channels);
    /* A queue that waits for nothing yet will wait for this server. */
    const GpssStatement *queue = gpss_rewrite_get_block(rewrite, place.from),
                        *depart = gpss_rewrite_get_block(rewrite, place.from + 1);
    bool has_queue = queue && queue->verb == GPSS_VERB_QUEUE && depart &&
                     gpss_queue_find_depart(rewrite, queue) == depart;
    g_auto(Gap) gap = has_queue ? open_above(rewrite, depart) : open_place(rewrite, place);
    add(rewrite, &gap, is_storage ? GPSS_VERB_ENTER : GPSS_VERB_SEIZE, name,
        is_storage ? C_("comment", "takes a free channel") : C_("comment", "takes the server"));
    if (has_queue)
        gap.line = gpss_rewrite_below(rewrite, depart);
    gpss_time_write(rewrite, &form->time, NULL,
                    add(rewrite, &gap, GPSS_VERB_ADVANCE, NULL, C_("comment", "the service")));
    add(rewrite, &gap, is_storage ? GPSS_VERB_LEAVE : GPSS_VERB_RELEASE, name,
        is_storage ? C_("comment", "frees the channel") : C_("comment", "frees the server"));
    close_gap(rewrite, &gap);
    if (form->breaks)
        gpss_add_breakdowns(rewrite, form, name, is_storage, gap.aside);
}

void gpss_write_percentage(GpssRewrite *rewrite, const char *percentage,
                           GpssStatementText *transfer)
{
    double share = gpss_value_evaluate(rewrite->names, percentage) / 100;
    g_autofree char *fraction = gpss_number_to_operand(share > 0 && share < 1 ? share : 0);
    if (!g_str_has_prefix(fraction, "0."))
        gpss_rewrite_refuse(rewrite, NULL, "%s", _("Give a percentage above 0 and below 100."));
    gpss_field_set(&transfer->operands[0], fraction);
}

static void insert_step(GpssRewrite *rewrite, const GpssPartForm *form, GpssArrowPlace place)
{
    g_auto(Gap) gap = open_place(rewrite, place);
    if (form->kind == GPSS_PART_KIND_EXIT) {
        /* What it cuts off keeps a label, and so stays on the scheme to be joined again. */
        gpss_add_exit(rewrite, gap.line, gap.label, C_("comment", "leaves"));
        const GpssStatement *rest = gpss_rewrite_get_block(rewrite, place.to);
        if (rest)
            gpss_rewrite_label(rewrite, gpss_part_find_entrance(rewrite, rest), "Next");
    } else if (form->kind == GPSS_PART_KIND_DELAY) {
        gpss_time_write(rewrite, &form->time, NULL,
                        add(rewrite, &gap, GPSS_VERB_ADVANCE, NULL, C_("comment", "a delay")));
        close_gap(rewrite, &gap);
    } else {
        GpssStatementText *transfer =
            add(rewrite, &gap, GPSS_VERB_TRANSFER, NULL, C_("comment", "some turn aside"));
        gpss_write_percentage(rewrite, form->percentage, transfer);
        gpss_field_set(&transfer->operands[2], gpss_rewrite_new_name(rewrite, "Other"));
        close_gap(rewrite, &gap);
        gpss_add_exit(rewrite, gap.aside, transfer->operands[2], NULL);
    }
}

void gpss_insert_part(GpssRewrite *rewrite, const GpssPartForm *form, GpssArrowPlace place)
{
    if (form->kind == GPSS_PART_KIND_SOURCE)
        insert_source(rewrite, form, place);
    else if (form->kind == GPSS_PART_KIND_QUEUE)
        insert_queue(rewrite, form, place);
    else if (form->kind == GPSS_PART_KIND_SERVER)
        insert_server(rewrite, form, place);
    else if (form->kind == GPSS_PART_KIND_REFUSAL)
        insert_refusal(rewrite, form, place);
    else
        insert_step(rewrite, form, place);
}
