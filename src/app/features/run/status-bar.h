/* The state of the run, its clock, its progress and its speed. */
#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_STATUS_BAR (wb_status_bar_get_type())
G_DECLARE_FINAL_TYPE(WbStatusBar, wb_status_bar, WB, STATUS_BAR, WbPanel)
