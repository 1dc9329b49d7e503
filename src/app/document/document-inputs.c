/* The other files that a document's model reads: what they hold now, and when that changes. */
#include "app/document/document-private.h"

#include "app/document/parts.h"
#include "app/document/run.h"
#include "app/support/preferences.h"
#include "lang/editing/links.h"

enum {
    MOST_INPUTS = 2 * GPSS_MAX_INCLUDES
};

typedef struct {
    GFileMonitor *monitor;
    char *stamp;     /* of the file when it was last looked at; NULL if it was missing */
    char *own_stamp; /* that the model's own writing left it with; or NULL */
    guint n_writes;  /* by the present run, as far as `own_stamp` knows */
    bool in_text;    /* the text names it */
    bool in_runs;    /* a run has read it */
} Input;

static void free_input(gpointer data)
{
    Input *input = data;
    if (input->monitor)
        g_file_monitor_cancel(input->monitor);
    g_clear_object(&input->monitor);
    g_free(input->stamp);
    g_free(input->own_stamp);
    g_free(input);
}

GHashTable *wb_inputs_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_input);
}

/* A text that changes whenever the file does. */
static char *dup_stamp(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                          G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info ? g_strdup_printf("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag(info),
                                  g_file_info_get_size(info))
                : NULL;
}

/* A model that has no folder yet gets one to itself, rather than the run of the user's home. */
static char *dup_folder(WbDocument *self)
{
    if (self->file)
        return g_path_get_dirname(g_file_peek_path(self->file));
    return wb_make_state_folder("unsaved");
}

static bool differs_from_disk(WbDocument *self)
{
    return self->path && (wb_document_is_modified(self) || self->chosen_encoding);
}

void wb_document_offer_open_texts(GpssFiles *files)
{
    gpss_files_withdraw_offers(files);
    for (GList *link = wb_document_get_all(); link; link = link->next) {
        WbDocument *open = link->data;
        if (!differs_from_disk(open))
            continue;
        if (!open->shared_text) {
            g_autofree char *text = wb_document_dup_text(open);
            open->shared_text = g_ref_string_new(text);
        }
        gpss_files_offer_text(files, open->path, open->shared_text);
    }
}

GpssFiles *wb_document_new_files(WbDocument *self)
{
    g_autofree char *folder = dup_folder(self);
    g_auto(GStrv) allowed = g_settings_get_strv(wb_get_preferences(), "allowed-folders");
    GpssFiles *files = gpss_files_new(folder, (const char *const *)allowed);
    wb_document_offer_open_texts(files);
    return files;
}

bool wb_document_reads(WbDocument *self, const char *path)
{
    return path && g_hash_table_contains(self->inputs, path);
}

GPtrArray *wb_document_list_run_inputs(WbDocument *self)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->inputs);
    for (gpointer path, input; g_hash_table_iter_next(&each, &path, &input);)
        if (!((Input *)input)->in_text)
            g_ptr_array_add(paths, g_strdup(path));
    return paths;
}

static void check_inputs_cb(gpointer self)
{
    wb_document_check_inputs(self);
}

static void input_touched_cb(WbDocument *self)
{
    g_clear_handle_id(&self->inputs_timer, g_source_remove);
    self->inputs_timer = g_timeout_add_once(WB_DISK_DELAY_MS, check_inputs_cb, self);
}

/* NULL if there are too many. */
static Input *get_input(WbDocument *self, const char *path)
{
    Input *input = g_hash_table_lookup(self->inputs, path);
    if (input || g_hash_table_size(self->inputs) >= MOST_INPUTS)
        return input;
    input = g_new0(Input, 1);
    input->stamp = dup_stamp(path);
    wb_document_watch(self, &input->monitor, path, input_touched_cb);
    g_hash_table_insert(self->inputs, g_strdup(path), input);
    return input;
}

static void note_in_text(WbDocument *self, const char *path)
{
    Input *input = path ? get_input(self, path) : NULL;
    if (input)
        input->in_text = true;
}

static void forget_text(gpointer path, gpointer input, gpointer unused)
{
    ((Input *)input)->in_text = false;
}

static gboolean is_unread(gpointer path, gpointer input, gpointer unused)
{
    return !((Input *)input)->in_text && !((Input *)input)->in_runs;
}

void wb_document_note_translation(WbDocument *self, GpssFiles *files)
{
    g_autoptr(GArray) uses = gpss_files_list_uses(files);
    g_hash_table_foreach(self->inputs, forget_text, NULL);
    for (guint i = 0; i < uses->len; i++)
        note_in_text(self, g_array_index(uses, GpssFileUse, i).path);
    for (int32_t i = 0; i < self->model->n_blocks; i++) {
        const char *name = gpss_statement_get_data_file(self->model->blocks[i]);
        g_autofree char *path = name ? gpss_files_resolve(files, name, NULL, NULL) : NULL;
        note_in_text(self, path);
    }
    g_hash_table_foreach_remove(self->inputs, is_unread, NULL);
    wb_document_link_all();
}

static char *dup_path_beside(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, name, NULL);
}

GPtrArray *wb_document_list_left_behind(WbDocument *self, const char *new_path)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (!self->file || wb_document_is_report(self) || wb_document_get_main(self) != self)
        return names;
    wb_document_translate(self);
    g_autoptr(GpssFiles) files = wb_document_new_files(self);
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(self->inputs), (GCompareFunc)g_strcmp0);
    for (GList *link = paths; link; link = link->next) {
        g_autofree char *name = gpss_files_dup_relative_name(files, link->data);
        g_autofree char *target = name ? dup_path_beside(new_path, name) : NULL;
        if (target && g_file_test(link->data, G_FILE_TEST_IS_REGULAR) &&
            !g_file_test(target, G_FILE_TEST_EXISTS))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names;
}

