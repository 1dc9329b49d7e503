/* Getting documents into the window, and the commands for their files. */
#include "app/shell/window-private.h"

#include "app/document/document-file.h"
#include "app/shell/examples.h"
#include "app/shell/recent.h"
#include "app/shell/saving.h"
#include "app/shell/session.h"
#include "app/support/encodings.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "data/spreadsheet.h"

static GtkWidget *encoding_chooser_new(const char *current)
{
    GtkWidget *chooser = gtk_drop_down_new(wb_encoding_labels_new(WB_N_ENCODINGS), NULL);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(chooser), wb_encoding_find(current));
    wb_name_widget(chooser, _("Encoding"));
    return chooser;
}

static const char *chosen_encoding(GtkWidget *chooser)
{
    return wb_encoding_get_name(gtk_drop_down_get_selected(GTK_DROP_DOWN(chooser)));
}

static bool some_encoding_fits(GFile *file)
{
    const char *path = g_file_peek_path(file);
    g_autoptr(GBytes) bytes = path ? gpss_read_file(path, NULL) : NULL;
    for (guint i = 0; bytes && i < WB_N_ENCODINGS; i++) {
        g_autoptr(GpssSource) source = gpss_source_decode(bytes, "", wb_encoding_get_name(i), NULL);
        if (source)
            return true;
    }
    return false;
}

static WbDocument *open_as(WbWindow *self, GFile *file, const char *encoding);

static void open_again_cb(gpointer self, const char *answer, GtkWidget *chooser)
{
    open_as(self, g_object_get_data(G_OBJECT(chooser), "file"), chosen_encoding(chooser));
}

static void explain_failure(WbWindow *self, GFile *file, const GError *error)
{
    const char *heading = _("Could Not Open");
    if (!some_encoding_fits(file)) {
        wb_show_message(GTK_WIDGET(self), heading, error->message);
        return;
    }
    GtkWidget *chooser = encoding_chooser_new(NULL);
    g_object_set_data_full(G_OBJECT(chooser), "file", g_object_ref(file), g_object_unref);
    wb_ask_for(GTK_WIDGET(self), heading, error->message, chooser, _("_Open"), open_again_cb, self);
}

static WbDocument *open_as(WbWindow *self, GFile *file, const char *encoding)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(WbDocument) document = wb_document_open(file, encoding, &error);
    if (!document) {
        if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
            wb_recent_remove(g_file_peek_path(file));
        explain_failure(self, file, error);
        return NULL;
    }
    wb_window_add_document(self, document);
    wb_recent_add(g_file_peek_path(file));
    return document;
}

WbDocument *wb_window_open(WbWindow *self, GFile *file)
{
    WbTab *tab = wb_find_tab(file);
    if (!tab)
        return open_as(self, file, NULL);
    WbWindow *window = WB_WINDOW(gtk_widget_get_root(GTK_WIDGET(tab)));
    wb_window_show_tab(window, tab);
    gtk_window_present(GTK_WINDOW(window));
    return tab->document;
}

void wb_window_open_behind(WbTab *tab, const char *path)
{
    WbWindow *self = WB_WINDOW(gtk_widget_get_root(GTK_WIDGET(tab)));
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(WbDocument) document = wb_document_open(file, NULL, &error);
    if (document)
        wb_window_add_page(self, document);
    else
        explain_failure(self, file, error);
    wb_session_changed();
}

static bool holds_data(GFile *file)
{
    return g_file_peek_path(file) && gpss_path_is_spreadsheet(g_file_peek_path(file));
}

void wb_window_open_files(WbWindow *self, GFile *const *files, int count)
{
    for (int i = 0; i < count; i++)
        if (!holds_data(files[i]))
            wb_window_open(self, files[i]);
    for (int i = 0; i < count; i++)
        if (holds_data(files[i]))
            g_action_group_activate_action(G_ACTION_GROUP(self), "open-data-file",
                                           g_variant_new_bytestring(g_file_peek_path(files[i])));
}

static void open_path(gpointer self, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    wb_window_open_files(self, &file, 1);
}

static void open_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const WbFileType types[] = {
        {_("Models, reports and data"), "gps gpss txt gpr rtf csv tsv xlsx"},
        {_("All files")},
        {0}};
    wb_choose_open(self, _("Open a Model"), types, true, open_path, self);
}

/* The parameter is a URI or a path. */
static void open_file_cb(GSimpleAction *action, GVariant *name, gpointer self)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(name, NULL));
    wb_window_open_files(self, &file, 1);
}

