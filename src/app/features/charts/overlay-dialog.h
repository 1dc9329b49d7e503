/* Asks which histogram to lay observed values over. */
#pragma once

#include "app/shell/panel.h"
#include "app/widgets/dialogs.h"
#include "project/charts.h"

/* `name` is that of the values. `answered` gets the panel and the chooser. */
void wb_ask_for_overlay(WbPanel *panel, const char *name, WbAnswerFunc answered);
/* The histogram, with those values as its observed ones; or NULL. */
GpssChartSpec *wb_overlay_get_chosen(GtkWidget *chooser);
