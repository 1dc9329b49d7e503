#include "base/error.h"
#include "base/i18n.h"
#include "engine/watch.h"
#include "project/model-file.h"
#include "report/report.h"

#include <gmodule.h>

#define GPSS_API G_MODULE_EXPORT
#include <gpss/gpss.h>

struct GpssSimulation {
    GPtrArray *settings; /* "NAME=VALUE", the later prevailing */
    GpssRunOptions *options;
    GpssSim *sim; /* NULL without a model */
    GString *messages;
    char *report;
};

const char *gpss_version(void)
{
    return GPSS_VERSION;
}

static gpointer find_translations(gpointer data)
{
    bindtextdomain(GETTEXT_PACKAGE, GPSS_LOCALE_DIR);
    return bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

GpssSimulation *gpss_simulation_new(void)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, find_translations, NULL);
    GpssSimulation *simulation = g_new0(GpssSimulation, 1);
    simulation->settings = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    simulation->options = gpss_run_options_new();
    simulation->messages = g_string_new(NULL);
    return simulation;
}

void gpss_simulation_free(GpssSimulation *simulation)
{
    if (!simulation)
        return;
    g_clear_pointer(&simulation->sim, gpss_sim_free);
    g_ptr_array_unref(simulation->settings);
    gpss_run_options_free(simulation->options);
    g_string_free(simulation->messages, TRUE);
    g_free(simulation->report);
    g_free(simulation);
}

static void add_message(const char *line, gpointer data)
{
    GpssSimulation *simulation = data;
    g_string_append_printf(simulation->messages, "%s\n", line);
}

static void add_diagnostic(GpssSimulation *simulation, const GpssModel *model,
                           const GpssDiagnostic *diagnostic)
{
    g_autofree char *text = gpss_model_format_diagnostic(model, diagnostic);
    add_message(text, simulation);
}

static GpssStatus fail(GpssSimulation *simulation, const GError *error)
{
    add_message(error->message, simulation);
    if (g_error_matches(error, GPSS_ERROR, GPSS_ERROR_STOP))
        return GPSS_STATUS_ERROR_STOP;
    return g_error_matches(error, GPSS_ERROR, GPSS_ERROR_LIMIT) ? GPSS_STATUS_LIMIT
                                                                : GPSS_STATUS_USAGE;
}

GpssStatus gpss_simulation_set_setting(GpssSimulation *simulation, const char *name,
                                       const char *value)
{
    g_string_truncate(simulation->messages, 0);
    g_autoptr(GError) error = NULL;
    GpssSettings trial = gpss_settings_default();
    if (!gpss_settings_set(&trial, name, value, &error))
        return fail(simulation, error);
    g_ptr_array_add(simulation->settings, g_strconcat(name, "=", value, NULL));
    return GPSS_STATUS_DONE;
}

void gpss_simulation_set_constant(GpssSimulation *simulation, const char *name, double value)
{
    gpss_run_options_override(simulation->options, name, value);
}

void gpss_simulation_set_limits(GpssSimulation *simulation, int64_t blocks, double seconds)
{
    simulation->options->max_blocks = blocks;
    simulation->options->timeout = seconds;
}

static GpssStatus take_model(GpssSimulation *simulation, const GpssLoadedModel *file)
{
    GpssModel *model = file->model;
    for (int32_t i = 0; i < model->n_diagnostics; i++)
        add_diagnostic(simulation, model, &model->diagnostics[i]);
    if (model->n_errors)
        return GPSS_STATUS_MODEL_ERRORS;

    g_autoptr(GError) error = NULL;
    simulation->sim = gpss_sim_new(model, simulation->options, file->files, &error);
    if (!simulation->sim)
        return fail(simulation, error);
    gpss_sim_set_host(
        simulation->sim,
        &(GpssSimHost){.journal = add_message, .writes_files = true, .data = simulation});
    return GPSS_STATUS_DONE;
}

/* Drops the model that was there. */
static GpssLoadOptions begin_loading(GpssSimulation *simulation)
{
    g_string_truncate(simulation->messages, 0);
    g_clear_pointer(&simulation->sim, gpss_sim_free);
    return (GpssLoadOptions){.settings = (const char *const *)simulation->settings->pdata};
}

GpssStatus gpss_simulation_load_file(GpssSimulation *simulation, const char *path)
{
    GpssLoadOptions options = begin_loading(simulation);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssLoadedModel) file = gpss_loaded_model_new(path, &options, &error);
    return file ? take_model(simulation, file) : fail(simulation, error);
}

GpssStatus gpss_simulation_load_text(GpssSimulation *simulation, const char *text)
{
    GpssLoadOptions options = begin_loading(simulation);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssLoadedModel) file =
        gpss_loaded_model_new_for_text(text, "model", &options, &error);
    return file ? take_model(simulation, file) : fail(simulation, error);
}

static bool begin_with_model(GpssSimulation *simulation)
{
    g_string_truncate(simulation->messages, 0);
    if (!simulation->sim)
        add_message(_("No model is loaded. Load one that has no errors first."), simulation);
    return simulation->sim;
}

static GpssStatus finish(GpssSimulation *simulation)
{
    GpssSimStatus status = gpss_sim_finish(simulation->sim);
    const GpssStop *stop = gpss_sim_get_stop(simulation->sim);
    if (!stop)
        return GPSS_STATUS_DONE;
    add_diagnostic(simulation, gpss_sim_get_model(simulation->sim), &stop->diagnostic);
    return status == GPSS_SIM_LIMIT ? GPSS_STATUS_LIMIT : GPSS_STATUS_ERROR_STOP;
}

GpssStatus gpss_simulation_run(GpssSimulation *simulation, const char *statements)
{
    GpssStatus status = begin_with_model(simulation) ? finish(simulation) : GPSS_STATUS_USAGE;
    if (status != GPSS_STATUS_DONE || !statements)
        return status;
    g_autoptr(GError) error = NULL;
    return gpss_sim_send(simulation->sim, statements, &error) ? finish(simulation)
                                                              : fail(simulation, error);
}

GpssStatus gpss_simulation_evaluate(GpssSimulation *simulation, const char *expression,
                                    double *value)
{
    if (!begin_with_model(simulation))
        return GPSS_STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssWatch) watch = gpss_watch_new(simulation->sim, expression, &error);
    GpssValue found;
    if (!watch || !gpss_watch_evaluate(watch, simulation->sim, 0, &found, &error))
        return fail(simulation, error);
    *value = found.number;
    return GPSS_STATUS_DONE;
}

static char *write_report(const GpssReport *report, GpssReportFormat format)
{
    if (format == GPSS_REPORT_AS_JSON)
        return gpss_report_to_json(report);
    if (format != GPSS_REPORT_AS_CSV)
        return gpss_report_to_text(report);
    g_autofree char *rows = gpss_report_to_csv(report);
    return g_strconcat(GPSS_REPORT_CSV_HEADING, rows, NULL);
}

const char *gpss_simulation_get_report(GpssSimulation *simulation, GpssReportFormat format)
{
    if (!simulation->sim)
        return NULL;
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(simulation->sim, GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssReport) report = gpss_report_new_for_writing(snapshot);
    g_free(simulation->report);
    simulation->report = write_report(report, format);
    return simulation->report;
}

const char *gpss_simulation_get_messages(GpssSimulation *simulation)
{
    return simulation->messages->str;
}
