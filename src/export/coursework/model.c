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

void gpss_write_scheme(GpssAssembly *assembly)
{
    write_drawing(assembly, GPSS_DIAGRAM_SCHEME, _("Q-scheme of the system"));
}

void gpss_write_diagram(GpssAssembly *assembly)
{
    write_drawing(assembly, GPSS_DIAGRAM_BLOCKS, _("Block diagram of the model"));
}

void gpss_write_listing(GpssAssembly *assembly)
{
    const GpssModel *model = assembly->model;
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < model->n_files; i++) {
        if (!g_hash_table_add(shown, (gpointer)model->files[i].name))
            continue;
        g_autofree char *name = g_path_get_basename(model->files[i].name);
        if (model->n_files > 1)
            gpss_paper_add_heading(assembly->paper, 2, name);
        gpss_paper_add_code(assembly->paper, model->files[i].text);
    }
}
