#include "export/coursework/coursework.h"

#include "base/error.h"
#include "base/i18n.h"

static const char *const topic_keys[GPSS_N_TOPICS] = {"q-scheme", "definitions", "diagram",
                                                      "listing",  "tables",      "report",
                                                      "charts",   "comparisons", "studies"};

const char *gpss_topic_get_key(GpssTopic topic)
{
    return topic_keys[topic];
}

const char *gpss_topic_get_title(GpssTopic topic)
{
    return gpss_key_get_group_title(topic_keys[topic]);
}

static bool parse_topic(const char *key, GpssTopics *chosen, GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++) {
        if (g_ascii_strcasecmp(key, topic_keys[topic]) == 0) {
            *chosen |= GPSS_TOPIC_BIT(topic);
            return true;
        }
        g_string_append_printf(keys, "%s%s", topic ? ", " : "", topic_keys[topic]);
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
        if (format != GPSS_FORMAT_XLSX || gpss_key_has_tables(topic_keys[topic]))
            held |= GPSS_TOPIC_BIT(topic);
    return held;
}

bool gpss_topics_need_run(GpssTopics chosen)
{
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        if (chosen & GPSS_TOPIC_BIT(topic) && gpss_key_needs_run(topic_keys[topic]))
            return true;
    return false;
}

static void write_record(GpssCatalogue *catalogue, GpssPaper *paper)
{
    gpss_catalogue_add_properties(catalogue, paper);
    gpss_paper_add_heading(paper, 1, _("How to reproduce the results"));
    for (guint i = 0; i < paper->properties->len; i++) {
        const GpssProperty *property = &g_array_index(paper->properties, GpssProperty, i);
        g_autofree char *line = g_strdup_printf("%s: %s", property->label, property->value);
        gpss_paper_add_text(paper, line);
    }
}

static void write_topic(const GpssCoursework *wanted, GpssCatalogue *catalogue, GpssPaper *paper,
                        GpssTopic topic)
{
    guint n_items = paper->items->len, n_warnings = paper->warnings->len;
    gpss_paper_add_heading(paper, 1, gpss_topic_get_title(topic));
    g_autoptr(GPtrArray) entries = gpss_catalogue_list(catalogue, topic_keys[topic], false, NULL);
    const char *section = NULL;
    for (guint i = 0; entries && i < entries->len; i++) {
        const GpssEntry *entry = entries->pdata[i];
        if (entry->section && g_strcmp0(entry->section, section) != 0)
            gpss_paper_add_heading(paper, 2, entry->section);
        section = entry->section;
        g_autoptr(GError) error = NULL;
        if (!gpss_catalogue_write_entry(catalogue, entry, paper, &error))
            gpss_paper_warn(paper, _("“%s” is left out. %s"), section ? section : entry->title,
                            error->message);
    }
    gpss_paper_drop_empty_headings(paper);
    if (paper->items->len == n_items && paper->warnings->len == n_warnings &&
        wanted->expected & GPSS_TOPIC_BIT(topic))
        gpss_paper_warn(paper, _("“%s” is left out. %s"), gpss_topic_get_title(topic),
                        gpss_key_explain_lack(topic_keys[topic]));
}

static GpssPaper *build(const GpssCoursework *wanted, GCancellable *cancellable, GError **error)
{
    GpssCatalogueInputs inputs = {wanted->recipe, wanted->project, .listener = wanted->listener};
    g_autoptr(GpssCatalogue) catalogue = gpss_catalogue_new(&inputs, cancellable);
    g_autofree char *name = g_path_get_basename(wanted->recipe->model->files[0].name);
    g_autofree char *title = g_strdup_printf(_("Simulation model %s"), name);
    g_autoptr(GpssPaper) paper = gpss_paper_new(title);
    if (wanted->chapter)
        g_snprintf(paper->chapter, sizeof paper->chapter, "%u", wanted->chapter);
    paper->figure_style = wanted->figure_style;
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++) {
        if (wanted->topics & GPSS_TOPIC_BIT(topic))
            write_topic(wanted, catalogue, paper, topic);
        if (!gpss_catalogue_check(catalogue, error))
            return NULL;
    }
    write_record(catalogue, paper);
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
    g_autoptr(GpssPaper) paper = build(&held, cancellable, error);
    if (!paper || !gpss_paper_save(paper, path, cancellable, error))
        return NULL;
    for (GpssTopic topic = 0; topic < GPSS_N_TOPICS; topic++)
        if (wanted->expected & ~held.topics & GPSS_TOPIC_BIT(topic))
            gpss_paper_warn(paper, _("“%s” is left out. %s"), gpss_topic_get_title(topic),
                            _("A workbook holds only tables."));
    return g_steal_pointer(&paper);
}
