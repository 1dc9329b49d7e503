/* A control for growth: work that is linear beyond doubt, in plain C, over memory in no order. */
#pragma once

#include <stdint.h>

/* Links that many records of a transaction's size in a random ring, and walks around it once. */
double scatter_seconds(int32_t count);
