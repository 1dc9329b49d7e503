/* The 24 distributions of the library. */
#pragma once

#include "engine/random/stream.h"
#include "lang/words.h"

/* `arguments` are those after the stream's number. */
typedef struct {
    double (*draw)(RandomStream *stream, const double *arguments);
    bool is_whole;
} Distribution;

/* NULL for a procedure that is no distribution. */
const Distribution *distribution_find(GpssBuiltin builtin);

static inline double distribution_exponential(RandomStream *stream, double locate, double scale)
{
    return locate - scale * random_log(stream);
}
