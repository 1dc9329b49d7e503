#include "app/editor/gutter.h"

#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "app/document/parts.h"
#include "app/document/run.h"
#include "app/editor/appearance.h"

static char *describe_problems(GtkSourceMarkAttributes *attributes, GtkSourceMark *mark,
                               WbDocument *document)
{
    int line = wb_mark_get_line(mark);
    WbAnalysis *analysis = wb_document_get_analysis(wb_document_get_main(document));
    GpssSpan at = {wb_document_get_index(document, wb_analysis_get_model(analysis)), line};
    g_autoptr(GPtrArray) problems = wb_analysis_find_problems(analysis, at);
    /* Each problem has a mark, and the tooltip gathers them; so each mark tells one. */
    g_autoptr(GSList) marks = gtk_source_buffer_get_source_marks_at_line(
        wb_document_get_buffer(document), line - 1, gtk_source_mark_get_category(mark));
    int position = g_slist_index(marks, mark);

    for (guint i = 0; i < problems->len; i++) {
        if (g_str_equal(wb_problem_get_kind(problems->pdata[i]),
                        gtk_source_mark_get_category(mark)) &&
            position-- == 0)
            return wb_problem_dup_text(problems->pdata[i]);
    }
    return NULL;
}

void wb_gutter_attach(GtkSourceView *view, WbDocument *document)
{
    /* Later ones are drawn on top. GtkSourceView 5.6 hangs on a mark of any other category. */
    static const struct {
        const char *category;
        GCallback describe;
        GdkRGBA background;
    } kinds[] = {
        {"warning", G_CALLBACK(describe_problems)},
        {"error", G_CALLBACK(describe_problems)},
        {WB_BREAKPOINT_CATEGORY, NULL, {0.88F, 0.11F, 0.14F, 0.1F}},
        {WB_CURRENT_CATEGORY, NULL, {0.2F, 0.82F, 0.48F, 0.25F}},
    };

    for (int i = 0; i < (int)G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
        g_autoptr(GIcon) icon = wb_appearance_new_icon(kinds[i].category);

        gtk_source_mark_attributes_set_gicon(attributes, icon);
        if (kinds[i].background.alpha > 0)
            gtk_source_mark_attributes_set_background(attributes, &kinds[i].background);
        if (kinds[i].describe)
            g_signal_connect_object(attributes, "query-tooltip-text", kinds[i].describe, document,
                                    0);
        gtk_source_view_set_mark_attributes(view, kinds[i].category, attributes, i);
    }
}

void wb_gutter_detach(GtkSourceView *view)
{
    GtkSourceGutter *gutter = gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT);

    for (GtkWidget *renderer; (renderer = gtk_widget_get_first_child(GTK_WIDGET(gutter)));)
        gtk_source_gutter_remove(gutter, GTK_SOURCE_GUTTER_RENDERER(renderer));

    /* It keeps the lines that it last drew until it draws again; hidden, it takes no new ones. */
    g_autoptr(GtkSnapshot) nowhere = gtk_snapshot_new();
    gtk_widget_set_visible(GTK_WIDGET(gutter), FALSE);
    GTK_WIDGET_GET_CLASS(gutter)->snapshot(GTK_WIDGET(gutter), nowhere);
}
