/* The RMULT line by which GPSS World gets the seeds that a run gave to related streams. */
#pragma once

#include "engine/sim.h"

/* Runs the model as far as its first block, which settles them. NONE for one with errors. */
GpssReseeding gpss_seed_line_find(GpssModel *model, GpssFiles *files);

/* The model's own text, with that line above its first statement if there is such a line. */
char *gpss_seed_line_insert(const GpssModel *model, GpssReseeding reseeding);
