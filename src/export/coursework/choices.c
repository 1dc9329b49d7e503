#include "export/coursework/choices.h"

#include "source/disk.h"
#include "source/output.h"

static char *read_path(const json_t *node, const char *folder)
{
    const char *file = gpss_json_get_text(node, "file");
    GpssPaperFormat format;
    if (!file || !gpss_paper_format_for_path(file, &format, NULL) ||
        (!folder && !g_path_is_absolute(file)))
        return NULL;
    return g_canonicalize_filename(file, folder);
}

GpssExportChoices *gpss_project_dup_export_choices(const GpssProject *project, const char *folder)
{
    const json_t *node = gpss_project_get_member(project, "export");
    double chapter = gpss_json_get_number(node, "chapter", 0);
    GpssExportChoices *choices = g_new(GpssExportChoices, 1);
    *choices = (GpssExportChoices){
        .path = read_path(node, folder),
        .model = g_strdup(gpss_json_get_text(node, "model")),
        .chapter = chapter >= 1 && chapter <= GPSS_MAX_CHAPTER ? (guint)chapter : 0,
        .in_colour = gpss_json_get_flag(node, "colour"),
    };
    return choices;
}

/* A file in or below the model's folder moves with it. */
static char *write_path(const char *path, const char *folder)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFile) parent = folder ? g_file_new_for_path(folder) : NULL;
    char *relative = parent ? g_file_get_relative_path(parent, file) : NULL;
    return relative ? g_strdelimit(relative, G_DIR_SEPARATOR_S, '/') : g_strdup(path);
}

static json_t *write_choices(const GpssExportChoices *choices, const char *folder)
{
    json_t *object = json_object();
    g_autofree char *file = choices->path ? write_path(choices->path, folder) : NULL;
    if (file && g_utf8_validate(file, -1, NULL))
        gpss_json_put_text(object, "file", file);
    gpss_json_put_number(object, "chapter", choices->chapter, 0);
    gpss_json_put_flag(object, "colour", choices->in_colour);
    gpss_json_put_text(object, "model", choices->model);
    return object;
}

void gpss_project_set_export_choices(GpssProject *project, const GpssExportChoices *choices,
                                     const char *folder)
{
    g_autoptr(GpssExportChoices) old = gpss_project_dup_export_choices(project, folder);
    gpss_project_revise_member(project, "export", write_choices(old, folder),
                               write_choices(choices, folder));
}

void gpss_export_choices_free(GpssExportChoices *choices)
{
    g_free(choices->path);
    g_free(choices->model);
    g_free(choices);
}

static bool is_in_folder(const char *path, const char *folder)
{
    g_autofree char *real = gpss_real_path(path, false);
    g_autofree char *real_folder = gpss_real_path(folder, false);
    if (!real || !real_folder)
        return false;
    g_autoptr(GFile) file = g_file_new_for_path(real);
    g_autoptr(GFile) parent = g_file_new_for_path(real_folder);
    return g_file_has_prefix(file, parent);
}

GpssRefreshState gpss_export_choices_check(const GpssExportChoices *choices, const char *model_path)
{
    g_autofree char *model = model_path ? g_filename_display_basename(model_path) : NULL;
    if (!choices->path || (choices->model && g_strcmp0(choices->model, model) != 0))
        return GPSS_REFRESH_NO_DOCUMENT;

    /* The project may be a stranger's, so only our own record vouches for a file elsewhere. */
    g_autofree char *folder = model_path ? g_path_get_dirname(model_path) : NULL;
    return !folder || is_in_folder(choices->path, folder) ||
                   gpss_output_is_chosen_for(choices->path, model_path)
               ? GPSS_REFRESH_READY
               : GPSS_REFRESH_OUTSIDE;
}

static bool is_for_writing(const char *path)
{
    GpssPaperFormat format;
    return gpss_paper_format_for_path(path, &format, NULL) && format != GPSS_FORMAT_PDF &&
           format != GPSS_FORMAT_XLSX;
}

bool gpss_export_choices_retain(const GpssExportChoices *choices, const char *path,
                                const char *model_path)
{
    if (is_for_writing(path) ||
        gpss_export_choices_check(choices, model_path) != GPSS_REFRESH_READY ||
        !is_for_writing(choices->path) || !g_file_test(choices->path, G_FILE_TEST_EXISTS))
        return false;
    gpss_output_disown(choices->path);
    return true;
}
