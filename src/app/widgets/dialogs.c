#include "app/widgets/dialogs.h"

#include "app/widgets/controls.h"
#include "base/i18n.h"

#include <string.h>

static GtkWindow *window_of(GtkWidget *widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    return GTK_IS_WINDOW(root) ? GTK_WINDOW(root) : NULL;
}

/* The window that the widget's dialog, if it is in one, stands over. */
static GtkWindow *main_window_of(GtkWidget *widget)
{
    GtkWindow *window = window_of(widget);
    while (window && !GTK_IS_APPLICATION_WINDOW(window))
        window = gtk_window_get_transient_for(window);
    return window;
}

void wb_toast_with_action(GtkWidget *parent, const char *text, const char *button,
                          const char *detailed_action)
{
    GtkWindow *window = main_window_of(parent);
    if (window)
        gtk_widget_activate_action(GTK_WIDGET(window), "win.toast", "(sss)", text, button,
                                   detailed_action);
}

void wb_toast(GtkWidget *parent, const char *text)
{
    wb_toast_with_action(parent, text, "", "");
}

static AdwMessageDialog *message_dialog_new(GtkWidget *parent, const char *heading,
                                            const char *body, const char *dismissal)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(window_of(parent), heading, body));
    wb_name_widget(dialog, heading);
    /* "close" is also what Escape answers. */
    adw_message_dialog_add_response(dialog, "close", dismissal);
    adw_message_dialog_set_default_response(dialog, "close");
    return dialog;
}

void wb_show_message(GtkWidget *parent, const char *heading, const char *body)
{
    wb_show_message_with(parent, heading, body, NULL);
}

void wb_show_message_with(GtkWidget *parent, const char *heading, const char *body,
                          GtkWidget *extra)
{
    AdwMessageDialog *dialog = message_dialog_new(parent, heading, body, _("_Close"));
    adw_message_dialog_set_extra_child(dialog, extra);
    gtk_window_present(GTK_WINDOW(dialog));
}

GtkWindow *wb_dialog_window_new(GtkWindow *parent, const char *title, GtkWidget *page, int width)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_vexpand(page, TRUE);
    gtk_box_append(GTK_BOX(content), adw_header_bar_new());
    gtk_box_append(GTK_BOX(content), page);

    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    GtkWidget *window = g_object_new(ADW_TYPE_WINDOW, "title", title, "content", content, "modal",
                                     TRUE, "transient-for", parent, "destroy-with-parent", TRUE,
                                     "default-width", width, "default-height", 576, NULL);
    gtk_widget_add_controller(window, keys);
    return GTK_WINDOW(window);
}

void wb_show_lasting_window(GtkWindow *window, GtkWindow *parent)
{
    gtk_window_set_hide_on_close(window, TRUE);
    gtk_window_set_destroy_with_parent(window, FALSE);
    gtk_window_set_transient_for(window, parent);
    gtk_window_present(window);
}

/* Who waits for a dialog. It is kept on the dialog. */
typedef struct {
    GWeakRef owner, parent;
    WbAnswerFunc answered;
    WbFileFunc chosen;
    char *path;
    const char *answer;
    GtkWidget *extra;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    g_weak_ref_clear(&request->owner);
    g_weak_ref_clear(&request->parent);
    g_free(request->path);
    g_clear_object(&request->extra);
    g_free(request);
}

static Request *add_request(gpointer dialog, GtkWidget *parent, gpointer owner)
{
    Request *request = g_new0(Request, 1);
    g_weak_ref_init(&request->owner, owner);
    g_weak_ref_init(&request->parent, parent);
    g_object_set_data_full(dialog, "request", request, request_free);
    return request;
}

static gboolean deliver_answer(gpointer data)
{
    Request *request = data;
    g_autoptr(GObject) owner = g_weak_ref_get(&request->owner);
    if (owner && request->chosen)
        request->chosen(owner, request->path);
    else if (owner)
        request->answered(owner, request->answer, request->extra);
    return G_SOURCE_REMOVE;
}

/* The answer may close the parent window, which the dialog must not outlive; so it goes first. */
static void answered_cb(AdwMessageDialog *dialog, const char *id)
{
    Request *request =
        g_str_equal(id, "close") ? NULL : g_object_steal_data(G_OBJECT(dialog), "request");
    if (!request)
        return;
    request->answer = g_intern_string(id);
    g_set_object(&request->extra, adw_message_dialog_get_extra_child(dialog));
    g_idle_add_full(G_PRIORITY_HIGH, deliver_answer, request, request_free);
}

