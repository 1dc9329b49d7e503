/* The part of base/platform.h that needs GTK. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Call it once GTK has started, and before there is any window. */
void wb_platform_start(void);

/* Whether the system asks for a dark style in a way that libadwaita does not hear. */
bool wb_platform_prefers_dark(void);

/* A piece of HTML, in the form that the system's office programs paste. */
GdkContentProvider *wb_platform_new_html_content(const char *html);
