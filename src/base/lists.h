/* What GLib 2.74 lacks for arrays. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `clear` is called for each element that goes. */
GArray *gpss_array_new(guint element_size, GDestroyNotify clear);

char *gpss_texts_join(const GPtrArray *texts, const char *separator);
/* Appends to a text, after the separator unless the text is empty. */
void gpss_list_append(GString *list, const char *separator, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* The same for item number `index`, from 0, of a list in a sentence that names at most `most`. */
void gpss_list_append_capped(GString *list, const char *separator, const char *item, guint index,
                             guint most);
/* Its index among names that end with NULL; `otherwise` if it is not there, or is NULL. */
int gpss_find_name(const char *const *names, const char *name, int otherwise);

/* For sorting, from the least up. */
int gpss_compare_texts(gconstpointer a, gconstpointer b);
int gpss_compare_ints(gconstpointer a, gconstpointer b);
int gpss_compare_doubles(gconstpointer a, gconstpointer b);
