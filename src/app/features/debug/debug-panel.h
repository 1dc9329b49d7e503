/* The debugger: steps, the timeline, and pages that show the run at one moment. */
#pragma once

#include "app/shell/panel.h"
#include "replay/recipe.h"

#define WB_TYPE_DEBUG_PANEL (wb_debug_panel_get_type())
G_DECLARE_FINAL_TYPE(WbDebugPanel, wb_debug_panel, WB, DEBUG_PANEL, AdwBin)

/* Runs `recipe` as the current document's run, under a title such as "Booths = 3, run 2", and shows
 * the debugger. It tells the user if the recipe cannot run. */
void wb_open_in_debugger(WbWindow *window, GpssRecipe *recipe, const char *title);
