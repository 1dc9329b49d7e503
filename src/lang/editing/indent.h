#pragma once

/* The blanks that begin the line after this one: up to the column of verbs if it has a label, else
 * its own. `above` is some of the lines before it. */
char *gpss_indent_after(const char *line, const char *above);
