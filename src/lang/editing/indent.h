#pragma once

/* The blanks that begin the line after this one: up to its verb if it has a label, else its own. */
char *gpss_indent_after(const char *line);
