/* Run, Pause, Stop, the steps and the speed: the window's actions, and their buttons. */
#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_RUN_CONTROLS (wb_run_controls_get_type())
G_DECLARE_FINAL_TYPE(WbRunControls, wb_run_controls, WB, RUN_CONTROLS, WbPanel)
