#include "export/coursework/assembly.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"
#include "project/measures.h"

enum {
    FINGERPRINT_DIGITS = 16
};

/* clang-format off */
static const struct {
    const char *key, *title;
    GpssTopicWriter *write;
    bool needs_run, has_tables;
    const char *lack; /* why it may have nothing to show */
} topics[GPSS_N_TOPICS] = {
    {"q-scheme", N_("Q-scheme"), gpss_write_scheme, false, false,
     N_("No transaction goes from a GENERATE to a queue, a facility, a storage or a delay.")},
    {"definitions", N_("Table of definitions"), gpss_write_definitions, false, true,
     N_("The model defines nothing.")},
    {"diagram", N_("Block diagram"), gpss_write_diagram, false, false,
     N_("The model has no blocks.")},
    {"listing", N_("Listing"), gpss_write_listing, false, false, N_("The model is empty.")},
    {"tables", N_("Simulation results"), gpss_write_report_tables, true, true,
     N_("The settings turn off every section of the report.")},
    {"report", N_("Standard report"), gpss_write_classic_reports, true, false,
     N_("The settings turn off every section of the report.")},
    {"charts", N_("Charts"), gpss_write_charts, true, true,
     N_("The run has no table or queue, and no chart is saved with the model.")},
    {"comparisons", N_("Comparison of runs"), gpss_write_comparisons, true, true,
     N_("The model writes one report, and no other run is kept with it. Keep a run in the Report "
        "panel, then change the model.")},
    {"studies", N_("Studies"), gpss_write_studies, false, true,
     N_("No study is saved with the model.")},
};
/* clang-format on */

const char *gpss_topic_get_key(GpssTopic topic)
{
    return topics[topic].key;
}

const char *gpss_topic_get_title(GpssTopic topic)
{
    return _(topics[topic].title);
}

static bool parse_topic(const char *key, GpssTopics *chosen, GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++) {
        if (g_ascii_strcasecmp(key, topics[topic].key) == 0) {
            *chosen |= GPSS_TOPIC_BIT(topic);
            return true;
        }
        g_string_append_printf(keys, "%s%s", topic ? ", " : "", topics[topic].key);
    }
    g_set_error(error, GPSS_ERROR, GPSS_ERROR_USAGE,
                _("A document has no part “%s”. Choose among: %s."), key, keys->str);
    return false;
}

bool gpss_topics_parse(const char *text, GpssTopics *chosen, GError **error)
{
    g_auto(GStrv) keys = g_strsplit(*text ? text : ",", ",", -1);
    *chosen = 0;
    for (GStrv key = keys; *key; key++)
        if (!parse_topic(g_strstrip(*key), chosen, error))
            return false;
    return true;
}

GpssTopics gpss_topics_for_format(GpssPaperFormat format)
{
    GpssTopics held = 0;
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        if (format != GPSS_FORMAT_XLSX || topics[topic].has_tables)
            held |= GPSS_TOPIC_BIT(topic);
    return held;
}

bool gpss_topics_need_run(GpssTopics chosen)
{
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        if (chosen & GPSS_TOPIC_BIT(topic) && topics[topic].needs_run)
            return true;
    return false;
}

char *gpss_model_dup_fingerprint(const GpssModel *model)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (int32_t i = 0; i < model->n_files; i++)
        g_checksum_update(sum, (const guchar *)model->files[i].text, -1);
    return g_strndup(g_checksum_get_string(sum), FINGERPRINT_DIGITS);
}

void gpss_assembly_add_seeds(GpssAssembly *assembly, const char *name, const char *seeds)
{
    g_ptr_array_add(assembly->seeds, g_strdup_printf(_("for “%s”: %s"), name, seeds));
}

void gpss_assembly_leave_out(GpssAssembly *assembly, const char *name, const GError *error)
{
    gpss_paper_warn(assembly->paper, _("“%s” is left out. %s"), name, error->message);
}

/* The settings and options that make the run differ from that of the bare text. */
static char *describe_inputs(const GpssRecipe *recipe)
{
    GString *out = g_string_new(NULL);
    GpssSettings usual = gpss_settings_default();
    int32_t count;
    const GpssSettingInfo *settings = gpss_settings_list(&count);
    for (const GpssSettingInfo *setting = settings; setting < settings + count; setting++) {
        g_autofree char *value = gpss_settings_dup_text(&recipe->model->settings, setting);
        g_autofree char *usual_value = gpss_settings_dup_text(&usual, setting);
        if (!g_str_equal(value, usual_value) && !g_str_has_prefix(setting->name, "report-"))
            g_string_append_printf(out, "%s = %s; ", setting->name, value);
    }
    const GpssRunOptions *options = recipe->options;
    for (guint i = 0; i < options->overrides->len; i++) {
        const GpssOverride *override = &g_array_index(options->overrides, GpssOverride, i);
        g_string_append_printf(out, "%s = %s; ", override->name,
                               gpss_number_exact(override->value).text);
    }
    if (options->start_count > 0 && !gpss_model_starts_itself(recipe->model))
        g_string_append_printf(out, "START %" G_GINT64_FORMAT "; ", (gint64)options->start_count);
    for (guint i = 0; i < options->commands->len; i++)
        g_string_append_printf(out, "%s; ", (char *)options->commands->pdata[i]);
    for (guint i = 0; i < recipe->sent->len; i++)
        g_string_append_printf(out, "%s; ", g_array_index(recipe->sent, GpssSent, i).text);
    return g_string_free(g_string_truncate(out, MAX(out->len, 2) - 2), FALSE);
}

