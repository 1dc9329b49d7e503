#include "source/files.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/platform.h"
#include "source/source.h"

#include <gio/gio.h>
#include <string.h>

enum {
    MAX_NAME = 1024
};

/* What the first reading of a file gave. */
typedef struct {
    char *text;
    GpssSourceFormat format; /* its encoding and byte order mark alone */
    GError *error;
    guint n_writes;
} Reading;

struct GpssFiles {
    char *model_folder;
    GPtrArray *allowed; /* real paths, each ending in a separator */
    GMutex lock;
    GHashTable *readings; /* path -> Reading */
    GHashTable *offers;   /* path -> GRefString */
};

static void reading_free(gpointer data)
{
    Reading *reading = data;
    g_free(reading->text);
    g_clear_error(&reading->error);
    g_free(reading);
}

static void allow(GpssFiles *files, const char *folder)
{
    g_autofree char *real = gpss_real_path(folder, false);
    if (real)
        g_ptr_array_add(files->allowed, g_build_filename(real, G_DIR_SEPARATOR_S, NULL));
}

GpssFiles *gpss_files_new(const char *model_folder, const char *const *also_allowed)
{
    GpssFiles *files = g_atomic_rc_box_new0(GpssFiles);
    files->model_folder = g_canonicalize_filename(model_folder, NULL);
    files->allowed = g_ptr_array_new_with_free_func(g_free);
    files->readings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, reading_free);
    files->offers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                          (GDestroyNotify)g_ref_string_release);
    g_mutex_init(&files->lock);
    allow(files, files->model_folder);
    for (const char *const *folder = also_allowed; folder && *folder; folder++)
        allow(files, *folder);
    return files;
}

GpssFiles *gpss_files_new_like(const GpssFiles *other)
{
    GpssFiles *files = gpss_files_new(other->model_folder, NULL);
    for (guint i = 0; i < other->allowed->len; i++)
        g_ptr_array_add(files->allowed, g_strdup(other->allowed->pdata[i]));
    GMutex *lock = (GMutex *)&other->lock;
    GHashTableIter each;
    g_mutex_lock(lock);
    g_hash_table_iter_init(&each, other->offers);
    for (gpointer path, text; g_hash_table_iter_next(&each, &path, &text);)
        gpss_files_offer_text(files, path, text);
    g_mutex_unlock(lock);
    return files;
}

GpssFiles *gpss_files_new_beside(const GpssFiles *other, const char *path)
{
    GpssFiles *files = gpss_files_new_like(other);
    g_free(files->model_folder);
    files->model_folder = g_path_get_dirname(path);
    return files;
}

GpssFiles *gpss_files_ref(GpssFiles *files)
{
    return g_atomic_rc_box_acquire(files);
}

static void clear(gpointer data)
{
    GpssFiles *files = data;
    g_free(files->model_folder);
    g_ptr_array_unref(files->allowed);
    g_hash_table_unref(files->readings);
    g_hash_table_unref(files->offers);
    g_mutex_clear(&files->lock);
}

void gpss_files_unref(GpssFiles *files)
{
    g_atomic_rc_box_release_full(files, clear);
}

static bool is_allowed(const GpssFiles *files, const char *path)
{
    for (guint i = 0; i < files->allowed->len; i++)
        if (g_str_has_prefix(path, files->allowed->pdata[i]))
            return true;
    return false;
}

static bool is_on_server(const char *path, const char *server)
{
    g_autofree char *own = gpss_platform_dup_server(path);
    return g_strcmp0(own, server) == 0;
}

/* Merely looking at another computer's folder makes Windows offer it the user's password. */
static bool may_look_at(const GpssFiles *files, const char *path)
{
    g_autofree char *server = gpss_platform_dup_server(path);
    bool is_known = !server || is_on_server(files->model_folder, server);
    for (guint i = 0; !is_known && i < files->allowed->len; i++)
        is_known = is_on_server(files->allowed->pdata[i], server);
    return is_known;
}

const char *gpss_files_get_model_folder(const GpssFiles *files)
{
    return files->model_folder;
}

char *gpss_files_resolve(GpssFiles *files, const char *name, const char *beside, GError **error)
{
    if (!*name || strlen(name) > MAX_NAME)
        return gpss_refuse_file(
            error, _("The file name is empty or too long. Give one such as \"data.txt\"."));
    if (!gpss_platform_can_name_file(name))
        return gpss_refuse_file(
            error, _("Windows lets no file have the name “%s”. Give one such as \"data.txt\"."),
            name);
    g_autofree char *portable = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *folder = beside ? g_path_get_dirname(beside) : g_strdup(files->model_folder);
    g_autofree char *whole = g_path_is_absolute(portable)
                                 ? g_strdup(portable)
                                 : g_build_filename(folder, portable, NULL);
    g_autofree char *path = may_look_at(files, whole) ? gpss_real_path(whole, true) : NULL;
    if (path && is_allowed(files, path))
        return g_steal_pointer(&path);

    return gpss_refuse_file(
        error,
        _("“%s” is outside the model’s folder. Put the file beside the model, or allow its "
          "folder."),
        name);
}

