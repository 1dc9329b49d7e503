#include "unit/engine/sims.h"

#include "lang/edit.h"
#include "support/gestures.h"
#include "unit/engine/generated.h"

enum {
    GESTURES = 25,
    MODELS = 30,
};

/* Every line that the gesture did not name is still there, in order. */
static void assert_other_lines_stay(const GpssRewrite *rewrite)
{
    g_auto(GStrv) before = g_strsplit(rewrite->model->files[0].text, "\n", -1);
    g_auto(GStrv) after = g_strsplit(rewrite->result->files[0].text, "\n", -1);
    GStrv next = after;
    for (int i = 0; before[i] && (*before[i] || before[i + 1]); i++) {
        if (g_hash_table_contains(rewrite->changes, GINT_TO_POINTER(i + 1)))
            continue;
        while (*next && !g_str_equal(*next, before[i]))
            next++;
        if (!*next++)
            fail_msg("“%s” is lost from\n%s", before[i], rewrite->result->files[0].text);
    }
    assert_true(g_strv_length(after) <= g_strv_length(before) + rewrite->additions->len + 1);
}

static void assert_edits_lead(const char *from, const char *to)
{
    g_autoptr(GpssEdits) edits = gpss_edits_new_difference(from, to);
    g_autofree char *text = gpss_edits_apply(edits, 0);
    assert_string_equal(text, to);
}

/* Drawn from nothing, it holds and frees its servers and queues in good order. It may have
 * no source yet. */
static void assert_runs(const GpssModel *model)
{
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();
    options->max_blocks = 3000;
    g_autoptr(GpssSim) sim = sim_with(model->files[0].text, NULL, options);
    if (gpss_sim_finish(sim) == GPSS_SIM_ERROR_STOP &&
        !g_str_equal(gpss_sim_get_stop(sim)->diagnostic.code, "no-transactions"))
        fail_msg("%s\n%s", gpss_sim_get_stop(sim)->diagnostic.message, model->files[0].text);
}

/* Returns how many gestures were made rather than refused. */
static int try_gestures(const char *text, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    int made = 0;
    for (int i = 0; i < GESTURES && model->n_errors == 0; i++) {
        g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
        test_make_random_gesture(rewrite, random, !*text);
        if (!gpss_rewrite_finish(rewrite, NULL))
            continue;
        made++;
        assert_int_equal(rewrite->result->n_errors, 0);
        assert_other_lines_stay(rewrite);
        assert_edits_lead(model->files[0].text, rewrite->result->files[0].text);
        if (!*text && rewrite->result->n_blocks > 0)
            assert_runs(rewrite->result);
        gpss_model_unref(model);
        model = gpss_model_ref(rewrite->result);
    }
    return made;
}

static void gestures_on_an_empty_text_make_models_that_run(void **state)
{
    int made = 0;
    for (guint32 seed = 1; seed <= 2 * MODELS; seed++)
        made += try_gestures("", seed);
    assert_true(made > MODELS * GESTURES);
}

static void gestures_on_generated_models_touch_no_other_line(void **state)
{
    int made = 0;
    for (guint32 seed = 1; seed <= MODELS; seed++) {
        g_autofree char *text = generated_model(seed);
        made += try_gestures(text, seed);
    }
    assert_true(made > MODELS * GESTURES / 2);
}

static void gestures_on_the_examples_touch_no_other_line(void **state)
{
    g_autofree char *folder = test_source_path("examples/uk");
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    int made = 0;
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
        if (g_str_has_suffix(name, ".gps") && g_file_get_contents(path, &text, NULL, NULL))
            made += try_gestures(text, g_str_hash(name));
    }
    assert_true(made > 8 * GESTURES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gestures_on_an_empty_text_make_models_that_run),
        cmocka_unit_test(gestures_on_generated_models_touch_no_other_line),
        cmocka_unit_test(gestures_on_the_examples_touch_no_other_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
