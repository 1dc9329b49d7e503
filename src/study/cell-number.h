/* A number as a spreadsheet shows it: 1 234,5 or 1,234.5 or 1.2E+03. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool is_valid;
    double value;
    char mark;         /* that it takes for the decimal one; 0 if there is none */
    bool is_ambiguous; /* as in 1,234, where the mark may part the thousands instead */
} GpssCellNumber;

GpssCellNumber gpss_cell_number_parse(const char *text);
