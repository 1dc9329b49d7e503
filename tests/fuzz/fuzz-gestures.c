#include "fuzz/targets.h"
#include "lang/building/blocks.h"
#include "lang/building/parts.h"
#include "lang/edit.h"
#include "support/gestures.h"

#include <string.h>

enum {
    GESTURES = 6
};

/* As if `typed` were put in one field of a block's or an element's form. */
static void type_in_form(GpssRewrite *rewrite, GRand *random, const char *typed)
{
    int32_t number = g_rand_int_range(random, 1, rewrite->model->n_blocks + 1);
    g_autoptr(GpssStatementText) text =
        gpss_statement_text_read(rewrite->model, gpss_rewrite_get_block(rewrite, number));
    g_autoptr(GpssPartForm) form = gpss_part_form_new(
        rewrite, g_rand_int_range(random, 0, GPSS_N_PART_KINDS), (GpssArrowPlace){0});
    char **of_block[] = {&text->label, &text->operands[0], &text->operands[1], &text->comment};
    char **of_part[] = {&form->time.a, &form->time.b, &form->limit, &form->run.amount};
    int field = g_rand_int_range(random, 0, G_N_ELEMENTS(of_block));

    if (g_rand_boolean(random)) {
        gpss_field_set(of_block[field], typed);
        gpss_change_block(rewrite, number, text);
    } else {
        gpss_field_set(of_part[field], typed);
        gpss_insert_part(rewrite, form, (GpssArrowPlace){0});
    }
}

/* The first line is typed into forms, and the rest is a model. A gesture is refused with a reason,
 * or leaves a text that translates. */
void fuzz_gestures(const char *data, gsize size)
{
    g_autofree char *input = g_utf8_make_valid(data, -1);
    g_autofree char *typed = g_strndup(input, strcspn(input, "\n"));
    g_autoptr(GpssModel) model = gpss_model_new(input + strlen(typed), "input", NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(input));

    for (int i = 0; i < GESTURES && model->n_errors == 0; i++) {
        g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
        if (i == 0 && model->n_blocks > 0)
            type_in_form(rewrite, random, typed);
        else
            test_make_random_gesture(rewrite, random, false);
        if (!gpss_rewrite_finish(rewrite, NULL)) {
            g_assert_nonnull(rewrite->refusal);
            continue;
        }
        const char *after = rewrite->result->files[0].text;
        g_autoptr(GpssEdits) undo = gpss_edits_new_difference(after, model->files[0].text);
        g_autofree char *undone = gpss_edits_apply(undo, 0);
        g_assert_cmpint(rewrite->result->n_errors, ==, 0);
        g_assert_cmpstr(undone, ==, model->files[0].text);
        gpss_model_unref(model);
        model = gpss_model_ref(rewrite->result);
    }
}
