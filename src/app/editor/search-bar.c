#include "app/editor/search-bar.h"

#include "app/document/buffer.h"
#include "app/support/resources.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"

struct _WbSearchBar {
    AdwBin parent;

    GtkRevealer *revealer;
    GtkEditable *query, *replacement;
    GtkLabel *count;
    GtkToggleButton *replace_mode;
    GtkSourceSearchSettings *settings;

    GtkTextView *view;
    GtkSourceSearchContext *context; /* only while the bar is open */
};

G_DEFINE_FINAL_TYPE(WbSearchBar, wb_search_bar, ADW_TYPE_BIN)

static void get_selection(WbSearchBar *self, GtkTextIter *start, GtkTextIter *end)
{
    gtk_text_buffer_get_selection_bounds(gtk_text_view_get_buffer(self->view), start, end);
}

static void update_count(WbSearchBar *self)
{
    GtkTextIter start, end;
    int count = gtk_source_search_context_get_occurrences_count(self->context);

    if (count < 0 || !*gtk_editable_get_text(self->query)) {
        gtk_label_set_text(self->count, "");
        return;
    }
    get_selection(self, &start, &end);
    int position = gtk_source_search_context_get_occurrence_position(self->context, &start, &end);
    g_autofree char *text =
        g_strdup_printf(C_("match", "%s of %s"), gpss_number_count(MAX(position, 0)).text,
                        gpss_number_count(count).text);
    gtk_label_set_text(self->count, count > 0 ? text : _("Not found"));
}

static void select_match(WbSearchBar *self, const GtkTextIter *from, bool forward)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    GtkTextIter start, end;

    if (forward ? gtk_source_search_context_forward(self->context, from, &start, &end, NULL)
                : gtk_source_search_context_backward(self->context, from, &start, &end, NULL)) {
        gtk_text_buffer_select_range(buffer, &start, &end);
        gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(buffer), 0.15, FALSE, 0,
                                     0);
    }
    update_count(self);
}

static void reveal(WbSearchBar *self)
{
    if (self->context)
        return;
    self->context = gtk_source_search_context_new(
        GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(self->view)), self->settings);
    g_signal_connect_object(self->context, "notify::occurrences-count", G_CALLBACK(update_count),
                            self, G_CONNECT_SWAPPED);
    gtk_revealer_set_reveal_child(self->revealer, TRUE);
}

void wb_search_bar_move(WbSearchBar *self, bool forward)
{
    GtkTextIter start, end;

    reveal(self);
    get_selection(self, &start, &end);
    select_match(self, forward ? &end : &start, forward);
}

static void find_next(WbSearchBar *self)
{
    wb_search_bar_move(self, true);
}

static void find_previous(WbSearchBar *self)
{
    wb_search_bar_move(self, false);
}

static void search_again(WbSearchBar *self)
{
    GtkTextIter start, end;

    if (!self->context)
        return;
    get_selection(self, &start, &end);
    select_match(self, &start, true);
}

static void replace_one(WbSearchBar *self)
{
    GtkTextIter start, end;

    get_selection(self, &start, &end);
    gtk_source_search_context_replace(self->context, &start, &end,
                                      gtk_editable_get_text(self->replacement), -1, NULL);
    select_match(self, &end, true);
}

static GpssTextPoint to_point(const GtkTextIter *iter)
{
    return (GpssTextPoint){wb_iter_get_line(iter), wb_iter_get_column(iter)};
}

/* The search context would make a change for each match, which is slow to undo. */
static void replace_all(WbSearchBar *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    g_autoptr(GpssEdits) edits = gpss_edits_new(NULL);
    GtkTextIter from, start, end;
    gboolean has_wrapped;

    gtk_text_buffer_get_start_iter(buffer, &from);
    while (gtk_source_search_context_forward(self->context, &from, &start, &end, &has_wrapped) &&
           !has_wrapped) {
        gpss_edits_add(edits, 0, to_point(&start), to_point(&end),
                       gtk_editable_get_text(self->replacement));
        from = end;
    }
    wb_buffer_apply_edits(buffer, edits, 0);
    guint count = edits->list->len;
    g_autofree char *text = g_strdup_printf(
        P_("%s replacement made", "%s replacements made", count), gpss_number_count(count).text);

    wb_toast(GTK_WIDGET(self), text);
}

static void close_bar(WbSearchBar *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    gtk_revealer_set_reveal_child(self->revealer, FALSE);
    g_clear_object(&self->context);
}

bool wb_search_bar_close(WbSearchBar *self)
{
    if (!self->context)
        return false;
    close_bar(self);
    return true;
}

/* The buttons between the two fields are still reached backwards. */
static gboolean tab_pressed(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
    WbSearchBar *self = WB_SEARCH_BAR(widget);

    return gtk_toggle_button_get_active(self->replace_mode) &&
           gtk_widget_get_focus_child(GTK_WIDGET(self->query)) &&
           gtk_widget_grab_focus(GTK_WIDGET(self->replacement));
}

static gboolean shift_enter_pressed(GtkWidget *widget, GVariant *arguments, gpointer unused)
{
    find_previous(WB_SEARCH_BAR(widget));
    return TRUE;
}

void wb_search_bar_open(WbSearchBar *self, bool replace)
{
    GtkTextIter start, end;
    bool editable = gtk_text_view_get_editable(self->view);

    get_selection(self, &start, &end);
    g_autofree char *selected = gtk_text_iter_get_slice(&start, &end);
    if (*selected && !strchr(selected, '\n'))
        gtk_editable_set_text(self->query, selected);
    reveal(self);
    gtk_widget_set_sensitive(GTK_WIDGET(self->replace_mode), editable);
    gtk_toggle_button_set_active(self->replace_mode, replace && editable);
    gtk_widget_grab_focus(GTK_WIDGET(self->query));
    gtk_editable_select_region(self->query, 0, -1);
}

void wb_search_bar_set_view(WbSearchBar *self, GtkSourceView *view)
{
    self->view = GTK_TEXT_VIEW(view);
}

static void wb_search_bar_dispose(GObject *object)
{
    g_clear_object(&WB_SEARCH_BAR(object)->context);
    G_OBJECT_CLASS(wb_search_bar_parent_class)->dispose(object);
}

static void wb_search_bar_class_init(WbSearchBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = wb_search_bar_dispose;
    g_type_ensure(GTK_SOURCE_TYPE_SEARCH_SETTINGS);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                WB_RESOURCE("ui/editor/search-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbSearchBar, revealer);
    gtk_widget_class_bind_template_child(widget_class, WbSearchBar, query);
    gtk_widget_class_bind_template_child(widget_class, WbSearchBar, replacement);
    gtk_widget_class_bind_template_child(widget_class, WbSearchBar, count);
    gtk_widget_class_bind_template_child(widget_class, WbSearchBar, replace_mode);
    gtk_widget_class_bind_template_child(widget_class, WbSearchBar, settings);
    gtk_widget_class_bind_template_callback(widget_class, find_next);
    gtk_widget_class_bind_template_callback(widget_class, find_previous);
    gtk_widget_class_bind_template_callback(widget_class, replace_one);
    gtk_widget_class_bind_template_callback(widget_class, replace_all);
    gtk_widget_class_bind_template_callback(widget_class, close_bar);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Tab, 0, tab_pressed, NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, shift_enter_pressed,
                                 NULL);
}

static void wb_search_bar_init(WbSearchBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    /* This must run after the search context has heard of the change. */
    g_signal_connect_object(self->settings, "notify", G_CALLBACK(search_again), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
