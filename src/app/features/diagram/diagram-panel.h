#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_DIAGRAM_PANEL (wb_diagram_panel_get_type())
G_DECLARE_FINAL_TYPE(WbDiagramPanel, wb_diagram_panel, WB, DIAGRAM_PANEL, WbPanel)
