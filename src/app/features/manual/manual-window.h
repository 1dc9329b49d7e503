/* The manual's window: its contents, or what a search finds, beside one page. */
#pragma once

#include "app/shell/window.h"

#define WB_TYPE_MANUAL_WINDOW (wb_manual_window_get_type())
G_DECLARE_FINAL_TYPE(WbManualWindow, wb_manual_window, WB, MANUAL_WINDOW, AdwWindow)

/* Adds the command that opens it. */
void wb_manual_attach(WbWindow *window);
