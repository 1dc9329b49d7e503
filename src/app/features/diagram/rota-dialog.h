/* Shifts: a grid of how many are on duty when, which is read from the text and written to it. */
#pragma once

#include "app/document/document.h"

void wb_ask_shifts(GtkWidget *parent, WbDocument *document);
