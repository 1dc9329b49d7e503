#include "export/package.h"

void gpss_xml_append(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *xml = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, xml);
}

bool gpss_package_add_figure(GpssPackage *package, const char *name, const GpssFigure *figure,
                             GpssStyle style, GpssFigureFormat format, GError **error)
{
    g_autoptr(GBytes) bytes = gpss_figure_render(figure, style, format, error);
    if (bytes)
        gpss_package_put(package, name, bytes, format != GPSS_FIGURE_PNG);
    return bytes != NULL;
}
