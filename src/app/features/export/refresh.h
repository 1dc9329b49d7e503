/* Which file Refresh goes to, and the questions on the way. The model must be ready to export. */
#pragma once

#include "app/shell/window.h"

void wb_refresh_document(WbWindow *window);
void wb_choose_own_document(WbWindow *window);

/* The open model whose exported document shows this one, if this one has none; else itself. */
WbDocument *wb_refresh_find_owner(WbDocument *document);
