/* Keeps the picture in step with the run: results, breakpoints and moves. */
#include "app/features/diagram/diagram-panel-private.h"

#include "app/document/results.h"
#include "app/document/run.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/number.h"

#define STEP_SECONDS 0.35
/* In blocks a second. At more, a view that followed the run would only flicker. */
#define FASTEST_FOLLOWED 3

static bool have_same_verbs(const GpssModel *a, const GpssModel *b)
{
    for (int32_t i = 0; a->n_blocks == b->n_blocks && i < a->n_blocks; i++) {
        if (a->blocks[i]->verb != b->blocks[i]->verb)
            return false;
    }
    return a->n_blocks == b->n_blocks;
}

/* Results outlive a change of operands, marked as stale, but not a change of blocks. */
static GpssSnapshot *get_snapshot(WbDiagramPanel *self)
{
    GpssSnapshot *snapshot = self->results ? wb_results_find_snapshot(self->panel.run) : NULL;
    return snapshot && have_same_verbs(snapshot->model, self->model) ? snapshot : NULL;
}

GpssSnapshot *wb_diagram_panel_get_fresh_snapshot(WbDiagramPanel *self)
{
    GpssSnapshot *snapshot = get_snapshot(self);
    bool fresh = snapshot && !wb_run_is_stale(self->panel.run) &&
                 gpss_model_has_same_text(snapshot->model, self->model);
    return fresh ? snapshot : NULL;
}

char *wb_diagram_panel_dup_description(WbDiagramPanel *self, int32_t number)
{
    const GpssStatement *block = wb_diagram_panel_get_block(self, number);
    if (!block)
        return NULL;
    GString *text = g_string_new(NULL);
    if (self->scheme) {
        const GpssElement *element = gpss_scheme_get_element(self->scheme, number - 1);
        g_string_printf(text, "%s %s", element->mark, element->name ? element->name : "");
        g_string_set_size(text, strlen(g_strchomp(text->str)));
        g_string_append_c(text, '\n');
    }
    g_autofree char *statement = gpss_model_dup_text(self->model, block->span);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *tidy = g_regex_replace_literal(spaces, statement, -1, 0, " ", 0, NULL);
    g_string_append_printf(text, _("Block %d: %s"), block->block, tidy);
    const GpssSnapshot *snapshot = get_snapshot(self);
    if (snapshot) {
        GpssBlockInfo counts = snapshot->blocks[block->block - 1];
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("Entries: %s. In the block now: %s."),
                               gpss_number_count(counts.entries).text,
                               gpss_number_count(counts.current).text);
    }
    WbLine line = wb_diagram_panel_find_line(self, block);
    if (wb_run_has_breakpoint(self->panel.run, line)) {
        const char *condition = wb_run_get_breakpoint_condition(self->panel.run, line);
        g_string_append_c(text, '\n');
        if (condition)
            g_string_append_printf(text, _("Pauses here if %s"), condition);
        else
            g_string_append(text, _("Pauses here"));
    }
    return g_string_free(text, FALSE);
}

void wb_diagram_panel_announce_selection(WbDiagramPanel *self)
{
    g_autofree char *text =
        wb_diagram_panel_dup_description(self, wb_canvas_get_selected(self->canvas));
    wb_describe_widget(self->canvas, text);
}

static const char *choose_note(WbDiagramPanel *self)
{
    const GpssModel *latest = wb_document_get_model(self->panel.document);
    if (latest->n_errors > 0)
        return latest == self->model
                   ? _("Lines with errors are left out")
                   : _("The text has errors; this is the last picture without them");
    if (get_snapshot(self) && !wb_diagram_panel_get_fresh_snapshot(self))
        return _("The numbers are from a run of an earlier text");
    if (self->scheme && self->scheme->is_too_large)
        return _("Simplified to fit a page; the model is too large to show every element");
    if (self->scheme && self->scheme->is_simplified)
        return _("Simplified to fit a page; Diagram Options can show every element");
    return "";
}

void wb_diagram_panel_show_results(WbDiagramPanel *self)
{
    if (!wb_diagram_panel_is_showing(self))
        return;
    wb_canvas_show(self->canvas, self->drawing, get_snapshot(self));
    wb_label_show(self->note, choose_note(self));
    if (wb_run_get_state(self->panel.run) != WB_RUN_RUNNING)
        wb_diagram_panel_announce_selection(self);
}

static void show_current_block(WbDiagramPanel *self)
{
    if (!wb_diagram_panel_is_showing(self))
        return;
    WbRun *run = self->panel.run;
    int32_t number = wb_diagram_panel_find_number(self, wb_run_get_current_line(run));
    bool follows =
        wb_run_get_state(run) != WB_RUN_RUNNING || wb_run_get_speed(run) <= FASTEST_FOLLOWED;
    if (follows)
        wb_diagram_panel_unfold(self, number);
    wb_canvas_set_current(self->canvas, number, wb_run_get_state(run) == WB_RUN_FAILED);
    if (follows)
        wb_canvas_reveal(self->canvas, number);
}

static void run_state_cb(WbDiagramPanel *self)
{
    wb_diagram_panel_show_results(self);
    show_current_block(self);
}

static void show_breakpoints(WbDiagramPanel *self)
{
    if (!wb_diagram_panel_is_showing(self))
        return;
    GHashTable *blocks = self->scheme ? NULL : g_hash_table_new(NULL, NULL);
    for (int32_t i = 0; blocks && i < self->model->n_blocks; i++) {
        WbLine line = wb_diagram_panel_find_line(self, self->model->blocks[i]);
        if (!wb_run_has_breakpoint(self->panel.run, line))
            continue;
        WbBreakpointLook look = wb_run_get_breakpoint_condition(self->panel.run, line)
                                    ? WB_BREAKPOINT_CONDITIONAL
                                    : WB_BREAKPOINT_PLAIN;
        g_hash_table_insert(blocks, GINT_TO_POINTER(i + 1), GINT_TO_POINTER(look));
    }
    wb_canvas_take_breakpoints(self->canvas, blocks);
    wb_diagram_panel_announce_selection(self);
}

static void moved_cb(WbDiagramPanel *self, const GpssMove *move)
{
    WbRun *run = self->panel.run;
    if (!wb_diagram_panel_is_showing(self) || self->scheme ||
        !have_same_verbs(wb_run_get_model(run), self->model))
        return;
    bool paced = wb_run_get_state(run) == WB_RUN_RUNNING && wb_run_get_speed(run) > 0;
    wb_canvas_animate(self->canvas, move,
                      paced ? CLAMP(0.9 / wb_run_get_speed(run), 0.1, 0.9) : STEP_SECONDS);
}

void wb_diagram_panel_show_run(WbDiagramPanel *self)
{
    run_state_cb(self);
    show_breakpoints(self);
}

void wb_diagram_panel_watch_runs(WbDiagramPanel *self)
{
    wb_panel_on_run(self, "updated", G_CALLBACK(wb_diagram_panel_show_results));
    wb_panel_on_run(self, "notify::stale", G_CALLBACK(wb_diagram_panel_show_results));
    wb_panel_on_run(self, "notify::state", G_CALLBACK(run_state_cb));
    wb_panel_on_run(self, "notify::current-line", G_CALLBACK(show_current_block));
    wb_panel_on_run(self, "breakpoints-changed", G_CALLBACK(show_breakpoints));
    wb_panel_on_run(self, "moved", G_CALLBACK(moved_cb));
}
