/* A GpssChart on the screen, with tooltips, a cursor, wheel zoom, drag pan, export and copy. It
 * follows the light or dark theme. All of it works from the keyboard too.
 *
 * Signals:
 *   "point-selected" (guint series, guint point): a click, or the arrow keys
 *   "point-activated" (guint series, guint point): a double click, or Enter
 *   "mark-moved" (guint mark, double x): the user drags a mark; answer with a new chart
 *   "moved": the user zooms or pans
 * Widget actions, also in its context menu: chart.copy, chart.export, chart.reset-zoom, and the
 * toggle chart.monochrome, which is also the property "monochrome". */
#pragma once

#include "figure/chart/chart.h"
#include "figure/chart/scale.h"

#include <gtk/gtk.h>

#define WB_TYPE_CHART_VIEW (wb_chart_view_get_type())
G_DECLARE_FINAL_TYPE(WbChartView, wb_chart_view, WB, CHART_VIEW, GtkWidget)

GtkWidget *wb_chart_view_new(void);

/* Takes a reference; NULL empties the view. The zoom and the selection stay, so that a chart can
 * be replaced by a newer one of the same thing. */
void wb_chart_view_set_chart(WbChartView *self, GpssChart *chart);
GpssChart *wb_chart_view_get_chart(WbChartView *self);
/* The part of the x axis that is zoomed in on, or {NAN, NAN}. */
GpssRange wb_chart_view_get_zoom(WbChartView *self);
void wb_chart_view_reset_zoom(WbChartView *self);
/* Appends to `page` a box with `bar` over a new view, and gives the bar the buttons that add,
 * export and copy the chart. The box is the view's parent, and is the one to be given an item's
 * key. */
WbChartView *wb_chart_view_add_to_page(GtkWidget *page, GtkWidget *bar, const char *file_name);
/* For a chart in a scrolled page: the wheel zooms only once the chart has the focus. */
void wb_chart_view_share_wheel(WbChartView *self);

/* Emits no signal; a negative `point` selects none. */
void wb_chart_view_select_point(WbChartView *self, int series, int point);

/* The name, without a suffix, to suggest for an exported file. */
void wb_chart_view_set_file_name(WbChartView *self, const char *name);
/* Asks for a file, and saves what is in sight as SVG, PDF or PNG, or the numbers as CSV. */
void wb_chart_view_export(WbChartView *self);
/* Puts the picture on the clipboard. */
void wb_chart_view_copy(WbChartView *self);
