#pragma once

#include "app/document/document.h"

/* The model's own settings, which apply as they are changed and are kept in its project. */
void wb_show_model_settings(GtkWindow *parent, WbDocument *document);
