/* Lets a scrolled page do the scrolling for a list in it. The list's widget takes the height of all
 * its rows, but only a page's height of them is laid out, under headings that stay in sight. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct WbPageScroll WbPageScroll;

/* `scroller` is a child of `widget`. Free this before either goes. */
WbPageScroll *wb_page_scroll_new(GtkWidget *widget, GtkScrolledWindow *scroller);
void wb_page_scroll_free(WbPageScroll *self);

/* For the widget's size_allocate. */
void wb_page_scroll_allocate(WbPageScroll *self, int width, int height);
/* Whether the widget is taller than the page, and some of it is in sight. */
bool wb_page_scroll_fills_page(const WbPageScroll *self);
/* Scrolls the page as little as brings that stretch of the widget into sight. */
void wb_page_scroll_reveal(WbPageScroll *self, double top, double bottom);
/* Until the next allocation: GTK cannot scroll a list to rows that have no height yet. */
void wb_page_scroll_hold(WbPageScroll *self);
