#pragma once

#include "lang/model.h"

/* One of the model's files for print: with blanks for tabs, and no line longer than that. The rest
 * of a comment goes on as a comment, and the rest of a statement after an arrow. */
char *gpss_listing_new(const GpssModel *model, int32_t file, int columns);
