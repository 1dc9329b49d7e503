/* Round numbers, for the limits of classes and the ticks of axes. */
#pragma once

/* The least of 1, 2 and 5 times a power of ten that is not below `least`. */
double gpss_round_step(double least);

/* To that many significant digits. */
double gpss_round_digits(double value, int digits);

/* 3 * 0.1 as a person means it: 0.3, and not 0.30000000000000004. */
double gpss_round_tidy(double value);
