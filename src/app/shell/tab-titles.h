/* Titles by which the tabs of a window can be told apart, however narrow they are. */
#pragma once

#include <glib.h>

/* `paths` has the path of each tab's file, or a mere name. Files of one name get the folders that
 * differ, and names that would look alike in `room` characters lose what they share. */
GStrv wb_make_tab_titles(const char *const *paths, int room);
