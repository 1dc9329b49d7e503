#include "widgets.h"

static gboolean is_a(GtkWidget *widget, const char *class)
{
    GType type = g_type_from_name(class);
    return type && G_TYPE_CHECK_INSTANCE_TYPE(widget, type);
}

static const char *find_role_of_class(GtkWidget *widget)
{
    static const char *const roles[][2] = {
        {"GtkLabel", "label"},
        {"GtkWindow", "window"},
        {"GtkModelButton", "menu item"},
        {"GtkButton", "push button"},
        {"GtkMenuButton", "push button"},
        {"GtkExpander", "push button"},
        {"GtkCheckButton", "check box"},
        {"GtkSwitch", "check box"},
        {"GtkSpinButton", "spin button"},
        {"GtkRange", "slider"},
        {"GtkTextView", "text"},
        {"GtkEntry", "text"},
        {"GtkSearchEntry", "text"},
        {"AdwEntryRow", "text"},
        {"GtkDropDown", "combo box"},
        {"GtkComboBox", "combo box"},
        {"GtkColumnView", "tree table"},
        {"GtkListView", "list"},
        {"GtkListBox", "list"},
        {"GtkListBoxRow", "list item"},
        {"GtkPopover", "popover"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(roles); i++)
        if (is_a(widget, roles[i][0]))
            return roles[i][1];
    return NULL;
}

static const char *find_role(GtkWidget *widget)
{
    GtkAccessibleRole role = gtk_accessible_get_accessible_role(GTK_ACCESSIBLE(widget));
    const char *node = gtk_widget_get_css_name(widget);
    GtkWidget *parent = gtk_widget_get_parent(widget);

    if (g_str_equal(node, "tab"))
        return "page tab";
    if (g_str_equal(node, "header") && GTK_IS_COLUMN_VIEW(parent))
        return "table row";
    if (g_str_equal(node, "row") && GTK_IS_LIST_VIEW(parent))
        return GTK_IS_COLUMN_VIEW(gtk_widget_get_parent(parent)) ? "table row" : "list item";
    if (role == GTK_ACCESSIBLE_ROLE_IMG)
        return "image";
    const char *usual = find_role_of_class(widget);
    if (usual)
        return usual;
    return role == GTK_ACCESSIBLE_ROLE_GROUP && !GTK_IS_BOX(widget) ? "panel" : "filler";
}

const char *widget_get_role(GtkWidget *widget)
{
    const char *role = g_object_get_data(G_OBJECT(widget), "inspector-role");
    if (!role)
        g_object_set_data(G_OBJECT(widget), "inspector-role", (char *)(role = find_role(widget)));
    return role;
}

/* GTK has no getter for these, but a check that fails tells the actual value. */
static char *dup_property(GtkWidget *widget, GtkAccessibleProperty property)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    return gtk_test_accessible_has_property(accessible, property)
               ? gtk_test_accessible_check_property(accessible, property, "\1")
               : NULL;
}

static const char *find_first_label(GtkWidget *widget)
{
    const char *text = GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : "";
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !*text;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_visible(child) && !GTK_IS_POPOVER(child))
            text = find_first_label(child);
    return text;
}

static const char *find_caption(GtkWidget *widget)
{
    static const char *const captioned[] = {"push button", "check box", "menu item", "page tab",
                                            NULL};
    g_autoptr(GList) labels = gtk_widget_list_mnemonic_labels(widget);
    GtkWidget *row = gtk_widget_get_ancestor(widget, ADW_TYPE_ACTION_ROW);

    if (row && adw_action_row_get_activatable_widget(ADW_ACTION_ROW(row)) == widget)
        return adw_preferences_row_get_title(ADW_PREFERENCES_ROW(row));
    if (ADW_IS_ENTRY_ROW(widget))
        return adw_preferences_row_get_title(ADW_PREFERENCES_ROW(widget));
    if (g_strv_contains(captioned, widget_get_role(widget)) && *find_first_label(widget))
        return find_first_label(widget);
    return labels ? find_first_label(labels->data) : NULL;
}

char *widget_dup_name(GtkWidget *widget)
{
    const char *name = NULL;

    if (GTK_IS_LABEL(widget))
        name = gtk_label_get_text(GTK_LABEL(widget));
    else if (ADW_IS_MESSAGE_DIALOG(widget))
        name = adw_message_dialog_get_heading(ADW_MESSAGE_DIALOG(widget));
    else if (GTK_IS_WINDOW(widget))
        name = gtk_window_get_title(GTK_WINDOW(widget));
    else if (g_str_equal(widget_get_role(widget), "page tab"))
        name = find_first_label(widget);
    if (name)
        return g_strdup(name);

    g_autofree char *given = dup_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL);
    /* GTK 4.8 leaves the mark of a mnemonic in the name that it gives a button. */
    if (given && *given && !(strchr(given, '_') && find_caption(widget)))
        return g_steal_pointer(&given);
    name = find_caption(widget);
    return g_strdup(name ? name : G_OBJECT_TYPE_NAME(widget));
}