static Reading *read_first(const char *path)
{
    Reading *reading = g_new0(Reading, 1);
    /* Opening a pipe would block where Stop cannot reach. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *name = g_filename_display_name(path);
        gpss_refuse_file(&reading->error, _("“%s” is not an ordinary file. Name a text file."),
                         name);
        return reading;
    }
    g_autoptr(GpssSource) source = gpss_source_load(path, NULL, &reading->error);
    if (source) {
        reading->text = g_steal_pointer(&source->text);
        reading->format = (GpssSourceFormat){.encoding = source->format.encoding,
                                             .has_bom = source->format.has_bom,
                                             .line_end = "\n"};
    }
    return reading;
}

/* The encoding stays that of the file on the disk, in case the model writes it. */
static void take_offer(Reading *reading, const char *text)
{
    if (!reading->text)
        reading->format =
            (GpssSourceFormat){.encoding = g_intern_static_string("UTF-8"), .line_end = "\n"};
    g_clear_error(&reading->error);
    g_free(reading->text);
    reading->text = g_strdup(text);
}

static Reading *get_reading(GpssFiles *files, const char *path)
{
    g_mutex_lock(&files->lock);
    Reading *reading = g_hash_table_lookup(files->readings, path);
    if (!reading) {
        const char *offer = g_hash_table_lookup(files->offers, path);
        reading = read_first(path);
        if (offer)
            take_offer(reading, offer);
        g_hash_table_insert(files->readings, g_strdup(path), reading);
    }
    g_mutex_unlock(&files->lock);
    return reading;
}

const char *gpss_files_read(GpssFiles *files, const char *path, GError **error)
{
    const Reading *reading = get_reading(files, path);
    if (reading->error)
        g_propagate_error(error, g_error_copy(reading->error));
    return reading->text;
}

bool gpss_files_write(GpssFiles *files, const char *path, const char *text, GError **error)
{
    /* A replay must find what the run found, so the old contents are kept first. */
    Reading *old = get_reading(files, path);
    g_autoptr(GBytes) bytes = old->text ? gpss_source_encode(&old->format, text, NULL) : NULL;
    if (!bytes)
        bytes = g_bytes_new_static(text, strlen(text));
    if (!gpss_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        return false;
    g_mutex_lock(&files->lock);
    old->n_writes++;
    g_mutex_unlock(&files->lock);
    return true;
}

GHashTable *gpss_files_list_texts(GpssFiles *files)
{
    GHashTable *texts = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter each;
    g_mutex_lock(&files->lock);
    g_hash_table_iter_init(&each, files->readings);
    for (gpointer path, value; g_hash_table_iter_next(&each, &path, &value);) {
        const Reading *reading = value;
        if (reading->text || g_error_matches(reading->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
            g_hash_table_insert(texts, path, reading->text);
    }
    g_mutex_unlock(&files->lock);
    return texts;
}

void gpss_files_set_text(GpssFiles *files, const char *path, const char *text)
{
    g_mutex_lock(&files->lock);
    if (!g_hash_table_contains(files->readings, path)) {
        g_autofree char *name = g_filename_display_name(path);
        Reading *reading = g_new0(Reading, 1);
        *reading = (Reading){g_strdup(text),
                             {.encoding = g_intern_static_string("UTF-8"), .line_end = "\n"}};
        if (!text)
            g_set_error(&reading->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                        _("There is no file “%s”. Check its name and folder."), name);
        g_hash_table_insert(files->readings, g_strdup(path), reading);
    }
    g_mutex_unlock(&files->lock);
}

void gpss_files_offer_text(GpssFiles *files, const char *path, char *text)
{
    g_mutex_lock(&files->lock);
    g_hash_table_insert(files->offers, g_strdup(path), g_ref_string_acquire(text));
    g_mutex_unlock(&files->lock);
}

void gpss_files_withdraw_offers(GpssFiles *files)
{
    g_mutex_lock(&files->lock);
    g_hash_table_remove_all(files->offers);
    g_mutex_unlock(&files->lock);
}

GArray *gpss_files_list_uses(GpssFiles *files)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(GpssFileUse));
    GHashTableIter each;
    g_mutex_lock(&files->lock);
    g_hash_table_iter_init(&each, files->readings);
    for (gpointer path, value; g_hash_table_iter_next(&each, &path, &value);) {
        const Reading *reading = value;
        GpssFileUse use = {path, reading->text, reading->n_writes};
        g_array_append_val(uses, use);
    }
    g_mutex_unlock(&files->lock);
    return uses;
}

char *gpss_files_dup_relative_name(const GpssFiles *files, const char *path)
{
    g_autofree char *real = gpss_real_path(files->model_folder, false);
    g_autofree char *folder = real ? g_build_filename(real, G_DIR_SEPARATOR_S, NULL) : NULL;
    return folder && g_str_has_prefix(path, folder)
               ? g_strdelimit(g_strdup(path + strlen(folder)), G_DIR_SEPARATOR_S, '/')
               : NULL;
}
