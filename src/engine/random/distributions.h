/* The 24 distributions of the library. */
#pragma once

#include "engine/random/stream.h"
#include "lang/words.h"

/* `arguments` are those after the stream's number. */
typedef struct {
    double (*draw)(RandomStream *stream, const double *arguments);
    bool is_whole;
    /* In place of `draw`, for one that is made from a standard normal value. */
    double (*shape_normal)(RandomStream *stream, const double *arguments, double z);
} Distribution;

/* NULL for a procedure that is no distribution. */
const Distribution *distribution_find(GpssBuiltin builtin);
double distribution_draw(const Distribution *distribution, RandomStream *stream, SpareNormal *spare,
                         const double *arguments);

static inline double distribution_uniform(RandomStream *stream, double least, double width)
{
    return least + width * random_unit(stream);
}

static inline double distribution_exponential(RandomStream *stream, double locate, double scale)
{
    return locate - scale * random_log(stream);
}
