/* A statement read back in words, in the user's language. */
#pragma once

#include "lang/names.h"

/* One or two sentences with the statement's own names and numbers, such as "Waits 12 to 20,
 * uniformly." Where those would add nothing, it is the verb's summary. */
char *gpss_describe_statement(const GpssModel *model, const GpssNames *names,
                              const GpssStatement *statement);

/* The statement on that line of that file, a FUNCTION's points included; or NULL. */
const GpssStatement *gpss_statement_at_line(const GpssModel *model, int32_t file, int line);

/* Without its label, and with its columns closed up: "SEIZE Barber". */
char *gpss_statement_dup_brief(const GpssModel *model, const GpssStatement *statement);
