/* The dialogs around saving a page. `then` is called only if all goes through, and may be NULL. */
#pragma once

#include "app/shell/tab.h"

void wb_tab_save(WbTab *self, WbTabFunc then);
void wb_tab_save_as(WbTab *self);
/* Save, Discard or Cancel. Discard sets the page's `discarded`. */
void wb_tab_ask_to_save(WbTab *self, WbTabFunc then);
/* Writes a copy in GPSS World's container. */
void wb_tab_export_native(WbTab *self);
