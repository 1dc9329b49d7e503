/* Breakpoints as the user sees them: on lines of texts that may change under a run. */
#include "app/document/run-private.h"

#include "app/document/parts.h"
#include "debug/inspect/naming.h"
#include "lang/editing/uses.h"

/* NULL if that file is not open. */
static GtkSourceBuffer *find_buffer(WbRun *self, WbLine line)
{
    WbDocument *file = wb_document_find_file(self->document, line.path);

    return file ? wb_document_get_buffer(file) : NULL;
}

/* Edited text is matched to the run by block numbers, for as long as those still agree. */
static bool agree_on_block(const GpssModel *a, const GpssModel *b, int32_t block)
{
    return a->n_blocks == b->n_blocks && gpss_find_block(a, block) &&
           gpss_find_block(a, block)->verb == gpss_find_block(b, block)->verb;
}

WbLine wb_run_find_block_line(WbRun *self, int32_t block)
{
    const GpssModel *running = wb_run_get_model(self);
    const GpssModel *latest = wb_document_get_model(self->document);

    if (!running || (self->stale && !agree_on_block(running, latest, block)))
        return (WbLine){0};
    /* Save As may have moved the files, though their texts are the same. */
    return wb_line_of_statement(latest, gpss_find_block(latest, block));
}

WbLine wb_run_find_breakpoint_line(WbRun *self, WbLine line)
{
    const GpssModel *model = wb_document_is_translated(self->document)
                                 ? wb_document_get_model(self->document)
                                 : wb_document_translate(self->document);

    return wb_line_of_statement(model, wb_line_find_block(line, model));
}

GArray *wb_run_list_breakpoint_lines(WbRun *self)
{
    g_autoptr(GPtrArray) files = wb_document_list_files(self->document);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(WbLine));

    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GArray) numbers =
            wb_breakpoint_marks_list(wb_document_get_buffer(files->pdata[i]));

        for (guint k = 0; k < numbers->len; k++) {
            WbLine line = {wb_document_get_path_in(files->pdata[i], self->document),
                           g_array_index(numbers, int, k)};
            g_array_append_val(lines, line);
        }
    }
    return lines;
}

/* A file that is included twice has two blocks on a line. */
static void add_blocks_on_line(WbRun *self, GArray *all, WbLine line)
{
    const GpssModel *latest = wb_document_get_model(self->document);

    for (int32_t i = 0; i < latest->n_blocks; i++) {
        if (latest->blocks[i]->span.line == line.number &&
            wb_line_equal(wb_run_find_block_line(self, i + 1), line))
            gpss_breakpoints_add(
                all, &(GpssBreakpoint){.kind = GPSS_BREAK_BLOCK,
                                       .block = i + 1,
                                       .condition =
                                           (char *)wb_run_get_breakpoint_condition(self, line)});
    }
}

void wb_run_send_breakpoints(WbRun *self)
{
    if (!self->worker)
        return;

    g_autoptr(GArray) lines = wb_run_list_breakpoint_lines(self);
    GArray *all = gpss_breakpoints_new();
    for (guint i = 0; i < lines->len && !wb_run_is_live(self); i++)
        add_blocks_on_line(self, all, g_array_index(lines, WbLine, i));
    for (guint i = 0; i < self->other_breakpoints->len && !wb_run_is_live(self); i++)
        gpss_breakpoints_add(all, &g_array_index(self->other_breakpoints, GpssBreakpoint, i));
    gpss_worker_set_breakpoints(self->worker, all);
}

static void breakpoints_changed(WbRun *self)
{
    wb_run_send_breakpoints(self);
    g_signal_emit_by_name(self, "breakpoints-changed");
}

/* They fire in every model that includes the file. */
static void marks_changed(WbDocument *file)
{
    g_autoptr(GPtrArray) readers = wb_document_list_readers(file);

    for (guint i = 0; i < readers->len; i++)
        breakpoints_changed(wb_document_get_run(readers->pdata[i]));
}

