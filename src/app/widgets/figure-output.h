/* How a figure leaves the window. */
#pragma once

#include "figure/figure.h"

#include <gtk/gtk.h>

/* Puts it on the clipboard as a picture, and shows `done`, or what went wrong, in a toast. */
void wb_copy_figure(GtkWidget *widget, const GpssFigure *figure, GpssStyle style, const char *done);
