/* Getting about the text, and what can be done with the name at the cursor. */
#pragma once

#include "app/editor/editor.h"

void wb_navigation_ask_line(WbEditor *editor);
void wb_navigation_show_outline(WbEditor *editor);
void wb_navigation_go_to_next_problem(WbEditor *editor);

void wb_navigation_go_to_definition(WbEditor *editor);
void wb_navigation_show_uses(WbEditor *editor);
void wb_navigation_ask_rename(WbEditor *editor);
