/* Simulations of models given as text. */
#pragma once

#include "engine/watch.h"
#include "support/support.h"

static inline GpssSim *sim_of(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "test.gps", NULL, NULL);
    g_autoptr(GError) error = NULL;
    GpssSim *sim = gpss_sim_new(model, NULL, NULL, &error);
    if (!sim)
        fail_msg("%s\n%s", error->message, text);
    return sim;
}

static inline void finish(GpssSim *sim)
{
    gpss_sim_finish(sim);
    if (gpss_sim_get_stop(sim))
        fail_msg("%s", gpss_sim_get_stop(sim)->diagnostic.message);
}

static inline GpssSim *finished_sim_of(const char *text)
{
    GpssSim *sim = sim_of(text);
    finish(sim);
    return sim;
}

static inline double value_of(GpssSim *sim, const char *expression)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssWatch) watch = gpss_watch_new(sim, expression, &error);
    GpssValue value = {0};
    if (!watch || !gpss_watch_evaluate(watch, sim, 0, &value, &error))
        fail_msg("%s: %s", expression, error->message);
    return value.number;
}
