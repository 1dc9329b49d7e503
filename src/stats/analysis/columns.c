#include "stats/analysis/columns.h"

#include <string.h>

static void widen(GArray *widths, char **cells)
{
    guint count = g_strv_length(cells);
    g_array_set_size(widths, MAX(widths->len, count));
    for (guint i = 0; i < count; i++)
        g_array_index(widths, int, i) = MAX(g_array_index(widths, int, i), (int)strlen(cells[i]));
}

static void append_cells(GString *journal, const GArray *widths, char **cells)
{
    for (guint i = 0; cells[i]; i++)
        g_string_append_printf(journal, i ? "  %*s" : "%-*s", g_array_index(widths, int, i),
                               cells[i]);
}

void gpss_append_in_columns(GString *journal, const char *lines)
{
    g_auto(GStrv) rows = g_strsplit(lines, "\n", -1);
    g_autoptr(GArray) widths = g_array_new(FALSE, TRUE, sizeof(int));
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", -1);
        if (strchr(*row, '\t'))
            widen(widths, cells);
    }
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", -1);
        if (strchr(*row, '\t'))
            append_cells(journal, widths, cells);
        else
            g_string_append(journal, *row);
        if (row[1])
            g_string_append_c(journal, '\n');
    }
}