static void tidy_file(WbRun *self, WbDocument *file, const GArray *numbers)
{
    const GpssModel *model = wb_document_get_model(self->document);
    int32_t index = wb_document_get_index(file, model);
    g_autofree char *text = wb_document_dup_text(file);

    /* A line that is half typed has no block either, so wait until the text is whole. */
    if (model->n_errors > 0 || index < 0 || !g_str_equal(text, model->files[index].text))
        return;
    for (guint i = 0; i < numbers->len; i++) {
        int line = g_array_index(numbers, int, i);
        const GpssStatement *block = gpss_find_block_from(model, index, line);

        if (!block || block->span.line != line ||
            (i > 0 && g_array_index(numbers, int, i - 1) == line))
            wb_breakpoint_marks_remove(wb_document_get_buffer(file), line);
    }
}

void wb_run_tidy_breakpoints(WbRun *self)
{
    g_autoptr(GPtrArray) files = wb_document_list_files(self->document);
    bool has_any = false;

    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GArray) numbers =
            wb_breakpoint_marks_list(wb_document_get_buffer(files->pdata[i]));

        has_any |= numbers->len > 0;
        if (numbers->len > 0 && wb_document_get_main(files->pdata[i]) == self->document)
            tidy_file(self, files->pdata[i], numbers);
    }
    if (has_any)
        g_signal_emit_by_name(self, "breakpoints-changed");
}

void wb_run_set_breakpoint(WbRun *self, WbLine line, const char *condition)
{
    WbDocument *file = wb_document_open_file(self->document, line.path);

    if (file) {
        wb_breakpoint_marks_set(wb_document_get_buffer(file), line.number, condition);
        marks_changed(file);
    }
}

void wb_run_toggle_breakpoint(WbRun *self, WbLine line)
{
    if (!wb_run_has_breakpoint(self, line))
        line = wb_run_find_breakpoint_line(self, line);

    if (wb_run_has_breakpoint(self, line)) {
        wb_breakpoint_marks_remove(find_buffer(self, line), line.number);
        marks_changed(wb_document_find_file(self->document, line.path));
    } else if (line.number > 0) {
        wb_run_set_breakpoint(self, line, NULL);
    }
}

bool wb_run_has_breakpoint(WbRun *self, WbLine line)
{
    GtkSourceBuffer *buffer = find_buffer(self, line);

    return buffer && wb_breakpoint_marks_has(buffer, line.number);
}

const char *wb_run_get_breakpoint_condition(WbRun *self, WbLine line)
{
    GtkSourceBuffer *buffer = find_buffer(self, line);

    return buffer ? wb_breakpoint_marks_get_condition(buffer, line.number) : NULL;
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

void wb_run_drop_own_breakpoints(WbRun *self)
{
    if (wb_breakpoint_marks_clear(wb_document_get_buffer(self->document)))
        marks_changed(self->document);
}

void wb_run_clear_breakpoints(WbRun *self)
{
    g_autoptr(GPtrArray) files = wb_document_list_files(self->document);

    for (guint i = 0; i < files->len; i++)
        wb_run_drop_own_breakpoints(wb_document_get_run(files->pdata[i]));
    g_array_set_size(self->other_breakpoints, 0);
    breakpoints_changed(self);
}

static void rename_in(char **expression, const char *old, const char *name)
{
    g_autofree char *before = *expression;

    *expression = before ? gpss_rename_in_expression(before, old, name, false) : NULL;
}

void wb_run_rename(WbRun *self, const char *old, const char *name)
{
    g_autoptr(GArray) lines = wb_run_list_breakpoint_lines(self);

    for (guint i = 0; i < lines->len; i++) {
        WbLine line = g_array_index(lines, WbLine, i);
        g_autofree char *condition = g_strdup(wb_run_get_breakpoint_condition(self, line));

        rename_in(&condition, old, name);
        wb_breakpoint_marks_set(find_buffer(self, line), line.number, condition);
    }
    for (guint i = 0; i < self->other_breakpoints->len; i++)
        rename_in(&g_array_index(self->other_breakpoints, GpssBreakpoint, i).condition, old, name);
    for (guint i = 0; i < self->watches->len; i++)
        rename_in((char **)&self->watches->pdata[i], old, name);
    wb_run_set_expressions(self, "watches", (const char *const *)self->watches->pdata);
    g_signal_emit_by_name(self, "breakpoints-changed");
}
