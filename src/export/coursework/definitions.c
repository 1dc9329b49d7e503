/* The table of definitions as an entry. */
#include "export/coursework/assembly.h"

#include "base/i18n.h"
#include "lang/editing/definitions.h"
#include "project/measures.h"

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
}

bool gpss_write_definitions(GpssAssembly *assembly, const char *argument, GError **error)
{
    g_autoptr(GpssSheet) sheet = gpss_sheet_new(_("Elements of the model and their meaning"));
    gpss_sheet_add_column(sheet, "element", _("Element"), NULL);
    gpss_sheet_add_column(sheet, "kind", _("Kind"), NULL);
    gpss_sheet_add_column(sheet, "statement", _("Statement"), NULL);
    gpss_sheet_add_column(sheet, "meaning", _("Meaning"), NULL);
    g_autoptr(GPtrArray) definitions = gpss_definitions_new(assembly->model);
    for (guint i = 0; i < definitions->len; i++) {
        const GpssDefinition *row = definitions->pdata[i];
        add_row(sheet, row->name, row->kind, row->statement,
                row->meaning ? row->meaning : row->reading);
    }
    const char *unit = gpss_project_get_time_unit(assembly->project);
    if (unit)
        add_row(sheet, "AC1", _("unit of model time"), NULL, unit);
    gpss_paper_add_table(assembly->paper, NULL, sheet);
    return true;
}
