/* The table of a study's results, with a filter for its rows.
 * Signals: "point-selected" (guint), which is a measure if nothing varies; "point-activated". */
#pragma once

#include "app/document/study-tables.h"

#include <gtk/gtk.h>

#define WB_TYPE_POINTS_TABLE (wb_points_table_get_type())
G_DECLARE_FINAL_TYPE(WbPointsTable, wb_points_table, WB, POINTS_TABLE, GtkBox)

/* `tables` is not kept. NULL empties the table, and clears the filter. */
void wb_points_table_show(WbPointsTable *self, const WbStudyTables *tables);
/* Selects its row, if it has one, without a signal; -1 selects none. */
void wb_points_table_select(WbPointsTable *self, int point);
