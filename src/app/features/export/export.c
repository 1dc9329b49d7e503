#include "app/features/export/export.h"

#include "app/document/history.h"
#include "app/document/run.h"
#include "app/features/export/export-window.h"
#include "app/features/export/job.h"
#include "app/features/export/refresh.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/platform.h"
#include "export/coursework/run-keys.h"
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
    WbDocument *owner = wb_refresh_find_owner(wb_window_get_document(window));
    if (owner != wb_window_get_document(window))
        wb_window_open(window, wb_document_get_file(owner));
    /* A tab in another window has only been brought to the front. */
    if (owner == wb_window_get_document(window) && is_ready(window, "refresh-export"))
        wb_refresh_document(window);
}

static void own_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (is_ready(window, "use-own-document"))
        wb_choose_own_document(window);
}

/* Other models come last, as in History. */
static char *name_compared(WbHistory *history, const char *start)
{
    wb_history_keep_selected(history);
    GString *key = g_string_new(start);
    const GPtrArray *entries = wb_history_get_entries(history);
    for (guint i = 0; i < 2 * entries->len; i++) {
        const WbHistoryEntry *entry = entries->pdata[i < entries->len ? i : i - entries->len];
        if (!entry->selected || entry->is_model != (i >= entries->len))
            continue;
        g_autofree char *word = entry->imported ? gpss_key_escape(entry->run->name)
                                                : gpss_key_name_run(entry->run->name);
        g_string_append_printf(key, "%s%s", key->len > strlen(start) ? ";" : "", word);
    }
    return g_string_free(key, FALSE);
}

/* A panel's key does not say which runs it shows: those that the text alone does not give are now
 * kept, and named in it. NULL, after telling the user, if there is no model. */
static char *dup_full_key(gpointer window, GVariant *parameter)
{
    WbDocument *document = wb_window_get_document(window);
    if (wb_document_is_report(document)) {
        wb_toast(window, _("This is a report. Open its model to export a document."));
        return NULL;
    }
    const char *key = g_variant_get_string(parameter, NULL);
    WbHistory *history = wb_document_get_history(document);
    if (g_str_has_prefix(key, "comparison:") && g_str_has_suffix(key, ":"))
        return name_compared(history, key);
    bool sums_up = g_str_has_prefix(key, "table:") || g_str_has_prefix(key, "chart:");
    const char *run = gpss_key_needs_run(key) ? wb_history_keep_if_special(history, sums_up) : NULL;
    g_autofree char *word = run ? gpss_key_name_run(run) : NULL;
    return word ? g_strconcat(word, "/", key, NULL) : g_strdup(key);
}

static void copy_placeholder_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autofree char *key = dup_full_key(window, parameter);
    if (!key)
        return;
    g_autofree char *placeholder = g_strconcat("{{", key, "}}", NULL);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(window), placeholder);
    wb_toast(window, _("Placeholder copied. Paste it into your document, then refresh that."));
}

static void add_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    WbDocument *document = wb_window_get_document(window);
    g_autofree char *key = dup_full_key(window, parameter);
    if (!key)
        return;
    g_autoptr(GpssOutline) outline = gpss_project_choose_outline(wb_document_get_project(document));
    if (gpss_outline_find(outline, GPSS_LINE_ITEM, key) < 0 &&
        !g_ptr_array_find_with_equal_func(outline->added, key, g_str_equal, NULL)) {
        g_ptr_array_add(outline->added, g_strdup(key));
        gpss_project_set_outline(wb_document_get_project(document), outline);
        wb_document_project_changed(document);
    }
    g_autofree char *model = NULL;
    gpss_key_split(key, &model);
    g_autofree char *run = gpss_key_dup_run(model);
    g_autofree char *message =
        run ? g_strdup_printf(_("It is in the document’s outline, from the kept run “%s”"), run)
            : g_strdup(_("It is in the document’s outline"));
    wb_toast_with_action(window, message, _("_Show"), "win.export-document");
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
        {{"copy-placeholder", copy_placeholder_cb, "s"}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"open-export", open_cb, "s"}},
    };
    /* clang-format on */
    gpss_output_set_notifier(post_notice);
    wb_window_add_commands(window, commands, G_N_ELEMENTS(commands), window);
}
