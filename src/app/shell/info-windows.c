#include "app/shell/info-windows.h"

#include "app/widgets/dialogs.h"
#include "base/i18n.h"

static const char *const group_titles[WB_N_GROUPS] = {
    [WB_GROUP_WINDOWS] = NC_("shortcuts", "Windows and Tabs"),
    [WB_GROUP_FILE] = NC_("shortcuts", "Files"),
    [WB_GROUP_EXPORT] = NC_("shortcuts", "Export"),
    [WB_GROUP_EDIT] = NC_("shortcuts", "Editing"),
    [WB_GROUP_RUN] = NC_("shortcuts", "Running"),
    [WB_GROUP_VIEW] = NC_("shortcuts", "View"),
    [WB_GROUP_SETTINGS] = NC_("shortcuts", "Settings"),
    [WB_GROUP_HELP] = NC_("shortcuts", "Help"),
};

/* GTK's own. */
static const WbCommand standard_commands[] = {
    {.label = N_("Next Tab"), .keys = "<Control>Page_Down", .group = WB_GROUP_WINDOWS},
    {.label = N_("Previous Tab"), .keys = "<Control>Page_Up", .group = WB_GROUP_WINDOWS},
    {.label = N_("Main Menu"), .keys = "F10", .group = WB_GROUP_SETTINGS},
};

static bool add_shortcut(AdwPreferencesGroup *list, const WbCommand *command, WbGroup group)
{
    if (command->group != group || !command->label || !command->keys)
        return false;
    g_autoptr(GString) title = g_string_new(_(command->label));
    g_string_replace(title, "_", "", 0);
    g_string_replace(title, "…", "", 0);
    g_autofree char *first_key = g_strndup(command->keys, strcspn(command->keys, " "));
    GtkWidget *keys = gtk_shortcut_label_new(first_key);
    gtk_widget_set_valign(keys, GTK_ALIGN_CENTER);

    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title->str, NULL);
    adw_action_row_add_suffix(row, keys);
    adw_preferences_group_add(list, GTK_WIDGET(row));
    return true;
}

/* All the groups together are slow to lay out, so each comes into sight in a frame of its own. */
static gboolean show_next_group(GtkWidget *window, GdkFrameClock *clock, gpointer hidden)
{
    gtk_widget_set_visible(g_queue_pop_head(hidden), TRUE);
    return !g_queue_is_empty(hidden);
}

/* It is hidden, and joins `hidden` unless it is empty. */
static AdwPreferencesGroup *group_new(const GPtrArray *commands, WbGroup group, GQueue *hidden)
{
    const char *title = g_dpgettext2(GETTEXT_PACKAGE, "shortcuts", group_titles[group]);
    AdwPreferencesGroup *list = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
    bool has_any = false;
    for (guint i = 0; i < commands->len; i++)
        has_any |= add_shortcut(list, commands->pdata[i], group);
    for (gsize i = 0; i < G_N_ELEMENTS(standard_commands); i++)
        has_any |= add_shortcut(list, &standard_commands[i], group);
    gtk_widget_set_visible(GTK_WIDGET(list), FALSE);
    if (has_any)
        g_queue_push_tail(hidden, list);
    return list;
}

/* The window has no call for this. */
static void stop_search(GtkWidget *widget)
{
    if (GTK_IS_SEARCH_ENTRY(widget))
        g_signal_emit_by_name(widget, "stop-search");
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        stop_search(child);
}

/* Not a GtkShortcutsWindow, which shuffles its groups in GTK 4.8 and is deprecated in 4.18. */
static GtkWindow *shortcuts_window_new(const GPtrArray *commands)
{
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    GQueue *hidden = g_queue_new();
    for (WbGroup group = 0; group < WB_N_GROUPS; group++)
        adw_preferences_page_add(page, group_new(commands, group, hidden));

    AdwPreferencesWindow *window =
        g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), NULL);
    adw_preferences_window_add(window, page);
    gtk_widget_add_tick_callback(GTK_WIDGET(window), show_next_group, hidden,
                                 (GDestroyNotify)g_queue_free);
    g_signal_connect_after(window, "hide", G_CALLBACK(stop_search), NULL);
    return GTK_WINDOW(window);
}

void wb_show_shortcuts(GtkWindow *parent, const GPtrArray *commands)
{
    static GtkWindow *window;
    if (!window)
        window = shortcuts_window_new(commands);
    wb_show_lasting_window(window, parent);
}

void wb_show_about(GtkWindow *parent)
{
    adw_show_about_window(
        parent, "application-name", g_get_application_name(), "application-icon", GPSS_APP_ID,
        "version", GPSS_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
        _("Write, run, debug and study simulation models in GPSS. This program is "
          "independent of GPSS World and of its makers."),
        NULL);
}
