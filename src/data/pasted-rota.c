#include "data/pasted-rota.h"

#include "base/i18n.h"
#include "data/column.h"
#include "data/moment.h"

#include <math.h>
#include <string.h>

enum {
    WORKING_WEEK = 5,
    MOST_CELLS = 10000,
    MOST_ON_DUTY = 1000000,
};

bool gpss_clock_read(const char *text, int *minute)
{
    g_autofree char *clock = g_strstrip(g_strdup(text));
    if (g_regex_match_simple("^\\d\\d?\\.\\d\\d$", clock, 0, 0))
        g_strdelimit(clock, ".", ':');
    int64_t hour = 0;
    GpssMoment moment;
    if (gpss_number_parse_whole(clock, 0, 24, &hour))
        moment = (GpssMoment){.seconds = (double)hour * GPSS_HOUR};
    else if (!gpss_moment_read(clock, &moment) || gpss_moment_has_date(&moment) ||
             moment.seconds > GPSS_DAY)
        return false;
    *minute = (int)lround(moment.seconds / GPSS_MINUTE) % GPSS_ROTA_DAY;
    return true;
}

typedef struct {
    guint row, first_count; /* where it stands among the cells */
    int from, to;           /* `to` is -1 if it lasts until the next */
} Shift;

static bool read_ends(const char *text, Shift *shift)
{
    g_auto(GStrv) ends = g_regex_split_simple("[-–—]", text, 0, 0);
    return g_strv_length(ends) == 2
               ? gpss_clock_read(ends[0], &shift->from) && gpss_clock_read(ends[1], &shift->to)
               : gpss_clock_read(text, &shift->from);
}

/* Its name or number may come first. A row with no time is a title or a heading. */
static bool read_shift(const GpssCsv *csv, guint row, Shift *shift)
{
    guint count = gpss_csv_count_cells(csv, row), first = 0;
    while (first < count && !strchr(gpss_csv_get_text(csv, row, first), ':'))
        first++;
    for (guint i = first < count ? first : 0; i < MIN(count, first + 1); i++) {
        *shift = (Shift){row, i + 1, .to = -1};
        if (!read_ends(gpss_csv_get_text(csv, row, i), shift))
            continue;
        const char *next = gpss_csv_get_text(csv, row, i + 1);
        if (shift->to < 0 && strchr(next, ':') && gpss_clock_read(next, &shift->to))
            shift->first_count++;
        return true;
    }
    return false;
}

static guint count_clocks(const GpssCsv *csv)
{
    guint count = 0;
    for (guint row = 0; row < csv->n_rows; row++) {
        bool has_clock = false;
        for (guint i = 0; i < gpss_csv_count_cells(csv, row); i++)
            has_clock |= g_regex_match_simple("\\d[-–—:]\\d", gpss_csv_get_text(csv, row, i), 0, 0);
        count += has_clock;
    }
    return count;
}

static const Shift *get_shift(const GArray *shifts, guint index)
{
    return &g_array_index(shifts, Shift, index);
}

static const char *get_count(const GpssCsv *csv, const Shift *shift, int day)
{
    const char *text = gpss_csv_get_text(csv, shift->row, shift->first_count + (guint)day);
    return gpss_data_is_gap(text) ? "0" : text;
}

static bool add_up(const GpssCsv *csv, const GArray *shifts, int n_days, int minute, int64_t *sum,
                   GError **error)
{
    int cycle = n_days * GPSS_ROTA_DAY;
    for (guint i = 0; i < shifts->len; i++) {
        const Shift *shift = get_shift(shifts, i);
        int length = (shift->to - shift->from + GPSS_ROTA_DAY - 1) % GPSS_ROTA_DAY + 1;
        for (int day = 0; day < n_days; day++) {
            int64_t count = 0;
            if (!gpss_number_parse_whole(get_count(csv, shift, day), 0, MOST_ON_DUTY, &count))
                return gpss_csv_refuse(csv, gpss_csv_get_line(csv, shift->row, shift->first_count),
                                       error, _("“%s” is not a whole number of servers."),
                                       get_count(csv, shift, day));
            if ((minute - day * GPSS_ROTA_DAY - shift->from + cycle) % cycle < length)
                *sum += count;
        }
    }
    return true;
}

