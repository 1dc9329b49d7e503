/* The processor time to read a column, and to rank the distributions for it. */
#include "data/column.h"
#include "stats/fit/ranking.h"

#include <glib/gstdio.h>
#include <math.h>
#include <time.h>

static bool measure(const char *path, int n_rows)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("id;time\n");
    for (int i = 0; i < n_rows; i++)
        g_string_append_printf(text, "%d;%.3f\n", i, -5 * log1p(-g_rand_double(random)));
    if (!g_file_set_contents(path, text->str, -1, NULL))
        return false;
    clock_t start = clock();
    g_autoptr(GpssDataColumn) column = gpss_data_column_load(path, "time", NULL);
    if (!column)
        return false;
    clock_t loaded = clock();
    g_autoptr(GpssRanking) ranking =
        gpss_ranking_new((const double *)column->values->data, column->values->len, NULL);
    g_print("%7d rows: read in %.2f s, fitted in %.2f s\n", n_rows,
            (double)(loaded - start) / CLOCKS_PER_SEC, (double)(clock() - loaded) / CLOCKS_PER_SEC);
    return ranking != NULL;
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    if (!folder)
        return 1;
    g_autofree char *path = g_build_filename(folder, "data.csv", NULL);
    bool is_done = measure(path, 100000) && measure(path, 1000000);
    g_remove(path);
    g_rmdir(folder);
    return !is_done;
}
