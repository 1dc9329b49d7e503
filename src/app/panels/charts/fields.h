/* Small parts that the controls of the Charts panel share. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* With a decimal point or comma; NAN if it is empty. Marks the entry, and gives false, if it holds
 * something else. */
bool wb_chart_field_read_number(GtkEditable *entry, double *number);
/* These leave alone an entry that the user is typing in. NAN and NULL empty it. */
void wb_chart_field_show_number(GtkEditable *entry, double number);
void wb_chart_field_show_text(GtkEditable *entry, const char *text);
void wb_chart_field_set_error(GtkEditable *entry, bool wrong);

/* The expressions that semicolons part, trimmed. */
char **wb_chart_field_split_expressions(const char *text);

/* Lets a drop-down of strings be narrower than the chosen one. */
void wb_chart_field_make_shrinkable(GtkDropDown *drop_down);
/* Changes its strings, unless they are these already, and chooses one. */
void wb_chart_field_show_choices(GtkDropDown *drop_down, const char *const *strings, guint chosen);
