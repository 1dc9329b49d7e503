#pragma once

#include "app/shell/window.h"

/* Gives the window the commands that work on the text, and its editors their context menu. */
void wb_editing_attach(WbWindow *window);
