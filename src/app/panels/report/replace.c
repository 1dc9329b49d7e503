#include "app/panels/report/replace.h"

void wb_replace_span(WbDocument *document, GpssSpan span, const char *text)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(wb_document_get_buffer(document));
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &start, span.line - 1, span.column - 1);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, span.line - 1,
                                            span.column - 1 + span.length);
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, text, -1);
    gtk_text_buffer_end_user_action(buffer);
}
