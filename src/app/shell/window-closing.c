/* Closing a tab, a window or the application. Each asks about one unsaved tab at a time, and
 * starts over when that is settled; Cancel simply ends the chain. */
#include "app/shell/window-private.h"

#include "app/document/document-file.h"
#include "app/shell/saving.h"
#include "app/shell/session.h"
#include "base/i18n.h"

static WbWindow *window_of(WbTab *tab)
{
    return WB_WINDOW(gtk_widget_get_root(GTK_WIDGET(tab)));
}

static bool is_saved(WbTab *tab)
{
    wb_document_flush_project(tab->document);
    return !wb_document_has_unsaved_work(tab->document);
}

static bool may_close(WbTab *tab)
{
    return tab->discarded || is_saved(tab);
}

/* Choosing Discard holds for one attempt to close. */
static void forget_discards(WbWindow *self)
{
    WbTab *tab;
    for (int i = 0; (tab = wb_window_get_nth_tab(self, i)); i++)
        tab->discarded = false;
}

/* False if there is nothing to ask about. */
static bool ask_about_next(WbWindow *self, WbTabFunc then)
{
    WbTab *tab;
    for (int i = 0; (tab = wb_window_get_nth_tab(self, i)); i++) {
        if (!may_close(tab)) {
            wb_window_show_tab(self, tab);
            gtk_window_present(GTK_WINDOW(self));
            wb_tab_ask_to_save(tab, then);
            return true;
        }
    }
    return false;
}

static void close_tab(WbTab *tab)
{
    AdwTabView *tabs = window_of(tab)->tabs;
    tab->closing = true;
    adw_tab_view_close_page(tabs, adw_tab_view_get_page(tabs, GTK_WIDGET(tab)));
}

static gboolean close_page_cb(WbWindow *self, AdwTabPage *page)
{
    WbTab *tab = WB_TAB(adw_tab_page_get_child(page));
    bool agreed = tab->closing || is_saved(tab);
    adw_tab_view_close_page_finish(self->tabs, page, agreed);
    if (!agreed) {
        wb_window_show_tab(self, tab);
        wb_tab_ask_to_save(tab, close_tab);
    }
    return GDK_EVENT_STOP;
}

static void continue_closing(WbTab *tab)
{
    WbWindow *self = window_of(tab);
    if (!ask_about_next(self, continue_closing))
        wb_window_close_now(self);
}

static void continue_quitting(WbTab *tab)
{
    g_autoptr(GPtrArray) windows = wb_list_windows();
    for (guint i = 0; i < windows->len; i++)
        if (ask_about_next(windows->pdata[i], continue_quitting))
            return;
    wb_session_end();
}

static void quit_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_quit();
}

void wb_quit(void)
{
    g_autoptr(GPtrArray) windows = wb_list_windows();
    for (guint i = 0; i < windows->len; i++)
        forget_discards(windows->pdata[i]);
    continue_quitting(NULL);
}

static gboolean close_request_cb(WbWindow *self)
{
    g_autoptr(GPtrArray) windows = wb_list_windows();
    forget_discards(self);
    if (windows->len == 1)
        wb_quit();
    else if (!ask_about_next(self, continue_closing))
        wb_window_close_now(self);
    return GDK_EVENT_STOP;
}

static void close_tab_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    AdwTabView *tabs = WB_WINDOW(self)->tabs;
    adw_tab_view_close_page(tabs, adw_tab_view_get_selected_page(tabs));
}

static void close_window_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_window_close(self);
}

/* clang-format off */
static const WbCommand commands[] = {
    {{"close-tab", close_tab_cb}, N_("Close Tab"), "<Control>w", WB_GROUP_WINDOWS,
     WB_COMMAND_NO_MENU | WB_COMMAND_NEEDS_DOCUMENT},
    {{"close-window", close_window_cb}, N_("Close Window"), "<Shift><Control>w", WB_GROUP_WINDOWS,
     WB_COMMAND_NO_MENU},
    {{"quit", quit_cb}, N_("Quit"), "<Control>q", WB_GROUP_WINDOWS, WB_COMMAND_NO_MENU},
};
/* clang-format on */

void wb_window_init_closing(WbWindow *self)
{
    wb_window_add_commands(self, commands, G_N_ELEMENTS(commands), self);
    g_signal_connect_swapped(self->tabs, "close-page", G_CALLBACK(close_page_cb), self);
    g_signal_connect(self, "close-request", G_CALLBACK(close_request_cb), NULL);
}