char *widget_dup_description(GtkWidget *widget)
{
    char *description = dup_property(widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
    return description ? description : g_strdup("");
}

/* In the pixels of the surface that shows the widget: its window or its popover. */
static GVariant *new_box(GtkWidget *widget, const graphene_rect_t *part)
{
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_rect_t whole =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    const graphene_rect_t *box = part ? part : &whole;
    graphene_point_t corner;
    double left, top;

    if (!gtk_widget_get_mapped(widget) ||
        !gtk_widget_compute_point(widget, GTK_WIDGET(native), &box->origin, &corner))
        return g_variant_new("(iiii)", 0, 0, 0, 0);
    gtk_native_get_surface_transform(native, &left, &top);
    return g_variant_new("(iiii)", (int)(left + corner.x), (int)(top + corner.y),
                         (int)box->size.width, (int)box->size.height);
}

static GVariant *get_text_view_trait(GtkTextView *view, const char *trait)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextIter start, end, caret;
    GdkRectangle place;

    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_get_iter_at_mark(buffer, &caret, gtk_text_buffer_get_insert(buffer));
    if (g_str_equal(trait, "text"))
        return g_variant_new_take_string(gtk_text_buffer_get_text(buffer, &start, &end, FALSE));
    if (g_str_equal(trait, "caret"))
        return g_variant_new_int32(gtk_text_iter_get_offset(&caret));
    if (!g_str_equal(trait, "caret-box"))
        return NULL;
    gtk_text_view_get_iter_location(view, &caret, &place);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, place.x, place.y, &place.x,
                                          &place.y);
    return new_box(GTK_WIDGET(view), &GRAPHENE_RECT_INIT(place.x, place.y, 1, place.height));
}

static gboolean has_state(GtkWidget *widget, GtkStateFlags flags)
{
    return (gtk_widget_get_state_flags(widget) & flags) != 0;
}

static gboolean holds_focus(GtkWidget *widget)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
    return focus && (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

GVariant *widget_get_trait(GtkWidget *widget, const char *trait)
{
    if (g_str_equal(trait, "name"))
        return g_variant_new_take_string(widget_dup_name(widget));
    if (g_str_equal(trait, "description"))
        return g_variant_new_take_string(widget_dup_description(widget));
    if (g_str_equal(trait, "role"))
        return g_variant_new_string(widget_get_role(widget));
    if (g_str_equal(trait, "class"))
        return g_variant_new_string(G_OBJECT_TYPE_NAME(widget));
    if (g_str_equal(trait, "box"))
        return new_box(widget, NULL);
    if (g_str_equal(trait, "showing"))
        return g_variant_new_boolean(gtk_widget_get_mapped(widget));
    if (g_str_equal(trait, "focused"))
        return g_variant_new_boolean(holds_focus(widget));
    if (g_str_equal(trait, "checked"))
        return g_variant_new_boolean(has_state(widget, GTK_STATE_FLAG_CHECKED));
    if (g_str_equal(trait, "selected"))
        return g_variant_new_boolean(has_state(widget, GTK_STATE_FLAG_SELECTED));
    if (g_str_equal(trait, "value") && GTK_IS_RANGE(widget))
        return g_variant_new_double(gtk_range_get_value(GTK_RANGE(widget)));
    if (g_str_equal(trait, "text") && GTK_IS_EDITABLE(widget))
        return g_variant_new_string(gtk_editable_get_text(GTK_EDITABLE(widget)));
    return GTK_IS_TEXT_VIEW(widget) ? get_text_view_trait(GTK_TEXT_VIEW(widget), trait) : NULL;
}

/* As an edit, which gtk_text_buffer_set_text() is not: it cannot be undone. */
static void replace_text(GtkTextBuffer *buffer, const char *text)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, text, -1);
}

static void place_caret(GtkTextView *view, int offset)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextIter caret;

    gtk_text_buffer_get_iter_at_offset(buffer, &caret, offset);
    gtk_text_buffer_place_cursor(buffer, &caret);
}

gboolean widget_set_trait(GtkWidget *widget, const char *trait, GVariant *value)
{
    if (g_str_equal(trait, "text") && GTK_IS_EDITABLE(widget))
        gtk_editable_set_text(GTK_EDITABLE(widget), g_variant_get_string(value, NULL));
    else if (g_str_equal(trait, "text") && GTK_IS_TEXT_VIEW(widget))
        replace_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)),
                     g_variant_get_string(value, NULL));
    else if (g_str_equal(trait, "caret") && GTK_IS_TEXT_VIEW(widget))
        place_caret(GTK_TEXT_VIEW(widget), g_variant_get_int32(value));
    else if (g_str_equal(trait, "value") && GTK_IS_RANGE(widget))
        gtk_range_set_value(GTK_RANGE(widget), g_variant_get_double(value));
    else
        return FALSE;
    return TRUE;
}

gboolean widget_press(GtkWidget *widget)
{
    if (!gtk_widget_is_sensitive(widget))
        return FALSE;
    if (GTK_IS_WINDOW(widget)) {
        gtk_window_close(GTK_WINDOW(widget));
        return TRUE;
    }
    /* Activating a button would first show it pressed for a quarter of a second. */
    if (GTK_IS_BUTTON(widget))
        g_signal_emit_by_name(widget, "clicked");
    else if (GTK_IS_MENU_BUTTON(widget))
        gtk_menu_button_popup(GTK_MENU_BUTTON(widget));
    else if (GTK_IS_SWITCH(widget))
        gtk_switch_set_active(GTK_SWITCH(widget), !gtk_switch_get_active(GTK_SWITCH(widget)));
    else
        return gtk_widget_activate(widget);
    return TRUE;
}
