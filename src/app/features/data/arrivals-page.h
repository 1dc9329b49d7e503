/* The arrival rates of a column of timestamps. Signal: "put", when they are wanted in the model. */
#pragma once

#include "data/arrivals.h"

#include <adwaita.h>

#define WB_TYPE_ARRIVALS_PAGE (wb_arrivals_page_get_type())
G_DECLARE_FINAL_TYPE(WbArrivalsPage, wb_arrivals_page, WB, ARRIVALS_PAGE, AdwBin)

/* NULL empties it. `key` begins the keys of its items in a document. */
void wb_arrivals_page_show(WbArrivalsPage *self, const GpssArrivals *arrivals, const char *key);
