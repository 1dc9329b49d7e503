#include "app/widgets/figure-output.h"

#include "app/widgets/dialogs.h"

void wb_copy_figure(GtkWidget *widget, const GpssFigure *figure, GpssStyle style, const char *done)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png = gpss_figure_render(figure, style, GPSS_FIGURE_PNG, &error);
    g_autoptr(GdkTexture) texture = png ? gdk_texture_new_from_bytes(png, &error) : NULL;
    if (texture)
        gdk_clipboard_set_texture(gtk_widget_get_clipboard(widget), texture);
    wb_toast(widget, texture ? done : error->message);
}