static void write_record(GpssAssembly *self, const char *name)
{
    GpssPaper *paper = self->paper;
    g_autofree char *fingerprint = gpss_model_dup_fingerprint(self->model);
    g_autofree char *inputs = describe_inputs(self->wanted->recipe);
    g_ptr_array_add(self->seeds, NULL);
    g_autofree char *seeds = g_strjoinv("; ", (GStrv)self->seeds->pdata);
    gpss_paper_add_property(paper, "gpss-model", _("Model"), name);
    gpss_paper_add_property(paper, "gpss-fingerprint", _("Fingerprint of its text"), fingerprint);
    gpss_paper_add_property(paper, "gpss-seeds", _("Seeds"),
                            *seeds ? seeds : _("no random numbers were drawn"));
    if (*inputs)
        gpss_paper_add_property(paper, "gpss-inputs", _("Settings and options"), inputs);
    g_autofree char *faults =
        self->results ? gpss_world_faults_describe(self->results->snapshot->world_faults,
                                                   self->model->settings.gpss_world_faults)
                      : NULL;
    g_autofree char *advice =
        faults ? gpss_reseeding_dup_advice(self->results->snapshot->reseeding) : NULL;
    if (faults) {
        g_autofree char *both = g_strjoin(" ", faults, advice, NULL);
        gpss_paper_add_property(paper, "gpss-world-faults", _("GPSS World’s faults"), both);
    }
    gpss_paper_add_property(paper, "gpss-version", _("GPSS Workbench version"), GPSS_VERSION);

    gpss_paper_add_heading(paper, 1, _("How to reproduce the results"));
    for (guint i = 0; i < paper->properties->len; i++) {
        const GpssProperty *property = &g_array_index(paper->properties, GpssProperty, i);
        g_autofree char *line = g_strdup_printf("%s: %s", property->label, property->value);
        gpss_paper_add_text(paper, line);
    }
}

static void write_topic(GpssAssembly *self, GpssTopic topic)
{
    GpssPaper *paper = self->paper;
    guint n_items = paper->items->len, n_warnings = paper->warnings->len;
    gpss_paper_add_heading(paper, 1, gpss_topic_get_title(topic));
    topics[topic].write(self);
    gpss_paper_drop_empty_headings(paper);
    if (paper->items->len == n_items && paper->warnings->len == n_warnings &&
        self->wanted->expected & GPSS_TOPIC_BIT(topic))
        gpss_paper_warn(paper, _("“%s” is left out. %s"), gpss_topic_get_title(topic),
                        _(topics[topic].lack));
}

GpssRunResults *gpss_coursework_run(const GpssCoursework *wanted, GpssRunListener listener,
                                    GCancellable *cancellable, GError **error)
{
    g_autoptr(GArray) measures = gpss_project_dup_measures(wanted->project);
    GpssRunRequest request = {
        .n_reports = GPSS_RUN_MAX_REPORTS,
        .measures = measures,
        .sampled = wanted->topics & GPSS_TOPIC_BIT(GPSS_TOPIC_CHARTS) ? GPSS_SAMPLE_ALL : NULL,
        .listener = listener,
    };
    return gpss_run_results_new(wanted->recipe, &request, cancellable, error);
}

GpssPaper *gpss_coursework_build(const GpssCoursework *wanted, GCancellable *cancellable,
                                 GError **error)
{
    const GpssRunResults *results = wanted->results;
    g_autoptr(GpssRunResults) made = NULL;
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func(g_free);
    if (gpss_topics_need_run(wanted->topics)) {
        if (!results)
            results = made = gpss_coursework_run(wanted, (GpssRunListener){0}, cancellable, error);
        if (!results || !gpss_run_results_check(results, error))
            return NULL;
        if (*results->seeds)
            g_ptr_array_add(seeds, g_strdup(results->seeds));
    }

    GpssModel *model = wanted->recipe->model;
    g_autofree char *name = g_path_get_basename(model->files[0].name);
    g_autofree char *title = g_strdup_printf(_("Simulation model %s"), name);
    g_autoptr(GpssPaper) paper = gpss_paper_new(title);
    paper->chapter = wanted->chapter;
    paper->figure_style = wanted->figure_style;
    gpss_paper_keep(paper, gpss_model_ref(model), (GDestroyNotify)gpss_model_unref);

    GpssAssembly self = {wanted, model, wanted->project, results, seeds, cancellable, paper};
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++) {
        if (wanted->topics & GPSS_TOPIC_BIT(topic))
            write_topic(&self, topic);
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
    }
    write_record(&self, name);
    return g_steal_pointer(&paper);
}

GpssPaper *gpss_coursework_export(const GpssCoursework *wanted, const char *path,
                                  GCancellable *cancellable, GError **error)
{
    GpssPaperFormat format;
    if (!gpss_paper_format_for_path(path, &format, error))
        return NULL;
    GpssCoursework held = *wanted;
    held.topics &= gpss_topics_for_format(format);
    g_autoptr(GpssPaper) paper = gpss_coursework_build(&held, cancellable, error);
    if (!paper || !gpss_paper_save(paper, path, cancellable, error))
        return NULL;
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        if (wanted->expected & ~held.topics & GPSS_TOPIC_BIT(topic))
            gpss_paper_warn(paper, _("“%s” is left out. %s"), gpss_topic_get_title(topic),
                            _("A workbook holds only tables."));
    return g_steal_pointer(&paper);
}
