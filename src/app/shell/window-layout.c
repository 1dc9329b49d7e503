/* Which parts of the window are on show, and how they share its room. */
#include "app/shell/window-private.h"

#include "app/widgets/sheet-view.h"
#include "base/i18n.h"

enum {
    BOTTOM_HEIGHT = 130,
    LEAST_SLACK = 400, /* without which three columns fit, but none is of use */
    /* So that the errors of a line that is still being typed do not open and close the list. */
    SETTLING_MS = 1200,
    MOVING_STEP_MS = 30, /* leaves time for a frame after each step */
};

int wb_window_get_editor_height(WbWindow *self, WbBottomSize size)
{
    bool is_on_show =
        size == self->bottom_size && gtk_widget_get_height(GTK_WIDGET(self->rows)) > 0;
    return is_on_show ? gtk_paned_get_position(self->rows) : self->editor_heights[size];
}

static void place_divider(WbWindow *self)
{
    WbBottomSize size = self->bottom_size;
    int height = size == WB_BOTTOM_COLLAPSED ? 0 : self->editor_heights[size];
    if (height <= 0 && size == WB_BOTTOM_TALL)
        height = gtk_widget_get_height(GTK_WIDGET(self->content)) / 2;
    gtk_paned_set_position(self->rows, height > 0 ? height : -1);
}

void wb_window_set_editor_height(WbWindow *self, WbBottomSize size, int height)
{
    self->editor_heights[size] = height;
    place_divider(self);
}

void wb_window_fit_bottom(WbWindow *self)
{
    g_clear_handle_id(&self->bottom_source, g_source_remove);
    GtkNotebook *bottom = self->bottom_panels;
    GtkWidget *page = gtk_notebook_get_nth_page(bottom, gtk_notebook_get_current_page(bottom));
    WbBottomSize old = self->bottom_size, size = page ? wb_panel_get_bottom_size(page) : old;
    if (size == old)
        return;
    if (old != WB_BOTTOM_COLLAPSED && gtk_widget_get_mapped(GTK_WIDGET(bottom)))
        self->editor_heights[old] = wb_window_get_editor_height(self, old);
    self->bottom_size = size;
    gtk_stack_set_vhomogeneous(GTK_STACK(gtk_widget_get_parent(page)), FALSE);
    gtk_widget_set_size_request(GTK_WIDGET(bottom), -1,
                                size == WB_BOTTOM_COLLAPSED ? -1 : BOTTOM_HEIGHT);
    place_divider(self);
}

/* Such as the list of completions, which would not follow a line that moves. */
static bool has_open_popover(GtkWidget *widget)
{
    GtkWidget *child = widget ? gtk_widget_get_first_child(widget) : NULL;
    while (child && !(GTK_IS_POPOVER(child) && gtk_widget_get_mapped(child)))
        child = gtk_widget_get_next_sibling(child);
    return child != NULL;
}

static void settled_cb(gpointer data)
{
    WB_WINDOW(data)->bottom_source = 0;
    if (has_open_popover(gtk_window_get_focus(data)))
        wb_window_fit_bottom_soon(data);
    else
        wb_window_fit_bottom(data);
}

void wb_window_fit_bottom_soon(WbWindow *self)
{
    g_clear_handle_id(&self->bottom_source, g_source_remove);
    if (gtk_widget_get_mapped(GTK_WIDGET(self->rows)))
        self->bottom_source = g_timeout_add_once(SETTLING_MS, settled_cb, self);
    else
        wb_window_fit_bottom(self);
}

static int get_least_width(gpointer widget)
{
    int width;
    gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    return width;
}

static bool is_too_narrow(WbWindow *self)
{
    return get_least_width(self->columns) + LEAST_SLACK >
           gtk_widget_get_width(GTK_WIDGET(self->columns));
}

static void share_columns(WbWindow *self, bool splits)
{
    if (splits) {
        gtk_widget_set_visible(GTK_WIDGET(self->side_panels), TRUE);
        self->editor_gave_way =
            gtk_widget_get_visible(GTK_WIDGET(self->rows)) && is_too_narrow(self);
    }
    if (self->editor_gave_way)
        gtk_widget_set_visible(GTK_WIDGET(self->rows), !splits);
    self->editor_gave_way &= splits;
    GtkWidget *pair = gtk_widget_get_parent(GTK_WIDGET(self->side_panels));
    GtkWidget *room =
        gtk_widget_get_visible(GTK_WIDGET(self->rows)) ? pair : GTK_WIDGET(self->columns);
    if (splits)
        gtk_paned_set_position(GTK_PANED(pair), gtk_widget_get_width(room) / 2);
}

