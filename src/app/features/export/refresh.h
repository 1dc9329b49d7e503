/* Which file Refresh goes to, and the questions on the way. The model must be ready to export. */
#pragma once

#include "app/shell/window.h"

void wb_refresh_document(WbWindow *window);
void wb_choose_own_document(WbWindow *window);
