#pragma once

#include "app/window.h"

GtkWidget *wb_editor_new(WbDocument *document);
void wb_editor_attach(WbWindow *window);
