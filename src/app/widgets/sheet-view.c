#include "app/widgets/sheet-view.h"

#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "app/widgets/list-focus.h"
#include "app/widgets/page-scroll.h"
#include "app/widgets/sheet-cell.h"
#include "app/widgets/sheet-order.h"
#include "app/widgets/sheet-output.h"
#include "app/widgets/sheet-rows.h"
#include "app/widgets/sheet-titles.h"
#include "app/widgets/wheel.h"
#include "base/i18n.h"

enum {
    SCROLLBAR_ROOM = 8,
    LEAST_ROWS_HEIGHT = 24,
    FEW_ROWS = 50,   /* are all kept up to date; more would slow each update of a running model */
    FEW_CELLS = 200, /* are freed at once */
    SPARE_ROWS = 4,  /* kept up to date above and below those in sight */
};

struct _WbSheetView {
    GtkWidget parent;
    GtkScrolledWindow *scroller;
    WbPageScroll *page; /* NULL if it scrolls by itself */
    GtkColumnView *view;
    GtkSingleSelection *selection;
    WbSheetRows *rows;
    GMenu *menu;
    GtkWidget *popover;
    GHashTable *cells; /* the WbSheetCells that stand for a row */

    GpssSheet *sheet;
    bool *set_off; /* for each column */
    WbSheetHooks hooks;
    int sort_column; /* or -1 */
    bool descending;
    guint *order; /* the row at each position; NULL while unsorted */
    guint cursor_column;
    guint awaited;    /* a position to select once it is listed, or GTK_INVALID_LIST_POSITION */
    guint catch_up;   /* an idle source, or 0 */
    guint clearing;   /* an idle source that removes the columns, or 0 */
    guint growth;     /* a tick callback that adds rows, or 0 */
    guint revealing;  /* a tick callback that scrolls to the selection, or 0 */
    bool must_reveal; /* even if that takes the page from something else */
    bool allocating;
    bool laid_out; /* with the rows that it has now */
    bool quiet;    /* the selection is being changed from code */
};

G_DEFINE_FINAL_TYPE(WbSheetView, wb_sheet_view, GTK_TYPE_WIDGET)

static guint cell_selected_signal, row_activated_signal;

static guint count_rows(WbSheetView *self)
{
    return self->sheet ? gpss_sheet_count_rows(self->sheet) : 0;
}

/* Fewer than the sheet has, for the first frames of a long one. */
static guint count_listed_rows(WbSheetView *self)
{
    return g_list_model_get_n_items(G_LIST_MODEL(self->rows));
}

static guint row_at(WbSheetView *self, guint position)
{
    return self->order ? self->order[position] : position;
}

static bool locate_cell(WbSheetView *self, WbSheetCell *cell, guint *row, guint *column)
{
    guint position = wb_sheet_cell_get_position(cell);
    *column = wb_sheet_cell_get_column(cell);
    if (position >= count_rows(self) || *column >= self->sheet->columns->len)
        return false;
    *row = row_at(self, position);
    return true;
}

static void show_cell(WbSheetView *self, WbSheetCell *cell)
{
    guint row, column;
    if (!locate_cell(self, cell, &row, &column))
        return;
    WbCellLook look = {.bar = -1};
    if (self->hooks.look)
        self->hooks.look(row, column, &look, self->hooks.data);
    wb_sheet_cell_show(cell, gpss_sheet_get_cell(self->sheet, row, column), &look,
                       column == self->cursor_column);
    wb_widget_set_class(cell, WB_SET_OFF, self->set_off[column]);
    gtk_widget_set_visible(GTK_WIDGET(cell), TRUE);
}

static bool is_in_sight(WbSheetView *self, WbSheetCell *cell)
{
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    double height = gtk_adjustment_get_upper(scroll), top = gtk_adjustment_get_value(scroll);
    if (height <= 0 || count_rows(self) <= FEW_ROWS)
        return true;
    double rows_per_pixel = count_listed_rows(self) / height;
    guint position = wb_sheet_cell_get_position(cell);
    return position >= top * rows_per_pixel - SPARE_ROWS &&
           position <= (top + gtk_adjustment_get_page_size(scroll)) * rows_per_pixel + SPARE_ROWS;
}