GtkWidget *wb_ask(GtkWidget *parent, const char *heading, const char *body, GtkWidget *extra,
                  const WbAnswer *answers, WbAnswerFunc callback, gpointer owner)
{
    AdwMessageDialog *dialog = message_dialog_new(parent, heading, body, _("_Cancel"));
    for (const WbAnswer *answer = answers; answer->id; answer++) {
        adw_message_dialog_add_response(dialog, answer->id, answer->label);
        adw_message_dialog_set_response_appearance(dialog, answer->id, answer->appearance);
        if (answer->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, answer->id);
    }
    adw_message_dialog_set_extra_child(dialog, extra);
    Request *request = add_request(dialog, parent, owner);
    request->answered = callback;
    g_signal_connect(dialog, "response", G_CALLBACK(answered_cb), NULL);
    gtk_window_present(GTK_WINDOW(dialog));
    if (extra && !gtk_widget_grab_focus(extra))
        gtk_widget_child_focus(extra, GTK_DIR_TAB_FORWARD);
    return GTK_WIDGET(dialog);
}

GtkWidget *wb_ask_for(GtkWidget *parent, const char *heading, const char *body, gpointer extra,
                      const char *answer, WbAnswerFunc callback, gpointer owner)
{
    const WbAnswer answers[] = {{"accept", answer, ADW_RESPONSE_SUGGESTED}, {0}};
    return wb_ask(parent, heading, body, extra, answers, callback, owner);
}

void wb_enable_answer(GtkWidget *dialog, bool enabled)
{
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(dialog), "accept", enabled);
}

/* Unlike the "3" of "lab 1.3", a suffix has a letter in it. */
static const char *find_suffix(const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot || !g_ascii_isalpha(dot[1]))
        return NULL;
    for (const char *at = dot + 1; *at; at++)
        if (!g_ascii_isalnum(*at))
            return NULL;
    return dot + 1;
}

static char **chosen_suffixes(GtkFileChooser *chooser)
{
    GtkFileFilter *filter = gtk_file_chooser_get_filter(chooser);
    return filter ? g_object_get_data(G_OBJECT(filter), "suffixes") : NULL;
}

static void filter_changed_cb(GtkFileChooser *chooser)
{
    char **suffixes = chosen_suffixes(chooser);
    g_autofree char *name = gtk_file_chooser_get_current_name(chooser);
    const char *suffix = name ? find_suffix(name) : NULL;
    if (!suffixes || !suffix || g_strv_contains((const char *const *)suffixes, suffix))
        return;
    name[suffix - name] = '\0';
    g_autofree char *changed = g_strconcat(name, suffixes[0], NULL);
    gtk_file_chooser_set_current_name(chooser, changed);
}

/* The chooser has confirmed replacing only the name as it was typed. */
static void confirm_replacing(GtkWidget *parent, const char *path, WbFileFunc callback,
                              gpointer owner)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf(_("A file named “%s” already exists."), name);
    const WbAnswer answers[] = {{"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {0}};
    GtkWidget *dialog = wb_ask(parent, _("Replace the File?"), body, NULL, answers, NULL, owner);
    Request *request = g_object_get_data(G_OBJECT(dialog), "request");
    request->chosen = callback;
    request->path = g_strdup(path);
}

static void deliver(GtkFileChooser *chooser, GFile *file, Request *request)
{
    g_autoptr(GObject) owner = g_weak_ref_get(&request->owner);
    g_autoptr(GtkWidget) parent = g_weak_ref_get(&request->parent);
    if (!owner || !parent)
        return;
    const char *path = g_file_peek_path(file);
    if (!path) {
        wb_show_message(parent, _("Not on This Computer"), _("Choose a local folder."));
        return;
    }
    char **suffixes = chosen_suffixes(chooser);
    bool saving = gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
    if (!saving || !suffixes || find_suffix(path)) {
        request->chosen(owner, path);
        return;
    }
    g_autofree char *completed = g_strconcat(path, ".", suffixes[0], NULL);
    if (g_file_test(completed, G_FILE_TEST_EXISTS))
        confirm_replacing(parent, completed, request->chosen, owner);
    else
        request->chosen(owner, completed);
}

/* A system's chooser blocks its window only once it has appeared, so a second key may come first.
 */
#define CHOOSING_KEY "is-choosing"

static bool is_choosing(GtkWidget *parent)
{
    return window_of(parent) && g_object_get_data(G_OBJECT(window_of(parent)), CHOOSING_KEY);
}

static void set_choosing(GtkFileChooser *chooser, bool choosing)
{
    GtkWindow *window = gtk_native_dialog_get_transient_for(GTK_NATIVE_DIALOG(chooser));
    if (window)
        g_object_set_data(G_OBJECT(window), CHOOSING_KEY, GINT_TO_POINTER(choosing));
}

static void chosen_cb(GtkFileChooser *chooser, int response, Request *request)
{
    set_choosing(chooser, false);
    if (response == GTK_RESPONSE_ACCEPT) {
        g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
        for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
            g_autoptr(GFile) file = g_list_model_get_item(files, i);
            deliver(chooser, file, request);
        }
    }
    g_object_unref(chooser);
}

