#include "replay/watch-value.h"

#include "base/number.h"

#include <math.h>

char *gpss_value_to_prose(const GpssValue *value)
{
    switch (value->kind) {
    case GPSS_VALUE_UNSPECIFIED:
        return g_strdup("UNSPECIFIED");
    case GPSS_VALUE_STRING:
        return g_strdup_printf("\"%s\"", value->text);
    default:
        return g_strdup(gpss_number_brief(value->number, 6).text);
    }
}

GpssWatchValue *gpss_watch_value_take(GpssSim *sim, const char *expression, int64_t xact)
{
    GpssWatchValue *reading = g_new0(GpssWatchValue, 1);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssWatch) watch = gpss_watch_new(sim, expression, &error);
    GpssValue value;

    if (watch && gpss_watch_evaluate(watch, sim, xact, &value, &error)) {
        reading->number = value.number;
        reading->text = gpss_value_to_prose(&value);
    } else {
        reading->number = NAN;
        reading->error = g_strdup(error->message);
    }
    return reading;
}

void gpss_watch_value_free(GpssWatchValue *reading)
{
    g_free(reading->text);
    g_free(reading->error);
    g_free(reading);
}
