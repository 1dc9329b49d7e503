#include "app/document/buffer.h"

#include "source/source.h"

enum {
    /* GTK takes as long over each change, and over its undoing, as over hundreds of lines. */
    MOST_SEPARATE_EDITS = 50
};

/* Pasted text may break its lines in ways that the editor shows but the translator does not know,
 * so that a block would hide in the comment above it. */
static void insert_text_cb(GtkTextBuffer *buffer, GtkTextIter *place, const char *text, int length)
{
    g_autofree char *clean = g_strndup(text, length);
    if (gpss_unify_line_ends(clean)) {
        g_signal_stop_emission_by_name(buffer, "insert-text");
        gtk_text_buffer_insert(buffer, place, clean, -1);
    }
}

GtkSourceBuffer *wb_buffer_new(void)
{
    GtkSourceBuffer *buffer = gtk_source_buffer_new(NULL);

    g_signal_connect(buffer, "insert-text", G_CALLBACK(insert_text_cb), NULL);
    return buffer;
}

void wb_buffer_reset(GtkTextBuffer *buffer, const char *text)
{
    gtk_text_buffer_begin_irreversible_action(buffer);
    gtk_text_buffer_set_text(buffer, text, -1);
    gtk_text_buffer_end_irreversible_action(buffer);
}

/* Once text has been selected in a buffer, GTK 4.8 never frees it. It need not keep its contents.
 */
void wb_buffer_free(GtkSourceBuffer *buffer)
{
    gtk_source_buffer_set_language(buffer, NULL);
    wb_buffer_reset(GTK_TEXT_BUFFER(buffer), "");
    g_object_unref(buffer);
}

GtkTextIter wb_buffer_get_cursor(GtkTextBuffer *buffer)
{
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    return cursor;
}

int wb_iter_get_line(const GtkTextIter *iter)
{
    return gtk_text_iter_get_line(iter) + 1;
}

int wb_iter_get_column(const GtkTextIter *iter)
{
    return gtk_text_iter_get_line_offset(iter) + 1;
}

int wb_mark_get_line(GtkSourceMark *mark)
{
    GtkTextIter iter;

    gtk_text_buffer_get_iter_at_mark(gtk_text_mark_get_buffer(GTK_TEXT_MARK(mark)), &iter,
                                     GTK_TEXT_MARK(mark));
    return wb_iter_get_line(&iter);
}

GpssPlace wb_iter_find_place(const GtkTextIter *iter)
{
    GtkTextIter start, end = *iter;

    gtk_text_buffer_get_start_iter(gtk_text_iter_get_buffer(iter), &start);
    gtk_text_iter_forward_line(&end);
    g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
    return gpss_place_find(text, wb_iter_get_line(iter), wb_iter_get_column(iter));
}

void wb_buffer_get_span(GtkTextBuffer *buffer, GpssSpan span, GtkTextIter *start, GtkTextIter *end)
{
    int line = MAX(span.line - 1, 0), offset = MAX(span.column - 1, 0);

    gtk_text_buffer_get_iter_at_line_offset(buffer, start, line, offset);
    gtk_text_buffer_get_iter_at_line_offset(buffer, end, line, offset + span.length);
}

char *wb_buffer_dup_line(GtkTextBuffer *buffer, int line)
{
    GtkTextIter start, end;

    wb_buffer_get_span(buffer, (GpssSpan){0, line, 1, G_MAXINT / 2}, &start, &end);
    return gtk_text_iter_get_slice(&start, &end);
}

static void get_point(GtkTextBuffer *buffer, GtkTextIter *iter, GpssTextPoint point)
{
    gtk_text_buffer_get_iter_at_line_offset(buffer, iter, point.line - 1, point.column - 1);
}

static bool keeps_lines(const GpssEdit *edit)
{
    return edit->start.line == edit->end.line && !strchr(edit->text, '\n');
}

/* The cursor, and the mark by which a view keeps its place, would not survive the replacing of
 * their line. Source marks are put back by their owners. */
static bool is_anchored(GtkTextBuffer *buffer, int line)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
    if (line == wb_iter_get_line(&start) || line == wb_iter_get_line(&end))
        return true;
    get_point(buffer, &start, (GpssTextPoint){line, 1});
    g_autoptr(GSList) marks = gtk_text_iter_get_marks(&start);
    for (const GSList *link = marks; link; link = link->next)
        if (!GTK_SOURCE_IS_MARK(link->data))
            return true;
    return false;
}

static bool can_join(GtkTextBuffer *buffer, const GpssEdit *edit, const GpssEdit *next)
{
    if (edit->file != next->file || !keeps_lines(edit) || !keeps_lines(next))
        return false;
    for (int line = edit->start.line; line <= next->start.line; line++)
        if (is_anchored(buffer, line))
            return false;
    return true;
}

/* Makes the edits from `first` to `last`, with the text between them, as one replacement. */
static void replace_stretch(GtkTextBuffer *buffer, const GpssEdit *first, const GpssEdit *last)
{
    g_autoptr(GString) text = g_string_new(first->text);
    GtkTextIter start, end;

    for (const GpssEdit *edit = first; edit < last; edit++) {
        get_point(buffer, &start, edit->end);
        get_point(buffer, &end, edit[1].start);
        g_autofree char *kept = gtk_text_iter_get_slice(&start, &end);
        g_string_append(g_string_append(text, kept), edit[1].text);
    }
    get_point(buffer, &start, first->start);
    get_point(buffer, &end, last->end);
    gtk_text_buffer_delete(buffer, &start, &end);
    if (text->len > 0)
        gtk_text_buffer_insert(buffer, &start, text->str, -1);
}

void wb_buffer_apply_edits(GtkTextBuffer *buffer, const GpssEdits *edits, int32_t file)
{
    bool joins = edits->list->len > MOST_SEPARATE_EDITS;

    gtk_text_buffer_begin_user_action(buffer);
    /* From the last, so that each leaves the places of the others as they are. */
    for (guint i = edits->list->len; i-- > 0;) {
        const GpssEdit *last = gpss_edits_get(edits, i);

        if (last->file != file)
            continue;
        while (joins && i > 0 &&
               can_join(buffer, gpss_edits_get(edits, i - 1), gpss_edits_get(edits, i)))
            i--;
        replace_stretch(buffer, gpss_edits_get(edits, i), last);
    }
    gtk_text_buffer_end_user_action(buffer);
}

char *wb_buffer_dup_text(GtkTextBuffer *buffer)
{
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(buffer, &start, &end);
    return gtk_text_iter_get_text(&start, &end);
}

void wb_buffer_replace_all(GtkTextBuffer *buffer, const char *text)
{
    g_autofree char *old = wb_buffer_dup_text(buffer);
    g_autoptr(GpssEdits) edits = gpss_edits_new_difference(old, text);

    wb_buffer_apply_edits(buffer, edits, 0);
}
