/* Add to the Document and Copy Placeholder, for whatever shows a table, a chart or a diagram. */
#pragma once

#include <gtk/gtk.h>

/* Says which entry of export/coursework/catalogue.h the widget shows; NULL for none. While there is
 * one, the widget and all in it have the actions "item.add" and "item.copy". Takes `key` over.
 * GTK 4.8 gives them only to children that join the window after the first call, so a container
 * makes that call as it is built. */
void wb_widget_take_item_key(gpointer widget, char *key);
const char *wb_widget_get_item_key(gpointer widget);

/* These show only where those actions are. */
void wb_menu_append_item_commands(GMenu *menu);
GtkWidget *wb_item_button_new(void);
/* For what has no menu of its own. */
GtkWidget *wb_item_menu_button_new(void);
