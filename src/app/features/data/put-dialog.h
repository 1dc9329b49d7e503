/* Put in the Model: asks for the block, and shows what it will become. */
#pragma once

#include "app/document/document.h"
#include "lang/building/rates.h"
#include "stats/fit/fits.h"

/* Called once the model draws from `operand`. */
typedef void (*WbFitPutFunc)(gpointer parent, const GpssFits *fits, const GpssCandidate *candidate,
                             const char *operand);

void wb_put_fit(GtkWidget *parent, WbDocument *document, const char *column, GpssFits *fits,
                const GpssCandidate *candidate, WbFitPutFunc done);
/* `rates` gives the clock to suggest, unless the model has such arrivals already. */
/* `done` gets no fits and no candidate. */
void wb_put_rates(GtkWidget *parent, WbDocument *document, const GpssRates *rates,
                  WbFitPutFunc done);
