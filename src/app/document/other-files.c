#include "app/document/other-files.h"

#include "project/other-models.h"

#define MONITORS "other-files"

static void changed_cb(WbDocument *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
        g_signal_emit_by_name(self, "project-changed");
}

static void drop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void closed_cb(WbDocument *self)
{
    g_hash_table_remove_all(g_object_get_data(G_OBJECT(self), MONITORS));
}

static void watch(WbDocument *self, const char *path)
{
    GHashTable *monitors = g_object_get_data(G_OBJECT(self), MONITORS);
    if (!monitors) {
        monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor);
        g_object_set_data_full(G_OBJECT(self), MONITORS, monitors,
                               (GDestroyNotify)g_hash_table_unref);
        g_signal_connect(self, "closed", G_CALLBACK(closed_cb), NULL);
    }
    if (g_hash_table_contains(monitors, path))
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(changed_cb), self, G_CONNECT_SWAPPED);
    g_hash_table_insert(monitors, g_strdup(path), monitor);
}

void wb_document_watch_other_files(WbDocument *self, GpssFiles *read)
{
    g_auto(GStrv) names = gpss_project_list_models(wb_document_get_project(self));
    g_autoptr(GpssFiles) files = wb_document_new_files(self);
    for (GStrv name = names; *name; name++) {
        g_autofree char *path = gpss_files_resolve(files, *name, NULL, NULL);
        if (path)
            watch(self, path);
    }
    g_autoptr(GHashTable) texts = read ? gpss_files_list_texts(read) : NULL;
    g_autoptr(GList) paths = texts ? g_hash_table_get_keys(texts) : NULL;
    for (GList *path = paths; path; path = path->next)
        watch(self, path->data);
}

static gboolean has_changed(gpointer path, gpointer text, gpointer files)
{
    return g_strcmp0(text, gpss_files_read(files, path, NULL)) != 0;
}

bool wb_document_other_files_are_current(WbDocument *self, GpssFiles *read)
{
    g_autoptr(GpssFiles) files = wb_document_new_files(self);
    g_autoptr(GHashTable) texts = gpss_files_list_texts(read);
    return g_hash_table_foreach_remove(texts, has_changed, files) == 0;
}
