/* The last run, played back on its Q-scheme; and the same on the whole screen, with the sliders. */
#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_WATCH_PANEL (wb_watch_panel_get_type())
G_DECLARE_FINAL_TYPE(WbWatchPanel, wb_watch_panel, WB, WATCH_PANEL, WbPanel)
