#include "project/project-file.h"

#include "project/merge.h"
#include "project/project-private.h"
#include "source/disk.h"
#include "source/files.h"

#include <string.h>

struct GpssProjectFile {
    GpssProject *project;
    json_t *base;         /* the file as it was last read or written; or NULL */
    char *model_path;     /* or NULL */
    bool has_moved;       /* and has yet to read the file under its new name */
    GHashTable *withheld; /* a set of texts */
    json_t *outdated;     /* the "files" of runs that stay withheld when their text no longer is */
};

static void replace(json_t **place, json_t *value)
{
    json_decref(*place);
    *place = value;
}

GpssProjectFile *gpss_project_file_new(GpssProject *project)
{
    GpssProjectFile *self = g_new0(GpssProjectFile, 1);
    self->project = project ? project : gpss_project_new();
    self->base = json_copy(self->project->root);
    self->outdated = json_array();
    self->withheld = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return self;
}

GpssProjectFile *gpss_project_file_new_for_model(const char *model_path)
{
    GpssProjectFile *self = gpss_project_file_new(NULL);
    self->model_path = g_strdup(model_path);
    return self;
}

void gpss_project_file_free(GpssProjectFile *self)
{
    gpss_project_free(self->project);
    json_decref(self->base);
    g_free(self->model_path);
    g_hash_table_unref(self->withheld);
    json_decref(self->outdated);
    g_free(self);
}

GpssProject *gpss_project_file_get_project(GpssProjectFile *self)
{
    return self->project;
}

static void forget_base(GpssProjectFile *self)
{
    g_autoptr(GpssProject) empty = gpss_project_new();
    replace(&self->base, json_incref(empty->root));
}

static bool is_pinned(const GpssProjectFile *self, const json_t *run)
{
    return gpss_json_get_flag(run, "pinned");
}

static bool contains(const json_t *array, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), value))
            return true;
    return false;
}

/* Whether the run has kept a text of some file that the folder of that model does not hold. */
static bool has_old_files(const json_t *run, const char *model_path)
{
    g_autofree char *folder = g_path_get_dirname(model_path);
    g_autoptr(GpssFiles) files = gpss_files_new(folder, NULL);
    const json_t *kept = json_object_get(run, "files"), *file;
    size_t i;
    json_array_foreach (kept, i, file) {
        const char *text = gpss_json_get_text(file, "text");
        g_autofree char *path =
            gpss_files_resolve(files, gpss_json_get_text(file, "name"), NULL, NULL);
        if (text && (!path || g_strcmp0(gpss_files_read(files, path, NULL), text) != 0))
            return true;
    }
    return false;
}

/* Whether it shows nothing but what the model at that path, with that text, shows anyway. */
static bool is_up_to_date(const json_t *run, const char *model_path, const char *text)
{
    return g_strcmp0(gpss_json_get_text(run, "text"), text) == 0 && !has_old_files(run, model_path);
}

static bool may_be_written(const GpssProjectFile *self, const json_t *run)
{
    bool is_withheld = g_hash_table_contains(self->withheld, gpss_json_get_text(run, "text")) ||
                       contains(self->outdated, json_object_get(run, "files"));
    return !is_withheld || is_pinned(self, run) ||
           contains(json_object_get(self->base, "runs"), run);
}

/* A copy of `root` with only the runs that pass the test. */
static json_t *filter_runs(const GpssProjectFile *self, json_t *root,
                           bool (*test)(const GpssProjectFile *, const json_t *))
{
    json_t *copy = json_copy(root), *runs = json_object_get(root, "runs"), *run;
    if (json_array_size(runs) == 0)
        return copy;
    json_t *passed = json_array();
    size_t i;
    json_array_foreach (runs, i, run)
        if (test(self, run))
            json_array_append(passed, run);
    gpss_json_put(copy, "runs", passed);
    return copy;
}

/* Pins or unpins every run; given a model's path and text, every one that is not up to date. */
static void set_pinned(json_t *root, bool pinned, const char *model_path, const char *text)
{
    json_t *runs = json_object_get(root, "runs"), *changed = json_array(), *run;
    size_t i;
    json_array_foreach (runs, i, run) {
        json_t *copy = json_copy(run);
        if (!model_path || !is_up_to_date(run, model_path, text))
            gpss_json_put(copy, "pinned", pinned ? json_true() : NULL);
        json_array_append_new(changed, copy);
    }
    gpss_json_put(root, "runs", changed);
}

/* Readies a project found under the new name for joining. Its settings would change our results.
 * Its runs may be all that is left of a model, so ours must not push them out. */
static json_t *make_way(json_t *found)
{
    json_t *copy = json_copy(found);
    json_object_del(copy, "settings");
    set_pinned(copy, true, NULL, NULL);
    return copy;
}

static bool is_gone(const char *model_path)
{
    g_autofree char *path = gpss_project_path_for(model_path);
    return !g_file_test(model_path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_EXISTS);
}

