#include "app/shell/window-private.h"

#include "app/document/document-file.h"
#include "app/document/parts.h"
#include "app/document/run.h"
#include "app/shell/panel.h"
#include "app/shell/recent.h"
#include "app/shell/session.h"
#include "app/shell/welcome.h"
#include "app/support/resources.h"
#include "app/support/toolkit-fixes.h"
#include "app/widgets/dialogs.h"

enum {
    PROP_DOCUMENT = 1
};

#define TOAST_SLIDE_MS 500

G_DEFINE_FINAL_TYPE(WbWindow, wb_window, ADW_TYPE_APPLICATION_WINDOW)

WbTab *wb_window_get_tab(WbWindow *self)
{
    AdwTabPage *page = self->tabs ? adw_tab_view_get_selected_page(self->tabs) : NULL;
    return page ? WB_TAB(adw_tab_page_get_child(page)) : NULL;
}

WbTab *wb_window_get_nth_tab(WbWindow *self, int index)
{
    if (index >= adw_tab_view_get_n_pages(self->tabs))
        return NULL;
    return WB_TAB(adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, index)));
}

WbDocument *wb_window_get_document(WbWindow *self)
{
    return self->document;
}

GtkWidget *wb_window_get_editor(WbWindow *self)
{
    return self->document ? wb_window_get_tab(self)->editor : NULL;
}

static void update_title(WbWindow *self)
{
    WbTab *tab = wb_window_get_tab(self);
    WbDocument *document = tab ? tab->document : NULL;
    GFile *file = document ? wb_document_get_file(document) : NULL;
    g_autofree char *folder = file ? wb_dup_folder_label(g_file_peek_path(file)) : NULL;
    g_autofree char *title =
        document ? wb_dup_document_label(document) : g_strdup(g_get_application_name());
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, folder);
    gtk_window_set_title(GTK_WINDOW(self), title);
    g_autoptr(GFile) parent = file ? g_file_get_parent(file) : NULL;
    wb_set_chooser_folder(GTK_WINDOW(self), parent);
    wb_session_changed();
}

static void set_document(WbWindow *self, WbDocument *document)
{
    if (document == self->document)
        return;
    /* The panels may use the old one until they have the new. */
    g_autoptr(WbDocument) old = self->document;
    self->document = document ? g_object_ref(document) : NULL;
    g_signal_group_set_target(self->main_signals, document);
    g_signal_group_set_target(self->run_signals, document ? wb_document_get_run(document) : NULL);
    wb_window_update_commands(self);
    for (guint i = 0; i < self->panels->len; i++)
        wb_panel_set_document(self->panels->pdata[i], document);
}

static void follow_main(WbWindow *self)
{
    WbTab *tab = wb_window_get_tab(self);
    set_document(self, tab ? wb_document_get_main(tab->document) : NULL);
    g_object_notify(G_OBJECT(self), "document");
}

/* If a tab with the focus is hidden before the window is shown, GTK 4.8 moves the focus away from
 * the next tab after the first frame. */
static void focus_editor(WbWindow *self)
{
    if (self->document && gtk_widget_get_mapped(GTK_WIDGET(self)))
        gtk_widget_grab_focus(wb_window_get_editor(self));
}

static void selected_page_cb(WbWindow *self)
{
    WbTab *tab = wb_window_get_tab(self);
    g_signal_group_set_target(self->tab_signals, tab ? tab->document : NULL);
    if (tab)
        wb_document_visit(wb_document_get_main(tab->document));
    follow_main(self);
    update_title(self);
    gtk_stack_set_visible_child_name(self->content, tab ? "work" : "welcome");
    if (!tab)
        return;
    if (wb_document_is_report(tab->document))
        wb_window_show_panel(self, "report");
    if (!self->keeps_focus)
        focus_editor(self);
}

static gboolean end_source(gpointer unused)
{
    return G_SOURCE_REMOVE;
}

