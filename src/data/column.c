/* Reads the values of one column. */
#include "data/column.h"

#include "base/i18n.h"
#include "base/progress.h"
#include "data/moment.h"

#include <math.h>

enum {
    MOST_SUMMARY_ROWS = 5,
    MOST_NAMED_GAPS = 5,
};

G_DEFINE_QUARK(gpss_data_doubt, gpss_data_doubt)

typedef struct {
    const GpssDataHeading *heading;
    const GpssCsv *csv;
    guint index;      /* of the column */
    const char *name; /* of its cells, in messages */
    GpssDataReading reading;
    GArray *rows; /* guint: those that should have a value */
    GpssDataColumn *column;
} Reader;

static guint get_row(const Reader *reader, guint index)
{
    return g_array_index(reader->rows, guint, index);
}

static const char *get_text(const Reader *reader, guint row)
{
    return gpss_csv_get_text(reader->csv, row, reader->index);
}

static int get_line(const Reader *reader, guint row)
{
    return gpss_csv_get_line(reader->csv, row, reader->index);
}

static void note_left_out(Reader *reader, guint row, const char *text)
{
    g_ptr_array_add(reader->column->notes,
                    g_strdup_printf(_("Line %d is left out: “%s”."), get_line(reader, row), text));
}

static const char *find_summary_name(const GpssCsv *csv, guint row)
{
    for (guint i = 0; i < gpss_csv_count_cells(csv, row); i++) {
        const char *text = gpss_csv_get_text(csv, row, i);
        if (*text)
            return gpss_csv_names_summary(text) ? text : NULL;
    }
    return NULL;
}

/* A remark under a table of several columns, such as its source. */
static bool is_footnote(const Reader *reader, guint row)
{
    const GpssCsv *csv = reader->csv;
    bool is_alone = reader->index == 0 && *gpss_csv_get_text(csv, reader->heading->title_row, 1) &&
                    row + MOST_SUMMARY_ROWS >= csv->n_rows &&
                    !g_ascii_isdigit(*get_text(reader, row));
    for (guint i = 1; is_alone && i < gpss_csv_count_cells(csv, row); i++)
        is_alone = !*gpss_csv_get_text(csv, row, i);
    return is_alone && !gpss_csv_is_value(get_text(reader, row));
}

/* The rows are gone through twice: pass 0 lists them, and pass 1 reads them. */
static bool advance(guint pass, gsize done, gsize total, GError **error)
{
    return done % GPSS_CSV_ROWS_IN_STEP != 0 ||
           gpss_progress_advance_stage(_("Reading the column"), pass * total + done, 2 * total,
                                       error);
}

static bool list_rows(Reader *reader, GError **error)
{
    const GpssCsv *csv = reader->csv;
    const GpssDataHeading *heading = reader->heading;
    guint n_gaps = 0, n_marked = 0;
    for (guint row = heading->title_row + 1; row < heading->first_row; row++) {
        if (*get_text(reader, row))
            note_left_out(reader, row, get_text(reader, row));
    }
    for (guint row = heading->first_row; row < csv->n_rows; row++) {
        if (!advance(0, row, csv->n_rows, error))
            return false;
        const char *text = get_text(reader, row);
        const char *summary = *text ? find_summary_name(csv, row) : NULL;
        if (csv->separator == ',' && heading->first_row &&
            !gpss_csv_check_width(csv, row, heading->title_row, error))
            return false;
        if (summary && row + MOST_SUMMARY_ROWS < csv->n_rows)
            return gpss_csv_refuse(csv, get_line(reader, row), error,
                                   _("The row “%s” looks like a summary of the others. Delete it, "
                                     "or give it another name."),
                                   summary);
        if (summary) {
            note_left_out(reader, row, summary);
        } else if (gpss_data_is_gap(text)) {
            n_gaps += *text || *gpss_csv_get_text(csv, row, 0);
            if (*text && n_marked++ < MOST_NAMED_GAPS)
                note_left_out(reader, row, text);
        } else if (is_footnote(reader, row)) {
            note_left_out(reader, row, text);
        } else if (!g_str_equal(text, heading->title)) {
            g_array_append_val(reader->rows, row);
        }
    }
    if (n_gaps)
        g_ptr_array_add(reader->column->notes,
                        g_strdup_printf(_("Rows with no value, left out: %s."),
                                        gpss_number_count(n_gaps).text));
    return true;
}

