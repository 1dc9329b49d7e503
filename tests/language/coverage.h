#pragma once

#include <glib.h>

/* Each block, command, operator word, operand keyword, function type, SNA, library procedure and
 * error stop of the language's tables that none of the cases uses, a line each. */
char *coverage_list_missing(const GPtrArray *cases);
