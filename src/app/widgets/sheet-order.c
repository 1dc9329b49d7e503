#include "app/widgets/sheet-order.h"

typedef struct {
    const GpssSheet *sheet;
    guint column;
    bool descending;
} Sorting;

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data)
{
    const Sorting *sorting = data;
    const GpssCell *x = gpss_sheet_get_cell(sorting->sheet, *(guint *)a, sorting->column);
    const GpssCell *y = gpss_sheet_get_cell(sorting->sheet, *(guint *)b, sorting->column);
    if (x->kind != y->kind)
        return (int)y->kind - (int)x->kind; /* empty cells go last either way */
    int order = (x->number > y->number) - (x->number < y->number);
    if (x->kind == GPSS_CELL_TEXT && !g_str_equal(x->text, y->text)) {
        /* Entities that have only a number for a name go 2, 10, not 10, 2. */
        bool numbers = g_ascii_isdigit(*x->text) && g_ascii_isdigit(*y->text);
        double gap = numbers ? g_ascii_strtod(x->text, NULL) - g_ascii_strtod(y->text, NULL) : 0;
        order = gap != 0 ? (gap > 0) - (gap < 0) : g_utf8_collate(x->text, y->text);
    }
    return sorting->descending ? -order : order;
}

guint *wb_sheet_sort(const GpssSheet *sheet, guint column, bool descending)
{
    guint count = gpss_sheet_count_rows(sheet);
    guint *order = g_new(guint, count);
    for (guint i = 0; i < count; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)count, sizeof(guint), compare_rows,
                      &(Sorting){sheet, column, descending});
    return order;
}
