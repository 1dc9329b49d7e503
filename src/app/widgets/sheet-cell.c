#include "app/widgets/sheet-cell.h"

#include "app/widgets/controls.h"

#include <string.h>

enum {
    LONGEST_TEXT = 48,
    BAR_WIDTH = 72,
};

struct _WbSheetCell {
    GtkWidget parent;
    GtkLabel *label;
    GtkListItem *item;
    guint column;
    WbCellLook look;
};

G_DEFINE_FINAL_TYPE(WbSheetCell, wb_sheet_cell, GTK_TYPE_WIDGET)

static void wb_sheet_cell_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    /* Translucent, so that they suit both the light and the dark style. */
    static const GdkRGBA trough = {0.5F, 0.5F, 0.5F, 0.14F}, bar = {0.21F, 0.52F, 0.89F, 0.42F};
    WbSheetCell *self = WB_SHEET_CELL(widget);
    if (self->look.bar >= 0) {
        graphene_rect_t area = GRAPHENE_RECT_INIT(0, 1, (float)gtk_widget_get_width(widget),
                                                  (float)gtk_widget_get_height(widget) - 2);
        gtk_snapshot_append_color(snapshot, &trough, &area);
        area.size.width *= (float)MIN(self->look.bar, 1);
        gtk_snapshot_append_color(snapshot, &bar, &area);
    }
    gtk_widget_snapshot_child(widget, GTK_WIDGET(self->label), snapshot);
}

static void wb_sheet_cell_dispose(GObject *object)
{
    WbSheetCell *self = WB_SHEET_CELL(object);
    if (self->label)
        gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&self->label)));
    g_clear_weak_pointer(&self->item);
    G_OBJECT_CLASS(wb_sheet_cell_parent_class)->dispose(object);
}

static void wb_sheet_cell_class_init(WbSheetCellClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_sheet_cell_dispose;
    GTK_WIDGET_CLASS(class)->snapshot = wb_sheet_cell_snapshot;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "sheetcell");
}

static void wb_sheet_cell_init(WbSheetCell *self)
{
    self->look.bar = -1;
    self->label = g_object_new(GTK_TYPE_LABEL, "single-line-mode", TRUE, NULL);
    gtk_widget_set_parent(GTK_WIDGET(self->label), GTK_WIDGET(self));
}

WbSheetCell *wb_sheet_cell_new(GtkListItem *item, guint column)
{
    WbSheetCell *self = g_object_new(WB_TYPE_SHEET_CELL, NULL);
    g_set_weak_pointer(&self->item, item);
    self->column = column;
    return self;
}

guint wb_sheet_cell_get_position(WbSheetCell *self)
{
    return self->item ? gtk_list_item_get_position(self->item) : GTK_INVALID_LIST_POSITION;
}

guint wb_sheet_cell_get_column(WbSheetCell *self)
{
    return self->column;
}

bool wb_sheet_cell_is_ellipsized(WbSheetCell *self)
{
    return gtk_label_get_ellipsize(self->label) != PANGO_ELLIPSIZE_NONE;
}

static void show_text(WbSheetCell *self, const GpssCell *cell)
{
    g_autofree char *text = gpss_cell_to_prose(cell);
    if (strcmp(text, gtk_label_get_text(self->label)) == 0)
        return;
    bool is_long = g_utf8_strlen(text, -1) > LONGEST_TEXT;
    gtk_label_set_text(self->label, text);
    gtk_label_set_xalign(self->label, cell->kind == GPSS_CELL_NUMBER ? 1 : 0);
    gtk_label_set_ellipsize(self->label, is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
    gtk_label_set_width_chars(self->label, is_long ? LONGEST_TEXT : -1);
    gtk_label_set_max_width_chars(self->label, is_long ? LONGEST_TEXT : -1);
}

void wb_sheet_cell_show(WbSheetCell *self, const GpssCell *cell, const WbCellLook *look,
                        bool has_cursor)
{
    GtkWidget *widget = GTK_WIDGET(self);
    show_text(self, cell);
    if (look->css_class != self->look.css_class) {
        if (self->look.css_class)
            gtk_widget_remove_css_class(widget, self->look.css_class);
        if (look->css_class)
            gtk_widget_add_css_class(widget, look->css_class);
    }
    if (look->bar != self->look.bar) {
        gtk_widget_set_size_request(widget, look->bar >= 0 ? BAR_WIDTH : -1, -1);
        gtk_widget_queue_draw(widget);
    }
    self->look = *look;
    wb_widget_set_class(widget, "cursor", has_cursor);
}
