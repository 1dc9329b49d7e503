/* The popover that asks what to plot, and offers the run's own quantities. It answers through the
 * window's action "plot". */
#pragma once

#include "engine/snapshot.h"

#include <gtk/gtk.h>

#define WB_TYPE_NEW_PLOT (wb_new_plot_get_type())
G_DECLARE_FINAL_TYPE(WbNewPlot, wb_new_plot, WB, NEW_PLOT, GtkPopover)

/* Empties the field. `snapshot` may be NULL. */
void wb_new_plot_prepare(WbNewPlot *self, const GpssSnapshot *snapshot);
