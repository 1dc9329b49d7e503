/* The bar of tabs: their titles, and keeping the selected one in sight. */
#include "app/shell/tab-titles.h"
#include "app/shell/window-private.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

/* In pixels: libadwaita's limits for a tab, what its button and margins take, and a letter. */
enum {
    NARROWEST_TAB = 130,
    WIDEST_TAB = 220,
    TAB_TRIMMINGS = 56,
    LETTER_WIDTH = 8,
};

static char *dup_path(WbDocument *document)
{
    GFile *file = wb_document_get_file(document);
    return file ? g_file_get_parse_name(file) : g_strdup(wb_document_get_title(document));
}

static void update_titles(WbWindow *self)
{
    int count = adw_tab_view_get_n_pages(self->tabs);
    int width = gtk_widget_get_width(self->tab_bar) / MAX(count, 1);
    g_auto(GStrv) paths = g_new0(char *, count + 1);

    for (int i = 0; i < count; i++)
        paths[i] = dup_path(wb_window_get_nth_tab(self, i)->document);
    int room = (CLAMP(width, NARROWEST_TAB, WIDEST_TAB) - TAB_TRIMMINGS) / LETTER_WIDTH;
    g_auto(GStrv) titles = wb_make_tab_titles((const char *const *)paths, room);

    for (int i = 0; i < count; i++) {
        AdwTabPage *page = adw_tab_view_get_nth_page(self->tabs, i);
        bool modified = wb_document_is_modified(wb_window_get_nth_tab(self, i)->document);
        g_autofree char *title = g_strconcat(modified ? "• " : "", titles[i], NULL);
        g_autofree char *tooltip = g_markup_escape_text(paths[i], -1);

        adw_tab_page_set_title(page, title);
        adw_tab_page_set_tooltip(page, tooltip);
    }
}

static void document_changed_cb(WbTab *tab)
{
    WbWindow *window = WB_WINDOW(gtk_widget_get_ancestor(GTK_WIDGET(tab), WB_TYPE_WINDOW));
    if (window && window->tabs)
        update_titles(window);
}

/* libadwaita 1.2 gives a tab's button no name. */
static void name_close_buttons(GtkWidget *widget)
{
    if (gtk_widget_has_css_class(widget, "tab-close-button"))
        wb_name_widget(widget, _("Close Tab"));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        name_close_buttons(child);
}

static void page_attached_cb(WbWindow *self, AdwTabPage *page)
{
    WbTab *tab = WB_TAB(adw_tab_page_get_child(page));

    /* A tab from another window has it already. */
    g_signal_handlers_disconnect_by_func(tab->document, document_changed_cb, tab);
    g_signal_connect_object(tab->document, "notify", G_CALLBACK(document_changed_cb), tab,
                            G_CONNECT_SWAPPED);
    name_close_buttons(self->tab_bar);
    update_titles(self);
}

/* The last one: that of the pinned tabs comes first. */
static GtkAdjustment *find_scroll(GtkWidget *widget)
{
    if (GTK_IS_SCROLLED_WINDOW(widget))
        return gtk_scrolled_window_get_hadjustment(GTK_SCROLLED_WINDOW(widget));
    GtkAdjustment *scroll = NULL;
    for (GtkWidget *child = gtk_widget_get_last_child(widget); child && !scroll;
         child = gtk_widget_get_prev_sibling(child))
        scroll = find_scroll(child);
    return scroll;
}

/* The bar scrolls only as a tab gets selected, which may be before it has its width. */
static gboolean fit_to_width(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbWindow *self = WB_WINDOW(widget);
    AdwTabPage *page = self->tabs ? adw_tab_view_get_selected_page(self->tabs) : NULL;

    if (page) {
        GtkAdjustment *scroll = find_scroll(self->tab_bar);
        double width = gtk_adjustment_get_upper(scroll) / adw_tab_view_get_n_pages(self->tabs);
        double left = width * adw_tab_view_get_page_position(self->tabs, page);

        gtk_adjustment_clamp_page(scroll, left - width / 4, left + width * 5 / 4);
        update_titles(self);
    }
    return G_SOURCE_REMOVE;
}

static void resized_cb(GtkWidget *window)
{
    gtk_widget_add_tick_callback(window, fit_to_width, NULL, NULL);
}

void wb_window_init_tabs(WbWindow *self)
{
    GtkAdjustment *scroll = find_scroll(self->tab_bar);

    g_signal_connect_swapped(self->tabs, "page-attached", G_CALLBACK(page_attached_cb), self);
    g_signal_connect_swapped(self->tabs, "page-detached", G_CALLBACK(update_titles), self);
    if (scroll)
        g_signal_connect_object(scroll, "notify::page-size", G_CALLBACK(resized_cb), self,
                                G_CONNECT_SWAPPED);
}
