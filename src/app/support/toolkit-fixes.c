#include "app/support/toolkit-fixes.h"

/* Each time a scrolled window is realised, GTK 4.8 connects handlers that it never disconnects. */
static void disconnect_leftovers(GtkScrolledWindow *scroller)
{
    /* This one would outlive the widget, and be called on freed memory. */
    g_signal_handlers_disconnect_matched(
        gtk_widget_get_settings(GTK_WIDGET(scroller)), G_SIGNAL_MATCH_DETAIL | G_SIGNAL_MATCH_DATA,
        0, g_quark_from_static_string("gtk-overlay-scrolling"), NULL, NULL, scroller);

    /* Those of the overlaid scrollbars pile up until overlaying is turned off. */
    gboolean overlaid = gtk_scrolled_window_get_overlay_scrolling(scroller);
    gtk_scrolled_window_set_overlay_scrolling(scroller, FALSE);
    gtk_scrolled_window_set_overlay_scrolling(scroller, overlaid);
}

static gboolean unrealize_cb(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                             gpointer unused)
{
    gpointer widget = g_value_get_object(values);
    if (GTK_IS_SCROLLED_WINDOW(widget))
        disconnect_leftovers(widget);
    return TRUE;
}

#define JUST_CLOSED "wb-menu-just-closed"

static gboolean unmark_button(gpointer button)
{
    g_object_set_data(button, JUST_CLOSED, NULL);
    return G_SOURCE_REMOVE;
}

/* Has focus_moved_cb() take the focus out of the menu, and keep it off the button. The mark is gone
 * before the next key or click. */
static void leave_menu(GtkWidget *button)
{
    g_object_set_data(G_OBJECT(button), JUST_CLOSED, button);
    g_idle_add_full(G_PRIORITY_HIGH, unmark_button, g_object_ref(button), g_object_unref);
    g_object_notify(G_OBJECT(gtk_widget_get_root(button)), "focus-widget");
}

/* GTK 4.8 ends the gliding of a view that is hidden with a last step. If a text view corrects that
 * step, the gliding is ended twice. */
static void stop_gliding(GtkScrollable *view)
{
    GtkAdjustment *scrolls[] = {gtk_scrollable_get_hadjustment(view),
                                gtk_scrollable_get_vadjustment(view)};
    for (gsize i = 0; i < G_N_ELEMENTS(scrolls); i++)
        gtk_adjustment_set_value(scrolls[i], gtk_adjustment_get_value(scrolls[i]));
}

/* An open popover takes all the window's input, and GTK 4.8 gives that back only when it is closed.
 * If its button were removed or hidden instead, the window would never answer again. */
static gboolean unmap_cb(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                         gpointer unused)
{
    gpointer widget = g_value_get_object(values);
    if (GTK_IS_POPOVER(widget) && gtk_popover_get_autohide(widget))
        gtk_widget_set_visible(widget, FALSE);
    if (GTK_IS_POPOVER_MENU(widget) && GTK_IS_MENU_BUTTON(gtk_widget_get_parent(widget)))
        leave_menu(gtk_widget_get_parent(widget));
    if (GTK_IS_TEXT_VIEW(widget) && GTK_IS_SCROLLED_WINDOW(gtk_widget_get_parent(widget)))
        stop_gliding(widget);
    return TRUE;
}

#define RANGE_CHANGED "wb-range-changed"

static GSList *scrollers; /* the scrolled windows that are mapped */

static gboolean track_scroller_cb(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                  gpointer unused)
{
    gpointer widget = g_value_get_object(values);
    if (!GTK_IS_SCROLLED_WINDOW(widget))
        return TRUE;
    scrollers = g_slist_remove(scrollers, widget);
    if (gtk_widget_get_mapped(widget))
        scrollers = g_slist_prepend(scrollers, widget);
    return TRUE;
}

static gboolean range_changed_cb(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                 gpointer unused)
{
    g_object_set_data(g_value_get_object(values), RANGE_CHANGED, GINT_TO_POINTER(TRUE));
    return TRUE;
}

/* A view learns its range as it is laid out, and its scrollbar then asks for a layout. GTK forgets
 * that at the first ancestor that it is laying out, and hears no later request from below it. */
static void renew_request(GtkScrolledWindow *scroller)
{
    gpointer across = gtk_scrolled_window_get_hadjustment(scroller);
    gpointer down = gtk_scrolled_window_get_vadjustment(scroller);
    if (!g_object_steal_data(across, RANGE_CHANGED) && !g_object_steal_data(down, RANGE_CHANGED))
        return;
    for (GtkWidget *above = GTK_WIDGET(scroller); (above = gtk_widget_get_parent(above));)
        gtk_widget_queue_allocate(above);
}

/* A text view highlights and measures its lines as it paints, which moves the scrollbars. GTK keeps
 * the picture, so painting it ahead costs nothing. */
static void paint_text_ahead(GtkScrolledWindow *scroller)
{
    GtkWidget *view = gtk_scrolled_window_get_child(scroller);
    if (!GTK_IS_TEXT_VIEW(view) || gtk_widget_get_width(view) == 0)
        return;
    g_autoptr(GtkSnapshot) nowhere = gtk_snapshot_new();
    gtk_widget_snapshot_child(GTK_WIDGET(scroller), view, nowhere);
}

static void visit_scrollers(GdkSurface *surface, void (*visit)(GtkScrolledWindow *scroller))
{
    for (const GSList *link = scrollers; link; link = link->next) {
        if (gtk_native_get_surface(gtk_widget_get_native(link->data)) == surface)
            visit(link->data);
    }
}

