/* Tell the compiler which way to lay out in a straight line. GCC loses the hint of G_LIKELY in
 * inlined code, because that macro goes through a variable. */
#pragma once

#define USUALLY(condition) __builtin_expect_with_probability(!!(condition), 1, 0.99)
#define RARELY(condition) __builtin_expect_with_probability(!!(condition), 0, 0.99)
