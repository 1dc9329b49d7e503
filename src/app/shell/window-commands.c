/* From tables of commands to actions, shortcuts and the main menu. */
#include "app/shell/window-private.h"

#include "app/shell/info-windows.h"
#include "app/shell/preferences-window.h"
#include "app/shell/settings-window.h"
#include "app/shell/ukrainian-keys.h"
#include "base/i18n.h"

static const char *const submenu_labels[WB_N_GROUPS] = {
    [WB_GROUP_EXPORT] = NC_("menu", "E_xport"),
    [WB_GROUP_EDIT] = NC_("menu", "_Edit"),
    [WB_GROUP_RUN] = NC_("menu", "_Run"),
    [WB_GROUP_VIEW] = NC_("menu", "_View"),
};

static void build_menu(WbWindow *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) submenus = g_menu_new();
    for (WbGroup group = 0; group < WB_N_GROUPS; group++) {
        GMenu *items = g_menu_new();
        self->menu_groups[group] = items;
        if (group == WB_GROUP_EXPORT)
            g_menu_append_section(menu, NULL, G_MENU_MODEL(submenus));
        if (submenu_labels[group])
            g_menu_append_submenu(submenus,
                                  g_dpgettext2(GETTEXT_PACKAGE, "menu", submenu_labels[group]),
                                  G_MENU_MODEL(items));
        else
            g_menu_append_section(menu, NULL, G_MENU_MODEL(items));
    }
    gtk_menu_button_set_menu_model(self->menu_button, G_MENU_MODEL(menu));
}

static void set_keys(const char *action, const char *keys)
{
    g_auto(GStrv) accelerators = wb_add_ukrainian_accelerators(keys);
    gtk_application_set_accels_for_action(GTK_APPLICATION(g_application_get_default()), action,
                                          (const char *const *)accelerators);
}

void wb_window_add_commands(WbWindow *self, const WbCommand *commands, gsize count,
                            gpointer user_data)
{
    for (const WbCommand *command = commands; command < commands + count; command++) {
        g_autofree char *action = g_strconcat("win.", command->action.name, NULL);
        g_action_map_add_action_entries(G_ACTION_MAP(self), &command->action, 1, user_data);
        g_ptr_array_add(self->commands, (gpointer)command);
        if (command->flags & WB_COMMAND_NEEDS_DOCUMENT)
            wb_window_enable_command(self, command->action.name, self->document != NULL);
        if (command->keys)
            set_keys(action, command->keys);
        if (command->label && !(command->flags & WB_COMMAND_NO_MENU))
            g_menu_append(self->menu_groups[command->group], _(command->label), action);
    }
}

void wb_window_enable_command(WbWindow *self, const char *name, bool enabled)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), name);
    if (G_IS_SIMPLE_ACTION(action))
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

void wb_window_update_commands(WbWindow *self)
{
    for (guint i = 0; i < self->commands->len; i++) {
        const WbCommand *command = self->commands->pdata[i];
        if (command->flags & WB_COMMAND_NEEDS_DOCUMENT)
            wb_window_enable_command(self, command->action.name, self->document != NULL);
    }
    if (self->document && wb_document_is_report(self->document)) {
        wb_window_enable_command(self, "model-settings", false);
        wb_window_enable_command(self, "export-native", false);
    }
}

/* A window is slow to make, so it comes in steps. One that has closed has no application. */
static void take_steps(GtkWindow *window, GSourceFunc step)
{
    g_idle_add_full(GDK_PRIORITY_REDRAW, step, g_object_ref(window), g_object_unref);
}

static gboolean present_window(gpointer window)
{
    if (gtk_window_get_application(window))
        gtk_window_present(window);
    return G_SOURCE_REMOVE;
}

static gboolean build_window(gpointer opener)
{
    GtkApplication *application = gtk_window_get_application(opener);
    if (application && wb_window_make_spare_panel(opener))
        return G_SOURCE_CONTINUE;
    if (application)
        take_steps(GTK_WINDOW(wb_window_new(application)), present_window);
    return G_SOURCE_REMOVE;
}

static void new_window_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    take_steps(self, build_window);
}

static void model_settings_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_show_model_settings(self, wb_window_get_document(self));
}

static void preferences_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_show_preferences(self);
}

static void shortcuts_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_show_shortcuts(self, WB_WINDOW(self)->commands);
}

static void about_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_show_about(self);
}

/* clang-format off */
static const WbCommand own_commands[] = {
    {{"new-window", new_window_cb}, N_("_New Window"), "<Shift><Control>n", WB_GROUP_WINDOWS},
    {{"model-settings", model_settings_cb}, N_("_Model Settings"), "<Alt>Return",
     WB_GROUP_SETTINGS, WB_COMMAND_NEEDS_DOCUMENT},
    {{"preferences", preferences_cb}, N_("_Preferences"), "<Control>comma", WB_GROUP_SETTINGS},
    {{"shortcuts", shortcuts_cb}, N_("_Keyboard Shortcuts"), "<Control>question", WB_GROUP_SETTINGS},
};

static const WbCommand last_commands[] = {
    {{"about", about_cb}, N_("About GPSS _Workbench"), NULL, WB_GROUP_HELP},
};
/* clang-format on */

void wb_window_init_commands(WbWindow *self)
{
    build_menu(self);
    wb_window_add_commands(self, own_commands, G_N_ELEMENTS(own_commands), self);
    wb_ukrainian_keys_attach(GTK_WINDOW(self));
}

void wb_window_finish_commands(WbWindow *self)
{
    wb_window_add_commands(self, last_commands, G_N_ELEMENTS(last_commands), self);
}
