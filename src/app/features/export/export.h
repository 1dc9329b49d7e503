#pragma once

#include "app/shell/window.h"

/* Adds the commands that export the whole of the current document. */
void wb_export_attach(WbWindow *window);