static bool copy_input(WbDocument *self, const char *path, const char *target, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_mkdir_with_parents(folder, 0777); /* if it fails, so does the writing */
    WbDocument *open = wb_document_find_file(self, path);
    if (open && wb_document_is_modified(open)) {
        g_autofree char *text = wb_document_dup_text(open);
        return gpss_source_save(&open->format, text, target, error);
    }
    g_autoptr(GFile) from = g_file_new_for_path(path), to = g_file_new_for_path(target);
    return g_file_copy(from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error);
}

bool wb_document_copy_left_behind(WbDocument *self, const char *new_path, GError **error)
{
    g_autoptr(GPtrArray) names = wb_document_list_left_behind(self, new_path);
    g_autoptr(GpssFiles) files = wb_document_new_files(self);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = gpss_files_resolve(files, names->pdata[i], NULL, error);
        g_autofree char *target = dup_path_beside(new_path, names->pdata[i]);
        if (!path || !copy_input(self, path, target, error))
            return false;
    }
    return true;
}

static void forget_writes(gpointer path, gpointer input, gpointer unused)
{
    ((Input *)input)->n_writes = 0;
}

void wb_document_note_new_run(WbDocument *self)
{
    g_hash_table_foreach(self->inputs, forget_writes, NULL);
    g_clear_pointer(&self->present_files, gpss_files_unref);
}

void wb_document_note_reading(WbDocument *self, GpssFiles *files)
{
    g_autoptr(GArray) uses = files && !self->closed ? gpss_files_list_uses(files) : NULL;
    guint count = g_hash_table_size(self->inputs);
    for (guint i = 0; uses && i < uses->len; i++) {
        const GpssFileUse *use = &g_array_index(uses, GpssFileUse, i);
        Input *input = get_input(self, use->path);
        if (!input)
            continue;
        input->in_runs = true;
        if (use->n_writes > input->n_writes) {
            input->n_writes = use->n_writes;
            g_free(input->own_stamp);
            input->own_stamp = dup_stamp(use->path);
        }
    }
    if (g_hash_table_size(self->inputs) > count)
        wb_document_link_all();
}

/* What the model itself has written is a result, and outdates nothing. */
static bool is_own_writing(WbDocument *self, const char *path)
{
    const GpssRecipe *recipe = wb_run_get_recipe(self->run);
    const Input *input = g_hash_table_lookup(self->inputs, path);
    WbDocument *open = wb_document_find_file(self, path);
    if (!input || !input->own_stamp ||
        (open && !open->is_reloading && wb_document_is_modified(open)))
        return false;
    g_autofree char *stamp = dup_stamp(path);
    return g_strcmp0(stamp, input->own_stamp) == 0 ||
           (recipe && input->n_writes > 0 && wb_run_get_state(self->run) == WB_RUN_RUNNING);
}

static void note_present_run(WbDocument *self)
{
    const GpssRecipe *recipe = wb_run_get_recipe(self->run);
    wb_document_note_reading(self, recipe ? recipe->files : NULL);
}

bool wb_document_would_read_the_same(WbDocument *self, GpssFiles *files)
{
    g_autoptr(GArray) uses = files ? gpss_files_list_uses(files) : NULL;
    for (guint i = 0; uses && i < uses->len; i++) {
        const GpssFileUse *use = &g_array_index(uses, GpssFileUse, i);
        if (!wb_document_reads(self, use->path) || is_own_writing(self, use->path))
            continue;
        if (!self->present_files)
            self->present_files = wb_document_new_files(self);
        if (g_strcmp0(use->text, gpss_files_read(self->present_files, use->path, NULL)) != 0)
            return false;
    }
    return true;
}

void wb_document_check_inputs(WbDocument *self)
{
    g_autoptr(GPtrArray) open_files = g_ptr_array_new();
    bool has_changed = false;
    GHashTableIter each;
    g_clear_handle_id(&self->inputs_timer, g_source_remove);
    note_present_run(self);
    g_hash_table_iter_init(&each, self->inputs);
    for (gpointer path, value; g_hash_table_iter_next(&each, &path, &value);) {
        Input *input = value;
        g_autofree char *old = input->stamp;
        input->stamp = dup_stamp(path);
        if (g_strcmp0(old, input->stamp) == 0)
            continue;
        WbDocument *open = wb_document_find_file(self, path);
        if (open)
            g_ptr_array_add(open_files, open);
        else
            has_changed |= !is_own_writing(self, path);
    }
    /* If its tab takes the new text, that tells the model. */
    for (guint i = 0; i < open_files->len; i++)
        g_signal_emit_by_name(open_files->pdata[i], "disk-touched");
    if (has_changed)
        wb_document_translate_soon(self);
}

void wb_document_tell_readers(WbDocument *self)
{
    g_autoptr(GPtrArray) readers = wb_document_list_readers(self);
    g_clear_pointer(&self->shared_text, g_ref_string_release);
    for (guint i = 1; i < readers->len; i++) {
        if (self->is_reloading)
            note_present_run(readers->pdata[i]);
        if (!self->is_reloading || !is_own_writing(readers->pdata[i], self->path))
            wb_document_translate_soon(readers->pdata[i]);
    }
}
