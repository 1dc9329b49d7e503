#include "app/features/data/memory.h"

#include "base/i18n.h"
#include "source/source.h"

GPtrArray *wb_data_list_uses(WbDocument *document, const char *label)
{
    GPtrArray *uses = gpss_project_dup_data(wb_document_get_project(document));
    for (guint i = uses->len; i > 0; i--) {
        GpssDataUse *use = uses->pdata[i - 1];
        if (!use->file)
            use->file = g_strdup(use->name);
        if (label && !g_str_equal(use->file, label))
            g_ptr_array_remove_index(uses, i - 1);
    }
    return uses;
}

const GpssDataUse *wb_data_find_current(const GPtrArray *uses)
{
    for (guint i = 0; i < uses->len; i++)
        if (((GpssDataUse *)uses->pdata[i])->is_current)
            return uses->pdata[i];
    return uses->len ? uses->pdata[0] : NULL;
}

WbDataReading *wb_data_request_file(WbDocument *document, const char *path)
{
    g_autoptr(GpssFiles) files =
        wb_document_get_file(document) ? wb_document_new_files(document) : NULL;
    g_autofree char *resolved = files ? gpss_files_resolve(files, path, NULL, NULL) : NULL;
    g_autofree char *name = resolved ? gpss_files_dup_relative_name(files, resolved) : NULL;
    g_autofree char *label = name ? g_strdup(name) : g_filename_display_basename(path);
    g_autoptr(GPtrArray) uses = wb_data_list_uses(document, label);
    WbDataReading *request = wb_data_reading_new(
        uses->len ? gpss_data_use_copy(wb_data_find_current(uses)) : gpss_data_use_new());
    request->path = g_strdup(path);
    request->keeps_values = !name;
    if (!request->use->file)
        request->use->file = g_steal_pointer(&label);
    return request;
}

WbDataReading *wb_data_request_text(WbDocument *document, const char *text)
{
    WbDataReading *request = wb_data_reading_new(gpss_data_use_new());
    request->text = g_strdup(text);
    gpss_unify_line_ends(request->text);
    request->keeps_values = true;
    for (int number = 1; !request->use->file; number++) {
        g_autofree char *label = g_strdup_printf(_("Pasted data %d"), number);
        g_autoptr(GPtrArray) taken = wb_data_list_uses(document, label);
        if (taken->len == 0)
            request->use->file = g_steal_pointer(&label);
    }
    return request;
}

WbDataReading *wb_data_request_use(WbDocument *document, const GpssDataUse *use)
{
    WbDataReading *request = wb_data_reading_new(gpss_data_use_copy(use));
    if (!use->values && wb_document_get_file(document)) {
        g_autoptr(GpssFiles) files = wb_document_new_files(document);
        request->path = gpss_files_resolve(files, use->file, NULL, NULL);
    }
    return request;
}

GpssDataUse *wb_data_recall(WbDocument *document, const char *label, const GpssDataFile *file,
                            int index)
{
    g_autoptr(GpssDataUse) use = gpss_data_use_new();
    use->file = g_strdup(label);
    gpss_data_use_point_at(use, file, index);
    g_autoptr(GPtrArray) uses = wb_data_list_uses(document, label);
    for (guint i = 0; i < uses->len; i++) {
        const GpssDataUse *known = uses->pdata[i];
        if (gpss_data_file_find(file, known->sheet, known->column, NULL) == index)
            return gpss_data_use_copy(known);
    }
    return g_steal_pointer(&use);
}

void wb_data_name(WbDocument *document, GpssDataUse *use, const char *heading)
{
    g_autoptr(GPtrArray) uses = wb_data_list_uses(document, NULL);
    if (!use->name)
        use->name = gpss_data_uses_dup_new_name(uses, heading);
}

static void store(WbDocument *document, const GPtrArray *uses, bool is_work)
{
    GpssProject *project = wb_document_get_project(document);
    g_autoptr(GpssProject) before = gpss_project_copy(project);
    gpss_project_set_data(project, uses);
    if (gpss_project_equal(before, project))
        return;
    if (is_work)
        wb_document_project_changed(document);
    else
        wb_document_project_refreshed(document);
}

void wb_data_remember(WbDocument *document, const GpssDataUse *use, bool is_work)
{
    g_autoptr(GPtrArray) uses = gpss_project_dup_data(wb_document_get_project(document));
    guint place = uses->len;
    if (g_ptr_array_find(uses, gpss_data_uses_find(uses, use->name), &place))
        g_ptr_array_remove_index(uses, place);
    g_ptr_array_insert(uses, (int)place, gpss_data_use_copy(use));
    for (guint i = 0; i < uses->len; i++)
        ((GpssDataUse *)uses->pdata[i])->is_current = i == place;
    store(document, uses, is_work);
}

void wb_data_forget(WbDocument *document, const char *name)
{
    g_autoptr(GPtrArray) uses = gpss_project_dup_data(wb_document_get_project(document));
    g_ptr_array_remove(uses, gpss_data_uses_find(uses, name));
    store(document, uses, true);
}
