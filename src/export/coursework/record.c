/* What is needed to reproduce a document's results. */
#include "export/coursework/catalogue-private.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"

enum {
    FINGERPRINT_DIGITS = 16
};

/* The start of the SHA-256 of its text, followed by that of each file it includes. */
static char *dup_fingerprint(const GpssModel *model)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (int32_t i = 0; i < model->n_files; i++)
        g_checksum_update(sum, (const guchar *)model->files[i].text, -1);
    return g_strndup(g_checksum_get_string(sum), FINGERPRINT_DIGITS);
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

static char *describe_seeds(const GpssAssembly *assembly)
{
    GString *out = g_string_new(assembly->results ? assembly->results->seeds : NULL);
    for (guint i = 0; i < assembly->seeds->len; i++)
        gpss_list_append(out, "; ", "%s", (char *)assembly->seeds->pdata[i]);
    if (out->len == 0 && assembly->results)
        g_string_append(out, _("no random numbers were drawn"));
    return g_string_free(out, FALSE);
}

static char *describe_faults(const GpssAssembly *assembly)
{
    const GpssSnapshot *snapshot = assembly->results ? assembly->results->snapshot : NULL;
    g_autofree char *faults =
        snapshot ? gpss_world_faults_describe(snapshot->world_faults,
                                              assembly->model->settings.gpss_world_faults)
                 : NULL;
    g_autofree char *advice = faults ? gpss_reseeding_dup_advice(snapshot->reseeding) : NULL;
    return faults ? g_strjoin(" ", faults, advice, NULL) : NULL;
}

/* The properties of further models are numbered from 2, as in "gpss-model-2". */
static void add_property(GpssPaper *paper, guint model, const char *key, const char *label,
                         char *taken_value)
{
    g_autofree char *value = taken_value;
    g_autofree char *numbered = g_strdup_printf("%s-%u", key, model);
    if (value && *value)
        gpss_paper_add_property(paper, model > 1 ? g_intern_string(numbered) : key, label, value);
}

void gpss_catalogue_add_properties(GpssCatalogue *self, GpssPaper *paper)
{
    g_array_set_size(paper->properties, 0);
    for (guint i = 0, count = 0; i < self->assemblies->len; i++) {
        const GpssAssembly *assembly = self->assemblies->pdata[i];
        if (i > 0 && !assembly->is_shown)
            continue;
        add_property(paper, ++count, "gpss-model", _("Model"),
                     g_path_get_basename(assembly->model->files[0].name));
        add_property(paper, count, "gpss-fingerprint", _("Fingerprint of its text"),
                     dup_fingerprint(assembly->model));
        add_property(paper, count, "gpss-seeds", _("Seeds"), describe_seeds(assembly));
        add_property(paper, count, "gpss-inputs", _("Settings and options"),
                     describe_inputs(assembly->recipe));
        add_property(paper, count, "gpss-world-faults", _("GPSS World’s faults"),
                     describe_faults(assembly));
    }
    gpss_paper_add_property(paper, "gpss-version", _("GPSS Workbench version"), GPSS_VERSION);
}

bool gpss_write_record(GpssAssembly *assembly, const char *argument, GError **error)
{
    GpssPaper *paper = assembly->paper;
    gpss_catalogue_add_properties(assembly->catalogue, paper);
    for (guint i = 0; i < paper->properties->len; i++) {
        const GpssProperty *property = &g_array_index(paper->properties, GpssProperty, i);
        g_autofree char *line = g_strdup_printf("%s: %s", property->label, property->value);
        gpss_paper_add_text(paper, line);
    }
    return true;
}
