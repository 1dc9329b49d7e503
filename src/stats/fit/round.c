#include "stats/fit/round.h"

#include <glib.h>
#include <math.h>

double gpss_round_step(double least)
{
    double power = pow(10, floor(log10(least))), digit = least / power * (1 - 1e-9);
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double gpss_round_digits(double value, int digits)
{
    char format[16], text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%dg", digits);
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
}

double gpss_round_tidy(double value)
{
    return value == floor(value) ? value : gpss_round_digits(value, 14);
}
