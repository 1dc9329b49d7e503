#pragma once

#include <gio/gio.h>

/* What the editor adds to the text view's own menu. */
GMenuModel *wb_commands_new_context_menu(void);
