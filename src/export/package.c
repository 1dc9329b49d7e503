#include "export/package.h"

#include "source/disk.h"

#include <gsf/gsf.h>

struct GpssPackage {
    GsfOutput *memory;
    GsfOutfile *zip;
};

void gpss_xml_append(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *xml = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, xml);
}

GpssPackage *gpss_package_new(void)
{
    GpssPackage *package = g_new(GpssPackage, 1);
    package->memory = gsf_output_memory_new();
    package->zip = g_object_new(GSF_OUTFILE_ZIP_TYPE, "sink", package->memory, "zip64", 0, NULL);
    return package;
}

void gpss_package_free(GpssPackage *package)
{
    if (!gsf_output_is_closed(GSF_OUTPUT(package->zip)))
        gsf_output_close(GSF_OUTPUT(package->zip));
    g_object_unref(package->zip);
    g_object_unref(package->memory);
    g_free(package);
}

static void add_entry(GpssPackage *package, const char *name, gconstpointer data, gsize size,
                      bool compressed)
{
    GsfOutput *entry =
        gsf_outfile_new_child_full(package->zip, name, FALSE, "compression-level",
                                   compressed ? GSF_ZIP_DEFLATED : GSF_ZIP_STORED, NULL);
    gsf_output_write(entry, size, data);
    gsf_output_close(entry);
    g_object_unref(entry);
}

void gpss_package_add(GpssPackage *package, const char *name, const char *text, bool compressed)
{
    add_entry(package, name, text, strlen(text), compressed);
}

bool gpss_package_add_figure(GpssPackage *package, const char *name, const GpssFigure *figure,
                             GpssStyle style, GpssFigureFormat format, GError **error)
{
    g_autoptr(GBytes) bytes = gpss_figure_render(figure, style, format, error);
    if (bytes)
        add_entry(package, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                  format != GPSS_FIGURE_PNG);
    return bytes != NULL;
}

bool gpss_package_save(GpssPackage *package, const char *path, GError **error)
{
    gsf_output_close(GSF_OUTPUT(package->zip));
    return gpss_write_file(path, gsf_output_memory_get_bytes(GSF_OUTPUT_MEMORY(package->memory)),
                           (gsize)gsf_output_size(package->memory), error);
}
