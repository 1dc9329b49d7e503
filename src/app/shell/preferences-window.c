#include "app/shell/preferences-window.h"

#include "app/support/encodings.h"
#include "app/support/preferences.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

#define WB_TYPE_PREFERENCES_WINDOW (wb_preferences_window_get_type())
G_DECLARE_FINAL_TYPE(WbPreferencesWindow, wb_preferences_window, WB, PREFERENCES_WINDOW,
                     AdwPreferencesWindow)

struct _WbPreferencesWindow {
    AdwPreferencesWindow parent;
    AdwComboRow *language, *style, *code_page;
    GtkWidget *font, *restore, *world_faults;
    GtkListBox *folders;
};

G_DEFINE_FINAL_TYPE(WbPreferencesWindow, wb_preferences_window, ADW_TYPE_PREFERENCES_WINDOW)

/* In the order of the template's list. */
static const char *const languages[] = {NULL, "uk", "en"};

static void language_cb(WbPreferencesWindow *self)
{
    g_autoptr(GError) error = NULL;
    if (wb_set_preferred_language(languages[adw_combo_row_get_selected(self->language)], &error))
        adw_action_row_set_subtitle(ADW_ACTION_ROW(self->language),
                                    _("Takes effect at the next start"));
    else
        wb_show_message(GTK_WIDGET(self), _("Could Not Save"), error->message);
}

static void style_cb(AdwComboRow *row)
{
    g_settings_set_enum(wb_get_preferences(), "style", (int)adw_combo_row_get_selected(row));
}

static void code_page_cb(AdwComboRow *row)
{
    g_settings_set_string(wb_get_preferences(), "code-page",
                          wb_encoding_get_name(adw_combo_row_get_selected(row)));
}

/* The row's own label stops at 20 letters, which cuts the name of the code page off. */
static void bind_code_page_cb(GtkListItemFactory *factory, GtkListItem *item)
{
    const char *label = gtk_string_object_get_string(gtk_list_item_get_item(item));
    gtk_list_item_set_child(item,
                            g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL));
}

static void init_code_page(AdwComboRow *row)
{
    g_autoptr(GListModel) labels = wb_encoding_labels_new(WB_N_CODE_PAGES);
    g_autofree char *current = g_settings_get_string(wb_get_preferences(), "code-page");
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "bind", G_CALLBACK(bind_code_page_cb), NULL);
    adw_combo_row_set_factory(row, factory);
    adw_combo_row_set_model(row, labels);
    adw_combo_row_set_selected(row, wb_encoding_find(current));
    g_signal_connect(row, "notify::selected", G_CALLBACK(code_page_cb), NULL);
}

static void set_folder_allowed(const char *path, bool allowed)
{
    g_auto(GStrv) old = g_settings_get_strv(wb_get_preferences(), "allowed-folders");
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    for (char **folder = old; *folder; folder++)
        if (!g_str_equal(*folder, path))
            g_ptr_array_add(folders, *folder);
    if (allowed)
        g_ptr_array_add(folders, (gpointer)path);
    g_ptr_array_add(folders, NULL);
    g_settings_set_strv(wb_get_preferences(), "allowed-folders", (const char **)folders->pdata);
}

static void folder_chosen_cb(gpointer self, const char *path)
{
    if (g_utf8_validate(path, -1, NULL))
        set_folder_allowed(path, true);
    else
        wb_show_message(self, _("Could Not Save"),
                        _("The folder’s name is not in UTF-8. Rename it first."));
}

static void add_folder_cb(GtkWidget *self)
{
    wb_choose_folder(self, _("Allow a Folder"), folder_chosen_cb, self);
}

static void remove_folder_cb(AdwPreferencesRow *row)
{
    set_folder_allowed(adw_preferences_row_get_title(row), false);
}

static GtkWidget *folder_row_new(const char *path)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), path);
    GtkWidget *button = wb_icon_button_new("list-remove-symbolic", _("Remove Folder"));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(remove_folder_cb), row);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
    return row;
}

static void fill_folders(GtkListBox *list)
{
    wb_list_box_empty(list);
    g_auto(GStrv) folders = g_settings_get_strv(wb_get_preferences(), "allowed-folders");
    for (char **folder = folders; *folder; folder++)
        gtk_list_box_append(list, folder_row_new(*folder));
    gtk_widget_set_visible(GTK_WIDGET(list), *folders != NULL);
}

static gboolean is_monospace(const PangoFontFamily *family, const PangoFontFace *face,
                             gpointer data)
{
    return pango_font_family_is_monospace((PangoFontFamily *)family);
}

static void wb_preferences_window_class_init(WbPreferencesWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                WB_RESOURCE("ui/shell/preferences-window.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbPreferencesWindow, language);
    gtk_widget_class_bind_template_child(widget_class, WbPreferencesWindow, style);
    gtk_widget_class_bind_template_child(widget_class, WbPreferencesWindow, code_page);
    gtk_widget_class_bind_template_child(widget_class, WbPreferencesWindow, font);
    gtk_widget_class_bind_template_child(widget_class, WbPreferencesWindow, restore);
    gtk_widget_class_bind_template_child(widget_class, WbPreferencesWindow, world_faults);
    gtk_widget_class_bind_template_child(widget_class, WbPreferencesWindow, folders);
    gtk_widget_class_bind_template_callback(widget_class, add_folder_cb);
}

static void wb_preferences_window_init(WbPreferencesWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GSettings *preferences = wb_get_preferences();

    for (guint i = 0; i < G_N_ELEMENTS(languages); i++)
        if (g_strcmp0(languages[i], wb_get_preferred_language()) == 0)
            adw_combo_row_set_selected(self->language, i);
    g_signal_connect_swapped(self->language, "notify::selected", G_CALLBACK(language_cb), self);
    adw_combo_row_set_selected(self->style, g_settings_get_enum(preferences, "style"));
    g_signal_connect(self->style, "notify::selected", G_CALLBACK(style_cb), NULL);
    init_code_page(self->code_page);

    gtk_font_chooser_set_filter_func(GTK_FONT_CHOOSER(self->font), is_monospace, NULL, NULL);
    g_settings_bind(preferences, "font", self->font, "font", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(preferences, "restore-session", self->restore, "active",
                    G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(preferences, "gpss-world-faults", self->world_faults, "active",
                    G_SETTINGS_BIND_DEFAULT);
    g_signal_connect_object(preferences, "changed::allowed-folders", G_CALLBACK(fill_folders),
                            self->folders, G_CONNECT_SWAPPED);
    fill_folders(self->folders);
}

void wb_show_preferences(GtkWindow *parent)
{
    static GtkWindow *window;
    if (!window)
        window = g_object_new(WB_TYPE_PREFERENCES_WINDOW, NULL);
    wb_show_lasting_window(window, parent);
}
