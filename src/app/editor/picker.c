#include "app/editor/picker.h"

#include "app/support/resources.h"

#include <stdlib.h>

struct _WbPicker {
    GtkPopover parent;

    GtkLabel *heading;
    GtkEditable *filter;
    GtkListView *list;

    GArray *landmarks;
    GtkStringList *shown; /* their indices */
    GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE(WbPicker, wb_picker, GTK_TYPE_POPOVER)

static guint picked_signal;

static const GpssLandmark *get_landmark(WbPicker *self, guint position)
{
    return &g_array_index(self->landmarks, GpssLandmark,
                          strtoul(gtk_string_list_get_string(self->shown, position), NULL, 10));
}

static guint count_shown(WbPicker *self)
{
    return g_list_model_get_n_items(G_LIST_MODEL(self->shown));
}

static void refilter(WbPicker *self)
{
    g_autofree char *query = g_utf8_casefold(gtk_editable_get_text(self->filter), -1);
    g_autoptr(GPtrArray) indices = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    for (guint i = 0; i < self->landmarks->len; i++) {
        const GpssLandmark *landmark = &g_array_index(self->landmarks, GpssLandmark, i);
        g_autofree char *text = g_strjoin(" ", landmark->title, landmark->detail, NULL);
        g_autofree char *folded = g_utf8_casefold(text, -1);

        if (strstr(folded, query))
            g_ptr_array_add(indices, g_strdup_printf("%u", i));
    }
    gtk_string_list_splice(self->shown, 0, count_shown(self), (const char *const *)indices->pdata);
}

static void select_row(WbPicker *self, guint position)
{
    if (position >= count_shown(self))
        return;
    gtk_single_selection_set_selected(self->selection, position);
    gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
}

static void pick(WbPicker *self, guint position)
{
    GpssSpan span = get_landmark(self, position)->span;

    gtk_popover_popdown(GTK_POPOVER(self));
    g_signal_emit(self, picked_signal, 0, &span);
}

static void pick_selected(WbPicker *self)
{
    guint position = gtk_single_selection_get_selected(self->selection);

    if (position < count_shown(self))
        pick(self, position);
}

/* The arrows move the selection while the keyboard stays in the filter. */
static gboolean key_pressed(WbPicker *self, guint key)
{
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return FALSE;
    select_row(self,
               gtk_single_selection_get_selected(self->selection) + (key == GDK_KEY_Up ? -1 : 1));
    return TRUE;
}

static GtkWidget *new_label(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "max-width-chars", 40, NULL);

    gtk_widget_add_css_class(label, style);
    return label;
}

static void bind_row(WbPicker *self, GtkListItem *item)
{
    const GpssLandmark *landmark = get_landmark(self, gtk_list_item_get_position(item));
    g_autofree char *line = g_strdup_printf("%d", landmark->span.line);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *detail = new_label(landmark->detail, "dim-label");
    GtkWidget *number = gtk_label_new(line);

    gtk_widget_set_margin_start(row, landmark->nested ? 18 : 0);
    gtk_widget_set_hexpand(detail, TRUE);
    gtk_widget_add_css_class(number, "dim-label");
    gtk_box_append(GTK_BOX(row), new_label(landmark->title, "monospace"));
    gtk_box_append(GTK_BOX(row), detail);
    gtk_box_append(GTK_BOX(row), number);
    gtk_list_item_set_child(item, row);
}

void wb_picker_show(WbPicker *self, const char *heading, GArray *landmarks, int line)
{
    guint nearest = 0;

    g_clear_pointer(&self->landmarks, g_array_unref);
    self->landmarks = g_array_ref(landmarks);
    gtk_label_set_text(self->heading, heading);
    g_signal_handlers_block_by_func(self->filter, refilter, self);
    gtk_editable_set_text(self->filter, "");
    g_signal_handlers_unblock_by_func(self->filter, refilter, self);
    refilter(self);
    while (nearest + 1 < landmarks->len &&
           g_array_index(landmarks, GpssLandmark, nearest + 1).span.line <= line)
        nearest++;
    gtk_popover_popup(GTK_POPOVER(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->filter));
    select_row(self, nearest);
}

static void wb_picker_finalize(GObject *object)
{
    g_clear_pointer(&WB_PICKER(object)->landmarks, g_array_unref);
    G_OBJECT_CLASS(wb_picker_parent_class)->finalize(object);
}

static void wb_picker_class_init(WbPickerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = wb_picker_finalize;
    picked_signal = g_signal_new("picked", WB_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, WB_RESOURCE("ui/editor/picker.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbPicker, heading);
    gtk_widget_class_bind_template_child(widget_class, WbPicker, filter);
    gtk_widget_class_bind_template_child(widget_class, WbPicker, list);
    gtk_widget_class_bind_template_callback(widget_class, refilter);
    gtk_widget_class_bind_template_callback(widget_class, key_pressed);
    gtk_widget_class_bind_template_callback(widget_class, pick);
    gtk_widget_class_bind_template_callback(widget_class, pick_selected);
    gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void wb_picker_init(WbPicker *self)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    self->shown = gtk_string_list_new(NULL);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->shown));
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    gtk_list_view_set_factory(self->list, factory);
    gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(self->selection));
    g_object_unref(self->selection);
}
