#include "export/package.h"

#include "base/i18n.h"
#include "source/output.h"

#include <time.h>
#include <zip.h>

/* zlib's usual level. libzip's own choice, 9, takes much longer and gains little. */
#define COMPRESSION_LEVEL 6

typedef struct {
    char *name;
    GBytes *bytes;
    bool compressed;
} Entry;

struct GpssPackage {
    GArray *entries; /* of Entry, in the order of the archive */
};

void gpss_xml_append(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *xml = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, xml);
}

static void clear_entry(gpointer data)
{
    Entry *entry = data;
    g_free(entry->name);
    g_bytes_unref(entry->bytes);
}

GpssPackage *gpss_package_new(void)
{
    GpssPackage *package = g_new(GpssPackage, 1);
    package->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(package->entries, clear_entry);
    return package;
}

void gpss_package_free(GpssPackage *package)
{
    g_array_unref(package->entries);
    g_free(package);
}

void gpss_package_add(GpssPackage *package, const char *name, const char *text, bool compressed)
{
    Entry entry = {g_strdup(name), g_bytes_new(text, strlen(text)), compressed};
    g_array_append_val(package->entries, entry);
}

bool gpss_package_add_figure(GpssPackage *package, const char *name, const GpssFigure *figure,
                             GpssStyle style, GpssFigureFormat format, GError **error)
{
    GBytes *bytes = gpss_figure_render(figure, style, format, error);
    if (!bytes)
        return false;
    Entry entry = {g_strdup(name), bytes, format != GPSS_FIGURE_PNG};
    g_array_append_val(package->entries, entry);
    return true;
}

static bool add_to_archive(zip_t *archive, const Entry *entry, time_t time)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(entry->bytes, &size);
    zip_source_t *source = zip_source_buffer(archive, data, size, 0);
    zip_int64_t index = source ? zip_file_add(archive, entry->name, source, ZIP_FL_ENC_UTF_8) : -1;
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    zip_int32_t method = entry->compressed ? ZIP_CM_DEFLATE : ZIP_CM_STORE;
    return zip_set_file_compression(archive, (zip_uint64_t)index, method, COMPRESSION_LEVEL) == 0 &&
           zip_file_set_mtime(archive, (zip_uint64_t)index, time, 0) == 0;
}

static bool write_archive(const GpssPackage *package, zip_source_t *memory)
{
    zip_t *archive = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    if (!archive)
        return false;
    zip_source_keep(memory);

    /* One date, so that the same document gives the same bytes. A zip holds local time. */
    time_t time = mktime(&(struct tm){.tm_year = 80, .tm_mday = 1, .tm_hour = 12, .tm_isdst = -1});
    bool is_written = true;
    for (guint i = 0; is_written && i < package->entries->len; i++)
        is_written = add_to_archive(archive, &g_array_index(package->entries, Entry, i), time);
    if (is_written && zip_close(archive) == 0)
        return true;
    zip_discard(archive);
    return false;
}

/* NULL if memory runs out. */
static GBytes *pack(const GpssPackage *package)
{
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    GBytes *bytes = NULL;
    zip_stat_t status;
    if (memory && write_archive(package, memory) && zip_source_stat(memory, &status) == 0 &&
        zip_source_open(memory) == 0) {
        g_autofree void *data = g_malloc(status.size);
        if (zip_source_read(memory, data, status.size) == (zip_int64_t)status.size)
            bytes = g_bytes_new_take(g_steal_pointer(&data), status.size);
        zip_source_close(memory);
    }
    zip_source_free(memory);
    return bytes;
}

bool gpss_package_save(GpssPackage *package, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = pack(package);
    if (!bytes) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                            _("There is not enough memory for the document"));
        return false;
    }
    return gpss_write_output(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
