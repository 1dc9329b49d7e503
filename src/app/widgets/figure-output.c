#include "app/widgets/figure-output.h"

#include "app/widgets/dialogs.h"

GdkTexture *wb_figure_to_texture(const GpssFigure *figure, GpssStyle style, GError **error)
{
    g_autoptr(GBytes) png = gpss_figure_render(figure, style, GPSS_FIGURE_PNG, error);
    return png ? gdk_texture_new_from_bytes(png, error) : NULL;
}

void wb_copy_texture(GtkWidget *widget, GdkTexture *texture, const char *done, const GError *error)
{
    if (texture)
        gdk_clipboard_set_texture(gtk_widget_get_clipboard(widget), texture);
    wb_toast(widget, texture ? done : error->message);
}

void wb_copy_figure(GtkWidget *widget, const GpssFigure *figure, GpssStyle style, const char *done)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkTexture) texture = wb_figure_to_texture(figure, style, &error);
    wb_copy_texture(widget, texture, done, error);
}

GpssStyle wb_get_screen_style(bool monochrome)
{
    bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    return monochrome ? GPSS_STYLE_MONO : dark ? GPSS_STYLE_DARK : GPSS_STYLE_LIGHT;
}

GdkTexture *wb_finish_texture(cairo_t *cr)
{
    cairo_surface_t *image = cairo_get_target(cr);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    int height = cairo_image_surface_get_height(image);
    gsize stride = (gsize)cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(image), stride * (gsize)height,
                                   (GDestroyNotify)cairo_surface_destroy, image);
    return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT,
                                  pixels, stride);
}
