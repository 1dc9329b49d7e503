#include "app/shell/recent.h"

#include "app/support/preferences.h"
#include "base/platform.h"

enum {
    MAX_RECENT = 10
};

static void update(const char *path, gboolean add)
{
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    if (!uri)
        return;
    g_auto(GStrv) old = g_settings_get_strv(wb_get_preferences(), "recent-files");
    const char *uris[MAX_RECENT + 1] = {0};
    int count = 0;
    if (add)
        uris[count++] = uri;
    for (char **other = old; *other && count < MAX_RECENT; other++)
        if (!g_str_equal(*other, uri))
            uris[count++] = *other;
    if (!g_strv_equal(uris, (const char *const *)old))
        g_settings_set_strv(wb_get_preferences(), "recent-files", uris);
}

void wb_recent_add(const char *path)
{
    update(path, TRUE);
}

void wb_recent_remove(const char *path)
{
    update(path, FALSE);
}

char *wb_dup_folder_label(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return gpss_platform_dup_folder_label(folder);
}

void wb_menu_append_file(GMenu *menu, const char *title, const char *detail, const char *action,
                         const char *target)
{
    g_autoptr(GString) label = g_string_new(title);
    if (detail)
        g_string_append_printf(label, " — %s", detail);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_item_set_attribute(item, "title", "s", title);
    g_menu_item_set_attribute(item, "detail", "s", detail ? detail : "");
    g_menu_append_item(menu, item);
}

static void fill_menu(GMenu *menu)
{
    g_auto(GStrv) uris = g_settings_get_strv(wb_get_preferences(), "recent-files");
    g_menu_remove_all(menu);
    for (char **uri = uris; *uri; uri++) {
        g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
        if (!path)
            continue;
        g_autofree char *name = g_filename_display_basename(path);
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *folder_name = g_filename_display_basename(folder);
        wb_menu_append_file(menu, name, folder_name, "win.open-file", *uri);
    }
}

GMenuModel *wb_recent_get_menu(void)
{
    static GMenu *menu;
    if (!menu) {
        menu = g_menu_new();
        g_signal_connect_swapped(wb_get_preferences(), "changed::recent-files",
                                 G_CALLBACK(fill_menu), menu);
        fill_menu(menu);
    }
    return G_MENU_MODEL(menu);
}