static void page_detached_cb(WbWindow *self, AdwTabPage *page)
{
    WbTab *tab = WB_TAB(adw_tab_page_get_child(page));
    if (!adw_tab_view_get_is_transferring_page(self->tabs)) {
        wb_tab_give_up_changes(tab);
        wb_document_close(tab->document);
        /* Freeing the text and all that was made from it takes a turn of its own. */
        g_idle_add_full(G_PRIORITY_HIGH_IDLE, end_source, g_object_ref(page), g_object_unref);
    }
    wb_session_changed();
}

static AdwTabView *create_window_cb(WbWindow *self)
{
    WbWindow *window = wb_window_new(gtk_window_get_application(GTK_WINDOW(self)));
    gtk_window_present(GTK_WINDOW(window));
    return window->tabs;
}

/* Some file systems send no news of changes. */
static void activated_cb(WbWindow *self)
{
    if (self->document && gtk_window_is_active(GTK_WINDOW(self))) {
        wb_tab_check_disk(wb_window_get_tab(self));
        wb_document_check_inputs(self->document);
    }
}

void wb_window_show_tab(WbWindow *self, WbTab *tab)
{
    adw_tab_view_set_selected_page(self->tabs, adw_tab_view_get_page(self->tabs, GTK_WIDGET(tab)));
}

AdwTabPage *wb_window_add_page(WbWindow *self, WbDocument *document)
{
    WbTab *tab = wb_tab_new(document);
    g_signal_connect_object(document, "file-wanted", G_CALLBACK(wb_window_open_behind), tab,
                            G_CONNECT_SWAPPED);
    return adw_tab_view_append(self->tabs, GTK_WIDGET(tab));
}

void wb_window_add_document(WbWindow *self, WbDocument *document)
{
    adw_tab_view_set_selected_page(self->tabs, wb_window_add_page(self, document));
}

static void toast_dismissed_cb(WbWindow *self)
{
    self->toast_settles = 0;
}

/* A button warns whenever its action has the wrong target, even between these calls. */
static void set_toast_action(AdwToast *toast, const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    if (detailed_action)
        g_action_parse_detailed_name(detailed_action, &name, &target, NULL);
    adw_toast_set_action_name(toast, NULL);
    adw_toast_set_action_target_value(toast, target);
    adw_toast_set_action_name(toast, name);
}

/* The parameter is the text, the label of a button or "", and that button's action. */
static void toast_cb(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    WbWindow *self = window;
    const char *text, *button, *detailed_action;
    g_variant_get(parameter, "(&s&s&s)", &text, &button, &detailed_action);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    /* libadwaita 1.2 crashes if a toast is dismissed as it slides in, so that one is rewritten. */
    bool is_new = g_get_monotonic_time() >= self->toast_settles;
    if (is_new) {
        g_autoptr(AdwToast) old = g_steal_pointer(&self->toast);
        if (old)
            adw_toast_dismiss(old);
        self->toast = adw_toast_new(markup);
        self->toast_settles = g_get_monotonic_time() + TOAST_SLIDE_MS * G_TIME_SPAN_MILLISECOND;
        g_signal_connect_object(self->toast, "dismissed", G_CALLBACK(toast_dismissed_cb), self,
                                G_CONNECT_SWAPPED);
    }
    adw_toast_set_title(self->toast, markup);
    adw_toast_set_button_label(self->toast, *button ? button : NULL);
    set_toast_action(self->toast, *button ? detailed_action : NULL);
    if (is_new)
        adw_toast_overlay_add_toast(self->toasts, g_object_ref(self->toast));
}

static void close_documents(WbWindow *self)
{
    g_signal_handlers_disconnect_by_data(self->tabs, self);
    g_signal_group_set_target(self->tab_signals, NULL);
    set_document(self, NULL);
    g_object_notify(G_OBJECT(self), "document");
    WbTab *tab;
    for (int i = 0; (tab = wb_window_get_nth_tab(self, i)); i++)
        wb_tab_give_up_changes(tab);
    for (int i = 0; (tab = wb_window_get_nth_tab(self, i)); i++)
        wb_document_close(tab->document);
}

void wb_window_close_now(WbWindow *self)
{
    close_documents(self);
    gtk_window_destroy(GTK_WINDOW(self));
    wb_session_changed();
}

