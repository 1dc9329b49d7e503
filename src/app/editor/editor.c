#include "app/editor/editor.h"

#include "app/document/buffer.h"
#include "app/document/parts.h"
#include "app/editor/hint-bar.h"
#include "app/editor/picker.h"
#include "app/editor/view.h"
#include "app/support/resources.h"

struct _WbEditor {
    GtkBox parent;

    WbSearchBar *search_bar;
    GtkScrolledWindow *scroller;
    WbHintBar *hint_bar;
    GtkWidget *picker;

    WbDocument *document;
    GtkSourceView *view;
    int line; /* of the cursor, when last looked at */
};

G_DEFINE_FINAL_TYPE(WbEditor, wb_editor, GTK_TYPE_BOX)

static GtkTextBuffer *get_buffer(WbEditor *self)
{
    return GTK_TEXT_BUFFER(wb_document_get_buffer(self->document));
}

static void scroll_to_cursor(WbEditor *self)
{
    if (gtk_widget_get_height(GTK_WIDGET(self)) > 0)
        gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self->view),
                                     gtk_text_buffer_get_insert(get_buffer(self)), 0.2, FALSE, 0,
                                     0);
}

static void cursor_moved(WbEditor *self)
{
    GtkTextIter cursor = wb_buffer_get_cursor(get_buffer(self));

    if (wb_iter_get_line(&cursor) == self->line)
        return;
    self->line = wb_iter_get_line(&cursor);
    /* An edit may move the cursor of a tab that is out of sight. */
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        wb_document_select_line(wb_document_get_main(self->document),
                                wb_document_get_line(self->document, self->line), self);
}

void wb_editor_show_line(WbEditor *self, int line)
{
    GtkTextIter start;

    if (line != self->line) {
        gtk_text_buffer_get_iter_at_line(get_buffer(self), &start, line - 1);
        self->line = wb_iter_get_line(&start);
        gtk_text_buffer_place_cursor(get_buffer(self), &start);
    }
    scroll_to_cursor(self);
}

GpssSpan wb_editor_get_cursor(WbEditor *self, const GpssModel *model)
{
    GtkTextIter cursor = wb_buffer_get_cursor(get_buffer(self));

    return (GpssSpan){wb_document_get_index(self->document, model), wb_iter_get_line(&cursor),
                      wb_iter_get_column(&cursor), 0};
}

void wb_editor_select(WbEditor *self, GpssSpan span)
{
    GtkTextIter start, end;

    wb_buffer_get_span(get_buffer(self), span, &start, &end);
    gtk_text_buffer_select_range(get_buffer(self), &start, &end);
    scroll_to_cursor(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

void wb_editor_go_to(WbEditor *self, const GpssSpan *span)
{
    WbLine line =
        wb_line_of_span(wb_document_get_model(wb_document_get_main(self->document)), *span);

    if (line.number > 0)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.open-at", "(@" WB_LINE_VARIANT "ii)",
                                   wb_line_to_variant(line), span->column, span->length);
}

void wb_editor_pick(WbEditor *self, const char *heading, GArray *landmarks)
{
    GdkRectangle top = {gtk_widget_get_width(GTK_WIDGET(self)) / 2, 0, 1, 6};

    gtk_popover_set_pointing_to(GTK_POPOVER(self->picker), &top);
    wb_picker_show(WB_PICKER(self->picker), heading, landmarks, self->line);
}

/* Undo puts the cursor at each of a step's edits in turn, and the panels need only the last place.
 */
static void history_begins_cb(WbEditor *self)
{
    g_signal_handlers_block_by_func(get_buffer(self), cursor_moved, self);
}

static void history_ends_cb(WbEditor *self)
{
    g_signal_handlers_unblock_by_func(get_buffer(self), cursor_moved, self);
    cursor_moved(self);
}

static void set_up_for_model(WbEditor *self)
{
    wb_hint_bar_follow(self->hint_bar, self->document,
                       gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)));
    g_signal_connect_object(get_buffer(self), "cursor-moved", G_CALLBACK(cursor_moved), self,
                            G_CONNECT_SWAPPED);
    static const char *const moves[] = {"undo", "redo"};
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_signal_connect_object(get_buffer(self), moves[i], G_CALLBACK(history_begins_cb), self,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(get_buffer(self), moves[i], G_CALLBACK(history_ends_cb), self,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    }
}

