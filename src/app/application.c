#include "app/application.h"

#include "app/document/run.h"
#include "app/shell/examples.h"
#include "app/shell/session.h"
#include "app/shell/window-private.h"
#include "app/support/platform.h"
#include "app/support/resources.h"
#include "app/support/toolkit-fixes.h"
#include "base/i18n.h"
#include "base/platform.h"

struct _WbApplication {
    AdwApplication parent;
};

G_DEFINE_FINAL_TYPE(WbApplication, wb_application, ADW_TYPE_APPLICATION)

/* Each feature brings its own style sheet. */
static void load_style_sheets(const char *folder)
{
    g_auto(GStrv) names = g_resources_enumerate_children(folder, 0, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_strconcat(folder, *name, NULL);
        if (g_str_has_suffix(path, "/")) {
            load_style_sheets(path);
        } else if (g_str_has_suffix(path, ".css")) {
            g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
            gtk_css_provider_load_from_resource(provider, path);
            gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                       GTK_STYLE_PROVIDER(provider),
                                                       GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
        }
    }
}

static void apply_style(GSettings *preferences)
{
    const AdwColorScheme schemes[] = {wb_platform_prefers_dark() ? ADW_COLOR_SCHEME_PREFER_DARK
                                                                 : ADW_COLOR_SCHEME_DEFAULT,
                                      ADW_COLOR_SCHEME_FORCE_LIGHT, ADW_COLOR_SCHEME_FORCE_DARK};
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       schemes[g_settings_get_enum(preferences, "style")]);
}

static void quit_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_quit();
}

static void example_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    GMenuModel *examples = wb_examples_get_menu();
    if (g_menu_model_get_n_items(examples) == 0)
        return;
    g_autoptr(GVariant) name =
        g_menu_model_get_item_attribute_value(examples, 0, G_MENU_ATTRIBUTE_TARGET, NULL);
    wb_session_restore(self);
    g_autoptr(GPtrArray) windows = wb_list_windows();
    g_action_group_activate_action(windows->pdata[0], "open-example", name);
}

static void wb_application_startup(GApplication *application)
{
    G_APPLICATION_CLASS(wb_application_parent_class)->startup(application);
    wb_platform_start();
    gtk_source_init();
    wb_fix_toolkit();
    /* Panels connect to these types' signals before there is any instance. */
    g_type_class_unref(g_type_class_ref(WB_TYPE_DOCUMENT));
    g_type_class_unref(g_type_class_ref(WB_TYPE_RUN));
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                     WB_RESOURCE("data/icons"));
    gtk_window_set_default_icon_name(GPSS_APP_ID);
    load_style_sheets(WB_RESOURCE(""));
    g_signal_connect(wb_get_preferences(), "changed::style", G_CALLBACK(apply_style), NULL);
    apply_style(wb_get_preferences());

    static const GActionEntry actions[] = {{"quit", quit_cb}, {"example", example_cb}};
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    gpss_platform_call_at_termination(wb_session_interrupt);
}

static void wb_application_shutdown(GApplication *application)
{
    wb_session_interrupt();
    g_settings_sync();
    G_APPLICATION_CLASS(wb_application_parent_class)->shutdown(application);
}

static void wb_application_open(GApplication *application, GFile **files, int count,
                                const char *hint)
{
    wb_session_restore(GTK_APPLICATION(application));
    g_autoptr(GPtrArray) windows = wb_list_windows();
    for (guint i = windows->len; i-- > 1;)
        gtk_widget_set_visible(windows->pdata[i], TRUE);
    gtk_window_present(windows->pdata[0]);
    wb_window_open_files(windows->pdata[0], files, count);
}

static void wb_application_activate(GApplication *application)
{
    wb_application_open(application, NULL, 0, "");
}

static int wb_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (g_variant_dict_contains(options, "version")) {
        g_print("%s %s\n", GETTEXT_PACKAGE, GPSS_VERSION);
        return EXIT_SUCCESS;
    }
    if (g_variant_dict_contains(options, "example") &&
        g_application_register(application, NULL, NULL))
        g_action_group_activate_action(G_ACTION_GROUP(application), "example", NULL);
    return -1;
}

static void wb_application_window_added(GtkApplication *application, GtkWindow *window)
{
    GTK_APPLICATION_CLASS(wb_application_parent_class)->window_added(application, window);
    if (WB_IS_WINDOW(window))
        wb_add_features(WB_WINDOW(window));
}

static void wb_application_class_init(WbApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    application_class->startup = wb_application_startup;
    application_class->shutdown = wb_application_shutdown;
    application_class->activate = wb_application_activate;
    application_class->open = wb_application_open;
    application_class->handle_local_options = wb_application_handle_local_options;
    GTK_APPLICATION_CLASS(class)->window_added = wb_application_window_added;
}

static void wb_application_init(WbApplication *self)
{
    GApplication *application = G_APPLICATION(self);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_add_main_option(application, "example", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Open a copy of the first example"), NULL);
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Show the version"), NULL);
}

WbApplication *wb_application_new(void)
{
    /* GTK would otherwise undo the decimal point that gpss_language_init() has set. */
    gtk_disable_setlocale();
    wb_register_resource();
    g_set_application_name("GPSS Workbench");
    return g_object_new(WB_TYPE_APPLICATION, "application-id", GPSS_APP_ID, "flags",
                        G_APPLICATION_HANDLES_OPEN, NULL);
}
