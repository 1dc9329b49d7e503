#include "app/document/parts.h"

#include "app/document/analysis.h"
#include "app/document/document-private.h"
#include "app/document/run.h"
#include "lang/editing/links.h"
#include "project/other-models.h"

/* Every open document, in all windows. */
static GList *documents;

GList *wb_document_get_all(void)
{
    return documents;
}

static bool reads(WbDocument *self, WbDocument *other)
{
    return self != other && !wb_document_is_report(other) && wb_document_reads(self, other->path);
}

static bool is_root(WbDocument *self)
{
    for (GList *link = documents; link && !self->is_alone; link = link->next)
        if (reads(link->data, self))
            return false;
    return true;
}

GPtrArray *wb_document_list_files(WbDocument *self)
{
    GPtrArray *files = g_ptr_array_new();
    g_ptr_array_add(files, self);
    for (GList *link = documents; link; link = link->next)
        if (reads(self, link->data))
            g_ptr_array_add(files, link->data);
    return files;
}

GPtrArray *wb_document_list_readers(WbDocument *self)
{
    GPtrArray *readers = g_ptr_array_new();
    g_ptr_array_add(readers, self);
    for (GList *link = documents; link; link = link->next)
        if (reads(link->data, self))
            g_ptr_array_add(readers, link->data);
    return readers;
}

GPtrArray *wb_document_list_models(WbDocument *self)
{
    GPtrArray *models = g_ptr_array_new();
    for (GList *link = documents; link; link = link->next)
        if (reads(link->data, self) && is_root(link->data))
            g_ptr_array_add(models, link->data);
    return models;
}

static bool compares(WbDocument *self, GFile *other)
{
    GFile *file = wb_document_get_file(self);
    if (!file || !other || wb_document_is_report(self))
        return false;
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_auto(GStrv) names = gpss_project_list_models(wb_document_get_project(self));
    for (GStrv name = names; *name; name++) {
        g_autoptr(GFile) named = g_file_resolve_relative_path(folder, *name);
        if (g_file_equal(named, other))
            return true;
    }
    return false;
}

GPtrArray *wb_document_list_comparers(WbDocument *self)
{
    GPtrArray *models = g_ptr_array_new();
    for (GList *link = documents; link; link = link->next)
        if (compares(link->data, wb_document_get_file(self)))
            g_ptr_array_add(models, link->data);
    return models;
}

static void announce(WbDocument *self)
{
    wb_analysis_show(self->analysis);
    if (self->main != self)
        wb_analysis_show(self->main->analysis);
    g_object_notify(G_OBJECT(self), "main");
}

/* False if nothing has changed. */
static bool choose_main(WbDocument *self)
{
    g_autoptr(GPtrArray) models = wb_document_list_models(self);
    WbDocument *old = self->main;
    guint old_count = self->n_models;
    self->n_models = models->len;
    self->main = self;
    for (guint i = 0; i < models->len && !self->is_alone; i++) {
        WbDocument *model = models->pdata[i];
        if (self->main == self || model->visit > self->main->visit)
            self->main = model;
    }
    if (self->main != self)
        self->closed_model = NULL;
    return self->main != old || self->n_models != old_count;
}

void wb_document_link_all(void)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new_with_free_func(g_object_unref);
    for (GList *link = documents; link; link = link->next)
        if (choose_main(link->data))
            g_ptr_array_add(changed, g_object_ref(link->data));
    for (guint i = 0; i < changed->len; i++)
        announce(changed->pdata[i]);
}

static bool is_whole_model(const GpssModel *model)
{
    for (int32_t i = 0; i < model->n_blocks; i++)
        if (model->blocks[i]->verb == GPSS_VERB_GENERATE)
            return gpss_model_starts_itself(model);
    return false;
}

void wb_document_join(WbDocument *self)
{
    /* Its own runs and studies must not go out of sight because a variant of it includes it. */
    self->is_alone =
        is_whole_model(self->model) && !gpss_project_is_empty(wb_document_get_project(self));
    documents = g_list_append(documents, self);
    wb_document_link_all();
    if (self->chosen_encoding)
        wb_document_tell_readers(self);
}

void wb_document_leave(WbDocument *self)
{
    if (!g_list_find(documents, self))
        return;
    wb_job_queue_cancel(&self->searching);
    wb_run_drop_own_breakpoints(self->run);
    documents = g_list_remove(documents, self);
    self->main = self;
    if (wb_document_is_modified(self) || self->chosen_encoding)
        wb_document_tell_readers(self);
    for (GList *link = documents; link; link = link->next) {
        WbDocument *part = link->data;
        if (part->main == self && wb_document_get_index(part, self->model) > 0)
            part->closed_model = self->path;
    }
    wb_document_link_all();
}

