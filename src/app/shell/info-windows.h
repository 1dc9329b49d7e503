/* The windows that only tell. */
#pragma once

#include "app/shell/window.h"

/* `commands` holds const WbCommand. */
void wb_show_shortcuts(GtkWindow *parent, const GPtrArray *commands);
void wb_show_about(GtkWindow *parent);
