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
/* In the place of the checksum, if only the project has changes. */
#define TEXT_IS_SAVED "saved"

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
    g_autofree char *project = gpss_project_file_to_draft(wb_document_get_project_file(document));
    const char *checksum =
        wb_document_is_modified(document) ? wb_document_get_checksum(document) : TEXT_IS_SAVED;
    g_autofree char *text = wb_document_dup_text(document);
    return g_variant_ref_sink(g_variant_new(
        DRAFT_TYPE, wb_document_get_title(document), or_empty(uri),
        or_empty(wb_document_get_chosen_encoding(document)), or_empty(checksum), project, text));
}

static void remove_draft(WbDocument *document)
{
    Draft *draft = draft_of(document);
    g_clear_handle_id(&draft->timer, g_source_remove);
    if (!draft->left)
        g_remove(draft->path);
}

static void write_draft(gpointer data)
{
    Draft *draft = data;
    g_clear_handle_id(&draft->timer, g_source_remove);
    wb_document_flush_project(draft->document);
    if (!wb_document_has_unsaved_work(draft->document)) {
        remove_draft(draft->document);
        return;
    }
    g_autoptr(GVariant) contents = describe(draft->document);
    bool failed_before = draft->failed;
    draft->failed = !gpss_write_file(draft->path, g_variant_get_data(contents),
                                     g_variant_get_size(contents), NULL);
    GtkWindow *window =
        gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default()));
    if (draft->failed && !failed_before && window)
        wb_toast(GTK_WIDGET(window), _("No recovery copy could be kept, so save your work often"));
}

/* Steady typing does not put the timer off. */
static void schedule_draft(WbDocument *document)
{
    Draft *draft = draft_of(document);
    if (!draft->timer && !draft->left)
        draft->timer = g_timeout_add_once(DELAY_MS, write_draft, draft);
}

static void update_draft(WbDocument *document)
{
    if (wb_document_has_unsaved_work(document))
        schedule_draft(document);
    else
        remove_draft(document);
}

static void closed_cb(WbDocument *document)
{
    remove_draft(document);
    draft_of(document)->left = true;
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
    g_signal_connect(document, "notify::modified", G_CALLBACK(update_draft), NULL);
    g_signal_connect(document, "project-problem", G_CALLBACK(update_draft), NULL);
    g_signal_connect(document, "closed", G_CALLBACK(closed_cb), NULL);
    update_draft(document);
}

void wb_drafts_leave(WbDocument *document)
{
    Draft *draft = draft_of(document);
    write_draft(draft);
    g_clear_handle_id(&draft->timer, g_source_remove);
    draft->left = true;
}

/* The document of that file, if it can still be read and holds no other unsaved work. */
static WbDocument *find_or_open(WbWindow *window, const char *uri, const char *encoding)
{
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    WbTab *page = wb_find_tab(file);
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
        g_autoptr(WbDocument) unsaved = wb_document_new(title, text, NULL);
        wb_window_add_document(window, unsaved);
        document = unsaved;
    }
    if (!wb_document_get_file(document) || !g_str_equal(checksum, TEXT_IS_SAVED))
        wb_document_recover(document, text, checksum);
    wb_document_recover_project(document, project);
    g_signal_emit_by_name(document, "disk-touched");
    g_rename(path, draft_of(document)->path);
    update_draft(document);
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
