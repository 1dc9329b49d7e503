#include "app/widgets/sheet-view-private.h"

#include "app/widgets/controls.h"
#include "app/widgets/sheet-order.h"
#include "app/widgets/sheet-titles.h"
#include "app/widgets/wheel.h"

enum {
    LEAST_ROWS_HEIGHT = 24,
    FEW_CELLS = 200,  /* are freed at once */
    SOME_CELLS = 600, /* likewise, when a sheet waits for their place */
    CELLS_SHED_AT_ONCE = 1000,
};

G_DEFINE_FINAL_TYPE(WbSheetView, wb_sheet_view, GTK_TYPE_WIDGET)

static bool list_more_rows(WbSheetView *self)
{
    return wb_sheet_rows_approach(self->rows, count_rows(self),
                                  self->sheet ? self->sheet->columns->len : 0);
}

static gboolean grow(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    self->laid_out = false;
    gtk_widget_queue_allocate(widget);
    if (self->clearing || list_more_rows(self))
        self->growth = 0;
    if (is_awaiting(self))
        wb_sheet_view_select_position(self, self->awaited);
    return self->growth != 0;
}

static void grow_soon(WbSheetView *self)
{
    if (!self->growth)
        self->growth = gtk_widget_add_tick_callback(GTK_WIDGET(self), grow, NULL, NULL);
}

void wb_sheet_view_arrange_rows(WbSheetView *self, int selected_row)
{
    guint count = count_rows(self);
    g_clear_pointer(&self->order, g_free);
    if (self->clearing)
        return;
    if (self->sort_column >= 0 && count > 0)
        self->order = wb_sheet_sort(self->sheet, (guint)self->sort_column, self->descending);
    self->quiet = true;
    if (!list_more_rows(self))
        grow_soon(self);
    wb_sheet_view_select_quietly(self, selected_row);
    wb_sheet_view_show_cells_in_sight(self);
}

static int get_selected_row(WbSheetView *self)
{
    guint row;
    return wb_sheet_view_get_selected(self, &row, NULL) ? (int)row : -1;
}

static void sorter_changed_cb(GtkSorter *sorter, GtkSorterChange change, WbSheetView *self)
{
    int selected_row = get_selected_row(self);
    self->sort_column = -1;
    self->descending = gtk_sorter_compare(sorter, self, self->rows) == GTK_ORDERING_LARGER;
    wb_sheet_view_arrange_rows(self, selected_row);
}

static bool have_same_columns(const GpssSheet *a, const GpssSheet *b)
{
    if (!a || !b || a->columns->len != b->columns->len)
        return false;
    for (guint i = 0; i < a->columns->len; i++) {
        const GpssColumn *x = gpss_sheet_get_column(a, i), *y = gpss_sheet_get_column(b, i);
        if (g_strcmp0(x->heading, y->heading) != 0 || g_strcmp0(x->caption, y->caption) != 0)
            return false;
    }
    return true;
}

