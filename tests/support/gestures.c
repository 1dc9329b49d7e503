#include "support/gestures.h"

#include "figure/diagram/scheme.h"
#include "lang/building/blocks.h"
#include "lang/building/parts.h"

static int32_t pick(GRand *random, guint count)
{
    return g_rand_int_range(random, 0, (gint32)count);
}

static void vary(GpssPartForm *form, GRand *random)
{
    form->time.kind = pick(random, GPSS_N_TIME_KINDS);
    gpss_field_set(&form->time.a, "2");
    gpss_field_set(&form->time.b, "4,5");
    form->breaks = pick(random, 3) == 0;
    if (form->channels)
        gpss_field_set(&form->channels, pick(random, 2) ? "1" : "3");
    if (form->kind == GPSS_PART_KIND_QUEUE)
        gpss_field_set(&form->limit, pick(random, 2) ? NULL : "4");
    if (form->kind == GPSS_PART_KIND_SOURCE && form->run.kind != GPSS_RUN_OWN_WAY) {
        form->run.kind = pick(random, 2) ? GPSS_RUN_FOR_TIME : GPSS_RUN_FOR_CUSTOMERS;
        gpss_field_set(&form->run.amount, "50");
    }
}

static int32_t pick_element(const GpssScheme *scheme, GRand *random)
{
    return gpss_scheme_get_element(scheme, (guint)pick(random, scheme->elements->len))->block;
}

static void make_scheme_gesture(GpssRewrite *rewrite, GRand *random)
{
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(rewrite->model, NULL);
    g_autoptr(GpssPartForm) form = NULL;
    int32_t choice = scheme->elements->len > 0 ? pick(random, 6) : -1;
    int32_t number = choice < 0 ? 0 : pick_element(scheme, random);
    if (choice == 0) {
        gpss_delete_part(rewrite, number);
    } else if (choice == 1) {
        gpss_join_parts(rewrite, (GpssArrowPlace){number, pick_element(scheme, random)});
    } else if (choice == 2 && (form = gpss_part_form_read(rewrite, number))) {
        vary(form, random);
        gpss_change_part(rewrite, number, form);
    } else {
        GpssArrowPlace place = {0};
        if (scheme->links->len > 0 && pick(random, 5) > 0) {
            const GpssLink *link =
                &g_array_index(scheme->links, GpssLink, pick(random, scheme->links->len));
            place = (GpssArrowPlace){gpss_scheme_get_element(scheme, link->from)->block,
                                     gpss_scheme_get_element(scheme, link->to)->block};
        }
        form = gpss_part_form_new(rewrite, pick(random, GPSS_N_PART_KINDS), place);
        vary(form, random);
        gpss_insert_part(rewrite, form, place);
    }
}

void test_make_random_gesture(GpssRewrite *rewrite, GRand *random, bool on_scheme)
{
    int32_t count = rewrite->model->n_blocks,
            choice = on_scheme || count == 0 ? -1 : pick(random, 10);
    if (choice < 0 || choice > 4) {
        make_scheme_gesture(rewrite, random);
        return;
    }
    int32_t number = 1 + pick(random, (guint)count), other = 1 + pick(random, (guint)count);
    g_autoptr(GpssStatementText) text =
        gpss_statement_text_read(rewrite->model, gpss_rewrite_get_block(rewrite, other));
    gpss_field_set(&text->label, pick(random, 2) ? NULL : gpss_rewrite_new_name(rewrite, "Here"));
    if (choice == 0)
        gpss_insert_block(rewrite, number - pick(random, 2), text);
    else if (choice == 1)
        gpss_change_block(rewrite, number, text);
    else if (choice == 2)
        gpss_move_block(rewrite, number, other - pick(random, 2));
    else if (choice == 3)
        gpss_delete_block(rewrite, number);
    else
        gpss_lead_exit(rewrite, number, other);
}