static void open_example_cb(GSimpleAction *action, GVariant *name, gpointer self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(WbDocument) document = wb_example_open(g_variant_get_string(name, NULL), &error);
    if (document)
        wb_window_add_document(self, document);
    else
        wb_show_message(self, _("Could Not Open"), error->message);
}

static void new_tab_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    static int count;
    g_autofree char *title = g_strdup_printf(_("New Model %d"), ++count);
    g_autoptr(WbDocument) document = wb_document_new(title, "", NULL);
    wb_window_add_document(self, document);
}

static void save_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_tab_save(wb_window_get_tab(self), NULL);
}

static void save_as_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_tab_save_as(wb_window_get_tab(self));
}

static void export_native_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_tab_export_native(wb_window_get_tab(self));
}

static void reload_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    if (wb_document_get_file(wb_window_get_tab(self)->document))
        wb_tab_reload(wb_window_get_tab(self), NULL);
}

static void reopen_answered_cb(gpointer tab, const char *answer, GtkWidget *chooser)
{
    wb_tab_reload(tab, chosen_encoding(chooser));
}

/* The parameter is the encoding, or NULL to ask for one. */
static void reopen_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    WbTab *tab = wb_window_get_tab(self);
    const GpssSourceFormat *format = wb_document_get_format(tab->document);
    if (!wb_document_get_file(tab->document) || format->kind != GPSS_SOURCE_PLAIN) {
        wb_toast(self, _("Only a saved plain text file has a choice of encodings"));
        return;
    }
    const char *encoding = parameter ? g_variant_get_string(parameter, NULL) : format->encoding;
    if (parameter && !wb_document_is_modified(tab->document)) {
        wb_tab_reload(tab, encoding);
        return;
    }
    const char *body = wb_document_is_modified(tab->document)
                           ? _("The file will replace your unsaved changes. Undo brings them back.")
                           : _("If the comments are unreadable, try another encoding.");
    wb_ask_for(self, _("Reopen with Encoding"), body, encoding_chooser_new(encoding), _("_Reopen"),
               reopen_answered_cb, tab);
}

static gboolean drop_cb(WbWindow *self, const GValue *value)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (const GSList *item = g_value_get_boxed(value); item; item = item->next)
        g_ptr_array_add(files, item->data);
    wb_window_open_files(self, (GFile **)files->pdata, (int)files->len);
    return TRUE;
}

/* clang-format off */
static const WbCommand commands[] = {
    {{"new-tab", new_tab_cb}, N_("New Model"), "<Control>n <Control>t", WB_GROUP_FILE,
     WB_COMMAND_NO_MENU},
    {{"open", open_cb}, N_("Open a Model"), "<Control>o", WB_GROUP_FILE, WB_COMMAND_NO_MENU},
    {{"open-file", open_file_cb, "s"}},
    {{"open-example", open_example_cb, "s"}},
    {{"save", save_cb}, N_("_Save"), "<Control>s", WB_GROUP_FILE, WB_COMMAND_NEEDS_DOCUMENT},
    {{"save-as", save_as_cb}, N_("Save _As…"), "<Shift><Control>s", WB_GROUP_FILE,
     WB_COMMAND_NEEDS_DOCUMENT},
    {{"reload", reload_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
    {{"reopen-with-encoding", reopen_cb}, N_("Re_open with Encoding…"), NULL, WB_GROUP_FILE,
     WB_COMMAND_NEEDS_DOCUMENT},
    {{"use-encoding", reopen_cb, "s"}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
    {{"export-native", export_native_cb}, N_("Model for _GPSS World…"), NULL, WB_GROUP_EXPORT,
     WB_COMMAND_NEEDS_DOCUMENT},
};
/* clang-format on */

static void fill_open_menu(WbWindow *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_section(menu, NULL, wb_recent_get_menu());
    if (g_menu_model_get_n_items(wb_examples_get_menu()) > 0)
        g_menu_append_submenu(menu, _("_Examples"), wb_examples_get_menu());
    adw_split_button_set_menu_model(self->open_button, G_MENU_MODEL(menu));

    /* libadwaita 1.2 gives the arrow no name. */
    GtkWidget *arrow = gtk_widget_get_last_child(GTK_WIDGET(self->open_button));
    wb_name_widget(arrow, _("Recent Files and Examples"));
}

void wb_window_init_files(WbWindow *self)
{
    fill_open_menu(self);
    wb_window_add_commands(self, commands, G_N_ELEMENTS(commands), self);

    /* The window takes a drop ahead of the editor, which would insert the file's name. */
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
