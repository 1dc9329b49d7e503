/* The parts that show the model itself. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "figure/diagram/diagram.h"

static void write_drawing(GpssAssembly *assembly, GpssDiagramKind kind, const char *title)
{
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(assembly->project);
    GpssDiagramOptions options = {.kind = kind, .edits = edits};
    GpssDiagram *diagram = gpss_diagram_new(assembly->model, &options, NULL);
    if (!diagram)
        return;
    gpss_paper_keep(assembly->paper, diagram, (GDestroyNotify)gpss_diagram_free);
    guint count = gpss_diagram_count_pages(diagram);
    for (guint page = 0; page < count; page++)
        gpss_paper_add_figure(assembly->paper, title, gpss_diagram_get_page(diagram, page),
                              count > 1 ? page + 1 : 0);
}

void gpss_list_scheme(GpssAssembly *assembly, GPtrArray *entries)
{
    gpss_entries_add(entries, _("Q-scheme"), "q-scheme");
}

bool gpss_write_scheme(GpssAssembly *assembly, const char *argument, GError **error)
{
    write_drawing(assembly, GPSS_DIAGRAM_SCHEME, _("Q-scheme of the system"));
    return true;
}

void gpss_list_diagram(GpssAssembly *assembly, GPtrArray *entries)
{
    gpss_entries_add(entries, _("Block diagram"), "diagram");
}

bool gpss_write_diagram(GpssAssembly *assembly, const char *argument, GError **error)
{
    write_drawing(assembly, GPSS_DIAGRAM_BLOCKS, _("Block diagram of the model"));
    return true;
}

/* A model that includes other files has an entry for each file. */
void gpss_list_listings(GpssAssembly *assembly, GPtrArray *entries)
{
    const GpssModel *model = assembly->model;
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < model->n_files; i++) {
        if (!g_hash_table_add(shown, (gpointer)model->files[i].name))
            continue;
        g_autofree char *name = g_path_get_basename(model->files[i].name);
        g_autofree char *title = g_strdup_printf("%s: %s", _("Listing"), name);
        GpssEntry *entry = model->n_files > 1 ? gpss_entries_add(entries, title, "listing:%s", name)
                                              : gpss_entries_add(entries, _("Listing"), "listing");
        entry->section = model->n_files > 1 ? g_strdup(name) : NULL;
    }
}

bool gpss_write_listing(GpssAssembly *assembly, const char *argument, GError **error)
{
    const GpssModel *model = assembly->model;
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < model->n_files; i++) {
        g_autofree char *name = g_path_get_basename(model->files[i].name);
        if ((!*argument || g_str_equal(name, argument)) &&
            g_hash_table_add(shown, (gpointer)model->files[i].name))
            gpss_paper_add_code(assembly->paper, model->files[i].text);
    }
    return true;
}
