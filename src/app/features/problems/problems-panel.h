#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_PROBLEMS_PANEL (wb_problems_panel_get_type())
G_DECLARE_FINAL_TYPE(WbProblemsPanel, wb_problems_panel, WB, PROBLEMS_PANEL, WbPanel)