/* One layout may ask for another, as for a scrollbar. With none due, a pass costs nothing. */
static void finish_layout(GdkSurface *surface)
{
    for (int pass = 0; pass < 3; pass++) {
        visit_scrollers(surface, renew_request);
        g_signal_emit_by_name(surface, "layout", gdk_surface_get_width(surface),
                              gdk_surface_get_height(surface));
    }
}

/* GTK leaves a widget that awaits a layout out of the frame, and warns that it is "without a
 * current allocation". Scrollbars ask for one too late, and so does the parent of a popover that
 * opens or changes its size, such as the list of completions. */
static gboolean render_cb(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                          gpointer unused)
{
    GdkSurface *surface = g_value_get_object(values);
    if (!GDK_IS_TOPLEVEL(surface))
        return TRUE;
    finish_layout(surface);
    /* The layout after the first painting may bring other lines into sight. */
    for (int round = 0; round < 2; round++) {
        visit_scrollers(surface, paint_text_ahead);
        finish_layout(surface);
    }
    return TRUE;
}

static void watch_signal(GType type, const char *name, GSignalEmissionHook hook)
{
    g_type_class_unref(g_type_class_ref(type));
    g_signal_add_emission_hook(g_signal_lookup(name, type), 0, hook, NULL, NULL);
}

void wb_fix_toolkit(void)
{
    /* GTK 4.22 passes the test of this fault unaided. The versions between were not tried. */
    if (gtk_check_version(4, 22, 0) != NULL)
        watch_signal(GTK_TYPE_WIDGET, "unrealize", unrealize_cb);
    watch_signal(GTK_TYPE_WIDGET, "unmap", unmap_cb);
    watch_signal(GTK_TYPE_WIDGET, "map", track_scroller_cb);
    watch_signal(GTK_TYPE_WIDGET, "unmap", track_scroller_cb);
    watch_signal(GTK_TYPE_ADJUSTMENT, "changed", range_changed_cb);
    watch_signal(GDK_TYPE_SURFACE, "render", render_cb);
}

/* As a menu closes on a submenu, GTK turns it back to its first page and moves the focus there.
 * The window would then hear no key until the next click. GTK also gives the focus to the
 * button of any menu that closes, where the next space that is typed would open the menu again. */
static void focus_moved_cb(GtkWindow *window, GParamSpec *property, GWeakRef *before_menu)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    if (!focus)
        return;
    GtkWidget *menu = gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER_MENU);
    GtkWidget *button = gtk_widget_get_ancestor(focus, GTK_TYPE_MENU_BUTTON);
    if (!menu && !(button && g_object_get_data(G_OBJECT(button), JUST_CLOSED))) {
        g_weak_ref_set(before_menu, focus);
    } else if (!menu || !gtk_widget_get_visible(menu)) {
        g_autoptr(GtkWidget) widget = g_weak_ref_get(before_menu);
        gboolean is_here = widget && gtk_widget_get_mapped(widget) &&
                           gtk_widget_get_root(widget) == GTK_ROOT(window);
        if (is_here || menu)
            gtk_window_set_focus(window, is_here ? widget : NULL);
    }
}

static void free_reference(gpointer reference, GClosure *closure)
{
    g_weak_ref_clear(reference);
    g_free(reference);
}

static void fix_menu_focus(GtkWindow *window)
{
    GWeakRef *before_menu = g_new(GWeakRef, 1);
    g_weak_ref_init(before_menu, NULL);
    g_signal_connect_data(window, "notify::focus-widget", G_CALLBACK(focus_moved_cb), before_menu,
                          free_reference, 0);
}

/* On X11 with no desktop, GTK accepts a tab that is dropped on the root window, and then never
 * ends the drag (4.8) or warns (4.22). So only our own windows may accept one; elsewhere it gets a
 * window of its own. */
static void refuse_outside(GdkDrag *drag)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    for (const GList *link = gtk_application_get_windows(application); link; link = link->next) {
        GdkSurface *surface = gtk_native_get_surface(link->data);
        if (surface &&
            gdk_surface_get_device_position(surface, gdk_drag_get_device(drag), NULL, NULL, NULL))
            return;
    }
    if (gdk_drag_get_selected_action(drag))
        g_object_set(drag, "selected-action", 0, NULL);
}

/* libadwaita keeps the drag to itself, but each one begins over a window of ours. */
static void enter_cb(GtkDropControllerMotion *motion)
{
    GdkDrag *drag = gdk_drop_get_drag(gtk_drop_controller_motion_get_drop(motion));
    if (!drag || !g_str_equal(G_OBJECT_TYPE_NAME(drag), "GdkX11Drag") ||
        !gdk_content_formats_contain_mime_type(gdk_drag_get_formats(drag),
                                               "application/x-rootwindow-drop"))
        return;
    g_signal_handlers_disconnect_by_func(drag, refuse_outside, NULL);
    g_signal_connect(drag, "notify::selected-action", G_CALLBACK(refuse_outside), NULL);
    g_signal_handlers_disconnect_by_func(motion, refuse_outside, drag);
    g_signal_connect_object(motion, "leave", G_CALLBACK(refuse_outside), drag, G_CONNECT_SWAPPED);
}

static void fix_tab_drags(GtkWindow *window)
{
    GtkEventController *motion = gtk_drop_controller_motion_new();
    g_signal_connect(motion, "enter", G_CALLBACK(enter_cb), NULL);
    gtk_widget_add_controller(GTK_WIDGET(window), motion);
}

void wb_fix_window(GtkWindow *window)
{
    fix_menu_focus(window);
    fix_tab_drags(window);
}
