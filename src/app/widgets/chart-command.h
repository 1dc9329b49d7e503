/* Export ▸ Chart, which serves whichever chart is in sight. */
#pragma once

#include <gtk/gtk.h>

typedef void WbChartExporter(gpointer data);

/* The handler for the window's action "export-chart", which should start disabled. */
void wb_chart_command_cb(GSimpleAction *action, GVariant *parameter, gpointer window);

/* While `widget` is mapped, the command of its window calls `exporter`. NULL takes that back, for
 * a widget that has nothing to show. */
void wb_chart_command_offer(GtkWidget *widget, WbChartExporter *exporter, gpointer data);