/* Whether 1,234 is a fraction shows in the other cells of the column, so those are read first. */
static bool read_numbers(Reader *reader, double *values, GError **error)
{
    GpssDecimalMarks marks = {0};
    for (guint i = 0; i < reader->rows->len; i++) {
        if (!advance(1, i, reader->rows->len, error))
            return false;
        GpssNumberReading number = gpss_number_read(get_text(reader, get_row(reader, i)));
        gpss_decimal_marks_note(&marks, number);
        values[i] = number.is_valid && !number.is_ambiguous ? number.value : NAN;
    }
    for (guint i = 0; i < reader->rows->len; i++) {
        if (isnan(values[i]) &&
            !gpss_csv_read_number(reader->csv, get_row(reader, i), reader->index, reader->name,
                                  marks, &values[i], error))
            return false;
    }
    return true;
}

static bool make_doubt(GError **error, GpssDataDoubt doubt)
{
    if (error) {
        (*error)->domain = GPSS_DATA_DOUBT;
        (*error)->code = doubt;
    }
    return false;
}

static GpssTimesForm guess_times(const char *title)
{
    if (g_regex_match_simple("(h|hrs?|hours?|г|год|ч)\\.? ?: ?[mмх]", title, G_REGEX_CASELESS, 0))
        return GPSS_TIMES_HOURS;
    return g_regex_match_simple("(m|min|хв|м|мин)\\.? ?: ?[sс]", title, G_REGEX_CASELESS, 0)
               ? GPSS_TIMES_MINUTES
               : GPSS_TIMES_GUESSED;
}

static bool read_durations(Reader *reader, double *values, GError **error)
{
    GpssTimesForm form = reader->reading.times;
    int unit = reader->reading.unit ? reader->reading.unit : GPSS_MINUTE;
    for (guint i = 0; i < reader->rows->len; i++) {
        if (!advance(1, i, reader->rows->len, error))
            return false;
        const char *text = get_text(reader, get_row(reader, i));
        int line = get_line(reader, get_row(reader, i));
        GpssMoment moment;
        if (!gpss_moment_read(text, &moment) || moment.is_clock)
            return gpss_csv_refuse(reader->csv, line, error,
                                   _("%s is “%s”, which is not a duration. Write it like 0:03:25."),
                                   reader->name, text);
        if (moment.is_short && !form) {
            gpss_csv_refuse(reader->csv, line, error,
                            _("%s is “%s”, which may be hours and minutes, or minutes and seconds. "
                              "Add (h:mm) or (m:ss) to the heading."),
                            reader->name, text);
            return make_doubt(error, GPSS_DATA_DOUBT_TIMES);
        }
        values[i] =
            moment.seconds / (moment.is_short && form == GPSS_TIMES_MINUTES ? 60 : 1) / unit;
    }
    g_ptr_array_add(reader->column->notes,
                    g_strdup(unit == 1             ? _("The durations are in seconds.")
                             : unit == GPSS_MINUTE ? _("The durations are in minutes.")
                                                   : _("The durations are in hours.")));
    return true;
}

/* A date like 13/02/2026 settles the order for the whole column. */
static bool settle_order(Reader *reader, guint column, GError **error)
{
    const GpssCsv *csv = reader->csv;
    guint doubtful = G_MAXUINT;
    for (guint row = reader->heading->first_row; !reader->reading.dates && row < csv->n_rows;
         row++) {
        const char *text = gpss_csv_get_text(csv, row, column);
        GpssMoment moment;
        if (!gpss_moment_read(text, &moment) || moment.day_first == moment.month_first)
            continue;
        if (!moment.day_first || !moment.month_first)
            reader->reading.dates =
                moment.day_first ? GPSS_DATES_DAY_FIRST : GPSS_DATES_MONTH_FIRST;
        doubtful = MIN(doubtful, row);
    }
    if (reader->reading.dates || doubtful == G_MAXUINT)
        return true;
    gpss_csv_refuse(csv, gpss_csv_get_line(csv, doubtful, column), error,
                    _("The date “%s” may have the day or the month first, and no other date shows "
                      "which. Write the dates like 2026-01-31."),
                    gpss_csv_get_text(csv, doubtful, column));
    return make_doubt(error, GPSS_DATA_DOUBT_DATES);
}