static void wb_window_dispose(GObject *object)
{
    WbWindow *self = WB_WINDOW(object);
    /* A notebook that outlives the window with the focus in it would try to pass the focus on. */
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    if (self->tabs)
        close_documents(self);
    self->tabs = NULL;
    g_clear_object(&self->toast);
    g_clear_handle_id(&self->moving_source, g_source_remove);
    G_OBJECT_CLASS(wb_window_parent_class)->dispose(object);
}

static void wb_window_finalize(GObject *object)
{
    WbWindow *self = WB_WINDOW(object);
    g_object_unref(self->tab_signals);
    g_object_unref(self->main_signals);
    g_object_unref(self->run_signals);
    g_ptr_array_unref(self->panels);
    g_ptr_array_unref(self->commands);
    for (WbGroup group = 0; group < WB_N_GROUPS; group++) {
        /* GTK 4.8 never frees a menu's sections, but they need not keep their items. */
        g_menu_remove_all(self->menu_groups[group]);
        g_object_unref(self->menu_groups[group]);
    }
    G_OBJECT_CLASS(wb_window_parent_class)->finalize(object);
}

static void wb_window_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_object(value, WB_WINDOW(object)->document);
}

static void wb_window_class_init(WbWindowClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->dispose = wb_window_dispose;
    object_class->finalize = wb_window_finalize;
    object_class->get_property = wb_window_get_property;
    g_object_class_install_property(object_class, PROP_DOCUMENT,
                                    g_param_spec_object("document", NULL, NULL, WB_TYPE_DOCUMENT,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));

    g_type_ensure(WB_TYPE_WELCOME);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, WB_RESOURCE("ui/shell/window.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbWindow, title);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, open_button);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, content);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, rows);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, columns);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, tabs);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, tab_bar);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, side_panels);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, second_panels);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, bottom_panels);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, header);
    gtk_widget_class_bind_template_child(widget_class, WbWindow, work);
}

static void wb_window_init(WbWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->panels = g_ptr_array_new();
    self->commands = g_ptr_array_new();
    self->main_signals = g_signal_group_new(WB_TYPE_DOCUMENT);
    self->run_signals = g_signal_group_new(WB_TYPE_RUN);
    self->tab_signals = g_signal_group_new(WB_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(self->tab_signals, "notify::main", G_CALLBACK(follow_main),
                                   self);
    g_signal_group_connect_swapped(self->tab_signals, "notify", G_CALLBACK(update_title), self);

    /* The editor needs these keys. */
    adw_tab_view_remove_shortcuts(self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME |
                                                  ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                                                  ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME |
                                                  ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
    g_signal_connect_swapped(self->tabs, "notify::selected-page", G_CALLBACK(selected_page_cb),
                             self);
    wb_window_init_tabs(self);
    g_signal_connect_swapped(self->tabs, "page-detached", G_CALLBACK(page_detached_cb), self);
    g_signal_connect_swapped(self->tabs, "create-window", G_CALLBACK(create_window_cb), self);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(activated_cb), NULL);
    g_signal_connect_after(self, "map", G_CALLBACK(focus_editor), NULL);
    wb_fix_window(GTK_WINDOW(self));
}

WbWindow *wb_window_new(GtkApplication *application)
{
    WbWindow *self = g_object_new(WB_TYPE_WINDOW, NULL);
    /* Each window has its own group, so that its dialogs do not block the others. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, GTK_WINDOW(self));

    static const WbCommand toast = {{"toast", toast_cb, "(sss)"}};
    wb_window_init_commands(self);
    wb_window_add_commands(self, &toast, 1, self);
    wb_window_init_files(self);
    wb_window_init_parts(self);
    wb_window_init_closing(self);
    wb_window_init_panels(self);
    /* The application adds the features to each window that it gets. */
    gtk_window_set_application(GTK_WINDOW(self), application);
    wb_window_finish_commands(self);
    for (guint i = 0; i < self->panels->len; i++)
        wb_panel_set_document(self->panels->pdata[i], NULL);
    selected_page_cb(self);
    return self;
}
