/* What a warm-up means for the values that RESET leaves alone. */
#pragma once

#include "lang/counters.h"

/* NULL if the expression, read at the end of a run, is of one period. Otherwise the cause and the
 * cure. With `has_warmup` the run starts its counters again at some time; the model's own RESET
 * between two STARTs is seen in any case. `*counters` keeps the model's for the next call, and is
 * the caller's to free. */
char *gpss_warm_up_check(const GpssModel *model, const GpssExpr *expr, bool has_warmup,
                         GpssCounters **counters);

/* The commands, each ending in LF, that start the model's counters again after a RESET. `reached`
 * has the name or number of each savevalue of a run, as the text alone may not tell them. */
char *gpss_warm_up_write_restart(const GpssModel *model, const char *const *reached);

/* What would still be of two periods after those commands, with the cure; or NULL. */
char *gpss_warm_up_check_model(const GpssModel *model);
