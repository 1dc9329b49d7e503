/* The models that come with the application, in the language of the interface. */
#pragma once

#include "app/document/document.h"

/* Its items are as wb_menu_append_file() makes them. */
GMenuModel *wb_examples_get_menu(void);

/* An unsaved copy of an example such as "01-barber.gps", with its project. */
WbDocument *wb_example_open(const char *name, GError **error);