/* GTK keeps cells for some 200 rows; laying all their texts out anew would take several frames. */
static void show_cells_in_sight(WbSheetView *self)
{
    GHashTableIter cells;
    g_hash_table_iter_init(&cells, self->cells);
    for (gpointer cell; g_hash_table_iter_next(&cells, &cell, NULL);) {
        if (is_in_sight(self, cell))
            show_cell(self, cell);
    }
}

static gboolean catch_up(gpointer self)
{
    WB_SHEET_VIEW(self)->catch_up = 0;
    show_cells_in_sight(self);
    return G_SOURCE_REMOVE;
}

/* It comes in mid-layout too, when a new text would leave the headings with no allocation. */
static void scrolled_cb(WbSheetView *self)
{
    if (!self->allocating)
        show_cells_in_sight(self);
    else if (!self->catch_up)
        self->catch_up = g_idle_add_full(G_PRIORITY_HIGH_IDLE, catch_up, self, NULL);
}

static void setup_cb(GObject *factory, GtkListItem *item, WbSheetView *self)
{
    guint column = GPOINTER_TO_UINT(g_object_get_data(factory, "column"));
    GtkWidget *cell = GTK_WIDGET(wb_sheet_cell_new(item, column));
    gtk_widget_set_visible(cell, column == 0 || count_rows(self) <= WB_SHEET_BUILT_ROWS);
    gtk_list_item_set_child(item, cell);
}

static void bind_cb(GObject *factory, GtkListItem *item, WbSheetView *self)
{
    WbSheetCell *cell = WB_SHEET_CELL(gtk_list_item_get_child(item));
    g_hash_table_add(self->cells, g_object_ref(cell));
    if (count_rows(self) <= WB_SHEET_BUILT_ROWS || is_in_sight(self, cell))
        show_cell(self, cell);
    else /* GTK neither styles nor measures a hidden cell. The first gives the row its height. */
        gtk_widget_set_visible(GTK_WIDGET(cell), wb_sheet_cell_get_column(cell) == 0);
}

static void unbind_cb(GObject *factory, GtkListItem *item, WbSheetView *self)
{
    g_hash_table_remove(self->cells, gtk_list_item_get_child(item));
}

/* Sorting */

static void select_position(WbSheetView *self, guint position)
{
    bool is_listed = position < count_listed_rows(self);
    self->awaited = is_listed ? GTK_INVALID_LIST_POSITION : position;
    self->quiet = true;
    gtk_single_selection_set_selected(self->selection,
                                      is_listed ? position : GTK_INVALID_LIST_POSITION);
    self->quiet = false;
}

static bool is_awaiting(WbSheetView *self)
{
    return self->awaited != GTK_INVALID_LIST_POSITION;
}

static void select_quietly(WbSheetView *self, int row)
{
    guint position = 0, count = count_rows(self);
    while (row >= 0 && position < count && row_at(self, position) != (guint)row)
        position++;
    select_position(self, row >= 0 && position < count ? position : GTK_INVALID_LIST_POSITION);
}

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
        select_position(self, self->awaited);
    return self->growth != 0;
}

static void arrange_rows(WbSheetView *self, int selected_row)
{
    guint count = count_rows(self);
    g_clear_pointer(&self->order, g_free);
    if (self->clearing)
        return;
    if (self->sort_column >= 0 && count > 0)
        self->order = wb_sheet_sort(self->sheet, (guint)self->sort_column, self->descending);
    self->quiet = true;
    if (!list_more_rows(self) && !self->growth)
        self->growth = gtk_widget_add_tick_callback(GTK_WIDGET(self), grow, NULL, NULL);
    select_quietly(self, selected_row);
    show_cells_in_sight(self);
}

