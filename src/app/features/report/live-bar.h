/* Live mode: reruns a quick model as it is typed, with a slider for each of its constants. A
 * WbPanel, seen only while the window action "live" is on. */
#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_LIVE_BAR (wb_live_bar_get_type())
G_DECLARE_FINAL_TYPE(WbLiveBar, wb_live_bar, WB, LIVE_BAR, WbPanel)
