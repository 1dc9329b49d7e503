/* Models and helpers that the tests of replaying share. */
#pragma once

#include "debug/timeline.h"
#include "support/support.h"

/* Customers come at 10, 20, 30... and each is served for 15. The block entries go:
 *    1-5   clock 10  1: GENERATE QUEUE SEIZE DEPART ADVANCE
 *    6-7   clock 20  2: GENERATE QUEUE
 *    8-9   clock 25  1: RELEASE (handing 2 into SEIZE) TERMINATE
 *   10-11  clock 25  2: DEPART ADVANCE
 *   12-13  clock 30  3: GENERATE QUEUE */
#define BARBER_BLOCKS                                                                              \
    "GENERATE 10\nQUEUE Line\nSEIZE Barber\nDEPART Line\nADVANCE 15\nRELEASE Barber\n"             \
    "TERMINATE 1\n"
#define BARBER BARBER_BLOCKS "START 20\n"

static inline GpssRecipe *recipe_of(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "test.gps", NULL, NULL);
    g_autoptr(GError) error = NULL;

    if (!gpss_model_check(model, &error))
        fail_msg("%s", error->message);
    return gpss_recipe_new(model, NULL, NULL);
}

static inline GpssReplay *replay_of(const char *text)
{
    g_autoptr(GpssRecipe) recipe = recipe_of(text);
    GpssReplay *replay = gpss_replay_new(recipe, NULL);

    assert_non_null(replay);
    return replay;
}

static inline GpssSimStatus advance_to(GpssTimeline *timeline, int64_t position)
{
    GpssSimStatus status = GPSS_SIM_PAUSED;

    while (status == GPSS_SIM_PAUSED && gpss_timeline_get_position(timeline) < position)
        status = gpss_timeline_advance(timeline, position, NULL, NULL);
    return status;
}

static inline GpssTimeline *timeline_at(const char *text, int64_t position)
{
    GpssTimeline *timeline = gpss_timeline_new(replay_of(text), NULL, GPSS_CHECKPOINT_BUDGET);

    advance_to(timeline, position);
    return timeline;
}
