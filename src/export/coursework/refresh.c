/* From the keys in a document to their entries and numbers. */
#include "export/coursework/refresh.h"

#include "base/i18n.h"
#include "export/coursework/assembly.h"
#include "export/living/mark.h"
#include "report/measure.h"

#include <string.h>

#define MEAN "mean:"

typedef struct {
    GpssCatalogue *catalogue;
    GpssPaper *paper;
    GHashTable *written; /* the keys of entries, each with its failure or NULL */
} Maker;

/* A number that a model's run is to give. */
typedef struct {
    GpssAnswer *answer;
    GpssAssembly *assembly;
    guint index; /* among its expressions */
} Wish;

/* A word processor also puts a capital at the start of a sentence. `key` is returned as it is if
 * that would not make it an entry's. */
static char *undo_capital(const char *key)
{
    g_autofree char *lower = g_strdup(key);
    char *kind = lower + (gpss_key_split(key, NULL) - key);
    *kind = g_ascii_tolower(*kind);
    return g_strdup(gpss_key_is_known(lower) ? lower : key);
}

static void wish_number(Maker *self, const char *key, GpssAnswer *answer, GArray *wishes)
{
    g_autofree char *model = NULL;
    const char *expression = gpss_key_split(key, &model);
    g_autoptr(GError) error = NULL;
    GpssAssembly *assembly = gpss_catalogue_get_assembly(self->catalogue, model, &error);
    if (!assembly) {
        answer->failure = g_strdup(error->message);
        return;
    }
    Wish wish = {answer, assembly, assembly->expressions->len};
    g_ptr_array_add(assembly->expressions, g_strdup(expression));
    g_array_append_val(wishes, wish);
}

static bool is_mean(const char *key)
{
    return g_ascii_strncasecmp(key, MEAN, strlen(MEAN)) == 0;
}

static void answer_mean(Maker *self, const char *key, GpssAnswer *answer)
{
    g_autoptr(GError) error = NULL;
    GpssAssembly *assembly = gpss_catalogue_get_assembly(self->catalogue, NULL, &error);
    answer->number = assembly ? gpss_write_study_mean(assembly, key + strlen(MEAN), &error) : NULL;
    answer->failure = error ? g_strdup(error->message) : NULL;
}

static void answer_number(Maker *self, const Wish *wish)
{
    const GpssRunResults *results =
        gpss_catalogue_get_results(self->catalogue, wish->assembly->name, NULL);
    if (!results)
        return;
    const GpssWatchValue *value = results->values->pdata[wish->index];
    if (value->error) {
        wish->answer->failure = g_strdup(value->error);
        return;
    }
    g_autofree char *text = gpss_measure_value_to_prose(value, wish->assembly->model);
    wish->answer->number = g_strdelimit(gpss_text_clean(text), "\n", ' ');
}

/* An entry's name may really hold a dash or curled quotes, so it is first tried as it stands. */
static GPtrArray *list_entries(Maker *self, const char *typed, const char *plain, GError **error)
{
    g_autofree char *key = undo_capital(typed);
    g_autoptr(GPtrArray) entries = gpss_catalogue_list(self->catalogue, key, false, NULL);
    return entries && entries->len > 0 ? g_steal_pointer(&entries)
                                       : gpss_catalogue_list(self->catalogue, plain, false, error);
}

static void answer_entries(Maker *self, const char *typed, const char *plain, GpssAnswer *answer)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) entries = list_entries(self, typed, plain, &error);
    if (!entries || entries->len == 0) {
        answer->failure = entries ? g_strdup_printf(_("The project has no “%s” now."), plain)
                                  : g_strdup(error->message);
        return;
    }
    answer->entries = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < entries->len; i++) {
        const GpssEntry *entry = entries->pdata[i];
        if (!g_hash_table_contains(self->written, entry->key)) {
            g_autoptr(GError) cause = NULL;
            gpss_catalogue_write_entry(self->catalogue, entry, self->paper, &cause);
            g_hash_table_insert(self->written, g_strdup(entry->key),
                                cause ? g_strdup(cause->message) : NULL);
        }
        g_ptr_array_add(answer->entries, g_strdup(entry->key));
        if (!answer->failure)
            answer->failure = g_strdup(g_hash_table_lookup(self->written, entry->key));
    }
}

static char *dup_plain_key(const char *typed)
{
    g_autofree char *straight = gpss_undo_autocorrection(typed);
    return undo_capital(straight);
}

/* The record tells of all that was made before it. */
static int put_record_last(gconstpointer a, gconstpointer b)
{
    return (g_ascii_strcasecmp(*(char *const *)a, "record") == 0) -
           (g_ascii_strcasecmp(*(char *const *)b, "record") == 0);
}

GpssRefreshReport *gpss_coursework_refresh(GpssLivingDocument *document, GpssCatalogue *catalogue,
                                           GpssStyle style, GCancellable *cancellable,
                                           GError **error)
{
    g_autoptr(GpssPaper) paper = gpss_paper_new("");
    paper->figure_style = style;
    paper->is_for_refresh = true;
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Maker self = {catalogue, paper, written};
    g_autoptr(GHashTable) answers = gpss_answers_new();
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    g_autoptr(GPtrArray) keys = gpss_living_document_list_keys(document);
    g_autoptr(GPtrArray) entry_keys = g_ptr_array_new();
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *plain = dup_plain_key(keys->pdata[i]);
        if (gpss_key_is_known(plain) || is_mean(plain))
            g_ptr_array_add(entry_keys, keys->pdata[i]);
        else
            wish_number(&self, plain, gpss_answers_add(answers, keys->pdata[i]), wishes);
    }
    g_ptr_array_sort(entry_keys, put_record_last);
    for (guint i = 0; i < wishes->len; i++)
        answer_number(&self, &g_array_index(wishes, Wish, i));
    for (guint i = 0; i < entry_keys->len && gpss_catalogue_check(catalogue, NULL); i++) {
        const char *typed = entry_keys->pdata[i];
        g_autofree char *plain = dup_plain_key(typed);
        if (is_mean(plain))
            answer_mean(&self, plain, gpss_answers_add(answers, typed));
        else
            answer_entries(&self, typed, plain, gpss_answers_add(answers, typed));
    }
    if (!gpss_catalogue_check(catalogue, error))
        return NULL;
    gpss_catalogue_add_properties(catalogue, paper);
    g_auto(GpssProgress) progress = gpss_catalogue_get_progress(catalogue);
    gpss_progress_begin(&progress);
    GpssRefreshReport *report =
        gpss_living_document_refresh(document, paper, answers, cancellable, error);
    for (guint i = 0; report && i < paper->warnings->len; i++)
        g_ptr_array_add(report->notes, g_strdup(paper->warnings->pdata[i]));
    return report;
}
