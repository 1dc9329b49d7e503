#include "app/shell/window-private.h"

#include "app/shell/panel.h"
#include "base/i18n.h"
#include "base/number.h"

#define NAME_KEY "panel-name"

static GtkNotebook *notebook_of(GtkWidget *panel)
{
    return GTK_NOTEBOOK(gtk_widget_get_ancestor(panel, GTK_TYPE_NOTEBOOK));
}

GtkWidget *wb_window_get_panel(WbWindow *self, const char *name)
{
    for (guint i = 0; i < self->panels->len; i++)
        if (g_strcmp0(g_object_get_data(self->panels->pdata[i], NAME_KEY), name) == 0)
            return self->panels->pdata[i];
    return NULL;
}

void wb_window_show_panel(WbWindow *self, const char *name)
{
    GtkWidget *panel = wb_window_get_panel(self, name);
    GtkNotebook *notebook = panel ? notebook_of(panel) : NULL;
    if (!notebook)
        return;
    gtk_widget_set_visible(GTK_WIDGET(notebook), TRUE);
    gtk_notebook_set_current_page(notebook, gtk_notebook_page_num(notebook, panel));
}

void wb_window_set_panel_badge(WbWindow *self, const char *name, guint count)
{
    GtkWidget *panel = wb_window_get_panel(self, name);
    g_return_if_fail(panel);
    GtkWidget *tab = gtk_notebook_get_tab_label(notebook_of(panel), panel);
    GtkWidget *badge = gtk_widget_get_last_child(tab);
    gtk_label_set_text(GTK_LABEL(badge), gpss_number_count(count).text);
    gtk_widget_set_visible(badge, count > 0);
}

void wb_window_add_strip(WbWindow *self, GtkWidget *panel)
{
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->tabs))), panel);
    g_ptr_array_add(self->panels, panel);
    wb_panel_attach(WB_PANEL(panel), self);
}

/* GTK 4.8 never frees a tab that comes with its page, nor one that it makes up. */
static void append_page(GtkNotebook *notebook, GtkWidget *page, GtkWidget *tab)
{
    gtk_notebook_set_show_tabs(notebook, FALSE);
    gtk_notebook_append_page(notebook, page, NULL);
    gtk_notebook_set_tab_label(notebook, page, tab);
    gtk_notebook_set_show_tabs(notebook, TRUE);
}

static void add_with_tab(GtkNotebook *notebook, GtkWidget *panel, const WbPanelInfo *info)
{
    const char *title = g_dpgettext2(GETTEXT_PACKAGE, "panel", info->title);
    GtkWidget *tab = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *badge =
        g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(badge, "panel-badge");
    gtk_box_append(GTK_BOX(tab), gtk_label_new(title));
    gtk_box_append(GTK_BOX(tab), badge);
    gtk_widget_set_halign(tab, GTK_ALIGN_CENTER);

    gtk_accessible_update_property(GTK_ACCESSIBLE(panel), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(info->spoken_name), -1);
    append_page(notebook, panel, tab);
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(tab)),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
}

static void show_panel_cb(GSimpleAction *action, GVariant *name, gpointer self)
{
    wb_window_show_panel(self, g_variant_get_string(name, NULL));
}

static void go_to_panel_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const char *name = g_action_get_name(G_ACTION(action)) + strlen("go-to-");
    GtkWidget *panel = wb_window_get_panel(self, name);
    wb_window_show_panel(self, name);
    /* Unless cleared, a focus that is in the panel already would only move on, as with Tab. */
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    if (!gtk_widget_child_focus(panel, GTK_DIR_TAB_FORWARD))
        gtk_widget_grab_focus(GTK_WIDGET(notebook_of(panel)));
}

static void go_to_editor_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_widget_grab_focus(wb_window_get_editor(self));
}

static void add_go_to_command(WbWindow *self, GtkWidget *panel, const WbPanelInfo *info)
{
    g_autofree char *name = g_strconcat("go-to-", info->name, NULL);
    WbCommand *command = g_new(WbCommand, 1);
    *command = (WbCommand){{g_intern_string(name), go_to_panel_cb},
                           info->go_to_label,
                           info->go_to_keys,
                           WB_GROUP_VIEW,
                           WB_COMMAND_NO_MENU | WB_COMMAND_NEEDS_DOCUMENT};
    g_object_set_data_full(G_OBJECT(panel), "go-to-command", command, g_free);
    wb_window_add_commands(self, command, 1, self);
}

void wb_window_add_panel(WbWindow *self, const WbPanelInfo *info)
{
    /* Newer GTK tells screen readers no name for a widget that has no role. */
    GtkWidget *panel =
        g_object_new(info->get_type(), "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    g_object_set_data(G_OBJECT(panel), NAME_KEY, (gpointer)info->name);
    g_ptr_array_add(self->panels, panel);
    if (info->place == WB_PLACE_HEADER) {
        adw_header_bar_pack_end(self->header, panel);
    } else if (info->place == WB_PLACE_STATUS) {
        gtk_box_append(self->work, panel);
    } else {
        add_with_tab(info->place == WB_PLACE_SIDE ? self->side_panels : self->bottom_panels, panel,
                     info);
        add_go_to_command(self, panel, info);
    }
    wb_panel_attach(WB_PANEL(panel), self);
}

/* The first two are property actions, added below. */
static const WbCommand commands[] = {
    {{"side-panels"}, N_("_Side Panels"), "<Shift><Control>b", WB_GROUP_VIEW},
    {{"bottom-panels"}, N_("_Bottom Panels"), "<Control>j", WB_GROUP_VIEW},
    {{"show-panel", show_panel_cb, "s"}},
    {{"go-to-editor", go_to_editor_cb},
     N_("Go to the Editor"),
     "<Control>1",
     WB_GROUP_VIEW,
     WB_COMMAND_NO_MENU | WB_COMMAND_NEEDS_DOCUMENT},
};

static void add_toggle(WbWindow *self, const char *name, GtkNotebook *notebook)
{
    g_autoptr(GPropertyAction) action = g_property_action_new(name, notebook, "visible");
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void wb_window_init_panels(WbWindow *self)
{
    wb_window_add_commands(self, commands, G_N_ELEMENTS(commands), self);
    add_toggle(self, "side-panels", self->side_panels);
    add_toggle(self, "bottom-panels", self->bottom_panels);
}
