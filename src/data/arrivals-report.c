/* Arrival rates in words, as a table, a chart and JSON. */
#include "base/i18n.h"
#include "base/json.h"
#include "base/lists.h"
#include "data/arrivals.h"

enum {
    HOURS = GPSS_HOURS_IN_DAY
};

static int get_hour(const GpssArrivals *arrivals, int since_start)
{
    return (arrivals->rates.start + since_start) % HOURS;
}

static int count_open_hours(const GpssArrivals *arrivals)
{
    int count = HOURS;
    while (!arrivals->hours[get_hour(arrivals, count - 1)].count)
        count--;
    return count;
}

char *gpss_arrivals_dup_answer(const GpssArrivals *arrivals)
{
    const double *rates = arrivals->rates.rates;
    double daily = 0;
    int peak = 0;
    for (int hour = 0; hour < HOURS; hour++) {
        daily += rates[hour];
        peak = rates[hour] > rates[peak] ? hour : peak;
    }
    return g_strdup_printf(
        P_("Over %s day the arrivals (%s) come to %s a day, and peak at %s an hour from "
           "%02d:00.",
           "Over %s days the arrivals (%s) come to %s a day, and peak at %s an hour from "
           "%02d:00.",
           arrivals->n_days),
        gpss_number_count(arrivals->n_days).text, gpss_number_count(arrivals->count).text,
        gpss_number_brief(daily, daily < 10 ? 2 : 1).text,
        gpss_number_brief(rates[peak], rates[peak] < 10 ? 2 : 1).text, peak);
}

char *gpss_arrivals_dup_notes(const GpssArrivals *arrivals)
{
    return gpss_texts_join(arrivals->notes, " ");
}

GpssSheet *gpss_arrivals_tabulate(const GpssArrivals *arrivals)
{
    GpssSheet *sheet = gpss_sheet_new(_("Arrival rates"));
    gpss_sheet_add_column(sheet, "hour", _("Hour of the day"), NULL);
    gpss_sheet_add_column(sheet, "count", C_("count", "Arrivals"), NULL);
    gpss_sheet_add_column(sheet, "rate", C_("rate", "An hour"), NULL);
    gpss_sheet_add_column(sheet, "low", C_("rate", "At least"), NULL);
    gpss_sheet_add_column(sheet, "high", C_("rate", "At most"), NULL);
    for (int i = 0; i < count_open_hours(arrivals); i++) {
        int hour = get_hour(arrivals, i);
        g_autofree char *name = g_strdup_printf("%02d:00–%02d:00", hour, hour + 1);
        gpss_sheet_add_text(sheet, name);
        gpss_sheet_add_number(sheet, arrivals->hours[hour].count, 0);
        gpss_sheet_add_number(sheet, arrivals->rates.rates[hour], 2);
        gpss_sheet_add_number(sheet, arrivals->hours[hour].low, 2);
        gpss_sheet_add_number(sheet, arrivals->hours[hour].high, 2);
    }
    return sheet;
}

GpssChart *gpss_arrivals_draw(const GpssArrivals *arrivals)
{
    GpssChart *chart =
        gpss_chart_new(_("Arrival rates"), _("Hour of the day"), _("Arrivals an hour"));
    GpssSeries *bars = gpss_chart_add_series(chart, GPSS_SERIES_BARS, NULL);
    for (int i = 0; i < count_open_hours(arrivals); i++) {
        int hour = get_hour(arrivals, i);
        gpss_axis_add_category(&chart->x, gpss_number_count(hour).text);
        gpss_series_add_interval(bars, i, arrivals->rates.rates[hour], arrivals->hours[hour].low,
                                 arrivals->hours[hour].high);
    }
    chart->sheet = gpss_arrivals_tabulate(arrivals);
    return chart;
}

char *gpss_arrivals_to_text(const GpssArrivals *arrivals, const GpssRates *rates)
{
    GString *out = g_string_new(NULL);
    if (*arrivals->heading)
        g_string_append_printf(out, "%s\n", arrivals->heading);
    g_autofree char *answer = gpss_arrivals_dup_answer(arrivals);
    g_autofree char *code = gpss_rates_to_text(rates);
    g_string_append_printf(out, "%s\n\n%s", answer, code);
    g_autofree char *notes = gpss_arrivals_dup_notes(arrivals);
    if (*notes)
        g_string_append_printf(out, "\n%s\n", notes);
    g_autoptr(GpssSheet) sheet = gpss_arrivals_tabulate(arrivals);
    g_autofree char *table = gpss_sheet_to_text(sheet);
    g_string_append_printf(out, "\n%s", table);
    return g_string_free(out, FALSE);
}

char *gpss_arrivals_to_json(const GpssArrivals *arrivals, const GpssRates *rates)
{
    g_autoptr(json_t) json = json_object();
    gpss_json_set(json, "n", gpss_json_new_number(arrivals->count));
    gpss_json_set(json, "days", gpss_json_new_number(arrivals->n_days));
    gpss_json_set(json, "start", gpss_json_new_number(rates->start));
    json_t *hours = gpss_json_set(json, "hours", json_array());
    for (int i = 0; i < HOURS; i++) {
        json_t *hour = json_object();
        gpss_json_set(hour, "hour", gpss_json_new_number(i));
        gpss_json_set(hour, "count", gpss_json_new_number(arrivals->hours[i].count));
        gpss_json_set(hour, "rate", gpss_json_new_number(rates->rates[i]));
        gpss_json_set(hour, "low", gpss_json_new_number(arrivals->hours[i].low));
        gpss_json_set(hour, "high", gpss_json_new_number(arrivals->hours[i].high));
        json_array_append_new(hours, hour);
    }
    g_autofree char *code = gpss_rates_to_text(rates);
    gpss_json_set(json, "gpss", gpss_json_new_text(code));
    gpss_json_set(json, "notes", gpss_json_new_texts(arrivals->notes));
    return gpss_json_dup_text(json, JSON_COMPACT);
}
