/* A part's form, filled in from the model or with the figures of a first example. */
#include "lang/building/stations.h"

#include "base/i18n.h"
#include "base/number.h"

static GpssTime new_time(GpssTimeKind kind, const char *a, const char *b)
{
    return (GpssTime){kind, g_strdup(a), g_strdup(b)};
}

static GpssPartForm *new_form(GpssPartKind kind)
{
    GpssPartForm *form = g_new0(GpssPartForm, 1);
    form->kind = kind;
    form->working = new_time(GPSS_TIME_EXPONENTIAL, "600", NULL);
    form->repair = new_time(GPSS_TIME_RANGE, "20", "40");
    return form;
}

GpssPartForm *gpss_part_form_new(GpssRewrite *rewrite, GpssPartKind kind, GpssArrowPlace place)
{
    GpssPartForm *form = new_form(kind);
    const GpssStatement *from = gpss_rewrite_get_block(rewrite, place.from),
                        *to = gpss_rewrite_get_block(rewrite, place.to);
    form->has_time = kind == GPSS_PART_KIND_SOURCE || kind == GPSS_PART_KIND_SERVER ||
                     kind == GPSS_PART_KIND_DELAY;
    form->time = new_time(GPSS_TIME_RANGE, "10", kind == GPSS_PART_KIND_SOURCE ? "30" : "20");
    if (kind == GPSS_PART_KIND_SOURCE) {
        form->run = gpss_run_length_read(rewrite);
        if (!form->run.amount && form->run.kind == GPSS_RUN_FOR_TIME)
            form->run.amount = g_strdup("480");
    } else if (kind == GPSS_PART_KIND_QUEUE || kind == GPSS_PART_KIND_SERVER) {
        form->name = g_strdup(
            gpss_rewrite_new_name(rewrite, kind == GPSS_PART_KIND_QUEUE ? "Line" : "Server"));
        form->channels = g_strdup("1");
    } else if (kind == GPSS_PART_KIND_BRANCH) {
        form->percentage = g_strdup("50");
    } else if (kind == GPSS_PART_KIND_REFUSAL &&
               (!gpss_block_takes_server(to) || (from && from->verb == GPSS_VERB_QUEUE))) {
        form->limit = g_strdup("3");
    }
    return form;
}

static void read_time(const GpssRewrite *rewrite, GpssTime *time, int32_t number)
{
    gpss_time_clear(time);
    *time = gpss_time_read(rewrite->model, gpss_rewrite_get_block(rewrite, number));
}

static GpssPartForm *read_timed(const GpssRewrite *rewrite, GpssPartKind kind,
                                const GpssStatement *timed)
{
    GpssPartForm *form = new_form(kind);
    form->has_time = timed != NULL;
    if (timed)
        read_time(rewrite, &form->time, timed->block);
    return form;
}

static GpssPartForm *read_server(const GpssRewrite *rewrite, const GpssStatement *take)
{
    GpssServer server = gpss_server_read(rewrite, take);
    GpssPartForm *form = read_timed(rewrite, GPSS_PART_KIND_SERVER, server.service);
    form->name = gpss_model_dup_text(rewrite->model, take->operands[0]->span);
    form->channels = take->verb == GPSS_VERB_SEIZE ? g_strdup("1")
                     : server.storage
                         ? gpss_operand_to_value(rewrite->model, server.storage->operands[0])
                         : NULL;
    form->breaks = server.failure != NULL;
    if (server.failure) {
        read_time(rewrite, &form->working, server.failure->block - 1);
        read_time(rewrite, &form->repair, server.failure->block + 1);
    }
    return form;
}

GpssPartForm *gpss_part_form_read(GpssRewrite *rewrite, int32_t number)
{
    const GpssModel *model = rewrite->model;
    const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
    GpssPartForm *form = NULL;
    if (block->verb == GPSS_VERB_GENERATE) {
        form = read_timed(rewrite, GPSS_PART_KIND_SOURCE, block);
        form->priority = gpss_operand_to_value(model, block->operands[4]);
        form->run = gpss_run_length_read(rewrite);
    } else if (block->verb == GPSS_VERB_QUEUE) {
        const GpssStatement *test = gpss_queue_find_limit(rewrite, block);
        form = new_form(GPSS_PART_KIND_QUEUE);
        form->name = gpss_model_dup_text(model, block->operands[0]->span);
        form->limit = test ? gpss_operand_to_value(model, test->operands[1]) : NULL;
    } else if (gpss_block_takes_server(block)) {
        form = read_server(rewrite, block);
    } else if (block->verb == GPSS_VERB_ADVANCE) {
        form = read_timed(rewrite, GPSS_PART_KIND_DELAY, block);
    } else if (gpss_block_is_branch(block)) {
        form = new_form(GPSS_PART_KIND_BRANCH);
        g_autofree char *rounded = gpss_number_to_operand(100 * block->operands[0]->number);
        form->percentage = g_strdup(gpss_number_editable(g_ascii_strtod(rounded, NULL)).text);
    } else if (gpss_block_is_refusal(rewrite, block)) {
        form = new_form(GPSS_PART_KIND_REFUSAL);
        form->limit =
            block->verb == GPSS_VERB_TEST ? gpss_operand_to_value(model, block->operands[1]) : NULL;
    } else if (block->verb == GPSS_VERB_TERMINATE) {
        form = new_form(GPSS_PART_KIND_EXIT);
    } else {
        gpss_rewrite_refuse(
            rewrite, block, "%s",
            _("No form fits this element. Change it in the text or on the block diagram."));
    }
    return form;
}

void gpss_part_form_free(GpssPartForm *form)
{
    gpss_time_clear(&form->time);
    gpss_time_clear(&form->working);
    gpss_time_clear(&form->repair);
    g_free(form->name);
    g_free(form->priority);
    g_free(form->run.amount);
    g_free(form->limit);
    g_free(form->channels);
    g_free(form->percentage);
    g_free(form);
}
