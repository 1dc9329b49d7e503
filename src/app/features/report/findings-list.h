/* The findings about a report, a row for each.
 *
 * Signals: "chosen" and "fix-wanted", both with the GpssFinding as a pointer. */
#pragma once

#include "report/findings.h"

#include <gtk/gtk.h>

#define WB_TYPE_FINDINGS_LIST (wb_findings_list_get_type())
G_DECLARE_FINAL_TYPE(WbFindingsList, wb_findings_list, WB, FINDINGS_LIST, GtkBox)

/* Takes a reference; NULL hides the list. */
void wb_findings_list_show(WbFindingsList *self, GPtrArray *findings, bool can_fix);
