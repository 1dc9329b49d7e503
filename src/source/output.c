#include "source/output.h"

#include "base/error.h"
#include "base/i18n.h"
#include "source/disk.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

static void (*notifier)(const char *message);

void gpss_output_set_notifier(void (*notify)(const char *message))
{
    notifier = notify;
}

char *gpss_output_dup_checksum(const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
}

/* A file for each output, so that programs running side by side never write the same record.
 * With a `model`, it is the record that the user chose that output for it. */
static char *dup_record_path(const char *path, const char *model)
{
    g_autofree char *real = gpss_real_path(path, false);
    g_autofree char *subject = g_strjoin("\n", real ? real : path, model, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, subject, -1);
    return g_build_filename(g_get_user_cache_dir(), GETTEXT_PACKAGE, "outputs", name, NULL);
}

static void record(const char *path, const char *model, const char *checksum)
{
    g_autofree char *record_path = dup_record_path(path, model);
    g_autofree char *folder = g_path_get_dirname(record_path);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        g_file_set_contents_full(record_path, checksum, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

void gpss_output_note_chosen_for(const char *path, const char *model)
{
    record(path, model, "");
}

bool gpss_output_is_chosen_for(const char *path, const char *model)
{
    g_autofree char *record_path = dup_record_path(path, model);
    return g_file_test(record_path, G_FILE_TEST_EXISTS);
}

/* `checksum` is the file's, or NULL if it cannot be read. */
static GpssOutputState judge(const char *path, const char *checksum)
{
    GStatBuf status;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_stat(path, &status) != 0 ||
        status.st_size == 0)
        return GPSS_OUTPUT_EMPTY;
    g_autofree char *record_path = dup_record_path(path, NULL);
    g_autofree char *recorded = NULL;
    if (!g_file_get_contents(record_path, &recorded, NULL, NULL))
        return GPSS_OUTPUT_FOREIGN;
    return g_strcmp0(recorded, checksum) == 0 ? GPSS_OUTPUT_OURS : GPSS_OUTPUT_EDITED;
}

GpssOutputState gpss_output_get_state(const char *path)
{
    g_autofree char *checksum = gpss_output_dup_checksum(path);
    return judge(path, checksum);
}

/* The suffix stays last, so that the copy opens in the same program. */
static char *name_copy(const char *path, guint attempt)
{
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    const char *suffix = dot ? dot : "";
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(suffix));
    g_autofree char *ending = attempt == 1 ? g_strconcat(".old", suffix, NULL)
                                           : g_strdup_printf(".old-%u%s", attempt, suffix);
    return gpss_path_add_suffix(stem, ending);
}

static char *keep_copy(const char *path, GError **error)
{
    g_autoptr(GFile) original = g_file_new_for_path(path);
    for (guint attempt = 1;; attempt++) {
        g_autofree char *copy_path = name_copy(path, attempt);
        g_autoptr(GFile) copy = g_file_new_for_path(copy_path);
        g_autoptr(GError) cause = NULL;
        if (g_file_copy(original, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, &cause))
            return g_steal_pointer(&copy_path);
        if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_EXISTS) ||
            g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
            continue;
        g_autofree char *name = g_filename_display_name(path);
        return gpss_refuse_file(
            error,
            _("“%s” is left as it is, because no copy of it can be kept (%s). Choose "
              "another name or folder."),
            name, cause->message);
    }
}

static void tell_of_copy(const char *path, const char *copy)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *copy_name = g_filename_display_basename(copy);
    g_autofree char *message =
        g_strdup_printf(_("The earlier “%s” is kept as “%s”."), name, copy_name);
    if (notifier)
        notifier(message);
}

bool gpss_write_output(const char *path, const void *data, gsize size, GError **error)
{
    g_autofree char *old = gpss_output_dup_checksum(path);
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, size);
    GpssOutputState state = g_strcmp0(old, checksum) == 0 ? GPSS_OUTPUT_OURS : judge(path, old);
    bool precious = state == GPSS_OUTPUT_EDITED || state == GPSS_OUTPUT_FOREIGN;
    g_autofree char *copy = precious ? keep_copy(path, error) : NULL;
    if (precious && !copy)
        return false;
    if (!gpss_write_file(path, data, size, error)) {
        if (copy)
            g_unlink(copy);
        return false;
    }
    record(path, NULL, checksum);
    if (copy)
        tell_of_copy(path, copy);
    return true;
}

void gpss_output_disown(const char *path)
{
    /* No checksum matches this, so the file is never taken for ours alone. */
    record(path, NULL, "revised");
}

char *gpss_revise_output(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *copy = keep_copy(path, error);
    if (!copy)
        return NULL;
    if (!gpss_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)) {
        g_unlink(copy);
        return NULL;
    }
    gpss_output_disown(path);
    return g_steal_pointer(&copy);
}
