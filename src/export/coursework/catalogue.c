/* From keys to entries and their items. */
#include "export/coursework/catalogue-private.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/coursework/run-keys.h"
#include "project/other-models.h"

enum {
    NEEDS_RUN = 1 << 0,
    HAS_TABLES = 1 << 1,
    SPANS_MODELS = 1 << 2,
};

typedef struct {
    const char *name, *group;
    GpssEntryLister *list;
    GpssEntryWriter *write;
    int traits;
    const char *title, *lack;
} Kind;

static const Kind kinds[] = {
#define ENTRY(...) {__VA_ARGS__},
#include "export/coursework/entries.def"
#undef ENTRY
};

const char *gpss_key_split(const char *key, char **model)
{
    static const char *const endings[] = {".gps/", ".gpss/", ".txt/", GPSS_RUN_SUFFIX "/"};
    if (model)
        *model = NULL;
    for (const char *at = key; *at && *at != ':'; at++)
        for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
            gsize length = strlen(endings[i]);
            if (g_ascii_strncasecmp(at, endings[i], length) != 0)
                continue;
            if (model)
                *model = g_strndup(key, (gsize)(at - key) + length - 1);
            return at + length;
        }
    return key;
}

/* Whether the key is that one, or continues it after a colon. */
static bool extends(const char *key, const char *start)
{
    gsize length = strlen(start);
    return strncmp(key, start, length) == 0 && (key[length] == '\0' || key[length] == ':');
}

static const Kind *find_kind(const char *key)
{
    key = gpss_key_split(key, NULL);
    for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++)
        if (extends(key, kind->name) || g_str_equal(key, kind->group))
            return kind;
    return NULL;
}

bool gpss_key_is_known(const char *key)
{
    return find_kind(key) != NULL;
}

bool gpss_key_is_group(const char *key)
{
    return find_kind(key) && g_str_equal(gpss_key_split(key, NULL), find_kind(key)->group);
}

bool gpss_key_needs_run(const char *key)
{
    return find_kind(key) && find_kind(key)->traits & NEEDS_RUN;
}

bool gpss_key_has_tables(const char *key)
{
    return find_kind(key) && find_kind(key)->traits & HAS_TABLES;
}

const char *gpss_key_get_group_title(const char *key)
{
    return find_kind(key) ? _(find_kind(key)->title) : NULL;
}

const char *gpss_key_explain_lack(const char *key)
{
    return find_kind(key) ? _(find_kind(key)->lack) : NULL;
}

const char *gpss_get_group_key(guint index)
{
    return index < G_N_ELEMENTS(kinds) ? kinds[index].group : NULL;
}

static void free_entry(gpointer data)
{
    GpssEntry *entry = data;
    g_free(entry->key);
    g_free(entry->title);
    g_free(entry->section);
    g_free(entry);
}

GPtrArray *gpss_entries_new(void)
{
    return g_ptr_array_new_with_free_func(free_entry);
}

GpssEntry *gpss_entries_add(GPtrArray *entries, const char *title, const char *format, ...)
{
    GpssEntry *entry = g_new0(GpssEntry, 1);
    va_list arguments;
    va_start(arguments, format);
    entry->key = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    entry->title = g_strdup(title);
    g_ptr_array_add(entries, entry);
    return entry;
}

/* For a kind that has one entry, which bears the title of the group. */
void gpss_list_single(GpssAssembly *assembly, GPtrArray *entries)
{
    const Kind *kind = find_kind(assembly->asked);
    gpss_entries_add(entries, _(kind->title), "%s", kind->name);
}

static GpssAssembly *prepare(GpssCatalogue *self, const char *key, GError **error)
{
    if (!gpss_key_is_known(key))
        return gpss_refuse(error, _("A document has no item “%s”."), key);
    g_autofree char *model = NULL;
    gpss_key_split(key, &model);
    GpssAssembly *assembly = gpss_catalogue_get_assembly(self, model, error);
    return assembly && (!gpss_key_needs_run(key) || gpss_assembly_run(assembly, error)) ? assembly
                                                                                        : NULL;
}

GPtrArray *gpss_catalogue_list(GpssCatalogue *self, const char *key, bool with_extras,
                               GError **error)
{
    GpssAssembly *assembly = prepare(self, key, error);
    if (!assembly)
        return NULL;
    const Kind *kind = find_kind(key);
    const char *local = gpss_key_split(key, NULL);
    g_autoptr(GPtrArray) all = gpss_entries_new();
    assembly->asked = local;
    assembly->argument = strchr(local, ':') ? strchr(local, ':') + 1 : NULL;
    kind->list(assembly, all);

    bool is_group = g_str_equal(local, kind->group), is_single = false;
    for (guint i = 0; i < all->len && !is_group; i++)
        is_single |= g_str_equal(((GpssEntry *)all->pdata[i])->key, local);
    GPtrArray *entries = gpss_entries_new();
    for (guint i = 0; i < all->len; i++) {
        const GpssEntry *entry = all->pdata[i];
        if (is_single
                ? !g_str_equal(entry->key, local)
                : (entry->is_extra && !with_extras) || !(is_group || extends(entry->key, local)))
            continue;
        GpssEntry *copy =
            gpss_entries_add(entries, entry->title, "%.*s%s", (int)(local - key), key, entry->key);
        copy->section = g_strdup(entry->section);
        copy->is_extra = entry->is_extra;
    }
    return entries;
}

/* In a project with several models, a caption says which it is about. */
static char *dup_caption_name(const GpssAssembly *assembly, const Kind *kind)
{
    char *run = gpss_key_dup_run(assembly->name);
    if (run)
        return run;
    g_auto(GStrv) others = gpss_project_list_models(assembly->project);
    if (assembly->name || !*others || kind->traits & SPANS_MODELS)
        return g_strdup(assembly->name);
    return g_path_get_basename(assembly->model->files[0].name);
}

bool gpss_catalogue_write_entry(GpssCatalogue *self, const GpssEntry *entry, GpssPaper *paper,
                                GError **error)
{
    GpssAssembly *assembly = prepare(self, entry->key, error);
    if (!assembly)
        return false;
    const Kind *kind = find_kind(entry->key);
    const char *argument = gpss_key_split(entry->key, NULL) + strlen(kind->name);
    gpss_paper_keep(paper, gpss_model_ref(assembly->model), (GDestroyNotify)gpss_model_unref);
    g_autofree char *name = dup_caption_name(assembly, kind);
    gpss_paper_set_entry(paper, entry->key, name);
    assembly->paper = paper;
    assembly->is_shown = true;
    bool is_written = kind->write(assembly, argument + (*argument == ':'), error);
    assembly->paper = NULL;
    gpss_paper_set_entry(paper, NULL, NULL);
    return is_written;
}

bool gpss_catalogue_write(GpssCatalogue *self, const char *key, GpssPaper *paper, GError **error)
{
    g_autoptr(GPtrArray) entries = gpss_catalogue_list(self, key, false, error);
    if (entries && entries->len == 0)
        return gpss_refuse(error, _("The project has no “%s” now."), key);
    for (guint i = 0; entries && i < entries->len; i++)
        if (!gpss_catalogue_write_entry(self, entries->pdata[i], paper, error))
            return false;
    return entries != NULL;
}

GpssProgress gpss_catalogue_get_progress(const GpssCatalogue *self)
{
    const GpssAssembly *own = self->assemblies->pdata[0];
    return (GpssProgress){self->cancellable, own->recipe->options->timeout, self->progress,
                          self->data};
}
