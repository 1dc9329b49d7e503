#pragma once

#include <cairo.h>
#include <glib.h>

/* Appends an RGB24 image as a PNG, several times faster than cairo does it. Spoils the image. */
cairo_status_t gpss_png_append(cairo_surface_t *image, GByteArray *out);