/* 0 if there is no such day. */
static double get_midnight(const Reader *reader, const GpssMoment *moment)
{
    return (double)GPSS_DAY * (reader->reading.dates == GPSS_DATES_MONTH_FIRST ? moment->month_first
                                                                               : moment->day_first);
}

static bool refuse_date(const Reader *reader, guint row, guint column, GError **error)
{
    return gpss_csv_refuse(reader->csv, gpss_csv_get_line(reader->csv, row, column), error,
                           _("“%s” is not a date like the others. Write it like 2026-01-31."),
                           gpss_csv_get_text(reader->csv, row, column));
}

/* A date may be written only in the first row of its day, or be just the day's number. */
static bool add_dates(Reader *reader, double *values, GError **error)
{
    const GpssCsv *csv = reader->csv;
    guint column = (guint)reader->heading->dates - 1, dated = G_MAXUINT;
    if (!settle_order(reader, column, error))
        return false;
    const char *previous = NULL;
    double midnight = 0;
    bool are_numbers = false;
    for (guint i = 0, row = reader->heading->first_row; i < reader->rows->len; i++) {
        for (; row <= get_row(reader, i); row++) {
            if (*gpss_csv_get_text(csv, row, column))
                dated = row;
        }
        const char *text = gpss_csv_get_text(csv, dated, column);
        if (g_strcmp0(text, previous) != 0) {
            GpssMoment moment;
            int64_t day = 0;
            bool is_number = gpss_number_parse_whole(text, 0, G_MAXINT32, &day);
            midnight = is_number                         ? gpss_moment_from_serial((double)day)
                       : gpss_moment_read(text, &moment) ? get_midnight(reader, &moment)
                                                         : 0;
            if (midnight == 0 || (previous && is_number != are_numbers))
                return refuse_date(reader, MIN(dated, get_row(reader, i)), column, error);
            are_numbers = is_number;
            previous = text;
        }
        values[i] += midnight;
    }
    return true;
}

/* With no dates, the order of the rows is all that tells one day from the next. */
static bool count_days(Reader *reader, double *values, GError **error)
{
    guint n = reader->rows->len, n_rising = 0, n_falling = 0;
    for (guint i = 1; i < n; i++) {
        n_rising += values[i] > values[i - 1];
        n_falling += values[i] < values[i - 1];
    }
    if (MAX(n_rising, n_falling) < 2 * MIN(n_rising, n_falling))
        return gpss_csv_refuse(reader->csv, 0, error,
                               _("The times have no dates and are in no order, so the days cannot "
                                 "be counted. Add a column of dates."));
    double direction = n_rising >= n_falling ? 1 : -1, midnight = (double)n * GPSS_DAY;
    for (guint i = 0; i < n; i++) {
        if (i > 0 && direction * (values[i] + midnight - values[i - 1]) < -GPSS_HOUR)
            midnight += direction * GPSS_DAY;
        values[i] += midnight;
    }
    g_ptr_array_add(reader->column->notes,
                    g_strdup(_("There are no dates, so a new day begins wherever the clock goes "
                               "back by more than an hour.")));
    return true;
}

/* A spreadsheet's dates that have lost their format are counts of days. */
static bool read_serials(Reader *reader, double *values, GError **error)
{
    if (!read_numbers(reader, values, error))
        return false;
    bool has_dates = false;
    for (guint i = 0; i < reader->rows->len; i++) {
        if (values[i] < 0 || values[i] > 1e5 || (values[i] > 1 && values[i] < 1e4))
            return gpss_csv_refuse(
                reader->csv, get_line(reader, get_row(reader, i)), error,
                _("%s is “%s”, which is not a time of day. Write it like 08:30."), reader->name,
                get_text(reader, get_row(reader, i)));
        has_dates |= values[i] > 1;
        values[i] = gpss_moment_from_serial(values[i]) - gpss_moment_from_serial(0);
    }
    return has_dates || (reader->heading->dates ? add_dates : count_days)(reader, values, error);
}

