/* Small controls for forms that are built in code. Each gets `name` as its accessible name. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

void wb_widget_set_class(gpointer widget, const char *css_class, bool has_it);

GtkWidget *wb_icon_button_new(const char *icon, const char *name);
/* `text` and `example` may be NULL. With 0 `chars` it takes the room there is. */
GtkWidget *wb_entry_new(const char *name, const char *text, const char *example, int chars);
char *wb_entry_dup_trimmed(gpointer entry);

/* Call it on giving a view another text. GTK 4.8 measures that in an idle, which a frame can
 * overtake: the scrollbar then moves while it is being drawn, with a warning. */
void wb_text_view_measure_now(GtkTextView *view);

/* A drop-down of strings that stays narrow however long they are, and scrolls if they are many. */
GtkDropDown *wb_drop_down_new(const char *name);
/* Lets a drop-down that a template has made shrink below the width of its text. */
void wb_drop_down_make_shrinkable(GtkDropDown *self);
/* Leaves the list alone if it has these strings already. `chosen` is cut down to fit. */
void wb_drop_down_set(GtkDropDown *self, const char *const *strings, guint chosen);
/* The model's unit of time: a minute, a second or an hour. */
GtkDropDown *wb_unit_choice_new(void);
int wb_unit_choice_get_seconds(GtkDropDown *self);
void wb_unit_choice_set_seconds(GtkDropDown *self, int seconds);

/* Opens a context menu at that point of its parent. The focus returns when it closes. */
void wb_pop_up_menu(GtkWidget *popover, double x, double y);
/* An item whose label is plain text, such as a name from the model. Takes a floating `target`. */
void wb_menu_append_plain(GMenu *menu, const char *label, const char *action, GVariant *target);
/* Gives the button a new popover, and returns the empty list in it. `chosen` gets the button and
 * the row. It stands in for a menu inside a tab: GTK 4.8 never forgets a tab that had a widget with
 * an action-name. */
GtkWidget *wb_menu_button_set_list(GtkMenuButton *button, GCallback chosen);