/* The second notebook has a panel for as long as it is visible. */
static gboolean move_panel(gpointer window)
{
    WbWindow *self = window;
    bool splits = gtk_widget_get_visible(GTK_WIDGET(self->second_panels));
    GtkNotebook *from = splits ? self->side_panels : self->second_panels;
    if (splits != (gtk_notebook_get_n_pages(self->second_panels) > 0)) {
        GtkWidget *panel = gtk_notebook_get_nth_page(from, gtk_notebook_get_current_page(from));
        if (!wb_sheet_views_prepare_to_move(panel))
            return G_SOURCE_CONTINUE;
        wb_window_move_panel(self, panel, splits ? self->second_panels : self->side_panels);
        share_columns(self, splits);
    }
    self->moving_source = 0;
    return G_SOURCE_REMOVE;
}

static void two_panels_cb(WbWindow *self)
{
    /* GTK gives an empty row of tabs a negative height. */
    gtk_notebook_set_show_tabs(self->second_panels,
                               gtk_notebook_get_n_pages(self->second_panels) > 0);
    if (!self->moving_source && move_panel(self) == G_SOURCE_CONTINUE)
        self->moving_source = g_timeout_add(MOVING_STEP_MS, move_panel, self);
}

/* Either the editor or a side panel is always on show. */
static void follow_visibility(WbWindow *self, GParamSpec *property, GtkWidget *part)
{
    GtkWidget *editor = GTK_WIDGET(self->rows), *side = GTK_WIDGET(self->side_panels);
    bool has_side = gtk_widget_get_visible(side), has_editor = gtk_widget_get_visible(editor);
    gtk_widget_set_visible(gtk_widget_get_parent(side), has_side);
    if (!has_side && !has_editor)
        gtk_widget_set_visible(part == side ? editor : side, TRUE);
    if (!has_side || (part == editor && has_editor && is_too_narrow(self)))
        gtk_widget_set_visible(GTK_WIDGET(self->second_panels), FALSE);
}

/* Whatever leads to a line of the text also brings the editor back. */
static void focus_moved_cb(WbWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->rows)))
        gtk_widget_set_visible(GTK_WIDGET(self->rows), TRUE);
}

static void editor_hidden_cb(WbWindow *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->side_panels));
}

/* Each is the property "visible" of its part. */
static const WbCommand commands[] = {
    {{"editor-pane"}, N_("_Editor"), "<Shift><Control>t", WB_GROUP_VIEW},
    {{"side-panels"}, N_("_Side Panels"), "<Shift><Control>b", WB_GROUP_VIEW},
    {{"bottom-panels"}, N_("_Bottom Panels"), "<Control>j", WB_GROUP_VIEW},
    {{"two-panels"}, N_("T_wo Panels Side by Side"), "<Control>backslash", WB_GROUP_VIEW},
};

void wb_window_init_layout(WbWindow *self)
{
    gpointer parts[G_N_ELEMENTS(commands)] = {self->rows, self->side_panels, self->bottom_panels,
                                              self->second_panels};
    wb_window_add_commands(self, commands, G_N_ELEMENTS(commands), self);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GPropertyAction) action =
            g_property_action_new(commands[i].action.name, parts[i], "visible");
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    g_signal_connect_object(self->rows, "notify::visible", G_CALLBACK(follow_visibility), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->side_panels, "notify::visible", G_CALLBACK(follow_visibility),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->second_panels, "notify::visible", G_CALLBACK(two_panels_cb), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->rows, "hide", G_CALLBACK(editor_hidden_cb), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(self->bottom_panels, "notify::page", G_CALLBACK(wb_window_fit_bottom),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect(self, "notify::focus-widget", G_CALLBACK(focus_moved_cb), NULL);
    g_signal_connect(self, "unrealize", G_CALLBACK(wb_window_fit_bottom), NULL);
}
