#include "app/features/journal/journal-panel.h"

#include "app/document/run.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

struct _WbJournalPanel {
    WbPanel panel;
    GtkTextView *view;
    GtkWidget *hint, *entry;

    GSignalGroup *signals; /* of its journal */
    guint scrolling;       /* an idle source, or 0 */
    GPtrArray *history;    /* what was typed, oldest first */
    guint recalled;        /* the index of the one in the entry; past the end for a new one */
};

G_DEFINE_FINAL_TYPE(WbJournalPanel, wb_journal_panel, WB_TYPE_PANEL)

static void scroll_to_end(gpointer data)
{
    WbJournalPanel *self = data;
    GtkTextBuffer *journal = gtk_text_view_get_buffer(self->view);
    GtkTextMark *mark = gtk_text_buffer_get_mark(journal, "end");
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    GtkTextIter end;

    self->scrolling = 0;
    /* With no height yet, the last line would go to the top. Getting one brings us back here. */
    if (gtk_adjustment_get_page_size(scroll) == 0)
        return;
    gtk_text_buffer_get_end_iter(journal, &end);
    if (!mark)
        mark = gtk_text_buffer_create_mark(journal, "end", &end, FALSE);
    /* To align the mark would also scroll sideways, far past the text while that is animated. */
    gtk_text_view_scroll_mark_onscreen(self->view, mark);
}

/* A view that has only just come into sight has no height yet, and would scroll too far. */
static void show_end(WbJournalPanel *self)
{
    gtk_widget_set_visible(
        self->hint, gtk_text_buffer_get_char_count(gtk_text_view_get_buffer(self->view)) == 0);
    if (!self->scrolling)
        self->scrolling = g_idle_add_once(scroll_to_end, self);
}

/* A hidden view would still lay out every line that a trace pours in. */
static void connect_view(WbJournalPanel *self)
{
    bool shown = self->panel.run && gtk_widget_get_mapped(GTK_WIDGET(self));
    GtkTextBuffer *journal = shown ? wb_run_get_journal(self->panel.run) : NULL;
    /* With no buffer at all, a view of GTK 4.8 trips over a layout that it had planned. */
    g_autoptr(GtkTextBuffer) empty = gtk_text_buffer_new(NULL);

    if (self->signals) {
        g_signal_group_set_target(self->signals, journal);
        gtk_text_view_set_buffer(self->view, journal ? journal : empty);
    }
    if (journal)
        show_end(self);
}

static void ended_cb(WbJournalPanel *self)
{
    if (wb_run_get_state(self->panel.run) == WB_RUN_FINISHED && !wb_run_is_live(self->panel.run) &&
        gpss_model_answers_in_journal(wb_run_get_model(self->panel.run)))
        wb_window_show_panel(self->panel.window, "journal");
}

static void send(WbJournalPanel *self, const char *typed)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    GPtrArray *history = self->history;

    if (!*text || !self->panel.run)
        return;
    if (history->len == 0 || !g_str_equal(history->pdata[history->len - 1], text))
        g_ptr_array_add(history, g_strdup(text));
    self->recalled = history->len;
    wb_run_send(self->panel.run, text);
}

static void entry_activated_cb(WbJournalPanel *self)
{
    send(self, gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
}

static gboolean key_pressed_cb(WbJournalPanel *self, guint key, guint code, GdkModifierType state)
{
    if (key == GDK_KEY_Up && self->recalled > 0)
        self->recalled--;
    else if (key == GDK_KEY_Down && self->recalled < self->history->len)
        self->recalled++;
    else
        return key == GDK_KEY_Up || key == GDK_KEY_Down;

    gtk_editable_set_text(GTK_EDITABLE(self->entry), self->recalled < self->history->len
                                                         ? self->history->pdata[self->recalled]
                                                         : "");
    gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
    return TRUE;
}

static void command_line_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbJournalPanel *self = data;

    wb_window_show_panel(self->panel.window, "journal");
    gtk_widget_grab_focus(self->entry);
}

static void send_cb(GSimpleAction *action, GVariant *text, gpointer self)
{
    send(self, g_variant_get_string(text, NULL));
}

static const WbCommand commands[] = {
    {{"command-line", command_line_cb},
     N_("Co_mmand Line"),
     "<Control>F9",
     WB_GROUP_RUN,
     WB_COMMAND_NEEDS_DOCUMENT},
    {{"send", send_cb, "s"}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
};

static void attach(WbPanel *panel)
{
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), panel);
}

static void follow_document(WbPanel *panel)
{
    WbJournalPanel *self = WB_JOURNAL_PANEL(panel);

    gtk_widget_set_sensitive(self->entry, self->panel.run != NULL);
    connect_view(self);
}

/* The keyboard enters at the command line: the text above it would swallow what is typed. */
static gboolean wb_journal_panel_focus(GtkWidget *widget, GtkDirectionType direction)
{
    if (!gtk_widget_get_focus_child(widget) && direction == GTK_DIR_TAB_FORWARD &&
        gtk_widget_grab_focus(WB_JOURNAL_PANEL(widget)->entry))
        return TRUE;
    return GTK_WIDGET_CLASS(wb_journal_panel_parent_class)->focus(widget, direction);
}

static void wb_journal_panel_dispose(GObject *object)
{
    WbJournalPanel *self = WB_JOURNAL_PANEL(object);

    g_clear_object(&self->signals);
    g_clear_handle_id(&self->scrolling, g_source_remove);
    g_clear_pointer(&self->history, g_ptr_array_unref);
    G_OBJECT_CLASS(wb_journal_panel_parent_class)->dispose(object);
}

static void wb_journal_panel_class_init(WbJournalPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_journal_panel_dispose;
    widget_class->focus = wb_journal_panel_focus;
    gtk_widget_class_set_template_from_resource(
        widget_class, WB_RESOURCE("ui/features/journal/journal-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbJournalPanel, view);
    gtk_widget_class_bind_template_child(widget_class, WbJournalPanel, hint);
    gtk_widget_class_bind_template_child(widget_class, WbJournalPanel, entry);
}

/* The lines wrap, but the view may aim sideways before it knows its width. */
static void keep_left_cb(GtkAdjustment *sideways)
{
    if (gtk_adjustment_get_value(sideways) != 0)
        gtk_adjustment_set_value(sideways, 0);
}

static void wb_journal_panel_init(WbJournalPanel *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self->view)), "value-changed",
                     G_CALLBACK(keep_left_cb), NULL);
    self->history = g_ptr_array_new_with_free_func(g_free);
    self->signals = g_signal_group_new(GTK_TYPE_TEXT_BUFFER);
    g_signal_group_connect_swapped(self->signals, "changed", G_CALLBACK(show_end), self);
    wb_panel_on_run(self, "ended", G_CALLBACK(ended_cb));

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed_cb), self);
    gtk_widget_add_controller(self->entry, keys);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(entry_activated_cb), self);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)),
                            "notify::page-size", G_CALLBACK(show_end), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(connect_view), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(connect_view), NULL);
}
