/* A picture that paints itself the same way in the window and in SVG, PDF and PNG files. Lengths
 * are in pixels of 1/96 inch. Nothing here needs GTK, and any thread may use it. */
#pragma once

#include "figure/style.h"
#include "figure/text.h"

typedef struct GpssFigure GpssFigure;
struct GpssFigure {
    double width, height;
    /* Paints from (0, 0), over a background that is already there. */
    void (*paint)(const GpssFigure *figure, cairo_t *cr, GpssStyle style);
    gconstpointer data; /* borrowed */
};

typedef enum {
    GPSS_FIGURE_SVG,
    GPSS_FIGURE_PDF,
    GPSS_FIGURE_PNG,
} GpssFigureFormat;

/* By the suffix, in any case. Fails with GPSS_ERROR_USAGE. */
bool gpss_figure_format_for_path(const char *path, GpssFigureFormat *format, GError **error);

/* The background, then the figure. */
void gpss_figure_paint(const GpssFigure *figure, cairo_t *cr, GpssStyle style);

/* A cairo_write_func_t for a GByteArray. */
cairo_status_t gpss_figure_append_bytes(void *array, const unsigned char *data,
                                        unsigned int length);

/* The bytes of a file. A PNG has 288 dots an inch, or fewer if it would be huge. */
GBytes *gpss_figure_render(const GpssFigure *figure, GpssStyle style, GpssFigureFormat format,
                           GError **error);

/* Writes the format that the suffix names. A failure leaves the old file as it was. */
bool gpss_figure_save(const GpssFigure *figure, GpssStyle style, const char *path, GError **error);
