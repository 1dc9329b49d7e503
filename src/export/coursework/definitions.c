/* The table of definitions as an entry. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "lang/editing/definitions.h"
#include "project/measures.h"

enum {
    MOST_ROWS = 40 /* some two pages */
};

void gpss_list_definitions(GpssAssembly *assembly, GPtrArray *entries)
{
    gpss_entries_add(entries, _("Table of definitions"), "definitions");
    gpss_entries_add(entries, _("Table of definitions, shortened"), "definitions:brief")->is_extra =
        true;
    if (assembly->name)
        gpss_entries_add(entries, _("Elements that differ from the main model’s"),
                         "definitions:differing")
            ->is_extra = true;
}

/* Not its name: a segment's is only its number. */
static char *dup_essence(const GpssDefinition *row)
{
    return g_strjoin("\n", row->kind, row->meaning ? row->meaning : "",
                     row->statement ? row->statement : row->name,
                     strchr(row->name, ' ') ? NULL : row->name, NULL);
}

static GHashTable *list_essences(const GpssModel *model)
{
    GHashTable *essences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) definitions = model ? gpss_definitions_new(model) : NULL;
    for (guint i = 0; definitions && i < definitions->len; i++)
        g_hash_table_add(essences, dup_essence(definitions->pdata[i]));
    return essences;
}

bool gpss_assembly_has_many_definitions(const GpssAssembly *assembly)
{
    g_autoptr(GPtrArray) definitions = gpss_definitions_new(assembly->model);
    return definitions->len > MOST_ROWS;
}

/* The brief form has no statements, and only the elements that a comment explains. */
static void add_row(GpssSheet *sheet, bool is_brief, const GpssDefinition *row)
{
    gpss_sheet_add_text(sheet, row->name);
    gpss_sheet_add_text(sheet, row->kind);
    if (!is_brief)
        gpss_sheet_add_text(sheet, row->statement);
    gpss_sheet_add_text(sheet, row->meaning ? row->meaning : row->reading);
}

bool gpss_write_definitions(GpssAssembly *assembly, const char *argument, GError **error)
{
    bool is_brief = g_str_equal(argument, "brief"), only_differing = *argument && !is_brief;
    const GpssAssembly *own = gpss_catalogue_get_assembly(assembly->catalogue, NULL, NULL);
    g_autoptr(GHashTable) known = list_essences(only_differing ? own->model : NULL);
    g_autoptr(GpssSheet) sheet =
        gpss_sheet_new(only_differing ? _("Elements that differ from the main model’s")
                                      : _("Elements of the model and their meaning"));
    gpss_sheet_add_column(sheet, "element", _("Element"), NULL);
    gpss_sheet_add_column(sheet, "kind", _("Kind"), NULL);
    if (!is_brief)
        gpss_sheet_add_column(sheet, "statement", _("Statement"), NULL);
    gpss_sheet_add_column(sheet, "meaning", _("Meaning"), NULL);

    g_autoptr(GPtrArray) definitions = gpss_definitions_new(assembly->model);
    for (guint i = 0; i < definitions->len; i++) {
        const GpssDefinition *row = definitions->pdata[i];
        g_autofree char *essence = dup_essence(row);
        if (is_brief ? row->meaning != NULL : !g_hash_table_contains(known, essence))
            add_row(sheet, is_brief, row);
    }
    guint n_shown = gpss_sheet_count_rows(sheet);
    char *unit = (char *)gpss_project_get_time_unit(assembly->project);
    if (unit && !only_differing)
        add_row(sheet, is_brief,
                &(GpssDefinition){"AC1", _("unit of model time"), .meaning = unit});
    gpss_paper_add_table(assembly->paper, NULL, sheet);

    g_autofree char *note =
        g_strdup_printf(_("The table of definitions has only the elements that a comment "
                          "explains: %u of %u. The listing defines them all."),
                        n_shown, definitions->len);
    gpss_paper_add_text(assembly->paper, is_brief && n_shown < definitions->len ? note : NULL);
    return true;
}
