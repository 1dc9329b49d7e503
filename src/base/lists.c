#include "base/lists.h"

#include "base/i18n.h"

GArray *gpss_array_new(guint element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

char *gpss_texts_join(const GPtrArray *texts, const char *separator)
{
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++)
        g_string_append(g_string_append(joined, i ? separator : ""), texts->pdata[i]);
    return g_string_free(joined, FALSE);
}

void gpss_list_append(GString *list, const char *separator, const char *format, ...)
{
    if (list->len > 0)
        g_string_append(list, separator);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(list, format, arguments);
    va_end(arguments);
}

void gpss_list_append_capped(GString *list, const char *separator, const char *item, guint index,
                             guint most)
{
    if (index < most)
        gpss_list_append(list, separator, "%s", item);
    else if (index == most)
        /* Translators: it ends a list that is cut short, as in "A, B, C and others". */
        gpss_list_append(list, " ", "%s", _("and others"));
}

int gpss_find_name(const char *const *names, const char *name, int otherwise)
{
    for (int i = 0; name && names[i]; i++)
        if (g_str_equal(names[i], name))
            return i;
    return otherwise;
}

int gpss_compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

int gpss_compare_ints(gconstpointer a, gconstpointer b)
{
    int x = *(const int *)a, y = *(const int *)b;
    return (x > y) - (x < y);
}

int gpss_compare_doubles(gconstpointer a, gconstpointer b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}
