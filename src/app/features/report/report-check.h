/* Says whether a saved report comes from the model of a kept run, with or without GPSS World's
 * faults. */
#pragma once

#include "app/document/history.h"

#define WB_TYPE_REPORT_CHECK (wb_report_check_get_type())
G_DECLARE_FINAL_TYPE(WbReportCheck, wb_report_check, WB, REPORT_CHECK, GtkBox)

/* Holds the newest report that is being compared against the newest such run, and hides itself
 * without both. `document` may be NULL. */
void wb_report_check_follow(WbReportCheck *self, WbDocument *document);
