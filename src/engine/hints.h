/* Hints to the compiler for the inner loops. */
#pragma once

/* Which way to lay out in a straight line. GCC loses the hint of G_LIKELY in inlined code, because
 * that macro goes through a variable. */
#define USUALLY(condition) __builtin_expect_with_probability(!!(condition), 1, 0.99)
#define RARELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.99)

/* Inlines a function of an inner loop that the compiler would find too large. */
#define ALWAYS_INLINE inline __attribute__((always_inline))
