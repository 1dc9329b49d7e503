/* Reading a teacher's table of variants from a spreadsheet. */
#pragma once

#include "study/variants.h"

/* The model tells which headings are constants. `encoding` may be NULL. Messages give the line,
 * the column and the remedy. */
GpssVariants *gpss_variants_load(const char *path, const char *encoding, const GpssModel *model,
                                 GError **error);
GpssVariants *gpss_variants_parse(const char *text, const char *name, const GpssModel *model,
                                  GError **error);
