/* A grid of shifts as it is copied from a spreadsheet. */
#pragma once

#include "lang/building/rota.h"

/* The minute of the day that "8:30", "8.30", "8" or "8:30 AM" stands for; 24:00 is 0. */
bool gpss_clock_read(const char *text, int *minute);

/* Gives its rows and its days. Each row has a time, or the two ends of a shift, and then a count
 * for every day or for each from Monday; the table may also lie on its side. Shifts that overlap
 * add up. */
GpssRota *gpss_rota_parse(const char *text, GError **error);
