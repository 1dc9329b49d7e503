#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_STUDY_PANEL (wb_study_panel_get_type())
G_DECLARE_FINAL_TYPE(WbStudyPanel, wb_study_panel, WB, STUDY_PANEL, WbPanel)
