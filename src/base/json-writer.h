/* JSON written value by value, since a tree for a million rows would take gigabytes. The caller
 * appends brackets and braces; each function here adds the comma, if one is due. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* These two return `out`, to which the caller then appends a value. */
GString *gpss_json_next(GString *out);
GString *gpss_json_member(GString *out, const char *name);

void gpss_json_add_flag(GString *out, bool flag);
/* Null for NULL. Bytes that are not UTF-8 become U+FFFD. */
void gpss_json_add_text(GString *out, const char *text);
/* The shortest text that reads back as `number`, or null if it is not finite. */
void gpss_json_add_number(GString *out, double number);
