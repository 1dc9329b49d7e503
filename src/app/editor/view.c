#include "app/editor/view.h"

#include "app/editor/appearance.h"
#include "app/editor/completion.h"
#include "app/editor/gutter.h"
#include "app/editor/hover.h"
#include "app/editor/run-gutter.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "lang/editing/indent.h"

G_DECLARE_FINAL_TYPE(WbIndenter, wb_indenter, WB, INDENTER, GObject)

struct _WbIndenter {
    GObject parent;
};

/* `iter` is at the start of the new line. */
static void indent(GtkSourceIndenter *self, GtkSourceView *view, GtkTextIter *iter)
{
    GtkTextIter start = *iter;
    gtk_text_iter_backward_line(&start);
    g_autofree char *line = gtk_text_iter_get_slice(&start, iter);
    GtkTextIter top = start;
    gtk_text_iter_backward_lines(&top, 30);
    g_autofree char *above = gtk_text_iter_get_slice(&top, &start);
    g_autofree char *blanks = gpss_indent_after(line, above);
    gtk_text_buffer_insert(gtk_text_iter_get_buffer(iter), iter, blanks, -1);
}

static void indenter_init(GtkSourceIndenterInterface *iface)
{
    iface->indent = indent;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbIndenter, wb_indenter, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_INDENTER, indenter_init))

static void wb_indenter_class_init(WbIndenterClass *class)
{
}

static void wb_indenter_init(WbIndenter *self)
{
}

static bool holds_control(GtkEventController *controller)
{
    return (gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK) != 0;
}

/* Ctrl+click goes to the definition, and the context menu is about the word that was clicked. */
static void pressed(GtkGestureClick *click, int n_presses, double x, double y, GtkTextView *view)
{
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));
    bool jumps = button == GDK_BUTTON_PRIMARY && holds_control(GTK_EVENT_CONTROLLER(click));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextIter iter;
    int left, top;

    if (!jumps && (button != GDK_BUTTON_SECONDARY || gtk_text_buffer_get_has_selection(buffer)))
        return;
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y, &left,
                                          &top);
    gtk_text_view_get_iter_at_location(view, &iter, left, top);
    gtk_text_buffer_place_cursor(buffer, &iter);
    if (jumps) {
        gtk_gesture_set_state(GTK_GESTURE(click), GTK_EVENT_SEQUENCE_CLAIMED);
        gtk_widget_activate_action(GTK_WIDGET(view), "win.go-to-definition", NULL);
    }
}

static gboolean scrolled(GtkEventController *controller, double dx, double dy)
{
    if (!holds_control(controller) || dy == 0)
        return FALSE;
    wb_appearance_zoom(dy < 0 ? 1 : -1);
    return TRUE;
}

static void add_mouse_controllers(GtkWidget *view)
{
    GtkGesture *click = gtk_gesture_click_new();
    GtkEventController *scroll = gtk_event_controller_scroll_new(
        GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(pressed), view);
    gtk_widget_add_controller(view, GTK_EVENT_CONTROLLER(click));
    g_signal_connect(scroll, "scroll", G_CALLBACK(scrolled), NULL);
    gtk_widget_add_controller(view, scroll);
}

GtkSourceView *wb_view_new(WbDocument *document)
{
    GtkSourceBuffer *buffer = wb_document_get_buffer(document);
    bool is_model = !wb_document_is_report(document);
    GtkSourceView *view = g_object_new(
        GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "editable", is_model, "show-line-marks", is_model,
        "auto-indent", TRUE, "highlight-current-line", TRUE, "show-line-numbers", TRUE,
        "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE, "enable-snippets", TRUE, "left-margin",
        6, "top-margin", 6, "bottom-margin", 24, "input-hints",
        GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK, NULL);

    wb_name_widget(view, _("Model text"));
    add_mouse_controllers(GTK_WIDGET(view));
    wb_appearance_apply(view);
    /* The gutters and providers borrow this reference. */
    g_object_set_data_full(G_OBJECT(view), "document", g_object_ref(document), g_object_unref);
    gtk_source_buffer_set_highlight_syntax(buffer, is_model);
    if (is_model) {
        g_autoptr(GtkSourceIndenter) indenter = g_object_new(wb_indenter_get_type(), NULL);
        gtk_source_view_set_indenter(view, indenter);
        wb_gutter_attach(view, document);
        wb_run_gutter_attach(view, document);
        wb_completion_attach(view, document);
        wb_hover_attach(view, document);
    }
    return view;
}

void wb_view_release(GtkSourceView *view)
{
    /* Even a hidden list of completions holds the buffer, until it is blocked. */
    gtk_source_completion_block_interactive(gtk_source_view_get_completion(view));
    wb_gutter_detach(view);
}
