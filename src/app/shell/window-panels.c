#include "app/shell/window-private.h"

#include "app/shell/panel.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"

#define INFO_KEY "panel-info"
#define EMPTY_KEY "panel-empty"

/* Made ahead for the next window, in the order in which every window adds its panels. */
static GQueue spare_panels;

static GtkNotebook *notebook_of(GtkWidget *panel)
{
    return GTK_NOTEBOOK(gtk_widget_get_ancestor(panel, GTK_TYPE_NOTEBOOK));
}

static const WbPanelInfo *get_info(gpointer panel)
{
    return g_object_get_data(panel, INFO_KEY);
}

GtkWidget *wb_window_get_panel(WbWindow *self, const char *name)
{
    for (guint i = 0; i < self->panels->len; i++)
        if (get_info(self->panels->pdata[i]) &&
            g_str_equal(get_info(self->panels->pdata[i])->name, name))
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
    if (notebook == self->bottom_panels) {
        gtk_widget_set_visible(GTK_WIDGET(self->rows), TRUE);
        wb_window_fit_bottom(self);
    }
}

void wb_window_set_panel_badge(WbWindow *self, const char *name, guint count)
{
    GtkWidget *panel = wb_window_get_panel(self, name);
    g_return_if_fail(panel);
    GtkWidget *tab = gtk_notebook_get_tab_label(notebook_of(panel), panel);
    GtkWidget *badge = gtk_widget_get_last_child(tab);
    gtk_label_set_text(GTK_LABEL(badge), gpss_number_count(count).text);
    gtk_widget_set_visible(badge, count > 0);
    g_object_set_data(G_OBJECT(panel), EMPTY_KEY, GINT_TO_POINTER(count == 0));
    wb_window_fit_bottom_soon(self);
}

WbBottomSize wb_panel_get_bottom_size(GtkWidget *panel)
{
    if (g_object_get_data(G_OBJECT(panel), EMPTY_KEY))
        return WB_BOTTOM_COLLAPSED;
    return get_info(panel)->is_tall ? WB_BOTTOM_TALL : WB_BOTTOM_LOW;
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

    wb_name_widget(panel, _(info->spoken_name));
    append_page(notebook, panel, tab);
    wb_name_widget(gtk_widget_get_parent(tab), title);
}

void wb_window_move_panel(WbWindow *self, GtkWidget *panel, GtkNotebook *to)
{
    g_autoptr(GtkWidget) kept = g_object_ref(panel);
    GtkNotebook *from = notebook_of(panel);
    int place = 0;
    gtk_notebook_remove_page(from, gtk_notebook_page_num(from, panel));
    add_with_tab(to, kept, get_info(panel));
    for (guint i = 0; self->panels->pdata[i] != panel; i++)
        place += notebook_of(self->panels->pdata[i]) == to;
    gtk_notebook_reorder_child(to, panel, place);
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

static GtkWidget *new_panel(const WbPanelInfo *info)
{
    /* Newer GTK tells screen readers no name for a widget that has no role. */
    GtkWidget *panel =
        g_object_new(info->get_type(), "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    g_object_set_data(G_OBJECT(panel), INFO_KEY, (gpointer)info);
    return panel;
}

bool wb_window_make_spare_panel(WbWindow *self)
{
    guint made = spare_panels.length;
    for (guint i = 0; i < self->panels->len; i++) {
        const WbPanelInfo *info = get_info(self->panels->pdata[i]);
        if (info && made-- == 0) {
            g_queue_push_tail(&spare_panels, new_panel(info));
            return true;
        }
    }
    return false;
}

void wb_window_add_panel(WbWindow *self, const WbPanelInfo *info)
{
    GtkWidget *panel = spare_panels.length > 0 ? g_queue_pop_head(&spare_panels) : new_panel(info);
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

static const WbCommand commands[] = {
    {{"show-panel", show_panel_cb, "s"}},
    {{"go-to-editor", go_to_editor_cb},
     N_("Go to the Editor"),
     "<Control>1",
     WB_GROUP_VIEW,
     WB_COMMAND_NO_MENU | WB_COMMAND_NEEDS_DOCUMENT},
};

void wb_window_init_panels(WbWindow *self)
{
    wb_window_init_layout(self);
    wb_window_add_commands(self, commands, G_N_ELEMENTS(commands), self);
}
