/* Names the model that a file is a part of, and offers the others. It hides if there is none. */
#pragma once

#include "app/document/document.h"

GtkWidget *wb_model_button_new(WbDocument *document);
