/* Long text that leaves as it is made, so that it is never whole in memory. */
#pragma once

#include <glib.h>

typedef void GpssPrintFunc(const char *text);

/* Prints and empties the text once it is long. With no `print`, the text goes on growing. */
static inline void gpss_print_if_long(GString *text, GpssPrintFunc *print)
{
    if (print && text->len >= 65536) {
        print(text->str);
        g_string_truncate(text, 0);
    }
}
