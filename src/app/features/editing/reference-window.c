#include "app/features/editing/reference-window.h"

#include "app/editor/code-sample.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/list-focus.h"
#include "lang/editing/reference.h"

struct _WbReferenceWindow {
    AdwWindow parent;

    GtkEditable *query;
    GtkListView *list;
    GtkWidget *nothing;
    GtkScrolledWindow *page;
    GtkLabel *title, *signature, *summary, *details;
    GtkGrid *rows;
    GtkWidget *example_box;
    AdwBin *example;

    GPtrArray *reference;
    GPtrArray *listed;  /* the GpssTopics in the list */
    GtkStringList *ids; /* of those */
    GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE(WbReferenceWindow, wb_reference_window, ADW_TYPE_WINDOW)

static void add_rows(WbReferenceWindow *self, const GArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        const GpssTopicRow *row = &g_array_index(rows, GpssTopicRow, i);
        g_autofree char *markup =
            row->name ? g_markup_printf_escaped("<b>%s</b>\n%s", row->name, row->text)
                      : g_markup_escape_text(row->text, -1);
        GtkWidget *term = g_object_new(GTK_TYPE_LABEL, "label", row->term, "xalign", 0.0, "valign",
                                       GTK_ALIGN_BASELINE, NULL);
        GtkWidget *text = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "hexpand", TRUE,
                                       "valign", GTK_ALIGN_BASELINE, NULL);

        gtk_widget_add_css_class(term, "reference-term");
        gtk_label_set_markup(GTK_LABEL(text), markup);
        gtk_grid_attach(self->rows, term, 0, (int)i, 1, 1);
        gtk_grid_attach(self->rows, text, 1, (int)i, 1, 1);
    }
}

static void show_selected(WbReferenceWindow *self)
{
    guint position = gtk_single_selection_get_selected(self->selection);

    if (position >= self->listed->len)
        return;
    const GpssTopic *topic = self->listed->pdata[position];
    const GpssTopic *more =
        topic->see_also ? gpss_reference_find(self->reference, topic->see_also) : topic;

    wb_label_show(self->title, topic->title);
    wb_label_show(self->signature, topic->signature);
    wb_label_show(self->summary, topic->summary);
    wb_label_show(self->details, more == topic ? topic->details : more->summary);
    while (gtk_widget_get_first_child(GTK_WIDGET(self->rows)))
        gtk_grid_remove(self->rows, gtk_widget_get_first_child(GTK_WIDGET(self->rows)));
    add_rows(self, more->rows);
    gtk_widget_set_visible(self->example_box, topic->example != NULL);
    adw_bin_set_child(self->example,
                      topic->example ? wb_code_sample_new(topic->example, true) : NULL);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->page), 0);
}

static void select_topic(WbReferenceWindow *self, guint position)
{
    if (position >= self->listed->len)
        return;
    gtk_single_selection_set_selected(self->selection, position);
    gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", position);
    show_selected(self);
}

static void search(WbReferenceWindow *self)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    gtk_string_list_splice(self->ids, 0, g_list_model_get_n_items(G_LIST_MODEL(self->ids)), NULL);
    g_clear_pointer(&self->listed, g_ptr_array_unref);
    self->listed = gpss_reference_search(self->reference, gtk_editable_get_text(self->query));
    for (guint i = 0; i < self->listed->len; i++)
        g_ptr_array_add(ids, ((const GpssTopic *)self->listed->pdata[i])->id);
    gtk_string_list_splice(self->ids, 0, 0, (const char *const *)ids->pdata);
    gtk_widget_set_visible(self->nothing, ids->len == 0);
    select_topic(self, 0);
}

static gboolean key_pressed(WbReferenceWindow *self, guint key)
{
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return FALSE;
    select_topic(self,
                 gtk_single_selection_get_selected(self->selection) + (key == GDK_KEY_Up ? -1 : 1));
    return TRUE;
}

static void add_line(GtkWidget *row, const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);

    gtk_widget_add_css_class(label, style);
    gtk_box_append(GTK_BOX(row), label);
}

static void bind_row(WbReferenceWindow *self, GtkListItem *item)
{
    guint position = gtk_list_item_get_position(item);
    const GpssTopic *topic = self->listed->pdata[position];
    const GpssTopic *above = position > 0 ? self->listed->pdata[position - 1] : NULL;
    bool browsing = self->listed->len == self->reference->len;
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    if (browsing && (!above || above->chapter != topic->chapter))
        add_line(row, topic->chapter, "reference-chapter");
    add_line(row, topic->title, "heading");
    add_line(row, topic->summary, "reference-summary");
    gtk_widget_add_css_class(row, "reference-row");
    gtk_list_item_set_child(item, row);
}

/* A list cannot scroll before it has a size. */
static gboolean scroll_when_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbReferenceWindow *self = WB_REFERENCE_WINDOW(widget);

    if (gtk_widget_get_height(GTK_WIDGET(self->list)) == 0)
        return G_SOURCE_CONTINUE;
    select_topic(self, gtk_single_selection_get_selected(self->selection));
    return G_SOURCE_REMOVE;
}

void wb_reference_window_show(GtkWindow *parent, const GpssPlace *place)
{
    WbReferenceWindow *self = g_object_get_data(G_OBJECT(parent), "reference-window");
    guint position = 0;

    if (!self) {
        self = g_object_new(WB_TYPE_REFERENCE_WINDOW, "transient-for", parent, NULL);
        g_object_set_data(G_OBJECT(parent), "reference-window", self);
    }
    gtk_editable_set_text(self->query, "");
    if (place)
        g_ptr_array_find(self->listed, gpss_reference_find_at(self->reference, place), &position);
    select_topic(self, position);
    gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_when_laid_out, NULL, NULL);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->query));
}

static void wb_reference_window_finalize(GObject *object)
{
    WbReferenceWindow *self = WB_REFERENCE_WINDOW(object);

    g_ptr_array_unref(self->listed);
    g_ptr_array_unref(self->reference);
    G_OBJECT_CLASS(wb_reference_window_parent_class)->finalize(object);
}

static void wb_reference_window_class_init(WbReferenceWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = wb_reference_window_finalize;
    gtk_widget_class_set_template_from_resource(
        widget_class, WB_RESOURCE("ui/features/editing/reference-window.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, query);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, list);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, nothing);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, page);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, title);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, signature);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, summary);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, details);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, rows);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, example_box);
    gtk_widget_class_bind_template_child(widget_class, WbReferenceWindow, example);
    gtk_widget_class_bind_template_callback(widget_class, search);
    gtk_widget_class_bind_template_callback(widget_class, key_pressed);
    gtk_widget_class_bind_template_callback(widget_class, gtk_window_close);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void wb_reference_window_init(WbReferenceWindow *self)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    wb_list_make_one_tab_stop(GTK_WIDGET(self->list));
    self->reference = gpss_reference_new();
    self->ids = gtk_string_list_new(NULL);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->ids));
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
    gtk_list_view_set_factory(self->list, factory);
    gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(self->selection));
    g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(show_selected), self);
    g_object_unref(self->selection);
    search(self);
}
