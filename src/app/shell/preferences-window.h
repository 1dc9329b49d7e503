#pragma once

#include <gtk/gtk.h>

void wb_show_preferences(GtkWindow *parent);
