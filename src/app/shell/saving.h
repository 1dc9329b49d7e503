/* The dialogs around saving a page. `then` is called only if all goes through, and may be NULL. */
#pragma once

#include "app/shell/tab.h"

void wb_page_save(WbPage *self, WbPageFunc then);
void wb_page_save_as(WbPage *self);
/* Save, Discard or Cancel. Discard sets the page's `discarded`. */
void wb_page_ask_to_save(WbPage *self, WbPageFunc then);
/* Writes a copy in GPSS World's container. */
void wb_page_export_native(WbPage *self);
