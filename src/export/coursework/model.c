/* The parts that show the model itself. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "export/typography.h"
#include "figure/diagram/diagram.h"
#include "lang/editing/fragments.h"
#include "lang/editing/listing.h"

enum {
    MOST_FRAGMENTS = 60, /* more headings than that are comments on single blocks */
};

/* Takes the diagram, which may be NULL. */
static void write_pages(GpssPaper *paper, GpssDiagram *diagram, const char *title)
{
    if (!diagram)
        return;
    gpss_paper_keep(paper, diagram, (GDestroyNotify)gpss_diagram_free);
    guint count = gpss_diagram_count_pages(diagram);
    for (guint page = 0; page < count; page++)
        gpss_paper_add_figure(paper, title, gpss_diagram_get_page(diagram, page),
                              count > 1 ? page + 1 : 0);
}

bool gpss_write_scheme(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(assembly->project);
    GpssDiagramOptions options = {.kind = GPSS_DIAGRAM_SCHEME, .edits = edits};
    write_pages(assembly->paper, gpss_diagram_new(assembly->model, &options, NULL),
                _("Q-scheme of the system"));
    return true;
}

static char *dup_fragment_title(const GpssFragment *fragment)
{
    return fragment->title ? g_strdup_printf(_("Block diagram: %s"), fragment->title)
                           : g_strdup(_("Block diagram: the first blocks"));
}

static const char *get_fragment_key(const GpssFragment *fragment)
{
    return fragment->title ? fragment->title : "-";
}

/* The author's fragments, and the whole as an extra; without fragments, only the whole. */
void gpss_list_diagram(GpssAssembly *assembly, GPtrArray *entries)
{
    g_autoptr(GArray) fragments = gpss_fragments_new(assembly->model);
    bool is_divided = fragments->len > 1 && fragments->len <= MOST_FRAGMENTS;
    for (guint i = 0; is_divided && i < fragments->len; i++) {
        const GpssFragment *fragment = &g_array_index(fragments, GpssFragment, i);
        g_autofree char *title = dup_fragment_title(fragment);
        gpss_entries_add(entries, title, "diagram:%s", get_fragment_key(fragment));
    }
    gpss_entries_add(entries, _("Block diagram of the model"), "diagram:*")->is_extra = is_divided;
}

static void write_fragment(GpssAssembly *assembly, int32_t first, int32_t last, const char *title)
{
    bool lacks_comments = false;
    GpssDiagram *diagram = gpss_diagram_new_fragment(assembly->model, first, last, &lacks_comments);
    g_autofree char *bare = g_strdup_printf(_("%s (its comments are in the listing)"), title);
    write_pages(assembly->paper, diagram, lacks_comments ? bare : title);
}

bool gpss_write_diagram(GpssAssembly *assembly, const char *argument, GError **error)
{
    const GpssModel *model = assembly->model;
    if (!gpss_diagram_check_size(model, error))
        return false;
    g_autoptr(GArray) fragments = gpss_fragments_new(model);
    for (guint i = 0; i < fragments->len; i++) {
        const GpssFragment *fragment = &g_array_index(fragments, GpssFragment, i);
        if (g_str_equal(argument, get_fragment_key(fragment))) {
            g_autofree char *title = dup_fragment_title(fragment);
            write_fragment(assembly, fragment->first, fragment->last, title);
            return true;
        }
    }
    if (model->n_blocks > 0)
        write_fragment(assembly, 1, model->n_blocks, _("Block diagram of the model"));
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
        const char *name = model->files[i].base_name;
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
        if ((!*argument || g_str_equal(model->files[i].base_name, argument)) &&
            g_hash_table_add(shown, (gpointer)model->files[i].name)) {
            g_autofree char *listing = gpss_listing_new(model, i, GPSS_SMALL_CODE_COLUMNS);
            gpss_paper_add_code(assembly->paper, listing);
        }
    }
    return true;
}
