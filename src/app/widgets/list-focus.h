/* In GTK 4.8 Tab visits every row of a list, so what follows a long one is out of reach. */
#pragma once

#include <gtk/gtk.h>

/* Makes Tab leave the list at once. The arrows go through its rows. */
void wb_list_make_one_tab_stop(GtkWidget *list);
