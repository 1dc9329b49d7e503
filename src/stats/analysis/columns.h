/* Tables for the journal, which must line up wherever its tab stops are. */
#pragma once

#include <glib.h>

/* Appends ASCII lines whose cells end at tabs, padded with spaces: the first cell on the left, the
 * others on the right. A line with no tab stays as it is. */
void gpss_append_in_columns(GString *journal, const char *lines);
