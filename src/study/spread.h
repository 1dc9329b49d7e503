/* Percentile(Line,90) and Within(Line,5): measures of how the values of a table, or the waits in a
 * queue, are spread. They read the values themselves, which are gathered as the run goes. */
#pragma once

#include "engine/sim.h"

typedef enum {
    GPSS_SPREAD_PERCENTILE,
    GPSS_SPREAD_WITHIN,
    GPSS_N_SPREADS
} GpssSpread;

extern const char *const gpss_spread_functions[GPSS_N_SPREADS];

/* Refuses one between 0 and 1 too, which is nearly always a share given by mistake. */
bool gpss_spread_check_percent(double percent, GError **error);
/* The first argument of such a call as the functions below need it: TB$Stay or QT$Line. Fails if
 * the call is wrongly written, or names what the model does not have. */
char *gpss_spread_check_call(const GpssModel *model, const GpssExpr *call, GpssSpread spread,
                             GError **error);
/* For checking: the expression with the language's own terms, which read the same statistics, in
 * place of the calls. */
char *gpss_spread_dup_stand_in(const GpssModel *model, const char *expression);

/* Gathers the values that some expressions need, for one run after another. */
typedef struct GpssSpreadReader GpssSpreadReader;

/* NULL if none has such a call. It borrows the model. */
GpssSpreadReader *gpss_spread_reader_new(const GpssModel *model, char *const *expressions,
                                         guint count);
void gpss_spread_reader_free(GpssSpreadReader *reader);
/* Forgets the last run, and adds to the host what makes it hear that one. */
void gpss_spread_reader_attach(GpssSpreadReader *reader, GpssSim *sim, GpssSimHost *host);
bool gpss_spread_reader_serves(const GpssSpreadReader *reader, guint index);
/* Once the run has ended. NAN, with an error, unless the expression gives a finite number. */
double gpss_spread_reader_evaluate(GpssSpreadReader *reader, const char *expression,
                                   GError **error);
