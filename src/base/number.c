#include "base/number.h"

#include "base/language.h"

#include <math.h>
#include <string.h>

static GpssNumberText format(double value, int precision, char conversion)
{
    char pattern[16];
    g_snprintf(pattern, sizeof pattern, "%%.%d%c", precision, conversion);
    GpssNumberText result;
    g_ascii_formatd(result.text, sizeof result.text, pattern, value);
    return result;
}

/* A long report has a million numbers, and printf takes a slow way with any double. This one takes
 * those whose rounding is beyond doubt: scaling errs by under a hundredth of the last digit. */
static bool format_plainly(double value, int decimals, GpssNumberText *result)
{
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    double scaled = decimals < (int)G_N_ELEMENTS(scales) ? value * scales[decimals] : NAN;
    if (!(scaled >= 0 && scaled < 1e14))
        return false;
    int64_t rounded = (int64_t)(scaled + 0.5);
    if (fabs(scaled - (double)rounded) > 0.48)
        return false;
    char digits[24] = "";
    char *first = digits + sizeof digits - 1;
    for (int place = 0; rounded || place <= decimals; place++, rounded /= 10) {
        if (place && place == decimals)
            *--first = '.';
        *--first = (char)('0' + rounded % 10);
    }
    g_stpcpy(result->text, first);
    return true;
}

/* Whether it lies exactly between two numbers of that many decimals. Only an odd multiple of
 * 2^-(decimals + 1) can. */
static bool is_exact_half(double value, int decimals)
{
    double halves = ldexp(fabs(value), decimals + 1);
    return halves == trunc(halves) && fmod(halves, 2) == 1;
}

/* Away from zero, as GPSS World and people round; the C library may go to the even digit. */
static GpssNumberText round_half_up(double value, int decimals)
{
    if (decimals == 0)
        return format(round(value), 0, 'f');
    /* It ends in 25 or 75, so nothing carries. */
    GpssNumberText result = format(value, decimals + 1, 'f');
    char *last = result.text + strlen(result.text) - 1;
    *last = '\0';
    last[-1]++;
    return result;
}

GpssNumberText gpss_number_fixed(double value, int decimals)
{
    decimals = CLAMP(decimals, 0, 17);
    GpssNumberText result;
    if (format_plainly(value, decimals, &result))
        return result;
    if (fabs(value) >= 1e24)
        return gpss_number_exact(value);
    if (is_exact_half(value, decimals))
        return round_half_up(value, decimals);
    result = format(value, decimals, 'f');
    bool negative_zero = result.text[0] == '-' && !result.text[1 + strspn(result.text + 1, "0.")];
    return negative_zero ? format(0, decimals, 'f') : result;
}

GpssNumberText gpss_number_exact(double value)
{
    for (int digits = 15;; digits++) {
        GpssNumberText result = format(value, digits, 'g');
        if (digits == 17 || g_ascii_strtod(result.text, NULL) == value)
            return result;
    }
}

static GpssNumberText localise(GpssNumberText number)
{
    if (gpss_language_is_ukrainian())
        g_strdelimit(number.text, ".", ',');
    return number;
}

GpssNumberText gpss_number_prose(double value, int decimals)
{
    return localise(gpss_number_fixed(value, decimals));
}

GpssNumberText gpss_number_brief(double value, int decimals)
{
    GpssNumberText number = gpss_number_fixed(value, decimals);
    if (strchr(number.text, '.') && !strchr(number.text, 'e')) {
        char *last = number.text + strlen(number.text) - 1;
        while (*last == '0')
            *last-- = '\0';
        if (*last == '.')
            *last = '\0';
    }
    return localise(number);
}

GpssNumberText gpss_number_count(int64_t count)
{
    char digits[24];
    int length = g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, (gint64)count);
    int first = count < 0;
    GpssNumberText result = {{0}};
    char *end = result.text;
    for (int i = 0; i < length; i++) {
        if (length - first > 4 && i > first && (length - i) % 3 == 0)
            end = g_stpcpy(end, "\u00a0");
        *end++ = digits[i];
    }
    return result;
}

GpssNumberText gpss_number_editable(double value)
{
    /* Fifteen digits hide the error of arithmetic on fractions; a whole number has none. */
    GpssNumberText number =
        localise(value == trunc(value) ? gpss_number_exact(value) : format(value, 15, 'g'));
    GpssNumberReading reading = gpss_number_read(number.text);
    if (reading.is_ambiguous && reading.mark == ',')
        g_strlcat(number.text, "0", sizeof number.text);
    return number;
}
