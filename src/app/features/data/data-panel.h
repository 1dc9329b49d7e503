/* Measured data: a column of a file or of the clipboard, and the distributions that fit it. */
#pragma once

#include "app/shell/panel.h"

#define WB_TYPE_DATA_PANEL (wb_data_panel_get_type())
G_DECLARE_FINAL_TYPE(WbDataPanel, wb_data_panel, WB, DATA_PANEL, WbPanel)