static void add_filter(GtkFileChooser *chooser, const WbFileType *type)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, type->name);
    char **suffixes = type->suffixes ? g_strsplit(type->suffixes, " ", -1) : NULL;
    for (char **suffix = suffixes; suffix && *suffix; suffix++)
        gtk_file_filter_add_suffix(filter, *suffix);
    if (!suffixes)
        gtk_file_filter_add_pattern(filter, "*");
    g_object_set_data_full(G_OBJECT(filter), "suffixes", suffixes, (GDestroyNotify)g_strfreev);
    gtk_file_chooser_add_filter(chooser, filter);
}

void wb_set_chooser_folder(GtkWindow *window, GFile *folder)
{
    g_object_set_data_full(G_OBJECT(window), "chooser-folder", folder ? g_object_ref(folder) : NULL,
                           g_object_unref);
}

static void set_first_folder(GtkFileChooser *chooser, GtkWidget *parent)
{
    GtkWindow *window = main_window_of(parent);
    GFile *folder = window ? g_object_get_data(G_OBJECT(window), "chooser-folder") : NULL;
    if (folder && g_file_query_exists(folder, NULL))
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
}

static GtkFileChooser *chooser_new(GtkWidget *parent, const char *title,
                                   GtkFileChooserAction action, const WbFileType *types,
                                   WbFileFunc callback, gpointer owner)
{
    GtkFileChooser *chooser =
        GTK_FILE_CHOOSER(gtk_file_chooser_native_new(title, window_of(parent), action, NULL, NULL));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    set_choosing(chooser, true);
    for (const WbFileType *type = types; type && type->name; type++)
        add_filter(chooser, type);
    set_first_folder(chooser, parent);
    Request *request = add_request(chooser, parent, owner);
    request->chosen = callback;
    g_signal_connect(chooser, "response", G_CALLBACK(chosen_cb), request);
    return chooser;
}

void wb_choose_open(GtkWidget *parent, const char *title, const WbFileType *types, bool several,
                    WbFileFunc callback, gpointer owner)
{
    if (is_choosing(parent))
        return;
    GtkFileChooser *chooser =
        chooser_new(parent, title, GTK_FILE_CHOOSER_ACTION_OPEN, types, callback, owner);
    gtk_file_chooser_set_select_multiple(chooser, several);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

/* Where the desktop has no chooser, GTK shows the window that it made along with the native one,
 * which does not pass on that window's notifications. */
static void follow_filter(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    g_autoptr(GObject) newest =
        g_list_model_get_item(windows, g_list_model_get_n_items(windows) - 1);
    if (GTK_IS_FILE_CHOOSER(newest))
        g_signal_connect(newest, "notify::filter", G_CALLBACK(filter_changed_cb), NULL);
}

void wb_choose_save(GtkWidget *parent, const char *title, const char *suggested_name,
                    const WbFileType *types, WbFileFunc callback, gpointer owner)
{
    if (is_choosing(parent))
        return;
    GtkFileChooser *chooser =
        chooser_new(parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, types, callback, owner);
    gtk_file_chooser_set_current_name(chooser, suggested_name);
    follow_filter();
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void wb_choose_folder(GtkWidget *parent, const char *title, WbFileFunc callback, gpointer owner)
{
    if (is_choosing(parent))
        return;
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(
        chooser_new(parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, callback, owner)));
}

void wb_report_saved(GtkWidget *parent, const char *path, const GError *error)
{
    if (error) {
        wb_show_message(parent, _("Could Not Save"), error->message);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *text = g_strdup_printf(_("Saved “%s”"), name);
    wb_toast(parent, text);
}

GdkRGBA wb_widget_get_color(GtkWidget *widget)
{
    GdkRGBA color;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
    return color;
}
