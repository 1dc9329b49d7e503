#pragma once

#include "lang/model.h"

/* A statement that counts blocks instead of naming them, and so would mean another block if those
 * from `first` to `last` were renumbered; or NULL. */
const GpssStatement *gpss_find_counted_address(const GpssModel *model, int32_t first, int32_t last);
