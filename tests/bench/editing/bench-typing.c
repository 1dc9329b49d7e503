/* What a keystroke costs: translating, linting and marking the problems; and completing. */
#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "base/language.h"
#include "lang/editing/complete.h"

#include <time.h>

enum {
    SEGMENT_LINES = 10,
    KEYSTROKES = 20
};

/* Every tenth segment has a mistake to underline. */
static char *make_model(int lines)
{
    GString *text = g_string_new(NULL);

    for (int i = 0; i < lines / SEGMENT_LINES; i++)
        g_string_append_printf(text,
                               "* Segment %d\n"
                               "        GENERATE  (Exponential(1,0,20))\n"
                               "        TEST L    Q$Line%d,5,Away%d ; room?\n"
                               "        QUEUE     Line%d\n"
                               "        SEIZE     Desk%d\n"
                               "        DEPART    Line%d\n"
                               "        ADVANCE   %s\n"
                               "        RELEASE   Desk%d\n"
                               "        TERMINATE 1\n"
                               "Away%d  TERMINATE\n",
                               i, i, i, i, i, i, i % 10 ? "16,4" : "3,4", i, i);
    return g_string_free(text, FALSE);
}

static double milliseconds_since(clock_t start)
{
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / KEYSTROKES;
}

static void measure(int lines, int target)
{
    g_autofree char *text = make_model(lines);
    g_autoptr(WbDocument) document = wb_document_new("bench.gps", text, NULL);
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(wb_document_get_buffer(document));
    WbAnalysis *analysis = wb_document_get_analysis(document);
    GtkTextIter end;

    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_insert(buffer, &end, "DEPART", -1);
    clock_t start = clock();
    for (int i = 0; i < KEYSTROKES; i++) {
        gtk_text_buffer_get_end_iter(buffer, &end);
        gtk_text_buffer_insert(buffer, &end, " ", -1);
        wb_analysis_update(analysis);
    }
    g_print("%d lines: %u problems marked in %.1f ms (target: %d ms)\n", lines,
            g_list_model_get_n_items(wb_analysis_get_problems(analysis)), milliseconds_since(start),
            target);

    gtk_text_buffer_get_end_iter(buffer, &end);
    start = clock();
    for (int i = 0; i < KEYSTROKES; i++) {
        GpssPlace place = wb_iter_find_place(&end);

        g_array_unref(gpss_complete(wb_analysis_get_model(analysis),
                                    wb_analysis_get_names(analysis), &place));
    }
    g_print("%d lines: completion on the last line in %.1f ms\n", lines, milliseconds_since(start));
    wb_document_close(document);
}

int main(void)
{
    gpss_language_init("en");
    gtk_init();
    gtk_source_init();
    measure(1000, 16);
    measure(10000, 150);
    return 0;
}
