/* What translates, but is probably a mistake. */
#pragma once

#include "lang/model.h"

/* All that is wrong with a model: its own diagnostics and the warnings of lint, in text order. */
typedef struct {
    int32_t n_diagnostics, n_errors;
    const GpssDiagnostic *diagnostics;
} GpssLint;

/* The model may have errors. The result keeps a reference to it. */
GpssLint *gpss_lint_new(GpssModel *model);
void gpss_lint_free(GpssLint *lint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssLint, gpss_lint_free)
