/* Tells when two models of a project would show the same thing. */
#include "export/coursework/assembly.h"

#include "debug/inspect/naming.h"
#include "figure/diagram/scheme.h"
#include "lang/editing/fragments.h"

static void append_blocks(GString *out, const GpssModel *model, const char *argument)
{
    g_autoptr(GArray) fragments = gpss_fragments_new(model);
    for (guint i = 0; i < fragments->len; i++) {
        const GpssFragment *fragment = &g_array_index(fragments, GpssFragment, i);
        if (!g_str_equal(argument, "*") && g_strcmp0(argument, fragment->title) != 0)
            continue;
        for (int32_t number = fragment->first; number <= fragment->last; number++) {
            const GpssStatement *block = model->blocks[number - 1];
            g_autofree char *text = gpss_name_statement(model, number);
            g_string_append_printf(out, "%s %s\n", block->label ? block->label : "", text);
        }
    }
}

static void append_scheme(GString *out, const GpssAssembly *assembly)
{
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(assembly->project);
    g_autoptr(GpssScheme) scheme = gpss_scheme_new(assembly->model, edits);
    for (guint i = 0; i < scheme->elements->len; i++) {
        const GpssElement *element = gpss_scheme_get_element(scheme, i);
        g_autofree char *title = gpss_element_dup_title(element);
        g_string_append_printf(out, "%s %s %s\n", title, gpss_number_count(element->count).text,
                               element->detail ? element->detail : "");
    }
    for (guint i = 0; i < scheme->links->len; i++) {
        const GpssLink *link = &g_array_index(scheme->links, GpssLink, i);
        g_string_append_printf(out, "%u %u %s\n", link->from, link->to,
                               link->caption ? link->caption : "");
    }
}

char *gpss_catalogue_dup_content(GpssCatalogue *catalogue, const char *key)
{
    g_autofree char *name = NULL;
    const char *local = gpss_key_split(key, &name), *colon = strchr(local, ':');
    const GpssAssembly *assembly = gpss_catalogue_get_assembly(catalogue, name, NULL);
    GString *out = g_string_new(NULL);
    if (assembly && g_str_equal(local, "q-scheme"))
        append_scheme(out, assembly);
    else if (assembly && g_str_has_prefix(local, "diagram:"))
        append_blocks(out, assembly->model, colon + 1);
    for (int32_t i = 0;
         assembly && g_str_has_prefix(local, "listing:") && i < assembly->model->n_files; i++) {
        if (g_str_equal(assembly->model->files[i].base_name, colon + 1))
            g_string_assign(out, assembly->model->files[i].text);
    }
    return g_string_free(g_string_append(out, out->len ? "" : key), FALSE);
}
