/* Models that translate but mean nothing, with every kind of symbol and jump. */
#pragma once

#include <glib.h>

/* The same seed gives the same text. */
char *random_model_text(guint32 seed, int n_blocks);
