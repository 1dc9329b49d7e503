/* The moving Q-scheme, with its plot growing below it. Its type grows with its size.
 *
 * Signal: "moment-chosen", after a click on the plot has taken the player there. */
#pragma once

#include "app/features/watch/player.h"

#include <gtk/gtk.h>

#define WB_TYPE_STAGE (wb_stage_get_type())
G_DECLARE_FINAL_TYPE(WbStage, wb_stage, WB, STAGE, GtkWidget)

GtkWidget *wb_stage_new(WbPlayer *player);
