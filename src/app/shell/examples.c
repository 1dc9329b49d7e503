#include "app/shell/examples.h"

#include "app/shell/recent.h"
#include "base/language.h"
#include "base/lists.h"
#include "data/use.h"
#include "source/source.h"

#include <string.h>

static char *dup_path(const char *name)
{
    g_autofree char *examples = gpss_data_path("examples");
    return g_build_filename(examples, gpss_language_get_code(), name, NULL);
}

/* The first line of an example is a comment with its title. */
static char *read_title(const char *name)
{
    g_autofree char *path = dup_path(name);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    const char *start = text + strspn(text, "*; \t");
    return g_strchomp(g_utf8_make_valid(start, (gssize)strcspn(start, "\n")));
}

static void fill_menu(GMenu *menu)
{
    g_autofree char *path = dup_path("");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".gps"))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, gpss_compare_texts);

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *title = read_title(names->pdata[i]);
        if (title)
            wb_menu_append_file(menu, title, NULL, "win.open-example", names->pdata[i]);
    }
}

GMenuModel *wb_examples_get_menu(void)
{
    static GMenu *menu;
    if (!menu) {
        menu = g_menu_new();
        fill_menu(menu);
    }
    return G_MENU_MODEL(menu);
}

/* The copy has no folder, so its project takes in the values of the example's data files. */
static bool take_data_in(GpssProject *project, GError **error)
{
    g_autofree char *folder = dup_path("");
    g_autoptr(GpssFiles) files = gpss_files_new(folder, NULL);
    g_autoptr(GPtrArray) uses = gpss_project_dup_data(project);
    for (guint i = 0; i < uses->len; i++) {
        GpssDataUse *use = uses->pdata[i];
        g_autoptr(GpssDataColumn) column = gpss_data_use_read(use, files, NULL, error);
        if (!column)
            return false;
        g_free(use->values);
        use->values = gpss_data_column_to_kept_text(column);
    }
    gpss_project_set_data(project, uses);
    return true;
}

WbDocument *wb_example_open(const char *name, GError **error)
{
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *path = dup_path(base);
    g_autoptr(GpssSource) source = gpss_source_load(path, "UTF-8", error);
    g_autoptr(GpssProject) project = source ? gpss_project_load(path, error) : NULL;
    if (!project || !take_data_in(project, error))
        return NULL;
    return wb_document_new(base + strspn(base, "0123456789-"), source->text,
                           g_steal_pointer(&project));
}
