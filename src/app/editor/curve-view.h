#pragma once

#include "lang/editing/curve.h"

#include <gtk/gtk.h>

/* A small picture of a FUNCTION, with a line at its mean. It takes `curve` over. */
GtkWidget *wb_curve_view_new(GpssCurve *curve);