bool gpss_project_file_sync(GpssProjectFile *self, GError **error)
{
    if (!self->model_path)
        return true;
    /* Moved or deleted along with the model, it waits here until the model is saved again. */
    if (is_gone(self->model_path)) {
        forget_base(self);
        return true;
    }
    g_autoptr(GpssProject) found = gpss_project_load(self->model_path, error);
    if (!found)
        return false;
    g_autoptr(json_t) theirs = self->has_moved ? make_way(found->root) : json_incref(found->root);
    replace(&self->project->root, gpss_json_merge(self->base, self->project->root, theirs));
    replace(&self->base, json_incref(found->root));
    self->has_moved = false;

    g_autoptr(json_t) wanted = filter_runs(self, self->project->root, may_be_written);
    if (!json_equal(wanted, found->root) &&
        !gpss_project_write(&(GpssProject){wanted}, self->model_path, error))
        return false;
    replace(&self->base, g_steal_pointer(&wanted));
    return true;
}

bool gpss_project_file_has_unsaved_work(const GpssProjectFile *self)
{
    g_autoptr(json_t) ours = filter_runs(self, self->project->root, is_pinned);
    g_autoptr(json_t) saved = filter_runs(self, self->base, is_pinned);
    return !json_equal(ours, saved);
}

static char *dup_real_project_path(const char *model_path)
{
    g_autofree char *path = gpss_project_path_for(model_path);
    return gpss_real_path(path, false);
}

/* lab.gps and lab.txt have the same project. */
static bool would_move(const GpssProjectFile *self, const char *model_path)
{
    if (!self->model_path)
        return true;
    g_autofree char *old = dup_real_project_path(self->model_path);
    g_autofree char *new = dup_real_project_path(model_path);
    return g_strcmp0(old, new) != 0;
}

void gpss_project_file_set_withheld(GpssProjectFile *self, const char *text, bool withheld)
{
    if (withheld)
        g_hash_table_add(self->withheld, g_strdup(text));
    if (withheld || !g_hash_table_remove(self->withheld, text))
        return;
    const json_t *runs = gpss_project_get_member(self->project, "runs"), *run;
    size_t i;
    json_array_foreach (runs, i, run)
        if (self->model_path && has_old_files(run, self->model_path))
            json_array_append(self->outdated, json_object_get(run, "files"));
}

/* The document belongs to the model that it was exported from. */
static void forget_exported_file(json_t *root)
{
    json_t *choices = json_copy(json_object_get(root, "export"));
    json_object_del(choices, "file");
    json_object_del(choices, "checksum");
    json_object_del(choices, "model");
    gpss_json_put(root, "export", choices);
}

void gpss_project_file_follow(GpssProjectFile *self, const char *model_path, const char *text,
                              bool with_pinned_runs)
{
    json_t *root = self->project->root;
    if (would_move(self, model_path)) {
        const json_t *runs = json_object_get(root, "runs");
        for (size_t i = 0; i < json_array_size(runs); i++)
            gpss_project_file_set_withheld(
                self, gpss_json_get_text(json_array_get(runs, i), "text"), true);
        if (!with_pinned_runs)
            set_pinned(root, false, model_path, text);
        if (self->model_path)
            forget_exported_file(root);
        forget_base(self);
        self->has_moved = true;
    }
    /* The runs of a new model have no other file to stay in. */
    g_autofree char *old_path = self->model_path;
    self->model_path = g_strdup(model_path);
    if (!old_path)
        gpss_project_file_set_withheld(self, text, false);
}

guint gpss_project_file_count_old_texts(const GpssProjectFile *self, const char *model_path,
                                        const char *text)
{
    const json_t *runs = gpss_project_get_member(self->project, "runs"), *run;
    guint count = 0;
    size_t i;
    json_array_foreach (runs, i, run)
        count += is_pinned(self, run) && !is_up_to_date(run, model_path, text);
    return would_move(self, model_path) ? count : 0;
}

bool gpss_project_file_would_displace(const GpssProjectFile *self, const char *model_path)
{
    if (!would_move(self, model_path) || g_file_test(model_path, G_FILE_TEST_EXISTS))
        return false;
    g_autoptr(GpssProject) found = gpss_project_load(model_path, NULL);
    if (!found || gpss_project_is_empty(found))
        return false;
    GpssSettings ours = gpss_project_get_settings(self->project);
    GpssSettings theirs = gpss_project_get_settings(found);
    return !gpss_settings_equal(&ours, &theirs);
}

/* In a draft: the base, or true if it is the same as the project. Without it, the base is empty. */
static const char based_on[] = "based_on";

char *gpss_project_file_to_draft(const GpssProjectFile *self)
{
    g_autoptr(json_t) draft = filter_runs(self, self->project->root, may_be_written);
    json_object_set(draft, based_on, json_equal(draft, self->base) ? json_true() : self->base);
    return gpss_project_to_json(&(GpssProject){draft});
}

void gpss_project_file_recover(GpssProjectFile *self, const char *draft)
{
    g_autoptr(GpssProject) left = gpss_project_parse(draft, strlen(draft), "", NULL);
    if (!left)
        return;
    g_autoptr(json_t) base = json_incref(json_object_get(left->root, based_on));
    json_object_del(left->root, based_on);
    /* With no file to hold what had not changed, all of the draft is new. */
    json_t *origin = !self->model_path ? NULL : json_is_true(base) ? left->root : base;
    replace(&self->project->root, gpss_json_merge(origin, left->root, self->project->root));
}
