/* Models that run without an error stop: a few sources, each with a row of random stations. */
#pragma once

#include <glib.h>

enum {
    GENERATED_COPIES = 2 /* that each SPLIT makes */
};

/* The same seed gives the same text. It has no START. */
char *generated_model(guint32 seed);
