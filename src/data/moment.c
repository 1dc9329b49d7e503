#include "data/moment.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    LONGEST_TEXT = 80,
    LONGEST_NUMBER = 6,
    SERIAL_DAY_0 = 693594, /* 30 December 1899 */
    FALSE_LEAP_DAY = 60,   /* Excel counts a 29 February 1900 */
    DAYS_TO_1904 = 1462,
    LAST_SERIAL = 2958465, /* 31 December 9999 */
};

/* The count of its digits; 0 if there are none or too many. */
static int read_digits(const char **text, int *value)
{
    size_t count = strspn(*text, "0123456789");
    if (count > LONGEST_NUMBER)
        return 0;
    *value = 0;
    for (size_t i = 0; i < count; i++)
        *value = *value * 10 + *(*text)++ - '0';
    return (int)count;
}

static const char *skip_spaces(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

/* Moves past AM or PM, and gives the hours that it adds; or -1. */
static int read_half_day(const char **text)
{
    const char *c = skip_spaces(*text);
    char half = g_ascii_tolower(*c);
    if (half != 'a' && half != 'p')
        return -1;
    c += c[1] == '.' ? 2 : 1;
    if (g_ascii_tolower(*c) != 'm')
        return -1;
    *text = c + (c[1] == '.' ? 2 : 1);
    return half == 'p' ? 12 : 0;
}

static const char *skip_zone(const char *text)
{
    const char *c = skip_spaces(text);
    if (g_str_has_prefix(c, "UTC") || g_str_has_prefix(c, "GMT"))
        text = c += 3;
    if (*c == 'Z')
        return c + 1;
    return (*c == '+' || *c == '-') && g_ascii_isdigit(c[1]) ? c + 1 + strspn(c + 1, "0123456789:")
                                                             : text;
}

/* `text` is at digits and a colon. Gives what follows the time, or NULL. */
static const char *read_time(const char *text, GpssMoment *moment)
{
    int parts[3] = {0}, count = 1;
    if (!read_digits(&text, &parts[0]))
        return NULL;
    for (; count < 3 && *text == ':'; count++) {
        text++;
        if (read_digits(&text, &parts[count]) != 2 || parts[count] > 59)
            return NULL;
    }
    double fraction = 0, place = 1;
    if ((*text == '.' || *text == ',') && g_ascii_isdigit(text[1])) {
        for (text++; g_ascii_isdigit(*text); text++)
            fraction += (*text - '0') / (place *= 10);
    }
    int half = read_half_day(&text);
    if (half >= 0 && parts[0] > 12)
        return NULL;
    double hours = half < 0 ? parts[0] : parts[0] % 12 + half;
    bool has_fraction = place > 1;
    moment->seconds = count == 2 && has_fraction
                          ? hours * GPSS_MINUTE + parts[1] + fraction
                          : hours * GPSS_HOUR + parts[1] * GPSS_MINUTE + parts[2] + fraction;
    moment->has_time = true;
    moment->is_clock = half >= 0;
    moment->is_short = count == 2 && !has_fraction && half < 0;
    return text;
}

/* The month that the word names; 0 for another word that dates have, such as a weekday; or -1. */
static int read_word(const char *start, const char *end)
{
    static const char *const months[] = {" jan січ янв ", " feb лют фев ",     " mar бер мар ",
                                         " apr кві апр ", " may тра май мая ", " jun чер июн ",
                                         " jul лип июл ", " aug сер авг ",     " sep вер сен ",
                                         " oct жов окт ", " nov лис ноя ",     " dec гру дек "};
    static const char others[] =
        " t at of st nd rd th р рок г год о в mon tue wed thu fri sat sun "
        "пн вт ср чт пт сб нд вс пон вів чет п ятн суб нед вто сре пят вос ";
    glong length = g_utf8_strlen(start, end - start);
    g_autofree char *lower =
        g_utf8_strdown(start, g_utf8_offset_to_pointer(start, MIN(length, 3)) - start);
    g_autofree char *stem = g_strconcat(" ", lower, " ", NULL);
    /* Wednesday, which begins as August does. */
    if (g_str_equal(lower, "сер") && length == 6 && g_str_has_prefix(start + strlen(lower), "ед"))
        return 0;
    for (int i = 0; i < 12; i++) {
        if (strstr(months[i], stem))
            return i + 1;
    }
    return strstr(others, stem) ? 0 : -1;
}

static guint32 count_days(int year, int month, int day)
{
    if (year > 9999 || month > 12 || day > 31 ||
        !g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year))
        return 0;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day, (GDateMonth)month, (GDateYear)year);
    return g_date_get_julian(&date);
}