void wb_sheet_view_set_sheet(WbSheetView *self, GpssSheet *sheet)
{
    g_autoptr(GpssSheet) old = self->sheet;
    bool same_columns = have_same_columns(old, sheet);
    int selected_row = same_columns ? get_selected_row(self) : -1;
    if (!same_columns || gpss_sheet_count_rows(sheet) != count_rows(self)) {
        self->laid_out = false;
        gtk_widget_queue_allocate(GTK_WIDGET(self));
        if (self->page)
            wb_page_scroll_hold(self->page);
    }
    if (!same_columns) {
        self->sheet = NULL;
        bool has_many =
            self->clearing || g_hash_table_size(self->cells) > (sheet ? SOME_CELLS : FEW_CELLS);
        (has_many ? wb_sheet_view_clear_gradually : wb_sheet_view_clear_now)(self);
    }
    self->set_off = g_renew(bool, self->set_off, sheet ? sheet->columns->len : 0);
    for (guint i = 0; sheet && i < sheet->columns->len; i++)
        self->set_off[i] = wb_sheet_sets_off(sheet, i);
    if (sheet && !same_columns && !self->clearing) {
        /* The rows come only after the columns, which is much the quicker order. */
        self->sheet = sheet;
        for (guint i = 0; i < sheet->columns->len; i++)
            wb_sheet_view_add_column(self, i);
        wb_name_widget(self->view, sheet->title ? sheet->title : "");
    }
    self->sheet = sheet ? gpss_sheet_ref(sheet) : NULL;
    if (sheet && !self->clearing)
        wb_sheet_style_titles(self->view, sheet);
    wb_sheet_view_arrange_rows(self, selected_row);
    /* A scrollbar would ask for more height than so few rows have. */
    gtk_scrolled_window_set_policy(self->scroller, GTK_POLICY_AUTOMATIC,
                                   self->page || count_rows(self) < 3 ? GTK_POLICY_EXTERNAL
                                                                      : GTK_POLICY_AUTOMATIC);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.copy", sheet != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.save", sheet != NULL);
}

void wb_sheet_view_end_clearing(WbSheetView *self)
{
    int selected_row = get_selected_row(self);
    g_autoptr(GpssSheet) sheet = g_steal_pointer(&self->sheet);
    self->clearing = 0;
    wb_sheet_view_set_sheet(self, sheet);
    wb_sheet_view_select_quietly(self, selected_row);
}

/* Frees about `most` cells, and gives how many. The rows grow back by themselves. */
static int shed_rows(GtkWidget *widget, int most)
{
    if (!WB_IS_SHEET_VIEW(widget)) {
        int shed = 0;
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child && shed < most;
             child = gtk_widget_get_next_sibling(child))
            shed += shed_rows(child, most - shed);
        return shed;
    }
    WbSheetView *self = WB_SHEET_VIEW(widget);
    int cells = (int)g_hash_table_size(self->cells), selected_row = get_selected_row(self);
    if (cells <= FEW_CELLS)
        return 0;
    int built = MIN((int)count_listed_rows(self), WB_SHEET_BUILT_ROWS), shed = MIN(cells, most);
    self->quiet = true;
    wb_sheet_rows_set_count(self->rows, (guint)(built * (cells - shed) / cells));
    wb_sheet_view_select_quietly(self, selected_row);
    grow_soon(self);
    return shed;
}

bool wb_sheet_views_prepare_to_move(GtkWidget *container)
{
    return shed_rows(container, CELLS_SHED_AT_ONCE) < CELLS_SHED_AT_ONCE / 2;
}

/* GTK frees every cell of a view that is moved, and would make them all again at once. */
static void wb_sheet_view_unroot(GtkWidget *widget)
{
    shed_rows(widget, G_MAXINT);
    GTK_WIDGET_CLASS(wb_sheet_view_parent_class)->unroot(widget);
}

int wb_sheet_view_measure_headings(WbSheetView *self)
{
    int height;
    gtk_widget_measure(gtk_widget_get_first_child(GTK_WIDGET(self->view)), GTK_ORIENTATION_VERTICAL,
                       -1, NULL, &height, NULL, NULL);
    return height;
}

/* GTK lets a column view be squeezed under its headings, and then warns of a negative height. */
static void wb_sheet_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    gtk_widget_measure(GTK_WIDGET(self->scroller), orientation, -1, minimum, natural, NULL, NULL);
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        return;
    *minimum = MAX(*minimum, wb_sheet_view_measure_headings(self) + LEAST_ROWS_HEIGHT);
    *natural = MAX(*natural + SCROLLBAR_ROOM, *minimum);
    if (self->page)
        *minimum = *natural;
}

static void wb_sheet_view_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    self->allocating = true;
    if (self->page)
        wb_page_scroll_allocate(self->page, width, height);
    else
        gtk_widget_allocate(GTK_WIDGET(self->scroller), width, height, baseline, NULL);
    self->allocating = false;
    self->laid_out = true;
    if (self->popover)
        gtk_popover_present(GTK_POPOVER(self->popover));
}

