#include "lang/editing/links.h"

#include "lang/editing/describe.h"
#include "source/source.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    N_FOLDERS = 3,
    MOST_CANDIDATES = 500, /* in one folder */
    LARGEST_CANDIDATE = 1 << 20,
};

const char *gpss_statement_get_data_file(const GpssStatement *statement)
{
    const GpssExpr *name = statement->verb == GPSS_VERB_OPEN ? statement->operands[0] : NULL;
    return name && name->kind == GPSS_EXPR_STRING ? name->text : NULL;
}

char *gpss_model_dup_linked_path(const GpssModel *model, int32_t file, int line, GpssFiles *files)
{
    for (int32_t i = 1; i < model->n_files; i++)
        if (model->files[i].included_at.file == file && model->files[i].included_at.line == line)
            return g_strdup(model->files[i].path);
    const GpssStatement *statement = gpss_statement_at_line(model, file, line);
    const char *name = statement ? gpss_statement_get_data_file(statement) : NULL;
    return name ? gpss_files_resolve(files, name, NULL, NULL) : NULL;
}

typedef struct {
    const char *wanted;
    GHashTable *times;    /* of each model that includes it, by path */
    GHashTable *included; /* the paths of all that those include */
} Search;

/* NULL unless the file could have an INCLUDE. */
static GpssModel *translate(const char *path, GpssFiles *files)
{
    const char *text = gpss_files_read(files, path, NULL);
    g_autofree char *upper = text ? g_ascii_strup(text, -1) : NULL;
    return upper && strstr(upper, "INCLUDE") ? gpss_model_new(text, "", NULL, files) : NULL;
}

static void try_candidate(Search *search, const char *folder, const char *name)
{
    g_autoptr(GpssFiles) files = gpss_files_new(folder, NULL);
    g_autofree char *path = gpss_files_resolve(files, name, NULL, NULL);
    GStatBuf status;
    if (!path || g_str_equal(path, search->wanted) || g_stat(path, &status) != 0 ||
        status.st_size > LARGEST_CANDIDATE)
        return;
    g_autoptr(GpssModel) model = translate(path, files);
    if (!model || gpss_model_find_file(model, search->wanted) < 0)
        return;
    for (int32_t i = 1; i < model->n_files; i++)
        g_hash_table_add(search->included, g_strdup(model->files[i].path));
    gint64 time = status.st_mtime;
    g_hash_table_insert(search->times, g_steal_pointer(&path), g_memdup2(&time, sizeof time));
}

static void try_folder(Search *search, const char *folder, GCancellable *cancellable)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; entries && count < MOST_CANDIDATES &&
                           !g_cancellable_is_cancelled(cancellable) &&
                           (name = g_dir_read_name(entries));) {
        if (gpss_path_may_be_model(name)) {
            try_candidate(search, folder, name);
            count++;
        }
    }
}

char *gpss_find_including_model(const char *path, GCancellable *cancellable)
{
    g_autoptr(GHashTable) times = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {path, times, included};
    g_autofree char *folder = g_strdup(path);
    for (int i = 0; i < N_FOLDERS; i++) {
        g_autofree char *below = folder;
        folder = g_path_get_dirname(below);
        try_folder(&search, folder, cancellable);
    }

    const char *newest = NULL;
    const gint64 *newest_time = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, times);
    for (gpointer found, time; g_hash_table_iter_next(&each, &found, &time);) {
        if (!g_hash_table_contains(included, found) &&
            (!newest_time || *(gint64 *)time > *newest_time)) {
            newest = found;
            newest_time = time;
        }
    }
    return g_strdup(newest);
}
