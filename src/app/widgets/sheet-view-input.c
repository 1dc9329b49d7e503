/* How a sheet view answers the mouse, the keyboard and its menu. */
#include "app/widgets/sheet-view-private.h"

#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "app/widgets/list-focus.h"
#include "app/widgets/sheet-output.h"
#include "base/i18n.h"

static GpssSheet *dup_as_shown(WbSheetView *self, GpssSheet *(*dup_full)(gpointer data))
{
    g_autoptr(GpssSheet) full = dup_full ? dup_full(self->hooks.data) : NULL;
    const GpssSheet *sheet = full ? full : self->sheet;
    return gpss_sheet_pick_rows(sheet, self->order, gpss_sheet_count_rows(sheet));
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

static void move_cursor(WbSheetView *self, guint position, guint column)
{
    self->cursor_column = column;
    wb_sheet_view_select_quietly(self, (int)row_at(self, position));
    wb_sheet_view_show_cells_in_sight(self);
    wb_sheet_view_announce_selection(self);
}

static WbSheetCell *pick_cell(WbSheetView *self, double x, double y)
{
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    return picked ? WB_SHEET_CELL(gtk_widget_get_ancestor(picked, WB_TYPE_SHEET_CELL)) : NULL;
}

static void pop_up_menu(WbSheetView *self, int x, int y)
{
    if (!self->popover)
        self->popover = wb_context_menu_new(self, self->menu);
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
    if (cell && wb_sheet_view_locate_cell(self, cell, &row, &column))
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
    g_signal_emit_by_name(self, "row-activated", row_at(self, position));
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                              GtkTooltip *tooltip)
{
    WbSheetView *self = WB_SHEET_VIEW(widget);
    WbSheetCell *cell = keyboard ? NULL : pick_cell(self, x, y);
    guint row, column;
    if (!cell || !wb_sheet_view_locate_cell(self, cell, &row, &column))
        return FALSE;
    g_autofree char *text =
        self->hooks.explain ? self->hooks.explain(row, column, self->hooks.data) : NULL;
    if (!text && wb_sheet_cell_is_ellipsized(cell))
        text = gpss_cell_to_prose(gpss_sheet_get_cell(self->sheet, row, column));
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

void wb_sheet_view_add_controllers(WbSheetView *self)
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
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(activate_cb), self);

    self->menu = g_menu_new();
    g_menu_append(self->menu, _("_Copy Table"), "sheet.copy");
    g_menu_append(self->menu, _("_Save as CSV…"), "sheet.save");
    g_menu_append(self->menu, _("Sort _by This Column"), "sheet.sort");
    g_menu_append(self->menu, _("_Original Order"), "sheet.unsort");
    wb_menu_append_item_commands(self->menu);
}

void wb_sheet_view_install_actions(GtkWidgetClass *widget)
{
    widget->query_tooltip = query_tooltip;
    gtk_widget_class_install_action(widget, "sheet.copy", NULL, copy_table);
    gtk_widget_class_install_action(widget, "sheet.save", NULL, save_table);
    gtk_widget_class_install_action(widget, "sheet.sort", NULL, sort_by_cursor);
    gtk_widget_class_install_action(widget, "sheet.unsort", NULL, restore_order);
    gtk_widget_class_install_action(widget, "sheet.menu", NULL, open_menu);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_c, GDK_CONTROL_MASK, "sheet.copy", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Menu, 0, "sheet.menu", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_F10, GDK_SHIFT_MASK, "sheet.menu", NULL);
}