static bool read_timestamps(Reader *reader, double *values, GError **error)
{
    if (reader->heading->kind == GPSS_DATA_NUMBERS)
        return read_serials(reader, values, error);
    GpssMoment moment;
    bool has_dates = reader->rows->len &&
                     gpss_moment_read(get_text(reader, get_row(reader, 0)), &moment) &&
                     gpss_moment_has_date(&moment);
    if (has_dates && !settle_order(reader, reader->index, error))
        return false;
    for (guint i = 0; i < reader->rows->len; i++) {
        if (!advance(1, i, reader->rows->len, error))
            return false;
        guint row = get_row(reader, i);
        if (!gpss_moment_read(get_text(reader, row), &moment) || moment.seconds > GPSS_DAY ||
            (!has_dates && gpss_moment_has_date(&moment)))
            return gpss_csv_refuse(
                reader->csv, get_line(reader, row), error,
                _("%s is “%s”, which is not a time of day. Write it like 08:30."), reader->name,
                get_text(reader, row));
        if (has_dates && get_midnight(reader, &moment) == 0)
            return refuse_date(reader, row, reader->index, error);
        values[i] = get_midnight(reader, &moment) + moment.seconds;
    }
    return has_dates || (reader->heading->dates ? add_dates : count_days)(reader, values, error);
}

GpssDataColumn *gpss_data_file_read(const GpssDataFile *file, int index,
                                    const GpssDataReading *reading, GError **error)
{
    const GpssDataHeading *heading = gpss_data_file_get_heading(file, index);
    g_autoptr(GpssDataColumn) column = g_new(GpssDataColumn, 1);
    *column = (GpssDataColumn){g_strdup(heading->title), g_array_new(FALSE, TRUE, sizeof(double)),
                               g_ptr_array_new_with_free_func(g_free), heading->kind};
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint));
    Reader reader = {heading,
                     heading->cells,
                     (guint)heading->number - 1,
                     *heading->title ? heading->title : _("The cell"),
                     reading ? *reading : (GpssDataReading){0},
                     rows,
                     column};
    if (reader.reading.times == GPSS_TIMES_CLOCK)
        column->kind = GPSS_DATA_TIMESTAMPS;
    else if (reader.reading.times && heading->kind != GPSS_DATA_NUMBERS)
        column->kind = GPSS_DATA_DURATIONS;
    else
        reader.reading.times = guess_times(heading->title);
    if (!list_rows(&reader, error))
        return NULL;
    double *values = (double *)g_array_set_size(column->values, rows->len)->data;
    if (!(column->kind == GPSS_DATA_NUMBERS     ? read_numbers
          : column->kind == GPSS_DATA_DURATIONS ? read_durations
                                                : read_timestamps)(&reader, values, error))
        return NULL;
    if (gpss_data_file_get_heading(file, 0)->cells !=
        gpss_data_file_get_heading(file, (int)file->columns->len - 1)->cells)
        g_ptr_array_add(column->notes,
                        g_strdup_printf(_("Only the sheet “%s” was read."), heading->sheet));
    return g_steal_pointer(&column);
}

GpssDataColumn *gpss_data_column_load(const char *path, const char *wanted, GError **error)
{
    g_autoptr(GpssDataFile) file = gpss_data_file_load(path, NULL, NULL, error);
    int index = file ? gpss_data_file_find(file, NULL, wanted, error) : -1;
    if (index < 0)
        return NULL;
    const GpssDataHeading *heading = gpss_data_file_get_heading(file, index);
    if (heading->kind != GPSS_DATA_TIMESTAMPS)
        return gpss_data_file_read(file, index, NULL, error);
    return gpss_csv_refuse(heading->cells, 0, error,
                           _("Column %d holds times of day. Choose one of numbers or durations."),
                           heading->number);
}

void gpss_data_column_free(GpssDataColumn *column)
{
    g_free(column->heading);
    g_array_unref(column->values);
    g_ptr_array_unref(column->notes);
    g_free(column);
}
