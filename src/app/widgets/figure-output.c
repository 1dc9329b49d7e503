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
