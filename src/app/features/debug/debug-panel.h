/* The debugger: steps, the timeline, and pages that show the run at one moment. */
#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_DEBUG_PANEL (wb_debug_panel_get_type())
G_DECLARE_FINAL_TYPE(WbDebugPanel, wb_debug_panel, WB, DEBUG_PANEL, WbPanel)
