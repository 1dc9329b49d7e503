#pragma once

#include "app/shell/window.h"

/* Asks for the format, the parts and the file, and exports the window's current document. */
void wb_show_export_window(WbWindow *parent);
