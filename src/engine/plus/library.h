/* The library of procedures. The translator has checked the number of arguments. */
#pragma once

#include "engine/state.h"

/* Any but DoCommand, which is the machine's own. */
/* Mathematics and the distributions, which make no string and evaluate nothing further. */
bool library_is_numeric(GpssBuiltin builtin);
Cell library_call_numeric(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count);
/* The rest. */
Cell library_call(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count);

/* The families of procedures that library_call() hands on to other files. */
Cell library_call_text(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments, int32_t count);
Cell library_call_analysis(GpssSim *sim, GpssBuiltin builtin, const Cell *arguments);
