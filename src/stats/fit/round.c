#include "stats/fit/round.h"

#include <glib.h>
#include <math.h>

double gpss_round_step(double least)
{
    double power = pow(10, floor(log10(least))), digit = least / power * (1 - 1e-9);
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

double gpss_round_tidy(double value)
{
    if (value == floor(value))
        return value;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.14g", value), NULL);
}
