#include "app/info-windows.h"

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

static void append_shortcut(GString *xml, const WbCommand *command, WbGroup group)
{
    if (command->group != group || !command->label || !command->keys)
        return;
    g_autoptr(GString) title = g_string_new(_(command->label));
    g_string_replace(title, "_", "", 0);
    g_string_replace(title, "…", "", 0);
    g_autofree char *first_key = g_strndup(command->keys, strcspn(command->keys, " "));
    g_autofree char *element =
        g_markup_printf_escaped("<child><object class='GtkShortcutsShortcut'>"
                                "<property name='title'>%s</property>"
                                "<property name='accelerator'>%s</property></object></child>",
                                title->str, first_key);
    g_string_append(xml, element);
}

static void append_group(GString *xml, const GPtrArray *commands, WbGroup group)
{
    g_autoptr(GString) shortcuts = g_string_new(NULL);
    for (guint i = 0; i < commands->len; i++)
        append_shortcut(shortcuts, commands->pdata[i], group);
    for (gsize i = 0; i < G_N_ELEMENTS(standard_commands); i++)
        append_shortcut(shortcuts, &standard_commands[i], group);
    if (shortcuts->len > 0)
        g_string_append_printf(xml,
                               "<child><object class='GtkShortcutsGroup'>"
                               "<property name='title'>%s</property>%s</object></child>",
                               g_dpgettext2(GETTEXT_PACKAGE, "shortcuts", group_titles[group]),
                               shortcuts->str);
}

/* Before GTK 4.14 this window can be filled only through GtkBuilder. */
void wb_show_shortcuts(GtkWindow *parent, const GPtrArray *commands)
{
    g_autoptr(GString) xml =
        g_string_new("<interface><object class='GtkShortcutsWindow' id='window'>"
                     "<child><object class='GtkShortcutsSection'>"
                     "<property name='section-name'>shortcuts</property>"
                     "<property name='max-height'>13</property>");
    for (WbGroup group = 0; group < WB_N_GROUPS; group++)
        append_group(xml, commands, group);
    g_string_append(xml, "</object></child></object></interface>");

    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml->str, (gssize)xml->len);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    g_object_set(window, "title", _("Keyboard Shortcuts"), "transient-for", parent, "modal", TRUE,
                 "destroy-with-parent", TRUE, NULL);
    gtk_window_present(window);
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
