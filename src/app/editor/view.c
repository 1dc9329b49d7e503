#include "app/editor/view.h"

#include "app/editor/appearance.h"
#include "app/editor/completion.h"
#include "app/editor/gutter.h"
#include "app/editor/hover.h"
#include "app/editor/run-gutter.h"
#include "app/features/editing/commands.h"
#include "base/i18n.h"

#define VIEW_KEY "wb-view"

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

static GtkSourceView *view_new(GtkSourceBuffer *buffer)
{
    GtkSourceView *view = g_object_new(
        GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "auto-indent", TRUE, "highlight-current-line", TRUE,
        "show-line-numbers", TRUE, "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE,
        "enable-snippets", TRUE, "left-margin", 6, "top-margin", 6, "bottom-margin", 24,
        "input-hints", GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK, NULL);

    gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Model text"), -1);
    add_mouse_controllers(GTK_WIDGET(view));
    /* GTK measures an edit made just before a frame as it paints, too late for the scrollbars. */
    g_signal_connect_swapped(buffer, "changed", G_CALLBACK(gtk_widget_queue_resize), view);
    wb_appearance_apply(view);
    return view;
}

static GtkSourceView *view_of(GtkSourceBuffer *buffer)
{
    if (!g_object_get_data(G_OBJECT(buffer), VIEW_KEY))
        g_object_set_data(G_OBJECT(buffer), VIEW_KEY, g_object_ref_sink(view_new(buffer)));
    return g_object_get_data(G_OBJECT(buffer), VIEW_KEY);
}

GtkSourceView *wb_view_attach(WbDocument *document, GtkScrolledWindow *scroller)
{
    GtkSourceBuffer *buffer = wb_document_get_buffer(document);
    GtkSourceView *view = view_of(buffer);
    bool is_model = !wb_document_is_report(document);
    g_autoptr(GMenuModel) menu = is_model ? wb_commands_new_context_menu() : NULL;

    g_object_set(view, "editable", is_model, "overwrite", FALSE, "show-line-marks", is_model,
                 "extra-menu", menu, NULL);
    gtk_source_buffer_set_highlight_syntax(buffer, is_model);
    if (is_model) {
        wb_gutter_attach(view, document);
        wb_run_gutter_attach(view, document);
        wb_completion_attach(view, document);
        wb_hover_attach(view, document);
    }
    gtk_scrolled_window_set_child(scroller, GTK_WIDGET(view));
    return view;
}

void wb_view_detach(GtkSourceView *view)
{
    GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW(gtk_widget_get_parent(GTK_WIDGET(view)));

    wb_run_gutter_detach(view);
    wb_completion_detach(view);
    wb_hover_detach(view);
    /* A view keeps its offsets when it is given new adjustments. */
    gtk_adjustment_set_value(gtk_scrolled_window_get_hadjustment(scroller), 0);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(scroller), 0);
    gtk_scrolled_window_set_child(scroller, NULL);
}
