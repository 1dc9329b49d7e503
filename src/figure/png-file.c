#include "figure/png-file.h"

#include <png.h>
#include <stdbool.h>

static bool is_grey(const guint32 *pixels, gsize count)
{
    for (gsize i = 0; i < count; i++)
        if ((pixels[i] ^ pixels[i] >> 8) & 0xffff)
            return false;
    return true;
}

/* To one byte a pixel or to three, in the same memory. */
static void pack(guint32 *pixels, gsize count, bool grey)
{
    guint8 *to = (guint8 *)pixels;
    for (gsize i = 0; i < count; i++) {
        guint32 pixel = pixels[i];
        if (!grey) {
            *to++ = (guint8)(pixel >> 16);
            *to++ = (guint8)(pixel >> 8);
        }
        *to++ = (guint8)pixel;
    }
}

cairo_status_t gpss_png_append(cairo_surface_t *image, GByteArray *out)
{
    cairo_surface_flush(image);
    /* Cairo pads a row to four bytes, so these rows have no gaps. */
    guint32 *pixels = (guint32 *)(void *)cairo_image_surface_get_data(image);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)cairo_image_surface_get_width(image),
                     .height = (png_uint_32)cairo_image_surface_get_height(image),
                     /* Trying each filter on each row takes most of the time, and gains nothing on
                      * a line drawing. */
                     .flags = PNG_IMAGE_FLAG_FAST};
    gsize count = (gsize)png.width * png.height;
    bool grey = is_grey(pixels, count);
    png.format = grey ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
    pack(pixels, count, grey);

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    g_autofree guint8 *bytes = g_try_malloc(size);
    if (!bytes || !png_image_write_to_memory(&png, bytes, &size, FALSE, pixels, 0, NULL))
        return CAIRO_STATUS_NO_MEMORY;
    g_byte_array_append(out, bytes, (guint)size);
    return CAIRO_STATUS_SUCCESS;
}
