#include "app/document/document-buffer.h"

#define WB_TYPE_BUFFER (wb_buffer_get_type())
G_DECLARE_FINAL_TYPE(WbBuffer, wb_buffer, WB, BUFFER, GtkSourceBuffer)

struct _WbBuffer {
    GtkSourceBuffer parent;
};

G_DEFINE_FINAL_TYPE(WbBuffer, wb_buffer, GTK_SOURCE_TYPE_BUFFER)

static GQueue spare_buffers = G_QUEUE_INIT;

/* Pasted text may end its lines in other ways, and the buffer would then count lines differently
 * from the translator. */
static void insert_text_cb(GtkTextBuffer *buffer, GtkTextIter *place, const char *text, int length)
{
    static const char *const line_ends[] = {"\r\n", "\r", "\u2029"};
    g_autoptr(GString) clean = g_string_new_len(text, length);
    guint replaced = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(line_ends); i++)
        replaced += g_string_replace(clean, line_ends[i], "\n", 0);
    if (replaced > 0) {
        g_signal_stop_emission_by_name(buffer, "insert-text");
        gtk_text_buffer_insert(buffer, place, clean->str, (int)clean->len);
    }
}

/* The parent would also drop a category with its last mark, and intern a new name for the next. */
static void wb_buffer_mark_deleted(GtkTextBuffer *buffer, GtkTextMark *mark)
{
    if (GTK_SOURCE_IS_MARK(mark))
        g_signal_emit_by_name(buffer, "source-mark-updated", mark);
}

static void wb_buffer_class_init(WbBufferClass *class)
{
    GTK_TEXT_BUFFER_CLASS(class)->mark_deleted = wb_buffer_mark_deleted;
}

static void wb_buffer_init(WbBuffer *self)
{
    g_signal_connect(self, "insert-text", G_CALLBACK(insert_text_cb), NULL);
}

GtkSourceBuffer *wb_buffer_take(void)
{
    return spare_buffers.head ? g_queue_pop_head(&spare_buffers)
                              : g_object_new(WB_TYPE_BUFFER, NULL);
}

void wb_buffer_give_back(GtkSourceBuffer *buffer)
{
    GtkTextBuffer *text = GTK_TEXT_BUFFER(buffer);
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(text, &start, &end);
    gtk_source_buffer_remove_source_marks(buffer, &start, &end, NULL);
    gtk_text_buffer_begin_irreversible_action(text);
    gtk_text_buffer_set_text(text, "", 0);
    gtk_text_buffer_end_irreversible_action(text);
    g_queue_push_head(&spare_buffers, buffer);
}
