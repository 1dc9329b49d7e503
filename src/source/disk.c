#include "source/disk.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/platform.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

enum {
    MAX_NAME_BYTES = 255
};

static void set_read_error(const char *path, int code, int most_mib, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    if (code == ENOENT)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("There is no file “%s”. Check its name and folder."), name);
    else if (code == EFBIG)
        gpss_refuse_file(
            error,
            _("“%s” is larger than %d MiB, the most that can be read. Check that it is the "
              "right file."),
            name, most_mib);
    else
        gpss_refuse_file(error, _("“%s” cannot be read: %s."), name, g_strerror(code));
}

/* Gives an errno. A pipe has no size to check beforehand, so the limit applies while reading. */
static int read_all(const char *path, guint most, GByteArray *contents)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > most)
        return EFBIG;
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return errno;
    guint8 chunk[16384];
    while (contents->len <= most && !feof(file) && !ferror(file))
        g_byte_array_append(contents, chunk, fread(chunk, 1, sizeof chunk, file));
    int code = ferror(file) ? errno : 0;
    fclose(file);
    return contents->len > most ? EFBIG : code;
}

GBytes *gpss_read_file(const char *path, GError **error)
{
    return gpss_read_file_up_to(path, GPSS_SOURCE_MAX_MIB, error);
}

GBytes *gpss_read_file_up_to(const char *path, int most_mib, GError **error)
{
    g_autoptr(GByteArray) contents = g_byte_array_new();
    int code = read_all(path, (guint)most_mib << 20, contents);
    if (code != 0) {
        set_read_error(path, code, most_mib, error);
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

char *gpss_real_path(const char *path, bool any_case)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *whole =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(current, path, NULL);
    return gpss_platform_resolve_path(whole, any_case);
}

bool gpss_path_has_suffix(const char *path, const char *suffix)
{
    gsize length = strlen(path), wanted = strlen(suffix);
    return length >= wanted && g_ascii_strcasecmp(path + length - wanted, suffix) == 0;
}

char *gpss_path_add_suffix(const char *path, const char *suffix)
{
    g_autofree char *name = g_path_get_basename(path);
    if (strlen(name) + strlen(suffix) <= MAX_NAME_BYTES)
        return g_strconcat(path, suffix, NULL);

    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
    g_autofree char *ending = g_strdup_printf("~%.8s%s", checksum, suffix);
    const char *cut = g_utf8_find_prev_char(name, name + MAX_NAME_BYTES - strlen(ending) + 1);
    g_autofree char *start = g_strndup(path, strlen(path) - strlen(cut ? cut : name));
    return g_strconcat(start, ending, NULL);
}

bool gpss_path_may_be_model(const char *path)
{
    return gpss_path_has_suffix(path, ".gps") || gpss_path_has_suffix(path, ".gpss") ||
           gpss_path_has_suffix(path, ".txt");
}
