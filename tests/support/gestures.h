/* Any gesture on any part of a model, for the property test and the fuzzer. */
#pragma once

#include "lang/building/rewrite.h"

/* With `on_scheme` it keeps to the Q-scheme's gestures. The model must have no errors. */
void test_make_random_gesture(GpssRewrite *rewrite, GRand *random, bool on_scheme);
