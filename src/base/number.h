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

/* For a field: gpss_number_parse() takes it back, so 1.234 is 1,2340 in Ukrainian. */
GpssNumberText gpss_number_editable(double value);

typedef struct {
    bool is_valid;
    double value;
    char mark;         /* that it takes for the decimal one; 0 if there is none */
    bool is_ambiguous; /* as in 1,234, where the mark may part the thousands instead */
} GpssNumberReading;

/* A finite number as people type it or a spreadsheet shows it: 1 234,5 or 1,234.5 or 1.2E+03. */
GpssNumberReading gpss_number_read(const char *typed);

/* For every option and field. With nothing around it to tell what 100,000 means, it is refused. */
bool gpss_number_parse(const char *text, double *number);
bool gpss_number_parse_whole(const char *text, int64_t least, int64_t most, int64_t *number);
/* The message for a text that those refused: its two readings if it has two, or else `otherwise`.
 */
char *gpss_number_explain_refusal(const char *text, const char *otherwise);
