#include "lang/editing/command-files.h"

#include "base/lists.h"
#include "lang/editing/uses.h"
#include "source/disk.h"
#include "source/source.h"

#include <glib/gstdio.h>

enum {
    LARGEST_SEARCHED = 1 << 20 /* bytes; a larger text is data */
};

static void free_file(gpointer data)
{
    GpssCommandFile *file = data;
    g_free(file->path);
    g_free(file->name);
    g_clear_pointer(&file->edits, gpss_edits_free);
    gpss_model_unref(file->commands);
    g_free(file);
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

/* Outside comments, or on a line with an error. */
static bool uses_name(const GpssModel *commands, const char *name)
{
    g_autofree char *other = g_strconcat(name, "_", NULL);
    g_autoptr(GpssEdits) trial = gpss_rename_global(commands, name, other, NULL);
    return !trial || trial->list->len > 0;
}

/* Data and notes do not translate either, but they do not begin with a verb. */
static bool holds_statements(const GpssModel *commands)
{
    const char *first = commands->n_unread_words > 0 ? commands->unread_words[0] : "";
    return commands->n_errors == 0 || commands->n_commands > 0 ||
           gpss_word_find(first, strlen(first))->is_verb;
}

/* Appends the texts in the model's folder, in order of name. */
static void list_neighbours(GpssFiles *files, GPtrArray *paths)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(gpss_files_get_model_folder(files), 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        bool is_text = gpss_path_may_be_model(name);
        g_autofree char *path = is_text ? gpss_files_resolve(files, name, NULL, NULL) : NULL;
        GStatBuf status;
        if (path && g_stat(path, &status) == 0 && status.st_size <= LARGEST_SEARCHED &&
            !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
    g_ptr_array_sort(found, gpss_compare_texts);
    g_ptr_array_extend_and_steal(paths, found);
}

GPtrArray *gpss_command_files_find(const GpssModel *model, GpssFiles *files, const GPtrArray *read,
                                   const char *old)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < read->len; i++)
        g_ptr_array_add(paths, g_strdup(read->pdata[i]));
    list_neighbours(files, paths);

    GPtrArray *found = g_ptr_array_new_with_free_func(free_file);
    g_autofree char *own = gpss_files_resolve(files, model->files[0].name, NULL, NULL);
    g_autofree char *word = g_strconcat("\\b", old, "\\b", NULL);
    guint n_rivals = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const char *text =
            gpss_model_find_file(model, path) < 0 ? gpss_files_read(files, path, NULL) : NULL;
        bool is_read = i < read->len, has_name = text && matches(word, text);
        if (!text || g_strcmp0(path, own) == 0 || (!is_read && !has_name))
            continue;
        if (!is_read && matches("^[\\w \\t]*\\bGENERATE\\b", text)) {
            n_rivals += !gpss_file_is_text_report(path);
            continue;
        }
        g_autoptr(GpssModel) commands = gpss_model_new_interactive(text, &model->settings, files);
        has_name = has_name && uses_name(commands, old);
        /* One that runs have read may still forbid the new name, by having it already. */
        if (!holds_statements(commands) || (!has_name && (!is_read || commands->n_errors > 0)))
            continue;
        GpssCommandFile file = {g_strdup(path), g_filename_display_basename(path),
                                g_steal_pointer(&commands), has_name, is_read};
        g_ptr_array_add(found, g_memdup2(&file, sizeof file));
    }
    for (guint i = 0; n_rivals == 0 && i < found->len; i++)
        ((GpssCommandFile *)found->pdata[i])->follows = true;
    return found;
}

bool gpss_command_files_rename(GPtrArray *found, const char *old, const char *name, GError **error)
{
    for (guint i = 0; i < found->len; i++) {
        GpssCommandFile *file = found->pdata[i];
        g_clear_pointer(&file->edits, gpss_edits_free);
        file->edits = file->follows ? gpss_rename_global(file->commands, old, name, error) : NULL;
        if (file->follows && !file->edits) {
            g_prefix_error(error, "%s: ", file->name);
            return false;
        }
    }
    return true;
}
