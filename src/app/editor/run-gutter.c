#include "app/editor/run-gutter.h"

#include "app/document/buffer.h"
#include "app/document/parts.h"
#include "app/document/results.h"
#include "app/document/run.h"
#include "app/editor/gutter.h"
#include "base/i18n.h"
#include "base/number.h"

#define WB_TYPE_COUNTS (wb_counts_get_type())
G_DECLARE_FINAL_TYPE(WbCounts, wb_counts, WB, COUNTS, GtkSourceGutterRendererText)

/* The column of entry counts. They show only while the run is of the text as it stands. */
struct _WbCounts {
    GtkSourceGutterRendererText parent;

    WbDocument *document;
    GArray *entries; /* int64_t for each line, from 0; -1 where there is no block */
};

G_DEFINE_FINAL_TYPE(WbCounts, wb_counts, GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT)

static WbRun *get_run(WbDocument *document)
{
    return wb_document_get_run(wb_document_get_main(document));
}

static void query_data(GtkSourceGutterRenderer *renderer, GtkSourceGutterLines *lines, guint line)
{
    GArray *entries = WB_COUNTS(renderer)->entries;
    int64_t count = line < entries->len ? g_array_index(entries, int64_t, line) : -1;

    gtk_source_gutter_renderer_text_set_text(GTK_SOURCE_GUTTER_RENDERER_TEXT(renderer),
                                             count < 0 ? "" : gpss_number_count(count).text, -1);
}

/* Gives the largest. The blocks of a file that is included twice are added up. */
static int64_t read_counts(WbCounts *self, const GpssModel *model, const GpssSnapshot *snapshot)
{
    const int64_t none = -1;
    int32_t file = wb_document_get_index(self->document, model);
    int64_t largest = 0;

    g_array_set_size(self->entries, 0);
    for (int32_t i = 0; i < model->n_blocks; i++) {
        GpssSpan span = model->blocks[i]->span;

        if (model->files[span.file].first != file)
            continue;
        while (self->entries->len < (guint)span.line)
            g_array_append_val(self->entries, none);
        int64_t *count = &g_array_index(self->entries, int64_t, span.line - 1);
        *count = MAX(*count, 0) + snapshot->blocks[i].entries;
        largest = MAX(largest, *count);
    }
    return largest;
}

static void update_counts(WbCounts *self)
{
    WbRun *run = get_run(self->document);
    GpssSnapshot *snapshot = wb_results_find_snapshot(run);
    bool shown = snapshot && !wb_run_is_stale(run);
    int width, height;

    /* The column keeps its width once it has one, so that typing does not shift the text. */
    g_array_set_size(self->entries, 0);
    if (shown) {
        int64_t largest = read_counts(self, wb_run_get_model(run), snapshot);

        gtk_source_gutter_renderer_text_measure(GTK_SOURCE_GUTTER_RENDERER_TEXT(self),
                                                gpss_number_count(MAX(largest, 100)).text, &width,
                                                &height);
        gtk_widget_set_size_request(
            GTK_WIDGET(self),
            width + 2 * gtk_source_gutter_renderer_get_xpad(GTK_SOURCE_GUTTER_RENDERER(self)), -1);
        gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void update_current_line(WbCounts *self)
{
    GtkSourceBuffer *buffer = wb_document_get_buffer(self->document);
    WbLine line = wb_run_get_current_line(get_run(self->document));
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(buffer), &start, &end);
    gtk_source_buffer_remove_source_marks(buffer, &start, &end, WB_CURRENT_CATEGORY);
    if (line.number == 0 || !wb_line_equal(line, wb_document_get_line(self->document, line.number)))
        return;
    gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(buffer), &start, line.number - 1);
    GtkSourceMark *mark =
        gtk_source_buffer_create_source_mark(buffer, NULL, WB_CURRENT_CATEGORY, &start);
    GtkSourceView *view = gtk_source_gutter_renderer_get_view(GTK_SOURCE_GUTTER_RENDERER(self));
    /* The view must not jump while the user is typing elsewhere in the text. */
    if (view && !wb_run_is_stale(get_run(self->document)))
        gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(view), GTK_TEXT_MARK(mark), 0.1, FALSE, 0, 0);
}

static void wb_counts_finalize(GObject *object)
{
    g_array_unref(WB_COUNTS(object)->entries);
    G_OBJECT_CLASS(wb_counts_parent_class)->finalize(object);
}

static void wb_counts_class_init(WbCountsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_counts_finalize;
    GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->query_data = query_data;
}

static void wb_counts_init(WbCounts *self)
{
    self->entries = g_array_new(FALSE, FALSE, sizeof(int64_t));
    gtk_widget_add_css_class(GTK_WIDGET(self), "entry-counts");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self),
                                _("How many transactions have entered the block"));
}

static char *describe_breakpoint(GtkSourceMarkAttributes *attributes, GtkSourceMark *mark,
                                 WbDocument *document)
{
    int line = wb_mark_get_line(mark);
    const char *condition =
        wb_breakpoint_marks_get_condition(wb_document_get_buffer(document), line);
    return condition ? g_strdup_printf(_("Breakpoint, when %s"), condition)
                     : g_strdup(_("Breakpoint. Right-click to give it a condition."));
}

static void mark_clicked(GtkSourceView *view, GtkTextIter *iter, guint button,
                         GdkModifierType state, int n_presses, WbCounts *counts)
{
    WbLine line = wb_document_get_line(counts->document, wb_iter_get_line(iter));

    if (button == GDK_BUTTON_SECONDARY)
        gtk_widget_activate_action_variant(GTK_WIDGET(view), "win.edit-breakpoint",
                                           wb_line_to_variant(line));
    else
        wb_run_toggle_breakpoint(get_run(counts->document), line);
}

void wb_run_gutter_attach(GtkSourceView *view, WbDocument *document)
{
    WbCounts *counts =
        g_object_new(WB_TYPE_COUNTS, "xalign", 1.0, "xpad", 6, "visible", FALSE, NULL);

    counts->document = document;
    gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT),
                             GTK_SOURCE_GUTTER_RENDERER(counts), 0);
    wb_document_follow_run(document, "updated", G_CALLBACK(update_counts), counts);
    wb_document_follow_run(document, "notify::stale", G_CALLBACK(update_counts), counts);
    wb_document_follow_run(document, "notify::current-line", G_CALLBACK(update_current_line),
                           counts);
    update_counts(counts);
    update_current_line(counts);

    g_signal_connect_object(gtk_source_view_get_mark_attributes(view, WB_BREAKPOINT_CATEGORY, NULL),
                            "query-tooltip-text", G_CALLBACK(describe_breakpoint), document, 0);
    g_signal_connect_object(view, "line-mark-activated", G_CALLBACK(mark_clicked), counts, 0);
}
