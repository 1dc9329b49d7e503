#include "app/features/export/export.h"

#include "app/document/run.h"
#include "app/features/export/export-window.h"
#include "app/features/export/job.h"
#include "app/features/export/refresh.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/platform.h"
#include "source/output.h"

/* If the document cannot be exported yet, tells the user why, or asks for what is missing and then
 * repeats `action`. */
static bool is_ready(WbWindow *window, const char *action)
{
    WbDocument *document = wb_window_get_document(window);
    if (wb_document_is_report(document)) {
        wb_toast(GTK_WIDGET(window), _("This is a report. Open its model to export a document."));
        return false;
    }
    const GpssModel *model = wb_document_translate(document);
    if (model->n_errors > 0) {
        wb_window_show_panel(window, "problems");
        wb_toast(GTK_WIDGET(window), _("The model has errors. Correct them before exporting."));
        return false;
    }
    if (model->n_blocks > 0 && !gpss_model_starts_itself(model) &&
        wb_run_get_start_count(wb_document_get_run(document)) <= 0) {
        gtk_widget_activate_action(GTK_WIDGET(window), "win.ask-start-count", "s", action);
        return false;
    }
    return !wb_export_is_busy(document);
}

static void export_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (is_ready(window, "export-document"))
        wb_show_export_window(window);
}

static void refresh_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (is_ready(window, "refresh-export"))
        wb_refresh_document(window);
}

static void own_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (is_ready(window, "use-own-document"))
        wb_choose_own_document(window);
}

static void add_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    WbDocument *document = wb_window_get_document(window);
    if (wb_document_is_report(document)) {
        wb_toast(window, _("This is a report. Open its model to export a document."));
        return;
    }
    const char *key = g_variant_get_string(parameter, NULL);
    g_autoptr(GpssOutline) outline = gpss_project_choose_outline(wb_document_get_project(document));
    if (gpss_outline_find(outline, GPSS_LINE_ITEM, key) < 0 &&
        !g_ptr_array_find_with_equal_func(outline->added, key, g_str_equal, NULL)) {
        g_ptr_array_add(outline->added, g_strdup(key));
        gpss_project_set_outline(wb_document_get_project(document), outline);
        wb_document_project_changed(document);
    }
    wb_toast_with_action(window, _("It is in the document’s outline"), _("_Show"),
                         "win.export-document");
}

static void open_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GError) error = NULL;
    if (!gpss_platform_open_uri(g_variant_get_string(parameter, NULL), &error))
        wb_show_message(window, _("Could Not Open"), error->message);
}

static void show_notice(gpointer data)
{
    g_autofree char *message = data;
    GList *windows = gtk_application_get_windows(GTK_APPLICATION(g_application_get_default()));
    if (windows)
        wb_toast(windows->data, message);
}

/* Any thread may write an output. */
static void post_notice(const char *message)
{
    g_idle_add_once(show_notice, g_strdup(message));
}

void wb_export_attach(WbWindow *window)
{
    /* clang-format off */
    static const WbCommand commands[] = {
        {{"export-document", export_cb}, N_("_Coursework Document…"), "<Control>e",
         WB_GROUP_EXPORT, WB_COMMAND_NEEDS_DOCUMENT},
        {{"refresh-export", refresh_cb}, N_("_Refresh the Document"), "<Control><Shift>e",
         WB_GROUP_EXPORT, WB_COMMAND_NEEDS_DOCUMENT},
        {{"use-own-document", own_cb}, N_("Use My _Own Document…"), NULL,
         WB_GROUP_EXPORT, WB_COMMAND_NEEDS_DOCUMENT},
        {{"add-to-document", add_cb, "s"}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"open-export", open_cb, "s"}},
    };
    /* clang-format on */
    gpss_output_set_notifier(post_notice);
    wb_window_add_commands(window, commands, G_N_ELEMENTS(commands), window);
}
