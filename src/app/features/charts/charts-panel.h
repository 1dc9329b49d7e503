#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_CHARTS_PANEL (wb_charts_panel_get_type())
G_DECLARE_FINAL_TYPE(WbChartsPanel, wb_charts_panel, WB, CHARTS_PANEL, WbPanel)
