/* The table of definitions as an entry. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "lang/editing/definitions.h"
#include "project/measures.h"

enum {
    MOST_ROWS = 40 /* some two pages */
};

static void add_row(GpssSheet *sheet, const char *name, const char *kind, const char *statement,
                    const char *meaning)
{
    gpss_sheet_add_text(sheet, name);
    gpss_sheet_add_text(sheet, kind);
    gpss_sheet_add_text(sheet, statement);
    gpss_sheet_add_text(sheet, meaning);
}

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

/* Only the author's own words get rows, and without the statements. */
static void write_brief(GpssAssembly *assembly)
{
    g_autoptr(GpssSheet) sheet = gpss_sheet_new(_("Elements of the model and their meaning"));
    gpss_sheet_add_column(sheet, "element", _("Element"), NULL);
    gpss_sheet_add_column(sheet, "kind", _("Kind"), NULL);
    gpss_sheet_add_column(sheet, "meaning", _("Meaning"), NULL);
    g_autoptr(GPtrArray) definitions = gpss_definitions_new(assembly->model);
    guint n_left_out = 0;
    for (guint i = 0; i < definitions->len; i++) {
        const GpssDefinition *row = definitions->pdata[i];
        if (row->meaning) {
            gpss_sheet_add_text(sheet, row->name);
            gpss_sheet_add_text(sheet, row->kind);
            gpss_sheet_add_text(sheet, row->meaning);
        } else {
            n_left_out++;
        }
    }
    const char *unit = gpss_project_get_time_unit(assembly->project);
    const char *clock[] = {"AC1", _("unit of model time"), unit};
    for (gsize i = 0; unit && i < G_N_ELEMENTS(clock); i++)
        gpss_sheet_add_text(sheet, clock[i]);
    gpss_paper_add_table(assembly->paper, NULL, sheet);
    g_autofree char *note =
        g_strdup_printf(_("The table of definitions has only the elements that a comment "
                          "explains: %u of %u. The listing defines them all."),
                        definitions->len - n_left_out, definitions->len);
    gpss_paper_add_text(assembly->paper, n_left_out ? note : NULL);
}

bool gpss_write_definitions(GpssAssembly *assembly, const char *argument, GError **error)
{
    if (g_str_equal(argument, "brief")) {
        write_brief(assembly);
        return true;
    }
    const GpssAssembly *own = gpss_catalogue_get_assembly(assembly->catalogue, NULL, NULL);
    g_autoptr(GHashTable) known = list_essences(*argument ? own->model : NULL);
    g_autoptr(GpssSheet) sheet =
        gpss_sheet_new(*argument ? _("Elements that differ from the main model’s")
                                 : _("Elements of the model and their meaning"));
    gpss_sheet_add_column(sheet, "element", _("Element"), NULL);
    gpss_sheet_add_column(sheet, "kind", _("Kind"), NULL);
    gpss_sheet_add_column(sheet, "statement", _("Statement"), NULL);
    gpss_sheet_add_column(sheet, "meaning", _("Meaning"), NULL);
    g_autoptr(GPtrArray) definitions = gpss_definitions_new(assembly->model);
    for (guint i = 0; i < definitions->len; i++) {
        const GpssDefinition *row = definitions->pdata[i];
        g_autofree char *essence = dup_essence(row);
        if (!g_hash_table_contains(known, essence))
            add_row(sheet, row->name, row->kind, row->statement,
                    row->meaning ? row->meaning : row->reading);
    }
    const char *unit = gpss_project_get_time_unit(assembly->project);
    if (unit && !*argument)
        add_row(sheet, "AC1", _("unit of model time"), NULL, unit);
    gpss_paper_add_table(assembly->paper, NULL, sheet);
    return true;
}
