/* Small controls for forms that are built in code. Each gets `name` as its accessible name. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* For screen readers. The first returns the widget. */
gpointer wb_name_widget(gpointer widget, const char *name);
void wb_describe_widget(gpointer widget, const char *description);
void wb_widget_set_class(gpointer widget, const char *css_class, bool has_it);

/* Appends the child, and returns it. */
gpointer wb_box_add(gpointer box, gpointer child);
void wb_list_box_empty(GtkListBox *list);

/* A GtkLabel that wraps, from the left. Either argument may be NULL. */
gpointer wb_label_new(const char *text, const char *css_class);
/* NULL or an empty text hides the label. */
void wb_label_show(gpointer label, const char *text);

GtkWidget *wb_icon_button_new(const char *icon, const char *name);
/* Appends such a button, and returns it. `clicked` gets `data` first. */
GtkWidget *wb_box_add_tool(gpointer box, const char *icon, const char *name, GCallback clicked,
                           gpointer data);
/* `text` and `example` may be NULL. With 0 `chars` it takes the room there is. */
GtkWidget *wb_entry_new(const char *name, const char *text, const char *example, int chars);
/* One in which Enter gives a dialog's suggested answer. */
GtkWidget *wb_dialog_entry_new(const char *name, const char *text, const char *example);
char *wb_entry_dup_trimmed(gpointer entry);

/* A dialog's fields, each after its title, which may be NULL. Rows are added at the bottom. */
GtkGrid *wb_grid_new(void);
GtkLabel *wb_grid_add_row(GtkGrid *grid, const char *title, gpointer field);
void wb_grid_add_wide(GtkGrid *grid, gpointer widget);
/* For what is wrong with a dialog's fields. */
GtkLabel *wb_problem_label_new(void);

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

/* `parent` must present it when it is allocated, and unparent it. `model` may be NULL. */
GtkWidget *wb_context_menu_new(gpointer parent, GMenu *model);
/* Opens a context menu at that point of its parent. The focus returns when it closes. */
void wb_pop_up_menu(GtkWidget *popover, double x, double y);
/* An item whose label is plain text, such as a name from the model. Takes a floating `target`. */
void wb_menu_append_plain(GMenu *menu, const char *label, const char *action, GVariant *target);
/* Gives the button a new popover, and returns the empty list in it. `chosen` gets the button and
 * the row. It stands in for a menu inside a tab: GTK 4.8 never forgets a tab that had a widget with
 * an action-name. */
GtkWidget *wb_menu_button_set_list(GtkMenuButton *button, GCallback chosen);
