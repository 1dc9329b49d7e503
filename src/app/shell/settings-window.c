#include "app/shell/settings-window.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/wheel.h"
#include "base/i18n.h"
#include "base/number.h"

#include <adwaita.h>

typedef enum {
    SIMULATION,
    STREAMS,
    REPORT,
    N_GROUPS
} Group;

static const char *const group_titles[N_GROUPS] = {
    N_("Simulation"),
    N_("Random Number Streams"),
    N_("Standard Report"),
};

static Group group_of(const GpssSettingInfo *setting)
{
    if (g_str_has_suffix(setting->name, "-stream"))
        return STREAMS;
    return strstr(setting->name, "report") || g_str_equal(setting->name, "decimals") ? REPORT
                                                                                     : SIMULATION;
}

static char *dup_value(GtkWidget *control)
{
    if (GTK_IS_SWITCH(control))
        return g_strdup(gtk_switch_get_active(GTK_SWITCH(control)) ? "on" : "off");
    if (GTK_IS_SPIN_BUTTON(control))
        return g_strdup(
            gpss_number_fixed(gtk_spin_button_get_value(GTK_SPIN_BUTTON(control)), 0).text);
    return g_strdup(gtk_editable_get_text(GTK_EDITABLE(control)));
}

static void changed_cb(GtkWidget *control, GParamSpec *property, WbDocument *document)
{
    const GpssSettingInfo *setting = g_object_get_data(G_OBJECT(control), "setting");
    GpssSettings settings = wb_document_get_settings(document);
    g_autofree char *value = dup_value(control);
    g_autoptr(GError) error = NULL;
    if (gpss_settings_set(&settings, setting->name, value, &error))
        wb_document_set_settings(document, &settings);
    wb_widget_set_class(control, "error", error != NULL);
    g_autofree char *problem = g_markup_escape_text(error ? error->message : "", -1);
    adw_action_row_set_subtitle(
        ADW_ACTION_ROW(gtk_widget_get_ancestor(control, ADW_TYPE_ACTION_ROW)), problem);
}

static GtkWidget *control_new(const GpssSettingInfo *setting, WbDocument *document)
{
    GpssSettings settings = wb_document_get_settings(document);
    double value = gpss_settings_get_number(&settings, setting);
    GtkWidget *control;
    const char *signal;
    if (setting->type == GPSS_SETTING_REAL) {
        control = g_object_new(GTK_TYPE_ENTRY, "text", gpss_number_editable(value).text, NULL);
        signal = "notify::text";
    } else if (setting->type == GPSS_SETTING_INTEGER) {
        control = gtk_spin_button_new_with_range(setting->minimum, setting->maximum, setting->step);
        g_object_set(control, "value", value, "width-chars", 5, "snap-to-ticks", TRUE, NULL);
        wb_wheel_ignore(control);
        signal = "notify::value";
    } else {
        control = g_object_new(GTK_TYPE_SWITCH, "active", value != 0, NULL);
        signal = "notify::active";
    }
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    g_object_set_data(G_OBJECT(control), "setting", (gpointer)setting);
    g_signal_connect_object(control, signal, G_CALLBACK(changed_cb), document, 0);
    return control;
}

static AdwPreferencesGroup *group_new(Group kind, WbDocument *document)
{
    AdwPreferencesGroup *group =
        g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(group_titles[kind]), NULL);
    int32_t count;
    const GpssSettingInfo *settings = gpss_settings_list(&count);
    for (const GpssSettingInfo *setting = settings; setting < settings + count; setting++) {
        if (group_of(setting) != kind)
            continue;
        GtkWidget *control = control_new(setting, document);
        AdwActionRow *row =
            g_object_new(ADW_TYPE_ACTION_ROW, "title", _(setting->description), NULL);
        adw_action_row_add_suffix(row, control);
        adw_action_row_set_activatable_widget(row, control);
        adw_preferences_group_add(group, GTK_WIDGET(row));
    }
    return group;
}

void wb_show_model_settings(GtkWindow *parent, WbDocument *document)
{
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    for (Group kind = 0; kind < N_GROUPS; kind++)
        adw_preferences_page_add(page, group_new(kind, document));

    g_autofree char *title =
        g_strdup_printf(_("Settings of “%s”"), wb_document_get_title(document));
    /* Not an AdwPreferencesWindow, whose rows libadwaita 1.2 never frees. */
    GtkWindow *window = wb_dialog_window_new(parent, title, GTK_WIDGET(page), 640);
    g_signal_connect_object(document, "closed", G_CALLBACK(gtk_window_close), window,
                            G_CONNECT_SWAPPED);
    gtk_window_present(window);
}
