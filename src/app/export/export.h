#pragma once

#include "app/window.h"

/* Adds the commands that export the whole of the current document. */
void wb_export_attach(WbWindow *window);
