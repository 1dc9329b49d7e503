#include "app/document/document-private.h"

#include "base/error.h"
#include "base/i18n.h"

#include <string.h>

enum {
    /* GTK lays a line out as a whole, and would freeze on a longer one. */
    MAX_LINE_BYTES = 1000000,
};

static void announce_disk(gpointer user_data)
{
    WbDocument *self = user_data;
    self->disk_timer = 0;
    g_signal_emit_by_name(self, "disk-touched");
}

static void monitor_changed_cb(WbDocument *self)
{
    g_clear_handle_id(&self->disk_timer, g_source_remove);
    self->disk_timer = g_timeout_add_once(WB_DISK_DELAY_MS, announce_disk, self);
}

void wb_document_watch(WbDocument *self, GFileMonitor **monitor, const char *path,
                       void (*touched)(WbDocument *self))
{
    if (*monitor)
        g_file_monitor_cancel(*monitor);
    g_clear_object(monitor);
    g_autofree char *real = gpss_real_path(path, false);
    g_autoptr(GFile) target = g_file_new_for_path(real ? real : path);
    *monitor = g_file_monitor_file(target, G_FILE_MONITOR_NONE, NULL, NULL);
    if (*monitor)
        g_signal_connect_object(*monitor, "changed", G_CALLBACK(touched), self, G_CONNECT_SWAPPED);
}

static void set_file(WbDocument *self, GFile *file)
{
    g_autofree char *real = gpss_real_path(g_file_peek_path(file), false);
    self->path = g_intern_string(real);
    g_set_object(&self->file, file);
    g_free(self->title);
    self->title = g_filename_display_basename(g_file_peek_path(file));
    wb_document_watch(self, &self->monitor, g_file_peek_path(file), monitor_changed_cb);
}

static void set_format(WbDocument *self, const GpssSourceFormat *format)
{
    GBytes *old_header = self->format.header;
    self->format = *format;
    if (self->format.header)
        g_bytes_ref(self->format.header);
    g_bytes_unref(old_header);
}

static char *checksum_of(GBytes *bytes)
{
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : NULL;
}

static char *checksum_on_disk(WbDocument *self)
{
    g_autoptr(GBytes) bytes = gpss_read_file(g_file_peek_path(self->file), NULL);
    return checksum_of(bytes);
}

static bool check_line_lengths(const char *text, const char *name, GError **error)
{
    for (int line = 1; *text; line++) {
        gsize length = strcspn(text, "\n");
        if (length > MAX_LINE_BYTES)
            return gpss_refuse_file(
                error,
                _("Line %d of “%s” is too long for the editor. Break it into shorter lines."), line,
                name);
        text += length + (text[length] == '\n');
    }
    return true;
}

/* Takes on the file's format and checksum, and gives its text. */
static char *read_text(WbDocument *self, const char *encoding, GError **error)
{
    g_autoptr(GBytes) bytes = gpss_read_file(g_file_peek_path(self->file), error);
    g_autoptr(GpssSource) source =
        bytes ? gpss_source_decode(bytes, self->title, encoding, error) : NULL;
    if (!source || !check_line_lengths(source->text, self->title, error))
        return NULL;
    set_format(self, &source->format);
    self->chosen_encoding = g_intern_string(encoding);
    g_free(self->checksum);
    self->checksum = checksum_of(bytes);
    return g_steal_pointer(&source->text);
}

WbDocument *wb_document_open(GFile *file, const char *encoding, GError **error)
{
    if (!g_file_peek_path(file))
        return gpss_refuse_file(error,
                                _("Only files on this computer can be opened. Download it first."));
    g_autoptr(WbDocument) self = g_object_new(WB_TYPE_DOCUMENT, NULL);
    set_file(self, file);
    g_autofree char *text = read_text(self, encoding, error);
    if (!text)
        return NULL;
    wb_document_open_project(self);
    wb_document_start(self, text);
    wb_document_look_for_model(self);
    return g_steal_pointer(&self);
}

bool wb_document_reload(WbDocument *self, const char *encoding, GError **error)
{
    g_autofree char *text = read_text(self, encoding ? encoding : self->chosen_encoding, error);
    if (!text)
        return false;
    self->is_reloading = !wb_document_is_modified(self);
    wb_document_replace_text(self, text);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self->buffer), FALSE);
    self->is_reloading = false;
    return true;
}

void wb_document_recover(WbDocument *self, const char *text, const char *checksum)
{
    wb_document_replace_text(self, text);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self->buffer), TRUE);
    g_free(self->checksum);
    self->checksum = g_strdup(checksum);
}

static void move_to(WbDocument *self, GFile *file, const char *text, bool with_pinned_runs)
{
    wb_document_flush_project(self);
    wb_document_tell_readers(self);
    set_file(self, file);
    wb_document_tell_readers(self);
    g_hash_table_remove_all(self->inputs);
    self->closed_model = NULL;
    wb_document_follow_with_project(self, text, true, with_pinned_runs);
    self->edition++;
    wb_document_translate(self);
    g_object_notify(G_OBJECT(self), "main");
    g_object_notify(G_OBJECT(self), "file");
    g_object_notify(G_OBJECT(self), "title");
}

bool wb_document_save(WbDocument *self, GFile *file, const GpssSourceFormat *format,
                      bool with_pinned_runs, GError **error)
{
    g_autofree char *text = wb_document_dup_text(self);
    if (!check_line_lengths(text, self->title, error) ||
        !gpss_source_save(format, text, g_file_peek_path(file), error))
        return false;

    if (format->encoding != self->format.encoding)
        self->chosen_encoding = NULL;
    set_format(self, format);
    if (!self->file || !g_file_equal(file, self->file))
        move_to(self, file, text, with_pinned_runs);
    else
        wb_document_follow_with_project(self, text, false, false);
    g_free(self->checksum);
    self->checksum = checksum_on_disk(self);
    gtk_text_buffer_set_modified(GTK_TEXT_BUFFER(self->buffer), FALSE);
    return true;
}

WbDiskState wb_document_check_disk(WbDocument *self)
{
    if (!self->file)
        return WB_DISK_SAME;
    if (!g_file_query_exists(self->file, NULL))
        return WB_DISK_GONE;
    g_autofree char *checksum = checksum_on_disk(self);
    return g_strcmp0(checksum, self->checksum) == 0 ? WB_DISK_SAME : WB_DISK_CHANGED;
}

const GpssSourceFormat *wb_document_get_format(WbDocument *self)
{
    return &self->format;
}

const char *wb_document_get_chosen_encoding(WbDocument *self)
{
    return self->chosen_encoding;
}

const char *wb_document_get_checksum(WbDocument *self)
{
    return self->checksum;
}
