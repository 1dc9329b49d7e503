#include "app/features/manual/manual-window.h"

#include "app/features/manual/manual-page.h"
#include "app/features/manual/manual.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "project/fields.h"

enum {
    MOST_MATCHES = 50
};

/* What is on show: a block at the top of the view, moved down by `scrolled` pixels. */
typedef struct {
    WbManualPlace place;
    double scrolled;
} Visit;

struct _WbManualWindow {
    AdwWindow parent;

    GtkEditable *query;
    GtkListBox *list;
    GtkScrolledWindow *scroller;
    AdwClamp *clamp;

    json_t *manual;
    GArray *listed;  /* the WbManualPlace of each row */
    GArray *history; /* of Visits */
    Visit visit;
};

G_DEFINE_FINAL_TYPE(WbManualWindow, wb_manual_window, ADW_TYPE_WINDOW)

static bool is_searching(WbManualWindow *self)
{
    return *gtk_editable_get_text(self->query) != '\0';
}

static GtkWidget *get_block(WbManualWindow *self, guint index)
{
    GtkWidget *block = gtk_widget_get_first_child(adw_clamp_get_child(self->clamp));

    while (index-- > 0)
        block = gtk_widget_get_next_sibling(block);
    return block;
}

static gboolean scroll_when_laid_out(GtkWidget *page, GdkFrameClock *clock, gpointer window)
{
    WbManualWindow *self = window;
    double x, y = 0;

    if (gtk_widget_get_height(page) == 0)
        return G_SOURCE_CONTINUE;
    if (self->visit.place.block > 0)
        gtk_widget_translate_coordinates(get_block(self, self->visit.place.block), page, 0, 0, &x,
                                         &y);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller),
                             y + self->visit.scrolled);
    return G_SOURCE_REMOVE;
}

static void select_current_page(WbManualWindow *self)
{
    if (!is_searching(self))
        gtk_list_box_select_row(
            self->list, gtk_list_box_get_row_at_index(self->list, (int)self->visit.place.page));
}

static void show(WbManualWindow *self, Visit visit)
{
    GtkWidget *page = wb_manual_page_new(wb_manual_get_blocks(self->manual, visit.place.page));
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));

    /* The keyboard must not go with the old page. */
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->scroller)))
        gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->scroller));
    self->visit = visit;
    adw_clamp_set_child(self->clamp, page);
    gtk_widget_add_tick_callback(page, scroll_when_laid_out, self, NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "manual.back", self->history->len > 0);
    select_current_page(self);
}

static void go_to(WbManualWindow *self, WbManualPlace place)
{
    Visit left = {{self->visit.place.page},
                  gtk_adjustment_get_value(gtk_scrolled_window_get_vadjustment(self->scroller))};

    if (g_str_equal(gpss_json_get_text(json_array_get(self->manual, place.page), "name"),
                    "reference")) {
        select_current_page(self);
        g_action_group_activate_action(
            G_ACTION_GROUP(gtk_window_get_transient_for(GTK_WINDOW(self))), "reference", NULL);
        return;
    }
    g_array_append_val(self->history, left);
    show(self, (Visit){place});
    if (place.block > 0)
        gtk_widget_add_css_class(get_block(self, place.block), "manual-target");
}

static void follow_cb(GtkWidget *widget, const char *action, GVariant *link)
{
    WbManualWindow *self = WB_MANUAL_WINDOW(widget);

    go_to(self, wb_manual_follow(self->manual, g_variant_get_string(link, NULL)));
}

static void back_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbManualWindow *self = WB_MANUAL_WINDOW(widget);
    Visit visit = g_array_index(self->history, Visit, self->history->len - 1);

    g_array_set_size(self->history, self->history->len - 1);
    show(self, visit);
}

static void find_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gtk_widget_grab_focus(GTK_WIDGET(WB_MANUAL_WINDOW(widget)->query));
}

static void back_button_cb(GtkWidget *self)
{
    gtk_widget_activate_action(self, "manual.back", NULL);
}

static void row_activated_cb(WbManualWindow *self, GtkListBoxRow *row)
{
    go_to(self, g_array_index(self->listed, WbManualPlace, gtk_list_box_row_get_index(row)));
}

static GtkWidget *new_line(const char *text, const char *style)
{
    GtkWidget *label = wb_label_new(text, style);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    return label;
}

static GtkListBoxRow *add_row(WbManualWindow *self, WbManualPlace place, const char *title,
                              const char *subtitle)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

    gtk_box_append(GTK_BOX(box), new_line(title, "body"));
    if (subtitle)
        gtk_box_append(GTK_BOX(box), new_line(subtitle, "manual-subtitle"));
    wb_name_widget(row, title);
    gtk_list_box_append(self->list, row);
    g_array_append_val(self->listed, place);
    return GTK_LIST_BOX_ROW(row);
}

