#include "app/editor/appearance.h"

#include "app/support/preferences.h"
#include "app/support/resources.h"
#include "base/language.h"

#include <adwaita.h>

#define DATA_URI "resource://" WB_RESOURCE("data/editor/")

enum {
    DEFAULT_POINTS = 11,
    MIN_POINTS = 6,
    MIN_ZOOM = -5,
    MAX_ZOOM = 30
};

char *wb_appearance_dup_font(void)
{
    g_autofree char *font = g_settings_get_string(wb_get_preferences(), "font");

    return *font ? g_steal_pointer(&font) : g_strdup("Monospace 11");
}

static void update_font(GtkCssProvider *provider)
{
    g_autofree char *name = wb_appearance_dup_font();
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(name);
    const char *family = pango_font_description_get_family(font);
    g_autofree char *safe_family =
        g_strdelimit(g_strdup(family ? family : "Monospace"), "\"\\\n", ' ');
    int points = pango_font_description_get_size(font) / PANGO_SCALE;

    points = (points ? points : DEFAULT_POINTS) + g_settings_get_int(wb_get_preferences(), "zoom");
    g_autofree char *css =
        g_strdup_printf("textview.model-text { font-family: \"%s\", monospace; font-size: %dpt; }",
                        safe_family, MAX(points, MIN_POINTS));
    gtk_css_provider_load_from_data(provider, css, -1);
}

/* Gives the style that has the font. */
static GtkStyleProvider *set_up_once(void)
{
    static GtkCssProvider *provider;

    if (provider)
        return GTK_STYLE_PROVIDER(provider);
    gtk_source_language_manager_append_search_path(gtk_source_language_manager_get_default(),
                                                   DATA_URI);
    g_autofree char *schemes = gpss_data_path("data/editor");
    gtk_source_style_scheme_manager_append_search_path(
        gtk_source_style_scheme_manager_get_default(), schemes);

    provider = gtk_css_provider_new();
    g_signal_connect_swapped(wb_get_preferences(), "changed::font", G_CALLBACK(update_font),
                             provider);
    g_signal_connect_swapped(wb_get_preferences(), "changed::zoom", G_CALLBACK(update_font),
                             provider);
    update_font(provider);
    return GTK_STYLE_PROVIDER(provider);
}

static void highlight(GtkSourceBuffer *buffer, bool dark)
{
    GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default();

    gtk_source_buffer_set_language(buffer, gtk_source_language_manager_get_language(
                                               gtk_source_language_manager_get_default(), "gpss"));
    gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                   schemes, dark ? "gpss-dark" : "gpss-light"));
}

static void follow_style(GtkSourceBuffer *buffer)
{
    highlight(buffer, adw_style_manager_get_dark(adw_style_manager_get_default()));
}

void wb_appearance_apply(GtkSourceView *view)
{
    GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)));

    /* A change to a style of the whole display would have GTK restyle every widget. */
    gtk_style_context_add_provider(gtk_widget_get_style_context(GTK_WIDGET(view)), set_up_once(),
                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    gtk_widget_add_css_class(GTK_WIDGET(view), "model-text");
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(follow_style), buffer, G_CONNECT_SWAPPED);
    follow_style(buffer);
}

GtkSourceBuffer *wb_appearance_new_print_buffer(void)
{
    GtkSourceBuffer *buffer = gtk_source_buffer_new(NULL);

    set_up_once();
    highlight(buffer, false);
    return buffer;
}

void wb_appearance_zoom(int step)
{
    int zoom = step ? g_settings_get_int(wb_get_preferences(), "zoom") + step : 0;

    g_settings_set_int(wb_get_preferences(), "zoom", CLAMP(zoom, MIN_ZOOM, MAX_ZOOM));
}

GIcon *wb_appearance_new_icon(const char *name)
{
    g_autofree char *icon_name = g_strconcat("gpss-mark-", name, NULL);

    return g_themed_icon_new(icon_name);
}
