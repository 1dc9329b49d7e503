/* Asks for a percentile, or the share within a limit, and adds it to the study's measures. */
#pragma once

#include "app/document/document.h"

void wb_ask_for_spread(GtkWidget *parent, WbDocument *document);