typedef struct {
    int numbers[3], digits[3], count;
    int month; /* if it is named */
    char separator;
} DateParts;

static bool split_date(const char *text, DateParts *parts)
{
    while (*(text = skip_spaces(text))) {
        const char *start = text;
        while (g_unichar_isalpha(g_utf8_get_char(text)))
            text = g_utf8_next_char(text);
        if (text > start) {
            int month = read_word(start, text);
            if (month < 0 || (month && parts->month))
                return false;
            parts->month = MAX(parts->month, month);
        } else if (g_ascii_isdigit(*text)) {
            if (parts->count == 3)
                return false;
            parts->digits[parts->count] = read_digits(&text, &parts->numbers[parts->count]);
            if (!parts->digits[parts->count])
                return false;
            if (parts->count++ == 0)
                parts->separator = *text;
        } else if (strchr("./-,'", *text) || g_str_has_prefix(text, "’")) {
            text = g_utf8_next_char(text);
        } else {
            return false;
        }
    }
    return true;
}

static bool read_date(const char *text, GpssMoment *moment)
{
    DateParts parts = {0};
    if (!split_date(text, &parts) || parts.count != (parts.month ? 2 : 3) ||
        (!parts.month && (!parts.separator || !strchr("./-", parts.separator))))
        return false;
    const int *n = parts.numbers, last = parts.count - 1;
    int year = n[last] + (parts.digits[last] == 4 ? 0 : n[last] < 69 ? 2000 : 1900);
    if (parts.digits[0] == 4)
        moment->day_first = count_days(n[0], parts.month ? parts.month : n[1], n[last]);
    else if (parts.digits[last] == 4 || parts.digits[last] == 2)
        moment->day_first = count_days(year, parts.month ? parts.month : n[1], n[0]);
    else
        return false;
    /* Those who write points put the day first. */
    bool is_certain = parts.month || parts.digits[0] == 4 || parts.separator == '.';
    moment->month_first = is_certain ? moment->day_first : count_days(year, n[0], n[1]);
    moment->is_clock = true;
    moment->is_short = false;
    return gpss_moment_has_date(moment) && moment->seconds <= GPSS_DAY;
}

bool gpss_moment_read(const char *text, GpssMoment *moment)
{
    *moment = (GpssMoment){0};
    text += *text == '\'';
    char date[LONGEST_TEXT];
    if (!strpbrk(text, "0123456789") || g_strlcpy(date, text, sizeof date) >= sizeof date)
        return false;
    const char *start = strchr(text, ':');
    if (!start)
        return read_date(text, moment);
    while (start > text && g_ascii_isdigit(start[-1]))
        start--;
    const char *end = read_time(start, moment);
    if (!end || (start == text && !*end))
        return end != NULL;
    if (start > text)
        end = skip_zone(end);
    memset(date + (start - text), ' ', (size_t)(end - start));
    /* The T of ISO 8601, which spares a search among the words. */
    if (start > text + 1 && start[-1] == 'T' && g_ascii_isdigit(start[-2]))
        date[start - text - 1] = ' ';
    return read_date(date, moment);
}

double gpss_moment_from_serial(double days)
{
    return (double)SERIAL_DAY_0 * GPSS_DAY + round(days * GPSS_DAY * 1000) / 1000;
}

void gpss_moment_spell_serial(GString *out, double days, bool counts_from_1904, bool is_duration)
{
    if (!(fabs(days) < LAST_SERIAL - DAYS_TO_1904)) {
        g_string_assign(out, "#NUM!");
        return;
    }
    const int64_t day = (int64_t)GPSS_DAY * 1000;
    int64_t time = llround(fabs(days) * (double)day);
    g_string_assign(out, days < 0 ? "-" : "");
    if (!is_duration && days > 0 && time >= day) {
        int64_t serial = time / day;
        serial += counts_from_1904 ? DAYS_TO_1904 : serial < FALSE_LEAP_DAY;
        GDate date;
        g_date_clear(&date, 1);
        g_date_set_julian(&date, (guint32)(SERIAL_DAY_0 + serial));
        g_string_printf(out, "%d-%02d-%02d%s", g_date_get_year(&date), (int)g_date_get_month(&date),
                        g_date_get_day(&date), time % day ? " " : "");
        time %= day;
        if (!time)
            return;
    }
    int64_t seconds = time / 1000;
    g_string_append_printf(out, "%02d:%02d:%02d", (int)(seconds / GPSS_HOUR),
                           (int)(seconds / GPSS_MINUTE % 60), (int)(seconds % 60));
    if (time % 1000)
        g_string_append_printf(out, ".%03d", (int)(time % 1000));
}