static bool add_overlapping(GpssRota *rota, const GpssCsv *csv, const GArray *shifts,
                            GError **error)
{
    bool is_end[GPSS_ROTA_DAY] = {0};
    for (guint i = 0; i < shifts->len; i++)
        is_end[get_shift(shifts, i)->from] = is_end[get_shift(shifts, i)->to] = true;
    for (int from = 0; from < GPSS_ROTA_DAY; from++) {
        GpssRotaRow *row = is_end[from] ? gpss_rota_add_row(rota, from) : NULL;
        for (int day = 0; row && day < rota->n_days; day++) {
            int64_t sum = 0;
            if (!add_up(csv, shifts, rota->n_days, day * GPSS_ROTA_DAY + from, &sum, error))
                return false;
            row->counts[day] = g_strdup(gpss_number_fixed((double)sum, 0).text);
        }
    }
    return true;
}

static GpssRota *read_rota(const GpssCsv *csv, GError **error)
{
    g_autoptr(GArray) shifts = g_array_new(FALSE, FALSE, sizeof(Shift));
    guint n_ended = 0, n_counts = 0;
    for (guint row = 0; row < csv->n_rows; row++) {
        Shift shift;
        if (gpss_csv_names_summary(gpss_csv_get_text(csv, row, 0)))
            continue;
        if (!read_shift(csv, row, &shift)) {
            if (!shifts->len)
                continue;
            return gpss_csv_refuse(csv, gpss_csv_get_line(csv, row, 0), error,
                                   _("The row has no time, such as 08:30."));
        }
        g_array_append_val(shifts, shift);
        n_ended += shift.to >= 0;
        for (guint i = shift.first_count; i < gpss_csv_count_cells(csv, row); i++) {
            if (*gpss_csv_get_text(csv, row, i))
                n_counts = MAX(n_counts, i + 1 - shift.first_count);
        }
    }
    g_autoptr(GpssRota) rota = gpss_rota_new();
    rota->n_days = n_counts == 1 ? 1 : GPSS_ROTA_WEEK;
    if ((n_counts != 1 && (n_counts < WORKING_WEEK || n_counts > GPSS_ROTA_WEEK)) ||
        (n_ended && n_ended < shifts->len) || shifts->len > GPSS_ROTA_MAX_ROWS / (n_ended ? 2 : 1))
        return gpss_csv_refuse(
            csv, 0, error,
            _("Copy up to %d rows, each with a time and how many are on duty: one "
              "number, or one for each day from Monday."),
            GPSS_ROTA_MAX_ROWS / (n_ended ? 2 : 1));
    if (n_ended)
        return add_overlapping(rota, csv, shifts, error) ? g_steal_pointer(&rota) : NULL;
    for (guint i = 0; i < shifts->len; i++) {
        GpssRotaRow *row = gpss_rota_add_row(rota, get_shift(shifts, i)->from);
        for (int day = 0; day < rota->n_days; day++)
            row->counts[day] = g_strdup(get_count(csv, get_shift(shifts, i), day));
    }
    return g_steal_pointer(&rota);
}

GpssRota *gpss_rota_parse(const char *text, GError **error)
{
    g_autoptr(GPtrArray) sheets =
        gpss_spreadsheet_parse(text, _("Clipboard"), &(GpssSpreadsheetOptions){0}, error);
    if (!sheets)
        return NULL;
    const GpssCsv *csv = sheets->pdata[0];
    if ((double)csv->n_rows * csv->width > MOST_CELLS)
        return gpss_csv_refuse(csv, 0, error, _("There are too many cells for a grid of shifts."));
    g_autoptr(GpssCsv) turned = gpss_csv_transpose(csv);
    /* The two ends of a single shift are not a row of times. */
    bool is_turned = count_clocks(turned) > MAX(count_clocks(csv), csv->n_rows > 2 ? 2 : 1) &&
                     count_clocks(turned) >= csv->width - 1;
    return read_rota(is_turned ? turned : csv, error);
}
