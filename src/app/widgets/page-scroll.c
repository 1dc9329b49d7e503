#include "app/widgets/page-scroll.h"

enum {
    LEAST_SHOWN = 160 /* in pixels: the tallest headings, and a few rows */
};

struct WbPageScroll {
    GtkWidget *widget;
    GtkScrolledWindow *scroller;
    GtkWidget *viewport; /* the page, while the widget is mapped in one; else NULL */
    GSignalGroup *page_signals;
    int offset;      /* of the scroller in the widget, as last allocated */
    guint following; /* a tick callback, or 0 */
    bool is_held;
};

static GtkAdjustment *get_page(const WbPageScroll *self)
{
    return gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport));
}

/* Where the widget begins, from the top of what is in sight. */
static double locate(const WbPageScroll *self)
{
    double y = 0;
    gtk_widget_translate_coordinates(self->widget, self->viewport, 0, 0, NULL, &y);
    GtkWidget *content = gtk_viewport_get_child(GTK_VIEWPORT(self->viewport));
    GtkAllocation place;
    gtk_widget_get_allocation(content, &place);
    /* The page may have scrolled since it was laid out. */
    return y - (place.y - gtk_widget_get_margin_top(content)) -
           gtk_adjustment_get_value(get_page(self));
}

static int get_shown_height(const WbPageScroll *self, int height)
{
    int page = self->viewport ? gtk_widget_get_height(self->viewport) : 0;
    return MIN(height, MAX(page, LEAST_SHOWN));
}

static int get_offset(const WbPageScroll *self, int height)
{
    int top = self->viewport ? (int)-locate(self) : 0;
    return CLAMP(top, 0, height - get_shown_height(self, height));
}

/* Scrolling a list makes and changes widgets, which must not happen in mid-layout. */
static gboolean follow(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    WbPageScroll *self = data;
    int height = gtk_widget_get_height(widget), offset = get_offset(self, height);
    if (!self->is_held)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), offset);
    if (offset != self->offset ||
        get_shown_height(self, height) != gtk_widget_get_height(GTK_WIDGET(self->scroller)))
        gtk_widget_queue_allocate(widget);
    self->following = 0;
    return G_SOURCE_REMOVE;
}

static void follow_soon(WbPageScroll *self)
{
    if (!self->following)
        self->following = gtk_widget_add_tick_callback(self->widget, follow, self, NULL);
}

static void map_cb(WbPageScroll *self)
{
    self->viewport = gtk_widget_get_mapped(self->widget)
                         ? gtk_widget_get_ancestor(self->widget, GTK_TYPE_VIEWPORT)
                         : NULL;
    g_signal_group_set_target(self->page_signals, self->viewport ? get_page(self) : NULL);
    if (self->viewport)
        follow_soon(self);
}

WbPageScroll *wb_page_scroll_new(GtkWidget *widget, GtkScrolledWindow *scroller)
{
    WbPageScroll *self = g_new(WbPageScroll, 1);
    *self = (WbPageScroll){widget, scroller, NULL, g_signal_group_new(GTK_TYPE_ADJUSTMENT)};
    g_object_set(scroller, "propagate-natural-height", TRUE, "vscrollbar-policy",
                 GTK_POLICY_EXTERNAL, "kinetic-scrolling", FALSE, NULL);
    g_signal_group_connect_swapped(self->page_signals, "value-changed", G_CALLBACK(follow_soon),
                                   self);
    g_signal_group_connect_swapped(self->page_signals, "changed", G_CALLBACK(follow_soon), self);
    g_object_connect(gtk_scrolled_window_get_vadjustment(scroller), "swapped-signal::changed",
                     follow_soon, self, "swapped-signal::value-changed", follow_soon, self, NULL);
    g_object_connect(widget, "swapped-signal-after::map", map_cb, self,
                     "swapped-signal-after::unmap", map_cb, self, NULL);
    return self;
}

void wb_page_scroll_free(WbPageScroll *self)
{
    g_signal_handlers_disconnect_by_data(gtk_scrolled_window_get_vadjustment(self->scroller), self);
    g_signal_handlers_disconnect_by_data(self->widget, self);
    if (self->following)
        gtk_widget_remove_tick_callback(self->widget, self->following);
    g_object_unref(self->page_signals);
    g_free(self);
}

void wb_page_scroll_hold(WbPageScroll *self)
{
    self->is_held = true;
}

void wb_page_scroll_allocate(WbPageScroll *self, int width, int height)
{
    if (self->is_held)
        follow_soon(self);
    self->is_held = false;
    self->offset = get_offset(self, height);
    gtk_widget_size_allocate(
        GTK_WIDGET(self->scroller),
        &(GtkAllocation){0, self->offset, width, get_shown_height(self, height)}, -1);
}

bool wb_page_scroll_fills_page(const WbPageScroll *self)
{
    if (!self->viewport)
        return false;
    int page = gtk_widget_get_height(self->viewport), height = gtk_widget_get_height(self->widget);
    return height > page && locate(self) < page && locate(self) + height > 0;
}

void wb_page_scroll_reveal(WbPageScroll *self, double top, double bottom)
{
    if (!self->viewport)
        return;
    GtkAdjustment *page = get_page(self);
    double y = locate(self), below = y + bottom - gtk_adjustment_get_page_size(page);
    gtk_adjustment_set_value(page, gtk_adjustment_get_value(page) + MIN(y + top, MAX(below, 0)));
}
