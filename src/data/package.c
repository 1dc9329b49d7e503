#include "data/package.h"

#include "base/error.h"
#include "base/i18n.h"
#include "figure/text.h"

#include <libxml/parser.h>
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
    GPtrArray *entries; /* of Entry, in the order of the archive */
    GHashTable *names;  /* the same, by name */
    gsize xml_left;     /* how many bytes may still be parsed */
};

static void free_entry(gpointer data)
{
    Entry *entry = data;
    g_free(entry->name);
    g_bytes_unref(entry->bytes);
    g_free(entry);
}

GpssPackage *gpss_package_new(void)
{
    GpssPackage *package = g_new(GpssPackage, 1);
    *package = (GpssPackage){g_ptr_array_new_with_free_func(free_entry),
                             g_hash_table_new(g_str_hash, g_str_equal), G_MAXSIZE};
    return package;
}

void gpss_package_free(GpssPackage *package)
{
    g_ptr_array_unref(package->entries);
    g_hash_table_unref(package->names);
    g_free(package);
}

void gpss_package_put(GpssPackage *package, const char *name, GBytes *bytes, bool compressed)
{
    Entry *entry = g_hash_table_lookup(package->names, name);
    if (!entry) {
        entry = g_new0(Entry, 1);
        entry->name = g_strdup(name);
        g_ptr_array_add(package->entries, entry);
        g_hash_table_insert(package->names, entry->name, entry);
    }
    g_autoptr(GBytes) old = entry->bytes;
    entry->bytes = g_bytes_ref(bytes);
    entry->compressed = compressed;
}

void gpss_package_add(GpssPackage *package, const char *name, const char *text, bool compressed)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    gpss_package_put(package, name, bytes, compressed);
}

GBytes *gpss_package_get(const GpssPackage *package, const char *name)
{
    const Entry *entry = g_hash_table_lookup(package->names, name);
    return entry ? entry->bytes : NULL;
}

GStrv gpss_package_list(const GpssPackage *package, const char *start)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < package->entries->len; i++) {
        const Entry *entry = package->entries->pdata[i];
        if (g_str_has_prefix(entry->name, start))
            g_strv_builder_add(names, entry->name);
    }
    return g_strv_builder_end(names);
}

void gpss_package_remove(GpssPackage *package, const char *name)
{
    Entry *entry = g_hash_table_lookup(package->names, name);
    if (g_hash_table_remove(package->names, name))
        g_ptr_array_remove(package->entries, entry);
}

bool gpss_package_may_parse(GpssPackage *package, GBytes *bytes, GError **error)
{
    if (g_bytes_get_size(bytes) > package->xml_left)
        return gpss_refuse_file(error,
                                _("its text and styles unpack to more than the limit of %d MiB"),
                                GPSS_PACKAGE_MAX_XML_MIB);
    package->xml_left -= g_bytes_get_size(bytes);
    return true;
}

static void ignore_error(void *data, const char *format, ...)
{
}

void gpss_xml_prepare(void)
{
    static gsize is_ready;
    if (g_once_init_enter(&is_ready)) {
        xmlInitParser();
        g_once_init_leave(&is_ready, 1);
    }
    /* Errors of encoding are printed whatever the options say. The handler is the thread's own. */
    xmlSetGenericErrorFunc(NULL, ignore_error);
}

/* From the archive's own list, so nothing has been unpacked yet. */
static bool check_size(zip_t *archive, GError **error)
{
    zip_uint64_t count = (zip_uint64_t)zip_get_num_entries(archive, 0);
    zip_uint64_t left = (zip_uint64_t)GPSS_PACKAGE_MAX_MIB << 20;
    if (count > GPSS_PACKAGE_MAX_FILES)
        return gpss_refuse_file(error, _("it has more parts than the limit of %d"),
                                GPSS_PACKAGE_MAX_FILES);
    zip_stat_t status;
    for (zip_uint64_t i = 0; i < count && zip_stat_index(archive, i, 0, &status) == 0; i++) {
        if (status.size > left)
            return gpss_refuse_file(error, _("it unpacks to more than the limit of %d MiB"),
                                    GPSS_PACKAGE_MAX_MIB);
        left -= status.size;
    }
    return true;
}

/* Never more than the size that it claims. Reading to the end checks its checksum. */
static bool unpack_entry(GpssPackage *package, zip_t *archive, zip_uint64_t index)
{
    zip_stat_t status;
    zip_file_t *file =
        zip_stat_index(archive, index, 0, &status) == 0 && !gpss_package_get(package, status.name)
            ? zip_fopen_index(archive, index, 0)
            : NULL;
    if (!file)
        return false;
    char *data = g_malloc(status.size + 1);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, status.size);
    bool is_sound = zip_fread(file, data, status.size + 1) == (zip_int64_t)status.size &&
                    zip_fread(file, data + status.size, 1) == 0;
    if (zip_fclose(file) != 0 || !is_sound)
        return false;
    gpss_package_put(package, status.name, bytes, status.comp_method != ZIP_CM_STORE);
    return true;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)

GpssPackage *gpss_package_unpack(GBytes *bytes, GError **error)
{
    zip_source_t *source =
        zip_source_buffer_create(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
    g_autoptr(zip_t) archive = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!archive) {
        zip_source_free(source);
        return gpss_refuse_file(
            error, _("it is damaged, protected by a password, or in another format than "
                     "its name says"));
    }
    if (!check_size(archive, error))
        return NULL;
    g_autoptr(GpssPackage) package = gpss_package_new();
    package->xml_left = (gsize)GPSS_PACKAGE_MAX_XML_MIB << 20;
    for (zip_uint64_t i = 0; i < (zip_uint64_t)zip_get_num_entries(archive, 0); i++) {
        if (!unpack_entry(package, archive, i)) {
            const char *name = zip_get_name(archive, i, 0);
            g_autofree char *shown = gpss_text_clean(name ? name : "");
            return gpss_refuse_file(error, _("its part “%s” is damaged"), shown);
        }
    }
    return g_steal_pointer(&package);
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
        is_written = add_to_archive(archive, package->entries->pdata[i], time);
    if (is_written && zip_close(archive) == 0)
        return true;
    zip_discard(archive);
    return false;
}

GBytes *gpss_package_pack(const GpssPackage *package, GError **error)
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
    if (!bytes)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                            _("There is not enough memory for the document"));
    return bytes;
}
