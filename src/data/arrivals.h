/* Arrival rates by the hour of the day, from timestamps. */
#pragma once

#include "data/column.h"
#include "figure/chart/chart.h"
#include "lang/building/rates.h"

typedef struct {
    guint count;
    double days;      /* for which that hour was observed */
    double low, high; /* the 95% interval of its rate */
} GpssArrivalHour;

/* Immutable. */
typedef struct {
    char *heading;
    guint count, n_days;
    /* In minutes, and from the hour that ends the longest lull, or else from midnight. */
    GpssRates rates;
    GpssArrivalHour hours[GPSS_HOURS_IN_DAY];
    GPtrArray *notes; /* sentences, those of the column first */
} GpssArrivals;

/* Fails if there are too few. */
GpssArrivals *gpss_arrivals_new(const GpssDataColumn *column, GError **error);
void gpss_arrivals_free(GpssArrivals *arrivals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssArrivals, gpss_arrivals_free)

char *gpss_arrivals_dup_answer(const GpssArrivals *arrivals);
/* As one paragraph. */
char *gpss_arrivals_dup_notes(const GpssArrivals *arrivals);
/* Both go from the first hour with arrivals to the last. */
GpssSheet *gpss_arrivals_tabulate(const GpssArrivals *arrivals);
GpssChart *gpss_arrivals_draw(const GpssArrivals *arrivals);

/* `rates` are its own, with the clock of the model that the GPSS is for. */
char *gpss_arrivals_to_text(const GpssArrivals *arrivals, const GpssRates *rates);
char *gpss_arrivals_to_json(const GpssArrivals *arrivals, const GpssRates *rates);
