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

/* The expressions that semicolons part, trimmed. */
char **wb_chart_field_split_expressions(const char *text);
