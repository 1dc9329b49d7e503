#include "app/shell/session.h"

#include "app/document/document-file.h"
#include "app/document/parts.h"
#include "app/shell/drafts.h"
#include "app/shell/window-private.h"

enum {
    DELAY_MS = 500,
    MIN_PANE = 40
};

static guint timer;
static bool in_progress;

GPtrArray *wb_list_windows(void)
{
    GPtrArray *windows = g_ptr_array_new();
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    for (const GList *link = gtk_application_get_windows(application); link; link = link->next)
        if (WB_IS_WINDOW(link->data))
            g_ptr_array_add(windows, link->data);
    return windows;
}

static GPtrArray *list_tabs(void)
{
    g_autoptr(GPtrArray) windows = wb_list_windows();
    GPtrArray *tabs = g_ptr_array_new();
    WbTab *tab;
    for (guint i = 0; i < windows->len; i++)
        for (int n = 0; (tab = wb_window_get_nth_tab(windows->pdata[i], n)); n++)
            g_ptr_array_add(tabs, tab);
    return tabs;
}

static char *dup_real_path(GFile *file)
{
    const char *path = file ? g_file_peek_path(file) : NULL;
    return path ? gpss_real_path(path, false) : NULL;
}

WbTab *wb_find_tab(GFile *file)
{
    g_autofree char *wanted = dup_real_path(file);
    g_autoptr(GPtrArray) tabs = list_tabs();
    for (guint i = 0; wanted && i < tabs->len; i++) {
        WbTab *tab = tabs->pdata[i];
        g_autofree char *path = dup_real_path(wb_document_get_file(tab->document));
        if (g_strcmp0(path, wanted) == 0)
            return tab;
    }
    return NULL;
}

WbTab *wb_find_document_page(WbDocument *document)
{
    g_autoptr(GPtrArray) tabs = list_tabs();
    for (guint i = 0; i < tabs->len; i++)
        if (WB_TAB(tabs->pdata[i])->document == document)
            return tabs->pdata[i];
    return NULL;
}

static char *dup_session_path(void)
{
    g_autofree char *folder = wb_make_state_folder("");
    return g_build_filename(folder, "session.ini", NULL);
}

/* The properties that make up a window's shape; each is an integer or a boolean. */
typedef struct {
    const char *key;
    gpointer object;
    const char *property;
    int minimum;
} Measure;

enum {
    N_MEASURES = 6
};

static void list_measures(WbWindow *window, Measure measures[N_MEASURES])
{
    const Measure all[N_MEASURES] = {
        {"width", window, "default-width", MIN_PANE},
        {"height", window, "default-height", MIN_PANE},
        {"maximized", window, "maximized"},
        {"editor-width", window->columns, "position", MIN_PANE},
        {"side-panels", window->side_panels, "visible"},
        {"bottom-panels", window->bottom_panels, "visible"},
    };
    memcpy(measures, all, sizeof all);
}

static const char *const height_keys[WB_BOTTOM_COLLAPSED] = {
    [WB_BOTTOM_LOW] = "editor-height",
    [WB_BOTTOM_TALL] = "editor-height-over-tall",
};

static void save_shape(GKeyFile *session, const char *group, WbWindow *window)
{
    Measure measures[N_MEASURES];
    list_measures(window, measures);
    for (const Measure *measure = measures; measure < measures + N_MEASURES; measure++) {
        int value = 0;
        g_object_get(measure->object, measure->property, &value, NULL);
        g_key_file_set_integer(session, group, measure->key, value);
    }
    for (WbBottomSize size = 0; size < WB_BOTTOM_COLLAPSED; size++)
        g_key_file_set_integer(session, group, height_keys[size],
                               wb_window_get_editor_height(window, size));
}

static void restore_shape(GKeyFile *session, const char *group, WbWindow *window)
{
    Measure measures[N_MEASURES];
    list_measures(window, measures);
    for (const Measure *measure = measures; measure < measures + N_MEASURES; measure++) {
        g_autoptr(GError) error = NULL;
        int value = g_key_file_get_integer(session, group, measure->key, &error);
        if (!error && value >= measure->minimum && value <= G_MAXINT16)
            g_object_set(measure->object, measure->property, value, NULL);
    }
    for (WbBottomSize size = 0; size < WB_BOTTOM_COLLAPSED; size++) {
        int height = g_key_file_get_integer(session, group, height_keys[size], NULL);
        if (height >= MIN_PANE && height <= G_MAXINT16)
            wb_window_set_editor_height(window, size, height);
    }
}

