#include "fuzz/targets.h"
#include "lang/format.h"
#include "lang/lint.h"
#include "report/run-report.h"

#include <string.h>

enum {
    MOST_BLOCKS = 2000,
    COPY_AT = 7
};

/* The length of the input chooses among the settings that change what a model means. */
static GpssModel *translate(const char *text, gsize variety)
{
    g_autoptr(GpssFiles) files = gpss_files_new("", NULL);
    GpssSettings settings = gpss_settings_default();
    static const char *const switches[] = {
        "gpss-pc",    "swap-star-and-hash", "stream-error-stops", "missing-parameter-is-zero",
        "plus-trace", "gpss-world-faults"};

    if (variety % 16 < G_N_ELEMENTS(switches))
        gpss_settings_set(&settings, switches[variety % 16], "on", NULL);
    return gpss_model_new(text, "input", &settings, files);
}

static void show_diagnostic(const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    g_autofree char *text = gpss_model_format_diagnostic(model, diagnostic);

    g_assert_true(g_utf8_validate(text, -1, NULL));
}

static void assert_same_statements(const GpssStatement *const *a, const GpssStatement *const *b,
                                   int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        g_assert_true(a[i]->verb == b[i]->verb && a[i]->op == b[i]->op &&
                      a[i]->sign == b[i]->sign && a[i]->n_points == b[i]->n_points);
        g_assert_cmpstr(a[i]->label, ==, b[i]->label);
        for (int32_t j = 0; j < GPSS_MAX_OPERANDS; j++)
            g_assert_true(gpss_expr_equal(a[i]->operands[j], b[i]->operands[j]));
    }
}

static void assert_format_keeps_meaning(const GpssModel *model, gsize variety,
                                        GpssFormatFlags flags)
{
    g_autofree char *listing = gpss_format(model->files[0].text, &model->settings, flags);
    g_autoptr(GpssModel) again = translate(listing, variety);

    g_assert_cmpint(again->n_errors, ==, model->n_errors);
    g_assert_cmpint(again->n_blocks, ==, model->n_blocks);
    g_assert_cmpint(again->n_commands, ==, model->n_commands);
    g_assert_cmpint(again->n_procedures, ==, model->n_procedures);
    assert_same_statements(model->blocks, again->blocks, model->n_blocks);
    assert_same_statements(model->commands, again->commands, model->n_commands);
}

static void examine(GpssModel *model, gsize variety)
{
    g_autoptr(GpssLint) lint = gpss_lint_new(model);
    for (int32_t i = 0; i < lint->n_diagnostics; i++) {
        g_assert_cmpint(lint->diagnostics[i].span.line, >, 0);
        g_assert_cmpint(lint->diagnostics[i].span.column, >, 0);
        show_diagnostic(model, &lint->diagnostics[i]);
    }

    fuzz_editing(model);
    assert_format_keeps_meaning(model, variety, GPSS_FORMAT_DEFAULT);
    assert_format_keeps_meaning(model, variety, GPSS_FORMAT_NO_COMMENTS);
}

static void show_report(const GpssSim *sim)
{
    fuzz_check_invariants(sim);

    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssRunReport) shown = gpss_run_report_new(snapshot, NULL);
    g_autofree char *text = gpss_report_to_text(shown->report);

    g_assert_true(g_utf8_validate(text, -1, NULL));
}

/* A twin takes the run over, so that whatever it wrongly shares is used after it is freed. */
static void run(GpssModel *model, gsize variety)
{
    g_autoptr(GpssFiles) files = gpss_files_new("", NULL);
    g_autoptr(GpssRunOptions) options = gpss_run_options_new();

    options->start_count = 3;
    options->max_blocks = MOST_BLOCKS;
    options->warmup = variety % 3 ? 0 : 7;
    options->old_rules = variety % 11 == 0;

    g_autoptr(GpssSim) sim = model->n_errors ? NULL : gpss_sim_new(model, options, files, NULL);
    if (!sim)
        return;
    if (gpss_sim_run(sim, COPY_AT) == GPSS_SIM_PAUSED) {
        g_autoptr(GpssSim) original = sim;
        sim = gpss_sim_copy(original);
    }
    if (!gpss_sim_get_stop(sim))
        gpss_sim_finish(sim);
    if (gpss_sim_get_stop(sim)) {
        show_diagnostic(model, &gpss_sim_get_stop(sim)->diagnostic);
        fuzz_check_invariants(sim);
        /* A user may go on after an error stop. */
        if (gpss_sim_send(sim, "CONTINUE", NULL))
            gpss_sim_finish(sim);
    }
    show_report(sim);
}

/* source/ leaves no CR in a text. */
static char *make_text(const char *data)
{
    return g_strdelimit(g_utf8_make_valid(data, -1), "\r", '\n');
}

void fuzz_gpss(const char *data, gsize size)
{
    g_autofree char *text = make_text(data);
    g_autoptr(GpssModel) model = translate(text, size);

    examine(model, size);
    gpss_model_unref(gpss_model_new_interactive(text, NULL, NULL));
    gpss_model_unref(gpss_model_new_expression(text, NULL));
}

/* The input is the body of an experiment. */
void fuzz_plus(const char *data, gsize size)
{
    g_autofree char *body = make_text(data);
    g_autofree char *text = g_strconcat("Results MATRIX ,2,3\n"
                                        "GENERATE 5,2\nSEIZE Desk\nADVANCE (Twice(2))\n"
                                        "RELEASE Desk\nTERMINATE 1\n"
                                        "PROCEDURE Twice(Given) RETURN 2 # Given;\n"
                                        "EXPERIMENT Main(Arg) BEGIN\n",
                                        body, "\nEND;\nCONDUCT Main(3)\n", NULL);
    g_autoptr(GpssModel) model = translate(text, size);

    examine(model, size);
    run(model, size);
}

void fuzz_run(const char *data, gsize size)
{
    g_autofree char *text = make_text(data);
    g_autoptr(GpssModel) model = translate(text, size);

    run(model, size);
}
