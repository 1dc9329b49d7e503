/* What a window shows while no tab is open: ways to begin, recent files and the examples. */
#pragma once

#include <adwaita.h>

#define WB_TYPE_WELCOME (wb_welcome_get_type())
G_DECLARE_FINAL_TYPE(WbWelcome, wb_welcome, WB, WELCOME, AdwBin)
