#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_REPORT_PANEL (wb_report_panel_get_type())
G_DECLARE_FINAL_TYPE(WbReportPanel, wb_report_panel, WB, REPORT_PANEL, WbPanel)