/* A tab is a group of its own, after that of its window. */
static void save_tab(GKeyFile *session, const char *group, WbDocument *document, bool current)
{
    g_autofree char *uri = g_file_get_uri(wb_document_get_file(document));
    const char *encoding = wb_document_get_chosen_encoding(document);
    int cursor = 0;
    g_object_get(wb_document_get_buffer(document), "cursor-position", &cursor, NULL);
    g_key_file_set_string(session, group, "uri", uri);
    g_key_file_set_integer(session, group, "cursor", cursor);
    g_key_file_set_boolean(session, group, "current", current);
    g_autoptr(GPtrArray) models = wb_document_list_models(document);
    if (models->len > 0 || wb_document_is_alone(document))
        g_key_file_set_boolean(session, group, "alone", wb_document_is_alone(document));
    if (encoding)
        g_key_file_set_string(session, group, "encoding", encoding);
}

/* A file that has gone since is passed over. */
static void restore_tab(GKeyFile *session, const char *group, WbWindow *window)
{
    g_autofree char *uri = g_key_file_get_string(session, group, "uri", NULL);
    g_autofree char *encoding = g_key_file_get_string(session, group, "encoding", NULL);
    g_autoptr(GFile) file = g_file_new_for_uri(uri ? uri : "");
    g_autoptr(WbDocument) document =
        wb_find_tab(file) ? NULL : wb_document_open(file, encoding, NULL);
    if (!document)
        return;

    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(wb_document_get_buffer(document));
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_offset(buffer, &cursor,
                                       g_key_file_get_integer(session, group, "cursor", NULL));
    gtk_text_buffer_place_cursor(buffer, &cursor);
    if (g_key_file_has_key(session, group, "alone", NULL))
        wb_document_set_alone(document, g_key_file_get_boolean(session, group, "alone", NULL));
    WbTab *current = wb_window_get_tab(window);
    wb_window_add_document(window, document);
    if (current && !g_key_file_get_boolean(session, group, "current", NULL))
        wb_window_show_tab(window, current);
}

static void save_window(GKeyFile *session, WbWindow *window, guint number)
{
    g_autofree char *group = g_strdup_printf("Window %u", number);
    save_shape(session, group, window);
    WbTab *tab;
    for (int i = 0; (tab = wb_window_get_nth_tab(window, i)); i++) {
        g_autofree char *tab_group = g_strdup_printf("Tab %u.%d", number, i + 1);
        if (wb_document_get_file(tab->document))
            save_tab(session, tab_group, tab->document, tab == wb_window_get_tab(window));
    }
}

/* Losing it loses no work, so a failure is passed over. */
static void save_session(gpointer unused)
{
    g_clear_handle_id(&timer, g_source_remove);
    g_autoptr(GKeyFile) session = g_key_file_new();
    g_autoptr(GPtrArray) windows = wb_list_windows();
    for (guint i = 1; i <= windows->len; i++)
        save_window(session, windows->pdata[windows->len - i], i);
    g_autofree char *path = dup_session_path();
    g_key_file_save_to_file(session, path, NULL);
}

void wb_session_restore(GtkApplication *application)
{
    if (in_progress)
        return;
    g_autofree char *path = dup_session_path();
    g_autoptr(GKeyFile) session = g_key_file_new();
    g_key_file_load_from_file(session, path, G_KEY_FILE_NONE, NULL);
    bool with_tabs = g_settings_get_boolean(wb_get_preferences(), "restore-session");

    WbWindow *window = wb_window_new(application);
    g_auto(GStrv) groups = g_key_file_get_groups(session, NULL);
    for (char **group = groups; *group; group++) {
        if (g_str_has_prefix(*group, "Window")) {
            if (window->document)
                window = wb_window_new(application);
            restore_shape(session, *group, window);
        } else if (with_tabs) {
            restore_tab(session, *group, window);
        }
    }
    wb_drafts_recover(window);
    in_progress = true;
}

void wb_session_changed(void)
{
    if (in_progress && !timer)
        timer = g_timeout_add_once(DELAY_MS, save_session, NULL);
}

void wb_session_end(void)
{
    if (in_progress)
        save_session(NULL);
    in_progress = false;
    g_autoptr(GPtrArray) windows = wb_list_windows();
    for (guint i = 0; i < windows->len; i++)
        wb_window_close_now(windows->pdata[i]);

    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    for (GtkWindow *other; (other = gtk_application_get_active_window(application));)
        gtk_window_destroy(other);
}

void wb_session_interrupt(void)
{
    g_autoptr(GPtrArray) tabs = list_tabs();
    for (guint i = 0; i < tabs->len; i++)
        wb_drafts_leave(WB_TAB(tabs->pdata[i])->document);
    wb_session_end();
}
