/* A date, a time, or both, as people and spreadsheets write them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    GPSS_MINUTE = 60,
    GPSS_HOUR = 3600,
    GPSS_DAY = 86400,
};

typedef struct {
    /* The number of its day, from 1 January of year 1, with the day written first and with the
     * month first: 0 if there is no such date. They differ only for one like 01/02/2026. */
    guint32 day_first, month_first;
    bool has_time;
    double seconds; /* since midnight, or of a duration */
    bool is_clock;  /* beyond doubt: it has a date, AM or PM */
    bool is_short;  /* like 3:25, which is read as hours and minutes, but may be 60 times less */
} GpssMoment;

/* A time zone is passed over: the clock is read as it is written. */
bool gpss_moment_read(const char *text, GpssMoment *moment);

static inline bool gpss_moment_has_date(const GpssMoment *moment)
{
    return moment->day_first || moment->month_first;
}

/* Puts in `out` what a workbook's count of days stands for, in a form that reads back. */
void gpss_moment_spell_serial(GString *out, double days, bool counts_from_1904, bool is_duration);
/* The seconds from day 0 to such a count in the usual epoch, of 1900. */
double gpss_moment_from_serial(double days);
