/* The segments whose transactions are not customers, but take servers off duty: shifts, breaks and
 * breakdowns. */
#pragma once

#include "lang/model.h"

/* By block number, from 1: whether only such transactions come there. NULL if none does. */
bool *gpss_model_mark_shifts(const GpssModel *model);

/* The function that gives a server's utilisation for its time on duty, in a watched expression. */
#define GPSS_BUSY_ON_DUTY "BusyOnDuty"

/* Whether `expr` calls it. A procedure of the model keeps its name. */
bool gpss_expr_is_busy_on_duty(const GpssModel *model, const GpssExpr *expr);

/* FACILITY or STORAGE, if that block takes one, gives one back or makes one unavailable. */
GpssEntityKind gpss_verb_get_server_kind(GpssVerb verb);
