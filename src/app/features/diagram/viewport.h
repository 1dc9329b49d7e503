/* A scrollable window onto a large picture, with zooming and panning by mouse, touch and keys. */
#pragma once

#include "figure/diagram/drawing.h"

#include <gtk/gtk.h>

#define WB_TYPE_VIEWPORT (wb_viewport_get_type())
G_DECLARE_DERIVABLE_TYPE(WbViewport, wb_viewport, WB, VIEWPORT, GtkWidget)

/* Signal: "view-changed", after the size, the zoom or the position does. */
struct _WbViewportClass {
    GtkWidgetClass parent_class;
};

void wb_viewport_set_extent(WbViewport *self, double width, double height);

double wb_viewport_get_zoom(WbViewport *self);
/* About the part revealed last, if that is still in view, or else about the middle. */
void wb_viewport_zoom_to(WbViewport *self, double zoom);
void wb_viewport_zoom_by_steps(WbViewport *self, double steps);
/* Shows the whole picture, and goes on doing so until the user zooms. */
void wb_viewport_fit(WbViewport *self);
/* The top left, at a zoom that fits the width as far as text stays easy to read. */
void wb_viewport_reset(WbViewport *self);
/* Unless it is centred, a low picture hangs from the top, and so stays still while it grows. */
void wb_viewport_set_centred(WbViewport *self, bool centred);

/* Scrolls only if that part of the picture is not in view. */
void wb_viewport_reveal(WbViewport *self, GpssRect box);

GpssXY wb_viewport_to_picture(WbViewport *self, double x, double y);
GpssXY wb_viewport_to_widget(WbViewport *self, GpssXY point);