WbDocument *wb_document_get_main(WbDocument *self)
{
    return self->main;
}

void wb_document_visit(WbDocument *self)
{
    static guint n_visits;
    self->visit = ++n_visits;
    wb_document_link_all();
}

const char *wb_document_get_path_in(WbDocument *self, WbDocument *model)
{
    return self == model ? NULL : self->path;
}

WbLine wb_document_get_line(WbDocument *self, int number)
{
    return (WbLine){wb_document_get_path_in(self, self->main), number};
}

int32_t wb_document_get_index(WbDocument *self, const GpssModel *model)
{
    return gpss_model_find_file(model, wb_document_get_path_in(self, self->main));
}

WbDocument *wb_document_find_file(WbDocument *self, const char *path)
{
    for (GList *link = documents; link && path; link = link->next)
        if (g_strcmp0(((WbDocument *)link->data)->path, path) == 0)
            return link->data;
    return path ? NULL : self;
}

WbDocument *wb_document_open_file(WbDocument *self, const char *path)
{
    if (!wb_document_find_file(self, path))
        g_signal_emit_by_name(self, "file-wanted", path);
    return wb_document_find_file(self, path);
}

bool wb_document_is_alone(WbDocument *self)
{
    return self->is_alone;
}

void wb_document_set_alone(WbDocument *self, bool alone)
{
    self->is_alone = alone;
    self->closed_model = NULL;
    wb_document_link_all();
    announce(self);
}

const char *wb_document_get_closed_model(WbDocument *self)
{
    return self->closed_model;
}

void wb_document_reopen_model(WbDocument *self)
{
    const char *path = g_steal_pointer(&self->closed_model);
    if (path) {
        wb_document_open_file(self, path);
        announce(self);
    }
}

static gpointer search(gpointer path, GCancellable *cancellable, GError **error)
{
    return gpss_find_including_model(path, cancellable);
}

static void found_cb(gpointer owner, gpointer job, gpointer result, const GError *error)
{
    WbDocument *self = owner;
    g_autofree char *path = result;
    if (path && self->main == self && !self->is_alone && !self->closed_model)
        wb_document_open_file(self, path);
}

void wb_document_look_for_model(WbDocument *self)
{
    static const WbJobKind kind = {search, found_cb, g_free, g_free};
    if (!self->path || self->main != self || wb_document_is_report(self) ||
        is_whole_model(self->model))
        return;
    self->searching = (WbJobQueue){&kind, self};
    wb_job_queue_send(&self->searching, g_strdup(self->path));
}

typedef struct {
    GSignalGroup *group;
    GType type;
    GCallback callback;
    gpointer object;
} Follower;

static void aim(Follower *follower, WbDocument *main)
{
    g_signal_group_set_target(follower->group, follower->type == WB_TYPE_RUN
                                                   ? (gpointer)main->run
                                                   : (gpointer)main->analysis);
}

static void main_changed_cb(WbDocument *self, GParamSpec *property, Follower *follower)
{
    aim(follower, self->main);
    ((void (*)(gpointer))follower->callback)(follower->object);
}

static void free_follower(gpointer data, GClosure *closure)
{
    g_object_unref(((Follower *)data)->group);
    g_free(data);
}

static void follow(WbDocument *self, GType type, const char *signal, GCallback callback,
                   gpointer object)
{
    Follower *follower = g_new(Follower, 1);
    *follower = (Follower){g_signal_group_new(type), type, callback, object};
    g_signal_group_connect_swapped(follower->group, signal, callback, object);
    aim(follower, self->main);
    GClosure *closure = g_cclosure_new(G_CALLBACK(main_changed_cb), follower, free_follower);
    g_object_watch_closure(object, closure);
    g_signal_connect_closure(self, "notify::main", closure, FALSE);
}

void wb_document_follow_run(WbDocument *self, const char *signal, GCallback callback,
                            gpointer object)
{
    follow(self, WB_TYPE_RUN, signal, callback, object);
}

void wb_document_follow_analysis(WbDocument *self, const char *signal, GCallback callback,
                                 gpointer object)
{
    follow(self, WB_TYPE_ANALYSIS, signal, callback, object);
}