static void list_contents(WbManualWindow *self)
{
    for (guint i = 0; i < json_array_size(self->manual); i++) {
        const json_t *page = json_array_get(self->manual, i);
        GtkListBoxRow *row =
            add_row(self, (WbManualPlace){i}, gpss_json_get_text(page, "title"), NULL);

        g_object_set_data_full(G_OBJECT(row), "chapter",
                               g_strdup(gpss_json_get_text(page, "chapter")), g_free);
    }
    gtk_list_box_invalidate_headers(self->list);
    select_current_page(self);
}

static void update_header_cb(GtkListBoxRow *row, GtkListBoxRow *above, gpointer unused)
{
    const char *chapter = g_object_get_data(G_OBJECT(row), "chapter");
    const char *previous = above ? g_object_get_data(G_OBJECT(above), "chapter") : NULL;

    if (chapter && g_strcmp0(chapter, previous) != 0 && !gtk_list_box_row_get_header(row))
        gtk_list_box_row_set_header(row, new_line(chapter, "manual-chapter"));
}

static void list_matches(WbManualWindow *self)
{
    g_autoptr(GArray) matches = wb_manual_search(self->manual, gtk_editable_get_text(self->query));

    for (guint i = 0; i < MIN(matches->len, MOST_MATCHES); i++) {
        const WbManualMatch *match = &g_array_index(matches, WbManualMatch, i);

        add_row(self, match->place, match->heading,
                gpss_json_get_text(json_array_get(self->manual, match->place.page), "title"));
    }
}

static void fill_list(WbManualWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));

    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->list)))
        gtk_widget_grab_focus(GTK_WIDGET(self->query));
    wb_list_box_empty(self->list);
    g_array_set_size(self->listed, 0);
    if (is_searching(self))
        list_matches(self);
    else
        list_contents(self);
}

static void open_first_match_cb(WbManualWindow *self)
{
    if (is_searching(self) && self->listed->len > 0)
        gtk_widget_activate(GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, 0)));
}

static void stop_search_cb(WbManualWindow *self)
{
    if (is_searching(self))
        gtk_editable_set_text(self->query, "");
    else
        gtk_window_close(GTK_WINDOW(self));
}

static void escape_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
    stop_search_cb(WB_MANUAL_WINDOW(widget));
}

static void wb_manual_window_finalize(GObject *object)
{
    WbManualWindow *self = WB_MANUAL_WINDOW(object);

    json_decref(self->manual);
    g_array_unref(self->listed);
    g_array_unref(self->history);
    G_OBJECT_CLASS(wb_manual_window_parent_class)->finalize(object);
}

static void wb_manual_window_class_init(WbManualWindowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = wb_manual_window_finalize;
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/manual/manual-window.ui"));
    gtk_widget_class_bind_template_child(widget, WbManualWindow, query);
    gtk_widget_class_bind_template_child(widget, WbManualWindow, list);
    gtk_widget_class_bind_template_child(widget, WbManualWindow, scroller);
    gtk_widget_class_bind_template_child(widget, WbManualWindow, clamp);
    gtk_widget_class_bind_template_callback(widget, back_button_cb);
    gtk_widget_class_bind_template_callback(widget, fill_list);
    gtk_widget_class_bind_template_callback(widget, open_first_match_cb);
    gtk_widget_class_bind_template_callback(widget, row_activated_cb);
    gtk_widget_class_bind_template_callback(widget, stop_search_cb);
    gtk_widget_class_install_action(widget, "manual.follow", "s", follow_cb);
    gtk_widget_class_install_action(widget, "manual.back", NULL, back_cb);
    gtk_widget_class_install_action(widget, "manual.find", NULL, find_cb);
    gtk_widget_class_install_action(widget, "manual.escape", NULL, escape_cb);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Left, GDK_ALT_MASK, "manual.back", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_f, GDK_CONTROL_MASK, "manual.find", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Cyrillic_a, GDK_CONTROL_MASK, "manual.find",
                                        NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "manual.escape", NULL);
}

static void wb_manual_window_init(WbManualWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->manual = wb_manual_load();
    self->listed = g_array_new(FALSE, FALSE, sizeof(WbManualPlace));
    self->history = g_array_new(FALSE, FALSE, sizeof(Visit));
    gtk_list_box_set_header_func(self->list, update_header_cb, NULL, NULL);
    fill_list(self);
    show(self, (Visit){0});
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->scroller));
}

static void show_manual_cb(GSimpleAction *action, GVariant *parameter, gpointer parent)
{
    GtkWindow *window = g_object_get_data(parent, "manual-window");

    if (!window) {
        window = g_object_new(WB_TYPE_MANUAL_WINDOW, "transient-for", parent, NULL);
        g_object_set_data(parent, "manual-window", window);
    }
    gtk_window_present(window);
}

void wb_manual_attach(WbWindow *window)
{
    static const WbCommand commands[] = {
        {{"manual", show_manual_cb}, N_("User _Manual"), "<Shift>F1", WB_GROUP_HELP},
    };

    wb_window_add_commands(window, commands, G_N_ELEMENTS(commands), window);
}
