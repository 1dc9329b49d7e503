/* What tests call a widget. GTK's accessible roles and names differ from one version to the next,
 * so these follow the widget's class, its label, and what the program itself says of it. */
#pragma once

#include <adwaita.h>

const char *widget_get_role(GtkWidget *widget);
char *widget_dup_name(GtkWidget *widget);
char *widget_dup_description(GtkWidget *widget);

/* A floating value, or NULL if the widget has no such trait. */
GVariant *widget_get_trait(GtkWidget *widget, const char *trait);
gboolean widget_set_trait(GtkWidget *widget, const char *trait, GVariant *value);

/* Does what a click would, wherever the widget is scrolled to. A window is closed. */
gboolean widget_press(GtkWidget *widget);
