/* Linked in place of source/files.c, so that no generated model reaches the disk. */
#include "source/files.h"

#include <gio/gio.h>

struct GpssFiles {
    int unused;
};

GpssFiles *gpss_files_new(const char *model_folder, const char *const *also_allowed)
{
    return g_atomic_rc_box_new0(GpssFiles);
}

GpssFiles *gpss_files_ref(GpssFiles *files)
{
    return g_atomic_rc_box_acquire(files);
}

void gpss_files_unref(GpssFiles *files)
{
    g_atomic_rc_box_release(files);
}

char *gpss_files_resolve(GpssFiles *files, const char *name, const char *beside, GError **error)
{
    if (*name && *name != '/')
        return g_strdup(name);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED, "Refused.");
    return NULL;
}

/* The first letter of the name chooses the contents. */
const char *gpss_files_read(GpssFiles *files, const char *path, GError **error)
{
    switch (*path) {
    case 'i':
        return "Rate EQU 2\nADVANCE Rate\n";
    case 'l':
        return "12\n\nthree words here\n-4.5";
    case 's':
        return "INCLUDE \"self\"\n";
    default:
        g_set_error_literal(error, G_IO_ERROR,
                            *path == 'x' ? G_IO_ERROR_FAILED : G_IO_ERROR_NOT_FOUND, "Unread.");
        return NULL;
    }
}

bool gpss_files_write(GpssFiles *files, const char *path, const char *text, GError **error)
{
    return true;
}

GpssFiles *gpss_files_new_like(const GpssFiles *other)
{
    return gpss_files_new(NULL, NULL);
}

GHashTable *gpss_files_list_texts(GpssFiles *files)
{
    return g_hash_table_new(g_str_hash, g_str_equal);
}

void gpss_files_set_text(GpssFiles *files, const char *path, const char *text)
{
}

char *gpss_files_dup_relative_name(const GpssFiles *files, const char *path)
{
    return g_strdup(path);
}
