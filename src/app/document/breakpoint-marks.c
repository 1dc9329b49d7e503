#include "app/document/breakpoint-marks.h"

#include "base/lists.h"

#define MARKS_KEY "breakpoint-marks"
#define CONDITION_KEY "condition"
#define DELETION_KEY "last-deletion"
#define OLD_LINE_KEY "line-before-deletion"

/* GtkTextMark, one inside each statement that has a breakpoint. The buffer owns them. */
static GPtrArray *get_marks(GtkSourceBuffer *buffer)
{
    GPtrArray *marks = g_object_get_data(G_OBJECT(buffer), MARKS_KEY);

    if (!marks) {
        marks = g_ptr_array_new();
        g_object_set_data_full(G_OBJECT(buffer), MARKS_KEY, marks,
                               (GDestroyNotify)g_ptr_array_unref);
    }
    return marks;
}

static int line_of(GtkTextMark *mark)
{
    GtkTextIter place;

    gtk_text_buffer_get_iter_at_mark(gtk_text_mark_get_buffer(mark), &place, mark);
    return gtk_text_iter_get_line(&place) + 1;
}

static GtkTextMark *find_mark(GtkSourceBuffer *buffer, int line)
{
    GPtrArray *marks = get_marks(buffer);

    for (guint i = marks->len; i-- > 0;) {
        if (line_of(marks->pdata[i]) == line)
            return marks->pdata[i];
    }
    return NULL;
}

/* The gutter draws only the marks that stand at the very start of a line. */
static void show(GtkSourceBuffer *buffer)
{
    GPtrArray *marks = get_marks(buffer);
    GtkTextIter start, end;

    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(buffer), &start, &end);
    gtk_source_buffer_remove_source_marks(buffer, &start, &end, WB_BREAKPOINT_CATEGORY);
    for (guint i = 0; i < marks->len; i++) {
        gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(buffer), &start,
                                         line_of(marks->pdata[i]) - 1);
        gtk_source_buffer_create_source_mark(buffer, NULL, WB_BREAKPOINT_CATEGORY, &start);
    }
}

GArray *wb_breakpoint_marks_list(GtkSourceBuffer *buffer)
{
    GPtrArray *marks = get_marks(buffer);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(int));

    for (guint i = 0; i < marks->len; i++) {
        int line = line_of(marks->pdata[i]);
        g_array_append_val(lines, line);
    }
    g_array_sort(lines, gpss_compare_ints);
    return lines;
}

bool wb_breakpoint_marks_has(GtkSourceBuffer *buffer, int line)
{
    return find_mark(buffer, line) != NULL;
}

const char *wb_breakpoint_marks_get_condition(GtkSourceBuffer *buffer, int line)
{
    GtkTextMark *mark = find_mark(buffer, line);

    return mark ? g_object_get_data(G_OBJECT(mark), CONDITION_KEY) : NULL;
}

/* Inside the statement, so that a line break typed before it takes the mark along. */
static GtkTextIter find_place(GtkTextBuffer *buffer, int line)
{
    GtkTextIter place;

    gtk_text_buffer_get_iter_at_line(buffer, &place, line - 1);
    while (!gtk_text_iter_ends_line(&place) && g_unichar_isspace(gtk_text_iter_get_char(&place)))
        gtk_text_iter_forward_char(&place);
    if (!gtk_text_iter_ends_line(&place))
        gtk_text_iter_forward_char(&place);
    return place;
}

/* Lines that are replaced by as many others keep their breakpoints, as when columns are aligned or
 * that is undone. So a deletion is remembered until the next change. */
typedef struct {
    int offset, first_line, last_line;
} Deletion;

static void deleting_cb(GtkSourceBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
    GPtrArray *marks = get_marks(buffer);
    Deletion deletion = {gtk_text_iter_get_offset(start), gtk_text_iter_get_line(start) + 1,
                         gtk_text_iter_get_line(end) + 1};

    g_object_set_data_full(G_OBJECT(buffer), DELETION_KEY, g_memdup2(&deletion, sizeof deletion),
                           g_free);
    for (guint i = 0; i < marks->len; i++)
        g_object_set_data(marks->pdata[i], OLD_LINE_KEY, GINT_TO_POINTER(line_of(marks->pdata[i])));
}

static void inserted_cb(GtkSourceBuffer *buffer, GtkTextIter *end, const char *text, int length)
{
    g_autofree Deletion *deletion = g_object_steal_data(G_OBJECT(buffer), DELETION_KEY);
    GPtrArray *marks = get_marks(buffer);

    if (!deletion || deletion->first_line == deletion->last_line ||
        gtk_text_iter_get_line(end) + 1 != deletion->last_line ||
        gtk_text_iter_get_offset(end) - g_utf8_strlen(text, length) != deletion->offset)
        return;
    for (guint i = 0; i < marks->len; i++) {
        int line = GPOINTER_TO_INT(g_object_get_data(marks->pdata[i], OLD_LINE_KEY));

        if (line >= deletion->first_line && line <= deletion->last_line) {
            GtkTextIter place = find_place(GTK_TEXT_BUFFER(buffer), line);
            gtk_text_buffer_move_mark(GTK_TEXT_BUFFER(buffer), marks->pdata[i], &place);
        }
    }
    show(buffer);
}

static GtkTextMark *add_mark(GtkSourceBuffer *buffer, int line)
{
    GtkTextIter place = find_place(GTK_TEXT_BUFFER(buffer), line);
    GtkTextMark *mark = gtk_text_buffer_create_mark(GTK_TEXT_BUFFER(buffer), NULL, &place, TRUE);
    GPtrArray *marks = get_marks(buffer);

    if (marks->len == 0) {
        g_signal_connect(buffer, "changed", G_CALLBACK(show), marks);
        g_signal_connect(buffer, "delete-range", G_CALLBACK(deleting_cb), marks);
        g_signal_connect_after(buffer, "insert-text", G_CALLBACK(inserted_cb), marks);
    }
    g_ptr_array_add(marks, mark);
    show(buffer);
    return mark;
}

void wb_breakpoint_marks_set(GtkSourceBuffer *buffer, int line, const char *condition)
{
    GtkTextMark *mark = find_mark(buffer, line);

    g_object_set_data_full(G_OBJECT(mark ? mark : add_mark(buffer, line)), CONDITION_KEY,
                           g_strdup(condition), g_free);
}

void wb_breakpoint_marks_remove(GtkSourceBuffer *buffer, int line)
{
    GtkTextMark *mark = find_mark(buffer, line);

    g_ptr_array_remove(get_marks(buffer), mark);
    gtk_text_buffer_delete_mark(GTK_TEXT_BUFFER(buffer), mark);
    if (get_marks(buffer)->len == 0)
        g_signal_handlers_disconnect_by_data(buffer, get_marks(buffer));
    show(buffer);
}

bool wb_breakpoint_marks_clear(GtkSourceBuffer *buffer)
{
    GPtrArray *marks = get_marks(buffer);
    bool had_any = marks->len > 0;

    while (marks->len > 0)
        wb_breakpoint_marks_remove(buffer, line_of(marks->pdata[0]));
    return had_any;
}
