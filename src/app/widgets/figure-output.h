/* How a figure leaves the window. */
#pragma once

#include "figure/figure.h"

#include <gtk/gtk.h>

/* Puts it on the clipboard as a picture, and shows `done`, or what went wrong, in a toast. */
void wb_copy_figure(GtkWidget *widget, const GpssFigure *figure, GpssStyle style, const char *done);
/* The same in two steps, of which the first may be taken on any thread. `error` says why `texture`
 * is NULL, if it is. */
GdkTexture *wb_figure_to_texture(const GpssFigure *figure, GpssStyle style, GError **error);
void wb_copy_texture(GtkWidget *widget, GdkTexture *texture, const char *done, const GError *error);
