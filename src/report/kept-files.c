#include "report/kept-files.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "report/line-changes.h"

#include <string.h>

enum {
    MOST_KEPT_BYTES = 256 << 10, /* of one file */
    SHOWN_DIGITS = 12,           /* of a checksum */
    MOST_SHOWN_CHANGES = 50,
};

static void clear_file(gpointer data)
{
    GpssKeptFile *file = data;
    g_free(file->name);
    g_free(file->text);
    g_free(file->checksum);
}

GArray *gpss_kept_files_new(void)
{
    return gpss_array_new(sizeof(GpssKeptFile), clear_file);
}

void gpss_kept_files_add(GArray *kept, const char *name, const char *text, const char *checksum)
{
    GpssKeptFile file = {g_strdup(name), g_strdup(text), g_strdup(checksum)};
    g_array_append_val(kept, file);
}

static char *dup_checksum(const char *text)
{
    return text ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1) : NULL;
}

static gint compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(((const GpssKeptFile *)a)->name, ((const GpssKeptFile *)b)->name);
}

void gpss_kept_files_collect(GArray *kept, const GpssRecipe *recipe)
{
    if (!recipe->files)
        return;
    g_autoptr(GHashTable) texts = gpss_files_list_texts(recipe->files);
    const GpssModel *model = recipe->model;
    for (int32_t i = 1; i < model->n_files; i++)
        g_hash_table_insert(texts, (char *)model->files[i].path, (char *)model->files[i].text);

    GHashTableIter each;
    g_hash_table_iter_init(&each, texts);
    for (gpointer path, text; g_hash_table_iter_next(&each, &path, &text);) {
        /* A project is handed on with its folder, and must not carry what lies elsewhere. */
        g_autofree char *name = gpss_files_dup_relative_name(recipe->files, path);
        bool fits = name && text && strlen(text) <= MOST_KEPT_BYTES;
        g_autofree char *checksum = fits ? NULL : dup_checksum(text);
        gpss_kept_files_add(kept, name ? name : path, fits ? text : NULL, checksum);
    }
    g_array_sort(kept, compare_names);
}

GpssFiles *gpss_kept_files_restore(const GArray *kept, const GpssFiles *present, GError **error)
{
    g_autoptr(GpssFiles) files = gpss_files_new_like(present);
    for (guint i = 0; i < kept->len; i++) {
        const GpssKeptFile *file = &g_array_index(kept, GpssKeptFile, i);
        g_autofree char *path = gpss_files_resolve(files, file->name, NULL, error);
        if (!path)
            return NULL;
        if (!file->checksum) {
            gpss_files_set_text(files, path, file->text);
            continue;
        }
        g_autofree char *now = dup_checksum(gpss_files_read(files, path, NULL));
        if (g_strcmp0(now, file->checksum) != 0)
            return gpss_refuse_file(
                error,
                _("“%s” has changed since this run read it. Put the earlier file back, or "
                  "run the model again."),
                file->name);
    }
    return g_steal_pointer(&files);
}

void gpss_kept_files_describe(const GArray *kept, GHashTable *left_out, GString *out)
{
    for (guint i = 0; i < kept->len; i++) {
        const GpssKeptFile *file = &g_array_index(kept, GpssKeptFile, i);
        g_autofree char *checksum =
            file->text ? dup_checksum(file->text) : g_strdup(file->checksum);
        if (!checksum || (left_out && g_hash_table_contains(left_out, file->name)))
            continue;
        /* Translators: a file's name, and the start of its checksum. */
        g_string_append_printf(out, _("File %s, fingerprint %.*s"), file->name, SHOWN_DIGITS,
                               checksum);
        g_string_append_c(out, '\n');
    }
}

static const char *find_text(const GArray *kept, const char *name)
{
    for (guint i = 0; i < kept->len; i++)
        if (g_str_equal(g_array_index(kept, GpssKeptFile, i).name, name))
            return g_array_index(kept, GpssKeptFile, i).text;
    return NULL;
}

static bool differ_in_few_lines(const char *const *texts, guint count)
{
    g_autoptr(GpssSheet) trial = gpss_sheet_new("");
    for (guint i = 0; i <= count; i++)
        gpss_sheet_add_column(trial, "", "", NULL);
    gpss_sheet_add_line_changes(trial, texts, count, true);
    return gpss_sheet_count_rows(trial) > 0 && gpss_sheet_count_rows(trial) <= MOST_SHOWN_CHANGES;
}

GHashTable *gpss_kept_files_compare(GpssSheet *sheet, const GArray *const *runs, guint count)
{
    GHashTable *shown = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree const char **texts = g_new0(const char *, count + 1);
    for (guint i = 0; count > 0 && i < runs[0]->len; i++) {
        char *name = g_array_index(runs[0], GpssKeptFile, i).name;
        for (guint k = 0; k < count; k++)
            texts[k] = find_text(runs[k], name);
        if (g_strv_length((GStrv)texts) < count || !differ_in_few_lines(texts, count))
            continue;
        gpss_sheet_add_empty(sheet);
        for (guint k = 0; k < count; k++)
            gpss_sheet_add_text(sheet, name);
        gpss_sheet_add_line_changes(sheet, texts, count, true);
        g_hash_table_add(shown, name);
    }
    return shown;
}

gsize gpss_kept_files_count_bytes(const GArray *kept)
{
    gsize bytes = 0;
    for (guint i = 0; i < kept->len; i++) {
        const char *text = g_array_index(kept, GpssKeptFile, i).text;
        bytes += text ? strlen(text) : 0;
    }
    return bytes;
}
