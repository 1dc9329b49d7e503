/* A diagnostic as the window shows it. */
#pragma once

#include "lang/edit.h"

#include <gtk/gtk.h>

#define WB_TYPE_PROBLEM (wb_problem_get_type())
G_DECLARE_FINAL_TYPE(WbProblem, wb_problem, WB, PROBLEM, GObject)

struct _WbProblem {
    GObject parent;

    bool is_error;
    GpssSpan span; /* in the first inclusion of its file */
    char *file;    /* its name, if the model has several; otherwise NULL */
    char *message, *remedy;

    GpssEdits *fix; /* or NULL */
    char *fix_label;
};

WbProblem *wb_problem_new(const GpssModel *model, const GpssDiagnostic *diagnostic);

/* "error" or "warning": the name of its icon, its marks and its style. */
const char *wb_problem_get_kind(WbProblem *self);
/* The message, then the remedy. */
char *wb_problem_dup_text(WbProblem *self);
