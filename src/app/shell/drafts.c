#include "app/shell/drafts.h"

#include "app/document/document-file.h"
#include "app/shell/session.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

#include <glib/gstdio.h>

enum {
    DELAY_MS = 700
};

/* Title, URI, chosen encoding, the file's checksum, project and text; "" stands for none. */
#define DRAFT_TYPE "(ssssss)"

typedef struct {
    WbDocument *document; /* which owns this */
    char *path;
    guint timer;
    bool left, failed;
} Draft;

static Draft *draft_of(WbDocument *document)
{
    return g_object_get_data(G_OBJECT(document), "draft");
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static GVariant *describe(WbDocument *document)
{
    GFile *file = wb_document_get_file(document);
    g_autofree char *uri = file ? g_file_get_uri(file) : NULL;
    g_autofree char *project = gpss_project_to_json(wb_document_get_project(document));
    g_autofree char *text = wb_document_dup_text(document);
    return g_variant_ref_sink(
        g_variant_new(DRAFT_TYPE, wb_document_get_title(document), or_empty(uri),
                      or_empty(wb_document_get_chosen_encoding(document)),
                      or_empty(wb_document_get_checksum(document)), project, text));
}

static void write_draft(gpointer data)
{
    Draft *draft = data;
    g_clear_handle_id(&draft->timer, g_source_remove);
    g_autoptr(GVariant) contents = describe(draft->document);
    bool failed_before = draft->failed;
    draft->failed = !gpss_write_file(draft->path, g_variant_get_data(contents),
                                     g_variant_get_size(contents), NULL);
    GtkWindow *window =
        gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default()));
    if (draft->failed && !failed_before && window)
        wb_toast(GTK_WIDGET(window), _("No recovery copy could be kept, so save your work often"));
}

static void remove_draft(WbDocument *document)
{
    Draft *draft = draft_of(document);
    g_clear_handle_id(&draft->timer, g_source_remove);
    if (!draft->left)
        g_remove(draft->path);
}

/* Steady typing does not put the timer off. */
static void schedule_draft(WbDocument *document)
{
    Draft *draft = draft_of(document);
    if (!draft->timer && !draft->left && wb_document_is_modified(document))
        draft->timer = g_timeout_add_once(DELAY_MS, write_draft, draft);
}

static void modified_cb(WbDocument *document)
{
    if (wb_document_is_modified(document))
        schedule_draft(document);
    else
        remove_draft(document);
}

static void draft_free(gpointer data)
{
    Draft *draft = data;
    g_clear_handle_id(&draft->timer, g_source_remove);
    g_free(draft->path);
    g_free(draft);
}

void wb_drafts_follow(WbDocument *document)
{
    g_autofree char *folder = wb_make_state_folder("drafts");
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *name = g_strconcat(id, ".draft", NULL);
    Draft *draft = g_new0(Draft, 1);
    draft->document = document;
    draft->path = g_build_filename(folder, name, NULL);
    g_object_set_data_full(G_OBJECT(document), "draft", draft, draft_free);

    g_signal_connect_object(wb_document_get_buffer(document), "changed", G_CALLBACK(schedule_draft),
                            document, G_CONNECT_SWAPPED);
    g_signal_connect(document, "project-changed", G_CALLBACK(schedule_draft), NULL);
    g_signal_connect(document, "notify::modified", G_CALLBACK(modified_cb), NULL);
    g_signal_connect(document, "closed", G_CALLBACK(remove_draft), NULL);
    schedule_draft(document);
}

void wb_drafts_leave(WbDocument *document)
{
    Draft *draft = draft_of(document);
    if (wb_document_is_modified(document))
        write_draft(draft);
    draft->left = true;
}

/* The document of that file, if it can still be read and holds no other unsaved work. */
static WbDocument *find_or_open(WbWindow *window, const char *uri, const char *encoding)
{
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    WbTab *page = wb_find_page(file);
    if (page)
        return wb_document_is_modified(page->document) ? NULL : page->document;
    g_autoptr(WbDocument) document = wb_document_open(file, *encoding ? encoding : NULL, NULL);
    if (document)
        wb_window_add_document(window, document);
    return document;
}

static bool recover(WbWindow *window, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    if (!bytes)
        return false;
    g_autoptr(GVariant) contents =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(DRAFT_TYPE), bytes, FALSE));
    const char *title, *uri, *encoding, *checksum, *project, *text;
    g_variant_get(contents, "(&s&s&s&s&s&s)", &title, &uri, &encoding, &checksum, &project, &text);
    if (!*title)
        return false;

    WbDocument *document = *uri ? find_or_open(window, uri, encoding) : NULL;
    if (!document) {
        g_autoptr(WbDocument) unsaved =
            wb_document_new(title, text, gpss_project_parse(project, strlen(project), title, NULL));
        wb_window_add_document(window, unsaved);
        document = unsaved;
    }
    wb_document_recover(document, text, checksum);
    g_signal_emit_by_name(document, "disk-touched");
    g_rename(path, draft_of(document)->path);
    return true;
}

void wb_drafts_recover(WbWindow *window)
{
    g_autofree char *path = wb_make_state_folder("drafts");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_suffix(name, ".draft"))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));

    bool recovered = false;
    for (guint i = 0; i < paths->len; i++)
        recovered |= recover(window, paths->pdata[i]);
    if (recovered)
        wb_toast(GTK_WIDGET(window), _("Unsaved work has been recovered"));
}
