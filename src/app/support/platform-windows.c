#include "app/support/platform.h"

#include <gdk/win32/gdkwin32.h>
#include <string.h>

enum {
    SETTLING_MS = 100
};

static HWND get_handle(GtkWindow *window)
{
    return gdk_win32_surface_get_handle(gtk_native_get_surface(GTK_NATIVE(window)));
}

/* The screen that the window is on, without the taskbar. */
static RECT get_work_area(GtkWindow *window)
{
    MONITORINFO monitor = {.cbSize = sizeof monitor};
    GetMonitorInfoW(MonitorFromWindow(get_handle(window), MONITOR_DEFAULTTONEAREST), &monitor);
    return monitor.rcWork;
}

/* In the screen's pixels, and without the shadow. */
static RECT get_frame(GtkWindow *window)
{
    RECT outer;
    GetWindowRect(get_handle(window), &outer);
    double x = 0, y = 0;
    gtk_native_get_surface_transform(GTK_NATIVE(window), &x, &y);
    GtkWidget *widget = GTK_WIDGET(window);
    int scale = gtk_widget_get_scale_factor(widget);
    LONG left = outer.left + (LONG)x * scale, top = outer.top + (LONG)y * scale;
    return (RECT){left, top, left + gtk_widget_get_width(widget) * scale,
                  top + gtk_widget_get_height(widget) * scale};
}

/* Puts a window in the middle of its parent or its screen, with its title bar in reach. */
static void centre(GtkWindow *window)
{
    GtkWindow *parent = gtk_window_get_transient_for(window);
    bool has_parent = parent && gtk_widget_get_mapped(GTK_WIDGET(parent));
    RECT area = get_work_area(has_parent ? parent : window);
    RECT around = has_parent ? get_frame(parent) : area;
    RECT frame = get_frame(window), outer;
    LONG width = frame.right - frame.left, height = frame.bottom - frame.top;
    LONG left = MAX(area.left, MIN((around.left + around.right - width) / 2, area.right - width));
    LONG top = MAX(area.top, MIN((around.top + around.bottom - height) / 2, area.bottom - height));
    GetWindowRect(get_handle(window), &outer);
    SetWindowPos(get_handle(window), NULL, outer.left + left - frame.left,
                 outer.top + top - frame.top, 0, 0, SWP_NOSIZE | SWP_NOZORDER | SWP_NOACTIVATE);
}

static void maximize(gpointer window)
{
    gtk_window_maximize(window);
    g_object_unref(window);
}

/* A window's size is known only after its first frame. */
static void painted_cb(GdkFrameClock *clock, GtkWindow *window)
{
    g_signal_handlers_disconnect_by_func(clock, painted_cb, window);
    if (!gtk_widget_get_mapped(GTK_WIDGET(window)))
        return;
    if (g_object_steal_data(G_OBJECT(window), "to-maximize"))
        g_timeout_add_once(SETTLING_MS, maximize, g_object_ref(window));
    else if (!gtk_window_is_maximized(window))
        centre(window);
}

static void map_cb(GtkWindow *window)
{
    g_signal_connect_object(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                            G_CALLBACK(painted_cb), window, G_CONNECT_DEFAULT);
}

/* A window that is too large is shrunk, and a main one then fills the screen. Under Wine a
 * request to maximise is lost until the first size has settled. */
static void realize_cb(GtkWindow *window)
{
    RECT area = get_work_area(window);
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(window));
    int most_width = (area.right - area.left) / scale * 19 / 20;
    int most_height = (area.bottom - area.top) / scale * 19 / 20;
    int width = 0, height = 0;
    gtk_window_get_default_size(window, &width, &height);
    bool fits = width <= most_width && height <= most_height;
    gtk_window_set_default_size(window, MIN(width, most_width), MIN(height, most_height));
    if (gtk_window_is_maximized(window) || (!fits && GTK_IS_APPLICATION_WINDOW(window))) {
        gtk_window_unmaximize(window);
        g_object_set_data(G_OBJECT(window), "to-maximize", window);
    }
}

static void windows_changed_cb(GListModel *windows, guint position, guint removed, guint added)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(GObject) window = g_list_model_get_item(windows, i);
        g_signal_connect_after(window, "realize", G_CALLBACK(realize_cb), NULL);
        g_signal_connect_after(window, "map", G_CALLBACK(map_cb), NULL);
    }
}

void wb_platform_start(void)
{
    /* Drawing without OpenGL does not depend on a laptop's driver. */
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    /* The font that the panels are laid out for. GTK would ignore it in settings.ini. */
    g_object_set(gtk_settings_get_default(), "gtk-font-name", "Cantarell 11",
                 "gtk-hint-font-metrics", TRUE, NULL);
    /* Windows has no window manager to place windows and keep them on the screen. */
    g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(windows_changed_cb),
                     NULL);
}

bool wb_platform_prefers_dark(void)
{
    DWORD is_light = TRUE, size = sizeof is_light;
    RegGetValueW(HKEY_CURRENT_USER,
                 L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize",
                 L"AppsUseLightTheme", RRF_RT_REG_DWORD, NULL, &is_light, &size);
    return !is_light;
}

/* Word and Excel take only "HTML Format": UTF-8, after a header of offsets in bytes. */
GdkContentProvider *wb_platform_new_html_content(const char *html)
{
#define HEADER                                                                                     \
    "Version:0.9\r\nStartHTML:%010zu\r\nEndHTML:%010zu\r\n"                                        \
    "StartFragment:%010zu\r\nEndFragment:%010zu\r\n"
    static const char before[] = "<html><body>\r\n<!--StartFragment-->";
    static const char after[] = "<!--EndFragment-->\r\n</body></html>";
    size_t start = strlen(HEADER) + 4 * (10 - strlen("%010zu"));
    size_t fragment = start + strlen(before), fragment_end = fragment + strlen(html);
    char *whole = g_strdup_printf(HEADER "%s%s%s", start, fragment_end + strlen(after), fragment,
                                  fragment_end, before, html, after);
#undef HEADER
    g_autoptr(GBytes) bytes = g_bytes_new_take(whole, strlen(whole) + 1);
    return gdk_content_provider_new_for_bytes("application/x.windows.HTML Format", bytes);
}
