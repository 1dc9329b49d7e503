/* Export ▸ Chart, which serves whichever chart is in sight. */
#pragma once

#include "app/shell/window.h"

typedef void WbChartExporter(gpointer data);

void wb_chart_command_add(WbWindow *window);

/* While `widget` is mapped, the command of its window calls `exporter`. NULL takes that back, for
 * a widget that has nothing to show. */
void wb_chart_command_offer(GtkWidget *widget, WbChartExporter *exporter, gpointer data);