static int get_selected_row(WbSheetView *self)
{
    guint row;
    return wb_sheet_view_get_selected(self, &row, NULL) ? (int)row : -1;
}

/* GTK 4.8 has no call that tells the sorted column, so each column's sorter tells when asked. */
static int tell_column(gconstpointer a, gconstpointer b, gpointer column)
{
    WB_SHEET_VIEW((gpointer)a)->sort_column = GPOINTER_TO_INT(column);
    return -1;
}

static void sorter_changed_cb(GtkSorter *sorter, GtkSorterChange change, WbSheetView *self)
{
    int selected_row = get_selected_row(self);
    self->sort_column = -1;
    self->descending = gtk_sorter_compare(sorter, self, self->rows) == GTK_ORDERING_LARGER;
    arrange_rows(self, selected_row);
}

/* Columns */

static void add_column(WbSheetView *self, guint index)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_set_data(G_OBJECT(factory), "column", GUINT_TO_POINTER(index));
    g_signal_connect(factory, "setup", G_CALLBACK(setup_cb), self);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_cb), self);
    g_signal_connect(factory, "unbind", G_CALLBACK(unbind_cb), self);

    g_autofree char *title = wb_sheet_dup_title(gpss_sheet_get_column(self->sheet, index));
    g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(title, factory);
    g_autoptr(GtkSorter) sorter =
        GTK_SORTER(gtk_custom_sorter_new(tell_column, GUINT_TO_POINTER(index), NULL));
    gtk_column_view_column_set_sorter(column, sorter);
    gtk_column_view_column_set_expand(column, TRUE);
    gtk_column_view_append_column(self->view, column);
}

/* False if there was none. */
static bool remove_column(WbSheetView *self)
{
    g_autoptr(GtkColumnViewColumn) column =
        g_list_model_get_item(gtk_column_view_get_columns(self->view), 0);
    if (column)
        gtk_column_view_remove_column(self->view, column);
    return column != NULL;
}

static void clear_now(WbSheetView *self)
{
    g_clear_handle_id(&self->clearing, g_source_remove);
    arrange_rows(self, -1);
    gtk_column_view_sort_by_column(self->view, NULL, GTK_SORT_ASCENDING);
    while (remove_column(self))
        continue;
    self->sort_column = -1;
    self->cursor_column = 0;
    gtk_widget_set_visible(GTK_WIDGET(self->view), TRUE);
}

static gboolean clear_further(gpointer data)
{
    WbSheetView *self = data;
    if (remove_column(self))
        return G_SOURCE_CONTINUE;
    self->clearing = 0;
    clear_now(self);
    return G_SOURCE_REMOVE;
}

/* Freeing the cells of several long tables at once would hold the window, as their tab closes. */
static void clear_gradually(WbSheetView *self)
{
    if (self->clearing)
        return;
    select_quietly(self, -1);
    gtk_widget_set_visible(GTK_WIDGET(self->view), FALSE);
    self->clearing = g_idle_add(clear_further, self);
    gtk_column_view_sort_by_column(self->view, NULL, GTK_SORT_ASCENDING);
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
        bool has_many = self->clearing || g_hash_table_size(self->cells) > FEW_CELLS;
        (!sheet && has_many ? clear_gradually : clear_now)(self);
    }
    self->set_off = g_renew(bool, self->set_off, sheet ? sheet->columns->len : 0);
    for (guint i = 0; sheet && i < sheet->columns->len; i++)
        self->set_off[i] = wb_sheet_sets_off(sheet, i);
    if (sheet && !same_columns) {
        /* The rows come only after the columns, which is much the quicker order. */
        self->sheet = sheet;
        for (guint i = 0; i < sheet->columns->len; i++)
            add_column(self, i);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       sheet->title ? sheet->title : "", -1);
    }
    self->sheet = sheet ? gpss_sheet_ref(sheet) : NULL;
    if (sheet)
        wb_sheet_style_titles(self->view, sheet);
    arrange_rows(self, selected_row);
    /* A scrollbar would ask for more height than so few rows have. */
    gtk_scrolled_window_set_policy(self->scroller, GTK_POLICY_AUTOMATIC,
                                   self->page || count_rows(self) < 3 ? GTK_POLICY_EXTERNAL
                                                                      : GTK_POLICY_AUTOMATIC);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.copy", sheet != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "sheet.save", sheet != NULL);
}

