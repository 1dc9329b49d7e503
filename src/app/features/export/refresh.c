#include "app/features/export/refresh.h"

#include "app/document/parts.h"
#include "app/features/export/export-window.h"
#include "app/features/export/job.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "source/disk.h"

/* With that file, unless it is NULL. */
static GpssExportChoices *dup_choices(WbWindow *window, const char *path)
{
    GpssExportChoices *choices = wb_export_dup_choices(wb_window_get_document(window));
    if (path) {
        g_free(choices->path);
        choices->path = g_strdup(path);
    }
    return choices;
}

static void write_anew(gpointer window, const char *path)
{
    wb_export_start(window, wb_window_get_document(window), dup_choices(window, path), NULL);
}

static void ask_about_unmarked(WbWindow *window, const char *path);

static void refresh(WbWindow *window)
{
    wb_refresh_start(window, wb_window_get_document(window), dup_choices(window, NULL),
                     ask_about_unmarked);
}

static void save_as(WbWindow *window)
{
    g_autoptr(GpssExportChoices) last = dup_choices(window, NULL);
    const char *suffix = strrchr(last->path, '.') + 1;
    g_autofree char *ending = g_strconcat("-2.", suffix, NULL);
    g_autofree char *name = wb_document_suggest_name(wb_window_get_document(window), ending);
    wb_choose_save(GTK_WIDGET(window), _("Save the Document"), name,
                   (const WbFileType[]){{suffix, suffix}, {0}}, write_anew, window);
}

static void answered_cb(gpointer window, const char *id, GtkWidget *extra)
{
    if (g_str_equal(id, "replace"))
        write_anew(window, NULL);
    else if (g_str_equal(id, "write"))
        refresh(window);
    else
        save_as(window);
}

static void ask_about_unmarked(WbWindow *window, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changed since it was exported, and has no marked items to "
                          "refresh. If you replace it, a copy of it is kept in the same folder."),
                        name);
    const WbAnswer answers[] = {{"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE},
                                {"other", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
                                {0}};
    wb_ask(GTK_WIDGET(window), _("Replace the Edited Document?"), body, NULL, answers, answered_cb,
           window);
}

static void ask_about_outside(WbWindow *window, const char *path)
{
    g_autofree char *real = gpss_real_path(path, false);
    g_autofree char *name = g_filename_display_name(real ? real : path);
    g_autofree char *body = g_strdup_printf(
        _("The model’s project names “%s”, which is outside the model’s folder."), name);
    const WbAnswer answers[] = {{"write", _("_Write"), ADW_RESPONSE_DEFAULT},
                                {"other", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
                                {0}};
    wb_ask(GTK_WIDGET(window), _("Write to This File?"), body, NULL, answers, answered_cb, window);
}

static GpssRefreshState check(WbDocument *document)
{
    GFile *file = wb_document_get_file(document);
    g_autoptr(GpssExportChoices) last = wb_export_dup_choices(document);
    return gpss_export_choices_check(last, file ? g_file_peek_path(file) : NULL);
}

WbDocument *wb_refresh_find_owner(WbDocument *document)
{
    g_autoptr(GPtrArray) models = wb_document_list_comparers(document);
    for (guint i = 0; i < models->len && check(document) == GPSS_REFRESH_NO_DOCUMENT; i++)
        if (check(models->pdata[i]) != GPSS_REFRESH_NO_DOCUMENT)
            return models->pdata[i];
    return document;
}

void wb_refresh_document(WbWindow *window)
{
    g_autoptr(GpssExportChoices) last = dup_choices(window, NULL);
    GpssRefreshState state = check(wb_window_get_document(window));
    if (state == GPSS_REFRESH_NO_DOCUMENT)
        wb_show_export_window(window);
    else if (state == GPSS_REFRESH_OUTSIDE)
        ask_about_outside(window, last->path);
    else
        refresh(window);
}

static void explain_placeholders(WbWindow *window, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading = g_strdup_printf(_("“%s” Has No Placeholders"), name);
    wb_show_message(
        GTK_WIDGET(window), heading,
        _("Type one where a number should stand, such as {{QT$Line}}. For a table, a "
          "chart or a diagram, choose Copy Placeholder on it, and paste that. Then save "
          "the document, close it, and choose it again."));
}

static void own_chosen_cb(gpointer window, const char *path)
{
    wb_refresh_start(window, wb_window_get_document(window), dup_choices(window, path),
                     explain_placeholders);
}

void wb_choose_own_document(WbWindow *window)
{
    wb_choose_open(GTK_WIDGET(window), _("Choose a Document with Placeholders"),
                   (const WbFileType[]){{_("Word, OpenDocument or Markdown"), "docx odt md"}, {0}},
                   false, own_chosen_cb, window);
}
