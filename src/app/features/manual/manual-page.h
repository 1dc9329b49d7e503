/* A page of the manual as widgets. */
#pragma once

#include <gtk/gtk.h>
#include <jansson.h>

/* A box with one child for each block. A link activates "manual.follow" with its address. */
GtkWidget *wb_manual_page_new(const json_t *blocks);
