/* Breakpoints as the user sees them: on lines of a text that may change under a run. */
#include "app/document/run-private.h"

#include "debug/inspect/naming.h"

#define CONDITION_KEY "condition"

static GtkTextBuffer *buffer_of(WbRun *self)
{
    return GTK_TEXT_BUFFER(wb_document_get_buffer(self->document));
}

static int line_of(WbRun *self, GtkTextMark *mark)
{
    GtkTextIter place;

    gtk_text_buffer_get_iter_at_mark(buffer_of(self), &place, mark);
    return gtk_text_iter_get_line(&place) + 1;
}

static GtkTextMark *find_mark(WbRun *self, int line)
{
    for (guint i = 0; i < self->marks->len; i++) {
        if (line_of(self, self->marks->pdata[i]) == line)
            return self->marks->pdata[i];
    }
    return NULL;
}

/* Edited text is matched to the run by block numbers, for as long as those still agree. */
static bool agree_on_block(const GpssModel *a, const GpssModel *b, int32_t block)
{
    return a->n_blocks == b->n_blocks && gpss_find_block(a, block) &&
           gpss_find_block(a, block)->verb == gpss_find_block(b, block)->verb;
}

int wb_run_find_block_line(WbRun *self, int32_t block)
{
    const GpssModel *running = wb_run_get_model(self);
    const GpssModel *latest = wb_document_get_model(self->document);

    if (!running || (self->stale && !agree_on_block(running, latest, block)))
        return 0;
    return gpss_find_block_line(self->stale ? latest : running, block);
}

int wb_run_find_breakpoint_line(WbRun *self, int line)
{
    const GpssModel *model = wb_document_is_translated(self->document)
                                 ? wb_document_get_model(self->document)
                                 : wb_document_translate(self->document);

    return gpss_find_block_line(model, gpss_find_block_from(model, line));
}

void wb_run_send_breakpoints(WbRun *self)
{
    if (!self->worker)
        return;

    const GpssModel *latest = wb_document_get_model(self->document);
    GArray *all = gpss_breakpoints_new();
    for (guint i = 0; i < self->marks->len && !wb_run_is_live(self); i++) {
        int line = line_of(self, self->marks->pdata[i]);
        GpssBreakpoint breakpoint = {
            .kind = GPSS_BREAK_BLOCK,
            .block = gpss_find_block_from(latest, line),
            .condition = g_object_get_data(self->marks->pdata[i], CONDITION_KEY),
        };

        if (wb_run_find_block_line(self, breakpoint.block) == line)
            gpss_breakpoints_add(all, &breakpoint);
    }
    for (guint i = 0; i < self->other_breakpoints->len && !wb_run_is_live(self); i++)
        gpss_breakpoints_add(all, &g_array_index(self->other_breakpoints, GpssBreakpoint, i));
    gpss_worker_set_breakpoints(self->worker, all);
}

void wb_run_show_breakpoints(WbRun *self)
{
    GtkSourceBuffer *buffer = wb_document_get_buffer(self->document);
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(buffer_of(self), &start, &end);
    gtk_source_buffer_remove_source_marks(buffer, &start, &end, WB_BREAKPOINT_CATEGORY);
    /* The gutter draws only the marks that stand at the very start of a line. */
    for (guint i = 0; i < self->marks->len; i++) {
        gtk_text_buffer_get_iter_at_line(buffer_of(self), &start,
                                         line_of(self, self->marks->pdata[i]) - 1);
        gtk_source_buffer_create_source_mark(buffer, NULL, WB_BREAKPOINT_CATEGORY, &start);
    }
}

static void breakpoints_changed(WbRun *self)
{
    wb_run_show_breakpoints(self);
    wb_run_send_breakpoints(self);
    g_signal_emit_by_name(self, "breakpoints-changed");
}

static void remove_mark(WbRun *self, GtkTextMark *mark)
{
    gtk_text_buffer_delete_mark(buffer_of(self), mark);
    g_ptr_array_remove(self->marks, mark);
}

void wb_run_tidy_breakpoints(WbRun *self)
{
    const GpssModel *model = wb_document_get_model(self->document);

    if (self->marks->len == 0)
        return;
    /* A line that is half typed has no block either, so wait until the text is whole. */
    for (guint i = self->marks->len; i > 0 && model->n_errors == 0; i--) {
        GtkTextMark *mark = self->marks->pdata[i - 1];
        int line = line_of(self, mark);

        if (find_mark(self, line) != mark ||
            gpss_find_block_line(model, gpss_find_block_from(model, line)) != line)
            remove_mark(self, mark);
    }
    wb_run_show_breakpoints(self);
    g_signal_emit_by_name(self, "breakpoints-changed");
}

void wb_run_set_breakpoint(WbRun *self, int line, const char *condition)
{
    GtkTextMark *mark = find_mark(self, line);

    if (!mark) {
        GtkTextIter place;

        /* Inside the statement, so that a line break typed before it takes the mark along. */
        gtk_text_buffer_get_iter_at_line(buffer_of(self), &place, line - 1);
        while (!gtk_text_iter_ends_line(&place) &&
               g_unichar_isspace(gtk_text_iter_get_char(&place)))
            gtk_text_iter_forward_char(&place);
        if (!gtk_text_iter_ends_line(&place))
            gtk_text_iter_forward_char(&place);
        mark = gtk_text_buffer_create_mark(buffer_of(self), NULL, &place, TRUE);
        g_ptr_array_add(self->marks, g_object_ref(mark));
    }
    g_object_set_data_full(G_OBJECT(mark), CONDITION_KEY, g_strdup(condition), g_free);
    breakpoints_changed(self);
}

void wb_run_toggle_breakpoint(WbRun *self, int line)
{
    if (!find_mark(self, line))
        line = wb_run_find_breakpoint_line(self, line);

    GtkTextMark *mark = find_mark(self, line);
    if (mark) {
        remove_mark(self, mark);
        breakpoints_changed(self);
    } else if (line > 0) {
        wb_run_set_breakpoint(self, line, NULL);
    }
}

bool wb_run_has_breakpoint(WbRun *self, int line)
{
    return find_mark(self, line) != NULL;
}

const char *wb_run_get_breakpoint_condition(WbRun *self, int line)
{
    GtkTextMark *mark = find_mark(self, line);

    return mark ? g_object_get_data(G_OBJECT(mark), CONDITION_KEY) : NULL;
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

GArray *wb_run_list_breakpoint_lines(WbRun *self)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(int));

    for (guint i = 0; i < self->marks->len; i++) {
        int line = line_of(self, self->marks->pdata[i]);
        g_array_append_val(lines, line);
    }
    g_array_sort(lines, compare_lines);
    return lines;
}

GArray *wb_run_get_other_breakpoints(WbRun *self)
{
    return self->other_breakpoints;
}

void wb_run_add_other_breakpoint(WbRun *self, const GpssBreakpoint *breakpoint)
{
    gpss_breakpoints_add(self->other_breakpoints, breakpoint);
    breakpoints_changed(self);
}

void wb_run_remove_other_breakpoint(WbRun *self, guint index)
{
    g_array_remove_index(self->other_breakpoints, index);
    breakpoints_changed(self);
}

void wb_run_clear_breakpoints(WbRun *self)
{
    while (self->marks->len > 0)
        remove_mark(self, self->marks->pdata[0]);
    g_array_set_size(self->other_breakpoints, 0);
    breakpoints_changed(self);
}
