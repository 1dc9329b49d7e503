/* Where on the generator's cycle each stream of each run begins.
 *
 * The second half of the cycle is the first one negated, so only half is of use. Each pair of a run
 * and a stream takes the next step of the golden section around that half. However many steps are
 * taken, the narrowest gap between them is over a third of an even share; so a run's seeds need not
 * depend on how many runs there will be. They do not depend on the point either, which makes
 * alternatives share their random numbers. */
#pragma once

#include "base/generator.h"
#include "study/plan.h"

enum {
    GPSS_SEEDS_CIRCLE = RANDOM_HALF_CYCLE
};

/* The most states that a stream of a run has used at any point. */
typedef struct {
    int32_t run, stream;
    int64_t states;
} GpssStudyDraw;

/* The int32_t numbers of the streams that the text and the settings decide on, in rising order. */
GArray *gpss_seeds_list_streams(const GpssModel *model);

/* A stream that is not among the plan's, because only a run computes its number, gets a scattered
 * place. */
int64_t gpss_seeds_get_place(const GpssStudyPlan *plan, int32_t run, int32_t stream);
int32_t gpss_seeds_get_seed(const GpssStudyPlan *plan, int32_t run, int32_t stream);
/* Gives the stream its seed for that run. False if the options had one for it already. */
bool gpss_seeds_pin(const GpssStudyPlan *plan, int32_t run, int32_t stream,
                    GpssRunOptions *options);

/* How many of the states in those GpssStudyDraws were used more than once. */
int64_t gpss_seeds_count_shared(const GpssStudyPlan *plan, const GArray *draws);
