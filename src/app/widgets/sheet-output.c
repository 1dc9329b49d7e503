#include "app/widgets/sheet-output.h"

#include "app/support/platform.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "source/output.h"

#include <string.h>

void wb_sheet_copy(GtkWidget *widget, const GpssSheet *sheet)
{
    g_autofree char *text = gpss_sheet_to_tsv(sheet);
    g_autofree char *html = gpss_sheet_to_html(sheet);
    GdkContentProvider *forms[] = {wb_platform_new_html_content(html),
                                   gdk_content_provider_new_typed(G_TYPE_STRING, text)};
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_union(forms, G_N_ELEMENTS(forms));
    gdk_clipboard_set_content(gtk_widget_get_clipboard(widget), content);
    wb_toast(widget, _("Table copied"));
}

bool wb_sheet_write_csv(const GpssSheet *sheet, const char *path, GError **error)
{
    g_autofree char *csv = gpss_sheet_to_csv_in(sheet, gpss_csv_get_local_dialect());
    /* Without a byte order mark Excel garbles Cyrillic. */
    g_autofree char *contents = g_strconcat("\ufeff", csv, NULL);
    return gpss_write_output(path, contents, strlen(contents), error);
}

static void write_csv(gpointer owner, const char *path)
{
    g_autoptr(GpssSheet) sheet = g_object_steal_data(owner, "sheet-to-save");
    if (!sheet)
        return;
    g_autoptr(GError) error = NULL;
    wb_sheet_write_csv(sheet, path, &error);
    wb_report_saved(owner, path, error);
}

void wb_sheet_save(GtkWidget *widget, GpssSheet *sheet)
{
    g_object_set_data_full(G_OBJECT(widget), "sheet-to-save", gpss_sheet_ref(sheet),
                           (GDestroyNotify)gpss_sheet_unref);
    const char *title = sheet->title;
    g_autofree char *name = g_strconcat(title && *title ? title : _("Table"), ".csv", NULL);
    const WbFileType types[] = {{_("CSV table"), "csv"}, {NULL}};
    wb_choose_save(widget, _("Save Table"), g_strdelimit(name, "/\\:*?\"<>|", '-'), types,
                   write_csv, widget);
}