/* Copying and saving */

static GpssSheet *dup_as_shown(WbSheetView *self, GpssSheet *(*dup_full)(gpointer data))
{
    g_autoptr(GpssSheet) full = dup_full ? dup_full(self->hooks.data) : NULL;
    return wb_sheet_dup_in_order(full ? full : self->sheet, self->order);
}

static void copy_table(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    g_autoptr(GpssSheet) sheet = dup_as_shown(self, self->hooks.spell_out);
    wb_sheet_copy(widget, sheet);
}

static void save_table(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    g_autoptr(GpssSheet) sheet =
        dup_as_shown(self, self->hooks.to_save ? self->hooks.to_save : self->hooks.spell_out);
    wb_sheet_save(widget, sheet);
}

/* The mouse and the keyboard */

static void announce_selection(WbSheetView *self)
{
    guint row, column;
    if (self->quiet)
        return;
    self->awaited = GTK_INVALID_LIST_POSITION;
    if (!wb_sheet_view_get_selected(self, &row, &column))
        return;
    if (self->page)
        wb_sheet_view_reveal_selection(self);
    g_signal_emit(self, cell_selected_signal, 0, row, column);
}

static void move_cursor(WbSheetView *self, guint position, guint column)
{
    self->cursor_column = column;
    select_quietly(self, (int)row_at(self, position));
    show_cells_in_sight(self);
    announce_selection(self);
}

static WbSheetCell *pick_cell(WbSheetView *self, double x, double y)
{
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    return picked ? WB_SHEET_CELL(gtk_widget_get_ancestor(picked, WB_TYPE_SHEET_CELL)) : NULL;
}

static void pop_up_menu(WbSheetView *self, int x, int y)
{
    if (!self->popover) {
        self->popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(self->menu));
        gtk_popover_set_has_arrow(GTK_POPOVER(self->popover), FALSE);
        gtk_widget_set_halign(self->popover, GTK_ALIGN_START);
        gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
    }
    wb_pop_up_menu(self->popover, x, y);
}

static void pressed_cb(GtkGesture *gesture, int presses, double x, double y, WbSheetView *self)
{
    GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
    if (gdk_event_get_surface(event) !=
        gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(self))))
        return; /* a click in the menu */
    WbSheetCell *cell = pick_cell(self, x, y);
    guint row, column;
    if (cell && locate_cell(self, cell, &row, &column))
        move_cursor(self, wb_sheet_cell_get_position(cell), column);
    if (gdk_event_triggers_context_menu(event)) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        /* A cell's parents are GTK's own cell, and then the row. */
        gtk_widget_grab_focus(cell ? gtk_widget_get_parent(gtk_widget_get_parent(GTK_WIDGET(cell)))
                                   : GTK_WIDGET(self->view));
        pop_up_menu(self, (int)x, (int)y);
    }
}

static void scroll_to_cursor_column(WbSheetView *self, guint position)
{
    GHashTableIter cells;
    g_hash_table_iter_init(&cells, self->cells);
    for (gpointer cell; g_hash_table_iter_next(&cells, &cell, NULL);) {
        graphene_rect_t bounds;
        if (wb_sheet_cell_get_position(cell) != position ||
            wb_sheet_cell_get_column(cell) != self->cursor_column ||
            !gtk_widget_compute_bounds(cell, GTK_WIDGET(self->scroller), &bounds))
            continue;
        GtkAdjustment *scroll = gtk_scrolled_window_get_hadjustment(self->scroller);
        double left = gtk_adjustment_get_value(scroll) + bounds.origin.x;
        gtk_adjustment_clamp_page(scroll, left, left + bounds.size.width);
        return;
    }
}

