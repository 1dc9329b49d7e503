/* The dialogs of running and debugging. */
#pragma once

#include "app/shell/window.h"

/* Asks how many transactions should end the run, keeps the answer in the document's run, and then
 * activates that window action again. */
void wb_ask_start_count(WbWindow *window, const char *action);
/* The same for a document, which goes on with the count of the last run if there has been one. */
void wb_recall_start_count(WbWindow *window, const char *action);

/* Asks for the condition of the breakpoint on that line, and sets it. */
void wb_ask_breakpoint_condition(WbWindow *window, WbLine line);
