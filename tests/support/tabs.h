/* Works a window's tabs from inside the process, as a user would. */
#pragma once

#include "app/shell/window.h"

/* Starts the application with the file open, and returns its window once that is painted. */
WbWindow *test_start_window(GFile *file);
/* A small model that runs to its end at once. */
GFile *test_new_model_file(const char *folder);

void test_await_frame(WbWindow *window);
void test_activate(WbWindow *window, const char *detailed_action);
GtkSourceView *test_get_view(WbWindow *window);

/* Runs the model to its end. */
void test_run_model(WbWindow *window);
/* Types half a word on a new line, and waits until it is marked as an error and has its list of
 * completions. */
void test_type_half_a_word(WbWindow *window);
/* Discards any changes, and waits until the document is freed. */
void test_close_tab(WbWindow *window);
/* All three in a new tab, with a look at one of the side panels, which `turn` chooses. */
void test_use_tab(WbWindow *window, GFile *file, int turn);
