#include "app/widgets/controls.h"

#include "base/i18n.h"

enum {
    WIDEST_CHOICE = 60 /* characters */
};

gpointer wb_name_widget(gpointer widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return widget;
}

void wb_describe_widget(gpointer widget, const char *description)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description ? description : "", -1);
}

void wb_widget_set_class(gpointer widget, const char *css_class, bool has_it)
{
    if (has_it)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

gpointer wb_box_add(gpointer box, gpointer child)
{
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

void wb_list_box_empty(GtkListBox *list)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

gpointer wb_label_new(const char *text, const char *css_class)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    if (css_class)
        gtk_widget_add_css_class(label, css_class);
    return label;
}

void wb_label_show(gpointer label, const char *text)
{
    gtk_label_set_text(GTK_LABEL(label), text ? text : "");
    gtk_widget_set_visible(label, text && *text);
}

GtkWidget *wb_icon_button_new(const char *icon, const char *name)
{
    return wb_name_widget(g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name,
                                       "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL),
                          name);
}

GtkWidget *wb_box_add_tool(gpointer box, const char *icon, const char *name, GCallback clicked,
                           gpointer data)
{
    GtkWidget *button = wb_box_add(box, wb_icon_button_new(icon, name));
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

GtkWidget *wb_entry_new(const char *name, const char *text, const char *example, int chars)
{
    return wb_name_widget(g_object_new(GTK_TYPE_ENTRY, "text", text ? text : "", "placeholder-text",
                                       example, "width-chars", chars ? chars : 6, "max-width-chars",
                                       chars ? chars : -1, "hexpand", chars == 0, NULL),
                          name);
}

GtkWidget *wb_dialog_entry_new(const char *name, const char *text, const char *example)
{
    GtkWidget *entry = wb_entry_new(name, text, example, 0);
    gtk_entry_set_activates_default(GTK_ENTRY(entry), TRUE);
    return entry;
}

char *wb_entry_dup_trimmed(gpointer entry)
{
    return g_strstrip(g_strdup(gtk_editable_get_text(entry)));
}

GtkGrid *wb_grid_new(void)
{
    return g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
}

GtkLabel *wb_grid_add_row(GtkGrid *grid, const char *title, gpointer field)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 1.0, NULL);
    gtk_grid_attach_next_to(grid, label, NULL, GTK_POS_BOTTOM, 1, 1);
    gtk_grid_attach_next_to(grid, field, label, GTK_POS_RIGHT, 1, 1);
    return GTK_LABEL(label);
}

void wb_grid_add_wide(GtkGrid *grid, gpointer widget)
{
    gtk_grid_attach_next_to(grid, widget, NULL, GTK_POS_BOTTOM, 2, 1);
}

GtkLabel *wb_problem_label_new(void)
{
    GtkLabel *label = wb_label_new(NULL, "error");
    gtk_label_set_max_width_chars(label, 40);
    return label;
}

static void set_up_choice(GObject *factory, GtkListItem *item)
{
    gtk_list_item_set_child(item,
                            g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "max-width-chars",
                                         WIDEST_CHOICE, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}

static void bind_choice(GObject *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void wb_drop_down_make_shrinkable(GtkDropDown *self)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_choice), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_choice), NULL);
    gtk_drop_down_set_list_factory(self, gtk_drop_down_get_factory(self));
    gtk_drop_down_set_factory(self, factory);
}

GtkDropDown *wb_drop_down_new(const char *name)
{
    g_autoptr(GtkStringList) strings = gtk_string_list_new(NULL);
    GtkDropDown *self =
        g_object_new(GTK_TYPE_DROP_DOWN, "model", strings, "valign", GTK_ALIGN_CENTER, NULL);
    wb_drop_down_make_shrinkable(self);
    return wb_name_widget(self, name);
}

void wb_drop_down_set(GtkDropDown *self, const char *const *strings, guint chosen)
{
    GListModel *list = gtk_drop_down_get_model(self);
    guint count = g_strv_length((GStrv)strings);
    bool same = count == g_list_model_get_n_items(list);
    for (guint i = 0; same && i < count; i++)
        same = g_str_equal(strings[i], gtk_string_list_get_string(GTK_STRING_LIST(list), i));
    if (!same)
        gtk_string_list_splice(GTK_STRING_LIST(list), 0, g_list_model_get_n_items(list), strings);
    if (count > 0)
        gtk_drop_down_set_selected(self, MIN(chosen, count - 1));
}

void wb_menu_append_plain(GMenu *menu, const char *label, const char *action, GVariant *target)
{
    g_autoptr(GString) escaped = g_string_new(label);
    g_string_replace(escaped, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(escaped->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

GtkWidget *wb_menu_button_set_list(GtkMenuButton *button, GCallback chosen)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(list, "navigation-sidebar");
    g_signal_connect_swapped(list, "row-activated", chosen, button);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", list, NULL);
    gtk_widget_add_css_class(popover, "menu");
    gtk_menu_button_set_popover(button, popover);
    return list;
}

static void return_focus(GtkWidget *focus, GtkWidget *popover)
{
    g_signal_handlers_disconnect_by_func(popover, return_focus, focus);
    gtk_widget_grab_focus(focus);
}

static const int unit_seconds[] = {60, 1, 3600};

GtkDropDown *wb_unit_choice_new(void)
{
    GtkDropDown *self = wb_drop_down_new(_("Unit of time"));
    wb_drop_down_set(self, (const char *[]){_("a minute"), _("a second"), _("an hour"), NULL}, 0);
    return self;
}

int wb_unit_choice_get_seconds(GtkDropDown *self)
{
    return unit_seconds[gtk_drop_down_get_selected(self)];
}

void wb_unit_choice_set_seconds(GtkDropDown *self, int seconds)
{
    for (guint i = 0; i < G_N_ELEMENTS(unit_seconds); i++) {
        if (unit_seconds[i] == seconds)
            gtk_drop_down_set_selected(self, i);
    }
}

GtkWidget *wb_context_menu_new(gpointer parent, GMenu *model)
{
    GtkWidget *menu = gtk_popover_menu_new_from_model(G_MENU_MODEL(model));
    gtk_popover_set_has_arrow(GTK_POPOVER(menu), FALSE);
    gtk_widget_set_halign(menu, GTK_ALIGN_START);
    gtk_widget_set_parent(menu, parent);
    return menu;
}

void wb_pop_up_menu(GtkWidget *popover, double x, double y)
{
    GtkWidget *parent = gtk_widget_get_parent(popover);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(parent));
    g_signal_connect_object(popover, "closed", G_CALLBACK(return_focus),
                            focus && gtk_widget_is_ancestor(focus, parent) ? focus : parent,
                            G_CONNECT_SWAPPED);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(popover));
}
