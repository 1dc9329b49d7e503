#pragma once

#include "app/shell/window.h"

#define WB_TYPE_APPLICATION (wb_application_get_type())
G_DECLARE_FINAL_TYPE(WbApplication, wb_application, WB, APPLICATION, AdwApplication)

/* Call gpss_language_init() first. */
WbApplication *wb_application_new(void);

/* In features.c: gives a new window its panels and commands. */
void wb_add_features(WbWindow *window);