static gboolean key_pressed_cb(GtkEventControllerKey *keys, guint key, guint code,
                               GdkModifierType state, WbSheetView *self)
{
    if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || count_rows(self) == 0 ||
        (state & gtk_accelerator_get_default_mod_mask()))
        return FALSE;
    guint position = gtk_single_selection_get_selected(self->selection);
    if (position == GTK_INVALID_LIST_POSITION)
        position = 0;
    int column = (int)self->cursor_column + (key == GDK_KEY_Left ? -1 : 1);
    move_cursor(self, position, (guint)CLAMP(column, 0, (int)self->sheet->columns->len - 1));
    scroll_to_cursor_column(self, position);
    return TRUE;
}

static void open_menu(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
    double y = 0;
    if (focus && gtk_widget_is_ancestor(focus, widget))
        gtk_widget_translate_coordinates(focus, widget, 0, gtk_widget_get_height(focus), NULL, &y);
    pop_up_menu(WB_SHEET_VIEW(widget), gtk_widget_get_width(widget) / 3, (int)y);
}

static void sort_by_cursor(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    g_autoptr(GtkColumnViewColumn) column =
        g_list_model_get_item(gtk_column_view_get_columns(self->view), self->cursor_column);
    bool reverse = self->sort_column == (int)self->cursor_column && !self->descending;
    gtk_column_view_sort_by_column(self->view, column,
                                   reverse ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static void restore_order(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gtk_column_view_sort_by_column(WB_SHEET_VIEW(widget)->view, NULL, GTK_SORT_ASCENDING);
}

static void activate_cb(WbSheetView *self, guint position)
{
    g_signal_emit(self, row_activated_signal, 0, row_at(self, position));
}

static gboolean wb_sheet_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                                            GtkTooltip *tooltip)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    WbSheetCell *cell = keyboard ? NULL : pick_cell(self, x, y);
    guint row, column;
    if (!cell || !locate_cell(self, cell, &row, &column))
        return FALSE;
    g_autofree char *text =
        self->hooks.explain ? self->hooks.explain(row, column, self->hooks.data) : NULL;
    if (!text && wb_sheet_cell_is_ellipsized(cell))
        text = gpss_cell_to_prose(gpss_sheet_get_cell(self->sheet, row, column));
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

/* The widget */

static int measure_headings(WbSheetView *self)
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
    *minimum = MAX(*minimum, measure_headings(self) + LEAST_ROWS_HEIGHT);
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
    widget->query_tooltip = wb_sheet_view_query_tooltip;
    widget->measure = wb_sheet_view_measure;
    widget->size_allocate = wb_sheet_view_size_allocate;
    gtk_widget_class_set_css_name(widget, "sheetview");

    gtk_widget_class_install_action(widget, "sheet.copy", NULL, copy_table);
    gtk_widget_class_install_action(widget, "sheet.save", NULL, save_table);
    gtk_widget_class_install_action(widget, "sheet.sort", NULL, sort_by_cursor);
    gtk_widget_class_install_action(widget, "sheet.unsort", NULL, restore_order);
    gtk_widget_class_install_action(widget, "sheet.menu", NULL, open_menu);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_c, GDK_CONTROL_MASK, "sheet.copy", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Menu, 0, "sheet.menu", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_F10, GDK_SHIFT_MASK, "sheet.menu", NULL);

    cell_selected_signal = g_signal_new("cell-selected", WB_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
    row_activated_signal = g_signal_new("row-activated", WB_TYPE_SHEET_VIEW, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void add_controllers(WbSheetView *self)
{
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(pressed_cb), self);
    gtk_widget_add_controller(GTK_WIDGET(self), click);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(key_pressed_cb), self);
    gtk_widget_add_controller(GTK_WIDGET(self->scroller), keys);

    wb_list_make_one_tab_stop(GTK_WIDGET(self->view));
}

