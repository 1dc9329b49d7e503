/* How the debugger's sentences and tables name things. */
#pragma once

#include "base/number.h"
#include "engine/snapshot.h"

GpssNumberText gpss_name_xact(int64_t number);
GpssNumberText gpss_name_time(double time);
/* The first block of that file on that line or after it, or NULL. */
const GpssStatement *gpss_find_block_from(const GpssModel *model, int32_t file, int line);

/* Such as "SEIZE Barber"; empty if there is no such block. */
char *gpss_name_statement(const GpssModel *model, int32_t block);
/* Such as "SEIZE Barber (line 4)". */
char *gpss_name_block(const GpssModel *model, int32_t block);
/* Such as "Delay chain of Barber". */
char *gpss_name_chain(const GpssChainInfo *chain);
/* Stable and untranslated, such as "future" or "delay-facility-BARBER". */
char *gpss_chain_dup_key(const GpssChainInfo *chain);
/* "P1" or "P$Kind". */
char *gpss_name_parameter(const GpssModel *model, const GpssParameterInfo *parameter);
/* Such as "P1 = 5; P$Kind = 2"; empty if it has none. */
char *gpss_name_parameters(const GpssModel *model, const GpssXactInfo *xact);
/* Such as "2, 3, 5", cut short with "…" after a dozen. */
char *gpss_name_xacts(const int64_t *numbers, guint count);
