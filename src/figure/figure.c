#include "figure/figure.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/progress.h"
#include "figure/png-file.h"
#include "source/disk.h"
#include "source/output.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

#define POINTS_PER_PIXEL 0.75
#define PNG_SCALE 3.0
#define PNG_MAX_SIDE 32000.0
#define PNG_MAX_PIXELS 40e6

bool gpss_figure_format_for_path(const char *path, GpssFigureFormat *format, GError **error)
{
    static const char *const suffixes[] = {".svg", ".pdf", ".png"};
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (gpss_path_has_suffix(path, suffixes[i])) {
            *format = (GpssFigureFormat)i;
            return true;
        }
    }
    g_autofree char *name = g_filename_display_name(path);
    return gpss_refuse(
        error, _("The name “%s” does not tell the kind of picture. End it in .svg, .pdf or .png."),
        name);
}

void gpss_figure_paint(const GpssFigure *figure, cairo_t *cr, GpssStyle style)
{
    cairo_save(cr);
    gpss_set_colour(cr, gpss_palette_get(style)->background);
    cairo_rectangle(cr, 0, 0, ceil(figure->width), ceil(figure->height));
    cairo_fill(cr);
    figure->paint(figure, cr, style);
    cairo_restore(cr);
}

cairo_status_t gpss_figure_append_bytes(void *array, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(array, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static double choose_scale(GpssFigureFormat format, double width, double height)
{
    if (format != GPSS_FIGURE_PNG)
        return POINTS_PER_PIXEL;
    double by_area = sqrt(PNG_MAX_PIXELS / (width * height));
    return fmin(PNG_SCALE, fmin(by_area, PNG_MAX_SIDE / fmax(width, height)));
}

static cairo_surface_t *new_surface(GpssFigureFormat format, double width, double height,
                                    GByteArray *out)
{
    if (format == GPSS_FIGURE_PNG)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, MAX((int)width, 1),
                                          MAX((int)height, 1));
    if (format == GPSS_FIGURE_PDF)
        return cairo_pdf_surface_create_for_stream(gpss_figure_append_bytes, out, width, height);
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(gpss_figure_append_bytes, out, width, height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    return surface;
}

GBytes *gpss_figure_render(const GpssFigure *figure, GpssStyle style, GpssFigureFormat format,
                           GError **error)
{
    double width = fmax(ceil(figure->width), 1), height = fmax(ceil(figure->height), 1);
    double scale = choose_scale(format, width, height);
    g_autoptr(GByteArray) out = g_byte_array_new();
    cairo_surface_t *surface = new_surface(format, width * scale, height * scale, out);

    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    gpss_figure_paint(figure, cr, style);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);

    if (status == CAIRO_STATUS_SUCCESS && format == GPSS_FIGURE_PNG && gpss_progress_check(NULL))
        status = gpss_png_append(surface, out);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);

    if (!gpss_progress_check(error))
        return NULL;
    if (status != CAIRO_STATUS_SUCCESS)
        return gpss_refuse_file(error, _("The picture could not be drawn: %s."),
                                cairo_status_to_string(status));
    return g_byte_array_free_to_bytes(g_steal_pointer(&out));
}

bool gpss_figure_save(const GpssFigure *figure, GpssStyle style, const char *path, GError **error)
{
    GpssFigureFormat format;
    if (!gpss_figure_format_for_path(path, &format, error))
        return false;
    g_autoptr(GBytes) bytes = gpss_figure_render(figure, style, format, error);
    return bytes &&
           gpss_write_output(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