static void wb_sheet_view_init(WbSheetView *self)
{
    self->sort_column = -1;
    self->awaited = GTK_INVALID_LIST_POSITION;
    self->cells = g_hash_table_new_full(NULL, NULL, g_object_unref, NULL);
    self->menu = g_menu_new();
    g_menu_append(self->menu, _("_Copy Table"), "sheet.copy");
    g_menu_append(self->menu, _("_Save as CSV…"), "sheet.save");
    g_menu_append(self->menu, _("Sort _by This Column"), "sheet.sort");
    g_menu_append(self->menu, _("_Original Order"), "sheet.unsort");
    wb_menu_append_item_commands(self->menu);

    self->rows = wb_sheet_rows_new();
    self->selection = g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect",
                                   TRUE, "model", self->rows, NULL);
    g_object_unref(self->rows);
    self->view = GTK_COLUMN_VIEW(gtk_column_view_new(GTK_SELECTION_MODEL(self->selection)));
    gtk_column_view_set_reorderable(self->view, FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "numeric");
    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL);
    gtk_widget_set_parent(GTK_WIDGET(self->scroller), GTK_WIDGET(self));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    add_controllers(self);

    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    g_signal_connect_swapped(scroll, "value-changed", G_CALLBACK(scrolled_cb), self);
    g_signal_connect_swapped(scroll, "changed", G_CALLBACK(scrolled_cb), self);
    g_signal_connect_swapped(self->selection, "notify::selected", G_CALLBACK(announce_selection),
                             self);
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(activate_cb), self);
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

static void scroll_to_selection(WbSheetView *self)
{
    guint position = gtk_single_selection_get_selected(self->selection);
    if (position == GTK_INVALID_LIST_POSITION)
        return;
    if (!self->page) {
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->view)),
                                   "list.scroll-to-item", "u", position);
    } else if (self->must_reveal || wb_page_scroll_fills_page(self->page)) {
        int headings = measure_headings(self);
        double row = (gtk_widget_get_height(GTK_WIDGET(self)) - headings - SCROLLBAR_ROOM) /
                     (double)count_listed_rows(self);
        wb_page_scroll_reveal(self->page, position * row, headings + (position + 1) * row);
    }
}

/* A list that scrolls before it has a height anchors itself on that row, and may make no widgets
 * for the rows above it. So this waits for a frame in which the list has been laid out. */
static gboolean reveal(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    if ((!self->laid_out || (self->page && self->growth) || is_awaiting(self)) &&
        gtk_widget_get_mapped(widget))
        return G_SOURCE_CONTINUE;
    self->revealing = 0;
    if (self->laid_out)
        scroll_to_selection(self);
    self->must_reveal = false;
    return G_SOURCE_REMOVE;
}

static void reveal_soon(WbSheetView *self)
{
    if (!self->revealing)
        self->revealing = gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal, NULL, NULL);
}

void wb_sheet_view_reveal_selection(WbSheetView *self)
{
    self->must_reveal = true;
    reveal_soon(self);
}

void wb_sheet_view_select_row(WbSheetView *self, int row)
{
    select_quietly(self, row);
    if (row >= 0)
        reveal_soon(self);
}

bool wb_sheet_view_get_selected(WbSheetView *self, guint *row, guint *column)
{
    guint position =
        is_awaiting(self) ? self->awaited : gtk_single_selection_get_selected(self->selection);
    if (position >= count_rows(self))
        return false;
    *row = row_at(self, position);
    if (column)
        *column = self->cursor_column;
    return true;
}

void wb_sheet_view_set_hooks(WbSheetView *self, const WbSheetHooks *hooks)
{
    self->hooks = *hooks;
    show_cells_in_sight(self);
}

void wb_sheet_view_add_menu(WbSheetView *self, GMenuModel *section)
{
    g_menu_append_section(self->menu, NULL, section);
}
