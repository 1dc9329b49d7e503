/* The text of a run's journal. Only its latest lines are kept. */
#pragma once

#include "debug/run-update.h"

#include <gtk/gtk.h>

GtkTextBuffer *wb_journal_new(void);
void wb_journal_add(GtkTextBuffer *journal, GpssLineKind kind, const char *text);
/* Adds the update's lines, and one on how the run ended if it has. */
void wb_journal_add_update(GtkTextBuffer *journal, const GpssRunUpdate *update);
