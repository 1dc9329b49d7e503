#include "app/shell/other-models.h"

#include "app/shell/window.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "project/other-models.h"

static WbDocument *get_document(GtkWidget *widget)
{
    return wb_window_get_document(WB_WINDOW(gtk_widget_get_root(widget)));
}

static void chosen_cb(gpointer widget, const char *path)
{
    WbDocument *document = get_document(widget);
    if (!document || !wb_document_get_file(document))
        return;
    g_autoptr(GpssFiles) files = wb_document_new_files(document);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = gpss_other_model_name(g_file_peek_path(wb_document_get_file(document)),
                                                  files, path, &error);
    g_autoptr(GpssLoadedModel) other =
        name ? gpss_other_model_load(wb_document_get_model(document), files, name, &error) : NULL;
    if (!other) {
        wb_show_message(widget, _("The Model Cannot Be Added"), error->message);
        return;
    }
    gpss_project_add_model(wb_document_get_project(document), name);
    wb_document_project_changed(document);
    const WbOtherModelFunc *added = g_object_get_data(widget, "other-model-added");
    (*added)(widget, name);
}

void wb_choose_other_model(GtkWidget *widget, WbOtherModelFunc added)
{
    if (!wb_document_get_file(get_document(widget))) {
        wb_show_message(widget, _("The Model Cannot Be Added"),
                        _("Save this model first, in the folder that has the other."));
        return;
    }
    g_object_set_data_full(G_OBJECT(widget), "other-model-added", g_memdup2(&added, sizeof added),
                           g_free);
    const WbFileType types[] = {{_("GPSS models"), "gps gpss txt"}, {_("All files")}, {NULL}};
    wb_choose_open(widget, _("Choose the Models to Compare With"), types, true, chosen_cb, widget);
}

WbDocument *wb_open_other_model(GtkWidget *widget, GpssFiles *files, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = gpss_files_resolve(files, name, NULL, &error);
    if (!path) {
        wb_show_message(widget, _("The Model Cannot Be Opened"), error->message);
        return NULL;
    }
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return wb_window_open(WB_WINDOW(gtk_widget_get_root(widget)), file);
}
