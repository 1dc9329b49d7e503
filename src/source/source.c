#include "source/source.h"

#include "base/error.h"
#include "base/i18n.h"
#include "source/container.h"
#include "source/plain.h"
#include "source/rtf.h"

#include <string.h>

GpssSource *gpss_source_new(void)
{
    GpssSource *source = g_new0(GpssSource, 1);
    source->text = g_strdup("");
    source->format.encoding = g_intern_static_string("UTF-8");
    source->format.line_end = "\n";
    return source;
}

void gpss_source_free(GpssSource *source)
{
    if (!source)
        return;
    g_free(source->text);
    g_bytes_unref(source->format.header);
    g_free(source);
}

static bool starts_with(const char *data, gsize size, const char *mark)
{
    return size >= strlen(mark) && memcmp(data, mark, strlen(mark)) == 0;
}

/* Files that people take for models. */
static bool refuse_other_formats(const char *data, gsize size, const char *name, GError **error)
{
    if (gpss_container_is_simulation(data, size))
        gpss_refuse_file(
            error,
            _("“%s” is a simulation saved by GPSS World, which cannot be read. Open the "
              "model (.gps) that it was made from."),
            name);
    else if (starts_with(data, size, "PK\3\4") || starts_with(data, size, "%PDF-") ||
             starts_with(data, size, "\xD0\xCF\x11\xE0"))
        gpss_refuse_file(
            error,
            _("“%s” is a document or an archive, not a model. Copy the model out of it "
              "into a text file."),
            name);
    else
        return false;
    return true;
}

GpssSource *gpss_source_decode(GBytes *bytes, const char *name, const char *encoding,
                               GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (refuse_other_formats(data, size, name, error))
        return NULL;

    g_autoptr(GpssSource) source = gpss_source_new();
    GpssContainer container;
    if (starts_with(data, size, GPSS_RTF_MARK))
        container = (GpssContainer){.kind = GPSS_SOURCE_RTF};
    else if (!gpss_container_find(data, size, &container))
        return gpss_plain_decode(source, data, size, name, encoding, error)
                   ? g_steal_pointer(&source)
                   : NULL;

    source->format.kind = container.kind;
    if (container.header_is_sound)
        source->format.header = g_bytes_new(data, container.rtf_start);
    g_free(source->text);
    source->text =
        gpss_rtf_read(data + container.rtf_start, size - container.rtf_start, name, error);
    return source->text ? g_steal_pointer(&source) : NULL;
}

GpssSource *gpss_source_load(const char *path, const char *encoding, GError **error)
{
    g_autoptr(GBytes) bytes = gpss_read_file(path, error);
    g_autofree char *name = g_filename_display_name(path);
    return bytes ? gpss_source_decode(bytes, name, encoding, error) : NULL;
}

/* Text that begins as another kind of file does would not open as itself. */
static GBytes *encode_plain(const GpssSourceFormat *format, const char *text, GError **error)
{
    gsize size = strlen(text);
    GpssSourceFormat marked = {
        .encoding = gpss_encoding_is_unicode(format->encoding) ? format->encoding : "UTF-8",
        .has_bom = true,
        .line_end = format->line_end,
    };
    bool misleads =
        starts_with(text, size, GPSS_RTF_MARK) || refuse_other_formats(text, size, "", NULL);
    return gpss_plain_encode(misleads ? &marked : format, text, error);
}

GBytes *gpss_source_encode(const GpssSourceFormat *format, const char *text, GError **error)
{
    if (format->kind == GPSS_SOURCE_PLAIN)
        return encode_plain(format, text, error);

    GString *out = g_string_new(NULL);
    if (format->header)
        g_string_append_len(out, g_bytes_get_data(format->header, NULL),
                            g_bytes_get_size(format->header));
    else if (format->kind != GPSS_SOURCE_RTF)
        gpss_container_append_default_header(out);
    gpss_rtf_write(out, text);
    g_string_append_c(out, '\0');
    return g_string_free_to_bytes(out);
}

static bool write_bytes(const char *path, GBytes *bytes, GError **error)
{
    return gpss_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool holds_only_text(GBytes *bytes)
{
    g_autoptr(GpssSource) source = gpss_source_decode(bytes, "", NULL, NULL);
    g_autoptr(GBytes) again =
        source ? gpss_source_encode(&source->format, source->text, NULL) : NULL;
    return again && g_bytes_equal(again, bytes);
}

static bool back_up(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autoptr(GBytes) original = gpss_read_file(path, error);
    if (!original || holds_only_text(original))
        return original != NULL;
    for (int number = 1;; number++) {
        g_autofree char *suffix = number > 1 ? g_strdup_printf(".%d.bak", number) : NULL;
        g_autofree char *backup = gpss_path_add_suffix(path, suffix ? suffix : ".bak");
        if (!g_file_test(backup, G_FILE_TEST_EXISTS))
            return write_bytes(backup, original, error);
        g_autoptr(GBytes) kept = gpss_read_file(backup, NULL);
        if (kept && g_bytes_equal(kept, original))
            return true;
    }
}

bool gpss_source_save(const GpssSourceFormat *format, const char *text, const char *path,
                      GError **error)
{
    g_autoptr(GBytes) bytes = gpss_source_encode(format, text, error);
    if (bytes && g_bytes_get_size(bytes) > (gsize)GPSS_SOURCE_MAX_MIB << 20) {
        g_autofree char *name = g_filename_display_name(path);
        return gpss_refuse_file(
            error,
            _("“%s” would be larger than %d MiB, and could not be opened again. Shorten "
              "the text."),
            name, GPSS_SOURCE_MAX_MIB);
    }
    if (!bytes || (format->kind != GPSS_SOURCE_PLAIN && !back_up(path, error)))
        return false;
    return write_bytes(path, bytes, error);
}

bool gpss_file_is_text_report(const char *path)
{
    g_autoptr(GpssSource) source =
        gpss_path_has_suffix(path, ".txt") ? gpss_source_load(path, NULL, NULL) : NULL;
    return source && g_regex_match_simple("^\\s*GPSS \\w+ Simulation Report", source->text, 0, 0);
}