static void wb_sheet_view_dispose(GObject *object)
{
    WbSheetView *self = WB_SHEET_VIEW(object);
    g_clear_pointer(&self->page, wb_page_scroll_free);
    if (self->scroller) {
        g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->view), self);
        g_signal_handlers_disconnect_by_data(gtk_scrolled_window_get_vadjustment(self->scroller),
                                             self);
        self->quiet = true;
        g_clear_pointer(&self->sheet, gpss_sheet_unref);
        gtk_column_view_set_model(self->view, NULL);
        gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&self->scroller)));
    }
    g_clear_handle_id(&self->clearing, g_source_remove);
    g_clear_handle_id(&self->catch_up, g_source_remove);
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    G_OBJECT_CLASS(wb_sheet_view_parent_class)->dispose(object);
}

static void wb_sheet_view_finalize(GObject *object)
{
    WbSheetView *self = WB_SHEET_VIEW(object);
    g_hash_table_unref(self->cells);
    g_object_unref(self->menu);
    g_free(self->order);
    g_free(self->set_off);
    G_OBJECT_CLASS(wb_sheet_view_parent_class)->finalize(object);
}

static void wb_sheet_view_class_init(WbSheetViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = wb_sheet_view_dispose;
    G_OBJECT_CLASS(class)->finalize = wb_sheet_view_finalize;
    widget->unroot = wb_sheet_view_unroot;
    widget->measure = wb_sheet_view_measure;
    widget->size_allocate = wb_sheet_view_size_allocate;
    gtk_widget_class_set_css_name(widget, "sheetview");

    wb_sheet_view_install_actions(widget);

    g_signal_new("cell-selected", WB_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
    g_signal_new("row-activated", WB_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void wb_sheet_view_init(WbSheetView *self)
{
    self->sort_column = -1;
    self->awaited = GTK_INVALID_LIST_POSITION;
    self->cells = g_hash_table_new_full(NULL, NULL, g_object_unref, NULL);

    self->rows = wb_sheet_rows_new();
    self->selection = g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect",
                                   TRUE, "model", self->rows, NULL);
    g_object_unref(self->rows);
    self->view = GTK_COLUMN_VIEW(gtk_column_view_new(GTK_SELECTION_MODEL(self->selection)));
    gtk_column_view_set_reorderable(self->view, FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "numeric");
    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL);
    gtk_widget_set_parent(GTK_WIDGET(self->scroller), GTK_WIDGET(self));
    wb_sheet_view_add_controllers(self);

    wb_sheet_view_follow_scrolling(self);
    g_signal_connect_swapped(self->selection, "notify::selected",
                             G_CALLBACK(wb_sheet_view_announce_selection), self);
    g_signal_connect(gtk_column_view_get_sorter(self->view), "changed",
                     G_CALLBACK(sorter_changed_cb), self);
    wb_sheet_view_set_sheet(self, NULL);
}

GtkWidget *wb_sheet_view_new(void)
{
    return g_object_new(WB_TYPE_SHEET_VIEW, NULL);
}

GpssSheet *wb_sheet_view_get_sheet(WbSheetView *self)
{
    return self->sheet;
}

void wb_sheet_view_fit_rows(WbSheetView *self)
{
    self->page = wb_page_scroll_new(GTK_WIDGET(self), self->scroller);
    wb_wheel_pass_on(self->scroller);
}

void wb_sheet_view_set_hooks(WbSheetView *self, const WbSheetHooks *hooks)
{
    self->hooks = *hooks;
    wb_sheet_view_show_cells_in_sight(self);
}

void wb_sheet_view_add_menu(WbSheetView *self, GMenuModel *section)
{
    g_menu_append_section(self->menu, NULL, section);
}
