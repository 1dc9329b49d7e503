#include "app/widgets/sheet-rows.h"

enum {
    FIRST_ROWS = 16,
    FIRST_CELLS = 160,
    CELLS_PER_STEP = 80,
    CELLS_PER_TURN = 160, /* of the main loop, for all the tables of a page together */
};

struct _WbSheetRows {
    GObject parent;
    guint count;
    GPtrArray *items; /* NULL where nobody has looked yet */
};

static GType get_item_type(GListModel *list)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *list)
{
    return WB_SHEET_ROWS(list)->count;
}

static gpointer get_item(GListModel *list, guint position)
{
    WbSheetRows *self = WB_SHEET_ROWS(list);
    if (position >= self->count)
        return NULL;
    if (position >= self->items->len)
        g_ptr_array_set_size(self->items, (int)position + 1);
    if (!self->items->pdata[position])
        self->items->pdata[position] = g_object_new(G_TYPE_OBJECT, NULL);
    return g_object_ref(self->items->pdata[position]);
}

static void list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbSheetRows, wb_sheet_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void free_item(gpointer item)
{
    g_clear_object(&item);
}

static void wb_sheet_rows_finalize(GObject *object)
{
    g_ptr_array_unref(WB_SHEET_ROWS(object)->items);
    G_OBJECT_CLASS(wb_sheet_rows_parent_class)->finalize(object);
}

static void wb_sheet_rows_class_init(WbSheetRowsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_sheet_rows_finalize;
}

static void wb_sheet_rows_init(WbSheetRows *self)
{
    self->items = g_ptr_array_new_with_free_func(free_item);
}

WbSheetRows *wb_sheet_rows_new(void)
{
    return g_object_new(WB_TYPE_SHEET_ROWS, NULL);
}

void wb_sheet_rows_set_count(WbSheetRows *self, guint count)
{
    guint old = self->count, kept = MIN(old, count);
    self->count = count;
    if (old != count)
        g_list_model_items_changed(G_LIST_MODEL(self), kept, old - kept, count - kept);
}

static void begin_turn(gpointer cells_made)
{
    *(guint *)cells_made = 0;
}

bool wb_sheet_rows_approach(WbSheetRows *self, guint count, guint n_columns)
{
    static guint cells_made;
    n_columns = MAX(n_columns, 1);
    guint reach =
        MAX(self->count + CELLS_PER_STEP / n_columns + 1, MIN(FIRST_ROWS, FIRST_CELLS / n_columns));
    reach = MIN(reach,
                self->count + 1 + (CELLS_PER_TURN - MIN(cells_made, CELLS_PER_TURN)) / n_columns);
    guint new_rows = MIN(count, reach) - MIN(count, self->count);
    if (new_rows > 0 && cells_made == 0)
        g_timeout_add_once(0, begin_turn, &cells_made);
    cells_made += new_rows * n_columns;
    wb_sheet_rows_set_count(self, reach < WB_SHEET_BUILT_ROWS ? MIN(count, reach) : count);
    return self->count == count;
}
