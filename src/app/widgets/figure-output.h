/* How a figure reaches the screen and the clipboard. */
#pragma once

#include "figure/figure.h"

#include <gtk/gtk.h>

/* Puts it on the clipboard as a picture, and shows `done`, or what went wrong, in a toast. */
void wb_copy_figure(GtkWidget *widget, const GpssFigure *figure, GpssStyle style, const char *done);
/* The same in two steps, of which the first may be taken on any thread. `error` says why `texture`
 * is NULL, if it is. */
GdkTexture *wb_figure_to_texture(const GpssFigure *figure, GpssStyle style, GError **error);
void wb_copy_texture(GtkWidget *widget, GdkTexture *texture, const char *done, const GError *error);

/* Light or dark, as the window is; or black and white. */
GpssStyle wb_get_screen_style(bool monochrome);
/* Takes over the context of an image surface, with that surface. */
GdkTexture *wb_finish_texture(cairo_t *cr);