GtkWidget *wb_editor_new(WbDocument *document)
{
    WbEditor *self = g_object_new(WB_TYPE_EDITOR, NULL);

    self->document = g_object_ref(document);
    self->view = wb_view_new(document);
    gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->view));
    wb_search_bar_set_view(self->search_bar, self->view);
    if (wb_document_is_report(document))
        gtk_widget_set_visible(GTK_WIDGET(self->hint_bar), FALSE);
    else
        set_up_for_model(self);
    return GTK_WIDGET(self);
}

WbDocument *wb_editor_get_document(WbEditor *self)
{
    return self->document;
}

GtkSourceView *wb_editor_get_view(WbEditor *self)
{
    return self->view;
}

WbSearchBar *wb_editor_get_search_bar(WbEditor *self)
{
    return self->search_bar;
}

static gboolean wb_editor_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(WB_EDITOR(widget)->view));
}

/* A restored tab has its cursor anywhere. A view scrolls astray until it has a size, and has
 * measured the text as far as that line. */
static gboolean scroll_when_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbEditor *self = WB_EDITOR(widget);
    GtkTextIter cursor = wb_buffer_get_cursor(get_buffer(self));
    int line_height;

    gtk_text_view_get_line_yrange(GTK_TEXT_VIEW(self->view), &cursor, NULL, &line_height);
    if (gtk_widget_get_height(widget) == 0 || line_height == 0)
        return G_SOURCE_CONTINUE;
    gtk_text_view_scroll_to_iter(GTK_TEXT_VIEW(self->view), &cursor, 0.2, FALSE, 0, 0);
    return G_SOURCE_REMOVE;
}

static void close_popovers(GtkWidget *parent)
{
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
         child = gtk_widget_get_next_sibling(child))
        if (GTK_IS_POPOVER(child))
            gtk_popover_popdown(GTK_POPOVER(child));
}

/* GTK 4.8 never frees a popover that is open, with the focus in it, as its tab closes.
 * GTK 4.22 never frees the tab, unless the focus leaves the popover before that is closed. */
static void wb_editor_unmap(GtkWidget *widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = gtk_root_get_focus(root);

    if (focus && gtk_widget_is_ancestor(focus, widget) &&
        GTK_IS_POPOVER(gtk_widget_get_native(focus)))
        gtk_root_set_focus(root, GTK_WIDGET(WB_EDITOR(widget)->view));
    close_popovers(widget);
    close_popovers(GTK_WIDGET(WB_EDITOR(widget)->view));
    GTK_WIDGET_CLASS(wb_editor_parent_class)->unmap(widget);
}

static gboolean escape_pressed(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
    return wb_search_bar_close(WB_EDITOR(widget)->search_bar);
}

static void wb_editor_dispose(GObject *object)
{
    WbEditor *self = WB_EDITOR(object);

    g_clear_pointer(&self->picker, gtk_widget_unparent);
    g_clear_pointer(&self->view, wb_view_release);
    G_OBJECT_CLASS(wb_editor_parent_class)->dispose(object);
}

static void wb_editor_finalize(GObject *object)
{
    g_object_unref(WB_EDITOR(object)->document);
    G_OBJECT_CLASS(wb_editor_parent_class)->finalize(object);
}

static void wb_editor_class_init(WbEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = wb_editor_dispose;
    G_OBJECT_CLASS(class)->finalize = wb_editor_finalize;
    widget_class->grab_focus = wb_editor_grab_focus;
    widget_class->unmap = wb_editor_unmap;
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, escape_pressed, NULL);

    g_type_ensure(WB_TYPE_SEARCH_BAR);
    g_type_ensure(WB_TYPE_HINT_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, WB_RESOURCE("ui/editor/editor.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbEditor, search_bar);
    gtk_widget_class_bind_template_child(widget_class, WbEditor, scroller);
    gtk_widget_class_bind_template_child(widget_class, WbEditor, hint_bar);
}

/* The choice may have been in another tab. */
static void picker_closed(GtkWidget *self)
{
    if (gtk_widget_get_mapped(self))
        gtk_widget_grab_focus(self);
}

static void wb_editor_init(WbEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_when_laid_out, NULL, NULL);

    self->picker = g_object_new(WB_TYPE_PICKER, NULL);
    gtk_widget_set_parent(self->picker, GTK_WIDGET(self));
    g_signal_connect_swapped(self->picker, "picked", G_CALLBACK(wb_editor_go_to), self);
    g_signal_connect_swapped(self->picker, "closed", G_CALLBACK(picker_closed), self);
}
