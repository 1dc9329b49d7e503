/* Numbers as text. The result is returned by value, so it needs no freeing and can stand in an
 * argument list: g_string_append(line, gpss_number_prose(mean, 3).text). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char text[48];
} GpssNumberText;

/* For machines and model text: always a decimal point, whatever the language. */
GpssNumberText gpss_number_fixed(double value, int decimals);
/* The shortest text that reads back as the same double. */
GpssNumberText gpss_number_exact(double value);

/* For people: a decimal comma in Ukrainian. */
GpssNumberText gpss_number_prose(double value, int decimals);
/* The same, with at most that many decimals and no trailing zeros. */
GpssNumberText gpss_number_brief(double value, int decimals);
/* From five digits up, in groups of three parted by no-break spaces. */
GpssNumberText gpss_number_count(int64_t count);

/* A finite number as people type it: with a decimal point or comma, and spaces around it. */
bool gpss_number_parse(const char *text, double *number);
