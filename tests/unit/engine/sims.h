/* Simulations of models given as text. */
#pragma once

#include "engine/invariants.h"
#include "engine/watch.h"
#include "support/support.h"

/* `settings` and `options` may be NULL. */
static inline GpssSim *sim_with(const char *text, const GpssSettings *settings,
                                const GpssRunOptions *options)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "test.gps", settings, NULL);
    g_autoptr(GError) error = NULL;
    GpssSim *sim = gpss_sim_new(model, options, NULL, &error);
    if (!sim)
        fail_msg("%s\n%s", error->message, text);
    return sim;
}

static inline GpssSim *sim_of(const char *text)
{
    return sim_with(text, NULL, NULL);
}

static inline void assert_invariants(const GpssSim *sim)
{
    const char *broken = sim_check_invariants(sim);
    if (broken)
        fail_msg("%s does not hold in\n%s", broken, gpss_sim_get_model(sim)->files[0].text);
}

static inline void finish(GpssSim *sim)
{
    gpss_sim_finish(sim);
    assert_invariants(sim);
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
